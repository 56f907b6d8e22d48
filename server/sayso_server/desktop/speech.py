"""The parts of a dialogue that has no editor."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from sayso_server.desktop.keyboard import SendKeys
from sayso_server.desktop.window import focused_window
from sayso_server.dialogue.transaction import obstacle_in
from sayso_server.editor import Heard, Notice, Refusal, State, View
from sayso_server.user_commands import OwnCommands
from sayso_translators.api.documents import Action, CommandError, Document, Sleep, Span, Wake, Words
from sayso_translators.api.speech import Key
from sayso_translators.api.translating import Reading, Situation, Translator
from sayso_translators.api.user_commands import NativeCommand, Origin, Place, Step, Template

ALWAYS = Path(__file__).with_name("always.toml")
NO_EDITOR = "That needs an editor."

_VIEW = View(control="desktop")
_MESSAGE_FOR_TALK = obstacle_in(_VIEW)


class DesktopCommands(OwnCommands):
    def place(self, situation: Situation) -> Place:
        return focused_window()

    def play(self, steps: Sequence[Step], origin: Origin, situation: Situation) -> Reading:
        if any(isinstance(step, Template | NativeCommand) for step in steps):
            raise CommandError("it needs an editor")
        actions: list[Action] = []
        for _, group in groupby(steps, key=lambda step: isinstance(step, Action)):
            run = list(group)
            strokes = tuple(step for step in run if isinstance(step, str | Key))
            actions += [SendKeys(strokes)] if strokes else [step for step in run if isinstance(step, Action)]
        # Nothing here can be taken back. Text that is a word off does little harm, but a key may submit or delete.
        has_keys = any(isinstance(step, Key) for step in steps)
        return Reading((), 0, None, situation.memory, tuple(actions), is_command=True, destructive=has_keys)


class DesktopTranslator(Translator):
    """Any other speech is talk: in an unknown window, a stray key can do real harm."""

    def candidates(self, words: Words, situation: Situation) -> list[Reading]:
        own = [(one.actions, one.failure) for reader in self.readers for one in reader.read(words, situation)]
        allowed = [*own, ((Sleep(),), ""), ((Wake(),), "")]
        talk = Reading(words, 0, None, situation.memory, stands_for="talk")
        return [
            one if (one.actions, one.failure) in allowed else replace(talk, cost=one.cost)
            for one in super().candidates(words, situation)
        ]


class Console:
    """Stands where an editor would, and prints what happens."""

    view = _VIEW

    def __init__(self) -> None:
        self.has_failed = False

    def display(self, notice: Notice) -> None:
        if isinstance(notice, State):
            print(f"[{notice.state}]", flush=True)
        elif isinstance(notice, Heard) and notice.outcome == "done":
            print(notice.text, flush=True)
        elif isinstance(notice, Heard) and notice.outcome == "proposed":
            print(notice.message, flush=True)
        elif isinstance(notice, Heard) and notice.outcome == "failed" and notice.message != _MESSAGE_FOR_TALK:
            self.has_failed = True
            print(f'sayso: "{notice.text}": {notice.message}', file=sys.stderr)

    async def document(self, path: str) -> Document | None:
        return None

    async def change(self, before: Document, after: Document, merge: bool = False) -> bool:
        raise Refusal(NO_EDITOR)

    async def open(self, path: str, selection: Span | None = None) -> None:
        raise Refusal(NO_EDITOR)

    async def command(self, name: str, /, **arguments: Any) -> dict[str, Any]:
        raise Refusal(NO_EDITOR)

    async def renamed(self, document: Document, offset: int, name: str) -> list[tuple[Document, Document]]:
        raise Refusal(NO_EDITOR)

    async def clipboard(self) -> str:
        raise Refusal(NO_EDITOR)

    async def copy(self, text: str) -> None:
        raise Refusal(NO_EDITOR)
