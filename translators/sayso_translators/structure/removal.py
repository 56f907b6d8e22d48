"""Takes things out of a document so that its commas, spacing and bodies stay valid."""

import re

from tree_sitter import Node

from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.structure.captures import Thing, inside, things
from sayso_translators.structure.lines import (
    blank_lines_beside,
    end_of_line_before,
    full_lines,
    stands_alone,
    start_of_line_after,
    trimmed,
)
from sayso_translators.structure.lists import items_of, neighbour, separator_beside

EXACT = frozenset(("character", "letter", "symbol", "selection", "file", "string_text", "comment_text", "inside"))
"""Kinds that go with no tidying."""


def removal(document: Document, doomed: list[Thing]) -> list[Edit]:
    """Edits, in order, that delete things which are in order."""
    edits: list[Edit] = []
    for first, last in _runs(document, doomed):
        for edit in _run_removal(document, first, last):
            done = edits[-1].end if edits else 0
            edits.append(Edit(max(edit.start, done), max(edit.end, done), edit.text))
    return edits


def _runs(document: Document, doomed: list[Thing]) -> list[tuple[Thing, Thing]]:
    """Neighbours go together, since between them they may empty a list or a body."""
    runs: list[tuple[Thing, Thing]] = []
    for thing in doomed:
        if runs and thing.start < runs[-1][1].extent.end:
            continue
        if runs and _adjacent(document, runs[-1][1], thing):
            runs[-1] = runs[-1][0], thing
        else:
            runs.append((thing, thing))
    return runs


def _adjacent(document: Document, earlier: Thing, later: Thing) -> bool:
    if earlier.node and later.node and (comma := separator_beside(earlier.node, 1)):
        return neighbour(comma, 1) == later.node
    if earlier.kind == "statement" and earlier.node:
        return neighbour(earlier.node, 1) == later.node
    same_margin = document.indentation_at(earlier.start) == document.indentation_at(later.start)
    return not document.text[earlier.extent.end : later.start].strip() and (same_margin or not earlier.node)


def _run_removal(document: Document, first: Thing, last: Thing) -> list[Edit]:
    if first.kind in EXACT:
        return [Edit(first.start, last.end, "")]
    if first.node and last.node and first.start == first.node.start_byte and last.end == last.node.end_byte:
        edits = _item_removal(document, first.node, last.node)
        if edits:
            return edits
    span = Span((first.whole or first).start, (last.whole or last).end)
    if stand_in := filler(document, span, first.kind):
        return [stand_in]
    if first.kind == "line":
        return [_line_removal(document, Span(document.line_at(span.start).start, span.end))]
    if (first.node or first.kind == "block") and span.start < span.end and stands_alone(document, span):
        return [_line_removal(document, _with_spare_blanks(document, full_lines(document, span)))]
    return [_inline_removal(document, span, span.start < first.start)]


def _item_removal(document: Document, first: Node, last: Node) -> list[Edit]:
    """Nothing if the items are not in a list that has others."""
    before, after = separator_beside(first, -1), separator_beside(last, 1)
    following = neighbour(after, 1) if after else None
    span = Span(first.start_byte, (after or last).end_byte)
    if not (before or (following and following.is_named)):
        return [Edit(*span, "")] if after and not _is_optional_list(document, first) else []
    parent = first.parent
    left = (
        len(items_of(parent)) - sum(span.start <= item.start < span.end for item in items_of(parent)) if parent else 0
    )
    # A tuple of one keeps its comma.
    keep_comma = left == 1 and parent is not None and parent.type == "tuple"
    drop_comma = [Edit(*before.byte_range, "")] if before and not after and not keep_comma else []
    if stands_alone(document, span):
        return [*drop_comma, _line_removal(document, full_lines(document, span))]
    if following and following.is_named:
        comma = [Edit(following.end_byte, following.end_byte, ",")] if keep_comma else []
        edit = _inline_removal(document, span, False)
        end = following.start_byte if not document.text[span.end : following.start_byte].strip() else edit.end
        return [Edit(span.start, end, ""), *([] if separator_beside(following, 1) else comma)]
    assert before
    if document.text[before.end_byte : span.start].strip():
        return [*drop_comma, Edit(*span, "")]
    return [Edit(before.end_byte if after or keep_comma else before.start_byte, span.end, "")]


def _is_optional_list(document: Document, item: Node) -> bool:
    span = Span(*item.byte_range)
    return any(thing.node == item for thing in things(document, "parent", span))


def filler(document: Document, span: Span, kind: str) -> Edit | None:
    """What must stand in for a span that is all of a body without braces."""
    language = document.language
    for body in things(document, "body", span):
        node = body.node
        if node is None or inside(node) or body.owner is None or span.start <= body.owner.start:
            continue
        if not language.indented_blocks:
            if document.source(node).endswith(language.terminator or "\0") and _covers(span, Span(*node.byte_range)):
                return Edit(*node.byte_range, "{}")
        elif (statements := items_of(node)) and _covers(
            span, trimmed(document.text, Span(statements[0].start, statements[-1].end))
        ):
            is_block = any(thing.node and thing.node.parent == node for thing in things(document, "statement", span))
            if is_block and (kind != "line" or document.source(node) != language.empty_body):
                return Edit(*span, language.empty_body)
    return None


def _covers(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _line_removal(document: Document, lines: Span) -> Edit:
    end = start_of_line_after(document, lines.end)
    return Edit(lines.start if end > lines.end else end_of_line_before(document, lines.start), end, "")


def _with_spare_blanks(document: Document, lines: Span) -> Span:
    """Of the gaps above and below, only one is still needed."""
    above, below = blank_lines_beside(document, lines, -1), blank_lines_beside(document, lines, 1)
    first, last = document.line_number(lines.start), document.line_number(lines.end)
    margin = len(document.indentation_at(lines.start))

    def is_outside(number: int) -> bool:
        exists = 0 <= number < len(document.line_starts)
        return not exists or len(document.indentation_at(document.line_starts[number])) < margin

    if is_outside(last + below + 1) or (above < below and not is_outside(first - above - 1)):
        first -= above
    else:
        last += below
    return Span(document.line_starts[first], document.line_span(last).end)


def _inline_removal(document: Document, span: Span, with_lead_in: bool) -> Edit:
    """One of the spaces at its sides goes too."""
    line = full_lines(document, span)
    before, after = document.text[line.start : span.start], document.text[span.end : line.end]
    left, right = len(before) - len(before.rstrip()), len(after) - len(after.lstrip())
    if re.match(r"\s*; *\S", after) and (not before.strip() or before.rstrip().endswith((";", ":"))):
        return Edit(span.start, span.end + len(after) - len(after.lstrip("; \t")), "")
    if not after.strip() and document.language.indented_blocks and before.rstrip().endswith(";"):
        return Edit(line.start + len(before.rstrip("; \t")), span.end, "")
    if not before.strip() or (right and not with_lead_in and (left or before.endswith(("(", "[", "{")))):
        return Edit(span.start, span.end + right, "")
    if with_lead_in or (re.search(r"[\w)\]};]\s+$", before) and not re.match(r"[\w(\[.]", after)):
        return Edit(span.start - left, span.end, "")
    return Edit(*span, "")
