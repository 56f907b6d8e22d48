"""Audio and a vocabulary in, ranked word sequences out."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sayso_recognizer.trellis.discrete import forward, viterbi

__all__ = ["forward", "viterbi"]


def __getattr__(name: str) -> object:
    # Numba and SciPy take half a second to import, which most users of the package need not pay.
    if name in __all__:
        return getattr(import_module("sayso_recognizer.trellis.discrete"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
