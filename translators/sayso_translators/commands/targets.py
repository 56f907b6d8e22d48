"""Works out which part of the document a target means."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from sayso_translators import dictation
from sayso_translators.commands.step import Step
from sayso_translators.commands.values import Target
from sayso_translators.core.document import Document, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.structure import Thing, around, nearest, windows
from sayso_translators.structure.captures import fellows, in_order
from sayso_translators.structure.lines import trimmed
from sayso_translators.structure.nearby import likeliest
from sayso_translators.structure.plain import WITHIN_A_LINE, any_things, enclosure, line, line_count

T = TypeVar("T")

STAND_INS = {
    "method": "function",
    "class": "interface",
    "declaration": "assignment",
    "element": "entry",
    "positional_argument": "argument",
    "positional_parameter": "parameter",
}
"""What a kind means in a file that has none of it."""
FEW_MATCHES = 6


def resolve(target: Target | None, step: Step, moving: bool = False) -> list[Thing]:
    """The things meant, in order. With no target, the selection, or else the cursor's line."""
    document = step.document
    if target is None:
        return [Thing("selection", *document.selection)] if _has_selection(document) else _lines(Target(), document)
    found = _unbounded(target, step, moving)
    if not found:
        raise CommandError(f"There is no {describe(target)}.")
    if target.edge:
        point = found[0].start if target.edge == "start" else found[-1].extent.end
        found = [Thing("selection", point, point)]
    return _range(found, target.until, step) if target.until else found


def stretch(target: Target | None, step: Step) -> list[Thing]:
    """Like `resolve`, but a mere place ("end of line") stands for the way there from the cursor."""
    if target and target.edge and not target.until:
        target = Target("cursor", until=target)
    return resolve(target, step)


def span_of(found: Sequence[Thing]) -> Span:
    return Span(found[0].start, max(thing.end for thing in found))


def extent_of(found: Sequence[Thing]) -> Span:
    return Span(found[0].start, max(thing.extent.end for thing in found))


def describe(target: Target) -> str:
    kind = {"this": "selection", "that": "selection", "error": "syntax error"}.get(target.kind, target.kind)
    if target.pair:
        kind = "pair of " + "".join(target.pair)
    name = f'"{" ".join(target.name)}"' if target.name else ""
    heading = {1: "next", -1: "previous"}.get(target.step, "")
    number = str(max(target.index, target.last or 0)) if target.index and target.index > 0 else ""
    parts = heading, "match for" if kind == "phrase" else kind.replace("_", " "), name, number
    return " ".join(filter(None, parts)) + (f" in {describe(target.within)}" if target.within else "")


def siblings(document: Document, thing: Thing) -> list[Thing]:
    """The things of its kind that a thing is counted among, itself included."""
    if thing.kind in WITHIN_A_LINE:
        return _in(document, thing.kind, document.line_at(thing.start))
    if thing.stands_by_itself:
        return _outermost(_in(document, thing.kind, Span(0, len(document.text))))
    return fellows(document, thing)


def _unbounded(target: Target, step: Step, moving: bool) -> list[Thing]:
    document, kind = step.document, target.kind
    if kind in ("this", "that", "cursor", "file"):
        return _pointed_at(kind, step, moving)
    if target.pair:
        signs = enclosure(document, target.pair, document.cursor)
        if signs is None:
            return []
        return [
            Thing(kind, signs[0].end, signs[1].start) if kind == "inside" else Thing(kind, signs[0].start, signs[1].end)
        ]
    region = extent_of(resolve(target.within, step)) if target.within else None
    found = _chosen(target, document, region, moving)
    if not found and kind in STAND_INS and not (target.step or target.index):
        return _chosen(replace(target, kind=STAND_INS[kind]), document, region, moving)
    return found


def _pointed_at(kind: str, step: Step, moving: bool) -> list[Thing]:
    document, written = step.document, step.memory.written
    if kind == "file":
        return [Thing(kind, 0, len(document.text))]
    span = step.situation.pointer if kind == "this" and step.situation.pointer else document.selection
    if kind == "cursor" or span.start < span.end or moving:
        return [Thing("selection", *span)]
    if kind == "that" and written and written.text == document.text:
        return [Thing("written", *written.span)]
    touched = [word for word in any_things(document, "word", span) if word.start <= span.start <= word.end]
    return touched[:1] or [line(document, document.line_number(span.start))]


