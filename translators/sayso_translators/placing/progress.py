"""The result of placing words, and what it leaves for the next utterance."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from sayso_translators.core.differences import edits_between
from sayso_translators.core.document import Document, Edit, Span, shifted

Words = tuple[str, ...]
MAX_READINGS = 8


class Slot(NamedTuple):
    number: int
    """Slots with the same number hold the same text."""
    span: Span


class Slots(NamedTuple):
    """A template's slots in the order of visiting, as they lay in one text."""

    text: str
    path: str | None
    slots: tuple[Slot, ...]
    current: int

    def following(self, document: Document) -> Slots | None:
        """The same slots after any edits, whether spoken or typed."""
        if document.path != self.path:
            return None
        slots = self.slots
        for edit in reversed(edits_between(self.text, document.text)):
            kept = (slot for slot in slots if not (edit.start < slot.span.start and slot.span.end < edit.end))
            slots = tuple(Slot(slot.number, _stretched(slot.span, edit)) for slot in kept)
        return Slots(document.text, self.path, slots, self.current) if slots else None


class Vacancy(NamedTuple):
    """A block's last line has gone, and the cursor, at the end of the line above, cannot show how deep it stood."""

    text: str
    cursor: int
    margin: str


class Progress(NamedTuple):
    slots: Slots | None = None
    vacancy: Vacancy | None = None


def after_deleting(document: Document, margin: str, progress: Progress | None) -> Progress | None:
    """Lines of this indentation have gone, and dictation should go on at their depth."""
    is_at_deeper_line = len(document.indentation_at(document.cursor)) > len(margin)
    if not (is_at_deeper_line and document.cursor == document.line_at(document.cursor).end):
        return progress
    return (progress or Progress())._replace(vacancy=Vacancy(document.text, document.cursor, margin))


class Placed(NamedTuple):
    """One way to carry out some words."""

    document: Document
    cost: float
    words: Words
    progress: Progress | None = None
    goes_on: bool = False
    """Whether the phrase was cut short."""
    failure: str = ""
    """Why the words, though understood, change nothing."""


def ranked(readings: Iterable[Placed], progress: Progress | None) -> list[Placed]:
    """The best of each outcome, in order. Those that made no slots of their own keep the earlier ones."""
    best: dict[tuple[str, str], Placed] = {}
    for placed in sorted(readings, key=lambda placed: placed.cost):
        best.setdefault((placed.document.text, placed.failure), placed)
    return [_with_slots(placed, progress and progress.slots) for placed in list(best.values())[:MAX_READINGS]]


def _with_slots(placed: Placed, slots: Slots | None) -> Placed:
    own = placed.progress or Progress()
    if own.slots or not slots:
        return placed
    return placed._replace(progress=own._replace(slots=slots.following(placed.document) or slots))


def _stretched(span: Span, edit: Edit) -> Span:
    """What is written at either end of a slot becomes part of it."""
    if span.end < edit.start or edit.end < span.start:
        return Span(shifted(span.start, [edit]), shifted(span.end, [edit]))
    growth = len(edit.text) - (edit.end - edit.start)
    return Span(min(span.start, edit.start), max(span.end, edit.end) + growth)
