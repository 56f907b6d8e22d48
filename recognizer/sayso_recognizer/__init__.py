"""Audio and a vocabulary in, ranked word sequences out."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sayso_recognizer.trellis.discrete import forward, viterbi

__all__ = ["forward", "viterbi"]

# ONNX Runtime reads this as it is imported. Otherwise it stores a device id and reports to its maker.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def __getattr__(name: str) -> object:
    # Numba and SciPy take half a second to import, which most users of the package need not pay.
    if name in __all__:
        return getattr(import_module("sayso_recognizer.trellis.discrete"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
