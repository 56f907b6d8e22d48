"""The state between the parts of an utterance, and the table of verbs that change it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from sayso_translators.commands.values import Command
from sayso_translators.core.actions import Action, Words
from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.names.scope import Scope
from sayso_translators.reading import Memory, Situation


class NotNow(Exception):
    """The words make no sense as a command in this situation, so they are something else."""


@dataclass(frozen=True)
class Step:
    situation: Situation
    knowledge: Knowledge
    cost: float = 0
    words: Words = ()
    """The words so far, as understood."""
    actions: tuple[Action, ...] = ()
    rest: Words = ()
    failure: str = ""
    goes_on: bool = False
    destructive: bool = False

    @property
    def document(self) -> Document:
        if self.situation.document is None:
            raise CommandError("No file is open.")
        return self.situation.document

    @property
    def memory(self) -> Memory:
        return self.situation.memory

    @property
    def scope(self) -> Scope:
        return self.knowledge.scope_at(self.document)

    def showing(self, document: Document) -> Step:
        """The pointer's place is only known in the text that was clicked."""
        pointer = self.situation.pointer if document.text == self.document.text else None
        return replace(self, situation=replace(self.situation, document=document, pointer=pointer))

    def selecting(self, start: int, end: int | None = None) -> Step:
        return self.showing(self.document.selecting(start, end))

    def edited(self, edits: Iterable[Edit], selection: Span | None = None) -> Step:
        return self.showing(self.document.edited(edits, selection))

    def remembering(self, **changes: Any) -> Step:
        return replace(self, situation=replace(self.situation, memory=replace(self.memory, **changes)))

    def doing(self, action: Action) -> Step:
        return replace(self, actions=(*self.actions, action))

    def costing(self, extra: float) -> Step:
        return replace(self, cost=self.cost + extra)

    def risky(self) -> Step:
        return replace(self, destructive=True)


Verb = Callable[[Command, Step], Step | list[Step]]
V = TypeVar("V", bound=Verb)

VERBS: dict[str, Verb] = {}


def verb(function: V) -> V:
    """Makes a function the meaning of the grammar's tag of the same name, less any trailing underscore."""
    VERBS[function.__name__.rstrip("_")] = function
    return function
