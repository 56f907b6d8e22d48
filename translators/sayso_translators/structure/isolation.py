"""Parses one indented block alone, for a file where a syntax error elsewhere has confused the parser."""

from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Parser, Range, Tree

from sayso_translators.core.brackets import missing_closers
from sayso_translators.core.document import Document, Span
from sayso_translators.core.masking import mask_of
from sayso_translators.structure.lines import trimmed

LONGEST_BLOCK = 300
"""In lines."""


class Block(NamedTuple):
    span: Span
    tree: Tree
    """Its offsets are those of the whole document."""


def isolated(document: Document, offset: int) -> Block | None:
    """The widest sound block around an offset, if the document's own tree has it wrong."""
    if document.tree is None or not document.tree.root_node.has_error:
        return None
    known, number = document.derived(_known), document.line_number(offset)
    if number not in known:
        known[number] = _isolated(document, document.tree, number)
    return known[number]


def end_of_real_text(document: Document, offset: int) -> int:
    """Where the nodes near an offset may begin to cover what was supplied to finish a line."""
    block = isolated(document, offset)
    return block.span.end if block and block.tree.root_node.end_byte > block.span.end else len(document.text)


def _known(document: Document) -> dict[int, Block | None]:
    return {}


def _isolated(document: Document, whole: Tree, number: int) -> Block | None:
    for first in reversed(list(_headers(document, number))):
        span = _block_from(document, first)
        if span is None or span.end < document.line_starts[number]:
            continue
        node = whole.root_node.descendant_for_byte_range(*span)
        if node and node.byte_range == span and not node.has_error:
            return None
        if block := _parsed(document, span, [""]):
            return block
    # A line that is still being written is read as if it were finished.
    span = trimmed(document.text, document.line_span(number))
    closers = missing_closers(mask_of(document)[slice(*span)])
    endings = [operand + closers + ending for operand in ("", " x") for ending in ("", ";", ": x", " {}")]
    return _parsed(document, span, endings) if span.start < span.end else None


def _parsed(document: Document, span: Span, endings: list[str]) -> Block | None:
    """With the first ending that leaves no error."""
    start, first, last = document.line_at(span.start).start, *map(document.line_number, span)
    source = document.text[: span.end].encode("ascii", "sayso-letter")
    for ending in endings:
        end = span.end + len(ending)
        only = Range((first, 0), (last, end - document.line_starts[last]), start, end)
        tree = Parser(document.syntax, included_ranges=[only]).parse(source + ending.encode())
        if not tree.root_node.has_error:
            return Block(span, tree)
    return None


def _headers(document: Document, number: int) -> Iterator[int]:
    """A line, and those above it that are ever less indented."""
    limit = float("inf")
    for above in range(number, max(number - LONGEST_BLOCK, -1), -1):
        margin, code = _split(document, above)
        if code and margin < limit and not code.startswith((")", "]", "}", "{")):
            limit = margin
            yield above


def _block_from(document: Document, first: int) -> Span | None:
    """A line with its decorators, the deeper lines after it and its closing brackets."""
    margin = _split(document, first)[0]
    while first and (above := _split(document, first - 1))[0] == margin and above[1].startswith("@"):
        first -= 1
    last = first
    for below in range(first + 1, len(document.line_starts)):
        depth, code = _split(document, below)
        goes_on = code.startswith((")", "]", "}", "{")) or _split(document, last)[1].startswith("@")
        if code and not (depth > margin or (depth == margin and goes_on)):
            break
        if below - first > LONGEST_BLOCK:
            return None
        last = below if code else last
    return trimmed(document.text, Span(document.line_starts[first], document.line_span(last).end))


def _split(document: Document, number: int) -> tuple[int, str]:
    line = document.text[slice(*document.line_span(number))]
    return len(line) - len(line.lstrip()), line.strip()
