"""Whole statements, with all that belongs to them."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from sayso_translators.core.document import Document, Span
from sayso_translators.structure.captures import Thing, things
from sayso_translators.structure.lines import end_of_line_before, nearest_in_code, stands_alone, trimmed
from sayso_translators.structure.nearby import around

NAMED_IN_PART = ("phrase", "call", "expression", "assignment", "word")
"""Kinds by which people name the statement that they are in."""
DEFINITIONS = ("function", "method", "constructor", "class", "interface", "enum")


def extent_of(found: Sequence[Thing]) -> Span:
    return Span(found[0].start, max(thing.extent.end for thing in found))


def is_definition(document: Document, thing: Thing) -> bool:
    if thing.kind != "statement":
        return thing.kind in DEFINITIONS
    starts = (other.start for kind in DEFINITIONS for other in things(document, kind, Span(thing.start, thing.start)))
    return thing.start in starts


def with_belongings(document: Document, found: list[Thing]) -> list[Thing]:
    """A definition as the statement that it is, with its decorators, its `export` and the comments above it."""
    first = found[0]
    if first.node is None or not (is_definition(document, first) or first.kind == "property"):
        return found
    statements = statements_at(document, extent_of(found))
    if not statements or first.name is None or statements[0].node not in (first.node, first.node.parent):
        statements = found
    start, end = with_comments(document, extent_of(statements)).start, max(first.extent.end, statements[0].extent.end)
    return [first._replace(start=start, end=end, whole=None), *found[1:]]


def whole_statements(document: Document, found: list[Thing]) -> list[Thing]:
    """Some words or a call stand for their statement, where a verb works on whole lines."""
    first = found[0]
    if len(found) > 1 or first.kind not in NAMED_IN_PART:
        return found
    statements = statements_at(document, first.span)
    bodies = things(document, "body", statements[0].span) if statements else []
    has_body = any(statements[0].start < body.start < statements[0].end for body in bodies)
    is_on_first_line = statements and statements[0].start >= document.line_at(first.start).start
    return statements if statements and (is_on_first_line or not has_body) else found


def statements_at(document: Document, span: Span) -> list[Thing]:
    """The neighbouring statements that a span is, or else the innermost one that it lies in."""
    start, end = trimmed(document.text, span)
    if start == end:
        start = end = nearest_in_code(document, start)
    found = [thing for thing in things(document, "statement", Span(start, end)) if thing.node]
    touched = [thing for thing in found if thing.start < end and start < thing.end] if start < end else found
    holders = [thing for thing in touched if thing.start <= start <= thing.end]
    firsts = [*reversed(holders), *(thing for thing in touched if thing.start > start)][: len(holders) + 1]
    for first in firsts:
        run = [thing for thing in touched if _parent(thing) == _parent(first) and thing.start >= first.start]
        beyond = document.text[run[-1].end : end].strip()
        if not beyond or beyond.startswith(document.language.line_comment or "\0"):
            return run if start < end else run[:1]
    return []


def with_comments(document: Document, span: Span) -> Span:
    """A statement takes along the comment at the end of its line, and those just above it."""
    if not stands_alone(document, span):
        return span
    start, end = span.start, document.line_at(span.end).end
    while document.line_at(start).start:
        line = trimmed(document.text, document.line_at(end_of_line_before(document, start)))
        above = around(document, "comment", line.end - 1) if line.start < line.end else []
        if not above or not stands_alone(document, above[0].span) or document.text.startswith("#!", above[0].start):
            break
        start = above[0].start
    return Span(start, end if document.text[span.end : end].strip() else span.end)


def ancestors(node: Node | None) -> Iterator[Node]:
    """A node, and those around it from the inside out."""
    while node:
        yield node
        node = node.parent


def descendants(node: Node, within: Span) -> Iterator[Node]:
    """A node and all in it that touch a span, in the order of the text."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += [
            child
            for child in reversed(node.children)
            if child.start_byte <= within.end and within.start <= child.end_byte
        ]


def node_at(document: Document, span: Span) -> Node | None:
    """The smallest node that covers a span."""
    return document.tree.root_node.descendant_for_byte_range(*span) if document.tree else None


def _parent(thing: Thing) -> Node | None:
    return thing.node.parent if thing.node else None
