"""A spoken command as a plain value."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any

from sayso_translators.core.actions import Words
from sayso_translators.core.document import Span


@dataclass(frozen=True)
class Target:
    kind: str = "that"
    """A capture name, a kind of plain text, or one of phrase, file, cursor, this, that, label and pair."""
    name: Words = ()
    """What it is called, or some of its text."""
    containing: int = 0
    """1 if the words may be anywhere in it, even though it has a name. 2 if they only give its gist."""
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
    side: str = ""
    """Set if it is "before" or "after" `within`, and not inside it."""
    also: Target | None = None
    depth: int = 0
    """1 for the inner of some nested things, -1 for the outer."""
    contents: int = 0
    """1 for what is inside its brackets, quotes or body."""
    entire: int = 0
    """1 if it includes all that belongs to it, such as its semicolon or its `else`."""
    definite: int = 0
    """1 if a phrase stands for what it heads, as "the print" does for a statement."""
    qualifier: str = ""
    """Either "unused", or "other" for a word like "old" that Sayso cannot check."""
    exact: bool = False
    """Whether only those very words in the code will do, as for a phrase that also names a kind."""
    in_code: bool = False
    """Whether words in a comment or a string do not count."""
    span: Span | None = None
    """Where it is, if that is already known."""
    choice: int = 0
    """Which of the things that fit is meant, from the likeliest on."""
    loose: bool = False
    """Whether it is a phrase that was not announced as one."""
    vague: bool = field(default=False, compare=False)
    """Whether its words are often meant as something other than a target."""

    def but(self, **changes: Any) -> Target:
        """Like `dataclasses.replace`, and ten times as quick. The parser makes a thousand targets for one request."""
        other = object.__new__(Target)
        vars(other).update(vars(self), **changes)
        return other


@dataclass(frozen=True)
class Command:
    verb: str
    target: Target | None = None
    other: Target | None = None
    words: Words = ()
    """Code, prose or a name."""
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
    is_sentence: bool = False
    """Whether its wording is too free to be told from its neighbours in a chain without a "then"."""
    guessed: bool = False
    """Whether it makes sense only without some words that Sayso does not know."""

    @classmethod
    def of(cls, verb: str, said: dict[str, Any]) -> Command:
        """From what a rule refers to or sets. Whatever has no field of its own is an extra."""
        known = {name: value for name, value in said.items() if name in _COMMAND_FIELDS}
        return cls(verb, **known, extras=tuple(item for item in said.items() if item[0] not in known))

    def extra(self, name: str, default: Any = None) -> Any:
        return dict(self.extras).get(name, default)


_COMMAND_FIELDS = frozenset(each.name for each in fields(Command))
