"""Moves statements into, out of and within blocks. A destination is a statement and its side, or "in" an empty body."""

from sayso_translators.core.document import Document, Edit, Span, shifted
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.refactoring.blocks import BLOCKS, bodies_of
from sayso_translators.refactoring.putting import gap, put_lines
from sayso_translators.refactoring.templates import dialect_of, filled
from sayso_translators.structure import Thing, around, things
from sayso_translators.structure.bindings import is_captured, within
from sayso_translators.structure.captures import fellows
from sayso_translators.structure.lines import full_lines, stands_alone
from sayso_translators.structure.removal import removal
from sayso_translators.structure.statements import extent_of, statements_at, with_comments

Destination = tuple[Thing, str]


def item_at(document: Document, span: Span) -> Thing | None:
    """The item of a list of several that a span is in."""
    found = [
        each for kind in ("parameter", "argument", "entry", "element") for each in around(document, kind, span.start)
    ]
    found = [each for each in found if span.end <= each.end and len(fellows(document, each)) > 1]
    return max(found, key=lambda each: each.start, default=None)


def outside(document: Document, found: list[Thing], kind: str, side: str) -> Destination:
    """With no side, after the block if they end it, and else before it."""
    start, end = extent_of(found)
    blocks = [each for name in _kinds(kind) for each in around(document, name, start) if each.start < start]
    if not blocks:
        raise CommandError(f"It is in no {kind.replace('any', 'block')}.")
    statement = statements_at(document, max(blocks, key=lambda block: block.start).extent)[0]
    is_last = not any(each.start >= end for each in within(document, "statement", statement.span))
    return statement, side or ("after" if is_last else "before")


def inside(document: Document, found: list[Thing], kind: str, end: str) -> Destination:
    """Of the nearest such block. With no end, at the one that is nearer."""
    span = extent_of(found)
    holder = next((body.span for body in around(document, "body", span.start)), Span(0, len(document.text)))
    blocks = [each for name in _kinds(kind) for each in things(document, name, holder)]
    blocks = [each for each in blocks if each.start >= span.end or each.end <= span.start]
    if not blocks:
        raise CommandError(f"There is no {kind.replace('any', 'block')} beside it.")
    block = min(blocks, key=lambda each: (max(each.start - span.end, span.start - each.extent.end), each.start))
    return at_edge(document, found, block, end or ("top" if block.start > span.start else "bottom"))


def at_edge(document: Document, found: list[Thing], holder: Thing | None, end: str) -> Destination:
    """Of the holder's body, or else of the body that they are in. A docstring stays first, as do a file's imports."""
    imports = [
        each
        for each in things(document, "import")
        if each.end < found[0].start and not document.indentation_at(each.start)
    ]
    if is_captured(document, "import", found[0].span) and document.indentation_at(found[0].start) and end == "top":
        return (
            (imports[-1], "after") if imports else (statements_at(document, Span(0, len(document.text)))[0], "before")
        )
    if holder is None:
        bodies = around(document, "body", found[0].start)
    else:
        bodies = [] if holder.kind == "file" else bodies_of(document, holder) or [holder]
    row = statements_at(document, bodies[0].span if bodies else Span(0, len(document.text)))
    kinds = ("docstring",) if within(document, "import", extent_of(found)) else ("docstring", "import", "package")
    row = [each for each in row if end != "top" or not any(is_captured(document, kind, each.span) for kind in kinds)]
    if holder and bodies and _is_empty(document, bodies[0]):
        return bodies[0], "in"
    if not row:
        raise CommandError("There is no statement there to put it beside.")
    return (row[0], "before") if end == "top" else (row[-1], "after")


def moved(document: Document, found: list[Thing], anchor: Thing, side: str) -> Document:
    """With their comments. They are copied first, so that the block that they leave still exists."""
    span = with_comments(document, extent_of(found))
    if anchor in found:
        raise CommandError("It is there already.")
    if not stands_alone(document, span) or not (side == "in" or stands_alone(document, anchor.span)):
        raise CommandError("A statement that shares its line can only move within that line.")
    if side == "in":
        copy = _filling(document, anchor, span)
    else:
        lines = document.text[slice(*full_lines(document, span))] + style_of(document).newline
        copy = put_lines(document, lines, with_comments(document, anchor.span), side)
        blanks = gap(document, found) or gap(document, [anchor])
        copy = Edit(copy.start, copy.end, copy.text + blanks if side == "before" else blanks + copy.text)
    cursor = copy.start + len(copy.text.rstrip())
    document = document.edited([copy], Span(cursor, cursor))
    start = shifted(span.start + 1, [copy]) - 1
    return document.edited(removal(document, [Thing("block", start, start + span.end - span.start)]))


def _is_empty(document: Document, body: Thing) -> bool:
    is_block = body.node is not None and body.node.type == dialect_of(document.language).block
    return is_block and document.text[body.start : body.end].strip() in ("", document.language.empty_body)


def _filling(document: Document, body: Thing, code: Span) -> Edit:
    assert body.node
    start, end = body.node.byte_range
    template = "$$code" if document.language.indented_blocks else "{\n\t$$code\n}"
    return Edit(start, end, filled(template, {"code": code}, document, document.indentation_at(start)))


def _kinds(kind: str) -> tuple[str, ...]:
    return BLOCKS if kind == "any" else (kind,)
