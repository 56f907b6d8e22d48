"""Spells out a word graph: each state becomes a prefix tree of the words that leave it."""

from collections.abc import Callable
from typing import NamedTuple, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from sayso_recognizer.search.words import EPSILON, NEW_WORD, SILENCE, Spellings, WordGraph

NONE = -1
ANY_SYMBOL = -2

wide = cast(Callable[[object], int], np.int64)
"""The arrays hold 32-bit numbers, and Numba wants one width for each variable and field."""

NODE = np.dtype([("symbol", "i4"), ("child", "i4"), ("sibling", "i4"), ("exit", "i4"), ("ahead", "f4")])
"""`ahead` is the least that a word through this node costs. Nodes 0 to `states` are the roots."""
EXIT = np.dtype([("word", "i4"), ("target", "i4"), ("next", "i4"), ("language", "f4"), ("acoustic", "f4")])
"""A word that ends at a node, or an epsilon arc from a root."""


class Network(NamedTuple):
    nodes: NDArray[np.void]
    exits: NDArray[np.void]
    ends: NDArray[np.float32]


def spelled_out(graph: WordGraph, spellings: Spellings) -> Network:
    silences = np.zeros(len(graph.ends) if spellings.forms[SILENCE + 1] else 0, graph.arcs.dtype)
    silences["source"] = silences["target"] = np.arange(len(silences))
    arcs = np.concatenate([graph.arcs, silences, _closure(graph.arcs[graph.arcs["word"] == EPSILON], len(graph.ends))])
    arcs = arcs[(arcs["word"] != EPSILON) | (np.arange(len(arcs)) >= len(graph.arcs))]
    words = arcs["word"].clip(min=SILENCE)
    forms = np.diff(spellings.forms)[words].sum() + len(arcs)
    symbols = np.diff(spellings.starts[spellings.forms])[words].sum() + len(arcs)
    nodes, exits = np.empty(len(graph.ends) + symbols, NODE), np.empty(forms, EXIT)
    _grow(nodes, exits, len(graph.ends), arcs, spellings)
    return Network(nodes, exits, graph.ends)


@njit(cache=True, nogil=True)
def _closure(arcs: NDArray[np.void], states: int) -> NDArray[np.void]:
    """One arc for the cheapest chain between any two states, so that the search never follows two in a row."""
    first, following = np.full(states, NONE), np.empty(len(arcs), np.int64)
    for index in range(len(arcs)):
        following[index], first[arcs[index]["source"]] = first[arcs[index]["source"]], index
    found = []
    costs = np.full(states, np.inf)
    for source in range(states):
        costs[source], reached = 0.0, [source]
        for state in reached:
            index = first[state]
            while index != NONE:
                target, cost = wide(arcs[index]["target"]), costs[state] + arcs[index]["cost"]
                if cost < costs[target] and target != source:
                    costs[target] = cost
                    reached.append(target)
                index = following[index]
        for state in reached:
            if state != source and costs[state] < np.inf:
                found.append((source, state, costs[state]))
            costs[state] = np.inf
    closed = np.empty(len(found), arcs.dtype)
    for index, (source, target, cost) in enumerate(found):
        arc = closed[index]
        arc["source"], arc["word"], arc["target"], arc["cost"] = source, EPSILON, target, cost
    return closed


@njit(cache=True, nogil=True)
def _grow(
    nodes: NDArray[np.void], exits: NDArray[np.void], states: int, arcs: NDArray[np.void], spellings: Spellings
) -> None:
    for root in range(states):
        _start(nodes, root, NONE, NONE, 0.0)
    node_count, exit_count = states, 0
    for arc in arcs:
        word = arc["word"]
        for form in range(spellings.forms[word], spellings.forms[word + 1]) if word >= 0 else range(1):
            node, extra = wide(arc["source"]), spellings.costs[form] if word >= 0 else 0.0
            if word == NEW_WORD:
                _start(nodes, node_count, ANY_SYMBOL, nodes[node]["child"], arc["cost"])
                nodes[node]["child"], node, node_count = node_count, node_count, node_count + 1
            elif word != EPSILON:
                for symbol in spellings.symbols[spellings.starts[form] : spellings.starts[form + 1]]:
                    child = wide(nodes[node]["child"])
                    while child != NONE and nodes[child]["symbol"] != symbol:
                        child = wide(nodes[child]["sibling"])
                    if child == NONE:
                        _start(nodes, node_count, symbol, nodes[node]["child"], np.inf)
                        nodes[node]["child"], child, node_count = node_count, node_count, node_count + 1
                    node = child
                    nodes[node]["ahead"] = min(nodes[node]["ahead"], arc["cost"] + extra)
            way = exits[exit_count]
            way["word"], way["target"], way["next"] = word, arc["target"], nodes[node]["exit"]
            way["language"], way["acoustic"] = arc["cost"], extra
            nodes[node]["exit"], exit_count = exit_count, exit_count + 1


@njit(cache=True, nogil=True)
def _start(nodes: NDArray[np.void], index: int, symbol: int, sibling: int, ahead: float) -> None:
    node = nodes[index]
    node["symbol"], node["child"], node["sibling"], node["exit"], node["ahead"] = symbol, NONE, sibling, NONE, ahead
