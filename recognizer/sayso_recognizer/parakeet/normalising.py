"""Turns audio into the features that Parakeet reads.

The model was trained on sentences in which each band has zero mean and unit variance. Scaling a lone word by itself
would take its vowel away, so every utterance is pooled with a little running speech.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from sayso_recognizer.audio import Samples
from sayso_recognizer.features import HOP, Matrix, mel_spectrum
from sayso_recognizer.parakeet.layout import MELS

RUNNING_SPEECH = Path(__file__).with_name("running_speech.tsv")
POOLED_FRAMES = 150
"""Running speech counts as so many frames of the utterance."""
PEAK = 0.5


def log_mels(samples: Samples, pooled_frames: int = 0) -> Matrix:
    bands = _bands(samples)
    share = np.float32(pooled_frames / (pooled_frames + len(bands)))
    mean, deviation = (1 - share) * _statistics(bands) + share * _running_speech()
    normalised: Matrix = (bands - mean) / (deviation + np.float32(1e-5))
    return normalised


def levelled(samples: Samples) -> Samples:
    return samples * (PEAK / max(float(np.abs(samples).max(initial=0)), 1e-6))


def save_running_speech(sentences: Iterable[Samples]) -> None:
    statistics = np.mean([_statistics(_bands(levelled(samples))) for samples in sentences], axis=0)
    np.savetxt(RUNNING_SPEECH, statistics.T, "%.3f", "\t", header="Each band's mean and standard deviation")


def _bands(samples: Samples) -> Matrix:
    padded = np.pad(samples, (0, max(2 * HOP - len(samples), 0)))
    bands: Matrix = np.log(mel_spectrum(padded, MELS) + np.float32(2**-24))
    return bands


def _statistics(bands: Matrix) -> Matrix:
    return np.stack([bands.mean(axis=0), bands.std(axis=0, ddof=1)])


@cache
def _running_speech() -> Matrix:
    statistics: Matrix = np.loadtxt(RUNNING_SPEECH, np.float32).T
    return statistics
