"""A file's text, selection and syntax tree at one moment. All offsets count code points."""

from __future__ import annotations

import codecs
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from os.path import splitext
from typing import Any, NamedTuple, TypeVar

from tree_sitter import Language as Syntax
from tree_sitter import Node, Parser, Tree

from sayso_translators.core.language import Language

T = TypeVar("T")

LINE_BREAK = re.compile(r"\r\n|\r|\n")

# The parser sees one letter for each non-ASCII character, so its byte offsets are code points.
codecs.register_error("sayso-letter", lambda error: ("x" * (error.end - error.start), error.end))


class Span(NamedTuple):
    start: int
    end: int


START = Span(0, 0)


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Document:
    """Immutable. Copies made by its methods share whatever work is still valid."""

    def __init__(self, text: str, language: Language, selection: Span = START, path: str | None = None) -> None:
        self.text, self.language, self.selection, self.path = text, language, selection, path
        self.other_cursors: tuple[Span, ...] = ()
        """Only `with_cursors` sets these. Any other copy has one cursor."""
        self.first_line_break = "\n"
        """What the editor will put at the end of a line while the text has no line break to go by."""
        self._derived: dict[Callable[[Document], Any], Any] = {}
        self._earlier: dict[Callable[[Document], Any], tuple[str, Any]] = {}

    @property
    def cursor(self) -> int:
        return self.selection.end

    @property
    def selections(self) -> tuple[Span, ...]:
        return self.selection, *self.other_cursors

    def derived(self, compute: Callable[[Document], T]) -> T:
        """The result of `compute`, worked out once per text. It must not depend on the selection."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        result: T = self._derived[compute]
        return result

    def earlier(self, compute: Callable[[Document], T]) -> tuple[str, T] | None:
        """The latest older text for which `compute` was derived, and the result, for `compute` to build on."""
        return self._earlier.get(compute)

    def selecting(self, start: int, end: int | None = None) -> Document:
        copy = Document(self.text, self.language, Span(start, start if end is None else end), self.path)
        copy._derived, copy._earlier, copy.first_line_break = self._derived, self._earlier, self.first_line_break
        return copy

    def with_cursors(self, selections: Iterable[Span]) -> Document:
        """A copy with these selections, of which the first is the main one."""
        first, *others = dict.fromkeys(selections)
        copy = self.selecting(*first)
        copy.other_cursors = tuple(others)
        return copy

    def with_text(self, text: str, selection: Span) -> Document:
        if text == self.text:
            return self.selecting(*selection)
        copy = Document(text, self.language, selection, self.path)
        derived = self._derived.copy()  # Another thread may be adding to it.
        copy._earlier = self._earlier | {compute: (self.text, result) for compute, result in derived.items()}
        copy.first_line_break = self.first_line_break
        return copy

    def edited(self, edits: Iterable[Edit], selection: Span | None = None) -> Document:
        """Apply edits that do not overlap. `selection` is in the new text; by default it moves with the old."""
        edits = sorted(edits, key=lambda edit: (edit.start, edit.end))
        moved = selection or Span(shifted(self.selection.start, edits), shifted(self.selection.end, edits))
        return self.with_text(applied(self.text, edits), moved)

    @property
    def syntax(self) -> Syntax | None:
        """What parses this file, and what queries on its tree must be made for."""
        return self.language.syntax_by_extension.get(splitext(self.path or "")[1].lower(), self.language.syntax)

    @property
    def tree(self) -> Tree | None:
        """None if there is no parser for this text. Read a node's text with `source`, never `node.text`."""
        return self.derived(_parse)

    def source(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    @property
    def line_starts(self) -> list[int]:
        return self.derived(_line_starts)

    def line_number(self, offset: int) -> int:
        """Counted from 0."""
        return bisect_right(self.line_starts, offset) - 1

    def line_span(self, number: int) -> Span:
        """A line without its line break."""
        return self.line_at(self.line_starts[number])

    def line_at(self, offset: int) -> Span:
        """The line around an offset, without its line break."""
        start = self.text.rfind("\n", 0, offset) + 1
        start = self.text.rfind("\r", start, offset) + 1 or start
        end = LINE_BREAK.search(self.text, offset)
        return Span(start, end.start() if end else len(self.text))

    def indentation_at(self, offset: int) -> str:
        line = self.text[slice(*self.line_at(offset))]
        return line[: len(line) - len(line.lstrip(" \t"))]


def applied(text: str, edits: Iterable[Edit]) -> str:
    """The text after edits that are in order and do not overlap."""
    pieces, done = [], 0
    for edit in edits:
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join([*pieces, text[done:]])


def shifted(offset: int, edits: Iterable[Edit]) -> int:
    """Where an offset lies after edits that are in order. One inside an edit goes to that edit's end."""
    growth = 0
    for edit in edits:
        if offset <= edit.start:
            break
        if offset < edit.end:
            return edit.start + growth + len(edit.text)
        growth += len(edit.text) - (edit.end - edit.start)
    return offset + growth


def changed_stretch(before: str, after: str) -> Edit:
    """The one smallest edit that turns `before` into `after`."""
    limit = min(len(before), len(after))
    head = _longest(limit, lambda low, high: before[low:high] == after[low:high])
    old, new = len(before), len(after)
    tail = _longest(limit - head, lambda low, high: before[old - high : old - low] == after[new - high : new - low])
    return Edit(head, old - tail, after[head : new - tail])


def _longest(limit: int, same_between: Callable[[int, int], bool]) -> int:
    low, high = 0, limit
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if same_between(low, middle) else (low, middle - 1)
    return low


def _line_starts(document: Document) -> list[int]:
    return [0, *(match.end() for match in LINE_BREAK.finditer(document.text))]


def _parse(document: Document) -> Tree | None:
    too_deep = document.language.too_deep
    if document.syntax is None or (too_deep and too_deep.search(document.text)):
        return None
    parser, source = Parser(document.syntax), document.text.encode("ascii", "sayso-letter")
    if document.text.startswith("\ufeff"):
        source = b" " + source[1:]
    if b"\r" in source:
        source = re.sub(rb"\r(?!\n)", b"\n", source)
    old_text, old_tree = document.earlier(_parse) or ("", None)
    if old_tree is None:
        return parser.parse(source)
    start, old_end, inserted = changed_stretch(old_text, document.text)
    new_end = start + len(inserted)
    old_tree = old_tree.copy()
    points = _point(old_text, start), _point(old_text, old_end), _point(document.text, new_end)
    old_tree.edit(start, old_end, new_end, *points)
    return parser.parse(source, old_tree)


def _point(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset) - 1
