"""Puts code on fewer lines, or on more."""

import re
from itertools import pairwise

from tree_sitter import Node

from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.structure import things
from sayso_translators.structure.captures import inside
from sayso_translators.structure.lines import full_lines, stands_alone, trimmed
from sayso_translators.structure.lists import items_of, separator_beside
from sayso_translators.structure.margins import at_margin, lines_in_strings
from sayso_translators.structure.statements import ancestors, descendants, node_at, statements_at


def joined(document: Document, lines: Span) -> Edit:
    """Comments that would swallow the code after them go to the end of the line."""
    if lines_in_strings(document, lines) & set(range(lines.start + 1, lines.end + 1)):
        raise CommandError("Joining those lines would change the text of a string.")
    marker = document.language.line_comment or "\0"
    comments = {document.line_number(thing.start): thing for thing in things(document, "comment", lines)}
    code, remarks = "", list[str]()
    for number in range(document.line_number(lines.start), document.line_number(lines.end) + 1):
        start, end = document.line_span(number)
        if (comment := comments.get(number)) and document.text.startswith(marker, comment.start):
            remarks.append(document.text[comment.start + len(marker) * bool(remarks) : end].strip())
            end = comment.start
        code = _with_piece(code, document.text[start:end].strip(), document.tree is not None)
    remark = " " * (1 + document.language.indented_blocks) * bool(code and remarks) + " ".join(remarks)
    return Edit(*lines, document.indentation_at(lines.start) + code + remark)


def _with_piece(line: str, piece: str, is_code: bool) -> str:
    if is_code and piece:
        line = line.removesuffix("," if piece[0] in ")]}" and not _is_lone_tuple(line) else "\\").rstrip()
    if (line.endswith("{") and re.match(r"[\"']|\d", piece)) or (piece[:1] == "}" and re.search(r"\{\S[^{]*$", line)):
        return line + piece
    return line + " " * bool(line and piece and line[-1] not in "([" and piece[0] not in ")].,;") + piece


def _is_lone_tuple(line: str) -> bool:
    """`(a,)` needs its comma."""
    return bool(re.search(r"(?<![\w)\]])\([^,(]*,$", line))


def spread_at(document: Document, span: Span) -> Span:
    """The list at a span that is on several lines, or else the statement there."""
    spans = [Span(*node.byte_range) for node in _lists_at(document, full_lines(document, span))]
    for each in [*spans, *(statement.span for statement in statements_at(document, span))]:
        if document.line_at(each.start).end < each.end:
            return each
    raise CommandError("There is nothing here that runs over several lines.")


def one_per_line(document: Document, span: Span, trailing_comma: bool) -> Edit:
    """Of the outermost list of several items that a span is in, or that its line has."""
    lists = _lists_from(document, full_lines(document, span))
    if not lists:
        raise CommandError("There is no list on this line to split.")
    node = min(lists, key=lambda node: (len(items_of(node)) < 2, not node.start_byte <= span.end <= node.end_byte))
    if any(child.is_extra for child in node.children):
        raise CommandError("That list has comments among its items.")
    style, margin, inner = style_of(document), document.indentation_at(node.start_byte), inside(node)
    assert inner
    items = [at_margin(document, item, margin + style.indent) for item in items_of(node)]
    last = node.named_children[-1]
    # A comma after a lone item in brackets could make a tuple of it.
    comma = separator_beside(last, 1) or (trailing_comma and not items[-1].startswith("..."))
    lines = ",".join(style.newline + margin + style.indent + item for item in items)
    return Edit(*inner, lines + "," * bool(comma) + style.newline + margin)


def statements_apart(document: Document, span: Span) -> list[Edit]:
    """Gives a line of its own to each statement that shares one."""
    style, lines, edits = style_of(document), full_lines(document, span), []
    found = [thing for thing in things(document, "statement", lines) if lines.start <= thing.start < lines.end]
    for thing in found:
        before = trimmed(document.text, Span(document.line_at(thing.start).start, thing.start))
        body = thing.node and thing.node.parent
        if before.start == before.end or body is None:
            continue
        owner = body.parent.start_byte if body.parent else 0
        margin = document.indentation_at(thing.start)
        margin += style.indent * (body.parent is not None and before.start <= owner <= before.end)
        ending = document.language.indented_blocks and document.text[before.end - 1] == ";"
        edits.append(Edit(before.end - ending, thing.start, style.newline + margin))
        if (inner := inside(body)) and thing.node == body.named_children[-1] and inner.end <= lines.end:
            edits.append(Edit(thing.end, inner.end, style.newline + document.indentation_at(thing.start)))
    return edits


