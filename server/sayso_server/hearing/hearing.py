"""Follows the microphone: acts in each lull, revises if speech goes on, and settles at a pause."""

import asyncio
import gc
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from sayso_recognizer.audio import RATE, Samples, from_pcm, read_audio
from sayso_recognizer.endpointing import LULL, STEP, TAIL, Endpointer
from sayso_recognizer.search import is_compiled, warm_up
from sayso_server import models
from sayso_server.dialogue import Dialogue
from sayso_server.dialogue.utterance import Utterance
from sayso_server.editor import Heard
from sayso_server.expectations import Context
from sayso_server.hearing.transcriber import Decoders, Transcriber, Transcript
from sayso_server.hearing.verdict import Enough, Verdict, once_clear, verdict_on
from sayso_server.hearing.weighing import Circumstances
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.api.documents import Words
from sayso_translators.expecting import expected, weight

T = TypeVar("T")

logger = logging.getLogger(__name__)

PLAYED_AT_ONCE = RATE * 16 // 100
PLAYED_LULL = RATE // 10
"""Live speech is answered only in a lull that outlasts its decoding, so a recording needs one as long."""
PARTIAL_EVERY = RATE * 8 // 10
WINDOW = 12 * RATE
"""The most audio that is decoded again. What lies before it is settled."""
LONGEST_UTTERANCE = 120 * RATE
LONGEST_WAKING = 3 * RATE
MOST_WORDS_EARLY = 24
"""More words take longer to read than the pause lasts."""
STALLED_SECONDS = 1
PREPARE_SECONDS = 2
TALK_WORDS, TALK_LASTS = 4, 8 * RATE
"""Talk comes in runs, so what closely follows several ignored words must be clearer."""

_thread = ThreadPoolExecutor(1, "recognition")
_transcriber_of = lru_cache(1)(Transcriber)


@dataclass
class _Open:
    """An utterance that is not over."""

    utterance: Utterance
    decoders: Decoders
    talk_before: float
    settled: Words = ()
    settled_length: int = 0
    decoded_at: int = 0
    """Its length when it was last decoded."""
    answered_at: int = 0
    """Its length when it was last decoded in a lull."""
    verdict: Verdict | None = None
    verdict_after: int = -1
    """How much had been spoken when the verdict was reached."""


