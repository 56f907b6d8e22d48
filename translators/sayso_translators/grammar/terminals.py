"""Terminals that code and commands share."""

from collections.abc import Callable, Iterator

from sayso_translators.grammar.lattice import Lattice, Words
from sayso_translators.grammar.parser import Match
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.numbers import digits_of, is_number_word

LONGEST_RUN = 24
RUNS_PER_LENGTH = 6


def runs(lattice: Lattice, node: int, accepts: Callable[[str], bool]) -> Iterator[tuple[int, float, Words]]:
    """The stretches from a node that hold only accepted words: end, cost and words."""
    paths: list[tuple[int, float, Words]] = [(node, 0, ())]
    for _ in range(LONGEST_RUN):
        paths = [
            (arc.end, cost + arc.cost, (*words, arc.word))
            for here, cost, words in paths
            for arc in lattice.arcs[here]
            if accepts(arc.word)
        ]
        if not paths:
            return
        paths = sorted(paths, key=lambda path: path[1])[:RUNS_PER_LENGTH]
        yield from paths


def digit_runs(lattice: Lattice, node: int) -> list[Match]:
    """Numbers from a node on, each as a string of digits."""
    return [
        Match(end, cost + weight("speech.lone_oh") * (words == ("oh",)), digits, words)
        for end, cost, words in runs(lattice, node, lambda word: is_number_word(word) or word in ("and", "a"))
        if (digits := digits_of(words))
    ]


def whole_numbers(lattice: Lattice, node: int) -> list[Match]:
    return [match._replace(value=int(match.value)) for match in digit_runs(lattice, node)]
