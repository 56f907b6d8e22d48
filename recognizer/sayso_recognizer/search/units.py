"""A model's inventory as arrays: a prefix tree of its units, and the costs of its slips."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sayso_recognizer.acoustic import Inventory, Slips
from sayso_recognizer.search.network import NONE

Integers = NDArray[np.int32]
Costs = NDArray[np.float32]


class UnitTree(NamedTuple):
    children: Integers
    """By branch and symbol. Branch 0 is the root, and a branch comes after its parent."""
    parent: Integers
    branch: Integers
    """Where each unit ends; blanks end at the root."""
    first_unit: Integers
    next_unit: Integers
    """With `first_unit`, lists the units that end at each branch."""
    stay: Costs
    first: Costs
    later: Costs
    swap: Costs
    """By the word's symbol and the written one."""
    stray: Costs
    doubled: float
    run_on: float
    letters: int
    """The symbols below this can be swapped, and can make new words."""


@lru_cache(maxsize=4)
def unit_tree(inventory: Inventory) -> UnitTree:
    units, letters = inventory.units, len(inventory.alphabet)
    prefixes = sorted({unit.spelling[:end] for unit in units for end in range(len(unit.spelling) + 1)})
    number = {prefix: index for index, prefix in enumerate(prefixes)}
    symbols = max([letters, *(prefix[-1] + 1 for prefix in prefixes[1:])])
    children = np.full((len(prefixes), symbols), NONE, np.int32)
    for prefix in prefixes[1:]:
        children[number[prefix[:-1]], prefix[-1]] = number[prefix]
    parent = np.array([number[prefix[:-1]] for prefix in prefixes], np.int32)
    branch = np.array([number[unit.spelling] for unit in units], np.int32)
    first_unit, next_unit = np.full(len(prefixes), NONE, np.int32), np.empty(len(units), np.int32)
    for unit, end in enumerate(branch):
        next_unit[unit], first_unit[end] = first_unit[end], unit
    stay, first, later = np.array([(unit.stay, unit.first, unit.later) for unit in units], np.float32).T.copy()

    slips = inventory.slips or Slips({}, {}, np.inf, np.inf)
    swap = np.full((letters, letters), np.inf, np.float32)
    for pair, cost in slips.swapped.items():
        swap[pair] = cost
    stray = np.array([slips.stray.get(symbol, np.inf) for symbol in range(letters)], np.float32)
    lists = children, parent, branch, first_unit, next_unit
    return UnitTree(*lists, stay, first, later, swap, stray, slips.doubled, slips.run_on, letters)
