"""Runs the built model on ONNX Runtime."""

import os
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime

from sayso_recognizer.acoustic import Spelling
from sayso_recognizer.audio import RATE, Samples
from sayso_recognizer.features import HOP, Matrix, mel_spectrum
from sayso_recognizer.parakeet import letters
from sayso_recognizer.parakeet.layout import GRAPH_FILE, HEADS, MAX_FRAMES, MELS, PIECES_FILE, SUBSAMPLING

Adapter = Callable[[Matrix, Matrix], Matrix]
"""Given the encoder's output and the logits, returns logits that suit one voice better."""

TRUST = 0.65
"""The model expects ordinary English, and is too sure of it: it gives "south" a great lead over "self"."""
PEAK = 0.5
MAX_THREADS = 4
FATAL = 4


class Parakeet:
    def __init__(self, folder: Path, adapter: Adapter | None = None) -> None:
        self.adapter = adapter
        self.pieces = [*(folder / PIECES_FILE).read_text("utf-8").split("\n"), ""]
        """The text of each column of the logits. The last is the blank."""
        self.inventory = letters.inventory(self.pieces)
        self._running = onnxruntime.RunOptions()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(os.cpu_count() or 1, MAX_THREADS)
        options.enable_mem_pattern = False
        options.add_session_config_entry("session.force_spinning_stop", "1")
        try:
            self._session = onnxruntime.InferenceSession(folder / GRAPH_FILE, options, ["CPUExecutionProvider"])
        except Exception as error:  # The runtime's errors share no narrower class.
            raise OSError(
                f"The speech model in {folder} is damaged: delete that folder and run sayso setup."
            ) from error

    def spellings(self, word: str) -> list[Spelling]:
        return letters.spellings(word)

    def costs(self, samples: Samples) -> Matrix:
        hidden, logits = self.encode(samples)
        if self.adapter:
            logits = self.adapter(hidden, logits)
        costs: Matrix = (logits.max(axis=1, keepdims=True) - logits) * np.float32(TRUST)
        return costs

    def plain_words(self, costs: Matrix) -> tuple[str, ...]:
        """The unconstrained reading: the best piece of each frame."""
        pieces = (self.pieces[unit] for unit, _ in groupby(costs.argmin(axis=1).tolist()))
        return tuple("".join(pieces).replace("<unk>", "").replace(letters.WORD_MARK, " ").split())

    def encode(self, samples: Samples) -> tuple[Matrix, Matrix]:
        """The encoder's output and the logits, one row for every 80 ms."""
        return self.run(log_mels(samples * (PEAK / max(float(np.abs(samples).max(initial=0)), 1e-6))))

    def run(self, features: Matrix) -> tuple[Matrix, Matrix]:
        count = -(-len(features) // SUBSAMPLING)
        if count > MAX_FRAMES:
            raise ValueError(f"The speech model takes at most {MAX_FRAMES * SUBSAMPLING * HOP // RATE} s at a time.")
        frames = np.arange(count, dtype=np.int64)
        inputs = {
            "features": features[None, None],
            "distances": np.arange(MAX_FRAMES - count, MAX_FRAMES + count - 1, dtype=np.int64),
            "pairs": np.tile(frames[:, None] - frames + count - 1, (HEADS, 1, 1)),
        }
        self._running = options = onnxruntime.RunOptions()
        options.log_severity_level = FATAL
        try:
            hidden, logits = self._session.run(["hidden", "logits"], inputs, options)
        except Exception as error:
            if options.terminate:
                raise InterruptedError from error
            raise
        return hidden, logits

    def interrupt(self) -> None:
        """Make a run that is under way on another thread raise `InterruptedError`."""
        self._running.terminate = True


def log_mels(samples: Samples) -> Matrix:
    """The features that the model was trained on: each band has zero mean and unit variance over the utterance."""
    bands = np.log(mel_spectrum(np.pad(samples, (0, max(2 * HOP - len(samples), 0))), MELS) + np.float32(2**-24))
    normalised: Matrix = (bands - bands.mean(axis=0)) / (bands.std(axis=0, ddof=1) + np.float32(1e-5))
    return normalised
