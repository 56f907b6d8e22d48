"""The values that the algorithms work on. All scores are natural logarithms of probabilities."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int32]


class Arcs(NamedTuple):
    """The possible transitions. Those that leave state `i` lie between `offsets[i]` and `offsets[i + 1]`."""

    offsets: Indices
    targets: Indices
    scores: Floats


class Evidence(NamedTuple):
    """State `i` scores `table[rows[t], columns[i]]` at frame `t`, so frames may share rows and states columns."""

    table: Floats
    rows: Indices
    columns: Indices


class Path(NamedTuple):
    states: NDArray[np.intp]
    log_probability: float


def log(probabilities: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(probabilities)
