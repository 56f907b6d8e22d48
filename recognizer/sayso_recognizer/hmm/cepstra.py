"""Cepstral features: mel-frequency, perceptual linear prediction, or plain linear prediction."""

from dataclasses import dataclass

import numpy as np
from scipy.fft import dct
from scipy.ndimage import correlate1d

from sayso_recognizer.audio import Samples
from sayso_recognizer.features import HOP, Matrix, mel_filters, power_spectrum
from sayso_recognizer.trellis.chain import Floats

KINDS = ("mfcc", "plp", "lpc")
DIMENSIONS = (24, 36, 39)

_CEPSTRA = 12
_FILTERS = 26
_LPC_ORDER = 16
_SLOPE = np.arange(-2, 3) / 10
_FLOOR = 1e-6
_SPEECH = 7
"""Frames within this many nats of the loudest one (30 dB) are speech."""


@dataclass(frozen=True)
class FrontEnd:
    kind: str = "mfcc"
    dimensions: int = 39
    """24: twelve cepstra and their deltas. 36: and accelerations. 39: and the same three of the energy."""

    def features(self, samples: Samples) -> Matrix:
        """One row for every 10 ms, unchanged by the recording's level and, mostly, by its microphone."""
        if len(samples) < HOP:
            return np.empty((0, self.dimensions), np.float32)
        power = power_spectrum(samples).astype(float)
        # A floor far below the loudest frame makes digital silence look like a quiet room.
        power += _FLOOR * power.mean(axis=1).max() + 1e-20
        energy = np.log(power.sum(axis=1))
        energy -= energy.max()
        static = self._cepstra(power)
        # Pauses are left out of the mean, or their length would change the features of the speech.
        static -= static[energy > -_SPEECH].mean(axis=0)
        if self.dimensions == 39:
            static = np.column_stack([static, energy])
        deltas = correlate1d(static, _SLOPE, axis=0, mode="nearest")
        accelerations = correlate1d(deltas, _SLOPE, axis=0, mode="nearest")
        return np.hstack([static, deltas, accelerations])[:, : self.dimensions].astype(np.float32)

    def _cepstra(self, power: Floats) -> Floats:
        if self.kind == "lpc":
            return _all_pole_cepstra(power, _LPC_ORDER)
        bands = power @ mel_filters(_FILTERS, 100, 7000).T
        if self.kind == "plp":
            # Pre-emphasis stands for the equal-loudness curve, and the cube root turns intensity into loudness.
            return _all_pole_cepstra(np.pad(np.cbrt(bands), ((0, 0), (1, 1)), "edge"), _CEPSTRA)
        return np.asarray(dct(np.log(bands), norm="ortho")[:, 1 : _CEPSTRA + 1])


def _all_pole_cepstra(spectrum: Floats, order: int) -> Floats:
    """Fit a linear predictor to each frame by Levinson's recursion, and take the cepstrum of its response."""
    correlation = np.fft.irfft(spectrum)[:, : order + 1]
    predictor, error = np.zeros((len(spectrum), order)), correlation[:, 0].copy()
    for step in range(order):
        known = predictor[:, :step]
        reflection = (correlation[:, step + 1] - (known * correlation[:, step:0:-1]).sum(axis=1)) / error
        known -= reflection[:, None] * known[:, ::-1]
        predictor[:, step] = reflection
        error *= 1 - reflection**2
    cepstra = predictor[:, :_CEPSTRA].copy()
    for n in range(1, _CEPSTRA):
        cepstra[:, n] += (cepstra[:, :n] * predictor[:, n - 1 :: -1]) @ np.arange(1, n + 1) / (n + 1)
    return cepstra
