"""The parts that people name and no capture gives: a name's value, a loop's variable, what is inside something."""

import re
from collections.abc import Callable

from sayso_translators.commands import syntax
from sayso_translators.commands.values import Target
from sayso_translators.core.document import Document, Span
from sayso_translators.structure import Thing, around, nearest, things
from sayso_translators.structure.bindings import within
from sayso_translators.structure.captures import BRACKETS
from sayso_translators.structure.lines import trimmed
from sayso_translators.structure.nearby import likeliest
from sayso_translators.structure.plain import LOGICAL_SIGNS, any_things, enclosure, pairs

VALUES = ("value", "parameter_value", "assignment_value", "argument_value")
_NAMES = ("phrase", "word", "parent", "assignment_variable")
_PAIR_REACH = 2000
_FILE_MODE = re.compile(r"""["'][rwax][bt+]*["']""")
_CODE_SIGN = re.compile(r"\w\(|[=;{]")


def part_of(document: Document, place: Thing, target: Target) -> Thing | None:
    """The name, value or type that belongs to a place itself."""
    if target.kind == "rest_of_line":
        return _rest_after(document, place)
    if target.kind == "variable" and place.kind in ("for", "loop") and not target.name:
        return _loop_variable(document.selecting(place.start))
    if target.kind in PARTS and place.node and not target.name:
        found = PARTS[target.kind](document.selecting(place.start))
        return found if found and place.start <= found.start <= place.extent.end else None
    name = place.name or (place.span if place.kind in _NAMES else None)
    if name is None and place.node and place.kind.endswith(("parameter", "argument", "entry", "assignment")):
        name = Span(*syntax.name_of(place.node).byte_range)
    if name is None or target.name or target.index or (target.side and target.kind != "type"):
        return None
    if target.kind == "name":
        return Thing("phrase", *name)
    node = syntax.value_of(document, name) if target.kind in VALUES else None
    node = syntax.type_of(document, name) if target.kind in ("type", "return_type") else node
    if node is None:
        return None
    captured = (
        thing
        for thing in things(document, "value" if target.kind in VALUES else target.kind, Span(*node.byte_range))
        if thing.node == node
    )
    sign = node.prev_sibling if target.kind in VALUES else None
    whole = Span(sign.start_byte, node.end_byte) if sign and target.kind == "parameter_value" else None
    found = next(captured, None) or syntax.thing_of(target.kind, node)
    return found._replace(whole=found.whole or whole)


def contents_of(document: Document, thing: Thing) -> Thing:
    """What is inside a thing's quotes, brackets or body."""
    text = document.text
    if thing.name and thing.kind == "pair":
        return Thing("inside", *thing.name)
    for kind in ("string_text", "comment_text") if thing.kind in ("string", "comment", "docstring") else ():
        if inner := [
            other for other in any_things(document, kind, thing.span) if thing.start < other.start < thing.end
        ]:
            return inner[0]
    if BRACKETS.get(text[thing.start : thing.start + 1]) == text[thing.end - 1 : thing.end] and thing.kind != "tag":
        return Thing("inside", *trimmed(text, Span(thing.start + 1, thing.end - 1)))
    parts = (part for kind in ("body", "content", "argument_list") for part in things(document, kind, thing.span))
    return next((part for part in parts if thing.start < part.start and part.end <= thing.end), thing)


def pair_at(
    document: Document, pair: tuple[str, str], region: Span | None = None, backwards: bool = False
) -> Thing | None:
    """The nearest pair, or the first in a region. Its `name` is what lies between the signs."""
    if region is None:
        signs = enclosure(document, pair, document.cursor)
    else:
        start, end = region
        window = Span(max(start, end - _PAIR_REACH), end) if backwards else Span(start, min(end, start + _PAIR_REACH))
        held = sorted(found for found in pairs(document, pair, window) if start <= found[0].start < end)
        signs = held[-1 if backwards else 0] if held else None
    if signs is None and pair == ("[", "]"):
        return pair_at(document, ("(", ")"), region, backwards)  # In Britain, brackets are round.
    return signs and Thing("pair", signs[0].start, signs[1].end, name=Span(signs[0].end, signs[1].start))


def _variable(document: Document) -> Thing | None:
    """The name at the cursor, or else the one that the nearest assignment sets."""
    cursor, text = document.selection.start, document.text
    assigned = nearest(document, "assignment_variable", cursor)
    if assigned and assigned.owner and assigned.owner.start <= cursor <= assigned.owner.end:
        return assigned
    for word in any_things(document, "word", Span(cursor, cursor)):
        name = text[word.start : word.end]
        if word.start <= cursor <= word.end and name.isidentifier() and name not in document.language.keywords:
            return word._replace(kind="phrase")
    return assigned


def _loop_variable(document: Document) -> Thing | None:
    loop = nearest(document, "for", document.cursor)
    return loop and loop.node and syntax.thing_of("phrase", syntax.name_of(loop.node))


def _caught(document: Document, position: int) -> Thing | None:
    """In the nearest clause that catches, the type is the first word that is no keyword, and its name the last."""
    clause = nearest(document, "catch", document.cursor)
    if clause is None:
        return None
    header = Span(clause.start, contents_of(document, clause).start)
    words = (word for word in any_things(document, "word", header) if header.start <= word.start < header.end)
    names = [word for word in words if document.text[word.start : word.end] not in document.language.keywords]
    return names[position]._replace(kind="phrase") if names else None


