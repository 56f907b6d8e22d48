"""Changes to Parakeet's output layer: one for code, and one for a voice. Applying them needs no fitting code."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from sayso_recognizer.archive import Arrays, Format
from sayso_recognizer.features import Matrix

CODE_ADAPTER = Path(__file__).with_name("code_adapter.npz")
"""Two thin matrices, whose product is the change, and a bias. `server/fitting/adapter.py` makes it."""

_FORMAT = Format("Sayso adapter for parakeet-ctc-0.6b", 2)


@dataclass(frozen=True, eq=False)
class OutputAdapter:
    weights: Matrix
    bias: Matrix
    suits_bare_model: bool = False
    """Whether it was fitted with neither running speech in the features nor the adapter for code, as version 1 was."""

    def __call__(self, hidden: Matrix, logits: Matrix) -> Matrix:
        return logits + _product(hidden, self.weights) + self.bias


def for_code(hidden: Matrix, logits: Matrix) -> Matrix:
    narrowing, widening, bias = _code_adapter()
    return logits + _product(_product(hidden, narrowing), widening) + bias


def save_adapter(adapter: OutputAdapter, path: Path) -> None:
    header = {"suits_bare_model": adapter.suits_bare_model}
    _FORMAT.write(path, header, {"weights": adapter.weights, "bias": adapter.bias})


def load_adapter(path: Path) -> OutputAdapter:
    return _FORMAT.read(path, _adapter)


def _adapter(header: dict[str, Any], arrays: Arrays) -> OutputAdapter:
    return OutputAdapter(arrays["weights"], arrays["bias"], header["version"] == 1 or bool(header["suits_bare_model"]))


@cache
def _code_adapter() -> list[Matrix]:
    with np.load(CODE_ADAPTER) as arrays:
        return [arrays[name].astype(np.float32) for name in ("narrowing", "widening", "bias")]


def _product(rows: Matrix, weights: Matrix) -> Matrix:
    """einsum keeps this small product off the BLAS threads, which would spin against the model's."""
    product: Matrix = np.einsum("fh,hp->fp", rows, weights)
    return product
