"""Synthetic speech through the real model, search and translator."""

import asyncio
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

from sayso_recognizer.audio import RATE, read_audio
from sayso_recognizer.search import Hypothesis
from sayso_server.editor import Heard
from sayso_server.hearing import Hearing
from sayso_server.hearing.transcriber import Transcript
from sayso_server.hearing.verdict import once_clear, verdict_on
from sayso_server.hearing.weighing import Circumstances
from tests.server.talking import User

RECORDINGS = Path(__file__).parents[1] / "extension/recordings"
HEIGHT = "myHeight = 0\n‸"


def said(phrase):
    samples = read_audio(RECORDINGS / f"{phrase.replace(' ', '-')}.opus")
    loud = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 50)
    return samples[loud[0] : loud[-1]]


def quiet(seconds, level=2e-4):
    return np.random.default_rng(0).normal(0, level, int(seconds * RATE)).astype(np.float32)


@pytest.fixture
def hear(tmp_path):
    async def hear(user, *pieces, rate=RATE, gain=1):
        samples = soxr.resample(np.concatenate([quiet(0.5), *pieces, quiet(0.5)]), RATE, rate)
        soundfile.write(tmp_path / "speech.wav", (samples * gain).clip(-1, 1), rate)
        await Hearing(user.dialogue).play(tmp_path / "speech.wav")
        return user.text.rstrip()

    return hear


@pytest.mark.parametrize("microphone", [{}, {"gain": 0.1}, {"gain": 10}, {"rate": 8000}], ids=str)
async def test_any_microphone_gives_the_name_in_scope(hear, microphone):
    assert await hear(User(HEIGHT), said("my height equals seventy"), **microphone) == "myHeight = 0\nmyHeight = 70"


async def test_a_lull_shows_the_edit_and_more_speech_revises_it_in_one_undo_step(hear):
    user = User("amount = 1\n‸")
    text = await hear(user, said("if amount is greater than fifty"), quiet(0.3), said("return amount"))
    assert text == "amount = 1\nif amount > 50:\n    return amount"
    assert user.dialogue.effects > len(user.buffer.heard) == 1
    await user.say("scratch that")
    assert user.text == "amount = 1\n"


@pytest.mark.parametrize(
    ("phrase", "code"),
    [
        ("price equals twelve", "price = 12"),
        ("total equals price times three", "total = price * 3"),
        ("my height equals seventy", "my_height = 70"),
    ],
)
async def test_new_names_in_an_empty_file_are_not_taken_for_talk(hear, phrase, code):
    assert await hear(User("‸"), said(phrase)) == code


async def test_prose_is_not_cut_into_the_names_in_scope(hear):
    user = User("ta = x = 0\n# ‸")
    await user.say("start prose")
    assert (await hear(user, said("the tax is included period"))).endswith("he tax is included.")


async def test_a_pause_ends_the_utterance(hear):
    user = User(HEIGHT)
    assert await hear(user, said("my height equals seventy"), quiet(0.8), said("scratch that")) == "myHeight = 0"


async def test_speech_longer_than_the_window_loses_nothing(hear):
    user = User(HEIGHT)
    await hear(user, *[said("print my height"), quiet(0.1), said("my height equals seventy"), quiet(0.1)] * 5)
    [heard] = user.buffer.heard
    assert heard.text.split() == "print my height my height equals seventy".split() * 5


async def test_only_waking_is_heard_while_asleep(hear):
    user = User(HEIGHT)
    await user.say("go to sleep")
    assert await hear(user, said("my height equals seventy"), quiet(0.8), said("wake up")) == "myHeight = 0"
    assert user.dialogue.awake


async def test_talk_and_noise_do_nothing(hear):
    user = User(HEIGHT)
    await hear(user, quiet(1, 0.2), quiet(1), said("order some lemons"), quiet(1), said("wake up")[::-1])
    assert user.dialogue.effects == 0


