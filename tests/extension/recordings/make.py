"""Records each line of phrases.txt that has no recording yet, and deletes the recordings that have no line.

    uv run --with piper-tts --with huggingface_hub python -m tests.extension.recordings.make

The speech is synthetic: Piper's voices ljspeech, john and cori, from rhasspy/piper-voices.
"""

import shutil
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperVoice

from tests.extension.recordings import recording_of

RATE = 16_000
VOICES = [
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
    "en/en_US/john/medium/en_US-john-medium",
    "en/en_GB/cori/high/en_GB-cori-high",
]
FOLDER = Path(__file__).parent
SETUP_SAMPLE = FOLDER.parents[2] / "server/sayso_server/setup/sample.opus"


@cache
def voice(name):
    return PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", name + end) for end in (".onnx", ".onnx.json")))


def record(phrase):
    chunks = list(voice(VOICES[zlib.crc32(phrase.encode()) % len(VOICES)]).synthesize(phrase + "."))
    samples = soxr.resample(np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate, RATE)
    padded = np.pad(samples / 2, RATE // 5)
    soundfile.write(recording_of(phrase), padded, RATE, format="OGG", subtype="OPUS", compression_level=0.92)


def main():
    phrases = [line for line in (FOLDER / "phrases.txt").read_text().splitlines() if line and line[0] != "#"]
    for phrase in phrases:
        if not recording_of(phrase).exists():
            record(phrase)
    for unused in set(FOLDER.glob("*.opus")) - set(map(recording_of, phrases)):
        unused.unlink()
    shutil.copy(recording_of("my height equals seventy"), SETUP_SAMPLE)


if __name__ == "__main__":
    main()
