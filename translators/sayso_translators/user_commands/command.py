"""What every format of command file is read into: a phrase to match, and a body to evaluate."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sayso_translators.core.errors import CommandError
from sayso_translators.user_commands.context import EVERYWHERE, Context

MAX_FILE_BYTES = 8_000_000
MAX_NESTING = 50


class Disabled(CommandError):
    """A command can never work in an editor."""


class Origin(NamedTuple):
    path: Path
    line: int
    """Counted from 1."""

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


class Problem(NamedTuple):
    origin: Origin
    message: str
    is_error: bool = True

    def __str__(self) -> str:
        return f"{self.origin}: {'error' if self.is_error else 'warning'}: {self.message}"


@dataclass(frozen=True, slots=True)
class Reference:
    """The value of a phrase's variable, counted from 0, or of a function's argument."""

    index: int


@dataclass(frozen=True, slots=True, eq=False)
class Call:
    function: str | Body
    """The name of a built-in function, or the body of the user's."""
    arguments: tuple[Body, ...] = ()


Body = tuple["str | Reference | Call", ...]


@dataclass(frozen=True, slots=True)
class Number:
    low: int
    high: int
    spoken: tuple[str, ...] = ()
    """The user's own words for 0, 1, 2 and so on."""


@dataclass(frozen=True, slots=True)
class Dictation:
    pass


@dataclass(frozen=True, slots=True, eq=False)
class Either:
    """Ways to say a part, with no value of their own. An empty phrase among them makes the part optional."""

    phrases: tuple[Phrase, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Option:
    phrase: Phrase
    body: Body | None = None
    """Without one, the option's value is what was said."""


@dataclass(slots=True, eq=False)
class Choice:
    """A group or a named list. A list may be used before its options are known."""

    options: list[Option]


Variable = Number | Dictation | Choice
Part = str | Either | Variable
Phrase = tuple[Part, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Command:
    phrase: Phrase
    body: Body
    origin: Origin
    context: Context = EVERYWHERE
    disabled: str = ""
    """Why it cannot run."""


@dataclass(eq=False)
class CommandFile:
    path: Path
    commands: list[Command] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    vocabulary: Mapping[str, list[str]] = field(default_factory=dict)
    """For each written form, its spoken forms."""
    longest_chain: int = 1
    """How many of its commands one utterance may hold."""
    includes: list[Path] = field(default_factory=list)
    programs: tuple[str, ...] = ()
    """The programs that its name limits it to."""

    @property
    def has_errors(self) -> bool:
        return any(problem.is_error for problem in self.problems)


def variables_of(phrase: Phrase) -> list[Variable]:
    """In the order that references count them."""
    found: list[Variable] = []
    for part in phrase:
        if isinstance(part, Either):
            found += [variable for inner in part.phrases for variable in variables_of(inner)]
        elif not isinstance(part, str):
            found.append(part)
    return found


def read_source(path: Path, encoding: str) -> str:
    if not path.is_file():
        raise CommandError(f"there is no file {path}")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise CommandError(f"{path.name} is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")
    try:
        return path.read_text(encoding)
    except UnicodeError:
        raise CommandError(f"{path.name} must be saved as {encoding.removesuffix('-sig').upper()}") from None
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}") from None
