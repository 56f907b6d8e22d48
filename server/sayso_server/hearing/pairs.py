"""Which words can follow which, worked out from a grammar."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from sayso_translators.grammar import Choice, Grammar, Optional, Pattern, Reference

Leaf = str | Reference
"""A word or a terminal."""
Costs = dict[Leaf, float]


class Edges(NamedTuple):
    """How a pattern can begin and end, with the cost of the rules that it takes."""

    first: Costs
    last: Costs
    empty: float
    """The cost of saying nothing for it."""


class Pairs(NamedTuple):
    first: Costs
    following: dict[Leaf, Costs]
    last: Costs


_NOTHING = Edges({}, {}, 0.0)
_IMPOSSIBLE = Edges({}, {}, math.inf)


def pairs_of(grammar: Grammar, starts: Mapping[str, float]) -> Pairs:
    finder = _Finder(grammar)
    whole = _either([(cost, finder.rules[name]) for name, cost in starts.items() if name in grammar.rules])
    return Pairs(whole.first, finder.following(), whole.last)


class _Finder:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._junctions: dict[tuple[int, int], tuple[Costs, Costs]] = {}
        self._leaves: dict[Leaf, Edges] = {}
        self.rules = dict.fromkeys(grammar.rules, _IMPOSSIBLE)
        stale = set(grammar.rules)
        self._users: dict[str, set[str]] = defaultdict(set)
        while stale:
            for name in [name for name in reversed(grammar.rules) if name in stale]:
                stale.remove(name)
                if (edges := self._rule(name)) != self.rules[name]:
                    self.rules[name] = edges
                    stale |= self._users[name]

    def following(self) -> dict[Leaf, Costs]:
        self._junctions.clear()
        for name in self.rules:
            self._rule(name)
        following: dict[Leaf, Costs] = defaultdict(dict)
        for before, after in self._junctions.values():
            for leaf in before:
                _lower(following[leaf], after, 0.0)
        return following

    def _rule(self, name: str) -> Edges:
        return _either([(max(rule.cost, 0.0), self._pattern(rule.pattern, name)) for rule in self._grammar.rules[name]])

    def _pattern(self, pattern: Pattern, user: str) -> Edges:
        whole = _NOTHING
        for item in pattern:
            if isinstance(item, Choice):
                edges = _either([(0.0, self._pattern(option, user)) for option in item.options])
            elif isinstance(item, Optional):
                edges = self._pattern(item.pattern, user)._replace(empty=0.0)
            elif isinstance(item, Reference) and item.name in self.rules:
                self._users[item.name].add(user)
                edges = self.rules[item.name]
            else:
                edges = self._leaves.setdefault(item, Edges({item: 0.0}, {item: 0.0}, math.inf))
            self._junctions[id(whole.last), id(edges.first)] = whole.last, edges.first
            first, last = _joined(whole.first, edges.first, whole.empty), _joined(edges.last, whole.last, edges.empty)
            whole = Edges(first, last, whole.empty + edges.empty)
        return whole


def _either(options: list[tuple[float, Edges]]) -> Edges:
    first: Costs = {}
    last: Costs = {}
    for cost, edges in options:
        _lower(first, edges.first, cost)
        _lower(last, edges.last, cost)
    return Edges(first, last, min((cost + edges.empty for cost, edges in options), default=math.inf))


def _joined(near: Costs, far: Costs, cost: float) -> Costs:
    """The leaves at one end of two parts, given the cost of leaving out the nearer part."""
    if cost == math.inf:
        return near
    if not near and not cost:
        return far
    both = dict(near)
    _lower(both, far, cost)
    return both


def _lower(costs: Costs, others: Costs, extra: float) -> None:
    for leaf, cost in others.items():
        if cost + extra < costs.get(leaf, math.inf):
            costs[leaf] = cost + extra
