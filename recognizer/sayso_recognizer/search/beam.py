"""The search itself: paths move through the network a frame at a time, and leave a lattice of links behind them.

A unit can cover several symbols, so entering one is a walk down the network and the tree of units together. That walk
may cross the end of a word, and may make a few slips of spelling.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from sayso_recognizer.features import Matrix
from sayso_recognizer.search.links import Link, linked, read_back
from sayso_recognizer.search.network import ANY_SYMBOL, NONE, Network, wide
from sayso_recognizer.search.units import Costs, UnitTree
from sayso_recognizer.search.words import EPSILON, SILENCE

LETTER = -3
"""A new word's symbol `s` has the label `LETTER - s`."""
NEW_LETTER_COST = 0.5
SLIPS_PER_UNIT = 2
SLIPS_WITHIN = 4.0
"""A slip explains what the model did write, so it is only tried on units that cost less than this."""
NEW_WITHIN = 2.5
"""Likewise for new words."""
NEW_SPLITS = 3
"""Joining what the model wrote as two words costs this many times more if the result is unknown."""
NO_UNIT = -1
FAR = 1e30


class Limits(NamedTuple):
    beam: float
    width: int
    slips: float
    """A narrower beam for slips, which would otherwise take most of the time."""
    rivalry: float
    """A path that loses to another by less than this stays in the lattice."""


class Path(NamedTuple):
    cost: float
    """So far, without the word that is under way."""
    acoustic: float
    node: int
    link: int


class Walk(NamedTuple):
    path: Path
    branch: int
    slips: int
    begins_word: bool
    may_skip: bool


@njit(cache=True, nogil=True)
def best_paths(
    costs: Matrix, network: Network, tree: UnitTree, limits: Limits, count: int, stop: NDArray[np.bool_]
) -> list[tuple[float, float, NDArray[np.int64]]]:
    """The cost, its acoustic share and the labels of the best distinct paths. Another thread may set `stop[0]`."""
    links = [Link(NONE, SILENCE, 0, NONE, 0.0, 0.0)]
    active = [(Path(0.0, 0.0, 0, 0), NO_UNIT)]
    reach = limits.beam
    for frame in costs:
        if stop[0]:
            raise InterruptedError
        moved = _advance(active, frame, network, tree, links, limits, reach)
        active, reach = _survivors(moved, network, links, limits)
    ended = _advance(active, np.empty(0, np.float32), network, tree, links, limits, limits.beam)
    return read_back([(path.cost, path.acoustic, path.link, 0, 0) for path, _ in ended], links, count)


@njit(cache=True, nogil=True)
def _cheapest_below(frame: Costs, tree: UnitTree) -> tuple[float, Costs]:
    """The cost of a blank, and for each branch that of the cheapest unit that it leads to."""
    branches, parents = tree.branch, tree.parent
    below = np.full(len(parents), np.inf, np.float32)
    for unit in range(len(frame)):
        below[branches[unit]] = min(below[branches[unit]], frame[unit])
    blank, below[0] = np.float64(below[0]), np.inf if len(frame) else 0.0
    for branch in range(len(below) - 1, 0, -1):
        below[parents[branch]] = min(below[parents[branch]], below[branch])
    return blank, below


