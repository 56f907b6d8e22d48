"""The lattice that the search leaves behind it, and how the best word sequences are read from that."""

import heapq
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from sayso_recognizer.search.network import NONE


class Link(NamedTuple):
    """A word or a new word's letter after `before`; or, with a `rival`, a place where two histories met."""

    before: int
    label: int
    history: int
    """A hash of the labels along the best way here."""
    rival: int
    extra: float
    extra_acoustic: float


@njit(cache=True, nogil=True)
def read_back(
    waiting: list[tuple[float, float, int, int, int]], links: list[Link], count: int
) -> list[tuple[float, float, NDArray[np.int64]]]:
    """Each entry that waits is a cost, its acoustic share, a link, and an earlier result with how much of its end."""
    found = [(0.0, 0.0, np.empty(0, np.int64))][:0]
    seen = {NONE}
    heapq.heapify(waiting)
    while waiting and len(found) < count:
        cost, acoustic, link, parent, shared = heapq.heappop(waiting)
        backwards = [found[parent][2][-1 - index] for index in range(shared)]
        history = links[link].history
        for label in backwards[::-1]:
            history = _hashed(history, label)
        if history in seen:
            continue
        seen.add(history)
        while link:
            step = links[link]
            if step.rival == NONE:
                backwards.append(step.label)
            else:
                detour = cost + step.extra, acoustic + step.extra_acoustic, step.rival, len(found), len(backwards)
                heapq.heappush(waiting, detour)
            link = step.before
        found.append((cost, acoustic, np.array(backwards[::-1], np.int64)))
    return found


@njit(cache=True, nogil=True, inline="always")
def linked(index: int, before: Link, label: int) -> Link:
    return Link(index, label, _hashed(before.history, label), NONE, 0.0, 0.0)


@njit(cache=True, nogil=True, inline="always")
def _hashed(history: int, label: int) -> int:
    return (history * 1_000_003 + label + 1_000) & (2**62 - 1)
