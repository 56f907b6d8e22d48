"""The search as its callers see it: an acoustic model's costs go in, and ranked word sequences come out."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sayso_recognizer.acoustic import AcousticModel, Inventory, Unit
from sayso_recognizer.features import Matrix
from sayso_recognizer.search.beam import LETTER, Limits, best_paths
from sayso_recognizer.search.network import spelled_out
from sayso_recognizer.search.units import unit_tree
from sayso_recognizer.search.words import NEW_WORD, Lexicon, Spellings, Variants, WordGraph

RIVALRY = 10.0
SLIP_BEAM = 9.0
SCORING_BEAM = 1.5
"""As a multiple of the search's own."""


class Hypothesis(NamedTuple):
    words: tuple[str, ...]
    acoustic: float
    """How much worse the words explain the audio than the model's unconstrained guess does."""
    language: float
    """Their cost in the graph."""
    new: tuple[str, ...] = ()
    """Those of the words that were spelled freely."""

    @property
    def cost(self) -> float:
        return self.acoustic + self.language


class Decoder:
    """One word graph, spelled out once for any number of searches."""

    def __init__(self, lexicon: Lexicon, graph: WordGraph) -> None:
        self._words, self._inventory = lexicon.words, lexicon.model.inventory
        self._graph, self._network = graph, spelled_out(graph, lexicon.spellings())
        self._stop = np.zeros(1, bool)

    def spelled_by(self, lexicon: Lexicon) -> "Decoder":
        """The same graph for another model. Its lexicon must have no words but those that this gives it."""
        for word in self._words[len(lexicon.words) :]:
            lexicon.id(word)
        return Decoder(lexicon, self._graph)

    def search(self, costs: Matrix, count: int = 1, limits: Limits | None = None) -> list[Hypothesis]:
        """Up to `count` distinct hypotheses, best first; none if no path within the beam reaches an end."""
        inventory = self._inventory
        rivalry = RIVALRY if count > 1 else 0.0
        limits = limits or Limits(float(inventory.beam), inventory.width, SLIP_BEAM, rivalry)
        found: dict[tuple[str, ...], Hypothesis] = {}
        frames = np.ascontiguousarray(costs, np.float32)
        self._stop = stop = np.zeros(1, bool)
        for cost, acoustic, labels in best_paths(frames, self._network, unit_tree(inventory), limits, count, stop):
            words, new = self._read(labels.tolist())
            found.setdefault(words, Hypothesis(words, acoustic, cost - acoustic, new))
        return list(found.values())

    def interrupt(self) -> None:
        """Make a search that is under way on another thread raise `InterruptedError`."""
        self._stop[0] = True

    def _read(self, labels: list[int]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        words, new, letters = [], [], ""
        for label in labels:
            if label <= LETTER:
                letters += self._inventory.alphabet[LETTER - label]
            elif label == NEW_WORD:
                words.append(letters)
                new.append(letters)
                letters = ""
            else:
                words.append(self._words[label])
        return tuple(words), tuple(new)


def warm_up() -> None:
    """Load the compiled search, or compile it the first time, which needs no model."""
    empty = np.zeros(2, np.int32)
    network = spelled_out(WordGraph.of([], {0: 0.0}), Spellings(empty, empty, empty, np.zeros(0, np.float32)))
    tree, limits = unit_tree(Inventory([Unit((0,))])), Limits(1.0, 1, 1.0, 0.0)
    best_paths(np.zeros((1, 1), np.float32), network, tree, limits, 1, np.zeros(1, bool))


def is_compiled() -> bool:
    """Whether `warm_up` will take one second, and not the many that compiling does."""
    return any(Path(best_paths.stats.cache_path or "").glob("*best_paths*.nbc"))


def search(costs: Matrix, lexicon: Lexicon, graph: WordGraph, count: int = 1) -> list[Hypothesis]:
    return Decoder(lexicon, graph).search(costs, count)


def score(costs: Matrix, model: AcousticModel, words: Sequence[str], variants: Variants = lambda word: ()) -> float:
    """The acoustic cost of the best alignment of exactly these words; infinite if none comes near."""
    lexicon = Lexicon(model, variants)
    chain = WordGraph.of([(at, lexicon.id(word), at + 1, 0.0) for at, word in enumerate(words)], {len(words): 0.0})
    limits = Limits(SCORING_BEAM * model.inventory.beam, 1 << 30, np.inf, 0.0)
    found = Decoder(lexicon, chain).search(costs, limits=limits)
    return found[0].acoustic if found else np.inf
