"""Takes parts out and puts them in, with the commas, indentation and blank lines that they need."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sayso_translators.commands.step import NotNow
from sayso_translators.core.document import LINE_BREAK, Document, Edit, Span
from sayso_translators.core.style import style_of
from sayso_translators.formats.parts import Part, is_blank_at, text_before, text_of
from sayso_translators.structure.lines import end_of_line_before, full_lines, start_of_line_after

SET_APART = frozenset(("section", "paragraph", "code"))
"""The kinds of part that have blank lines around them."""
IN_LINE = frozenset(("sentence", "attribute", "link", "code_span"))

_COMMA = re.compile(r"[ \t]*,")
_REST_OF_ROW = re.compile(r"[ \t]*,?[ \t]*(?P<comment>(?:#|//|/\*|--|<!--)[^\r\n]*)?(?=[\r\n]|\Z)")
_BLANK_LINES = re.compile(r"(?:[ \t]*(?:\r\n|\r|\n))*")


class Spot(NamedTuple):
    """Where a new part goes."""

    holder: Part
    previous: Part | None
    following: Part | None
    blank: Span | None = None
    """An empty line there that it takes over."""


def beside(part: Part, side: str) -> Spot:
    assert part.parent
    if side == "before":
        return Spot(part.parent, part.neighbour(-1), part)
    return Spot(part.parent, part, part.neighbour(1))


def members(holder: Part, kind: str = "") -> list[Part]:
    """A section's sections and an element's attributes are not among what it lists."""
    return [
        part for part in holder.children if (part.kind == kind if kind else part.kind not in ("attribute", "section"))
    ]


def end_of(holder: Part, kind: str = "") -> Spot:
    return Spot(holder, next(reversed(members(holder, kind)), None), None)


def spot_in(holder: Part, document: Document, kind: str = "") -> Spot:
    """At the cursor if that is in the holder or on an empty line just below it, and otherwise last."""
    cursor, line = document.cursor, document.line_at(document.cursor)
    blank = line if is_blank_at(document, cursor) else None
    is_closed = is_bracketed(document, holder) or (
        holder.kind == "line" and text_of(document, holder.span)[-1] in ")};"
    )
    is_below = blank and not is_closed and not document.text[holder.span.end : cursor].strip()
    if not (holder.span.start < cursor < holder.span.end or (is_below and cursor >= holder.span.end)):
        return end_of(holder, kind)
    parts = members(holder, kind)
    previous = next((part for part in reversed(parts) if part.span.start <= cursor - bool(blank)), None)
    following = next((part for part in parts if part.span.start > cursor - bool(blank)), None)
    is_apart = not any(part.span.start < cursor < part.span.end for part in holder.children)
    return Spot(holder, previous, following, blank if is_apart else None)


def holder_at(root: Part, document: Document) -> Part:
    """The innermost part that a new one at the cursor would belong to."""
    cursor, line = document.cursor, document.line_at(document.cursor)
    is_blank, holder = is_blank_at(document, cursor), root
    while last := next((part for part in reversed(holder.children) if part.span.start <= cursor), None):
        if last.value and is_bracketed(document, last):
            goes_in = last.value.start < cursor < last.value.end
        elif last.kind == "tag":
            goes_in = bool(last.opening and last.closing and last.opening.end <= cursor <= last.closing.start)
        elif last.kind == "line" and not last.children:
            goes_in = is_blank and (cursor < last.span.end or text_of(document, last.span).endswith(("{", ":")))
        elif last.kind == "section" or (last.value and all(part.kind in IN_LINE for part in last.children)):
            goes_in = last.kind == "section"
        else:
            inner = column(document, last.children[0]) if last.children else column(document, last) + 1
            goes_in = cursor < last.span.end or (
                cursor - line.start >= inner if is_blank else last.span.end >= line.start
            )
        if not goes_in or last.kind in IN_LINE:
            break
        holder = last
    return holder


def is_bracketed(document: Document, part: Part) -> bool:
    is_data = part.kind in ("entry", "item") and not document.language.is_prose
    return is_data and bool(part.value) and text_of(document, part.value)[:1] in ("[", "{")


def column(document: Document, part: Part) -> int:
    return part.span.start - document.line_at(part.span.start).start


def stands_alone(document: Document, part: Part) -> bool:
    before = text_before(document, part.span.start)
    return not before.strip("\ufeff \t") and bool(_REST_OF_ROW.match(document.text, part.span.end))


def trailing_comment(document: Document, part: Part) -> Span | None:
    rest = _REST_OF_ROW.match(document.text, part.span.end)
    return Span(*rest.span("comment")) if rest and rest["comment"] else None


def removal(document: Document, part: Part, keeps_comment: bool = True) -> list[Edit]:
    text, (start, end), comma = document.text, part.span, _comma_after(document, part)
    previous = part.neighbour(-1)
    last_comma = _comma_after(document, previous) if previous and not comma and not part.neighbour(1) else None
    if not stands_alone(document, part):
        if comma or (part.neighbour(1) and part.kind not in ("attribute", "tag")):
            return [Edit(start, _after_spaces(text, comma.end if comma else end), "")]
        start = last_comma.start if last_comma else start if part.kind == "tag" else len(text[:start].rstrip())
        return [Edit(start, end, "")]
    edits = [Edit(*last_comma, "")] if last_comma else []
    if keeps_comment and (comment := trailing_comment(document, part)):
        return [*edits, Edit(start, comment.start, "")]
    start, end = full_lines(document, part.span)
    start, end = max(start, text.startswith("\ufeff")), start_of_line_after(document, end)
    gap = _BLANK_LINES.match(text, end)
    is_after_gap = not start or is_blank_at(document, end_of_line_before(document, start))
    if is_after_gap and gap:
        end = gap.end()
    if end == len(text) and text[:start].strip() and (is_after_gap or not text.endswith(("\n", "\r"))):
        kept = len(text[:start].rstrip())
        start = start_of_line_after(document, kept) if text.endswith(("\n", "\r")) else kept
    return [*edits, Edit(start, end, "")]


def inserted(
    document: Document, spot: Spot, text: str, kind: str = "", comment: str = "", also: Sequence[Edit] = ()
) -> Document:
    """With the cursor after the new part. The lines of `text` are indented as if it began in the first column.

    `also` are edits elsewhere that are made with it.
    """
    edits, at, before, after = _layout(document, spot, kind, comment)
    if any(edit.start < at.end and at.start < edit.end for edit in also):
        raise NotNow
    margin = re.sub(r"\S", " ", LINE_BREAK.split(text_before(document, at.start) + before)[-1])
    rows = LINE_BREAK.split(text)
    written = before + "\n".join([rows[0], *(margin + row if row else "" for row in rows[1:])])
    written, after = (piece.replace("\n", style_of(document).newline) for piece in (written, after))
    earlier = [*edits, *(edit for edit in also if edit.end <= at.start)]
    cursor = at.start + sum(len(edit.text) - (edit.end - edit.start) for edit in earlier) + len(written)
    return document.edited([*edits, *also, Edit(*at, written + after)], Span(cursor, cursor))


def lifted(document: Document, part: Part) -> str:
    """Its text, as `inserted` takes it."""
    depth = column(document, part)
    first, *rest = LINE_BREAK.split(text_of(document, part.span))
    return "\n".join([first, *(row[min(depth, len(row) - len(row.lstrip())) :] for row in rest)])


def _layout(document: Document, spot: Spot, kind: str, comment: str) -> tuple[list[Edit], Span, str, str]:
    """Other edits, which all come earlier; the span to replace; and what goes before and after the new part."""
    holder, previous, following, blank = spot
    model = previous or following
    if not model:
        return [], *_first_in(document, spot, kind)
    has_commas = is_bracketed(document, holder) or any(_comma_after(document, part) for part in model.siblings)
    is_row = stands_alone(document, model) and model.kind != "sentence"
    if not is_row and (has_commas or model.kind in IN_LINE or model.kind == "tag"):
        gap = ", " if has_commas else " " * (model.kind != "tag")
        at = previous.span.end if previous else model.span.start
        return [], Span(at, at), gap * bool(previous), gap * (not previous)
    edits, comma = [], "," * has_commas
    if previous and has_commas and not _comma_after(document, previous):
        edits, comma = [Edit(previous.span.end, previous.span.end, ",")], "," * bool(following)
    margin = re.sub(r"\S", " ", text_before(document, model.span.start).strip("\ufeff"))
    gap = "\n" * (1 + (kind in SET_APART or model.kind in SET_APART or _are_spaced(document, model)))
    if blank:
        ends_list = document.language.is_prose and not (following and following.kind == kind)
        above = _is_filled(document, blank, -1) and len(gap) > 1
        below = _is_filled(document, blank, 1) and (len(gap) > 1 or ends_list)
        return edits, blank, "\n" * above + margin, comma + comment + "\n" * below
    if previous:
        end = document.line_at(previous.span.end).end
        return edits, Span(end, end), gap + margin, comma + comment
    return edits, Span(model.span.start, model.span.start), "", comma + comment + gap + margin


def _first_in(document: Document, spot: Spot, kind: str) -> tuple[Span, str, str]:
    holder, blank = spot.holder, spot.blank
    is_flat = holder.kind in ("file", "section")
    margin = " " * column(document, holder) if holder.kind == "entry" else document.indentation_at(holder.span.start)
    indent = style_of(document).indent if re.search(r"(?m)^[ \t]+\S", document.text[:2000]) else "  "
    inner = "" if is_flat else margin + indent
    if blank:
        inner = max(inner, text_of(document, blank), key=len) if kind == "line" else inner
        return blank, "\n" * (kind in SET_APART and _is_filled(document, blank, -1)) + inner, ""
    if holder.value and (is_bracketed(document, holder) or holder.kind == "tag"):
        between = holder.value if holder.kind == "tag" else Span(holder.value.start + 1, holder.value.end - 1)
        free = Span(between.start + len(text_of(document, between).rstrip()), between.end)
        is_object = document.text[holder.value.start] == "{" and not document.language.line_comment.startswith("#")
        is_multiline = is_object or "\n" in text_of(document, between)
        return (free, "\n" + inner, "\n" + margin) if is_multiline else (free, "", "")
    if holder.kind == "file" and holder.children:
        return Span(holder.children[0].span.start, holder.children[0].span.start), "", "\n\n"
    end = document.line_at((holder.name or holder.span).end).end
    gap = "\n" * (1 + document.language.is_prose) if document.text[:end].strip() else ""
    return Span(end, end), gap + inner, ""


def _are_spaced(document: Document, part: Part) -> bool:
    """Whether each block of its kind has a blank line above it."""
    later = part.siblings[1:]
    return bool(later and all(one.children and not _is_filled(document, one.span, -1) for one in later))


def _is_filled(document: Document, span: Span, step: int) -> bool:
    """Whether the line above (-1) or below (1) has any text."""
    line = document.line_at(span.start)
    if (line.start == 0 and step < 0) or (line.end == len(document.text) and step > 0):
        return False
    offset = end_of_line_before(document, line.start) if step < 0 else start_of_line_after(document, line.end)
    return not is_blank_at(document, offset)


def _comma_after(document: Document, part: Part) -> Span | None:
    match = _COMMA.match(document.text, part.span.end) if part.kind in ("entry", "item", "line") else None
    return Span(*match.span()) if match else None


def _after_spaces(text: str, offset: int) -> int:
    while text[offset : offset + 1].isspace():
        offset += 1
    return offset
