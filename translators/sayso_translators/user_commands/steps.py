"""What a command does once it is evaluated: text, keys, templates and actions, in order."""

from dataclasses import dataclass
from typing import Any

from sayso_translators.core.actions import Action, Words
from sayso_translators.speech.keys import Key
from sayso_translators.user_commands.command import Origin


@dataclass(frozen=True)
class Template:
    snippet: str


@dataclass(frozen=True)
class GoToLine:
    number: int


@dataclass(frozen=True)
class Pause(Action):
    milliseconds: int


@dataclass(frozen=True)
class Say(Action):
    """Act as if these words had been said."""

    words: Words
    origin: Origin


@dataclass(frozen=True)
class NativeCommand(Action):
    """Run a command by the name that this editor gives it."""

    name: str
    arguments: tuple[Any, ...] = ()


@dataclass(frozen=True)
class RunRule(Action):
    """Let a Dragonfly module hear these words, and carry out the steps that it answers with."""

    words: str
    origin: Origin


Step = str | Key | GoToLine | Template | Action


@dataclass(frozen=True)
class Resume(Action):
    """The steps that must wait until the actions before them have changed the situation."""

    steps: tuple[Step, ...]
    origin: Origin
