"""A beam search from left to right, so that time grows in step with the number of words."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Any, NamedTuple, Protocol, TypeAlias

from sayso_translators.grammar.automaton import Grammar, State
from sayso_translators.grammar.lattice import Arc, Lattice, Words
from sayso_translators.grammar.moves import moves_before
from sayso_translators.grammar.rules import Rule

MAX_DEPTH = 120
"""Rules open at once. Readings that nest deeper are dropped."""
RIVALS_PER_STACK = 4

Values = tuple[Any, ...]
Trail: TypeAlias = "tuple[Trail, int, str, Words] | tuple[Trail, Trail] | None"
"""The moves of a parse so far: the earlier ones and the last, which `moves_of` describes; or two runs of moves."""
SKIPPED = ""
"""What reads the words that a parse steps over."""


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
    trail: Trail = None


class Frame:
    """A rule that waits for an inner rule. `state.name` is its name, and `values` what it has captured so far."""

    __slots__ = ("depth", "outer", "shape", "state", "values")

    def __init__(self, state: State, values: Values, outer: Frame | None) -> None:
        self.state, self.values, self.outer = state, values, outer
        self.depth: int = outer.depth + 1 if outer else 0
        self.shape: int = hash((state, outer.shape if outer else 0))


class _Fork(Frame):
    """All the rules that wait for one inner rule from one node, which is then parsed only once.

    To whatever looks outwards from that rule, it is the cheapest of them.
    """

    __slots__ = ("callers",)

    def __init__(self, first: Frame, shape: int, callers: list[tuple[float, Frame, Trail]]) -> None:
        self.state, self.values, self.outer, self.depth = first.state, first.values, first.outer, first.depth
        self.shape, self.callers = shape, callers


class Semantics(Protocol):
    """Gives meaning to a grammar. Values must be hashable."""

    def terminal(self, name: str, node: int, values: Values, outer: Frame | None) -> Iterable[Match]:
        """The readings of a terminal that begin at a node, after `values` in the same rule."""

    def reduce(self, rule: Rule, names: Words, values: Values, outer: Frame | None) -> tuple[float, Any] | None:
        """An extra cost and the value of a finished rule, from the references that were said. None rejects it."""


class Guide:
    """Steers a search by what each word is likely to be. This one has no opinion."""

    shared: frozenset[str] = frozenset()
    """The rules that mean the same whatever rule they are in."""

    def word_cost(self, rule_name: str, arc: Arc) -> float:
        """Of reading an arc as one of a rule's own words."""
        return 0

    def skip_cost(self, rule_name: str) -> float:
        """Of stepping over a word in the middle of a rule, beyond what the lattice charges."""
        return 0

    def handicaps(self, node: int) -> tuple[float, float]:
        """How much more than its likeliest use the next word costs at least: as a rule's word, and in a terminal."""
        return 0, 0

    def terminal_handicap(self, name: str, node: int) -> float:
        """The same for one terminal."""
        return 0


_Hypothesis = tuple[float, State, Values, Frame | None, Trail]


def parse(
    grammar: Grammar,
    starts: Mapping[str, float],
    lattice: Lattice,
    semantics: Semantics,
    beam: float = 10,
    width: int = 32,
    prefixes: bool = False,
    guide: Guide | None = None,
    rivals_per_stack: int = RIVALS_PER_STACK,
) -> list[Parse]:
    """Distinct readings of all the words, best first; with `prefixes`, also of their beginnings."""
    search = _Search(grammar, lattice, semantics, guide or Guide(), beam, prefixes)
    for name, cost in starts.items():
        if name in grammar.rules:
            search.waiting[0].append((cost + grammar.start(name).cost, grammar.start(name), (), None, None))
    for node in range(lattice.end + 1):
        if search.waiting[node]:
            search.step(node, _survivors(search.waiting[node], beam, width, rivals_per_stack))
    return sorted(search.parses.values(), key=itemgetter(0))


def _survivors(hypotheses: list[_Hypothesis], beam: float, width: int, rivals_per_stack: int) -> list[_Hypothesis]:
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
        if len(others) < rivals_per_stack and (values, outer) not in others:
            others.append((values, outer))
            kept.append(hypothesis)
    return kept