def _chosen(target: Target, document: Document, region: Span | None, moving: bool) -> list[Thing]:
    kind, cursor = target.kind, document.selection.start
    if target.name or region or target.every == 2:
        region = region or Span(0, len(document.text))
        pool = _named(target, document, region) if target.name else _in(document, kind, region)
        if not pool or target.every:
            return _outermost(pool)
        if target.step:
            return _beyond(pool, target, document, moving)
        if target.index is None:
            return _from(pool, _likeliest_named(document, pool, cursor), target.count)
        return _numbered(pool, target)
    if kind == "line":
        return _lines(target, document)
    if target.step:
        found = _neighbours(target, document, moving)
        return _family_of(found[0 if target.step > 0 else -1], found) if found and not moving else found
    thing = _nearest(document, kind, cursor)
    if thing and (target.every or target.index):
        pool = siblings(document, thing)
        return pool if target.every else _numbered(pool, target)
    if thing and target.count > 1:
        onward = _neighbours(replace(target, step=1, count=target.count - 1), document.selecting(*thing.extent), False)
        return _family_of(thing, [thing, *onward])
    return [thing] if thing else []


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
    if _has_selection(document) and document.line_starts[here] == document.cursor:
        here -= 1
    if target.index:
        # The empty place at the end of the file has a number in the editor too.
        numbers = _numbered(range(total if target.index < 0 else len(document.line_starts)), target)
    elif target.step > 0:
        numbers = list(range(here + 1, min(here + 1 + count, len(document.line_starts))))
    elif target.step < 0:
        numbers = list(range(max(top - count, 0), top))
    else:
        numbers = list(range(top, max(min(top + count, total), here + 1)))
    return [line(document, number) for number in numbers]


def _numbered(pool: Sequence[T], target: Target) -> list[T]:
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
            if len(found := _beyond(family, target, document, moving)) == target.count:
                break
        if len(found := _beyond(pool, target, document, moving)) == target.count:
            break
    return found


def _family_of(thing: Thing, found: list[Thing]) -> list[Thing]:
    """A count of arguments or statements stops at the end of their list."""
    parent = thing.node and thing.node.parent
    return [other for other in found if (other.node and other.node.parent) == parent]


def _beyond(pool: list[Thing], target: Target, document: Document, moving: bool) -> list[Thing]:
    """A thing that the cursor touches is the current one, except to a key like backspace."""
    start, end = document.selection
    by_key = target.kind == "character" or start < end
    if target.step > 0:
        return _outermost([thing for thing in pool if thing.start >= end + (not by_key)])[: target.count]
    by_key |= target.kind in WITHIN_A_LINE and not moving
    return _outermost([thing for thing in pool if thing.extent.end <= start - (not by_key)])[-target.count :]


def _named(target: Target, document: Document, region: Span) -> list[Thing]:
    """The things that have these words as their name, or failing that in their name, first line or text."""
    matches = dictation.locate(target.name, document, balanced=target.kind == "phrase")
    spans = [span for span in matches if region.start <= span.start < region.end]
    if target.kind == "phrase" or not spans:
        return [Thing("phrase", *span) for span in spans]
    searched = (
        spans if len(spans) <= FEW_MATCHES or target.kind in WITHIN_A_LINE else [Span(spans[0].start, spans[-1].end)]
    )
    pool = sorted({thing for span in searched for thing in any_things(document, target.kind, span)}, key=in_order)
    starts = [span.start for span in spans]
    fits: dict[int, list[Thing]] = {}
    for thing in pool:
        held = spans[bisect_left(starts, thing.start) : bisect_left(starts, thing.end)]
        if held := [span for span in held if span.end <= thing.extent.end]:
            fits.setdefault(min(_misfit(document, thing, span) for span in held), []).append(thing)
    if not fits and target.kind == "word":
        return [Thing("phrase", *span) for span in spans]
    best = min(fits, default=0)
    # A function is known by its name, never by what it happens to contain.
    return [] if best > 1 and fits[best][0].name and not target.containing else fits.get(best, [])


def _misfit(document: Document, thing: Thing, match: Span) -> int:
    name = thing.name or thing.span
    if match == name or (thing.name is None and match.start == thing.start):
        return 0
    if thing.name and name.start <= match.start and match.end <= name.end:
        return 1
    return 2 if match.start <= document.line_at(thing.start).end else 3


def _likeliest_named(document: Document, pool: list[Thing], cursor: int) -> Thing:
    reach = sorted(pool, key=lambda thing: max(thing.start - cursor, cursor - thing.end))
    return likeliest(document, reach[:50], cursor)


def _range(found: list[Thing], until: Target, step: Step) -> list[Thing]:
    document, first = step.document, found[0]
    ends = resolve(until, step.selecting(first.start) if until.name and first.kind != "selection" else step)
    span = Span(min(first.start, ends[0].start), max(found[-1].extent.end, ends[-1].extent.end))
    if first.kind == ends[0].kind and first.kind not in ("selection", "phrase"):
        return _outermost(_in(document, first.kind, span))
    if until.kind == "line" and not until.edge and first.kind == "selection":
        return any_things(document, "line", span)
    return [Thing("selection", *span)]


def _in(document: Document, kind: str, region: Span) -> list[Thing]:
    found = any_things(document, kind, region)
    if kind == "line":
        return [thing for thing in found if thing.start < len(document.text) or len(found) == 1]
    return [thing for thing in found if region.start <= thing.start and thing.end <= region.end]


def _from(pool: list[Thing], first: Thing, count: int) -> list[Thing]:
    return _outermost(pool[pool.index(first) :])[:count]


def _outermost(pool: list[Thing]) -> list[Thing]:
    kept: list[Thing] = []
    for thing in pool:
        if not kept or thing.start >= kept[-1].extent.end:
            kept.append(thing)
    return kept


def _has_selection(document: Document) -> bool:
    return document.selection.start < document.selection.end
