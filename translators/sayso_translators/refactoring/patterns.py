"""Matches code against patterns that are themselves code, such as `return $value`.

`$name` stands for one node, and `$$name` for one or more in a row. A name that occurs twice must mean the same text.
Comments and terminators are passed over, and a body of one statement matches with or without its braces.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tree_sitter import Language as Syntax
from tree_sitter import Node, Parser

from sayso_translators.core.document import Document, Span
from sayso_translators.refactoring.templates import Values, dialect_of

_HOLE = re.compile(r"(ONE|RUN)_(\w+?)_;?")


class Shape(NamedTuple):
    """A node of a pattern."""

    type: str
    text: str
    children: tuple["Shape", ...]
    hole: str = ""
    is_run: bool = False
    is_block: bool = False


class Found(NamedTuple):
    span: Span
    values: Values
    statements: int


def shapes_of(pattern: str, document: Document) -> tuple[Shape, ...]:
    """One for each statement of a pattern, or one for an expression. None if the language has no such code."""
    return _shapes(pattern, document.syntax, document.language.terminator, dialect_of(document.language).block)


def match_at(document: Document, shapes: Sequence[Shape], node: Node) -> Found | None:
    """The match that begins with a node."""
    if not shapes[0].hole and node.type != shapes[0].type:
        return None
    row = _parts(node.parent) if node.parent and len(shapes) > 1 else [node]
    row = row[row.index(node) :] if node in row else []
    for values, used in _matches(document, shapes, row, {}):
        return Found(Span(node.start_byte, row[used - 1].end_byte), values, used)
    return None


def _matches(
    document: Document, shapes: Sequence[Shape], nodes: Sequence[Node], values: Values
) -> Iterator[tuple[Values, int]]:
    """Each way for some shapes to match the first of some nodes, with how many of those that takes."""
    if not shapes:
        yield values, 0
        return
    for length in range(1, (len(nodes) if shapes[0].is_run else len(nodes[:1])) + 1):
        for known in _bindings(document, shapes[0], nodes[:length], values):
            for more, used in _matches(document, shapes[1:], nodes[length:], known):
                yield more, length + used


def _bindings(document: Document, shape: Shape, nodes: Sequence[Node], values: Values) -> Iterator[Values]:
    first, text = nodes[0], document.text
    if shape.hole:
        span, known = Span(first.start_byte, nodes[-1].end_byte), values.get(shape.hole)
        if first.is_named and (not isinstance(known, Span) or text[slice(*known)] == text[slice(*span)]):
            yield {shape.hole: span} | values
    elif first.type == shape.type and not shape.children:
        if document.source(first) == shape.text:
            yield values
    elif first.type == shape.type or (shape.is_block and first.is_named):
        is_bare = first.type != shape.type
        inner, parts = [child for child in shape.children if not is_bare or child.text not in "{}"], _parts(first)
        parts = [first] if is_bare else parts
        yield from (more for more, used in _matches(document, inner, parts, values) if used == len(parts))


def _parts(node: Node) -> list[Node]:
    return [child for child in node.children if not child.is_extra and child.type != ";"]


@cache
def _shapes(pattern: str, syntax: Syntax, terminator: str, block: str) -> tuple[Shape, ...]:
    code = re.sub(r"\$(\$?)(\w+)", lambda hole: f"{'RUN' if hole[1] else 'ONE'}_{hole[2]}_", pattern)
    code = re.sub(r"^\t*RUN_\w+$", rf"\g<0>{terminator}", code, flags=re.MULTILINE)
    ending = terminator * Parser(syntax).parse(code.encode()).root_node.has_error
    root = Parser(syntax).parse((code + ending).encode()).root_node
    if root.has_error or (";" in code and not terminator):
        return ()
    smallest = root.descendant_for_byte_range(0, len(code))
    nodes = [smallest] if smallest and root.child_count == 1 else root.children
    return tuple(_shape(node, code + ending, block) for node in nodes)


def _shape(node: Node, code: str, block: str) -> Shape:
    text = code[slice(*node.byte_range)]
    if node.type != block and (hole := _HOLE.fullmatch(text)) and (hole[1] == "RUN" or not text.endswith(";")):
        return Shape(node.type, text, (), hole[2], hole[1] == "RUN")
    children = tuple(_shape(child, code, block) for child in _parts(node))
    return Shape(node.type, text, children, is_block=node.type == block)
