"""The forward and backward algorithms, which sum over every path."""

import math

import numpy as np
from numba import njit

from sayso_recognizer.trellis.chain import Arcs, Evidence, Floats

_NEGLIGIBLE = -14.0


@njit(cache=True, nogil=True)
def total_score(start: Floats, arcs: Arcs, evidence: Evidence) -> float:
    """The log probability of the evidence, wherever the path ends."""
    return _log_sum(_forward(start, arcs, evidence, 2)[(len(evidence.rows) - 1) % 2])


@njit(cache=True, nogil=True)
def expectations(start: Floats, arcs: Arcs, evidence: Evidence, end: Floats) -> tuple[float, Floats, Floats]:
    """The log probability of the evidence, each state's probability at each frame, and each arc's expected uses."""
    frames = len(evidence.rows)
    forward = _forward(start, arcs, evidence, frames)
    total = _log_sum(forward[-1] + end)
    occupancy, uses = np.zeros_like(forward), np.zeros(len(arcs.targets))
    if total == -np.inf:
        return total, occupancy, uses
    occupancy[-1] = np.exp(forward[-1] + end - total)
    # Each state hands its probability back to its predecessors, in the shares in which they fed it.
    for frame in range(frames - 2, -1, -1):
        emitted = evidence.table[evidence.rows[frame + 1]]
        for source in range(len(start)):
            for arc in range(arcs.offsets[source], arcs.offsets[source + 1]):
                target = arcs.targets[arc]
                if occupancy[frame + 1, target] > math.exp(_NEGLIGIBLE):
                    fed = forward[frame, source] + arcs.scores[arc] + emitted[evidence.columns[target]]
                    share = occupancy[frame + 1, target] * math.exp(fed - forward[frame + 1, target])
                    occupancy[frame, source] += share
                    uses[arc] += share
    return total, occupancy, uses


@njit(cache=True, nogil=True)
def _forward(start: Floats, arcs: Arcs, evidence: Evidence, kept: int) -> Floats:
    """The forward scores of the last `kept` frames, with frame `t` in row `t % kept`."""
    scores = np.empty((kept, len(start)))
    scores[0] = start
    for frame, row in enumerate(evidence.rows):
        after = scores[frame % kept]
        if frame:
            after[:] = -np.inf
            for source, score in enumerate(scores[(frame - 1) % kept]):
                if score > -np.inf:
                    for arc in range(arcs.offsets[source], arcs.offsets[source + 1]):
                        target = arcs.targets[arc]
                        after[target] = _log_add(after[target], score + arcs.scores[arc])
        for state in range(len(start)):
            after[state] += evidence.table[row, evidence.columns[state]]
    return scores


@njit(cache=True, nogil=True, inline="always")
def _log_add(one: float, other: float) -> float:
    high, low = max(one, other), min(one, other)
    # Beyond 37 nats the smaller term is lost to rounding anyway.
    return high + math.log(1 + math.exp(low - high)) if low > high - 37 else high


@njit(cache=True, nogil=True)
def _log_sum(scores: Floats) -> float:
    total = -np.inf
    for score in scores:
        total = _log_add(total, score)
    return total
