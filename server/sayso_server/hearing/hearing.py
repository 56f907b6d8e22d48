"""Follows the microphone: acts in each lull, revises if speech goes on, and settles at a pause."""

import asyncio
import gc
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from sayso_recognizer.audio import RATE, Samples, from_pcm, read_audio
from sayso_recognizer.endpointing import LULL, STEP, Endpointer, Speech
from sayso_recognizer.search import Decoder, is_compiled, warm_up
from sayso_server import models
from sayso_server.dialogue import Dialogue
from sayso_server.dialogue.utterance import Utterance
from sayso_server.editor import Heard
from sayso_server.hearing.judging import Verdict, is_ordinary_english, judge
from sayso_server.hearing.transcriber import Transcriber, Transcript
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.commands.parsing import commands_at
from sayso_translators.core.actions import Words
from sayso_translators.expecting import expected
from sayso_translators.translator import WAKE_PHRASES

T = TypeVar("T")

logger = logging.getLogger(__name__)

PLAYED_AT_ONCE = RATE * 16 // 100
PARTIAL_EVERY = RATE * 8 // 10
WINDOW = 12 * RATE
"""The most audio that is decoded again. What lies before it is settled."""
LONGEST_UTTERANCE = 120 * RATE
LONGEST_WAKING = 3 * RATE
STALLED_SECONDS = 1.0
PREPARE_SECONDS = 2.0
LEAST_CERTAINTY = 0.6
"""A sound that Silero is less sure of is not even decoded."""
UNCERTAINTY_DOUBT = 12.0
TALK_DOUBT, TALK_WORDS, TALK_LASTS = 2.5, 4, 2 * RATE
"""Talk comes in runs, so what closely follows several ignored words must be clearer."""

_thread = ThreadPoolExecutor(1, "recognition")
_transcriber_of = lru_cache(1)(Transcriber)


