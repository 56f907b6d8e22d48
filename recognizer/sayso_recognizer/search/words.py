"""The words that can be said, and the orders in which they can come."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sayso_recognizer.acoustic import AcousticModel, Spelling

EPSILON = -1
"""On an arc, no word at all."""
NEW_WORD = -2
"""On an arc, any word, spelled as the model hears it."""
SILENCE = 0

ARC = np.dtype([("source", "i4"), ("word", "i4"), ("target", "i4"), ("cost", "f4")])

Variants = Callable[[str], Iterable[tuple[str, float]]]
"""What else a model may write for a word, and at what cost."""


class WordGraph(NamedTuple):
    """A weighted automaton that starts in state 0. It need not be deterministic."""

    arcs: NDArray[np.void]
    ends: NDArray[np.float32]
    """For each state, the cost of stopping there."""

    @classmethod
    def of(cls, arcs: Iterable[tuple[int, int, int, float]], ends: Mapping[int, float]) -> WordGraph:
        """From arcs (source, word, target, cost), and the states where an utterance may end."""
        table = np.array(list(arcs), ARC)
        last = max(table["source"].max(initial=0), table["target"].max(initial=0), *ends)
        costs = np.full(last + 1, np.inf, np.float32)
        costs[list(ends)] = list(ends.values())
        return cls(table, costs)


class Spellings(NamedTuple):
    """Word `w` has the forms `forms[w]` up to `forms[w + 1]`; form `f` has `symbols[starts[f] : starts[f + 1]]`."""

    forms: NDArray[np.int32]
    starts: NDArray[np.int32]
    symbols: NDArray[np.int32]
    costs: NDArray[np.float32]


class Lexicon:
    """Numbers words as they are first asked for, and keeps their spellings in one model's alphabet."""

    def __init__(self, model: AcousticModel, variants: Variants = lambda word: ()) -> None:
        self.model, self.variants = model, variants
        self.words: list[str] = []
        self._ids: dict[str, int] = {}
        self._forms, self._starts, self._symbols, self._costs = array("i", [0]), array("i", [0]), array("i"), array("f")
        self._add("", [(silence, 0.0) for silence in model.inventory.silences])

    def id(self, word: str) -> int:
        if word not in self._ids:
            self._add(
                word,
                [
                    (spelling, cost)
                    for form, cost in [(word, 0.0), *self.variants(word)]
                    for spelling in self.model.spellings(form)
                ],
            )
        return self._ids[word]

    def spellings(self) -> Spellings:
        return Spellings(np.array(self._forms), np.array(self._starts), np.array(self._symbols), np.array(self._costs))

    def _add(self, word: str, forms: list[tuple[Spelling, float]]) -> None:
        for spelling, cost in forms:
            self._symbols.extend(spelling)
            self._starts.append(len(self._symbols))
            self._costs.append(cost)
        self._forms.append(len(self._costs))
        self._ids[word] = len(self.words)
        self.words.append(word)