def _thrown_type(document: Document) -> Thing | None:
    statement = nearest(document, "throw", document.cursor)
    words = any_things(document, "word", statement.span) if statement else []
    held = (word for word in words if statement and statement.start <= word.start < statement.end)
    return next((word._replace(kind="phrase") for word in held if document.text[word.start].isupper()), None)


def _definition(document: Document) -> Thing | None:
    found = [thing for kind in syntax.DEFINITIONS for thing in around(document, kind, document.cursor)]
    return likeliest(document, found, document.cursor) if found else None


def _signature(document: Document) -> Thing | None:
    function = nearest(document, "function", document.cursor)
    if function is None:
        return None
    header = document.text[function.start : contents_of(document, function).start].rstrip(" \t\r\n{")
    return Thing("phrase", function.start, function.start + len(header))


def _rest_of_line(document: Document) -> Thing:
    return Thing("selection", document.cursor, document.line_at(document.cursor).end)


def _rest_after(document: Document, place: Thing) -> Thing | None:
    start, end = trimmed(document.text, Span(place.end, document.line_at(place.end).end))
    end -= len(document.language.terminator) * document.text.endswith(document.language.terminator, start, end)
    return Thing("selection", start, end) if start < end else None


def _blank_line(document: Document) -> Thing | None:
    ends = (blank.end() for blank in re.finditer(r"^[ \t]*(?=\r?\n)", document.text, re.MULTILINE))
    here = document.line_number(document.cursor)
    point = min(ends, key=lambda end: abs(document.line_number(end) - here), default=None)
    return None if point is None else Thing("selection", point, point)


def _iterable(document: Document) -> Thing | None:
    loop = nearest(document, "for", document.cursor)
    node = loop and loop.node and (loop.node.child_by_field_name("right") or loop.node.child_by_field_name("value"))
    return syntax.thing_of("expression", node) if node else None


def _exception_type(document: Document) -> Thing | None:
    found = [thing for thing in (_caught(document, 0), _thrown_type(document)) if thing]
    return likeliest(document, found, document.cursor) if found else None


def _error_message(document: Document) -> Thing | None:
    statement = nearest(document, "throw", document.cursor)
    return next(iter(within(document, "string", statement.span)), None) if statement else None


def _junction(document: Document) -> Thing | None:
    """The nearest expression that is an `and` or an `or`."""
    sign = _nearest_that(document, "operator", lambda one: document.text[one.start : one.end] in LOGICAL_SIGNS)
    return syntax.thing_of("expression", sign.node.parent) if sign and sign.node and sign.node.parent else None


def _file_mode(document: Document) -> Thing | None:
    found = _nearest_that(document, "string", lambda one: bool(_FILE_MODE.fullmatch(document.text, *one.span)))
    return found and Thing("letter", found.start + 1, found.start + 2)


def _try_statement(document: Document) -> Thing | None:
    found = nearest(document, "try", document.cursor)
    return found and found._replace(end=found.extent.end)


def _nearest_that(document: Document, kind: str, fits: Callable[[Thing], bool]) -> Thing | None:
    def find(document: Document, kind: str, window: Span) -> list[Thing]:
        return list(filter(fits, things(document, kind, window)))

    return nearest(document, kind, document.cursor, find)


def _default_case(document: Document) -> Thing | None:
    return _nearest_that(document, "case", lambda case: document.text.startswith(("default", "case _"), case.start))


def _recursive_call(document: Document) -> Thing | None:
    names = [document.text[slice(*own.name)] for own in around(document, "function", document.cursor) if own.name]
    return _nearest_that(document, "call", lambda call: bool(call.name and document.text[slice(*call.name)] in names))


def _commented_out(document: Document) -> Thing | None:
    """The nearest run of comments that look like code."""
    first = _nearest_that(document, "comment", lambda one: bool(_CODE_SIGN.search(document.text, one.start, one.end)))
    if first is None:
        return None
    run = re.compile(rf"(?:^[ \t]*{re.escape(document.language.line_comment)}.*\n?)+", re.MULTILINE)
    held = (match for match in run.finditer(document.text) if match.start() <= first.start < match.end())
    return next((Thing("block", *trimmed(document.text, Span(*match.span()))) for match in held), first)


PARTS: dict[str, Callable[[Document], Thing | None]] = {
    "variable": _variable,
    "loop_variable": _loop_variable,
    "caught_type": lambda document: _caught(document, 0),
    "caught_variable": lambda document: _caught(document, -1),
    "thrown_type": _thrown_type,
    "exception_type": _exception_type,
    "error_message": _error_message,
    "junction": _junction,
    "iterable": _iterable,
    "file_mode": _file_mode,
    "definition": _definition,
    "signature": _signature,
    "rest_of_line": _rest_of_line,
    "blank_line": _blank_line,
    "try_statement": _try_statement,
    "default_case": _default_case,
    "recursive_call": _recursive_call,
    "commented_out": _commented_out,
}
"""How to find each of them from the cursor."""
