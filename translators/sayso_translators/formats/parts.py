"""A file as a tree of parts. A language's `parts.scm` finds them, and without one each line is a part.

@entry @item @section @paragraph @tag @attribute …   the part, and its kind
@name @value                                         what it is called, and what it holds
@opening @closing @closing_name                      the two tags of an element
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from tree_sitter import Language as Syntax
from tree_sitter import Node, Query, QueryCursor, QueryError

from sayso_translators.core.document import Document, Span
from sayso_translators.core.language import Language
from sayso_translators.formats.habits import format_of
from sayso_translators.structure.lines import trimmed

LONGEST_LINE = 2000

_FIELDS = ("name", "value", "opening", "closing", "closing_name")
_CLOSER = re.compile(r"[)\]}]+[;,]?$|(?:end|fi|done|esac)\b")


@dataclass(eq=False)
class Part:
    kind: str
    span: Span
    name: Span | None = None
    value: Span | None = None
    """With its quotes or brackets."""
    opening: Span | None = None
    closing: Span | None = None
    closing_name: Span | None = None
    parent: Part | None = field(default=None, repr=False)
    children: list[Part] = field(default_factory=list, repr=False)

    def outwards(self) -> Iterator[Part]:
        """Itself, and the parts that hold it."""
        part: Part | None = self
        while part:
            yield part
            part = part.parent

    def inwards(self) -> Iterator[Part]:
        """Itself and all that it holds, in order."""
        waiting = [self]
        while waiting:
            yield (part := waiting.pop())
            waiting += reversed(part.children)

    def innermost(self, span: Span) -> Part:
        part = self
        while inner := next((child for child in part.children if holds(child.span, span)), None):
            part = inner
        return part

    @property
    def siblings(self) -> list[Part]:
        """Those of its kind, itself included."""
        return [part for part in self.parent.children if part.kind == self.kind] if self.parent else [self]

    def neighbour(self, step: int) -> Part | None:
        siblings = self.siblings
        index = siblings.index(self) + step
        return siblings[index] if 0 <= index < len(siblings) else None


def holds(outer: Span | None, inner: Span) -> bool:
    return outer is not None and outer.start <= inner.start and inner.end <= outer.end


def is_plain(part: Part) -> bool:
    """Whether it holds one value, and no other parts."""
    return bool(part.value) and not any(child.kind in ("entry", "item", "tag", "line") for child in part.children)


def text_of(document: Document, span: Span | None) -> str:
    return document.text[slice(*span)] if span else ""


def text_before(document: Document, offset: int) -> str:
    """From the start of its line."""
    return document.text[document.line_at(offset).start : offset]


def text_after(document: Document, offset: int) -> str:
    """To the end of its line."""
    return document.text[offset : document.line_at(offset).end]


def is_blank_at(document: Document, offset: int) -> bool:
    return not text_of(document, document.line_at(offset)).strip()


def has_parts(document: Document) -> bool:
    return document.language.is_text or _query_for(document) is not None


def outline(document: Document, regions: Sequence[Span]) -> Part:
    """The whole file, with the parts that touch some regions. Reading all of a long file would take too long."""
    query = _query_for(document)
    found = list(_parsed(document, query, regions) if query else _lines(document, regions))
    found += [inner for part in found for inner in _patterned(document, part)]
    root = around = Part("file", Span(0, len(document.text)))
    for part in sorted(found, key=lambda part: (part.span.start, -part.span.end)):
        around = next(outer for outer in around.outwards() if holds(outer.span, part.span))
        if not _is_only_text_of(around, part):
            part.parent = around
            around.children.append(part)
            around = part
    for part in found:
        if part.kind == "item" and (label := field_of(document, part, "name")):
            part.name = label.value
    return root


def field_of(document: Document, item: Part, key: str) -> Part | None:
    """An item that is a record is called by its field `name`, and may hold a field `value`."""
    fields = (part for part in item.children if part.kind == "entry" and is_plain(part))
    return next((part for part in fields if text_of(document, part.name).strip('"') == key), None)


def _is_only_text_of(holder: Part, part: Part) -> bool:
    """A query cannot tell a list's item from the key or value of an entry, except slowly."""
    has_no_name = part.kind in ("item", "paragraph") or (part.kind == "sentence" and holder.kind != "paragraph")
    return has_no_name and part.span == part.value and part.span in (holder.name, holder.value)


