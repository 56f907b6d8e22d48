"""A trained model as an acoustic model for the search."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from sayso_recognizer.acoustic import Inventory, Spelling, Unit
from sayso_recognizer.audio import Samples
from sayso_recognizer.features import Matrix
from sayso_recognizer.hmm.corpus import composed
from sayso_recognizer.hmm.mixtures import moments_of
from sayso_recognizer.hmm.model import Model
from sayso_recognizer.hmm.tying import SILENCE, leaves
from sayso_recognizer.trellis.best_path import best_path
from sayso_recognizer.trellis.chain import Evidence, log

_NOISE_BELOW_USUAL = 0.5
"""As a share of the model's sharpness."""


class Balance(NamedTuple):
    """How the model's scores weigh against the costs in a word graph.

    Frames overlap and are far from independent, so their scores must be scaled down, and the more so the sharper the
    model is: one that was trained on a single voice is far surer of itself than one trained on many.
    """

    contrast: float
    """The cost of a frame in a typical wrong state."""
    word_cost: float
    slack: float = 0.0
    """Taken off each frame of speech, since even the right words fit worse than units in any order do."""
    beam: float = 12.0
    width: int = 300


FOR_PROBABILITIES = Balance(2.6, 0.0)

FOR_DICTATION = Balance(2.2, 1.0, slack=0.06)
"""The graph of what can be dictated has costs that are milder than probabilities."""

Pronounce = Callable[[str], Iterable[Sequence[str]]]


class Listener:
    """`pronounce` supplies the words that the model's dictionary lacks."""

    def __init__(self, model: Model, balance: Balance, pronounce: Pronounce = lambda word: ()) -> None:
        self.model, self._pronounce, self._slack = model, pronounce, balance.slack
        sharpness = model.mixtures.sharpness()
        self._scale = scale = balance.contrast / sharpness
        usual = -np.log(2 * np.pi * np.e * model.mixtures.variances).sum(axis=1).mean() / 2
        # A sound that no state fits is better explained as noise, which makes any words for it costly.
        self._noise_score = usual - _NOISE_BELOW_USUAL * sharpness
        size = model.states_per_unit
        # Each monophone state, with the tied states that it grew into.
        self._families = [leaves(tree) for trees in model.forest.values() for tree in trees]
        stay = model.transitions[:, np.arange(size), np.arange(size)].ravel()
        units = {}
        for family, staying in zip(self._families, stay, strict=True):
            leaving = -scale * np.log(1 - staying)
            for state in family:
                units[state] = Unit((state,), -scale * np.log(staying), leaving + balance.word_cost, leaving)
        pause = model.tied_states([SILENCE])
        pauses = [pause, (pause[0], pause[-1])] if size > 2 else [pause]
        in_order = [units[state] for state in sorted(units)]
        self.inventory = Inventory(in_order, pauses, beam=balance.beam, width=balance.width)
        self._any_units = np.diag(stay) + np.diag(1 - stay[:-1], 1)
        self._any_units[size - 1 :: size, ::size] = (1 - stay[size - 1 :: size, None]) / len(model.forest)

    def spellings(self, word: str) -> list[Spelling]:
        lexicon, word = self.model.lexicon, composed(word)
        known = lexicon.get(word) or lexicon.get(word.upper()) or self._pronounce(word)
        return [self.model.tied_states(units) for units in known if units and self.model.forest.keys() >= set(units)]

    def costs(self, samples: Samples) -> Matrix:
        return self.costs_of(self.model.front_end.features(samples))

    def costs_of(self, features: Matrix) -> Matrix:
        scores = self.model.mixtures.scores(moments_of(features))
        if len(scores):
            scores = scores - self._unconstrained(scores).clip(min=self._noise_score)[:, None]
        return np.asarray(-self._scale * scores, np.float32)

    def _unconstrained(self, scores: Matrix) -> np.ndarray:
        """Each frame's score on the best path through any units in any order."""
        best = np.column_stack([scores[:, family].max(axis=1) for family in self._families]).astype(float)
        frames, states = (np.arange(count, dtype=np.int32) for count in best.shape)
        transitions, anywhere = log(self._any_units), np.zeros(len(states))
        path = best_path(anywhere, transitions, Evidence(best, frames, states), anywhere).states
        slack = (path >= self.model.states_per_unit) * self._slack / self._scale  # The first unit is silence.
        return np.asarray(best[frames, path] + np.append(0, transitions[path[:-1], path[1:]]) - slack)
