"""What each utterance changed, and how to take that back without touching what was typed since."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import PurePath
from typing import NamedTuple

from sayso_server.editor import Editor, Entry, Recent, Refusal
from sayso_translators.api.documents import Document, Span, Words, applied, carried_over, edits_between, shifted
from sayso_translators.api.translating import Memory

MOST_STEPS = 1000
MOST_CHARACTERS_KEPT = 30_000_000
STEPS_WITH_PROGRESS = 4
STEPS_SHOWN = 20


class Snapshot(NamedTuple):
    """A document without its syntax tree, which is too large to keep."""

    path: str | None
    text: str
    selection: Span
    other_cursors: tuple[Span, ...] = ()

    @staticmethod
    def of(document: Document) -> Snapshot:
        return Snapshot(document.path, document.text, document.selection, document.other_cursors)

    def selection_in(self, text: str) -> Span:
        """Where the selection lies in a later text."""
        edits = edits_between(self.text, text)
        return Span(shifted(self.selection.start, edits), shifted(self.selection.end, edits))


class Change(NamedTuple):
    before: Snapshot
    after: Snapshot

    @staticmethod
    def between(before: Document, after: Document) -> Change:
        return Change(Snapshot.of(before), Snapshot.of(after))

    def inverse(self) -> Change:
        return Change(self.after, self.before)

    def made_in(self, current: Document) -> Document:
        """The same change, in a document that may have been typed in since."""
        if current.text == self.before.text:
            _, text, selection, others = self.after
            return current.with_text(text, selection).with_cursors([selection, *others])
        edits = carried_over(self.before.text, self.after.text, current.text)
        if edits is None:
            raise Refusal("That text has been changed since, so Sayso leaves it alone. Select it, and say what to do.")
        text = applied(current.text, edits)
        return current.with_text(text, self.after.selection_in(text))


@dataclass(eq=False)
class UndoStep:
    """All that one utterance did."""

    words: Words
    changes: tuple[Change, ...]
    memory_before: Memory
    memory_after: Memory
    continues: bool = False
    """Whether it finished the step before, after a pause. The two are undone together."""

    @property
    def edits_text(self) -> bool:
        return any(change.before.text != change.after.text for change in self.changes)

    def forget_progress(self) -> None:
        """Let go of slots and unfinished phrases, which hold whole syntax trees."""
        self.memory_before = replace(self.memory_before, progress=None, said=None)
        self.memory_after = replace(self.memory_after, progress=None, said=None)

    def inverse_changes(self) -> list[Change]:
        return [change.inverse() for change in reversed(self.changes)]


class History(NamedTuple):
    done: tuple[UndoStep, ...] = ()
    undone: tuple[UndoStep, ...] = ()
    """The next one to redo comes last."""

    def with_step(self, step: UndoStep) -> History:
        newest_first = [step, *reversed(self.done[1 - MOST_STEPS :])]
        for old in newest_first[STEPS_WITH_PROGRESS:][:1]:
            old.forget_progress()
        sizes = accumulate(sum(len(change.after.text) for change in kept.changes) for kept in newest_first)
        count = max(1, sum(size <= MOST_CHARACTERS_KEPT for size in sizes))
        return History(tuple(reversed(newest_first[:count])))

    def without(self, step: UndoStep) -> History:
        return History(*(tuple(kept for kept in steps if kept is not step) for steps in self))

    def recent(self) -> Recent:
        shown = (self.done[-STEPS_SHOWN:], False), (self.undone[-STEPS_SHOWN:][::-1], True)
        return Recent(
            tuple(Entry(" ".join(parts[-1].words), undone) for steps, undone in shown for parts in utterances_in(steps))
        )


def utterances_in(steps: Sequence[UndoStep]) -> list[list[UndoStep]]:
    """The steps, oldest first, with each one that continues another beside it."""
    utterances: list[list[UndoStep]] = []
    for step in steps:
        if step.continues and utterances:
            utterances[-1].append(step)
        else:
            utterances.append([step])
    return utterances


async def planned(changes: Iterable[Change], editor: Editor) -> dict[str, tuple[Document, Document]]:
    """Each file as it is now and as it would be after the changes. Refuses unless all of them can be made."""
    plan: dict[str, tuple[Document, Document]] = {}
    for change in changes:
        path = change.before.path or ""
        if path not in plan:
            current = await editor.document(path)
            if current is None:
                raise Refusal(f"{PurePath(path).name} is no longer there.")
            plan[path] = current, current
        current, so_far = plan[path]
        plan[path] = current, change.made_in(so_far)
    return plan
