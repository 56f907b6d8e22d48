"""A change to Parakeet's output layer that suits one voice. Applying it needs none of the code that fits it."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from sayso_recognizer.archive import Format
from sayso_recognizer.features import Matrix

_FORMAT = Format("Sayso adapter for parakeet-ctc-0.6b", 1)


@dataclass(frozen=True, eq=False)
class OutputAdapter:
    weights: Matrix
    bias: Matrix

    def __call__(self, hidden: Matrix, logits: Matrix) -> Matrix:
        # einsum keeps this small product off the BLAS threads, which would spin against the model's.
        adapted: Matrix = logits + np.einsum("fh,hp->fp", hidden, self.weights) + self.bias
        return adapted


def save_adapter(adapter: OutputAdapter, path: Path) -> None:
    _FORMAT.write(path, {}, asdict(adapter))


def load_adapter(path: Path) -> OutputAdapter:
    return _FORMAT.read(path, lambda header, arrays: OutputAdapter(arrays["weights"], arrays["bias"]))
