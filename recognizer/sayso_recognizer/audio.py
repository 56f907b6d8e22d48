"""Audio as the recogniser takes it: mono, 16 kHz, floats between -1 and 1."""

from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

RATE = 16_000

Samples = NDArray[np.float32]


def read_audio(path: str | Path) -> Samples:
    """Read WAV, FLAC or Ogg at any rate, with any number of channels."""
    try:
        with open(path, "rb") as file:
            channels, rate = soundfile.read(file, dtype="float32", always_2d=True)
    except soundfile.LibsndfileError as error:
        raise ValueError(f"{path} is not a recording that Sayso can read (WAV, FLAC or Ogg).") from error
    except OSError as error:
        raise OSError(f"Cannot read {path}: {error.strerror}.") from error
    samples: Samples = soxr.resample(np.nan_to_num(channels.mean(axis=1), posinf=0, neginf=0), rate, RATE)
    return samples


def from_pcm(pcm: bytes) -> Samples:
    """Decode signed 16-bit little-endian samples."""
    return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(32768)
