"""Spectral features, shared by all acoustic models."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sayso_recognizer.audio import RATE, Samples

Matrix = NDArray[np.float32]

FFT_SIZE = 512
WINDOW = 400
HOP = 160
PREEMPHASIS = 0.97

# The mel scale is linear below 1 kHz and logarithmic above.
_KNEE_HZ, _KNEE_MEL, _MELS_PER_NEPER = 1000, 15, 27 / np.log(6.4)


def power_spectrum(samples: Samples) -> Matrix:
    """One row of 257 bins for every 10 ms. Row `i` is centred on sample `i * HOP`."""
    emphasised = np.concatenate([samples[:1], samples[1:] - PREEMPHASIS * samples[:-1]])
    frames = sliding_window_view(np.pad(emphasised, WINDOW // 2), WINDOW)[::HOP][: len(samples) // HOP]
    spectrum = np.fft.rfft(frames * np.hanning(WINDOW).astype(np.float32), FFT_SIZE)
    return np.asarray(spectrum.real**2 + spectrum.imag**2, np.float32)


@cache
def mel_filters(count: int, low_hz: float = 0, high_hz: float = RATE / 2) -> Matrix:
    """Triangles of equal area, one to a row, evenly spaced on the mel scale."""
    mels = np.linspace(_mel(low_hz), _mel(high_hz), count + 2)[:, None]
    edges = _KNEE_HZ * np.where(mels < _KNEE_MEL, mels / _KNEE_MEL, np.exp((mels - _KNEE_MEL) / _MELS_PER_NEPER))
    low, centre, high = edges[:-2], edges[1:-1], edges[2:]
    bins = np.fft.rfftfreq(FFT_SIZE, 1 / RATE)
    triangles = np.minimum((bins - low) / (centre - low), (high - bins) / (high - centre)).clip(min=0)
    return np.asarray(triangles * 2 / (high - low), np.float32)


def mel_spectrum(samples: Samples, count: int) -> Matrix:
    # einsum keeps this small product off the BLAS threads, which would spin against the acoustic model's.
    energies: Matrix = np.einsum("fb,mb->fm", power_spectrum(samples), mel_filters(count))
    return energies


def _mel(hertz: float) -> float:
    if hertz < _KNEE_HZ:
        return hertz * _KNEE_MEL / _KNEE_HZ
    return float(_KNEE_MEL + np.log(hertz / _KNEE_HZ) * _MELS_PER_NEPER)