async def test_live_words_are_shown_and_a_stream_that_stops_ends_the_utterance(monkeypatch):
    user, shown = User(HEIGHT), asyncio.Queue()
    monkeypatch.setattr(user.buffer, "display", lambda what: isinstance(what, Heard) and shown.put_nowait(what))
    hearing = Hearing(user.dialogue)
    await hearing.load()
    samples = np.concatenate([quiet(0.5), said("my height equals seventy")])
    hearing.feed((samples * 32767).astype("<i2").tobytes())
    async with asyncio.timeout(120):
        assert [(await shown.get()).outcome for _ in range(2)] == ["partial", "done"]
    await hearing.stop()
    assert user.text == "myHeight = 0\nmyHeight = 70\n"


async def test_speech_in_real_time_gives_what_its_recording_gives_in_one_undo_step():
    user = User("amount = 1\n‸")
    hearing = Hearing(user.dialogue)
    await hearing.load()
    pieces = quiet(0.5), said("if amount is greater than fifty"), quiet(0.2), said("return amount"), quiet(0.6)
    pcm = (np.concatenate(pieces) * 32767).astype("<i2")
    for start in range(0, len(pcm), RATE // 50):
        hearing.feed(pcm[start : start + RATE // 50].tobytes())
        await asyncio.sleep(0.02)
    async with asyncio.timeout(120):
        while not any(heard.outcome == "done" for heard in user.buffer.heard):
            await asyncio.sleep(0.02)
    await hearing.stop()
    assert user.text.rstrip() == "amount = 1\nif amount > 50:\n    return amount"
    await user.say("scratch that")
    assert user.text == "amount = 1\n"


async def test_guesses_are_not_read_once_speech_has_gone_on():
    heard = Transcript([Hypothesis(("return", "a"), 0, 3)], [], ("return", "a")), (), Circumstances(1, 0)
    with pytest.raises(InterruptedError):
        await verdict_on(*heard, User("‸").dialogue.utterance(), once_clear, is_wanted=lambda: False)


async def decision(guesses, talk_before=0, text="a = 1\nb = 2\nc = 3‸\n"):
    """What Sayso does, given the misfit of each guess."""
    hypotheses = [Hypothesis(tuple(words.split()), misfit, 3) for words, misfit in guesses.items()]
    heard = Transcript(hypotheses, [], hypotheses[0].words), (), Circumstances(1, talk_before)
    readings, _ = await verdict_on(*heard, User(text).dialogue.utterance(), once_clear)
    if not readings or readings[0].failure:
        return "nothing"
    return " ".join(readings[0].words) if readings[0].is_sure else "a proposal"


@pytest.mark.parametrize(
    ("guesses", "done"),
    [
        ({"delete line two": 0, "delete line three": 8}, "delete line two"),
        ({"delete line two": 0, "delete line three": 0.2}, "a proposal"),
        ({"delete line two": 0, "delete line to": 0.2}, "delete line two"),
        ({"run it": 0}, "run it"),
    ],
)
async def test_a_doubtful_hearing_is_only_proposed(guesses, done):
    assert await decision(guesses) == done


async def test_a_request_whose_verb_was_misheard_is_not_carried_out_as_heard():
    assert await decision({"slept line two": 0, "select line two": 2}) in ("a proposal", "select line two")


async def test_a_deletion_that_may_be_a_selection_is_not_made():
    assert await decision({"delete line two": 0, "select line two": 0.2}) in ("a proposal", "select line two")


@pytest.mark.parametrize("words", ["run it", "confirm commit", "delete line two"])
async def test_what_destroys_must_fit_the_audio(words):
    assert await decision({words: 6}) != words


async def test_a_lone_word_after_talk_moves_nothing():
    assert await decision({"right": 0}, text="‸a = 1\n") == "right"
    assert await decision({"right": 0}, talk_before=0.8, text="‸a = 1\n") == "nothing"
    assert await decision({"okay": 0}, talk_before=0.8) == "nothing"


async def test_a_command_does_not_drown_code_that_was_heard_better():
    text = "def total(prices):\n    return sum(prices)‸\n"
    assert await decision({"end function": 0, "add function": 3.8}, text=text) == "end function"


async def test_a_rival_that_is_better_code_wins():
    assert (
        await decision({"return totem plus one": 0, "return total plus one": 1}, text="def f(total):\n    ‸\n")
        == "return total plus one"
    )
