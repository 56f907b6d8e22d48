"""Renames a symbol within one file, for editors that cannot."""

import re

from sayso_translators.core.document import Document, Edit, Span, shifted
from sayso_translators.core.errors import CommandError
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.names.scope import Scope
from sayso_translators.refactoring.templates import dialect_of
from sayso_translators.structure import Thing, around, things
from sayso_translators.structure.bindings import (
    homes,
    is_captured,
    is_written_to,
    namesakes,
    places_of,
    receiver_of,
    same_variable,
    within,
)

_KEEPING_THE_OLD_NAME = {"imported": "{old} as {new}", "exported": "{new} as {old}", "shorthand": "{old}: {new}"}
_TYPES = ("class", "interface", "enum")


class UncertainError(CommandError):
    """The file alone does not show which places mean the symbol. An editor that knows the types may do better."""


def renaming(document: Document, knowledge: Knowledge, place: Span, new: str) -> list[Edit]:
    old, scope = document.text[slice(*place)], knowledge.scope_at(document)
    if new == old:
        raise CommandError(f"It is called {new} already.")
    place = _parameter_named_by(document, place) or place
    if _has_twin(document, place):
        return [Edit(*place, new)]
    places = references(document, scope, place)
    if not any(_defines(document, each) for each in places) and not receiver_of(document, place):
        raise UncertainError(f"{old} is not defined in this file, so nothing was changed.")
    _check_free(document, knowledge, places, new)
    labels = [Edit(*label, new) for label in _labels_of(document, scope, places)]
    return sorted([*(Edit(*each, _written(document, each, new)) for each in places), *labels])


def _defines(document: Document, place: Span) -> bool:
    is_called = any(call.name == place for call in things(document, "call", place))
    return is_written_to(document, place) or (is_captured(document, "name", place) and not is_called)


def _has_twin(document: Document, name: Span) -> bool:
    """Whether it names a function that was just duplicated. Any calls stay with the other."""
    own = next((thing for thing in things(document, "function", name) if thing.name == name), None)
    if own is None or own.node is None or own.node.parent is None:
        return False
    header = document.text[own.start : document.line_at(name.end).end]
    beside = (node for node in (own.node.prev_named_sibling, own.node.next_named_sibling) if node)
    return any(document.text.startswith(header, node.start_byte) for node in beside)


def references(document: Document, scope: Scope, place: Span) -> list[Span]:
    """The places in the file that mean the same variable, function or member."""
    places = namesakes(document, place)
    if place not in places:
        raise CommandError("That is not a name in the code.")
    found = homes(document, places)
    owners = {each: _class_of(document, scope, each, found) for each in places}
    if place in found and not owners[place]:
        return [each for each, home in found.items() if home == found[place]]
    name = document.text[slice(*place)]
    if unknown := [each for each, owner in owners.items() if owner is None]:
        line = document.line_number(unknown[0].start) + 1
        raise UncertainError(f"Sayso cannot tell whose {name} is meant on line {line}, so nothing was changed.")
    if not owners[place]:
        raise UncertainError(f"This {name} is not defined in this file, so nothing was changed.")
    family = _family(document, owners[place] or "")
    return [each for each, owner in owners.items() if owner in family]


def _class_of(document: Document, scope: Scope, place: Span, found: dict[Span, Thing | None]) -> str | None:
    """The file's class of which a name is a member. Empty if there is none, and None if that is unknown."""
    if place in found:
        home = found[place]
        return _class_around(document, place) if home and is_captured(document, "members", home.span) else ""
    receiver = receiver_of(document, place)
    if receiver is None:
        return ""
    text, classes = document.text[slice(*receiver.span)], document.derived(_classes)
    if text in dialect_of(document.language).selves:
        return _class_around(document, place)
    if not (first := re.match(r"(?:new )?([^\W\d]\w*)(\(.*\)$)?", text)):
        return "" if text[0] in "\"'[{`" else None
    if first[1] in classes and first.end() == len(text):
        return first[1]
    here = scope.at(place.start)
    symbol = here.lookup(first[1])
    # A name that is defined nowhere in the file comes from some other file.
    is_foreign = symbol.kind in ("module", "class") if symbol else first[1] not in dialect_of(document.language).selves
    if first[1] not in classes and is_foreign:
        return ""
    for member in text.split(".")[1:]:
        symbol = table.get(member) if symbol and (table := here.members(symbol)) else None
    if symbol is None or not symbol.type or "(" in text:
        return None
    named = re.split(r"[<\[]", symbol.type)[0].rpartition(".")[2]
    return (
        named if named in classes else None if set(re.findall(r"\w+", symbol.type)) & {"Any", "any", *classes} else ""
    )


