"""Runs the built model on ONNX Runtime."""

import os
from pathlib import Path

import numpy as np
import onnxruntime

from sayso_recognizer.acoustic import Spelling
from sayso_recognizer.audio import RATE, Samples
from sayso_recognizer.features import HOP, Matrix
from sayso_recognizer.parakeet import letters
from sayso_recognizer.parakeet.adapter import OutputAdapter, for_code
from sayso_recognizer.parakeet.layout import GRAPH_FILE, HEADS, MAX_FRAMES, PIECES_FILE, SUBSAMPLING
from sayso_recognizer.parakeet.normalising import POOLED_FRAMES, levelled, log_mels
from sayso_recognizer.sounds import WrittenWord

TRUST = 0.55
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
        if self.adapter and self.adapter.suits_bare_model:
            hidden, logits = self.run(log_mels(levelled(samples)))
        else:
            hidden, logits = self.encode(samples)
        if self.adapter:
            logits = self.adapter(hidden, logits)
        costs: Matrix = (logits.max(axis=1, keepdims=True) - logits) * np.float32(TRUST)
        return costs

    def plain_words(self, costs: Matrix) -> tuple[str, ...]:
        return tuple(word.text for word in self.written(costs))

    def written(self, costs: Matrix) -> list[WrittenWord]:
        """The unconstrained reading: the best piece of each frame."""
        confidences = 1 / np.exp(costs.min(axis=1, keepdims=True) - costs).sum(axis=1)
        words, previous = [WrittenWord("", 1)], None
        for unit, confidence in zip(costs.argmin(axis=1).tolist(), confidences.tolist(), strict=True):
            piece = "" if unit == previous else self.pieces[unit].replace("<unk>", "")
            if piece.startswith(letters.WORD_MARK):
                words.append(WrittenWord("", 1))
            text, least = words[-1]
            words[-1] = WrittenWord(text + piece.removeprefix(letters.WORD_MARK), min(least, confidence))
            previous = unit
        return [word for word in words if word.text]

    def encode(self, samples: Samples) -> tuple[Matrix, Matrix]:
        """The encoder's output and the logits, adapted to code, one row for every 80 ms."""
        hidden, logits = self.run(log_mels(levelled(samples), POOLED_FRAMES))
        return hidden, for_code(hidden, logits)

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
