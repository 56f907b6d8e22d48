"""A grammar's rules, as values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from sayso_translators.scoring.weights import weight_of


@dataclass(frozen=True, slots=True)
class Reference:
    """Another rule, or a terminal if no rule has that name. Its value is captured."""

    name: str


@dataclass(frozen=True, slots=True)
class Choice:
    options: tuple[Pattern, ...]


@dataclass(frozen=True, slots=True)
class Optional:
    pattern: Pattern
    said: bool = False
    """Whether it is included when Sayso itself says the rule."""


Item: TypeAlias = "str | Reference | Choice | Optional"
Pattern: TypeAlias = tuple[Item, ...]


@dataclass(frozen=True, eq=False, slots=True)
class Rule:
    name: str
    pattern: Pattern
    cost: float = 0
    tag: str = ""
    template: str | None = None
    speakable: bool = True
    """False for shorthand that is understood but never suggested."""
    payload: Any = None
    source: str = ""
    """The pattern as it was written, which names the rule's weight."""

    def fitted(self) -> Rule:
        """With the cost that the fit has made of the written one."""
        return replace(self, cost=weight_of("rule", f"{self.name} {self.source}", self.cost))


def leaves(pattern: Pattern) -> Iterator[str | Reference]:
    """Every word and reference, from left to right."""
    for item in pattern:
        if isinstance(item, Choice):
            for option in item.options:
                yield from leaves(option)
        elif isinstance(item, Optional):
            yield from leaves(item.pattern)
        else:
            yield item


def openings(pattern: Pattern) -> Iterator[tuple[str | Reference | None, Pattern]]:
    """Each way to begin a pattern, with what then remains. None stands for saying nothing at all."""
    if not pattern:
        yield None, ()
        return
    first, rest = pattern[0], pattern[1:]
    if isinstance(first, Choice):
        for option in first.options:
            yield from openings(option + rest)
    elif isinstance(first, Optional):
        yield from openings(first.pattern + rest)
        yield from openings(rest)
    else:
        yield first, rest


def phrases(pattern: Pattern) -> Iterator[tuple[str, ...]]:
    """Every way to say a pattern that holds no reference."""
    for first, rest in openings(pattern):
        if first is None:
            yield ()
        elif isinstance(first, str):
            yield from ((first, *tail) for tail in phrases(rest))
