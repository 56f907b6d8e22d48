"""Lets sound through and holds back the hush of the room, so that an idle Sayso costs next to nothing."""

from collections import deque

import numpy as np
import soxr

from sayso_server.capture.devices import BLOCK_SECONDS

RATE = 16_000
LEAD_IN_SECONDS = 1 / 3
TAIL_SECONDS = 1.2
FLOOR_SECONDS = 3
RISE = 4.0
"""How many times the power of the quietest recent block counts as a sound: 6 dB."""
FAINTEST = 1e-7
"""The power below which nothing is a sound: -70 dB of full scale."""


def _blocks(seconds: float) -> int:
    return int(np.ceil(seconds / BLOCK_SECONDS))


class Gate:
    """Takes blocks of float32 at the device's rate, and gives 16 kHz 16-bit samples around each sound."""

    def __init__(self, rate: float) -> None:
        self.power = 0.0
        # Higher qualities hold samples back for longer, which would delay every edit.
        self._resampler = soxr.ResampleStream(rate, RATE, 1, quality="LQ")
        self._lead_in: deque[bytes] = deque(maxlen=_blocks(LEAD_IN_SECONDS) + 1)
        self._powers: deque[float] = deque(maxlen=_blocks(FLOOR_SECONDS))
        self._tail = 0

    @property
    def is_open(self) -> bool:
        return self._tail > 0

    @property
    def level(self) -> float:
        """The last block's loudness, from 0 at -60 dB to 1 at full scale."""
        return round(min(1, 1 + float(np.log10(max(self.power, 1e-6))) / 6), 2)

    def push(self, block: bytes) -> bytes:
        samples = np.frombuffer(block, np.float32)
        self.power = max(0, float(samples @ samples) / len(samples) - (float(samples.sum()) / len(samples)) ** 2)
        self._powers.append(self.power)
        self._lead_in.append(block)
        if self.power > max(FAINTEST, RISE * min(self._powers)):
            self._tail = _blocks(TAIL_SECONDS)
        elif self.is_open:
            self._tail -= 1
        else:
            return b""
        held = np.frombuffer(b"".join(self._lead_in), np.float32)
        self._lead_in.clear()
        resampled = self._resampler.resample_chunk(held, last=not self.is_open)
        if not self.is_open:
            self._resampler.clear()
        pcm: bytes = (np.clip(resampled, -1, 1) * 32767).astype("<i2").tobytes()
        return pcm
