"""The value that the grammar builds for some words."""

from typing import NamedTuple

from sayso_translators.dictation.fragment import Part
from sayso_translators.names.symbol import Symbol

NEVER = float("inf")
"""The cost of what cannot be."""
CUT = "\ue001"
"""Stands for the rest of a phrase that was cut short, as a word and in code."""


class Code(NamedTuple):
    text: str
    symbol: Symbol | None = None
    """What the code refers to or evaluates to, if that is known."""
    shape: str = ""
    """Its outermost construct: name, call, index, number, string, constant, group, sum, comparison, logic, …"""
    owed: float = 0
    """A cost that is due if anything follows, because a bracket was left to close itself."""
    spread: float = 0
    """How unlikely it is that a bracket which was never closed aloud reaches over all of this."""
    items: int = 1
    kind: str = "statement"
    before: tuple[Part, ...] = ()
    """The earlier statements of the same utterance."""