@dataclass
class _Open:
    """An utterance that is not over."""

    utterance: Utterance
    decoder: Decoder
    settled: Words = ()
    settled_length: int = 0
    decoded_at: int = 0
    """Its length when it was last decoded."""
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
        self._since_talk = TALK_LASTS
        self._wanted: Callable[[], bool] | None = None
        """Whether the decoding that is under way is still of use."""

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
        for start in range(0, len(samples), PLAYED_AT_ONCE):
            self._backlog.append(samples[start : start + PLAYED_AT_ONCE])
            await self._catch_up(shows_words=False)
        await self._finish()

    async def stop(self) -> None:
        """Drop the utterance that is under way, unless its words are over and their edit is in place."""
        if following := self._following:
            self._following = None
            following.cancel()
            await asyncio.wait([following])
        self._backlog.clear()
        if self._open and (verdict := self._sure_verdict(self._open)) and verdict.readings[0].may_act_early:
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
            await _in_thread(self._loaded.transcribe, np.zeros(RATE // 4, np.float32), 0, opened.decoder)
        await on_translation_thread(opened.utterance.readings, ("total", "equals", "one"))
        # All this lives on, and the collector would otherwise walk through it in the middle of an utterance.
        gc.freeze()
        while True:
            await asyncio.sleep(PREPARE_SECONDS)
            if self._dialogue.listening and not self._open:
                expectations = self._loaded.expectations
                context = expectations.context(await self._dialogue.utterance().consult(expected))
                if context.is_costly:
                    await _in_thread(expectations.decoder, context)

    async def _follow(self) -> None:
        while True:
            patience = STALLED_SECONDS + self._pause / RATE if self._open else None
            with suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await self._arrived.wait()
            has_stalled = not self._arrived.is_set()
            self._arrived.clear()
            try:
                await (self._finish() if has_stalled else self._catch_up(shows_words=True))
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
            self._since_talk += 0 if endpointer.in_utterance else len(samples[: 4 * STEP])

    async def _catch_up(self, shows_words: bool) -> None:
        endpointer = self._endpointer
        while True:
            self._take_in()
            if not endpointer.in_utterance:
                return
            if (opened := self._open) is None:
                self._open = await self._begin()
                continue
            length = opened.settled_length + endpointer.length
            # Each early answer reads all the words so far, so a long utterance gets them ever more rarely.
            rested = length - opened.decoded_at >= opened.settled_length // 4
            if endpointer.has_paused(self._pause) or length > LONGEST_UTTERANCE:
                await self._finish()
            elif endpointer.length > WINDOW:
                await self._settle(opened)
            elif not self._dialogue.awake or endpointer.certainty < LEAST_CERTAINTY:
                return
            elif endpointer.quiet >= LULL and opened.verdict_after != endpointer.spoken and rested:
                await self._answer_early(opened)
            elif shows_words and endpointer.quiet < LULL and length - opened.decoded_at >= PARTIAL_EVERY:
                await self._transcribe_while(opened, lambda: self._endpointer.quiet < LULL)
            else:
                return

    async def _begin(self) -> _Open:
        utterance, expectations = self._dialogue.utterance(), self._loaded.expectations
        context = expectations.context(await utterance.consult(expected))
        return _Open(utterance, await _in_thread(expectations.decoder, context))

    async def _answer_early(self, opened: _Open) -> None:
        spoken = self._endpointer.spoken
        transcript = await self._transcribe_while(opened, lambda: self._endpointer.spoken == spoken)
        if transcript is None:
            return
        if is_ordinary_english(transcript) and not commands_at(opened.settled + _best_words(transcript)):
            opened.verdict, opened.verdict_after = None, spoken
            return
        opened.verdict, opened.verdict_after = await self._judge(opened, transcript, self._endpointer.certainty), spoken
        if opened.verdict.is_sure:
            await opened.utterance.act_early(opened.verdict.readings)

    async def _transcribe_while(self, opened: _Open, wanted: Callable[[], bool]) -> Transcript | None:
        """Decode the utterance so far and show its words. None if the audio has overtaken the result."""
        speech = self._endpointer.speech()
        opened.decoded_at, self._wanted = opened.settled_length + len(speech.samples), wanted
        try:
            transcript = await _in_thread(self._loaded.transcribe, speech.samples, speech.quiet, opened.decoder)
        except InterruptedError:
            return None
        finally:
            self._wanted = None
        if words := opened.settled + _best_words(transcript):
            opened.utterance.show(" ".join(words))
        return transcript if wanted() else None

    async def _judge(self, opened: _Open, transcript: Transcript, certainty: float) -> Verdict:
        situation, readers = await opened.utterance.situation(), self._dialogue.translator.readers

        def is_command(words: Words) -> bool:
            is_built_in = any(parse.end == len(words) for parse in commands_at(words))
            return is_built_in or words in WAKE_PHRASES or any(reader.read(words, situation) for reader in readers)

        expects_talk = self._since_talk < TALK_LASTS or situation.asleep
        suspicion = UNCERTAINTY_DOUBT * (1 - certainty) + TALK_DOUBT * expects_talk
        return await on_translation_thread(
            judge, transcript, opened.settled, opened.utterance.readings, is_command, suspicion
        )

    async def _settle(self, opened: _Open) -> None:
        speech = self._endpointer.speech()
        cut = _place_to_cut(speech)
        if self._dialogue.awake:
            transcript = await _in_thread(self._loaded.transcribe, speech.samples[:cut], 0, opened.decoder)
            opened.settled += _best_words(transcript)
        opened.settled_length += cut
        self._endpointer.cut(cut)

    async def _finish(self) -> None:
        opened, endpointer = self._open, self._endpointer
        if opened is None:
            return
        speech, certainty, verdict = endpointer.speech(), endpointer.certainty, self._sure_verdict(opened)
        endpointer.end_utterance()
        length = opened.settled_length + len(speech.samples) - speech.quiet
        if certainty < LEAST_CERTAINTY or (length > LONGEST_WAKING and not self._dialogue.awake):
            verdict = Verdict([], "")
        elif verdict is None:
            transcript = await _in_thread(self._loaded.transcribe, speech.samples, speech.quiet, opened.decoder)
            verdict = await self._judge(opened, transcript, certainty)
        self._open = None
        if verdict.readings:
            self._since_talk = TALK_LASTS
        elif len(verdict.heard.split()) >= TALK_WORDS or self._since_talk < TALK_LASTS:
            self._since_talk = 0
        await asyncio.shield(opened.utterance.finish(verdict.readings, verdict.heard))

    def _sure_verdict(self, opened: _Open) -> Verdict | None:
        """The early verdict, if nothing has been said since."""
        is_current = opened.verdict_after == self._endpointer.spoken
        return opened.verdict if is_current and opened.verdict and opened.verdict.is_sure else None

    async def _drop(self) -> None:
        opened, self._open, self._endpointer = self._open, None, Endpointer(self._dialogue.settings.most_gain_db)
        if opened:
            await opened.utterance.retract()


async def _in_thread(work: Callable[..., T], *arguments: object) -> T:
    return await asyncio.get_running_loop().run_in_executor(_thread, work, *arguments)


def _best_words(transcript: Transcript) -> Words:
    return transcript.candidates[0].words if transcript.candidates else transcript.plain


def _place_to_cut(speech: Speech) -> int:
    """The middle of the longest lull in the later part of the window, but not at its very end."""
    length = len(speech.samples)
    lulls = [(end - start, (start + end) // 2) for start, end in speech.lulls if 0.5 < end / length < 0.95]
    _, middle = max(lulls, default=(0, length * 9 // 10))
    return middle // STEP * STEP
