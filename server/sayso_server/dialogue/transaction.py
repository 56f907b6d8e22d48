"""Carries out the readings of one utterance, and takes all of it back if any part fails."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import singledispatch
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from sayso_server.dialogue import guard
from sayso_server.dialogue.cursors import at_every_cursor
from sayso_server.dialogue.dialogs import in_dialog
from sayso_server.dialogue.history import Change, UndoStep, planned
from sayso_server.dialogue.labels import Labels
from sayso_server.editor import Listing, Refusal, View
from sayso_server.limits import check_words, excess_of
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.api.documents import Action, Document, Edit, Words
from sayso_translators.api.translating import Reading, Situation
from sayso_translators.api.workbench import not_in_editor

if TYPE_CHECKING:
    from sayso_server.dialogue.dialogue import Dialogue

ATTEMPTS = 8
MOST_READINGS_IN_A_CHAIN = 200
STILL_TYPING = "The file kept changing, so that was not carried out. Say it again."
CHANGED_FILES = "You changed files while speaking, so that was not carried out. Say it again."

UNREAD_CLIPBOARD = "\ufdd0"
"""Stands for the clipboard until a reading turns out to use it. Some systems ask the user at every look."""


class Menu(NamedTuple):
    """A numbered list, and what "choose two" does with the index 1."""

    listing: Listing
    choose: Callable[[Transaction, int], Awaitable[None]]
    labels: Labels = Labels()
    """Where the numbers are drawn in the text, if the items are places."""
    preview: tuple[Edit, ...] = ()
    """What the first item would do to the text of `labels`."""
    reversible: frozenset[int] = frozenset()
    """The indexes of the items that do nothing but edit or move."""


@singledispatch
async def perform(action: Action, transaction: Transaction) -> None:
    """Carry out an action. Each kind has a handler marked `@perform.register`, which may raise `Refusal`."""
    raise Refusal(f"Nothing here can carry out {type(action).__name__}.")


class Transaction:
    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue, self.editor = dialogue, dialogue.editor
        self.began_at = dialogue.clock()
        self.words: Words = ()
        self.message = ""
        """What to tell the user at the end."""
        self.menu: Menu | None = None
        """The list to show at the end, in place of the alternatives."""
        self.clipboard = UNREAD_CLIPBOARD
        self.journal: list[Change] = []
        """Every change so far, including those that took back earlier utterances."""
        self._unrecorded: list[Change] = []
        self._has_edited = False
        self._followed: list[Reading] = []
        self._adopted: Document | None = None
        self._continues = self._is_confirmed = False
        self.begin()

    def begin(self) -> None:
        """Note the state that a failure returns to."""
        self._earlier = self.dialogue.history, self.dialogue.memory, self.dialogue.last, self.dialogue.awake
        self._memory_before = self.dialogue.memory

    def situation(self, document: Document | None = None) -> Situation:
        """How things stand, or would stand if the open file had another text."""
        view, dialogue = self.editor.view, self.dialogue
        document = document or (None if obstacle_in(view) else view.document)
        return Situation(
            document,
            dialogue.memory,
            self.clipboard,
            view.pointer,
            view.paused,
            dialogue.knowledge.files,
            view.control,
            not dialogue.awake,
            choices=dialogue.choices,
            is_asked=dialogue.is_asking,
            visible=view.visible,
            labels=dialogue.labels.spans_in(document),
            seconds_since_last=dialogue.seconds_since_effect(self.began_at),
            pause_seconds=max(self.began_at - dialogue.last_heard_at, 0),
        )

    def read(self, words: Words, situation: Situation) -> list[Reading]:
        """Only on the translation thread."""
        check_words(words)
        return self.dialogue.translator.translate(words, situation) if words else []

    def lacks_clipboard(self, reading: Reading) -> bool:
        if self.clipboard != UNREAD_CLIPBOARD:
            return False
        texts = [getattr(holder, "text", "") for holder in (reading.document, *reading.actions)]
        return any(UNREAD_CLIPBOARD in text for text in texts)

    async def say(self, words: Words) -> None:
        """Read more words where the user is now, and carry them out as part of this utterance."""
        path = self.editor.view.path
        for _ in range(ATTEMPTS):
            if self.editor.view.path != path:
                raise Refusal(CHANGED_FILES)
            situation = self.situation()
            reading, *others = await self.sound_readings(words, situation)
            if await self.adopt(reading, situation.document, others=others):
                return await self.follow(reading)
        raise Refusal(STILL_TYPING)

    async def sound_readings(self, words: Words, situation: Situation) -> list[Reading]:
        """The readings of words that have to mean something."""
        readings = await on_translation_thread(self.read, words, situation)
        if not readings or readings[0].failure:
            unknown = obstacle_in(self.editor.view) or f'"{" ".join(words)}" is neither code nor a command.'
            raise Refusal(cause_of_failure(readings[0], self.editor.view) if readings else unknown)
        if self.lacks_clipboard(readings[0]):
            self.clipboard = await self.editor.clipboard()
            return await self.sound_readings(words, replace(situation, clipboard=self.clipboard))
        return readings

    def confirm(self, reading: Reading) -> None:
        """The user has seen this reading and agreed to it. It is adopted next, and stands for the utterance."""
        self.words, self._is_confirmed = reading.words, True
        self._followed.clear()

    async def adopt(
        self, reading: Reading, current: Document | None, origin: Document | None = None, others: Sequence[Reading] = ()
    ) -> bool:
        """Put a reading's document in place of the current one. False if the user typed first.

        Every reading comes through here before anything of it is done, so this is where the guard stands. `origin` is
        what the words were read against, if that is not `current`, and `others` are proposed along with the reading.
        """
        origin = origin or current
        if not self._is_confirmed:
            guard.check([reading, *others], origin, self._followed, self._memory_before)
        self._is_confirmed, self._adopted = False, None
        if current is None or origin is None or reading.document is None:
            return True
        view = self.editor.view
        if view.path != current.path:
            raise Refusal(CHANGED_FILES)
        if reading.document.text != current.text:
            check_editable(view)
        self._adopted, self._continues = reading.document, reading.continues
        if origin.other_cursors:
            situation = self.situation(origin)

            def read(document: Document) -> list[Reading]:
                return self.read(reading.words, replace(situation, document=document))

            self._adopted = await on_translation_thread(at_every_cursor, reading, origin, read)
        return await self.change(current, self._adopted)

    async def follow(self, reading: Reading) -> None:
        """Do what remains of a reading once its document is in place."""
        self._followed.append(reading)
        if len(self._followed) > MOST_READINGS_IN_A_CHAIN:
            raise Refusal("That command goes on for ever.")
        self.dialogue.memory = reading.memory
        for action in reading.actions:
            if self.editor.view.control == "dialog":
                action = in_dialog(action, self.dialogue.settings.send_keys)
            self.dialogue.effects += 1
            await perform(action, self)
        if reading.rest:
            await self.say(reading.rest)

    async def change(self, before: Document, after: Document) -> bool:
        """Change a file as part of this utterance. False if its text is no longer that of `before`."""
        edits = before.text != after.text
        if not edits and before.selections == after.selections:
            return True
        if not await self.editor.change(before, after, merge=self._has_edited or self._continues):
            return False
        self._has_edited |= edits
        self.dialogue.effects += 1
        self.note(Change.between(before, after))
        return True

    def note(self, change: Change) -> None:
        """Count a change that the editor has made as part of this utterance."""
        self.journal.append(change)
        self._unrecorded.append(change)

    async def make(self, changes: Sequence[Change]) -> None:
        """Make changes that were worked out earlier, around whatever has been typed since."""
        for _ in range(ATTEMPTS):
            for path, (current, wanted) in (await planned(changes, self.editor)).items():
                if await self.change(current, wanted):
                    changes = [change for change in changes if change.before.path != path]
            if not changes:
                return
        raise Refusal(STILL_TYPING)

    def record(self) -> UndoStep | None:
        """Make one step of history out of what has happened since the last call. None if nothing has."""
        dialogue = self.dialogue
        step = UndoStep(self.words, tuple(self._unrecorded), self._memory_before, dialogue.memory, self._continues)
        self.leave_unrecorded()
        if not step.changes:
            return None
        dialogue.last = step
        if step.edits_text:
            dialogue.history = dialogue.history.with_step(step)
        return step

    def record_as_from(self, start: Document, reading: Reading) -> None:
        """Let the history show only this reading, as made in `start`, whatever the editor held in between."""
        change = Change.between(start, self._adopted or start)
        self.words, self._unrecorded = reading.words, [change] if change.before != change.after else []

    def count_as_first(self, start: Document, reading: Reading) -> None:
        """Forget the revisions on the way to a reading, also for a roll-back."""
        self.record_as_from(start, reading)
        self.journal[:] = self._unrecorded

    def leave_unrecorded(self) -> None:
        """Keep the changes so far out of the history, because they undid or redid a part of it."""
        self._unrecorded, self._memory_before = [], self.dialogue.memory

    async def roll_back(self) -> None:
        """Take everything back. What the user has already typed over stays, as a step of its own."""
        dialogue = self.dialogue
        try:
            await self.make([change.inverse() for change in reversed(self.journal)])
        except Refusal:
            self.record()
        else:
            dialogue.history, dialogue.memory, dialogue.last, dialogue.awake = self._earlier
        self.journal.clear()
        self._followed.clear()
        self.message, self.menu = "", None
        self.leave_unrecorded()


def obstacle_in(view: View) -> str:
    """Why words cannot be read against the file in view; empty if they can."""
    if view.path is None:
        return 'No file is open. Say "open file" and its name, or "new file".'
    if view.document is None:
        return f'{PurePath(view.path).name} is not open as text. Say "next tab" or "open file" and a name.'
    return excess_of(view.document)


def cause_of_failure(reading: Reading, view: View) -> str:
    """Without a file that it can read, Sayso understands little, and the file is what the user must hear about."""
    return (obstacle_in(view) if reading.stands_for else "") or reading.failure


def check_editable(view: View) -> None:
    if view.control != "editor":
        raise Refusal(not_in_editor(view.control))
    if view.read_only:
        raise Refusal(f'{PurePath(view.path or "").name} is read-only. Say "save as" and a name to edit a copy.')
    if view.document and view.cursors > len(view.document.selections):
        raise Refusal(f"There are {view.cursors} cursors, and the editor reports only one. Move to one place first.")
