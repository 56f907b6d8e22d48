"""Lists of arguments, parameters and the like, and the commas between their items."""

from tree_sitter import Node

from sayso_translators.core.document import LINE_BREAK, Document, Span
from sayso_translators.structure.captures import Thing

SEPARATOR = ","
_LISTED = ("element", "entry", "parent", "implements", "throws", "with_item")


def items(listing: Thing) -> list[Span]:
    """The items of a thing whose kind ends in `_list`."""
    return items_of(listing.node) if listing.node else []


def items_of(node: Node) -> list[Span]:
    return [Span(*child.byte_range) for child in node.named_children if not child.is_extra]


def separator_at(document: Document, item: Span) -> str:
    """A comma, and a new line if this item has a line to itself."""
    line, indentation = document.line_at(item.start), document.indentation_at(item.start)
    line_break = LINE_BREAK.search(document.text, max(line.start - 2, 0))
    rest = document.text[item.end : document.line_at(item.end).end].lstrip(", \t)]}")
    alone = not rest or rest.startswith((document.language.line_comment or ";", ";", ":", "{"))
    if line.start and line.start + len(indentation) == item.start and line_break and alone:
        return SEPARATOR + line_break[0] + indentation
    return SEPARATOR + " "


def neighbour(node: Node, step: int) -> Node | None:
    """The next or previous sibling that is not a comment."""
    sibling = node.next_sibling if step > 0 else node.prev_sibling
    while sibling and sibling.is_extra:
        sibling = sibling.next_sibling if step > 0 else sibling.prev_sibling
    return sibling


def separator_beside(node: Node, step: int) -> Node | None:
    sibling = neighbour(node, step)
    return sibling if sibling and sibling.type == SEPARATOR else None


def is_item(thing: Thing) -> bool:
    """Whether commas stand, or would stand, between a thing and its like."""
    node = thing.node
    if thing.kind in ("element", "entry") and node and node.parent and len(items_of(node.parent)) > 1:
        return any(child.type == SEPARATOR for child in node.parent.children)  # A block of YAML has none.
    if thing.kind.endswith(("argument", "parameter")) or thing.kind in _LISTED:
        return True
    return bool(node and node.byte_range == thing.span and (separator_beside(node, 1) or separator_beside(node, -1)))
