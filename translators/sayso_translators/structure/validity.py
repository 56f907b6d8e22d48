"""Whether an edit has harmed code: broken its syntax, or changed what a string holds."""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache

from tree_sitter import Node

from sayso_translators.core.document import Document, Span, changed_stretch
from sayso_translators.structure.margins import spanning_strings


def breaks_syntax(before: Document, after: Document) -> bool:
    """Code that was broken already cannot be judged."""
    start, end, text = changed_stretch(before.text, after.text)
    return not _is_valid(after, Span(start, start + len(text))) and _is_valid(before, Span(start, end))


def alters_strings(before: Document, after: Document) -> bool:
    """Whether a string of several lines has appeared that was not there, as when one is indented with its code."""
    start, end, text = changed_stretch(before.text, after.text)
    old = {before.text[slice(*span)] for span in spanning_strings(before, Span(start, end))}
    new = {after.text[slice(*span)] for span in spanning_strings(after, Span(start, start + len(text)))}
    return bool(old - new and new - old)


def _is_valid(document: Document, span: Span) -> bool:
    if document.tree is None:
        return True
    root, compiles = document.tree.root_node, document.language.compiles
    if root.has_error or compiles is None:
        return not root.has_error
    # Only the top-level statements around the span are compiled, to keep long files quick.
    start, end = _top_level_start(root, span.start - 1, -1) or 0, _top_level_start(root, span.end, 1)
    code = document.text[start:end]
    for far in reversed(_far_members(root, span)):
        code = code[: far.start - start] + code[far.end - start :]
    return _verdict(compiles, code)


def _far_members(root: Node, span: Span) -> list[Span]:
    """In the class or function around a span, the lines of the statements before its neighbours, and after them."""
    outer = root.first_child_for_byte(span.start)
    body = outer and (outer.child_by_field_name("definition") or outer).child_by_field_name("body")
    if body is None or not body.start_byte < span.start <= span.end < body.end_byte:
        return []
    margin = body.start_point.column
    starts = [
        node.start_byte - margin for node in body.children if node.start_point.column == margin and not node.is_extra
    ]
    before = [start for start in starts if start < span.start][:-1]
    after = [start for start in starts if start > span.end][1:]
    return [Span(row[0], row[-1]) for row in (before, after) if row]


@lru_cache(maxsize=16)
def _verdict(compiles: Callable[[str], bool], code: str) -> bool:
    """Several checks ask about each reading, and all readings about the text as it was."""
    return compiles(code)


def _top_level_start(root: Node, offset: int, step: int) -> int | None:
    """Where the nearest unindented statement begins, at or before an offset (-1) or after it (1)."""
    nodes = root.children
    index = bisect_right(nodes, offset, key=lambda node: node.start_byte)
    near = nodes[index:] if step > 0 else reversed(nodes[:index])
    return next((node.start_byte for node in near if not node.start_point.column and not node.is_extra), None)
