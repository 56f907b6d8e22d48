"""Follows the microphone: opens an utterance when speech begins, and finishes it at a pause."""

import asyncio
import gc
import logging
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np

from sayso_recognizer.audio import RATE, Samples, from_pcm, read_audio
from sayso_recognizer.endpointing import STEP, Endpointer
from sayso_recognizer.search import is_compiled, warm_up
from sayso_server import models
from sayso_server.dialogue import Dialogue
from sayso_server.dialogue.utterance import Utterance
from sayso_server.editor import Heard
from sayso_server.expectations import Context
from sayso_server.hearing.open_utterance import WINDOW, OpenUtterance, on_recognition_thread, recognition_thread
from sayso_server.hearing.transcriber import Decoders, Transcriber
from sayso_server.hearing.verdict import Verdict
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.expecting import expected, weight

logger = logging.getLogger(__name__)

PLAYED_AT_ONCE = RATE * 16 // 100
LONGEST_UTTERANCE = 120 * RATE
LONGEST_WAKING = 3 * RATE
STALLED_SECONDS = 1
PREPARE_SECONDS = 2
TALK_WORDS, TALK_LASTS = 4, 8 * RATE
"""Talk comes in runs, so what closely follows several ignored words must be clearer."""

_transcriber_of = lru_cache(1)(Transcriber)


class Hearing:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._transcriber: Transcriber | None = None
        self._endpointer = Endpointer(self._dialogue.settings.most_gain_db)
        self._backlog: list[Samples] = []
        self._arrived = asyncio.Event()
        self._following: asyncio.Task[None] | None = None
        self._preparing: asyncio.Task[None] | None = None
        self._open: OpenUtterance | None = None
        self._taken_in = 0
        self._talk_ended = -TALK_LASTS
        """Both count samples."""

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
        if not self._open or self._open.is_hearing:
            self._take_in()
        if self._open:
            self._open.stop_if_overtaken()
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
        if self._open and self._open.may_stand:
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
        is_quick, warming = is_compiled(), recognition_thread.submit(warm_up)
        model = await asyncio.to_thread(models.model_for, self._dialogue.settings, report)
        if not is_quick:
            await asyncio.wrap_future(warming)
        self._transcriber = _transcriber_of(model)  # type: ignore[arg-type]  # Models hash by identity.

    async def _keep_prepared(self) -> None:
        """Do between utterances what the next would wait for: a first run of everything, and new workspace names."""
        utterance = self._dialogue.utterance()
        decoders = await self._decoders(utterance)
        with suppress(InterruptedError):
            await on_recognition_thread(self._loaded.transcribe, np.zeros(RATE // 4, np.float32), 0, decoders)
        await on_translation_thread(utterance.readings, ("total", "equals", "one"))
        # All this lives on, and the collector would otherwise walk through it in the middle of an utterance.
        gc.freeze()
        while True:
            await asyncio.sleep(PREPARE_SECONDS)
            if self._dialogue.listening and not self._open:
                context = await self._context(self._dialogue.utterance())
                if context.is_costly:
                    await on_recognition_thread(self._loaded.decoders, context)

    async def _decoders(self, utterance: Utterance) -> Decoders:
        return await on_recognition_thread(self._loaded.decoders, await self._context(utterance))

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
        endpointer = self._endpointer
        while True:
            self._take_in()
            if not endpointer.in_utterance:
                return
            if (opened := self._open) is None:
                self._open = await self._begin()
            elif endpointer.has_paused(self._pause) or opened.length > LONGEST_UTTERANCE:
                await self._finish()
            elif endpointer.length > WINDOW:
                await opened.settle(self._dialogue.awake)
            elif not (self._dialogue.awake and self._is_speech and await opened.advance(is_live)):
                return

    @property
    def _is_speech(self) -> bool:
        return self._endpointer.certainty >= weight("hearing.least_certainty")

    async def _begin(self) -> OpenUtterance:
        utterance, since_talk = self._dialogue.utterance(), self._taken_in - self._endpointer.length - self._talk_ended
        talk_before = min(max(1 - since_talk / TALK_LASTS, 0), 1)
        return OpenUtterance(utterance, self._endpointer, self._loaded, await self._decoders(utterance), talk_before)

    async def _finish(self) -> None:
        if (opened := self._open) is None:
            return
        is_for_sayso = self._dialogue.awake or opened.length - self._endpointer.quiet <= LONGEST_WAKING
        verdict = await opened.final_verdict() if self._is_speech and is_for_sayso else Verdict([])
        self._endpointer.end_utterance()
        self._open = None
        if verdict.is_sure:
            self._talk_ended = -TALK_LASTS
        elif not verdict.readings and len(verdict.heard) >= (1 if opened.talk_before else TALK_WORDS):
            self._talk_ended = self._taken_in
        await asyncio.shield(opened.utterance.finish(verdict.readings, " ".join(verdict.heard)))

    async def _drop(self) -> None:
        opened, self._open, self._endpointer = self._open, None, Endpointer(self._dialogue.settings.most_gain_db)
        if opened:
            await opened.utterance.retract()
