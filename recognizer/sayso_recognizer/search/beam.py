"""The search itself: paths move through the network a frame at a time, and leave a lattice of links behind them.

A unit can cover several symbols, so entering one is a walk down the network and the tree of units together. That walk
may cross the end of a word, and may make a few slips of spelling.
"""

import heapq
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from sayso_recognizer.features import Matrix
from sayso_recognizer.search.network import ANY_SYMBOL, NONE, Network
from sayso_recognizer.search.units import Costs, UnitTree
from sayso_recognizer.search.words import EPSILON, SILENCE

LETTER = -3
"""A new word's symbol `s` has the label `LETTER - s`."""
NEW_LETTER_COST = 0.5
SLIPS_PER_UNIT = 2
SLIPS_WITHIN = 5.0
"""A slip explains what the model did write, so it is only tried on units that cost less than this."""
NO_UNIT = -1
FAR = 1e30


class Limits(NamedTuple):
    beam: float
    width: int
    rivalry: float
    """A path that loses to another by less than this stays in the lattice."""


class Path(NamedTuple):
    cost: float
    """So far, without the word that is under way."""
    acoustic: float
    node: int
    link: int


class Link(NamedTuple):
    """A word or a new word's letter after `before`; or, with a `rival`, a place where two histories met."""

    before: int
    label: int
    history: int
    """A hash of the labels along the best way here."""
    rival: int
    extra: float
    extra_acoustic: float


class Walk(NamedTuple):
    path: Path
    branch: int
    slips: int
    begins_word: bool
    may_skip: bool


@njit(cache=True, nogil=True)
def best_paths(
    costs: Matrix, network: Network, tree: UnitTree, limits: Limits, count: int
) -> list[tuple[float, float, NDArray[np.int64]]]:
    """The cost, its acoustic share and the labels of the best distinct paths."""
    links = [Link(NONE, SILENCE, 0, NONE, 0.0, 0.0)]
    active = [(Path(0.0, 0.0, 0, 0), NO_UNIT)]
    reach = limits.beam
    for frame in costs:
        moved = _advance(active, frame, network, tree, links, reach)
        active, reach = _survivors(moved, network, links, limits)
    ended = [(np.inf, 0.0, 0, 0, 0)][:0]
    walks = [Walk(path, 0, 0, False, True) for path, _ in active]
    nothing = np.full(len(tree.parent), np.inf, np.float32)
    nothing[0] = 0.0
    limit = min([path.cost for path, _ in active] + [FAR]) + 2 * limits.beam
    while walks:
        walk = walks.pop()
        path = walk.path
        if path.node < len(network.ends) and network.ends[path.node] < np.inf:
            ended.append((path.cost + network.ends[path.node], path.acoustic, path.link, 0, 0))
        _branch_out(walk, walks, network, tree, nothing, links, limit)
    return _read_back(ended, links, count)


@njit(cache=True, nogil=True)
def _advance(
    active: list[tuple[Path, int]], frame: Costs, network: Network, tree: UnitTree, links: list[Link], reach: float
) -> list[tuple[Path, int]]:
    """Every way in which the active paths can spend one more frame, with the unit that they are then in."""
    below = np.full(len(tree.parent), np.inf, np.float32)
    for unit in range(len(frame)):
        below[tree.branch[unit]] = min(below[tree.branch[unit]], frame[unit])
    blank, below[0] = below[0], np.inf
    for branch in range(len(below) - 1, 0, -1):
        below[tree.parent[branch]] = min(below[tree.parent[branch]], below[branch])

    moved = active[:0]
    limit = FAR
    for path, current in active:
        held = np.inf if current == NO_UNIT else frame[current] + tree.stay[current]
        for unit, extra in ((np.int64(NO_UNIT), np.float64(blank)), (current, held)):
            outlook = path.cost + extra + network.nodes[path.node]["ahead"]
            if outlook < limit:
                moved.append((_on(path, path.node, extra), unit))
                limit = min(limit, outlook + reach)
    walks = [Walk(Path(0.0, 0.0, 0, 0), 0, 0, False, True)][:0]
    for start, current in active:
        walks.append(Walk(start, 0, 0, False, True))
        while walks:
            walk = walks.pop()
            path = walk.path
            outlook = path.cost + network.nodes[path.node]["ahead"]
            if outlook + below[walk.branch] >= limit or (walk.slips and below[walk.branch] > SLIPS_WITHIN):
                continue
            # A unit that stops at a root would hide the word's end from the next one.
            unit = tree.first_unit[walk.branch] if walk.branch and path.node >= len(network.ends) else NONE
            while unit != NONE:
                extra = frame[unit] + (tree.first[unit] if walk.begins_word else tree.later[unit])
                if outlook + extra < limit and unit != current and not (walk.slips and frame[unit] > SLIPS_WITHIN):
                    moved.append((_on(path, path.node, extra), np.int64(unit)))
                    limit = min(limit, outlook + extra + reach)
                unit = tree.next_unit[unit]
            _branch_out(walk, walks, network, tree, below, links, limit)
    return moved


