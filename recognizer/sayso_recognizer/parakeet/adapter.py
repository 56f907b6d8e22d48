"""A change to Parakeet's output layer that suits one voice. Applying it needs none of the code that fits it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from sayso_recognizer.archive import Arrays, Format
from sayso_recognizer.features import Matrix
from sayso_recognizer.parakeet.normalising import POOLED_FRAMES

_FORMAT = Format("Sayso adapter for parakeet-ctc-0.6b", 2)


@dataclass(frozen=True, eq=False)
class OutputAdapter:
    weights: Matrix
    bias: Matrix
    pooled_frames: int = POOLED_FRAMES
    """How the features were normalised when it was fitted. It only suits those."""

    def __call__(self, hidden: Matrix, logits: Matrix) -> Matrix:
        # einsum keeps this small product off the BLAS threads, which would spin against the model's.
        adapted: Matrix = logits + np.einsum("fh,hp->fp", hidden, self.weights) + self.bias
        return adapted


def save_adapter(adapter: OutputAdapter, path: Path) -> None:
    _FORMAT.write(path, {"pooled_frames": adapter.pooled_frames}, {"weights": adapter.weights, "bias": adapter.bias})


def load_adapter(path: Path) -> OutputAdapter:
    return _FORMAT.read(path, _adapter)


def _adapter(header: dict[str, Any], arrays: Arrays) -> OutputAdapter:
    """Version 1 was fitted on utterances that were normalised by themselves alone."""
    return OutputAdapter(
        arrays["weights"], arrays["bias"], int(header["pooled_frames"]) if header["version"] > 1 else 0
    )
