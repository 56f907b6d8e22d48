"""The Viterbi algorithm: exact on dense or sparse transitions, or pruned by a beam."""

from math import isqrt

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from sayso_recognizer.trellis.chain import Arcs, Evidence, Floats, Indices, Path

_CELLS_KEPT = 1 << 25


def best_path(start: Floats, transitions: Arcs | Floats, evidence: Evidence, end: Floats) -> Path:
    """The likeliest states, or no states and minus infinity if every path is impossible.

    Only scores are stored: on the way back, one state's predecessor is cheap to find again. When the scores of all
    frames would pass 256 MB, a few frames are kept as checkpoints and the stretches between them are computed twice.
    """
    frames, states = len(evidence.rows), len(start)
    stretch = min(frames, max(isqrt(frames), _CELLS_KEPT // states, 1))
    steps = _Sparse(transitions) if isinstance(transitions, Arcs) else _Dense(transitions)
    scores = np.empty((stretch + 1, states))

    def fill(first: int, checkpoint: Floats) -> Floats:
        rows = evidence.rows[first + 1 : first + stretch + 1]
        scores[0] = checkpoint
        steps.advance(scores, evidence._replace(rows=rows))
        return scores[: len(rows) + 1]

    checkpoints = {}
    filled = (start + evidence.table[evidence.rows[0], evidence.columns])[None]
    for first in range(0, frames - 1, stretch):
        checkpoints[first] = filled[-1].copy()
        filled = fill(first, checkpoints[first])

    final = filled[-1] + end
    if final.max() == -np.inf:
        return Path(np.empty(0, np.intp), -np.inf)
    path = np.full(frames, final.argmax())
    for first in reversed(checkpoints):
        if first + stretch < frames - 1:
            filled = fill(first, checkpoints[first])
        steps.trace(filled, path[first : first + len(filled)])
    return Path(path, float(final.max()))


def beam_path(start: Floats, arcs: Arcs, evidence: Evidence, beam: float) -> Path:
    """Like `best_path`, but a state that falls `beam` nats behind the best is dropped, and costs no more time."""
    return Path(*_beam_path(start, arcs, evidence, beam))


class _Dense:
    def __init__(self, matrix: Floats) -> None:
        self._matrix = matrix
        self._ceilings = matrix.max(axis=1)

    def advance(self, scores: Floats, evidence: Evidence) -> None:
        _advance_dense(scores, self._matrix, self._ceilings, evidence)

    def trace(self, scores: Floats, path: np.ndarray) -> None:
        for frame in range(len(path) - 2, -1, -1):
            path[frame] = (scores[frame] + self._matrix[:, path[frame + 1]]).argmax()


class _Sparse:
    def __init__(self, arcs: Arcs) -> None:
        states = len(arcs.offsets) - 1
        incoming = csr_array((arcs.scores, arcs.targets, arcs.offsets), shape=(states, states)).tocsc()
        # Unsigned indices spare the compiled loops their checks for negative ones.
        self._incoming = (incoming.indptr.astype(np.uint32), incoming.indices.astype(np.uint32), incoming.data)

    def advance(self, scores: Floats, evidence: Evidence) -> None:
        _advance_sparse(scores, *self._incoming, evidence)

    def trace(self, scores: Floats, path: np.ndarray) -> None:
        _trace_sparse(scores, *self._incoming, path)


@njit(cache=True, nogil=True)
def _advance_dense(scores: Floats, matrix: Floats, ceilings: Floats, evidence: Evidence) -> None:
    for frame, row in enumerate(evidence.rows):
        before, after = scores[frame], scores[frame + 1]
        after[:] = -np.inf
        # With the most promising sources first, the rest are skipped once they cannot improve even the worst target.
        promise, worst = before + ceilings, -np.inf
        for rank, source in enumerate(np.argsort(-promise)):
            if rank % 16 == 15:
                worst = after.min()
            if promise[source] <= worst:
                break
            score, leaving = before[source], matrix[source]
            for target in range(len(after)):
                after[target] = max(after[target], score + leaving[target])
        for state in range(len(after)):
            after[state] += evidence.table[row, evidence.columns[state]]


@njit(cache=True, nogil=True)
def _advance_sparse(scores: Floats, offsets: Indices, sources: Indices, weights: Floats, evidence: Evidence) -> None:
    for frame, row in enumerate(evidence.rows):
        before, after, emitted = scores[frame], scores[frame + 1], evidence.table[row]
        for state in range(len(after)):
            best = -np.inf
            for arc in range(offsets[state], offsets[state + 1]):
                best = max(best, before[sources[arc]] + weights[arc])
            after[state] = best + emitted[evidence.columns[state]]


@njit(cache=True, nogil=True)
def _trace_sparse(scores: Floats, offsets: Indices, sources: Indices, weights: Floats, path: np.ndarray) -> None:
    for frame in range(len(path) - 2, -1, -1):
        state, best = path[frame + 1], -np.inf
        for arc in range(offsets[state], offsets[state + 1]):
            score = scores[frame, sources[arc]] + weights[arc]
            if score > best:
                best, path[frame] = score, sources[arc]


@njit(cache=True, nogil=True)
def _beam_path(start: Floats, arcs: Arcs, evidence: Evidence, beam: float) -> tuple[np.ndarray, float]:
    entering = start.copy()
    reached = np.arange(len(start), dtype=np.int32)
    count = len(start)
    parent = np.zeros(len(start), np.int32)
    survivors, parents = [], []
    for row in evidence.rows:
        states = reached[:count]
        scores = entering[states] + evidence.table[row][evidence.columns[states]]
        entering[states] = -np.inf
        if count == 0 or scores.max() == -np.inf:
            return np.empty(0, np.intp), -np.inf
        kept = (scores >= scores.max() - beam) & (scores > -np.inf)
        states, scores = states[kept], scores[kept]
        survivors.append(states)
        parents.append(parent[states])
        count = 0
        for place, state in enumerate(states):
            for arc in range(arcs.offsets[state], arcs.offsets[state + 1]):
                target, score = arcs.targets[arc], scores[place] + arcs.scores[arc]
                if score > entering[target]:
                    if entering[target] == -np.inf:
                        reached[count] = target
                        count += 1
                    entering[target], parent[target] = score, place

    path = np.empty(len(survivors), np.intp)
    place = int(scores.argmax())
    for frame in range(len(path) - 1, -1, -1):
        path[frame] = survivors[frame][place]
        place = parents[frame][place]
    return path, scores.max()
