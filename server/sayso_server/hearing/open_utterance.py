"""An utterance that is not over. It is heard as its last word fades, and once more when it has its whole ending."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from sayso_recognizer.audio import RATE
from sayso_recognizer.endpointing import LULL, TAIL, Endpointer, Speech
from sayso_server.dialogue.utterance import Utterance
from sayso_server.hearing.transcriber import Decoders, Transcriber, Transcript
from sayso_server.hearing.verdict import Enough, Verdict, once_clear, verdict_on
from sayso_server.hearing.weighing import Circumstances
from sayso_translators.api.documents import Words
from sayso_translators.expecting import weight

T = TypeVar("T")

WINDOW = 12 * RATE
"""The most audio that is decoded again. What lies before it is settled."""
MOST_UNHEARD = RATE * 48 // 1000
"""A word that lacks so much of its fading end is nearly always heard the same."""
LULL_TO_ACT = RATE * 56 // 1000
"""Most shorter lulls are inside a word, before a "p" or a "t"."""
PLAYED_LULL = RATE // 10
"""Live speech is answered only in a lull that outlasts its decoding, so a recording needs one as long."""
PARTIAL_EVERY = RATE * 8 // 10
MOST_WORDS_EARLY = 24
"""More words take longer to read than the pause lasts."""

recognition_thread = ThreadPoolExecutor(1, "recognition")


@dataclass
class _Answer:
    heard_until: int
    """A position in the stream."""
    transcript: Transcript
    verdict: Verdict | None = None
    """There is none for too many words."""
    is_due: bool = False
    """Whether it is sure enough to be shown, and has not been yet."""


class OpenUtterance:
    def __init__(
        self,
        utterance: Utterance,
        endpointer: Endpointer,
        transcriber: Transcriber,
        decoders: Decoders,
        talk_before: float,
    ) -> None:
        self.utterance, self.talk_before = utterance, talk_before
        self._endpointer, self._transcriber, self._decoders = endpointer, transcriber, decoders
        self._began = self._shown_at = self._answered_at = endpointer.position - endpointer.length
        self._settled: Words = ()
        self._last_answer: _Answer | None = None
        self._hearing_until: int | None = None
        """Where the audio ends that is being heard now."""

    @property
    def length(self) -> int:
        return self._endpointer.position - self._began

    @property
    def is_hearing(self) -> bool:
        """Audio may be taken in meanwhile, so that work which it overtakes can be stopped."""
        return self._hearing_until is not None

    @property
    def may_stand(self) -> bool:
        """Whether its words are over and their edit is in place."""
        answer = self._answer
        return bool(answer and answer.verdict and answer.verdict.may_stand and not answer.is_due)

    def stop_if_overtaken(self) -> None:
        if self._hearing_until is None or self._covers(self._hearing_until):
            return
        # A decoding that is out of date still gives words to show, but must not delay the next.
        if not self._is_partial_due or (self._is_fading and self._is_rested):
            self._transcriber.interrupt(self._decoders)

    async def advance(self, is_live: bool) -> bool:
        """Do the next thing that the audio so far calls for. False if there is none."""
        answer = self._answer
        if answer and answer.verdict and answer.is_due and self._endpointer.quiet >= LULL_TO_ACT:
            answer.is_due = False
            await self.utterance.act_early(answer.verdict.readings)
        elif self._is_time_to_hear(is_live):
            await self._hear()
        else:
            return False
        return True

    async def settle(self, is_awake: bool) -> None:
        """Fix the words of the audio's beginning, and forget that audio."""
        speech = self._endpointer.speech()
        cut = speech.place_to_cut()
        if is_awake:
            self._settled += (await self._transcribe(speech._replace(samples=speech.samples[:cut], quiet=0))).best_words
        self._last_answer = None
        self._endpointer.cut(cut)

    async def final_verdict(self) -> Verdict:
        answer = self._answer
        if answer and self._is_whole(answer):
            return answer.verdict or await self._judge(answer.transcript, once_clear)
        return await self._judge(await self._transcribe(self._endpointer.speech()), once_clear)

    @property
    def _answer(self) -> _Answer | None:
        """The last one, unless more has been said."""
        answer = self._last_answer
        return answer if answer and self._covers(answer.heard_until) else None

    def _covers(self, heard_until: int) -> bool:
        return self._endpointer.spoken_until - heard_until <= MOST_UNHEARD

    def _is_whole(self, answer: _Answer) -> bool:
        return answer.heard_until - self._endpointer.spoken_until >= TAIL

    @property
    def _is_fading(self) -> bool:
        return self._endpointer.faint >= LULL

    @property
    def _is_partial_due(self) -> bool:
        return self._endpointer.position - self._shown_at >= PARTIAL_EVERY

    @property
    def _is_rested(self) -> bool:
        """Each answer decodes the whole window, so a long utterance gets them ever more rarely."""
        answered = self._answered_at - self._began
        return answered <= WINDOW // 2 or self.length >= answered * 3 // 2

    def _is_time_to_hear(self, is_live: bool) -> bool:
        answer, quiet = self._answer, self._endpointer.quiet
        if quiet >= TAIL:
            return not (answer and self._is_whole(answer))
        if answer:
            return False
        if not is_live:
            return quiet >= PLAYED_LULL and self._is_rested
        return self._is_rested if self._is_fading else self._is_partial_due

    async def _hear(self) -> None:
        self._hearing_until = until = self._endpointer.position
        try:
            transcript = await self._transcribe(self._endpointer.speech())
            self._shown_at = until
            if words := self._settled + transcript.best_words:
                self.utterance.show(" ".join(words))
            if self._covers(until):
                self._last_answer = await self._answer_to(_Answer(until, transcript))
        except InterruptedError:
            pass
        finally:
            self._hearing_until = None

    async def _answer_to(self, answer: _Answer) -> _Answer:
        is_whole = self._is_whole(answer)
        if self._endpointer.quiet >= LULL_TO_ACT:
            self._answered_at = answer.heard_until
        if len(self._settled + answer.transcript.plain) > MOST_WORDS_EARLY:
            return answer

        def is_enough_for_now(probability: float) -> bool:
            """Once the whole ending has come, it is better to hear that than to read on."""
            return probability >= weight("hearing.sure_early") or self._endpointer.quiet >= TAIL

        is_enough = once_clear if is_whole else is_enough_for_now
        answer.verdict = await self._judge(answer.transcript, is_enough, lambda: self._covers(answer.heard_until))
        answer.is_due = answer.verdict.is_sure if is_whole else answer.verdict.is_sure_early
        return answer

    async def _transcribe(self, speech: Speech) -> Transcript:
        return await on_recognition_thread(self._transcriber.transcribe, speech.samples, speech.quiet, self._decoders)

    async def _judge(
        self, transcript: Transcript, is_enough: Enough, is_wanted: Callable[[], bool] = lambda: True
    ) -> Verdict:
        circumstances = Circumstances(self._endpointer.certainty, self.talk_before, transcript.confidence)
        return await verdict_on(transcript, self._settled, circumstances, self.utterance, is_enough, is_wanted)


async def on_recognition_thread(work: Callable[..., T], *arguments: object) -> T:
    return await asyncio.get_running_loop().run_in_executor(recognition_thread, work, *arguments)
