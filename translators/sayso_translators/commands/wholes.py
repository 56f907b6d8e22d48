"""What a few words stand for: "the print" is a statement, and "dot strip" a link of a chain."""

import re
from itertools import takewhile

from tree_sitter import Node

from sayso_translators.commands import syntax
from sayso_translators.core.document import Document, Span
from sayso_translators.structure import Thing, things
from sayso_translators.structure.lists import is_item, items_of
from sayso_translators.structure.plain import LOGICAL_SIGNS
from sayso_translators.structure.statements import ancestors, node_at

_ITEMS = ("argument", "parameter", "entry", "element", "attribute", "implements", "throws", "parent")
_WRAPPERS = ("", "await")
"""What may stand before a call in a statement that is only that call."""


def whole_of(document: Document, phrase: Thing) -> Thing:
    """The definition, statement, item or call that a phrase heads. Otherwise, the phrase."""
    span = phrase.span
    node = name_at(document, span)
    if node is None:
        comments = (thing for thing in things(document, "comment", span) if thing.start <= span.start < thing.end)
        return next(comments, None) or _statement_begun(document, span) or phrase
    name = Span(*node.byte_range)
    if declaration := syntax.declaration_of(document, name):
        return declaration
    if call := syntax.call_named(node):
        return (_lone_call(document, call) or syntax.thing_of("call", call))._replace(name=name)
    if (value := syntax.value_of(document, name)) and value.parent:
        return syntax.thing_of("entry", value.parent)._replace(name=name)
    return _headed(document, node) or _statement_begun(document, span) or syntax.thing_of("phrase", node)


def with_empty_call(document: Document, thing: Thing) -> Thing:
    """Nobody says the brackets of "items dot size". A name by itself is only that name."""
    is_code = thing.kind == "phrase" and not document.text[thing.start : thing.end].isidentifier()
    return thing._replace(end=thing.end + 2) if is_code and document.text.startswith("()", thing.end) else thing


def name_at(document: Document, span: Span) -> Node | None:
    """The node that a phrase is, or the name that it is a part of."""
    return syntax.exact_node(document, span) or _name_around(document, span)


def removable(document: Document, thing: Thing) -> list[Thing]:
    """What must go so that a thing is gone and the code around it still makes sense."""
    node = thing.node or (syntax.exact_node(document, thing.span) if thing.kind == "phrase" else None)
    if node is None and thing.kind == "phrase" and re.fullmatch(r"\.\w+\(.*\)", document.text[slice(*thing.span)]):
        # A link on a line of its own takes that line along.
        dot = node_at(document, Span(thing.start, thing.start + 1))
        return (dot and dot.next_sibling and _link(document, dot.next_sibling, thing.end)) or [thing]
    if node is None or node.byte_range != thing.span or (node.parent and node.parent.has_error):
        return [thing]
    if thing.kind == "key" and node.parent:
        return [syntax.thing_of("entry", node.parent)]
    if thing.kind == "cast" and (value := node.child_by_field_name("value") or node.named_child(0)):
        return _all_but(node, value)
    if not node.is_named and node.parent and not node.prev_sibling and node.parent.type.endswith("_clause"):
        return [syntax.thing_of("clause", node.parent)]
    if thing.kind == "conjunct":
        return _with_operator(node, only_logical=True)
    if thing.kind == "call":
        return _without_call(document, thing, node)
    if thing.kind in ("phrase", "string", "number") and node.is_named and not is_item(thing):
        return _alternative(node) or _with_operator(node) or _link(document, node, node.end_byte) or [thing]
    return [thing]


def _without_call(document: Document, thing: Thing, call: Node) -> list[Thing]:
    if statement := _lone_call(document, call):
        return [statement]
    if operand := _with_operator(call, only_logical=True):
        return operand
    callee = call.child_by_field_name("function") or call.child_by_field_name("name")
    method = callee and (callee.named_children[-1] if callee.named_child_count else callee)
    link = _link(document, method, call.end_byte) if method else []
    # What is left of `Math.abs(a)` is its argument, since a class alone is no value.
    is_static = bool(link) and document.text[call.start_byte : link[0].start].istitle()
    return (not is_static and link) or _all_but_argument(call) or _with_operator(call) or [thing]


