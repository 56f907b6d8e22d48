from pathlib import Path

import numpy as np
import pytest
import soundfile

from sayso_recognizer.audio import RATE, read_audio
from sayso_recognizer.endpointing import LULL, Endpointer

SPEECH = read_audio(Path(__file__).with_name("my-height-equals-seventy.opus"))


def hiss(seconds, level=2e-4):
    return np.random.default_rng(0).normal(0, level, int(seconds * RATE)).astype(np.float32)


@pytest.mark.parametrize(("name", "rate", "channels"), [("a.wav", 8000, 1), ("a.flac", 44100, 2), ("a.ogg", 48000, 2)])
def test_any_rate_and_channels_are_read(tmp_path, name, rate, channels):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    soundfile.write(tmp_path / name, np.stack([tone] * channels, axis=1), rate)
    samples = read_audio(tmp_path / name)
    assert samples.shape == (RATE,)
    assert np.abs(np.fft.rfft(samples)).argmax() == 440


def test_a_file_that_is_no_recording_is_named(tmp_path):
    (tmp_path / "notes.wav").write_text("not audio")
    with pytest.raises(ValueError, match=r"notes\.wav is not a recording"):
        read_audio(tmp_path / "notes.wav")
    with pytest.raises(OSError, match=r"Cannot read .*gone\.wav"):
        read_audio(tmp_path / "gone.wav")


@pytest.mark.parametrize("gain", [0.03, 1])
def test_speech_is_found_at_any_level_and_ends_in_a_lull(gain):
    endpointer = Endpointer()
    endpointer.feed(np.concatenate([hiss(3), SPEECH, hiss(0.3)]) * gain)
    speech = endpointer.speech()
    assert endpointer.in_utterance
    assert speech.quiet > LULL
    assert len(speech.samples) < len(SPEECH) + RATE


def test_speech_that_has_faded_is_faint_but_no_lull():
    loudest, fading = np.abs(SPEECH).argmax(), RATE * 48 // 1000
    endpointer = Endpointer()
    endpointer.feed(np.concatenate([hiss(1), SPEECH[:loudest]]))
    assert endpointer.faint == 0
    endpointer.feed(SPEECH[loudest : loudest + fading] / 10)
    assert endpointer.quiet == 0
    assert endpointer.faint >= LULL


@pytest.mark.parametrize("level", [0, 2e-4, 0.05])
def test_steady_noise_is_no_utterance_and_is_not_kept(level):
    endpointer = Endpointer()
    endpointer.feed(hiss(5, level))
    assert not endpointer.in_utterance
    assert endpointer.length < RATE / 2


def test_the_size_of_the_blocks_does_not_matter():
    samples = np.concatenate([hiss(1), SPEECH, hiss(0.2)])
    at_once, in_blocks = Endpointer(), Endpointer()
    at_once.feed(samples)
    for start in range(0, len(samples), 333):
        in_blocks.feed(samples[start : start + 333])
    np.testing.assert_array_equal(at_once.speech().samples, in_blocks.speech().samples)
    assert at_once.quiet == in_blocks.quiet
