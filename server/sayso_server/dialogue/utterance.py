"""One utterance, from its first word to its outcome: done, proposed, ignored or failed."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from sayso_server.dialogue.corrections import offer_alternatives, propose
from sayso_server.dialogue.describing import out_of_sight, spoken
from sayso_server.dialogue.guard import Unsure
from sayso_server.dialogue.revising import Reviser
from sayso_server.dialogue.transaction import obstacle_in
from sayso_server.editor import Heard, Refusal
from sayso_server.limits import TOO_DEEP, check_words
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.api.documents import Words, actions
from sayso_translators.api.speech import words_of
from sayso_translators.api.translating import Reading, Situation, Translator
from sayso_translators.api.workbench import import_offer

if TYPE_CHECKING:
    from sayso_server.dialogue.dialogue import Dialogue

T = TypeVar("T")

logger = logging.getLogger(__name__)

LOOKING_BACK = (
    actions.Choose,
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
        self._reviser = Reviser(dialogue)
        self._transaction = self._reviser.transaction

    async def situation(self) -> Situation:
        """How things stand, as if nothing had been shown early."""
        async with self._dialogue.busy:
            try:
                return self._reviser.look()
            except Refusal:
                return self._reviser.situation or self._transaction.situation()

    async def consult(self, work: Callable[[Translator, Situation], T]) -> T:
        """Do something with the translator, on its thread, in the situation as it stands."""
        return await on_translation_thread(work, self._dialogue.translator, await self.situation())

    def readings(self, words: Words) -> list[Reading]:
        """What words would mean in the situation last asked for.

        It changes nothing. Call it on the translation thread.
        """
        return self._reviser.readings(words)

    def show(self, text: str) -> None:
        """Show the words so far."""
        if self._dialogue.awake:
            self._dialogue.speaking = self
            self._editor.display(Heard(text, "partial"))

    async def act_early(self, readings: list[Reading]) -> None:
        """Put the best reading in the document, if it is sure and can still be revised. Otherwise show nothing."""
        self._dialogue.speaking = self
        if readings and readings[0].goes_on and self._reviser.shown:
            return
        async with self._dialogue.busy:
            await self._reviser.act_early(readings)

    async def retract(self) -> None:
        """End the utterance with no effect."""
        async with self._dialogue.busy:
            await self._reviser.resume(None)
            await self._reviser.take_back()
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
                await self._reviser.take_back()
                heard = Heard(text, "failed", _sentence_for(error))
            if text:
                dialogue.last_heard_at = dialogue.clock()
            if heard.outcome in ("done", "proposed"):
                dialogue.note_effect(menu)
            elif text and dialogue.is_asking and not self._reviser.is_answer:
                dialogue.show_menu(None)
                dialogue.alternatives = []
            if heard.outcome in ("ignored", "proposed", "failed") and not self._reviser.is_answer:
                await self._keep_for_next_words(words_of(text))
            self._editor.display(heard)
        self._end()
        return heard

    async def _keep_for_next_words(self, words: Words) -> None:
        """Words that had no effect may be the start of a line with a pause in it."""
        if words and (situation := self._reviser.situation):
            dialogue = self._dialogue
            memory = await on_translation_thread(dialogue.translator.memory_after_no_effect, words, situation)
            dialogue.memory = replace(dialogue.memory, said=memory.said)

    def _end(self) -> None:
        if self._dialogue.speaking is self:
            self._dialogue.speaking = None
        self._dialogue.refresh()

    async def _carry_out(self, words: Words, readings: list[Reading] | None, text: str) -> Heard:
        dialogue, transaction = self._dialogue, self._transaction
        is_done = await self._reviser.resume(readings)
        if dialogue.awake:
            check_words(words)
        try:
            if not is_done:
                readings = await self._reviser.put_in_place(words, readings) if words else []
        except Unsure as unsure:
            await self._reviser.take_back()
            if not dialogue.awake:
                return Heard(text, "asleep")
            if self._reviser.is_answer:
                raise Refusal('Sayso did not catch that answer. Say "choose" and the number.') from None
            propose(unsure, transaction)
        else:
            if not readings:
                return await self._ignore(words, text)
            await self._follow(readings)
        if transaction.menu:
            dialogue.show_menu(transaction.menu)
        is_proposed = transaction.menu and transaction.menu.listing.kind == "proposals"
        return Heard(text, "proposed" if is_proposed else "done", transaction.message)

    async def _ignore(self, words: Words, text: str) -> Heard:
        await self._reviser.take_back()
        if not self._dialogue.awake:
            return Heard(text, "asleep")
        obstacle = obstacle_in(self._editor.view) if words else ""
        return Heard(text, "failed" if obstacle else "ignored", obstacle)

    async def _follow(self, readings: list[Reading]) -> None:
        """Do the rest of the best reading, and tell the user what they could not see."""
        dialogue, transaction, best, path = self._dialogue, self._transaction, readings[0], self._reviser.path
        situation = self._reviser.situation
        start, visible = (situation.document, situation.visible) if situation else (None, None)
        later_doubt = None
        try:
            if not self._reviser.early_command:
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


def _keeps_the_list(reading: Reading) -> bool:
    """Whether it refers to the list on screen, or only helps the user to read."""
    return any(
        isinstance(action, LOOKING_BACK)
        or (isinstance(action, actions.EditorCommand) and action.name in READING_COMMANDS)
        for action in reading.actions
    )


def _sentence_for(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return TOO_DEEP
    if isinstance(error, Refusal):
        return str(error)
    logger.error("An utterance could not be carried out", exc_info=error)
    return f"Sayso could not carry that out ({type(error).__name__}: {error})."
