"""Rules as one automaton for each name. States are built when an utterance first reaches them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from sayso_translators.grammar.notation import GrammarError, rules_from
from sayso_translators.grammar.rules import Pattern, Reference, Rule, leaves, openings

Progress = tuple[Rule, Pattern]
"""A rule, and the part of it that has not been said yet."""


class Edges(NamedTuple):
    words: dict[str, State]
    terminals: list[tuple[str, State]]
    calls: list[tuple[State, State]]
    """The start of another rule, and where to go on afterwards."""
    finished: list[Rule]


class Lookahead(NamedTuple):
    words: frozenset[str]
    terminals: frozenset[str]
    may_finish: bool


class State:
    def __init__(self, grammar: Grammar, name: str, progress: tuple[Progress, ...], captured: tuple[str, ...]) -> None:
        self._grammar, self._progress, self._looking = grammar, progress, False
        self.name, self.captured = name, captured
        # Charging the cheapest rule that is still possible, as early as can be, keeps the beam fair.
        self.cost = min(rule.cost for rule, _ in progress)

    @property
    def repeats(self) -> bool:
        return self._grammar.repeat(self.name) is not None

    @cached_property
    def edges(self) -> Edges:
        moves: dict[str | Reference | None, dict[Progress, None]] = {}
        for rule, pattern in self._progress:
            for first, rest in openings(pattern):
                moves.setdefault(first, {})[rule, rest] = None
        grammar, edges = self._grammar, Edges({}, [], [], [])
        for first, progress in moves.items():
            if first is None:
                edges.finished.extend(rule for rule, _ in progress)
            elif isinstance(first, str):
                edges.words[first] = grammar.state(self.name, tuple(progress), self.captured)
            else:
                after = grammar.state(self.name, tuple(progress), (*self.captured, first.name))
                if first.name in grammar.rules:
                    edges.calls.append((grammar.start(first.name), after))
                else:
                    edges.terminals.append((first.name, after))
        return edges

    @cached_property
    def lookahead(self) -> Lookahead:
        """What can come next within this rule."""
        if self._looking:
            raise GrammarError(f"the rule `{self.name}` begins with itself by way of another rule")
        self._looking = True
        words, terminals = set(self.edges.words), {name for name, _ in self.edges.terminals}
        may_finish = bool(self.edges.finished)
        for start, after in self.edges.calls:
            inner = start.lookahead
            words |= inner.words
            terminals |= inner.terminals
            if inner.may_finish:
                for then in filter(None, (self._grammar.repeat(start.name), after)):
                    words |= then.lookahead.words
                    terminals |= then.lookahead.terminals
                may_finish |= after.lookahead.may_finish
        return Lookahead(frozenset(words), frozenset(terminals), may_finish)


class Grammar:
    """A rule may begin with its own name, which makes a repetition. Any other left recursion is an error."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules: dict[str, list[Rule]] = {}
        for rule in rules:
            self.rules.setdefault(rule.name, []).append(rule)
        self._states: dict[tuple[tuple[Progress, ...], tuple[str, ...]], State] = {}
        self._starts: dict[str, State] = {}
        self._repeats: dict[str, State | None] = {}

    @classmethod
    def from_text(cls, text: str, source: str = "grammar") -> Grammar:
        return cls(rules_from(text, source))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset().union(*map(self.words_in, self.rules))

    def words_in(self, name: str) -> frozenset[str]:
        """The words written in one rule's own patterns."""
        patterns = (rule.pattern for rule in self.rules.get(name, ()))
        return frozenset(leaf for pattern in patterns for leaf in leaves(pattern) if isinstance(leaf, str))

    def start(self, name: str) -> State:
        if name not in self._starts:
            progress = tuple((rule, rule.pattern) for rule in self.rules[name] if not _repeats(rule))
            if not progress:
                raise GrammarError(f"every alternative of the rule `{name}` begins with itself")
            self._starts[name] = State(self, name, progress, ())
        return self._starts[name]

    def repeat(self, name: str) -> State | None:
        """Where a finished rule can go on as the first part of itself."""
        if name not in self._repeats:
            progress = tuple((rule, rule.pattern[1:]) for rule in self.rules[name] if _repeats(rule))
            self._repeats[name] = State(self, name, progress, (name,)) if progress else None
        return self._repeats[name]

    def state(self, name: str, progress: tuple[Progress, ...], captured: tuple[str, ...]) -> State:
        key = progress, captured
        return self._states.get(key) or self._states.setdefault(key, State(self, name, progress, captured))


def _repeats(rule: Rule) -> bool:
    return rule.pattern[:1] == (Reference(rule.name),)
