"""The words that may have been said, as a graph whose nodes are numbered in order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from sayso_translators.speech.pronunciation import homophones
from sayso_translators.speech.words import FILLERS

HOMOPHONE_COST = 2.5

Words = tuple[str, ...]


class Arc(NamedTuple):
    word: str
    end: int
    cost: float = 0.0
    heard: bool = True
    """False for a word that only sounds like the one that was heard."""


class Lattice:
    def __init__(self, arcs: list[list[Arc]], skips: list[list[Arc]] | None = None) -> None:
        self.arcs, self.end = [*arcs, []], len(arcs)
        self.skips = [*(skips or [[] for _ in arcs]), []]
        """Fillers, which a parse may step over."""

    @classmethod
    def exactly(cls, words: Sequence[str]) -> Lattice:
        return cls([[Arc(word, node + 1)] for node, word in enumerate(words)])

    @classmethod
    def of(cls, words: Sequence[str], rivals: Sequence[tuple[Sequence[str], float]] = ()) -> Lattice:
        """Spoken words with their homophones. Each rival, with its extra cost, adds detours where it differs."""
        steps = [((index, 0), (index + 1, 0), word, 0.0) for index, word in enumerate(words)]
        for (start, end, detour), cost in _detours(tuple(words), rivals).items():
            stops = [(start, 0), *((start, len(steps) + index) for index in range(1, len(detour))), (end, 0)]
            steps += [(stops[i], stops[i + 1], word, 0.0 if i else cost) for i, word in enumerate(detour)]
        number = {stop: node for node, stop in enumerate(sorted({(len(words), 0), *(step[0] for step in steps)}))}
        arcs: list[list[Arc]] = [[] for _ in range(len(number) - 1)]
        skips: list[list[Arc]] = [[] for _ in arcs]
        for origin, target, word, cost in steps:
            node, end = number[origin], number[target]
            arcs[node].append(Arc(word, end, cost))
            arcs[node] += [Arc(alike, end, cost + HOMOPHONE_COST, heard=False) for alike in homophones(word)]
            if word in FILLERS:
                skips[node].append(Arc(word, end, cost + FILLERS[word]))
        return cls(arcs, skips)

    def count(self, words: Words) -> int:
        """How often these words occur."""
        ends = self._ends.get(words[0], [])
        for word in words[1:]:
            ends = [arc.end for node in ends for arc in self.arcs[node] if arc.word == word]
        return len(set(ends))

    @cached_property
    def _ends(self) -> dict[str, list[int]]:
        ends: dict[str, list[int]] = {}
        for arc in chain.from_iterable(self.arcs):
            ends.setdefault(arc.word, []).append(arc.end)
        return ends

    def stretches(self, node: int) -> Iterator[tuple[int, float, Words]]:
        """For each later node, the cheapest words as heard that lead there: end, cost and words."""
        reached: dict[int, tuple[float, Words]] = {node: (0.0, ())}
        for here in range(node, self.end + 1):
            if here not in reached:
                continue
            cost, words = reached[here]
            if words:
                yield here, cost, words
            for arc in self.arcs[here]:
                if arc.heard and (arc.end not in reached or cost + arc.cost < reached[arc.end][0]):
                    reached[arc.end] = cost + arc.cost, (*words, arc.word)


def _detours(words: Words, rivals: Sequence[tuple[Sequence[str], float]]) -> dict[tuple[int, int, Words], float]:
    """The stretches that rivals replace. A rival's cost goes to those that no cheaper rival accounts for."""
    detours: dict[tuple[int, int, Words], float] = {}
    for rival, cost in sorted(rivals, key=lambda rival: rival[1]):
        if not words or not rival:
            continue
        found = []
        for kind, start, end, low, high in SequenceMatcher(None, words, rival, autojunk=False).get_opcodes():
            if kind == "replace":
                found.append((start, end, tuple(rival[low:high])))
            elif kind != "equal":
                # An arc needs a word and some length, so take in a neighbour.
                left, right = (1, 0) if start and low else (0, 1)
                found.append((start - left, end + right, tuple(rival[low - left : high + right])))
        new = [detour for detour in found if detour not in detours]
        share = max(cost - sum(detours.get(detour, 0.0) for detour in found), 0.0) / max(len(new), 1)
        detours |= dict.fromkeys(new, share)
    return detours
