"""A spoken command as a plain value."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sayso_translators.core.actions import Words

Rivals = Sequence[tuple[Sequence[str], float]]
"""Other words that may have been said, each with its extra cost."""


@dataclass(frozen=True)
class Target:
    kind: str = "that"
    """A capture name, a kind of plain text, or one of phrase, file, cursor, this, that, pair and inside."""
    name: Words = ()
    """What it is called, or some of its text."""
    containing: int = 0
    """1 if the words may be anywhere in it, even though it has a name."""
    index: int | None = None
    """Counted from 1, or from -1 at the end."""
    last: int | None = None
    """The index at which a range ends."""
    step: int = 0
    """1 for the next, -1 for the previous."""
    count: int = 1
    every: int = 0
    """1 for the nearest with all its siblings, 2 for all in the file."""
    edge: str = ""
    """Only its start or its end."""
    pair: tuple[str, str] | None = None
    until: Target | None = None
    within: Target | None = None
    loose: bool = False
    """Whether it is a phrase that was not announced as one."""
    vague: bool = field(default=False, compare=False)
    """Whether its words are often meant as something other than a target."""


@dataclass(frozen=True)
class Command:
    verb: str
    target: Target | None = None
    other: Target | None = None
    words: Words = ()
    """Code, prose or a name."""
    rivals: Rivals = ()
    phrase: Words = ()
    """Something to look for."""
    option: str = ""
    count: int = 1
    direction: int = 0
    pair: tuple[str, str] = ("", "")
    other_pair: tuple[str, str] = ("", "")
    times: int = 1
    extras: tuple[tuple[str, Any], ...] = ()
    """Whatever else its rule refers to or sets, by name."""
    clear: bool = False
    """Whether nobody would mean its words as code."""
    vague: bool = False
    """Whether its words are often code or text."""
    guessed: bool = False
    """Whether it makes sense only without some words that Sayso does not know."""

    def extra(self, name: str, default: Any = None) -> Any:
        return dict(self.extras).get(name, default)
