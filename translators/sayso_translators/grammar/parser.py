"""A beam search from left to right, so that time grows in step with the number of words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

from sayso_translators.grammar.automaton import Grammar, State
from sayso_translators.grammar.lattice import Lattice, Words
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
    def __init__(self, grammar: Grammar, lattice: Lattice, semantics: Semantics, beam: float, prefixes: bool) -> None:
        self.grammar, self.lattice, self.semantics = grammar, lattice, semantics
        self.beam, self.prefixes = beam, prefixes
        self.waiting: list[list[_Hypothesis]] = [[] for _ in lattice.arcs]
        self.parses: dict[tuple[str, int, Any], Parse] = {}
        self.frames: dict[tuple[State, Values, Frame | None], Frame] = {}

    def step(self, node: int, hypotheses: list[_Hypothesis]) -> None:
        """Move each hypothesis over the words that begin at a node."""
        waiting, frames, repeat = self.waiting, self.frames, self.grammar.repeat
        terminal, reduce = self.semantics.terminal, self.semantics.reduce
        arcs = self.lattice.arcs[node]
        upcoming = {arc.word for arc in arcs}
        may_end = not arcs or self.prefixes
        limit = hypotheses[0][0] + self.beam
        expanded: dict[tuple[State, Values, Frame | None], float] = {}
        viable: dict[State, bool] = {}

        def is_viable(state: State) -> bool:
            if state not in viable:
                words, terminals, may_finish = state.lookahead
                viable[state] = may_finish or bool(arcs and terminals) or not words.isdisjoint(upcoming)
            return viable[state]

        def expand(cost: float, state: State, values: Values, outer: Frame | None, words: Words) -> None:
            if cost > limit:
                return
            edges, base = state.edges, cost - state.cost
            for arc in arcs:
                if after := edges.words.get(arc.word):
                    waiting[arc.end].append((base + after.cost + arc.cost, after, values, outer, (*words, arc.word)))
            if arcs:
                for name, after in edges.terminals:
                    if (reached := base + after.cost) <= limit:
                        for end, extra, value, said in terminal(name, node, values, outer):
                            waiting[end].append((reached + extra, after, (*values, value), outer, words + said))
            for start, after in edges.calls:
                if (reached := base + after.cost + start.cost) <= limit and is_viable(start):
                    key = after, values, outer
                    frame = frames.get(key) or frames.setdefault(key, Frame(after, values, outer))
                    if frame.depth < MAX_DEPTH:
                        expand(reached, start, (), frame, words)
            for rule in edges.finished:
                if base + rule.cost <= limit and (reduced := reduce(rule, state.captured, values, outer)):
                    finish(base + rule.cost + reduced[0], rule.name, reduced[1], outer, words)

        def finish(cost: float, name: str, value: Any, outer: Frame | None, words: Words) -> None:
            again = repeat(name)
            if again:
                key = again, (value,), outer
                if expanded.get(key, limit + 1) <= cost:
                    return
                expanded[key] = cost
                if is_viable(again):
                    expand(cost + again.cost, again, (value,), outer, words)
            if outer:
                if is_viable(outer.state):
                    expand(cost, outer.state, (*outer.values, value), outer.outer, words)
            elif may_end and node:
                known = self.parses.get((name, node, value))
                if known is None or cost < known.cost:
                    self.parses[name, node, value] = Parse(cost, value, words, name, node)

        for cost, state, values, outer, words in hypotheses:
            for skip in self.lattice.skips[node]:
                waiting[skip.end].append((cost + skip.cost, state, values, outer, (*words, skip.word)))
            expand(cost, state, values, outer, words)
        del expand, finish  # They refer to each other, and a cycle would wait for the garbage collector.