def _parsed(document: Document, query: Query, regions: Sequence[Span]) -> Iterator[Part]:
    assert document.tree
    fullest: dict[tuple[str, int], dict[str, list[Node]]] = {}
    for region in regions:
        cursor = QueryCursor(query)
        cursor.set_byte_range(*region)
        for _, captures in cursor.matches(document.tree.root_node):
            kind = next(name for name in captures if name not in _FIELDS)
            key = kind, captures[kind][0].id
            fullest[key] = max(fullest.get(key, {}), captures, key=len)
    for (kind, _), captures in fullest.items():
        spans = {name: _without_comments(document, nodes[0]) for name, nodes in captures.items()}
        span = spans.pop(kind)
        part = Part(kind, span)
        vars(part).update(spans)
        if part.opening and part.closing:
            part.value = trimmed(document.text, Span(part.opening.end, part.closing.start))
        elif part.opening:
            part.span = part.opening
        elif not (part.name or part.value):
            part.value = span
        if span.start < span.end:
            yield part


def _without_comments(document: Document, node: Node) -> Span:
    """Parsers count the comments and blank lines after a block as part of it."""
    start, end = node.byte_range
    text = document.text[start : min(end, start + 200)]
    if end - start < 200 and "#" not in text and text == text.strip():
        return Span(start, end)
    while True:
        while end > start and document.text[end - 1].isspace():
            end -= 1
        last = node.descendant_for_byte_range(max(end - 1, start), end)
        if not last or last.type != "comment" or last.start_byte >= end:
            break
        end = last.start_byte
    while start < end and document.text[start].isspace():
        start += 1
    return Span(start, end)


def _patterned(document: Document, part: Part) -> Iterator[Part]:
    for kind, pattern in format_of(document.language).patterns.get(part.kind, {}).items():
        for match in re.compile(pattern).finditer(document.text, *(part.value or part.span)):
            yield _matched(kind, Span(*match.span()), match)


def _matched(kind: str, span: Span, match: re.Match[str] | None) -> Part:
    groups = match.groupdict() if match else {}
    name, value = (Span(*match.span(key)) if match and groups.get(key) else None for key in ("name", "value"))
    return Part(kind, span, name, value if name or value else span)


def _lines(document: Document, regions: Sequence[Span]) -> Iterator[Part]:
    """A line takes in the deeper ones below it, and the bracket or word that closes them."""
    patterns = [re.compile(pattern) for pattern in format_of(document.language).lines]
    for region in regions:
        opened: list[tuple[int, Part]] = []
        for line in _filled_lines(document, region):
            depth, text = line.start - document.line_at(line.start).start, text_of(document, line)
            closes = bool(_CLOSER.match(text))
            opened = [(level, part) for level, part in opened if level < depth + closes]
            for _, part in opened:
                part.span = Span(part.span.start, line.end)
            if closes:
                opened = [(level, part) for level, part in opened if level < depth]
                continue
            head = Span(line.start, min(line.end, line.start + LONGEST_LINE))
            match = next(filter(None, (pattern.match(document.text, *head) for pattern in patterns)), None)
            yield (part := _matched("line", line, match))
            opened.append((depth, part))


def _filled_lines(document: Document, region: Span) -> Iterable[Span]:
    """Without their indentation, and without the comma that ends an item."""
    start, end = document.line_at(region.start).start, document.line_at(region.end).end
    for match in re.compile(r"[^\s\ufeff](?:[^\r\n]*\S)?").finditer(document.text, start, end):
        yield Span(match.start(), match.end() - (match[0].endswith(",") and len(match[0]) > 1))


def _query_for(document: Document) -> Query | None:
    """A file that is too much for its parser is read by lines."""
    query = _query(document.language, document.syntax)
    return query if query and document.tree else None


@cache
def _query(language: Language, syntax: Syntax | None) -> Query | None:
    source = language.data("parts.scm")
    try:
        return Query(syntax, source) if syntax and source else None
    except QueryError:
        return None  # This variant has no such parts, as a `.ts` file has no tags.
