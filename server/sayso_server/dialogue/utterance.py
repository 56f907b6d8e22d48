"""One utterance, from its first word to its last: shown early, revised while speech goes on, and then settled."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from sayso_server.dialogue.corrections import offer_alternatives, propose
from sayso_server.dialogue.describing import out_of_sight, spoken
from sayso_server.dialogue.early import EarlyCommand, is_harmless
from sayso_server.dialogue.guard import Unsure
from sayso_server.dialogue.history import Snapshot
from sayso_server.dialogue.transaction import (
    ATTEMPTS,
    CHANGED_FILES,
    STILL_TYPING,
    Transaction,
    cause_of_failure,
    obstacle_in,
)
from sayso_server.editor import Heard, Refusal
from sayso_server.limits import TOO_DEEP, check_words
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.api.documents import Choose, Decline, Document, Words, actions
from sayso_translators.api.speech import words_of
from sayso_translators.api.translating import Reading, Situation, Translator
from sayso_translators.api.workbench import import_offer

if TYPE_CHECKING:
    from sayso_server.dialogue.dialogue import Dialogue

T = TypeVar("T")

logger = logging.getLogger(__name__)

MOST_LIBRARY_WAITS = 3
LOOKING_BACK = (
    Choose,
    actions.Correct,
    actions.Redo,
    actions.ShowAlternatives,
    actions.Sleep,
    actions.Undo,
    actions.Wake,
)
READING_COMMANDS = {"show-panel", "hide-panel", "center"} | {
    f"{what}-{way}" for what in ("panel", "output", "scroll", "page") for way in ("up", "down")
}


class Utterance:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._editor = dialogue, dialogue.editor
        self._transaction = Transaction(dialogue)
        self._path, self._journeys = self._editor.view.path, dialogue.journeys
        self._situation: Situation | None = None
        self._current: Document | None = None
        self._is_disturbed = False
        """Whether the situation has changed, so that readings made earlier may be out of date."""
        self._shown: Reading | None = None
        self._early_command: EarlyCommand | None = None
        self._is_answer = False

    async def situation(self) -> Situation:
        """How things stand, as if nothing had been shown early."""
        async with self._dialogue.busy:
            try:
                return self._look()
            except Refusal:
                return self._situation or self._transaction.situation()

    async def consult(self, work: Callable[[Translator, Situation], T]) -> T:
        """Do something with the translator, on its thread, in the situation as it stands."""
        return await on_translation_thread(work, self._dialogue.translator, await self.situation())

    def readings(self, words: Words) -> list[Reading]:
        """What words would mean in the situation last asked for.

        It changes nothing. Call it on the translation thread.
        """
        situation = self._situation or self._transaction.situation()
        try:
            return self._transaction.read(words, situation)
        except (Refusal, RecursionError) as error:
            return [Reading(words, 0, situation.document, situation.memory, failure=_sentence_for(error))]

    def show(self, text: str) -> None:
        """Show the words so far."""
        if self._dialogue.awake:
            self._dialogue.speaking = self
            self._editor.display(Heard(text, "partial"))

    async def act_early(self, readings: list[Reading]) -> None:
        """Put the best reading in the document, if it is sure and can still be revised. Otherwise show nothing."""
        self._dialogue.speaking = self
        if readings and readings[0].goes_on and self._shown:
            return
        async with self._dialogue.busy:
            if await self._resume(readings):
                return
            try:
                if readings and self._may_act_early(readings[0]) and not self._transaction.lacks_clipboard(readings[0]):
                    await self._act(readings)
                else:
                    await self._take_back()
            except Unsure:
                await self._take_back()
            except Refusal:
                logger.debug("The final reading will say why nothing was shown", exc_info=True)
                if self._early_command:
                    self._early_command = None
                    await self._take_back()

    def _may_act_early(self, reading: Reading) -> bool:
        return reading.may_act_early or is_harmless(reading, self._dialogue.menu)

    async def _act(self, readings: list[Reading]) -> None:
        for best in (await self._put_in_place(readings[0].words, readings, early=True))[:1]:
            if best.actions:
                self._early_command, self._transaction.words = EarlyCommand(best, self._transaction), best.words
                await self._transaction.follow(best)

    async def _resume(self, readings: list[Reading] | None) -> bool:
        """Whether a command that was carried out early still stands. If it does not, it is taken back."""
        if self._early_command is None:
            self._transaction.begin()
        elif readings and readings[0].is_sure and self._early_command.stands_for(readings[0]):
            return True
        else:
            await self._take_back()
        return False

    async def retract(self) -> None:
        """End the utterance with no effect."""
        async with self._dialogue.busy:
            await self._resume(None)
            await self._take_back()
        self._end()

    async def finish(self, readings: list[Reading], heard: str = "") -> Heard:
        """Carry out the best reading for good, or propose it. No readings means that what was heard is talk."""
        words = spoken(readings[0]) if readings else ()
        return await self._finish(words, readings, " ".join(words) or heard)

    async def finish_typed(self, text: str) -> Heard:
        return await self._finish(words_of(text), None, text)

    async def _finish(self, words: Words, readings: list[Reading] | None, text: str) -> Heard:
        dialogue = self._dialogue
        async with dialogue.busy:
            menu = dialogue.menu
            try:
                heard = await self._carry_out(words, readings, text)
            except Exception as error:  # A fault in one utterance must not end a day of dictation.
                await self._take_back()
                heard = Heard(text, "failed", _sentence_for(error))
            if heard.outcome in ("done", "proposed"):
                dialogue.note_effect(menu)
            elif text and dialogue.is_asking and not self._is_answer:
                dialogue.show_menu(None)
                dialogue.alternatives = []
            if heard.outcome in ("ignored", "proposed", "failed") and not self._is_answer:
                await self._keep_for_next_words(words_of(text))
            self._editor.display(heard)
        self._end()
        return heard

    async def _keep_for_next_words(self, words: Words) -> None:
        """Words that had no effect may be the start of a line with a pause in it."""
        if words and self._situation:
            dialogue = self._dialogue
            memory = await on_translation_thread(dialogue.translator.memory_after_no_effect, words, self._situation)
            dialogue.memory = replace(dialogue.memory, said=memory.said)

    def _end(self) -> None:
        if self._dialogue.speaking is self:
            self._dialogue.speaking = None
        self._dialogue.refresh()

    async def _carry_out(self, words: Words, readings: list[Reading] | None, text: str) -> Heard:
        dialogue, transaction = self._dialogue, self._transaction
        is_done = await self._resume(readings)
        if dialogue.awake:
            check_words(words)
        try:
            if not is_done:
                readings = await self._put_in_place(words, readings) if words else []
        except Unsure as unsure:
            await self._take_back()
            if not dialogue.awake:
                return Heard(text, "asleep")
            if self._is_answer:
                raise Refusal('Sayso did not catch that answer. Say "choose" and the number.') from None
            propose(unsure, transaction)
        else:
            if not readings:
                return await self._ignore(words, text)
            await self._follow(readings)
        if transaction.menu:
            dialogue.show_menu(transaction.menu)
        return Heard(
            text,
            "proposed" if transaction.menu and transaction.menu.listing.kind == "proposals" else "done",
            transaction.message,
        )

    async def _ignore(self, words: Words, text: str) -> Heard:
        await self._take_back()
        if not self._dialogue.awake:
            return Heard(text, "asleep")
        obstacle = obstacle_in(self._editor.view) if words else ""
        return Heard(text, "failed" if obstacle else "ignored", obstacle)

    async def _follow(self, readings: list[Reading]) -> None:
        """Do the rest of the best reading, and tell the user what they could not see."""
        dialogue, transaction, best, path = self._dialogue, self._transaction, readings[0], self._path
        start, visible = (self._situation.document, self._situation.visible) if self._situation else (None, None)
        later_doubt = None
        try:
            if not self._early_command:
                transaction.words = best.words
                await transaction.follow(best)
        except Unsure as unsure:
            later_doubt = unsure
        finally:
            dialogue.journeys += self._editor.view.path != path
        step = transaction.record()
        dialogue.jumps.note(start, self._editor.view.document)
        if later_doubt:
            return propose(later_doubt, transaction)
        if not _keeps_the_list(best):
            offer_alternatives(readings, start, step, transaction)
        advice = transaction.message or await on_translation_thread(import_offer, best, start, dialogue.knowledge)
        transaction.message = f"{out_of_sight(step.changes if step else (), start, visible)} {advice}".strip()

    async def _put_in_place(self, words: Words, readings: list[Reading] | None, early: bool = False) -> list[Reading]:
        """Bring the document to the best reading, and return the readings, made again if they were out of date."""
        transaction, catch_up = self._transaction, self._dialogue.catch_up
        as_heard = readings[0].probability if readings and not readings[0].failure else 1
        for attempt in range(ATTEMPTS):
            if readings and self._shown and self._shown.words == words and self._has_user_gone_on():
                return [self._shown] if self._is_disturbed else [self._shown, *readings[1:]]
            situation = self._look()
            if readings is None or self._is_disturbed:
                # Words that are read a second time were heard no more clearly for that.
                found = await on_translation_thread(self.readings, words)
                readings = [replace(one, probability=min(one.probability, as_heard)) for one in found]
            if not readings or (early and not self._may_act_early(readings[0])):
                return []
            if not early and catch_up and attempt < MOST_LIBRARY_WAITS and await catch_up():
                readings = None
                continue
            self._is_answer = any(isinstance(action, Choose | Decline) for action in readings[0].actions)
            if readings[0].failure:
                raise Refusal(cause_of_failure(readings[0], self._editor.view))
            if transaction.lacks_clipboard(readings[0]):
                transaction.clipboard = await self._editor.clipboard()
            elif await transaction.adopt(readings[0], self._current, situation.document, readings[1:]):
                if transaction.journal and situation.document:
                    transaction.count_as_first(situation.document, readings[0])
                self._shown = readings[0]
                return readings
        raise Refusal(STILL_TYPING)

    def _look(self) -> Situation:
        transaction = self._transaction
        if self._early_command and self._situation:
            return self._situation
        if self._journeys != self._dialogue.journeys and not transaction.journal:
            # An earlier utterance was still on its way to another file when this one began.
            self._path, self._journeys = self._editor.view.path, self._dialogue.journeys
        if not transaction.journal:
            self._dialogue.drop_lapsed(transaction.began_at)
        situation = transaction.situation()
        if self._editor.view.path != self._path and self._dialogue.awake:
            raise Refusal(CHANGED_FILES)
        self._current = situation.document
        if transaction.journal and self._current:
            situation = transaction.situation(transaction.journal[0].inverse().made_in(self._current))
        if self._situation and _essence(situation) == _essence(self._situation):
            return self._situation
        self._is_disturbed = self._situation is not None
        self._situation = situation
        return situation

    def _has_user_gone_on(self) -> bool:
        """Whether the user has typed, moved or left since the edit was shown."""
        now, journal = self._editor.view.document, self._transaction.journal
        return bool(journal) and (now is None or Snapshot.of(now) != journal[0].after)

    async def _take_back(self) -> None:
        early_command, self._early_command, self._shown = self._early_command, None, None
        if early_command:
            await early_command.take_back()
        await self._transaction.roll_back()


def _keeps_the_list(reading: Reading) -> bool:
    """Whether it refers to the list on screen, or only helps the user to read."""
    return any(
        isinstance(action, LOOKING_BACK)
        or (isinstance(action, actions.EditorCommand) and action.name in READING_COMMANDS)
        for action in reading.actions
    )


def _essence(situation: Situation) -> object:
    """Words mean what was on screen when they began, however it has scrolled since."""
    document = situation.document
    rest = replace(situation, document=None, files=(), visible=None, labels=(), seconds_since_last=0)
    return document and (document.text, document.selections), rest


def _sentence_for(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return TOO_DEEP
    if isinstance(error, Refusal):
        return str(error)
    logger.error("An utterance could not be carried out", exc_info=error)
    return f"Sayso could not carry that out ({type(error).__name__}: {error})."
