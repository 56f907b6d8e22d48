"""Finds the things near a place, without searching more of the file than it must."""

from collections.abc import Callable, Iterable, Iterator

from sayso_translators.core.document import Document, Span
from sayso_translators.structure.captures import BRACKETS, Thing, things
from sayso_translators.structure.lines import trimmed

FIRST_REACH = 400
OTHER_LINE = 200
"""How much farther, in characters, a thing seems for being on another line."""

Finder = Callable[[Document, str, Span], list[Thing]]


def windows(document: Document, offset: int) -> Iterator[Span]:
    """Ever wider spans around an offset. The last is the whole text."""
    reach, size = FIRST_REACH, len(document.text)
    while reach < max(offset, size - offset):
        yield Span(max(offset - reach, 0), min(offset + reach, size))
        reach *= 6
    yield Span(0, size)


def around(document: Document, kind: str, offset: int) -> list[Thing]:
    """Those that hold an offset, the innermost first."""
    found = things(document, kind, Span(offset, offset), by_owner=False)
    return [thing for thing in reversed(found) if thing.start <= offset <= thing.extent.end]


def nearest(document: Document, kind: str, offset: int, find: Finder = things) -> Thing | None:
    """The one that somebody looking at an offset would mean."""
    for window in windows(document, offset):
        if found := find(document, kind, window):
            return likeliest(document, found, offset)
    return None


def likeliest(document: Document, candidates: Iterable[Thing], offset: int) -> Thing:
    return min(candidates, key=likelihood(document, offset))


def likelihood(document: Document, offset: int) -> Callable[[Thing], tuple[float, ...]]:
    """A key that sorts first what somebody looking at an offset would mean."""
    line = document.line_at(offset)
    code = trimmed(document.text, line)
    if code.start < code.end:
        offset = min(max(offset, code.start), code.end)

    def rank(thing: Thing) -> tuple[float, ...]:
        start, end = thing.extent
        distance = max(start - offset, offset - end, 0)
        if distance and not (start <= line.end and line.start <= end):
            distance += OTHER_LINE
        owner = thing.owner or thing.extent
        bracketed = document.text[owner.start : owner.start + 1] in BRACKETS
        owned = not distance or owner.start + bracketed <= offset <= owner.end - bracketed
        return owner.end - owner.start if owned else float("inf"), distance, end - start, offset == end

    return rank