def _classes(document: Document) -> dict[str, Thing]:
    found = (thing for kind in _TYPES for thing in things(document, kind))
    return {document.text[slice(*thing.name)]: thing for thing in found if thing.name}


def _class_around(document: Document, place: Span) -> str:
    holders = [thing for kind in _TYPES for thing in around(document, kind, place.start) if thing.name != place]
    name = max(holders, key=lambda thing: thing.start).name if holders else None
    return document.text[slice(*name)] if name else "?"


def _family(document: Document, name: str) -> set[str]:
    """A class with those that it is related to by inheritance."""
    family = {name}
    parents = [parent for kind in ("parent", "implements") for parent in things(document, kind)]
    links = [
        {_class_around(document, parent.span), re.split(r"\W", document.text[slice(*parent.span)])[0]}
        for parent in parents
    ]
    links = [link for link in links if link <= document.derived(_classes).keys()]
    while grown := [link for link in links if link & family and link - family]:
        family.update(*grown)
    return family


def _check_free(document: Document, knowledge: Knowledge, places: list[Span], new: str) -> None:
    """After the renaming, the same places must belong together, and no others."""
    if not places_of(document, new):
        return
    edits = [Edit(*place, new) for place in places]
    after = document.edited(edits)
    moved = [Span(start := shifted(place.start, edits), start + len(new)) for place in places]
    if references(after, knowledge.scope_at(after), moved[0]) != moved:
        raise CommandError(f"{new} already means something else here, so nothing was changed.")


def _written(document: Document, place: Span, new: str) -> str:
    kinds = (form for kind, form in _KEEPING_THE_OLD_NAME.items() if is_captured(document, kind, place))
    return next(kinds, "{new}").format(old=document.text[slice(*place)], new=new)


def calls_of(document: Document, scope: Scope, function: Thing) -> list[Thing]:
    """The calls in the file. Those of a constructor go by the name of its class."""
    if function.name is None:
        return []
    is_constructor = any(thing.name == function.name for thing in things(document, "constructor", function.name))
    holders = around(document, "class", function.start) if is_constructor else []
    places = references(document, scope, (holders[0].name if holders else None) or function.name)
    return [
        call
        for place in places
        for call in around(document, "call", place.start)[:1]
        if re.compile(r"(<.*?>)?\s*\(").match(document.text, place.end) and place != function.name
    ]


def _labels_of(document: Document, scope: Scope, places: list[Span]) -> list[Span]:
    """The keyword arguments that give a parameter its value."""
    name = document.text[slice(*places[0])]
    labels = [place for place in places_of(document, name) if _is_keyword(document, place)]
    if not labels or not any(thing.start == places[0].start for thing in things(document, "parameter", places[0])):
        return []
    calls = [
        call
        for function in around(document, "function", places[0].start)[:1]
        for call in calls_of(document, scope, function)
    ]
    return [label for label in labels if around(document, "call", label.start)[0] in calls]


def _parameter_named_by(document: Document, place: Span) -> Span | None:
    """For the name of a keyword argument, the parameter of the file's one function that the call may mean."""
    if not _is_keyword(document, place):
        return None
    callee = around(document, "call", place.start)[0].name or place
    functions = [thing for thing in things(document, "function") if thing.name in same_variable(document, callee)]
    parameters = [thing.start for function in functions for thing in within(document, "parameter", function.span)]
    return next((each for each in namesakes(document, place) if each.start in parameters), None)


def _is_keyword(document: Document, place: Span) -> bool:
    return any(thing.name == place for thing in things(document, "keyword_argument", place))
