"""A trained model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sayso_recognizer.hmm.cepstra import FrontEnd
from sayso_recognizer.hmm.corpus import Pronunciations, listed
from sayso_recognizer.hmm.mixtures import Mixtures
from sayso_recognizer.hmm.tying import Forest, places_of, tied_state
from sayso_recognizer.trellis.chain import Floats

WordPairs = dict[str, dict[str, int]]
"""How often one word followed another. The empty word stands for the start and the end of an utterance."""


@dataclass(frozen=True, eq=False)
class Model:
    front_end: FrontEnd
    lexicon: Pronunciations
    word_pairs: WordPairs
    forest: Forest
    transitions: Floats
    """By unit (in the forest's order), state and next state, where the last column leaves the unit.
    All triphones of a unit share them."""
    mixtures: Mixtures

    @property
    def states_per_unit(self) -> int:
        return int(self.transitions.shape[1])

    @cached_property
    def unit_numbers(self) -> dict[str, int]:
        return {unit: number for number, unit in enumerate(self.forest)}

    def with_words(self, lexicon: Pronunciations) -> "Model":
        for word, pronunciations in lexicon.items():
            if unknown := sorted({unit for units in pronunciations for unit in units} - self.forest.keys()):
                raise ValueError(f"“{word}” has units that the model was not trained with: {listed(unknown)}.")
        return replace(self, lexicon=self.lexicon | lexicon)

    def tied_states(self, units: Sequence[str]) -> tuple[int, ...]:
        """The states that a word with this pronunciation passes through."""
        return tuple(tied_state(self.forest, place) for place in places_of(units, self.states_per_unit))
