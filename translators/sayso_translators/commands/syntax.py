"""What a name in the text is part of, from the field names that tree-sitter's grammars have in common."""

from tree_sitter import Node

from sayso_translators.core.document import Document, Span
from sayso_translators.structure import Thing, things
from sayso_translators.structure.lists import separator_beside
from sayso_translators.structure.statements import node_at

DEFINITIONS = ("function", "class", "interface", "enum", "struct", "property")

_MEMBER_FIELDS = ("attribute", "property", "field")
_NAME_FIELDS = ("name", "declarator", "pattern", "left", "key")
_BINDING_SIGNS = ("=", ":", ":=")
_QUOTES = "\"'`"


def exact_node(document: Document, span: Span) -> Node | None:
    """The node that is just this span, or the string that holds nothing else."""
    node, text = node_at(document, span), document.text
    if node and node.parent and span.start and text[span.start - 1] in _QUOTES and node.parent.end_byte == span.end + 1:
        return node.parent if node.byte_range == span else None
    return node if node and node.byte_range == span else None


def is_inside_token(document: Document, span: Span) -> bool:
    """Whether it is only part of a comment, a string or an operator. A part of a name does not count."""
    node = node_at(document, span)
    if node is None or node.byte_range == span:
        return False
    return node.is_extra or (not node.child_count and not document.source(node).isidentifier())


def has_role(node: Node, *fields: str) -> bool:
    return node.parent is not None and any(node.parent.child_by_field_name(field) == node for field in fields)


def with_receiver(node: Node) -> Node:
    """`self.size` for `size`. A node that its parent only wraps gives way to the parent."""
    while node.parent and (has_role(node, *_MEMBER_FIELDS) or node.parent.byte_range == node.byte_range):
        if not node.parent.parent or has_role(node, *_NAME_FIELDS) or separator_beside(node, 1):
            break
        node = node.parent
    return node


def value_of(document: Document, name: Span) -> Node | None:
    """What an assignment, a default, a keyword argument or an entry gives the name at this very place."""
    node = exact_node(document, name)
    parent = node and with_receiver(node).parent
    value = parent and (parent.child_by_field_name("value") or parent.child_by_field_name("right"))
    sign = value and value.prev_sibling
    return value if value and sign and sign.type in _BINDING_SIGNS and name.end <= sign.start_byte else None


def type_of(document: Document, name: Span) -> Node | None:
    """The type that is written beside the name at this very place."""
    node = exact_node(document, name)
    node = node and with_receiver(node)
    if node is None or node.parent is None or has_role(node, "type", "value", "right", "return_type", "body"):
        return None
    owner = node.parent.parent if has_role(node.parent, "declarator") else node.parent
    found = owner and (owner.child_by_field_name("type") or owner.child_by_field_name("return_type"))
    return found.named_children[0] if found and document.source(found).startswith(":") else found


def name_of(node: Node) -> Node:
    """The name that a parameter, a declaration or a loop brings in."""
    while node.named_child_count and not (node.child_by_field_name("subscript") or node.child_by_field_name("index")):
        named = (node.child_by_field_name(field) for field in (*_NAME_FIELDS, *_MEMBER_FIELDS, "initializer", "init"))
        node = next(filter(None, named), node.named_children[0])
    return node


def name_in(document: Document, thing: Thing) -> Span:
    """A thing's own name. Part of a name stands for all of it, and `self.size` for `size`."""
    if thing.name:
        return thing.name
    if thing.node and thing.kind not in ("phrase", "assignment_variable"):
        return Span(*name_of(thing.node).byte_range)
    last = node_at(document, Span(max(thing.end - 1, thing.start), thing.end))
    return Span(*last.byte_range) if last and document.source(last).isidentifier() else thing.span


def call_named(node: Node) -> Node | None:
    """The call of which a node is the function or the method."""
    callee = with_receiver(node)
    is_called = has_role(callee, "function", "name", "constructor", "type")
    return callee.parent if is_called and callee.parent and callee.parent.child_by_field_name("arguments") else None


def definition_named(document: Document, name: Span) -> Thing | None:
    node = exact_node(document, name)
    if node is None or not has_role(node, *_NAME_FIELDS) or call_named(node):
        return None
    return next((thing for kind in DEFINITIONS for thing in things(document, kind, name) if thing.name == name), None)


def declaration_of(document: Document, name: Span) -> Thing | None:
    """The definition, parameter or statement that brings in or assigns the name at this very place."""
    node = exact_node(document, name)
    if node is None or not may_be_declared(node):
        return None
    if definition := definition_named(document, name):
        return definition
    for kind in ("parameter", "assignment", "declaration", "for"):
        for thing in things(document, kind, name):
            if thing.node and name_of(thing.node) == node:
                return thing._replace(name=name)
    return None


def may_be_declared(name: Node) -> bool:
    """A quick test that rules out most uses of a name."""
    return not (name.named_child_count or _is_only_read(name) or call_named(name))


def _is_only_read(name: Node) -> bool:
    parent = with_receiver(name).parent
    is_operand = (
        parent is not None and parent.child_by_field_name("operator") is not None and "assign" not in parent.type
    )
    return is_operand or (parent is not None and has_role(parent, "arguments")) or has_role(name, "object", "right")


def statement_at(document: Document, span: Span) -> Thing | None:
    found = reversed(things(document, "statement", span, by_owner=False))
    return next((thing for thing in found if thing.start <= span.start and span.end <= thing.end), None)


def thing_of(kind: str, node: Node) -> Thing:
    return Thing(kind, node.start_byte, node.end_byte, node)
