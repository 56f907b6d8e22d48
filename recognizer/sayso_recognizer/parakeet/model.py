"""Runs the built model on ONNX Runtime."""

import os
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime

from sayso_recognizer.acoustic import Spelling
from sayso_recognizer.audio import RATE, Samples
from sayso_recognizer.features import HOP, Matrix
from sayso_recognizer.parakeet import letters
from sayso_recognizer.parakeet.adapter import OutputAdapter
from sayso_recognizer.parakeet.layout import GRAPH_FILE, HEADS, MAX_FRAMES, PIECES_FILE, SUBSAMPLING
from sayso_recognizer.parakeet.normalising import POOLED_FRAMES, levelled, log_mels

TRUST = 0.65
"""The model expects ordinary English, and is too sure of it: it gives "south" a great lead over "self"."""
MAX_THREADS = 4
FATAL = 4


class Parakeet:
    def __init__(self, folder: Path, adapter: OutputAdapter | None = None) -> None:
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
        hidden, logits = self.encode(samples, self.adapter.pooled_frames if self.adapter else POOLED_FRAMES)
        if self.adapter:
            logits = self.adapter(hidden, logits)
        costs: Matrix = (logits.max(axis=1, keepdims=True) - logits) * np.float32(TRUST)
        return costs

    def plain_words(self, costs: Matrix) -> tuple[str, ...]:
        """The unconstrained reading: the best piece of each frame."""
        pieces = (self.pieces[unit] for unit, _ in groupby(costs.argmin(axis=1).tolist()))
        return tuple("".join(pieces).replace("<unk>", "").replace(letters.WORD_MARK, " ").split())

    def encode(self, samples: Samples, pooled_frames: int = POOLED_FRAMES) -> tuple[Matrix, Matrix]:
        """The encoder's output and the logits, one row for every 80 ms."""
        return self.run(log_mels(levelled(samples), pooled_frames))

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
