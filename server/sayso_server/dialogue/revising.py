"""Keeps the editor at the best reading of an utterance, while more of its words arrive and the user types or moves."""

from __future__ import annotations

import logging
from dataclasses import replace
from typing import TYPE_CHECKING

from sayso_server.dialogue.early import EarlyCommand, is_harmless
from sayso_server.dialogue.guard import Unsure
from sayso_server.dialogue.history import Snapshot
from sayso_server.dialogue.transaction import ATTEMPTS, CHANGED_FILES, STILL_TYPING, Transaction, cause_of_failure
from sayso_server.editor import Refusal
from sayso_server.limits import TOO_DEEP
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.api.documents import Choose, Decline, Document, Words
from sayso_translators.api.translating import Reading, Situation

if TYPE_CHECKING:
    from sayso_server.dialogue.dialogue import Dialogue

MOST_LIBRARY_WAITS = 3

logger = logging.getLogger(__name__)


class Reviser:
    """Whoever calls a method that changes the editor holds the dialogue's lock."""

    def __init__(self, dialogue: Dialogue) -> None:
        self.transaction = Transaction(dialogue)
        self.path = dialogue.editor.view.path
        """The file that the words are meant for."""
        self.situation: Situation | None = None
        """As `look` last found it."""
        self.shown: Reading | None = None
        """The reading that is in place."""
        self.early_command: EarlyCommand | None = None
        self.is_answer = False
        """Whether the words take or decline something on a list."""
        self._dialogue, self._editor, self._journeys = dialogue, dialogue.editor, dialogue.journeys
        self._current: Document | None = None
        self._is_disturbed = False
        """Whether the situation has changed, so that readings made earlier may be out of date."""

    def look(self) -> Situation:
        """How things stand, as if nothing had been shown early."""
        transaction = self.transaction
        if self.early_command and self.situation:
            return self.situation
        if self._journeys != self._dialogue.journeys and not transaction.journal:
            # An earlier utterance was still on its way to another file when this one began.
            self.path, self._journeys = self._editor.view.path, self._dialogue.journeys
        if not transaction.journal:
            self._dialogue.drop_lapsed(transaction.began_at)
        situation = transaction.situation()
        if self._editor.view.path != self.path and self._dialogue.awake:
            raise Refusal(CHANGED_FILES)
        self._current = situation.document
        if transaction.journal and self._current:
            situation = transaction.situation(transaction.journal[0].inverse().made_in(self._current))
        if self.situation and _essence(situation) == _essence(self.situation):
            return self.situation
        self._is_disturbed = self.situation is not None
        self.situation = situation
        return situation

    def readings(self, words: Words) -> list[Reading]:
        """What words would mean in the situation last looked at. Only on the translation thread."""
        situation = self.situation or self.transaction.situation()
        try:
            return self.transaction.read(words, situation)
        except (Refusal, RecursionError) as error:
            failure = str(error) if isinstance(error, Refusal) else TOO_DEEP
            return [Reading(words, 0, situation.document, situation.memory, failure=failure)]

    async def act_early(self, readings: list[Reading]) -> None:
        """Put the best reading in place, if it is sure and can still be revised. Otherwise show nothing."""
        if await self.resume(readings):
            return
        try:
            if readings and self._may_act_early(readings[0]) and not self.transaction.lacks_clipboard(readings[0]):
                await self._act(readings)
            else:
                await self.take_back()
        except Unsure:
            await self.take_back()
        except Refusal:
            logger.debug("The final reading will say why nothing was shown", exc_info=True)
            if self.early_command:
                self.early_command = None
                await self.take_back()

    async def resume(self, readings: list[Reading] | None) -> bool:
        """Whether a command that was carried out early still stands. If it does not, it is taken back."""
        if self.early_command is None:
            self.transaction.begin()
        elif readings and readings[0].is_sure and self.early_command.stands_for(readings[0]):
            return True
        else:
            await self.take_back()
        return False

    async def put_in_place(self, words: Words, readings: list[Reading] | None, early: bool = False) -> list[Reading]:
        """Bring the document to the best reading, and return the readings, made again if they were out of date."""
        transaction, catch_up = self.transaction, self._dialogue.catch_up
        as_heard = readings[0].probability if readings and not readings[0].failure else 1
        for attempt in range(ATTEMPTS):
            if readings and self.shown and self.shown.words == words and self._has_user_gone_on():
                return [self.shown] if self._is_disturbed else [self.shown, *readings[1:]]
            situation = self.look()
            if readings is None or self._is_disturbed:
                # Words that are read a second time were heard no more clearly for that.
                found = await on_translation_thread(self.readings, words)
                readings = [replace(one, probability=min(one.probability, as_heard)) for one in found]
            if not readings or (early and not self._may_act_early(readings[0])):
                return []
            if not early and catch_up and attempt < MOST_LIBRARY_WAITS and await catch_up():
                readings = None
                continue
            self.is_answer = any(isinstance(action, Choose | Decline) for action in readings[0].actions)
            if readings[0].failure:
                raise Refusal(cause_of_failure(readings[0], self._editor.view))
            if transaction.lacks_clipboard(readings[0]):
                transaction.clipboard = await self._editor.clipboard()
            elif await transaction.adopt(readings[0], self._current, situation.document, readings[1:]):
                if transaction.journal and situation.document:
                    transaction.count_as_first(situation.document, readings[0])
                self.shown = readings[0]
                return readings
        raise Refusal(STILL_TYPING)

    async def take_back(self) -> None:
        early_command, self.early_command, self.shown = self.early_command, None, None
        if early_command:
            await early_command.take_back()
        await self.transaction.roll_back()

    def _may_act_early(self, reading: Reading) -> bool:
        return reading.may_act_early or is_harmless(reading, self._dialogue.menu)

    async def _act(self, readings: list[Reading]) -> None:
        placed = await self.put_in_place(readings[0].words, readings, early=True)
        if placed and placed[0].actions:
            self.early_command, self.transaction.words = EarlyCommand(placed[0], self.transaction), placed[0].words
            await self.transaction.follow(placed[0])

    def _has_user_gone_on(self) -> bool:
        """Whether the user has typed, moved or left since the edit was shown."""
        now, journal = self._editor.view.document, self.transaction.journal
        return bool(journal) and (now is None or Snapshot.of(now) != journal[0].after)


def _essence(situation: Situation) -> object:
    """Words mean what was on screen when they began, however it has scrolled since."""
    document = situation.document
    rest = replace(situation, document=None, files=(), visible=None, labels=(), seconds_since_last=0, pause_seconds=0)
    return document and (document.text, document.selections), rest