def declarations_apart(document: Document, span: Span) -> list[Edit]:
    """Of `int a, b;` and the like."""
    lines, newline = full_lines(document, span), style_of(document).newline
    for thing in things(document, "declaration", lines):
        commas = [child for child in thing.node.children if child.type == ","] if thing.node else []
        if commas and (first := commas[0].prev_sibling) and stands_alone(document, thing.extent):
            ending = document.language.terminator * style_of(document).terminated
            lead = ending + newline + document.text[document.line_at(thing.start).start : first.start_byte]
            return [Edit(comma.start_byte, (comma.next_sibling or comma).start_byte, lead) for comma in commas]
    return []


def calls_apart(document: Document, span: Span) -> list[Edit]:
    """Gives a line of its own to each call of a chain but the first. Python needs brackets around them."""
    style, line = style_of(document), full_lines(document, span)
    calls = [call for call in things(document, "call", line) if line.start <= call.start and call.end <= line.end]
    chains = [[call for call in calls if call.start == start] for start in sorted({call.start for call in calls})]
    chain = max(chains, key=len)[::-1] if chains else []
    dots = [inner.end for inner, _ in pairwise(chain) if document.text.startswith(".", inner.end)]
    if not dots:
        raise CommandError("There is no chain of calls on this line.")
    margin = style.newline + document.indentation_at(line.start)
    edits = [Edit(dot, dot, margin + style.indent) for dot in dots]
    if document.language.indented_blocks:
        start, end = chain[-1].span
        edits += [Edit(start, start, f"({margin}{style.indent}"), Edit(end, end, f"{margin})")]
    return edits


def _lists_from(document: Document, lines: Span) -> list[Node]:
    """Those that open on some lines, the outer before the inner."""
    nodes = descendants(document.tree.root_node, lines) if document.tree else ()
    return [node for node in nodes if lines.start <= node.start_byte <= lines.end and _is_list(document, node)]


def _lists_at(document: Document, lines: Span) -> list[Node]:
    """Those that open on some lines, and then those around them."""
    holders = ancestors(node_at(document, trimmed(document.text, lines)))
    return [*_lists_from(document, lines), *(node for node in holders if _is_list(document, node))]


def _is_list(document: Document, node: Node) -> bool:
    if not inside(node) or document.text[node.start_byte] == "<" or not node.named_child_count:
        return False
    kinds = ("argument_list", "parameter_list", "element_list", "entry_list")
    is_captured = any(thing.node == node for kind in kinds for thing in things(document, kind, Span(*node.byte_range)))
    signs = {child.type for child in node.children[1:-1] if not child.is_named}
    return signs == {","} or (is_captured and not signs and not node.type.startswith("generator"))


def comment_raised(document: Document, span: Span) -> list[Edit]:
    """The comment at the end of a line goes on a line of its own, above it."""
    line = document.line_at(span.start)
    comments = [
        each
        for each in things(document, "comment", line)
        if each.end == line.end and not stands_alone(document, each.span)
    ]
    if not comments:
        raise CommandError("There is no comment at the end of this line.")
    code = trimmed(document.text, Span(line.start, comments[0].start))
    above = document.text[slice(*comments[0].span)] + style_of(document).newline + document.indentation_at(line.start)
    return [Edit(code.start, code.start, above), Edit(code.end, line.end, "")]


def comment_lowered(document: Document, span: Span) -> list[Edit]:
    """The comment on a line, or above it, goes to the end of the code under it."""
    number = document.line_number(span.start)
    for each in (number, number - 1):
        line = trimmed(document.text, document.line_span(each))
        if 0 <= each < len(document.line_starts) - 1 and any(
            comment.span == line for comment in things(document, "comment", line)
        ):
            return [joined(document, Span(document.line_starts[each], document.line_span(each + 1).end))]
    raise CommandError("There is no comment on a line of its own here.")


def with_trailing_comma(document: Document, region: Span) -> list[Edit]:
    """For the list around a region whose closing bracket has a line to itself."""
    for node in _lists_at(document, region):
        last = items_of(node)[-1]
        if document.line_at(last.end).end < node.end_byte and not document.text[last.end :].lstrip().startswith(","):
            return [Edit(last.end, last.end, ",")]
    return []


def decorators_apart(document: Document, span: Span) -> list[Edit]:
    line, newline = full_lines(document, span), style_of(document).newline
    ends = [each.end for each in things(document, "decorator", line) if line.start <= each.end < line.end]
    gaps = (re.compile(r"[ \t]*").match(document.text, end) for end in ends)
    return [Edit(*gap.span(), newline + document.indentation_at(line.start)) for gap in gaps if gap]