def _all_but_argument(call: Node) -> list[Thing]:
    """Nothing unless the call has exactly one."""
    listing = call.child_by_field_name("arguments")
    return _all_but(call, listing.named_children[0]) if listing and len(items_of(listing)) == 1 else []


def _lone_call(document: Document, call: Node) -> Thing | None:
    """The statement that is nothing but this call, unless the call ends a chain of them."""
    span, text = Span(*call.byte_range), document.text
    statement, listing = syntax.statement_at(document, span), call.child_by_field_name("arguments")
    if statement is None or listing is None or ")" in text[span.start : listing.start_byte]:
        return None
    is_alone = text[statement.start : span.start].strip() in _WRAPPERS and not text[span.end : statement.end].strip(";")
    return statement if is_alone else None


def _link(document: Document, member: Node, end: int) -> list[Thing]:
    dot = member.prev_sibling
    if dot is None or dot.type not in (".", "?.") or dot.prev_sibling is None:
        return []
    return [Thing("selection", dot.prev_sibling.end_byte, end)]


def _with_operator(node: Node, only_logical: bool = False) -> list[Thing]:
    """An operand goes with its operator. A name in a test takes the whole test with it."""
    for operand in ancestors(node):
        parent = operand.parent
        if parent is None or parent.child_by_field_name("body") or parent.child_by_field_name("arguments") == operand:
            break
        left, sign, right = (parent.child_by_field_name(field) for field in ("left", "operator", "right"))
        if not (left and sign and right) or sign.type.endswith(("=", "<", ">")):
            continue
        if sign.type in LOGICAL_SIGNS or (not only_logical and operand == syntax.with_receiver(node)):
            return _all_but(parent, right if operand == left else left)
    return []


def _alternative(node: Node) -> list[Thing]:
    """One of the types in a union goes with a bar."""
    for member in takewhile(lambda outer: outer.byte_range == node.byte_range, ancestors(node)):
        before, after = member.prev_sibling, member.next_sibling
        if before and before.type == "|" and before.prev_sibling:
            return [Thing("selection", before.prev_sibling.end_byte, node.end_byte)]
        if after and after.type == "|" and after.next_sibling:
            return [Thing("selection", node.start_byte, after.next_sibling.start_byte)]
    return []


def _all_but(outer: Node, kept: Node) -> list[Thing]:
    sides = (outer.start_byte, kept.start_byte), (kept.end_byte, outer.end_byte)
    return [Thing("selection", start, end) for start, end in sides if start < end]


def _name_around(document: Document, span: Span) -> Node | None:
    """The whole of a name of which only a part was said, or the member in ".strip" or "out.println"."""
    last = node_at(document, Span(max(span.end - 1, span.start), span.end))
    if last is None or not last.is_named or not document.source(last).isidentifier():
        return None
    whole = syntax.call_named(last) or syntax.with_receiver(last)
    return last if whole.start_byte <= span.start else None


def _headed(document: Document, node: Node) -> Thing | None:
    """The item that is just this node, or the decorator or import that it names."""
    span = Span(*syntax.with_receiver(node).byte_range)
    for kind in _ITEMS:
        if item := next((thing for thing in things(document, kind, span) if thing.span == span), None):
            return item
    if is_item(listed := syntax.thing_of("phrase", syntax.with_receiver(node))):
        return listed
    named = (thing for kind in ("decorator", "import") for thing in things(document, kind, span))
    return next((thing for thing in named if thing.start <= span.start and span.end <= thing.end), None)


def _statement_begun(document: Document, span: Span) -> Thing | None:
    """The call that a phrase is the receiver of, or the block whose keyword and first words it is."""
    statement, words = syntax.statement_at(document, span), document.text[slice(*span)].split()
    if statement is None or statement.start != span.start or not words or words[-1].endswith("."):
        return None
    if document.text[span.end : statement.end] in ("", ";"):
        return statement
    if words[0] in document.language.keywords:
        return statement if len(words) > 1 and things(document, "body", statement.span) else None
    calls = (call.node for call in things(document, "call", span) if call.node and call.start == span.start)
    return next(filter(None, (_lone_call(document, call) for call in calls)), None)
