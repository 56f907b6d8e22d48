"""A beam search from left to right, so that time grows in step with the number of words."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

from sayso_translators.grammar.automaton import Grammar, State
from sayso_translators.grammar.lattice import Lattice, Words
from sayso_translators.grammar.moves import moves_before
from sayso_translators.grammar.rules import Rule

MAX_DEPTH = 120
"""Rules open at once. Readings that nest deeper are dropped."""
RIVALS_PER_STACK = 4

Values = tuple[Any, ...]


class Match(NamedTuple):
    """A terminal's reading of the words from some node to `end`. The cost includes that of the arcs."""

    end: int
    cost: float
    value: Any
    words: Words


class Parse(NamedTuple):
    cost: float
    value: Any
    words: Words
    start: str
    end: int


class Frame:
    """A rule that waits for an inner rule. `state.name` is its name, and `values` what it has captured so far."""

    __slots__ = ("depth", "outer", "shape", "state", "values")

    def __init__(self, state: State, values: Values, outer: Frame | None) -> None:
        self.state, self.values, self.outer = state, values, outer
        self.depth: int = outer.depth + 1 if outer else 0
        self.shape: int = hash((state, outer.shape if outer else 0))


class Semantics(Protocol):
    """Gives meaning to a grammar. Values must be hashable."""

    def terminal(self, name: str, node: int, values: Values, outer: Frame | None) -> Iterable[Match]:
        """The readings of a terminal that begin at a node, after `values` in the same rule."""

    def reduce(self, rule: Rule, names: Words, values: Values, outer: Frame | None) -> tuple[float, Any] | None:
        """An extra cost and the value of a finished rule, from the references that were said. None rejects it."""


_Hypothesis = tuple[float, State, Values, Frame | None, Words]


def parse(
    grammar: Grammar,
    starts: Mapping[str, float],
    lattice: Lattice,
    semantics: Semantics,
    beam: float = 10.0,
    width: int = 32,
    prefixes: bool = False,
) -> list[Parse]:
    """Distinct readings of all the words, best first; with `prefixes`, also of their beginnings."""
    search = _Search(grammar, lattice, semantics, beam, prefixes)
    for name, cost in starts.items():
        if name in grammar.rules:
            search.waiting[0].append((cost + grammar.start(name).cost, grammar.start(name), (), None, ()))
    for node in range(lattice.end + 1):
        if search.waiting[node]:
            search.step(node, _survivors(search.waiting[node], beam, width))
    return sorted(search.parses.values(), key=itemgetter(0))


def _survivors(hypotheses: list[_Hypothesis], beam: float, width: int) -> list[_Hypothesis]:
    """The best few. Those with the same future compete first, so that one doubt cannot fill the beam."""
    hypotheses.sort(key=itemgetter(0))
    limit = hypotheses[0][0] + beam
    kept: list[_Hypothesis] = []
    rivals: dict[tuple[State, int], list[tuple[Values, Frame | None]]] = {}
    for hypothesis in hypotheses:
        cost, state, values, outer, _ = hypothesis
        if cost > limit or len(kept) == width:
            break
        others = rivals.setdefault((state, outer.shape if outer else 0), [])
        if len(others) < RIVALS_PER_STACK and (values, outer) not in others:
            others.append((values, outer))
            kept.append(hypothesis)
    return kept


class _Search:
    """Holds what all nodes share. `step` sets up the rest for the node that it works on."""

    def __init__(self, grammar: Grammar, lattice: Lattice, semantics: Semantics, beam: float, prefixes: bool) -> None:
        self.grammar, self.lattice, self.semantics = grammar, lattice, semantics
        self.beam, self.prefixes = beam, prefixes
        self.waiting: list[list[_Hypothesis]] = [[] for _ in lattice.arcs]
        self.ceilings = [math.inf] * len(lattice.arcs)
        """At each node, a cost that is sure to fall outside the beam."""
        self.parses: dict[tuple[str, int, Any], Parse] = {}
        self.frames: dict[tuple[State, Values, Frame | None], Frame] = {}

    def step(self, node: int, hypotheses: list[_Hypothesis]) -> None:
        """Move each hypothesis over the words that begin at a node."""
        self.node, self.arcs, self.limit = node, self.lattice.arcs[node], hypotheses[0][0] + self.beam
        self.moves = moves_before(self.grammar, {arc.word for arc in self.arcs})
        self.repeated: dict[tuple[State, Any, Frame | None], float] = {}
        for cost, state, values, outer, words in hypotheses:
            for skip in self.lattice.skips[node]:
                self.waiting[skip.end].append((cost + skip.cost, state, values, outer, (*words, skip.word)))
            self.expand(cost, state, values, outer, words)

    def expand(self, cost: float, state: State, values: Values, outer: Frame | None, words: Words) -> None:
        if cost > (limit := self.limit):
            return
        after_word, terminals, calls, finished, again = self.moves[state]
        base = cost - state.cost
        if after_word:
            for word, end, extra, _ in self.arcs:
                if after := after_word.get(word):
                    self.waiting[end].append((base + after.cost + extra, after, values, outer, (*words, word)))
        for name, after in terminals:
            if (reached := base + after.cost) <= limit:
                ceilings = self.ceilings
                for end, extra, value, said in self.semantics.terminal(name, self.node, values, outer):
                    if (total := reached + extra) <= ceilings[end]:
                        if total + self.beam < ceilings[end]:
                            ceilings[end] = total + self.beam
                        self.waiting[end].append((total, after, (*values, value), outer, words + said))
        for start, after in calls:
            if (reached := base + after.cost + start.cost) <= limit:
                # Setting at once hashes the values once, which costs more than a frame that is thrown away.
                frame = self.frames.setdefault((after, values, outer), Frame(after, values, outer))
                if frame.depth < MAX_DEPTH:
                    self.expand(reached, start, (), frame, words)
        for rule in finished:
            if base + rule.cost <= limit and (reduced := self.semantics.reduce(rule, state.captured, values, outer)):
                total, value = base + rule.cost + reduced[0], reduced[1]
                if again:
                    key = again, value, outer
                    if self.repeated.get(key, limit + 1) <= total:
                        continue
                    self.repeated[key] = total
                    self.expand(total + again.cost, again, (value,), outer, words)
                if outer:
                    self.expand(total, outer.state, (*outer.values, value), outer.outer, words)
                elif self.node and (self.prefixes or not self.arcs):
                    self.accept(Parse(total, value, words, rule.name, self.node))

    def accept(self, found: Parse) -> None:
        known = self.parses.get(key := (found.start, found.end, found.value))
        if known is None or found.cost < known.cost:
            self.parses[key] = found