@njit(cache=True, nogil=True)
def _advance(
    active: list[tuple[Path, int]],
    frame: Costs,
    network: Network,
    tree: UnitTree,
    links: list[Link],
    limits: Limits,
    reach: float,
) -> list[tuple[Path, int]]:
    """Every way in which the active paths can spend one more frame, with the unit that they are then in.

    An empty frame stands for the end of the utterance. This is one function because Numba counts references to every
    array at every call, which takes longer than the work.
    """
    nodes, exits, ends = network
    children, _, _, first_unit, next_unit, stay, first, later, swap, stray, doubled, run_on, letters = tree
    blank, below = _cheapest_below(frame, tree)
    moved, limit = active[:0], FAR
    for path, current in active:
        held = np.inf if current == NO_UNIT or not len(frame) else frame[current] + stay[current]
        for unit, extra in ((wide(NO_UNIT), blank), (current, held)):
            outlook = path.cost + extra + nodes[path.node]["ahead"]
            if outlook < limit:
                moved.append((_on(path, path.node, extra), unit))
                limit = min(limit, outlook + reach)

    slip_limit = active[0][0].cost + nodes[active[0][0].node]["ahead"] + limits.slips if len(active) else FAR
    walks = [Walk(Path(0.0, 0.0, 0, 0), 0, 0, False, True)][:0]
    for start, current in active + _between_words(active, frame, network, links, limits, limit - below[0]):
        walks.append(Walk(start, 0, 0, False, True))
        while len(walks):
            path, branch, slips, begins_word, may_skip = walks.pop()
            node, cheapest, at_root = nodes[path.node], below[branch], path.node < len(ends)
            is_new, outlook = node["symbol"] == ANY_SYMBOL, path.cost + node["ahead"]
            most = SLIPS_WITHIN / slips if slips else NEW_WITHIN if is_new and branch else FAR
            if outlook + cheapest >= limit or cheapest > most:
                continue
            begins_word = begins_word or (at_root and branch == 0)

            # Stop here. A unit that stopped at a root would hide the beginning of a word from the next one.
            if at_root and not len(frame) and outlook + ends[path.node] < limit:
                moved.append((Path(path.cost + ends[path.node], path.acoustic, path.node, path.link), current))
                limit = min(limit, outlook + ends[path.node] + reach)
            unit = first_unit[branch] if branch and not at_root else NONE
            while unit != NONE:
                extra = np.float64(
                    frame[unit] + (first[unit] if begins_word else later[unit] * (1 + NEW_SPLITS * is_new))
                )
                if outlook + extra < limit and unit != current and frame[unit] <= most:
                    moved.append((_on(path, path.node, extra), unit))
                    limit = min(limit, outlook + extra + reach)
                unit = next_unit[unit]
            room = limit - path.cost

            # End a word, or follow an epsilon arc. Between units, that has been done for all paths at once.
            index = node["exit"] if branch or slips else NONE
            while index != NONE:
                way = exits[index]
                index, word = way["next"], wide(way["word"])
                extra = way["acoustic"] + (run_on if branch and not at_root else 0.0)
                if way["language"] + extra + cheapest < min(room, slip_limit - path.cost) and (may_skip or not at_root):
                    link = path.link
                    if word not in (EPSILON, SILENCE):
                        link = len(links)
                        links.append(linked(path.link, links[path.link], word))
                    cost = path.cost + way["language"] + extra
                    after = Path(cost, path.acoustic + extra, wide(way["target"]), link)
                    walks.append(Walk(after, branch, slips, begins_word, not at_root))

            # Take the next symbol as it is, left out, or swapped for another.
            near = SLIPS_WITHIN / (slips + 1)
            slip_room = min(limit, slip_limit) - path.cost
            may_slip = slips < SLIPS_PER_UNIT and letters > 0 and cheapest <= near and not is_new
            following = path.node if is_new else wide(node["child"])
            while following != NONE:
                child = nodes[following]
                symbol, spare = child["symbol"], room - child["ahead"]
                if cheapest < spare and symbol == ANY_SYMBOL:
                    for letter in range(letters if cheapest <= NEW_WITHIN else 0):
                        deeper = wide(children[branch, letter])
                        if deeper != NONE and below[deeper] < min(spare, NEW_WITHIN):
                            links.append(linked(path.link, links[path.link], LETTER - letter))
                            after = Path(path.cost + NEW_LETTER_COST, path.acoustic, following, len(links) - 1)
                            walks.append(Walk(after, deeper, slips, begins_word, True))
                elif cheapest < spare:
                    deeper = wide(children[branch, symbol])
                    if deeper != NONE and below[deeper] < spare:
                        walks.append(Walk(_on(path, following, 0.0), deeper, slips, begins_word, True))
                    spare = slip_room - child["ahead"]
                    if may_slip and cheapest < spare:
                        extra = doubled if symbol == node["symbol"] else stray[symbol]
                        if extra + cheapest < spare:
                            walks.append(Walk(_on(path, following, extra), branch, slips + 1, begins_word, True))
                        for letter in range(letters):
                            extra, deeper = np.float64(swap[symbol, letter]), wide(children[branch, letter])
                            if extra < spare and deeper != NONE and below[deeper] < min(spare - extra, near):
                                walks.append(Walk(_on(path, following, extra), deeper, slips + 1, begins_word, True))
                following = NONE if is_new else wide(child["sibling"])

            # Pass over a symbol that the word does not have.
            for letter in range(letters if may_slip and not at_root and cheapest + node["ahead"] < slip_room else 0):
                extra, deeper = (
                    doubled if letter == node["symbol"] else stray[letter],
                    wide(children[branch, letter]),
                )
                if deeper != NONE and below[deeper] < min(slip_room - node["ahead"] - extra, near):
                    walks.append(Walk(_on(path, path.node, extra), deeper, slips + 1, begins_word, True))
    return moved


@njit(cache=True, nogil=True)
def _between_words(
    paths: list[tuple[Path, int]], frame: Costs, network: Network, links: list[Link], limits: Limits, limit: float
) -> list[tuple[Path, int]]:
    """The best path into each state that can be reached by ending a word, by an epsilon arc, or by both."""
    # The unit that a path is in only keeps it from entering that unit anew. If that is unlikely, it can be forgotten.
    loose = [(path, unit if len(frame) and frame[unit] < NEW_WITHIN else NO_UNIT) for path, unit in paths]
    ended = _left([entry for entry in loose if entry[0].node >= len(network.ends)], network, links, limit)
    ended = _survivors(ended, network, links, limits)[0]
    roots = ended + [entry for entry in loose if entry[0].node < len(network.ends)]
    return _survivors(ended + _left(roots, network, links, limit), network, links, limits)[0]


@njit(cache=True, nogil=True)
def _left(paths: list[tuple[Path, int]], network: Network, links: list[Link], limit: float) -> list[tuple[Path, int]]:
    nodes, exits, _ = network
    left = paths[:0]
    for path, unit in paths:
        index = nodes[path.node]["exit"]
        while index != NONE:
            way = exits[index]
            index, word, link = way["next"], wide(way["word"]), path.link
            cost = path.cost + way["language"] + way["acoustic"]
            if cost < limit:
                if word not in (EPSILON, SILENCE):
                    links.append(linked(link, links[link], word))
                    link = len(links) - 1
                left.append((Path(cost, path.acoustic + way["acoustic"], wide(way["target"]), link), unit))
    return left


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


@njit(cache=True, nogil=True, inline="always")
def _on(path: Path, node: int, acoustic: float) -> Path:
    return Path(path.cost + acoustic, path.acoustic + acoustic, node, path.link)
