"""The words that may have been said, as a graph whose nodes are numbered in order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.pronunciation import homophones
from sayso_translators.speech.repairs import repairs
from sayso_translators.speech.wording import phrase_table
from sayso_translators.speech.words import FILLERS

PARAPHRASE_START = 2

Words = tuple[str, ...]
Rivals = Sequence[tuple[Sequence[str], float]]
"""Other words that may have been said, each with its extra cost."""


class Spot(NamedTuple):
    """A word, in the whole utterance that would hold it."""

    words: Words
    position: int

    @property
    def word(self) -> str:
        return self.words[self.position]


class Arc(NamedTuple):
    word: str
    """Empty for a skip over words that were taken back."""
    end: int
    cost: float = 0
    heard: bool = True
    """False for a word that only sounds like the one that was heard."""
    spot: int = 0
    """Which of the lattice's spots it stands for."""
    taken_back: range = range(0)
    """The spots that it passes over first, because the speaker took them back."""


class Lattice:
    def __init__(
        self,
        arcs: list[list[Arc]],
        skips: list[list[Arc]] | None = None,
        spots: Sequence[Spot] = (),
        sentences: Sequence[Sequence[int]] = (),
    ) -> None:
        self.arcs, self.end, self.spots = [*arcs, []], len(arcs), spots
        self.sentences = sentences
        """The spots of the words as they were heard, and then as they would be with each detour."""
        self.skips = [*(skips or [[] for _ in arcs]), []]
        """Fillers and slips, which a parse may step over."""

    @classmethod
    def exactly(cls, words: Sequence[str]) -> Lattice:
        return cls([[Arc(word, node + 1)] for node, word in enumerate(words)])

    @classmethod
    def of(cls, words: Sequence[str], rivals: Rivals = (), as_code: bool = False) -> Lattice:
        """Spoken words with their homophones and repairs. Each rival adds detours where it differs.

        Code also has restarts and paraphrases, since a network judges each of its words.
        """
        words = tuple(words)
        spots = [Spot(words, index) for index in range(len(words))]
        sentences = [[*range(len(words))]]
        steps: list[tuple[tuple[int, int], tuple[int, int], float]]
        steps = [((index, 0), (index + 1, 0), 0) for index in range(len(words))]
        for (start, end, detour), cost in _detours(words, rivals).items():
            stops = [(start, 0), *((start, len(steps) + index) for index in range(1, len(detour))), (end, 0)]
            steps += [(stops[i], stops[i + 1], 0 if i else cost) for i in range(len(detour))]
            sentences.append([*range(start), *range(len(spots), len(spots) + len(detour)), *range(end, len(words))])
            spots += [Spot(words[:start] + detour + words[end:], start + i) for i in range(len(detour))]
        number = {stop: node for node, stop in enumerate(sorted({(len(words), 0), *(step[0] for step in steps)}))}
        arcs: list[list[Arc]] = [[] for _ in range(len(number) - 1)]
        skips: list[list[Arc]] = [[] for _ in arcs]
        for spot, (origin, target, cost) in enumerate(steps):
            node, end, word = number[origin], number[target], spots[spot].word
            arcs[node].append(Arc(word, end, cost, True, spot))
            arcs[node] += [
                Arc(alike, end, cost + weight("speech.homophone"), False, spot) for alike in homophones(word)
            ]
            if as_code and (usual := phrase_table("words.paraphrases").get((word,))):
                arcs[node].append(Arc(usual, end, cost + weight_of("paraphrase", word, PARAPHRASE_START), True, spot))
            if word in FILLERS:
                skips[node].append(
                    Arc(word, end, cost + weight("speech.filler") + weight_of("filler", word), True, spot)
                )
        for start, end, cost in repairs(words, as_code):
            # The skip serves between tokens, and the arc inside a name, a number or a string.
            skips[number[start, 0]].append(Arc("", number[end, 0], cost, True, end, range(start, end)))
            # There, "s s l" and "five five" mean what they say.
            if words[start:end] != words[end : end + 1] or not (len(words[end]) == 1 or is_number_word(words[end])):
                arcs[number[start, 0]].append(Arc(words[end], number[end + 1, 0], cost, True, end, range(start, end)))
        return cls(arcs, skips, spots, sentences)

    def with_costs(self, extra: Callable[[Arc], float]) -> Lattice:
        """The same words, each arc dearer by its own amount."""
        arcs = [[arc._replace(cost=arc.cost + extra(arc)) for arc in arcs] for arcs in self.arcs[:-1]]
        return Lattice(arcs, self.skips[:-1], self.spots)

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
        reached: dict[int, tuple[float, Words]] = {node: (0, ())}
        for here in range(node, self.end + 1):
            if here not in reached:
                continue
            cost, words = reached[here]
            if words:
                yield here, cost, words
            for arc in self.arcs[here]:
                is_as_said = arc.heard and (not self.spots or arc.word == self.spots[arc.spot].word)
                if is_as_said and (arc.end not in reached or cost + arc.cost < reached[arc.end][0]):
                    reached[arc.end] = cost + arc.cost, (*words, arc.word)


def _detours(words: Words, rivals: Rivals) -> dict[tuple[int, int, Words], float]:
    """The stretches that rivals replace. A rival's cost goes to those that no cheaper rival accounts for."""
    detours: dict[tuple[int, int, Words], float] = {}
    for rival, cost in sorted(rivals, key=lambda rival: rival[1]):
        if not words or not rival:
            continue
        found = []
        start = low = 0
        for end, high, size in Levenshtein.opcodes(words, rival).as_matching_blocks():
            if start < end and low < high:
                found.append((start, end, tuple(rival[low:high])))
            elif start < end or low < high:
                # An arc needs a word and some length, so take in a neighbour.
                left, right = (1, 0) if start and low else (0, 1)
                found.append((start - left, end + right, tuple(rival[low - left : high + right])))
            start, low = end + size, high + size
        new = [detour for detour in found if detour not in detours]
        share = max(cost - sum(detours.get(detour, 0) for detour in found), 0) / max(len(new), 1)
        detours |= dict.fromkeys(new, share)
    return detours