class _Search:
    """Holds what all nodes share. `step` sets up the rest for the node that it works on."""

    def __init__(
        self, grammar: Grammar, lattice: Lattice, semantics: Semantics, guide: Guide, beam: float, prefixes: bool
    ) -> None:
        self.grammar, self.lattice, self.semantics, self.guide = grammar, lattice, semantics, guide
        self.beam, self.prefixes = beam, prefixes
        self.waiting: list[list[_Hypothesis]] = [[] for _ in lattice.arcs]
        self.ceilings = [math.inf] * len(lattice.arcs)
        """At each node, a cost that is sure to fall outside the beam."""
        self.parses: dict[tuple[str, int, Any], Parse] = {}
        self.frames: dict[tuple[State, Values, Frame | None], Frame] = {}
        self.entry_costs: dict[_Fork, float] = {}

    def step(self, node: int, hypotheses: list[_Hypothesis]) -> None:
        """Move each hypothesis over the words that begin at a node."""
        self.node, self.arcs, self.limit = node, self.lattice.arcs[node], float(hypotheses[0][0]) + self.beam
        for_word, for_terminal = self.guide.handicaps(node) if self.arcs else (0, math.inf)
        self.word_limit, self.terminal_limit = self.limit - for_word, self.limit - for_terminal
        upcoming = {arc.word for arc in self.arcs if not arc.taken_back} if for_word < self.beam else set()
        self.moves = moves_before(self.grammar, upcoming, for_terminal < self.beam)
        self.repeated: dict[tuple[State, Any, Frame | None], float] = {}
        self.callers: dict[State, list[tuple[float, Frame, Trail]]] = {}
        self.unopened: dict[State, float] = {}
        for cost, state, values, outer, trail in hypotheses:
            for skip in self.lattice.skips[node]:
                said = (skip.word,) if skip.word else ()
                total = cost + skip.cost + (self.guide.skip_cost(state.name) if said else 0)
                self.reach(skip.end, total, state, values, outer, (trail, skip.end, SKIPPED, said))
            self.expand(cost, state, values, outer, trail)
        while self.unopened:
            self.open(min(self.unopened, key=self.unopened.__getitem__))

    def open(self, start: State) -> None:
        """Begin a shared rule at the cost of its cheapest caller."""
        cost, callers = self.unopened.pop(start), self.callers[start]
        fork = _Fork(min(callers, key=itemgetter(0))[1], hash((start, self.node)), callers)
        self.entry_costs[fork] = cost
        self.expand(cost, start, (), fork, None)

    def call(self, cost: float, start: State, frame: Frame, trail: Trail) -> None:
        if start.name not in self.guide.shared or start.lookahead.may_finish:
            return self.expand(cost, start, (), frame, trail)
        if start not in self.callers or cost < self.unopened.get(start, -math.inf):
            self.unopened[start] = cost
        self.callers.setdefault(start, []).append((cost, frame, trail))

    def resume(self, cost: float, value: Any, outer: Frame, trail: Trail) -> None:
        """Go on with the rule or rules that waited for a value."""
        if not isinstance(outer, _Fork):
            return self.expand(cost, outer.state, (*outer.values, value), outer.outer, trail)
        inner = cost - self.entry_costs[outer]
        for entry, frame, earlier in outer.callers:
            if entry + inner <= self.limit:
                self.expand(entry + inner, frame.state, (*frame.values, value), frame.outer, (earlier, trail))

    def reach(self, end: int, cost: float, state: State, values: Values, outer: Frame | None, trail: Trail) -> None:
        if cost <= self.ceilings[end]:
            self.ceilings[end] = min(self.ceilings[end], float(cost) + self.beam)
            self.waiting[end].append((cost, state, values, outer, trail))

    def expand(self, cost: float, state: State, values: Values, outer: Frame | None, trail: Trail) -> None:
        if cost > (limit := self.limit):
            return
        after_word, terminals, calls, finished, again = self.moves[state]
        base = cost - state.cost
        if after_word and cost <= self.word_limit:
            for arc in self.arcs:
                if not arc.taken_back and (after := after_word.get(arc.word)):
                    total = base + after.cost + arc.cost + self.guide.word_cost(state.name, arc)
                    self.reach(arc.end, total, after, values, outer, (trail, arc.end, state.name, (arc.word,)))
        for name, after in terminals if cost <= self.terminal_limit else ():
            if (reached := base + after.cost) <= limit - self.guide.terminal_handicap(name, self.node):
                for end, extra, value, said in self.semantics.terminal(name, self.node, values, outer):
                    if (total := reached + extra) <= self.ceilings[end]:
                        self.reach(end, total, after, (*values, value), outer, (trail, end, name, said))
        for start, after, extra, needs_terminal in calls:
            if (reached := cost + extra) <= (self.terminal_limit if needs_terminal else limit):
                # Setting at once hashes the values once, which costs more than a frame that is thrown away.
                frame = self.frames.setdefault((after, values, outer), Frame(after, values, outer))
                if frame.depth < MAX_DEPTH:
                    self.call(reached, start, frame, trail)
        for rule in finished:
            if base + rule.cost <= limit and (reduced := self.semantics.reduce(rule, state.captured, values, outer)):
                total, value = base + rule.cost + reduced[0], reduced[1]
                if again:
                    key = again, value, outer
                    if self.repeated.get(key, limit + 1) <= total:
                        continue
                    self.repeated[key] = total
                    self.expand(total + again.cost, again, (value,), outer, trail)
                if outer:
                    self.resume(total, value, outer, trail)
                elif self.node and (self.prefixes or not self.arcs):
                    self.accept(Parse(total, value, (), rule.name, self.node, trail))

    def accept(self, found: Parse) -> None:
        known = self.parses.get(key := (found.start, found.end, found.value))
        if known is None or found.cost < known.cost:
            words = tuple(word for _, _, said in moves_of(found.trail) for word in said)
            self.parses[key] = found._replace(words=words)


def moves_of(trail: Trail) -> list[tuple[int, str, Words]]:
    """From first to last: the node that each move reached, the rule or terminal that read its words, and the words."""
    moves, waiting = [], [trail]
    while waiting:
        match waiting.pop():
            case (earlier, end, reader, words):
                moves.append((end, reader, words))
                waiting.append(earlier)
            case (earlier, later):
                waiting += [earlier, later]
    return moves[::-1]
