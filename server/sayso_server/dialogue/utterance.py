"""One utterance, from its first word to its last: shown early, revised while speech goes on, and then settled."""

from __future__ import annotations

import logging
from dataclasses import replace
from typing import TYPE_CHECKING

from sayso_server.dialogue.corrections import LOOKS_BACK, offer_alternatives
from sayso_server.dialogue.turn import ATTEMPTS, STILL_TYPING, Turn, obstacle_in
from sayso_server.editor import Heard, Refusal
from sayso_server.limits import TOO_DEEP, check_words
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document
from sayso_translators.placing.dictating import Rivals
from sayso_translators.reading import Reading, Situation
from sayso_translators.speech.words import words_of
from sayso_translators.workbench.importing import import_offer

if TYPE_CHECKING:
    from sayso_server.dialogue.dialogue import Dialogue

logger = logging.getLogger(__name__)


class Utterance:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._editor = dialogue, dialogue.editor
        self._turn = Turn(dialogue)
        self._path, self._journeys = self._editor.view.path, dialogue.journeys
        self._situation: Situation | None = None
        self._current: Document | None = None
        self._is_disturbed = False
        """Whether the situation has changed, so that readings made earlier may be out of date."""
        self._shown: Reading | None = None

    async def situation(self) -> Situation:
        """How things stand, as if nothing had been shown early."""
        async with self._dialogue.busy:
            try:
                return self._look()
            except Refusal:
                return self._situation or self._turn.situation()

    def readings(self, words: Words, rivals: Rivals = ()) -> list[Reading]:
        """What words, or their costlier rivals, would mean in the situation last asked for. It changes nothing."""
        situation = self._situation or self._turn.situation()
        try:
            return self._turn.read(words, situation, rivals)
        except (Refusal, RecursionError) as error:
            return [Reading(words, 0, situation.document, situation.memory, failure=_sentence_for(error))]

    def show(self, text: str) -> None:
        """Show the words so far."""
        if self._dialogue.awake:
            self._editor.display(Heard(text, "partial"))

    async def propose(self, readings: list[Reading]) -> None:
        """Show the best reading in the document, if it can still be revised. Otherwise show nothing."""
        if readings and readings[0].goes_on and self._shown:
            return
        if not readings or not readings[0].may_act_early or self._turn.lacks_clipboard(readings[0]):
            return await self.retract()
        async with self._dialogue.busy:
            try:
                await self._put_in_place(readings[0].words, readings, early=True)
            except Refusal:
                logger.debug("The final reading will say why nothing was shown", exc_info=True)

    async def retract(self) -> None:
        if self._shown:
            async with self._dialogue.busy:
                self._turn.begin()
                await self._take_back()

    async def finish(self, readings: list[Reading], heard: str = "") -> Heard:
        """Carry out the best reading for good. No readings means that what was heard is talk."""
        words = readings[0].words if readings else ()
        return await self._finish(words, readings, " ".join(words) or heard)

    async def finish_typed(self, text: str) -> Heard:
        return await self._finish(words_of(text), None, text)

    async def _finish(self, words: Words, readings: list[Reading] | None, text: str) -> Heard:
        dialogue = self._dialogue
        async with dialogue.busy:
            state, history = dialogue.state, dialogue.history
            self._turn.begin()
            try:
                heard = await self._carry_out(words, readings, text)
            except Exception as error:  # A fault in one utterance must not end a day of dictation.
                await self._take_back()
                heard = Heard(text, "failed", _sentence_for(error))
            self._editor.display(heard)
            if dialogue.state != state:
                self._editor.display(dialogue.state)
            if dialogue.history is not history:
                self._editor.display(dialogue.history.recent())
            return heard

    async def _carry_out(self, words: Words, readings: list[Reading] | None, text: str) -> Heard:
        dialogue, turn = self._dialogue, self._turn
        if dialogue.awake:
            check_words(words)
        readings = await self._put_in_place(words, readings) if words else []
        if not readings:
            await self._take_back()
            if not dialogue.awake:
                return Heard(text, "asleep")
            obstacle = obstacle_in(self._editor.view) if words else ""
            return Heard(text, "failed" if obstacle else "ignored", obstacle)
        best, path = readings[0], self._editor.view.path
        turn.words = best.words
        try:
            await turn.follow(best)
        finally:
            dialogue.journeys += self._editor.view.path != path
        step, start = turn.record(), self._situation.document if self._situation else None
        dialogue.trail.note(start, self._editor.view.document)
        if not any(isinstance(action, LOOKS_BACK) for action in best.actions):
            offer_alternatives(readings, start, step, turn)
        if turn.menu:
            dialogue.show_menu(turn.menu)
        return Heard(text, "done", turn.message or import_offer(best, start, dialogue.knowledge))

    async def _put_in_place(self, words: Words, readings: list[Reading] | None, early: bool = False) -> list[Reading]:
        """Bring the document to the best reading, and return the readings, made again if they were out of date."""
        turn = self._turn
        for _ in range(ATTEMPTS):
            if readings and self._shown and self._shown.words == words and self._has_user_gone_on():
                return [self._shown] if self._is_disturbed else [self._shown, *readings[1:]]
            situation = self._look()
            if readings is None or self._is_disturbed:
                readings = self.readings(words)
            if not readings or (early and not readings[0].may_act_early):
                return []
            if readings[0].failure:
                raise Refusal(readings[0].failure)
            if turn.lacks_clipboard(readings[0]):
                turn.clipboard = await self._editor.clipboard()
            elif await turn.adopt(readings[0], self._current):
                if turn.journal and situation.document:
                    turn.count_as_first(situation.document, readings[0])
                self._shown = readings[0]
                return readings
        raise Refusal(STILL_TYPING)

    def _look(self) -> Situation:
        turn = self._turn
        if self._journeys != self._dialogue.journeys and not turn.journal:
            # An earlier utterance was still on its way to another file when this one began.
            self._path, self._journeys = self._editor.view.path, self._dialogue.journeys
        situation = turn.situation()
        if self._editor.view.path != self._path and self._dialogue.awake:
            raise Refusal("You changed files while speaking, so that was not carried out.")
        self._current = situation.document
        if turn.journal and self._current:
            situation = replace(situation, document=turn.journal[0].inverse().made_in(self._current))
        if self._situation and _essence(situation) == _essence(self._situation):
            return self._situation
        self._is_disturbed = self._situation is not None
        self._situation = situation
        return situation

    def _has_user_gone_on(self) -> bool:
        """Whether the user has typed, moved or left since the edit was shown."""
        now, journal = self._editor.view.document, self._turn.journal
        return bool(journal) and (now is None or (now.path, now.text, now.selection) != journal[0].after)

    async def _take_back(self) -> None:
        self._shown = None
        await self._turn.roll_back()


def _essence(situation: Situation) -> object:
    document = situation.document
    return document and (document.text, document.selection), replace(situation, document=None, files=())


def _sentence_for(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return TOO_DEEP
    if isinstance(error, Refusal):
        return str(error)
    logger.error("An utterance could not be carried out", exc_info=error)
    return f"Sayso could not carry that out ({type(error).__name__}: {error})."
