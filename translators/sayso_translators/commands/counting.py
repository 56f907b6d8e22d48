"""Finds things by their place: the nearest, the next, the third, the inner one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from sayso_translators.commands.nearness import block_at_cursor
from sayso_translators.commands.values import Target
from sayso_translators.core.document import Document, Span
from sayso_translators.structure import Thing, around, nearest, windows
from sayso_translators.structure.captures import fellows
from sayso_translators.structure.lines import has_selection, trimmed
from sayso_translators.structure.nearby import likeliest
from sayso_translators.structure.plain import WITHIN_A_LINE, any_things, line, line_count

T = TypeVar("T")


def by_place(target: Target, document: Document, moving: bool) -> list[Thing]:
    """For a target with no name, and no other to be inside."""
    kind = target.kind
    if kind == "line":
        return _lines(target, document)
    if kind == "condition" and target.index and things_in(document, "conjunct", document.line_at(document.cursor)):
        return by_place(replace(target, kind="conjunct"), document, moving)
    if target.step:
        found = _neighbours(target, document, moving)
        return _family_of(found[0 if target.step > 0 else -1], found) if found and not moving else found
    thing = _nearest(document, kind, document.selection.start)
    if thing is None:
        return []
    if target.depth:
        return _nested(document, thing, target.depth)
    if target.index:
        return numbered(_counted_among(document, thing, target), target)
    if target.every:
        return siblings(document, thing)
    if target.count > 1:
        onward = _neighbours(replace(target, step=1, count=target.count - 1), document.selecting(*thing.extent), False)
        family = siblings(document, thing)
        # "The two fields" are both of them, wherever the cursor is.
        return family if len(family) == target.count and thing.node else _family_of(thing, [thing, *onward])
    return [thing]


def nearest_few(pool: list[Thing], document: Document, target: Target) -> list[Thing]:
    """Those in the smallest place that has enough to count: the line, the function, or else the file."""
    needed = max(2, abs(target.index or 0), target.last or 0, target.count)
    cursor = document.cursor
    functions = [function.span for function in around(document, "function", cursor)] or [block_at_cursor(document)]
    for start, end in (document.line_at(cursor), *functions):
        if len(held := [thing for thing in pool if start <= thing.start and thing.end <= end]) >= needed:
            return held
    return pool


def _counted_among(document: Document, thing: Thing, target: Target) -> list[Thing]:
    pool = siblings(document, thing)
    is_of_the_file = (thing.kind != "call" and thing.name) or thing.kind in ("import", "block", "sentence", "comment")
    return nearest_few(pool, document, target) if thing.stands_by_itself and not is_of_the_file else pool


def _nested(document: Document, thing: Thing, depth: int) -> list[Thing]:
    """The outermost of the things around one, or the innermost that is near the cursor."""
    outer = (around(document, thing.kind, thing.start) or [thing])[-1]
    if depth < 0:
        return [outer]
    inner = [other for other in things_in(document, thing.kind, outer.extent) if other != outer]
    return [likeliest(document, inner, document.cursor)] if inner else []


def siblings(document: Document, thing: Thing) -> list[Thing]:
    """The things of its kind that a thing is counted among, itself included."""
    if thing.kind in (*WITHIN_A_LINE, "conjunct"):
        return things_in(document, thing.kind, document.line_at(thing.start))
    if thing.stands_by_itself:
        return outermost(things_in(document, thing.kind, Span(0, len(document.text))))
    return fellows(document, thing)


def _nearest(document: Document, kind: str, cursor: int) -> Thing | None:
    if kind == "character":
        found = any_things(document, kind, Span(cursor, cursor))
        return next((thing for thing in found if cursor < thing.end), found[-1] if found else None)
    thing = nearest(document, kind, cursor, any_things)
    if thing and thing.node and _is_in_doubt(document, thing, cursor):
        return None
    if kind == "function" and thing and not thing.start <= cursor <= thing.end:
        # From outside any function, one that is not a method is the likelier.
        window = next(windows(document, cursor))
        methods = {method.name for method in any_things(document, "method", window)}
        free = [other for other in any_things(document, kind, window) if other.name not in methods]
        in_class = any(other.start <= cursor <= other.end for other in any_things(document, "class", window))
        return likeliest(document, free, cursor) if free and not in_class else thing
    return thing


def _is_in_doubt(document: Document, thing: Thing, cursor: int) -> bool:
    """In broken code, the nearest thing that the parser found elsewhere is not the one meant."""
    owner, here = thing.owner or thing.span, document.line_at(cursor)
    if document.tree is None or not document.tree.root_node.has_error or thing.kind == "error":
        return False
    is_apart = owner.end < here.start or here.end < owner.start
    return is_apart and bool(around(document, "error", trimmed(document.text, here).start))


def _lines(target: Target, document: Document) -> list[Thing]:
    total, here, count = line_count(document), document.line_number(document.cursor), target.count
    top = document.line_number(document.selection.start)
    if has_selection(document) and document.line_starts[here] == document.cursor:
        here -= 1
    if target.index:
        # The empty place at the end of the file has a number in the editor too.
        numbers = numbered(range(total if target.index < 0 else len(document.line_starts)), target)
    elif target.step > 0:
        numbers = list(range(here + 1, min(here + 1 + count, len(document.line_starts))))
    elif target.step < 0:
        numbers = list(range(max(top - count, 0), top))
    else:
        numbers = list(range(top, max(min(top + count, total), here + 1)))
    return [line(document, number) for number in numbers]


def numbered(pool: Sequence[T], target: Target) -> list[T]:
    assert target.index
    first, last = (
        index - 1 if index > 0 else len(pool) + index for index in (target.index, target.last or target.index)
    )
    if target.count > 1:
        first, last = (first, first + target.count - 1) if target.index > 0 else (first - target.count + 1, first)
    return list(pool[first : last + 1]) if 0 <= first <= last < len(pool) else []


def _neighbours(target: Target, document: Document, moving: bool) -> list[Thing]:
    """The next or previous few: siblings of the thing at the cursor if it has any there."""
    cursor, found = document.selection.start, []
    for window in windows(document, cursor):
        pool = any_things(document, target.kind, window)
        holders = [thing for thing in pool if thing.node and thing.start <= cursor <= thing.end]
        if holders and not holders[-1].stands_by_itself:
            family = fellows(document, holders[-1])
            if len(found := beyond(family, target, document, moving)) == target.count:
                break
        if len(found := beyond(pool, target, document, moving)) == target.count:
            break
    return found


def _family_of(thing: Thing, found: list[Thing]) -> list[Thing]:
    """A count of arguments or statements stops at the end of their list."""
    parent = thing.node and thing.node.parent
    return [other for other in found if (other.node and other.node.parent) == parent]


def beyond(pool: list[Thing], target: Target, document: Document, moving: bool) -> list[Thing]:
    """A thing that the cursor touches is the current one, except to a key like backspace."""
    start, end = document.selection
    by_key = target.kind == "character" or start < end
    if target.step > 0:
        return outermost([thing for thing in pool if thing.start >= end + (not by_key)])[: target.count]
    by_key |= target.kind in WITHIN_A_LINE and not moving
    return outermost([thing for thing in pool if thing.extent.end <= start - (not by_key)])[-target.count :]


def things_in(document: Document, kind: str, region: Span) -> list[Thing]:
    found = any_things(document, kind, region)
    if kind == "line":
        return [thing for thing in found if thing.start < len(document.text) or len(found) == 1]
    return [thing for thing in found if region.start <= thing.start and thing.end <= region.end]


def outermost(pool: list[Thing]) -> list[Thing]:
    kept: list[Thing] = []
    for thing in pool:
        if not kept or thing.start >= kept[-1].extent.end:
            kept.append(thing)
    return kept
