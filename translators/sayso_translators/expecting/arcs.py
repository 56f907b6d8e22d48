"""The arcs of a word graph, and the states that all its parts share."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from enum import IntEnum

from sayso_translators.core.actions import Words
from sayso_translators.scoring.weights import weight

Arc = tuple[Hashable, str, Hashable, float]
"""Source, word, target and cost. A state is any value."""

NO_WORD, ANY_WORD = "", "*"
MOST_STEPS = 30_000
"""Of the pairs of words in a huge workspace's names, the rare ones are too unlikely to be worth their memory."""


class Place(IntEnum):
    START = 0
    END = 1
    ANYWHERE = 2
    """Any word can come here, whatever came before."""
    NAME = 3
    MEMBER = 4
    AFTER_NAME = 5
    NUMBER = 6
    AFTER_NUMBER = 7
    TEXT = 8
    AFTER_TEXT = 9
    LETTER = 10
    SHELL = 11
    KEY = 12


def cost_of(probability: float) -> float:
    return -weight("expecting.improbability") * math.log(probability)


def phrase_arcs(source: Hashable, phrase: Words, target: Hashable, cost: float) -> Iterator[Arc]:
    for index, word in enumerate(phrase, 1):
        after = (phrase[index:], target) if index < len(phrase) else target
        yield source, word, after, cost
        source, cost = after, 0


def run_arcs(runs: Iterable[Words], kind: str, source: Hashable, target: Hashable) -> Iterator[Arc]:
    """A bigram over runs of words. It stays small however many there are, and lets their halves recombine."""
    steps = Counter(
        (run[index - 1] if index else None, word, index == len(run) - 1)
        for run in runs
        for index, word in enumerate(run)
    )
    totals = Counter[str | None]()
    for (before, _, _), count in steps.items():
        totals[before] += count
    for (before, word, is_last), count in steps.most_common(MOST_STEPS):
        unseen = weight("expecting.unseen_names") * (before is None and source == Place.NAME)
        cost = cost_of(count / (totals[before] + unseen)) + weight("expecting.word_of_a_run")
        yield (kind, before) if before else source, word, target if is_last else (kind, word), cost
