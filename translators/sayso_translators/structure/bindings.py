"""Which places in a file mean the same variable, by these captures of `structure.scm`:

@namespace     holds variables of its own; @members if they are a class's, and @unseen if inner ones cannot see them
@outside       lies in its owner, a namespace, but belongs to the one around that, as a function's name does
@local         defines or assigns a name in the nearest namespace; @hoisted in the nearest function
@assigned      changes a variable without defining it
@global        with @nonlocal, hands a name back to an outer namespace
@label         looks like a variable and is none, such as the name of a keyword argument
@receiver      what stands before a member, which is its @receiver.name
@callee        a method's name, where methods and variables may share one
@imported      with @exported and @shorthand, a variable whose name also means something to other code
@operand       any expression, also one that is only a part of another
@effect        an expression that may change something, or give another value each time
"""

import re
from collections.abc import Iterable

from tree_sitter import Node

from sayso_translators.core.document import Document, Span
from sayso_translators.structure.captures import Thing, things
from sayso_translators.structure.nearby import around
from sayso_translators.structure.statements import descendants, node_at


def is_captured(document: Document, kind: str, place: Span) -> bool:
    return any(thing.span == place for thing in things(document, kind, place))


def within(document: Document, kind: str, span: Span) -> list[Thing]:
    """The things that lie wholly in a span."""
    return [thing for thing in things(document, kind, span) if span.start <= thing.start and thing.end <= span.end]


def receiver_of(document: Document, place: Span) -> Thing | None:
    """What a name is a member of, if it follows a dot."""
    if not document.text[max(place.start - 80, 0) : place.start].rstrip().endswith((".", "->", "::", ">")):
        return None
    return next((thing for thing in things(document, "receiver", place) if thing.name == place), None)


def places_of(document: Document, name: str, region: Span | None = None) -> list[Span]:
    """Where a name stands in the code, whatever it means there."""
    pattern = re.compile(rf"(?<![\w$]){re.escape(name)}(?![\w$])")
    found = (Span(*match.span()) for match in pattern.finditer(document.text, *region or (0, len(document.text))))
    return [place for place in found if (node := node_at(document, place)) is None or _is_name(node, place)]


def variables_in(document: Document, span: Span) -> list[Span]:
    nodes = descendants(document.tree.root_node, span) if document.tree else ()
    inner = (node for node in nodes if span.start <= node.start_byte and node.end_byte <= span.end)
    places = (Span(*node.byte_range) for node in inner if "identifier" in node.type and not node.child_count)
    return [place for place in places if is_variable(document, place)]


def is_variable(document: Document, place: Span) -> bool:
    node = node_at(document, place)
    if node and node.type in ("property_identifier", "field_identifier"):
        return is_captured(document, "local", place)
    return not receiver_of(document, place) and not is_captured(document, "label", place)


def is_written_to(document: Document, place: Span) -> bool:
    return any(is_captured(document, kind, place) for kind in ("local", "assigned", "assignment_variable"))


def homes(document: Document, places: Iterable[Span]) -> dict[Span, Thing | None]:
    """For each variable among the places of one name, the namespace that defines it. None is the file."""
    chains = {place: _namespaces(document, place) for place in places if is_variable(document, place)}

    def marked(kind: str) -> set[Thing]:
        return {chain[0] for place, chain in chains.items() if chain and is_captured(document, kind, place)}

    global_ones = marked("global")
    defining = (marked("local") - marked("nonlocal")) | global_ones
    return {
        place: None if (home := next(filter(defining.__contains__, chain), None)) in global_ones else home
        for place, chain in chains.items()
    }


def namesakes(document: Document, place: Span) -> list[Span]:
    """The places of the name at a place that could mean the same. For a local, those in its function are enough."""
    for function in around(document, "function", place.start)[-1:]:
        near = _namesakes_in(document, place, function.span)
        if (home := homes(document, near).get(place)) and not is_captured(document, "members", home.span):
            return near
    return _namesakes_in(document, place, Span(0, len(document.text)))


def _namesakes_in(document: Document, place: Span, region: Span) -> list[Span]:
    """Without methods if it is a variable, and the other way round."""
    is_method = is_captured(document, "callee", place)
    found = places_of(document, document.text[slice(*place)], region)
    return [other for other in found if is_captured(document, "callee", other) == is_method]


def same_variable(document: Document, place: Span) -> list[Span]:
    """In order, with the place itself. Uses of a member after a dot are not among them."""
    found = homes(document, namesakes(document, place))
    return [other for other, home in found.items() if place in found and home == found[place]]


def _namespaces(document: Document, place: Span) -> list[Thing]:
    """Those in which a name is looked up, the innermost first."""
    left = {thing.owner_node for thing in around(document, "outside", place.start) if place.end <= thing.end}
    chain = [
        space
        for space in around(document, "namespace", place.start)
        if place.end <= space.end and space.node not in left
    ]
    if is_captured(document, "hoisted", place):
        functions = {thing.node for kind in ("function", "lambda") for thing in around(document, kind, place.start)}
        chain = [space for space in chain if space.node in functions]
    unseen = {thing.node for thing in around(document, "unseen", place.start)}
    return chain[:1] + [space for space in chain[1:] if space.node not in unseen]


def _is_name(node: Node, place: Span) -> bool:
    return node.byte_range == place and "identifier" in node.type
