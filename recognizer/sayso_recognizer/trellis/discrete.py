"""Hidden Markov models that emit symbols, given as plain probabilities."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, issparse

from sayso_recognizer.trellis.all_paths import total_score
from sayso_recognizer.trellis.best_path import beam_path, best_path
from sayso_recognizer.trellis.chain import Arcs, Evidence, Floats, Path, log

_SPARSE_BELOW = 0.2


def viterbi(
    start: ArrayLike, transitions: Any, emissions: ArrayLike, observations: ArrayLike, *, beam: float | None = None
) -> Path:
    """The likeliest state for each observation, and the log probability of that path.

    `transitions` is states by states, dense or `scipy.sparse`; `emissions` is states by symbols. The answer is exact
    unless `beam`, in nats, is given. If no path is possible, the path is empty and the log probability minus infinity.
    """
    first, matrix, evidence = _checked(start, transitions, emissions, observations)
    if beam is not None and not beam >= 0:
        raise ValueError(f"The beam must be zero or more, not {beam}.")
    if len(evidence.rows) == 0:
        return Path(np.empty(0, np.intp), 0.0)
    if beam is not None:
        return beam_path(first, _arcs(matrix), evidence, float(beam))
    return best_path(first, _arcs(matrix) if issparse(matrix) else log(matrix), evidence, np.zeros(len(first)))


def forward(start: ArrayLike, transitions: Any, emissions: ArrayLike, observations: ArrayLike) -> float:
    """The log probability of the observations, summed over all paths. The arguments are those of `viterbi`."""
    first, matrix, evidence = _checked(start, transitions, emissions, observations)
    return float(total_score(first, _arcs(matrix), evidence)) if len(evidence.rows) else 0.0


def _checked(
    start: ArrayLike, transitions: Any, emissions: ArrayLike, observations: ArrayLike
) -> tuple[Floats, Any, Evidence]:
    first, emitted, symbols = np.asarray(start, float), np.asarray(emissions, float), np.asarray(observations)
    states = first.size
    if first.ndim != 1 or states == 0:
        raise ValueError("start must hold one probability for each state.")
    if np.shape(transitions) != (states, states):
        raise ValueError(f"transitions must be {states} by {states} to match start, not {np.shape(transitions)}.")
    if emitted.ndim != 2 or len(emitted) != states:
        raise ValueError(f"emissions must have a row for each of the {states} states, not the shape {emitted.shape}.")
    if symbols.ndim != 1 or (symbols.size and symbols.dtype.kind not in "iu"):
        raise ValueError("observations must be a sequence of whole numbers.")
    if (strays := symbols[(symbols < 0) | (symbols >= emitted.shape[1])]).size:
        raise ValueError(f"The observation {strays[0]} is not one of the symbols 0 to {emitted.shape[1] - 1}.")
    matrix = _compact(transitions)
    weights = matrix.data if issparse(matrix) else matrix
    for name, values in ("start", first), ("transitions", weights), ("emissions", emitted):
        if values.size and not (values.min() >= 0 and values.max() <= 1 + 1e-6):
            raise ValueError(f"{name} must hold probabilities between 0 and 1.")
    used, rows = np.unique(symbols.astype(np.intp), return_inverse=True)
    table = log(np.ascontiguousarray(emitted.T[used]))
    return log(first), matrix, Evidence(table, rows.astype(np.int32), np.arange(states, dtype=np.int32))


def _compact(transitions: Any) -> Any:
    """The matrix in sparse form, unless it is dense and most of its transitions are possible."""
    if issparse(transitions):
        matrix = csr_array(transitions, dtype=float, copy=True)
        matrix.sum_duplicates()
        return matrix
    dense = np.ascontiguousarray(transitions, float)
    possible = dense != 0
    if np.count_nonzero(possible) >= _SPARSE_BELOW * dense.size:
        return dense
    places = np.flatnonzero(possible)  # many times faster than SciPy's own conversion
    return csr_array((dense.ravel()[places], np.divmod(places, len(dense))), shape=dense.shape)


def _arcs(transitions: Any) -> Arcs:
    matrix = csr_array(transitions)
    return Arcs(matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32), log(matrix.data))