class Hearing:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._transcriber: Transcriber | None = None
        self._endpointer = Endpointer(self._dialogue.settings.most_gain_db)
        self._backlog: list[Samples] = []
        self._arrived = asyncio.Event()
        self._following: asyncio.Task[None] | None = None
        self._preparing: asyncio.Task[None] | None = None
        self._open: _Open | None = None
        self._taken_in = 0
        self._talk_ended = -TALK_LASTS
        """Both count samples."""
        self._wanted: Callable[[], bool] | None = None
        """Whether the work that is under way is still of use."""

    async def load(self, report: models.Report | None = None) -> None:
        """Get ready to take live audio. The search warms up meanwhile, while the first words are still being said."""
        await self._load(report)
        self._preparing = asyncio.create_task(self._keep_prepared())

    def unload(self) -> None:
        for task in filter(None, (self._preparing, self._following)):
            task.cancel()
        self._transcriber = None
        models.forget()
        _transcriber_of.cache_clear()
        gc.unfreeze()
        # The model is held in reference cycles, and by the cancelled tasks until they have ended.
        asyncio.get_running_loop().call_later(0.2, gc.collect)

    def feed(self, pcm: bytes) -> None:
        """Take live audio. This returns at once."""
        self._backlog.append(from_pcm(pcm))
        self._following = self._following or asyncio.create_task(self._follow())
        if self._wanted or not self._open:
            self._take_in()
        if self._wanted and not self._wanted():
            self._loaded.interrupt()
        if self._open or self._endpointer.in_utterance:
            self._arrived.set()

    async def play(self, recording: Path) -> None:
        """Hear a recording as if it came from the microphone, however fast or slow this machine is."""
        samples = read_audio(recording)
        await self._load(None)
        self._dialogue.clock = lambda: self._taken_in / RATE
        for start in range(0, len(samples), PLAYED_AT_ONCE):
            self._backlog.append(samples[start : start + PLAYED_AT_ONCE])
            await self._catch_up(is_live=False)
        await self._finish()

    async def stop(self) -> None:
        """Drop the utterance that is under way, unless its words are over and their edit is in place."""
        if following := self._following:
            self._following = None
            following.cancel()
            await asyncio.wait([following])
        self._backlog.clear()
        if self._open and (verdict := self._verdict(self._open)) and verdict.may_stand:
            await self._finish()
        await self._drop()

    @property
    def _loaded(self) -> Transcriber:
        assert self._transcriber
        return self._transcriber

    @property
    def _pause(self) -> int:
        return self._dialogue.settings.pause_ms * RATE // 1000

    async def _load(self, report: models.Report | None) -> None:
        is_quick, warming = is_compiled(), _thread.submit(warm_up)
        model = await asyncio.to_thread(models.model_for, self._dialogue.settings, report)
        if not is_quick:
            await asyncio.wrap_future(warming)
        self._transcriber = _transcriber_of(model)  # type: ignore[arg-type]  # Models hash by identity.

    async def _keep_prepared(self) -> None:
        """Do between utterances what the next would wait for: a first run of everything, and new workspace names."""
        opened = await self._begin()
        with suppress(InterruptedError):
            await _in_thread(self._loaded.transcribe, np.zeros(RATE // 4, np.float32), 0, opened.decoders)
        await on_translation_thread(opened.utterance.readings, ("total", "equals", "one"))
        # All this lives on, and the collector would otherwise walk through it in the middle of an utterance.
        gc.freeze()
        while True:
            await asyncio.sleep(PREPARE_SECONDS)
            if self._dialogue.listening and not self._open:
                context = await self._context(self._dialogue.utterance())
                if context.is_costly:
                    await _in_thread(self._loaded.decoders, context)

    async def _context(self, utterance: Utterance) -> Context:
        expectations = self._loaded.expectations
        return await utterance.consult(lambda *here: expectations.context(expected(*here)))

    async def _follow(self) -> None:
        while True:
            patience = STALLED_SECONDS + self._pause / RATE if self._open else None
            with suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await self._arrived.wait()
            has_stalled = not self._arrived.is_set()
            self._arrived.clear()
            try:
                await (self._finish() if has_stalled else self._catch_up(is_live=True))
            except Exception:  # A fault in one utterance must not end a day of dictation.
                logger.exception("An utterance could not be recognised")
                self._dialogue.editor.display(Heard("", "failed", "Sayso failed on that utterance. The log says why."))
                await self._drop()

    def _take_in(self) -> None:
        """Move audio from the backlog to the endpointer, but never past a pause or far past the window."""
        endpointer = self._endpointer
        while self._backlog and not endpointer.has_paused(self._pause) and endpointer.length <= WINDOW:
            samples = self._backlog.pop(0)
            if len(samples) > 4 * STEP:
                self._backlog.insert(0, samples[4 * STEP :])
            endpointer.feed(samples[: 4 * STEP])
            self._taken_in += len(samples[: 4 * STEP])

    async def _catch_up(self, is_live: bool) -> None:
        endpointer, lull = self._endpointer, LULL if is_live else PLAYED_LULL
        while True:
            self._take_in()
            if not endpointer.in_utterance:
                return
            if (opened := self._open) is None:
                self._open = await self._begin()
                continue
            length = opened.settled_length + endpointer.length
            # Each early answer decodes the whole window, so a long utterance gets them ever more rarely.
            rested = opened.answered_at <= WINDOW // 2 or length >= opened.answered_at * 3 // 2
            if endpointer.has_paused(self._pause) or length > LONGEST_UTTERANCE:
                await self._finish()
            elif endpointer.length > WINDOW:
                await self._settle(opened)
            elif not self._dialogue.awake or endpointer.certainty < weight("hearing.least_certainty"):
                return
            elif endpointer.quiet >= lull and opened.verdict_after != endpointer.spoken and rested:
                await self._answer_early(opened)
            elif is_live and endpointer.quiet < LULL and length - opened.decoded_at >= PARTIAL_EVERY:
                await self._transcribe_while(opened, lambda: self._endpointer.quiet < LULL)
            else:
                return

    async def _begin(self) -> _Open:
        utterance, since_talk = self._dialogue.utterance(), self._taken_in - self._endpointer.length - self._talk_ended
        talk_before = min(max(1 - since_talk / TALK_LASTS, 0), 1)
        return _Open(utterance, await _in_thread(self._loaded.decoders, await self._context(utterance)), talk_before)

    async def _answer_early(self, opened: _Open) -> None:
        spoken = self._endpointer.spoken
        transcript = await self._transcribe_while(opened, lambda: self._endpointer.spoken == spoken)
        if transcript is None:
            return
        opened.answered_at = opened.decoded_at
        if len(opened.settled + transcript.plain) > MOST_WORDS_EARLY:
            opened.verdict, opened.verdict_after = None, spoken
            return

        def is_enough(probability: float) -> bool:
            """Lulls within a phrase are short, and reading on would delay the answer to the rest of it."""
            is_over = self._endpointer.spoken == spoken and self._endpointer.quiet >= TAIL
            return probability >= weight("hearing.sure_early") or not is_over

        with self._watching(lambda: self._endpointer.spoken == spoken):
            opened.verdict = await self._judge(opened, transcript, self._endpointer.certainty, is_enough)
        opened.verdict_after = spoken
        if opened.verdict.is_sure_early:
            await opened.utterance.act_early(opened.verdict.readings)

    async def _transcribe_while(self, opened: _Open, wanted: Callable[[], bool]) -> Transcript | None:
        """Decode the utterance so far and show its words. None if the audio has overtaken the result."""
        speech = self._endpointer.speech()
        opened.decoded_at = opened.settled_length + len(speech.samples)
        try:
            with self._watching(wanted):
                transcript = await _in_thread(self._loaded.transcribe, speech.samples, speech.quiet, opened.decoders)
        except InterruptedError:
            return None
        if words := opened.settled + transcript.best_words:
            opened.utterance.show(" ".join(words))
        return transcript if wanted() else None

    @contextmanager
    def _watching(self, wanted: Callable[[], bool]) -> Iterator[None]:
        """Take in audio meanwhile, so that work which it overtakes can be stopped."""
        self._wanted = wanted
        try:
            yield
        finally:
            self._wanted = None

    async def _judge(self, opened: _Open, transcript: Transcript, certainty: float, is_enough: Enough) -> Verdict:
        circumstances = Circumstances(certainty, opened.talk_before, transcript.confidence)
        return await verdict_on(transcript, opened.settled, circumstances, opened.utterance, is_enough)

    async def _settle(self, opened: _Open) -> None:
        speech = self._endpointer.speech()
        cut = speech.place_to_cut()
        if self._dialogue.awake:
            transcript = await _in_thread(self._loaded.transcribe, speech.samples[:cut], 0, opened.decoders)
            opened.settled += transcript.best_words
        opened.settled_length += cut
        self._endpointer.cut(cut)

    async def _finish(self) -> None:
        opened, endpointer = self._open, self._endpointer
        if opened is None:
            return
        speech, certainty, verdict = endpointer.speech(), endpointer.certainty, self._verdict(opened)
        endpointer.end_utterance()
        length, ended = opened.settled_length + len(speech.samples) - speech.quiet, self._taken_in
        if certainty < weight("hearing.least_certainty") or (length > LONGEST_WAKING and not self._dialogue.awake):
            verdict = Verdict([])
        elif verdict is None or verdict.may_stand or not verdict.is_clear:
            # An early answer lacked the end of the last word. Once its edit is in place, checking it delays nothing.
            transcript = await _in_thread(self._loaded.transcribe, speech.samples, speech.quiet, opened.decoders)
            verdict = await self._judge(opened, transcript, certainty, once_clear)
        self._open = None
        if verdict.readings and verdict.readings[0].does_something and verdict.readings[0].is_sure:
            self._talk_ended = -TALK_LASTS
        elif not verdict.readings and len(verdict.heard) >= (1 if opened.talk_before else TALK_WORDS):
            self._talk_ended = ended
        await asyncio.shield(opened.utterance.finish(verdict.readings, " ".join(verdict.heard)))

    def _verdict(self, opened: _Open) -> Verdict | None:
        """The early verdict, if nothing has been said since."""
        return opened.verdict if opened.verdict_after == self._endpointer.spoken else None

    async def _drop(self) -> None:
        opened, self._open, self._endpointer = self._open, None, Endpointer(self._dialogue.settings.most_gain_db)
        if opened:
            await opened.utterance.retract()


async def _in_thread(work: Callable[..., T], *arguments: object) -> T:
    return await asyncio.get_running_loop().run_in_executor(_thread, work, *arguments)
