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

from tree_sitter import Language as Syntax
from tree_sitter import Node, Query, QueryCursor, QueryError

from sayso_translators.core.document import Document, Span
from sayso_translators.core.language import Language
from sayso_translators.structure.isolation import end_of_real_text, isolated
from sayso_translators.structure.lines import trimmed
from sayso_translators.structure.remembering import once_per_text

BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">"}


class Thing(NamedTuple):
    kind: str
    start: int
    end: int
    node: Node | None = None
    """None for a thing of plain text, such as a word."""
    name: Span | None = None
    whole: Span | None = None
    owner_node: Node | None = None

    @property
    def owner(self) -> Span | None:
        return Span(*self.owner_node.byte_range) if self.owner_node else None

    @property
    def stands_by_itself(self) -> bool:
        """Whether it belongs to no list or body, and so is counted among all of its kind in the file."""
        return self.node is None or self.owner_node in (None, self.node) or self.whole == self.owner

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def extent(self) -> Span:
        """With whatever must move along with it, such as a semicolon or the `else` of an `if`."""
        return self.whole if self.whole and self.whole.start == self.start else self.span


def kinds_of(language: Language) -> frozenset[str]:
    return frozenset(_patterns(language))


def things(document: Document, kind: str, within: Span | None = None, by_owner: bool = True) -> list[Thing]:
    """Those that touch a span, or whose owner does. In order, the outer before the inner.

    Without `by_owner`, any that only their owner brings in may be left out, which is quicker in a long block.
    """
    found = list(_in_tree((kind, within, by_owner), document))
    near = within.start if within and not within.start <= document.cursor <= within.end else document.cursor
    if kind != "error" and (block := isolated(document, near)) and (cursor := _cursor(document, kind, within)):
        start, end = block.span
        mended = _cut_off(_matched(document, kind, cursor, block.tree.root_node), end)
        found = sorted([*(thing for thing in found if not start <= thing.start < end), *mended], key=in_order)
    return found


@once_per_text
def _in_tree(search: tuple[str, Span | None, bool], document: Document) -> list[Thing]:
    kind, within, by_owner = search
    cursor, tree = _cursor(document, kind, within), document.tree
    return _matched(document, kind, cursor, tree.root_node, None if by_owner else within) if cursor and tree else []


def _cursor(document: Document, kind: str, within: Span | None) -> QueryCursor | None:
    query = _query(document.language, document.syntax, kind)
    cursor = query and QueryCursor(query)
    if cursor and within:
        cursor.set_byte_range(max(within.start - 1, 0), within.end + 1)
    return cursor


def _cut_off(found: list[Thing], end: int) -> list[Thing]:
    """Without whatever was supplied to finish a line."""
    return [
        thing._replace(
            end=min(thing.end, end), whole=thing.whole and Span(thing.whole.start, min(thing.whole.end, end))
        )
        for thing in found
        if thing.start < end
    ]


def fellows(document: Document, thing: Thing) -> list[Thing]:
    """The things of a kind that have the same owner, in order."""
    query = _query(document.language, document.syntax, thing.kind)
    if query is None or thing.owner_node is None:
        return [thing]
    if thing.kind == "else_if":
        # With braces, each of them lies inside the one before.
        chain = _first_if(thing.owner_node)
        found = things(document, thing.kind, Span(*chain.byte_range))
        return [other for other in found if other.owner_node and _first_if(other.owner_node) == chain]
    cursor = QueryCursor(query)
    cursor.set_max_start_depth(1)  # A pattern that begins with a wildcard starts at its child.
    found = _matched(document, thing.kind, cursor, thing.owner_node)
    kin = [other for other in found if other.owner_node == thing.owner_node]
    return _cut_off(kin, end_of_real_text(document, thing.start))


def _first_if(node: Node) -> Node:
    while (parent := node.parent) and (
        parent.type == "else_clause" or node in parent.children_by_field_name("alternative")
    ):
        node = parent
    return node


def _matched(document: Document, kind: str, cursor: QueryCursor, root: Node, near: Span | None = None) -> list[Thing]:
    found: dict[Span, Thing] = {}
    excluded, negative = set[int](), f"{kind}.not"
    for _, captures in cursor.matches(root):
        if negative in captures:
            excluded.update(node.id for node in captures[negative])
        if near and kind in captures and f"{kind}.whole" not in captures and _is_apart(captures[kind], near):
            continue
        if kind in captures and (thing := _thing(document, kind, captures)):
            # A decorated function is captured with and without its decorators.
            known = found.get(key := thing.name or thing.span)
            if known is None or thing.start < known.start or (known.whole is None and thing.span == known.span):
                found[key] = thing
    kept = (thing for thing in found.values() if thing.node and thing.node.id not in excluded)
    return sorted(kept, key=in_order)


def _is_apart(nodes: list[Node], span: Span) -> bool:
    """A terminator may follow the node."""
    return len(nodes) == 1 and (nodes[0].end_byte + 1 < span.start or span.end < nodes[0].start_byte)


def in_order(thing: Thing) -> tuple[int, int]:
    return thing.start, -thing.end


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
    if kind == "comment" and node.start_byte == 0 and text.startswith("#!"):
        return None
    if node.is_missing or (node.is_extra and not node.is_error and kind not in ("comment", "docstring")):
        return None
    span, whole = _covering(captures[kind]), _covering(captures.get(f"{kind}.whole"))
    name = _covering(captures.get(f"{kind}.name"))
    assert span
    if whole:
        whole = Span(min(whole.start, span.start), max(whole.end, span.end))
    elif terminator and text.startswith(terminator, span.end) and (parent := node.parent):
        # The terminator is the last part of a statement, or stands beside a member of a class or interface.
        ended = Span(span.start, span.end + len(terminator))
        whole = ended if parent.byte_range == ended or (inside(parent) and text[parent.start_byte] == "{") else None
    if kind in ("body", "condition") or kind.endswith("_list"):
        span = trimmed(text, inside(node) or span)
    elif terminator and kind not in ("statement", "import", "comment") and text.endswith(terminator, *span):
        span, whole = Span(span.start, span.end - len(terminator)), whole or span
    elif text[span.end - 1 : span.end].isspace():
        span = trimmed(text, span)
    return Thing(kind, *span, node, name, whole, captures["owner"][0] if "owner" in captures else None)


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
def _query(language: Language, syntax: Syntax | None, kind: str) -> Query | None:
    """One query for each kind, because most of a search's time goes on matches that are not wanted."""
    patterns = _patterns(language).get(kind)
    try:
        return Query(syntax, "\n".join(patterns)) if syntax and patterns else None
    except QueryError:
        if syntax is language.syntax:
            raise
        return None  # This variant has no such thing, as a `.ts` file has no tags.