@njit(cache=True, nogil=True, inline="always")
def _branch_out(
    walk: Walk, walks: list[Walk], network: Network, tree: UnitTree, below: Costs, links: list[Link], limit: float
) -> None:
    """Add the walks that are one step longer: over a symbol, a slip or the end of a word."""
    path, branch, slips, begins_word, may_skip = walk
    nodes, children = network.nodes, tree.children[branch]
    node = nodes[path.node]
    at_root = path.node < len(network.ends)
    begins_word = begins_word or (at_root and branch == 0)
    may_slip = slips < SLIPS_PER_UNIT and tree.letters > 0 and below[branch] <= SLIPS_WITHIN
    room = limit - path.cost

    index = node["exit"]
    while index != NONE:
        way = network.exits[index]
        index, word = way["next"], way["word"]
        acoustic = way["acoustic"] + (tree.run_on if branch and not at_root else 0.0)
        dropped = at_root and word != EPSILON
        allowed = may_skip if word == EPSILON else slips == 0 or not dropped
        if allowed and way["language"] + acoustic + below[branch] < room:
            link = path.link if word in (EPSILON, SILENCE) else _linked(links, path.link, word)
            after = Path(
                path.cost + way["language"] + acoustic, path.acoustic + acoustic, np.int64(way["target"]), link
            )
            walks.append(Walk(after, branch, slips + dropped, begins_word, word != EPSILON))

    spelling_anew = node["symbol"] == ANY_SYMBOL
    following = path.node if spelling_anew else np.int64(node["child"])
    while following != NONE:
        child = nodes[following]
        symbol, spare = child["symbol"], room - child["ahead"]
        if symbol == ANY_SYMBOL:
            for letter in range(tree.letters):
                if children[letter] != NONE and NEW_LETTER_COST + below[children[letter]] < spare:
                    link = _linked(links, path.link, LETTER - letter)
                    after = Path(path.cost + NEW_LETTER_COST, path.acoustic, following, link)
                    walks.append(Walk(after, np.int64(children[letter]), slips, begins_word, True))
        elif below[branch] < spare:
            if children[symbol] != NONE and below[children[symbol]] < spare:
                walks.append(Walk(_on(path, following, 0.0), np.int64(children[symbol]), slips, begins_word, True))
            if may_slip:
                extra = tree.doubled if symbol == node["symbol"] else tree.stray[symbol]
                if extra + below[branch] < spare:
                    walks.append(Walk(_on(path, following, extra), branch, slips + 1, begins_word, True))
                for letter in range(tree.letters):
                    extra = tree.swap[symbol, letter]
                    if extra < spare and children[letter] != NONE and extra + below[children[letter]] < spare:
                        after = _on(path, following, extra)
                        walks.append(Walk(after, np.int64(children[letter]), slips + 1, begins_word, True))
        following = NONE if spelling_anew else np.int64(child["sibling"])

    if may_slip and not at_root and not spelling_anew:
        for letter in range(tree.letters):
            extra = tree.doubled if letter == node["symbol"] else tree.stray[letter]
            if children[letter] != NONE and extra + below[children[letter]] < room - node["ahead"]:
                after = _on(path, path.node, extra)
                walks.append(Walk(after, np.int64(children[letter]), slips + 1, begins_word, True))


@njit(cache=True, nogil=True)
def _survivors(
    moved: list[tuple[Path, int]], network: Network, links: list[Link], limits: Limits
) -> tuple[list[tuple[Path, int]], float]:
    """The best path into each node and unit, and how far behind the best one the next frame should look."""
    if not moved:
        return moved, limits.beam
    outlooks = np.array([path.cost + network.nodes[path.node]["ahead"] for path, _ in moved])
    best = outlooks.min()
    near = np.flatnonzero(outlooks <= best + limits.beam)
    kept, places = moved[:0], {(0, 0, 0): 0}
    for index in near[np.argsort(outlooks[near])]:
        path, unit = moved[index]
        history = links[path.link].history
        if (path.node, unit, NONE) not in places:
            if len(kept) == limits.width:
                return kept, min(outlooks[index] - best + 2, limits.beam)
            places[path.node, unit, NONE] = places[path.node, unit, history] = len(kept)
            kept.append((path, unit))
        elif limits.rivalry and (path.node, unit, history) not in places:
            place = places[path.node, unit, history] = places[path.node, unit, NONE]
            winner = kept[place][0]
            extra, extra_acoustic = path.cost - winner.cost, path.acoustic - winner.acoustic
            if extra < limits.rivalry:
                links.append(Link(winner.link, SILENCE, links[winner.link].history, path.link, extra, extra_acoustic))
                kept[place] = Path(winner.cost, winner.acoustic, winner.node, len(links) - 1), unit
    return kept, limits.beam


@njit(cache=True, nogil=True)
def _read_back(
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
def _on(path: Path, node: int, acoustic: float) -> Path:
    return Path(path.cost + acoustic, path.acoustic + acoustic, node, path.link)


@njit(cache=True, nogil=True, inline="always")
def _linked(links: list[Link], before: int, label: int) -> int:
    links.append(Link(before, np.int64(label), _hashed(links[before].history, label), NONE, 0.0, 0.0))
    return len(links) - 1


@njit(cache=True, nogil=True, inline="always")
def _hashed(history: int, label: int) -> int:
    return (history * 1_000_003 + label + 1_000) & (2**62 - 1)
