"""Dictated code that has not been put anywhere yet."""

from typing import NamedTuple

HOLE = "\ue000"
"""Marks an empty body, or another place where dictation goes on."""
WHOLE_LINES = ("statements", "members")


class Part(NamedTuple):
    """One statement, header or other piece. Lines are joined by line feeds, with one tab for each level."""

    kind: str
    text: str


class Fragment(NamedTuple):
    """One reading of some words. Its parts are placed in turn, as if each were said alone."""

    parts: tuple[Part, ...]
    cost: float
    words: tuple[str, ...]
    start: str
    """The grammar rule that the words were read as."""
