"""Runs a language's `structure.scm`, in which each pattern begins in the first column.

    @kind         the thing; if one match has several, it runs from the first to the last
    @kind.name    its name
    @kind.whole   what else goes when it is deleted, such as the `extends` before a parent
    @kind.not     something that another pattern captures, but that is no such thing

A pattern's outermost node is the thing's owner: with the cursor anywhere in it, that thing is the one meant.
That takes up one of the three captures that tree-sitter allows on a node.
"""

import re
from functools import cache
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from sayso_translators.document import Document, Span
from sayso_translators.language import Language

BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">"}


class Thing(NamedTuple):
    kind: str
    start: int
    end: int
    node: Node | None = None
    """None for a thing of plain text, such as a word."""
    name: Span | None = None
    whole: Span | None = None
    owner: Span | None = None

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def extent(self) -> Span:
        """With whatever must move along with it, such as a semicolon or the `else` of an `if`."""
        return self.whole if self.whole and self.whole.start == self.start else self.span


def kinds_of(language: Language) -> frozenset[str]:
    return frozenset(_patterns(language))


def things(document: Document, kind: str, within: Span | None = None) -> list[Thing]:
    """Those that touch a span, or whose owner does. In order, the outer before the inner."""
    query = _query(document.language, kind)
    if query is None or document.tree is None:
        return []
    cursor = QueryCursor(query)
    if within:
        cursor.set_byte_range(max(within.start - 1, 0), within.end + 1)
    found: dict[Span, Thing] = {}
    excluded = set()
    for _, captures in cursor.matches(document.tree.root_node):
        excluded.update(node.id for node in captures.get(f"{kind}.not", ()))
        if kind in captures and (thing := _thing(document, kind, captures)):
            # A decorated function is captured with and without its decorators.
            known = found.get(key := thing.name or thing.span)
            if known is None or thing.start < known.start or (known.whole is None and thing.span == known.span):
                found[key] = thing
    kept = (thing for thing in found.values() if thing.node and thing.node.id not in excluded)
    return sorted(kept, key=lambda thing: (thing.start, -thing.end))


def trimmed(text: str, span: Span) -> Span:
    """Without the white space at its ends."""
    inner = text[span.start : span.end]
    start = span.end - len(inner.lstrip())
    return Span(start, start + len(inner.strip())) if start < span.end else Span(span.start, span.start)


def inside(node: Node) -> Span | None:
    """What lies between a node's own brackets, if it has any."""
    if node.child_count < 2:
        return None
    first, last = node.child(0), node.child(node.child_count - 1)
    if first and last and BRACKETS.get(first.type) == last.type:
        return Span(first.end_byte, last.start_byte)
    return None


def _thing(document: Document, kind: str, captures: dict[str, list[Node]]) -> Thing | None:
    node, text, terminator = captures[kind][0], document.text, document.language.terminator
    if node.is_missing or (node.is_extra and not node.is_error and kind not in ("comment", "docstring")):
        return None
    span, whole, name = (_covering(captures.get(kind + suffix)) for suffix in ("", ".whole", ".name"))
    assert span
    if whole:
        whole = Span(min(whole.start, span.start), max(whole.end, span.end))
    elif terminator and text.startswith(terminator, span.end) and (parent := node.parent):
        whole = Span(*parent.byte_range) if parent.byte_range == (span.start, span.end + len(terminator)) else None
    if kind in ("body", "condition") or kind.endswith("_list"):
        span = trimmed(text, inside(node) or span)
    elif terminator and kind not in ("statement", "import", "comment") and text.endswith(terminator, *span):
        span, whole = Span(span.start, span.end - len(terminator)), whole or span
    elif text[span.end - 1 : span.end].isspace():
        span = trimmed(text, span)
    return Thing(kind, *span, node, name, whole, _covering(captures.get("owner")))


def _covering(nodes: list[Node] | None) -> Span | None:
    if not nodes:
        return None
    if len(nodes) == 1:
        return Span(*nodes[0].byte_range)
    return Span(min(node.start_byte for node in nodes), max(node.end_byte for node in nodes))


@cache
def _patterns(language: Language) -> dict[str, list[str]]:
    patterns: dict[str, list[str]] = {}
    for pattern in re.split(r"^(?=[(\[\"])", language.data("structure.scm"), flags=re.MULTILINE)[1:]:
        pattern = re.sub(r"^\s*;.*", "", pattern, flags=re.MULTILINE)
        for kind in set(re.findall(r"@([a-z]\w*)", pattern)):
            patterns.setdefault(kind, []).append(f"{pattern} @owner")
    return patterns


@cache
def _query(language: Language, kind: str) -> Query | None:
    """One query for each kind, because most of a search's time goes on matches that are not wanted."""
    patterns = _patterns(language).get(kind)
    return Query(language.syntax, "\n".join(patterns)) if language.syntax and patterns else None
