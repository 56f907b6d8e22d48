"""Builds a document's outline piece by piece, so that an edit costs only the piece that it touched."""

from __future__ import annotations

from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from tree_sitter import Node

from sayso_translators.document import Document
from sayso_translators.language import Language
from sayso_translators.names.captures import IDENTIFIER, LONGEST_NAME, CaptureReader, Fact, Findings
from sayso_translators.names.definitions import (
    RECEIVERS,
    Definition,
    Outline,
    Region,
    either_parameters,
    generic,
    guessed,
    merged,
)
from sayso_translators.names.symbol import Symbol

LARGEST_PIECE = 600
"""A node with more characters than this is read child by child."""
DEEPEST_SPLIT = 30

Facts = list[tuple[int, Fact]]


class Piece(NamedTuple):
    facts: Facts
    names: frozenset[Symbol]
    members: frozenset[Symbol]
    imports: frozenset[str]
    parts: dict[tuple[int, str], Piece]
    """The pieces that this one is made of, by node type and text."""


class Outliner:
    """Outlines one version after another of a file."""

    def __init__(self, language: Language) -> None:
        self._query = language.query("symbols.scm")
        self._last: tuple[str, Outline] | None = None
        self._root: Piece | None = None

    def outline(self, document: Document) -> Outline:
        if self._last is None or self._last[0] != document.text:
            self._last = document.text, self._read(document)
        return self._last[1]

    def _read(self, document: Document) -> Outline:
        if self._query is None or document.tree is None:
            words = set(IDENTIFIER.findall(document.text)) - document.language.keywords
            names = frozenset(guessed(word) for word in words if len(word) <= LONGEST_NAME)
            return Outline(Region("module", {}), names=names)
        node = document.tree.root_node
        self._root = root = _piece(node, self._root, document.text, CaptureReader(document, self._query), 0)
        facts = [(offset + node.start_byte, fact) for offset, fact in root.facts]
        region, _ = _region("module", 0, len(document.text), facts, None)
        package = next((fact.text for _, fact in facts if fact.role == "package"), "")
        return Outline(region, package, root.names, root.members, root.imports)


def exported(document: Document) -> Outline:
    """The outline as other files see it, without the insides of functions."""
    outline = Outliner(document.language).outline(document)
    return outline._replace(region=_surface(outline.region))


def _surface(region: Region) -> Region:
    definitions = {
        name: found._replace(body=_surface(found.body)) if found.body else found
        for name, found in region.definitions.items()
    }
    return replace(region, definitions=definitions, inner=(), stamped={})


def _piece(node: Node, before: Piece | None, text: str, reader: CaptureReader, depth: int) -> Piece:
    """Read a node. `before` is an earlier version of it, whose unchanged parts are taken over."""
    start = node.start_byte
    whole = node.end_byte - start <= LARGEST_PIECE or depth == DEEPEST_SPLIT
    found = reader.findings(node, deep=whole)
    parts: dict[tuple[int, str], Piece] = {}
    if not whole:
        known = before.parts if before else {}
        children = [(child, (child.kind_id, text[child.start_byte : child.end_byte])) for child in node.named_children]
        gone = known.keys() - {key for _, key in children}
        for child, key in children:
            part = known.get(key) or parts.get(key)
            if part is None:
                earlier = max((old for old in gone if old[0] == key[0]), key=lambda old: len(old[1]), default=None)
                gone.discard(earlier)
                part = _piece(child, known[earlier] if earlier else None, text, reader, depth + 1)
            parts[key] = part
            at = child.start_byte
            found.facts += [(at + offset, fact) for offset, fact in part.facts]
    return Piece(
        [(offset - start, fact) for offset, fact in _nested(found)],
        frozenset(found.names).union(*[part.names for part in parts.values()]),
        frozenset(found.members).union(*[part.members for part in parts.values()]),
        frozenset(found.imports).union(*[part.imports for part in parts.values()]),
        parts,
    )


def _nested(found: Findings) -> Facts:
    """The facts that are left when each scope, the smallest first, has taken in those that lie within it."""
    facts = found.facts
    for start, end, kind, owner in sorted(found.scopes, key=lambda scope: scope[1] - scope[0]):
        inside = sorted([item for item in facts if start <= item[0] < end], key=itemgetter(0))
        region, outward = _region(kind, start, end, inside, owner)
        facts = [item for item in facts if not start <= item[0] < end]
        facts += [(start, fact) for fact in (*outward, Fact("region", region=region))]
    return sorted(facts, key=itemgetter(0))


def _region(kind: str, start: int, end: int, facts: Facts, owner: Fact | None) -> tuple[Region, list[Fact]]:
    """A region made of the facts within it, and the facts that it hands on to the region around it."""
    is_class = kind.startswith("class")
    definitions: dict[str, Definition] = {}
    by_role: dict[str, list[Fact]] = {}
    inner = []
    for offset, fact in facts:
        if fact.region:
            inner.append((offset - start, fact.region))
            continue
        if fact.role != "definition":
            by_role.setdefault(fact.role, []).append(fact)
        elsewhere = fact.role == "returned" or (fact.role == "attribute" and not is_class)
        if (new := fact.definition) and not elsewhere:
            name = new.symbol.name
            if fact.role == "constructor" and owner and owner.text == name:
                continue
            if name in definitions:
                definitions[name] = merged(definitions[name], new)
            else:
                definitions[name] = new._replace(offset=offset - start) if kind in ("function", "block") else new

    def texts(role: str) -> tuple[str, ...]:
        return tuple(fact.text for fact in by_role.get(role, ()))

    handed_on = [] if is_class else ["attribute", "returned"] if kind == "block" else ["attribute"]
    outward = [_without_locals(fact, definitions) for role in handed_on for fact in by_role.get(role, ())]
    defined = owner.definition if owner else None
    if defined and is_class:
        defined = _completed_class(defined, texts("generic"), texts("parameter"), by_role.get("constructor", []))
    elif defined:
        returned = [_without_locals(fact, definitions).definition for fact in by_role.get("returned", ())]
        parameters = tuple(name for name in texts("parameter") if name not in RECEIVERS)
        symbol = defined.symbol._replace(parameters=parameters) if defined.symbol.kind == "function" else defined.symbol
        defined = defined._replace(symbol=symbol, value=next((r.value for r in returned if r and r.value), ()))
    inside_of = defined.symbol if defined else None
    region = Region(
        kind, definitions, inside_of, texts("base"), texts("generic"), texts("wildcard"), end - start, tuple(inner)
    )
    if owner and defined:
        outward.append(owner._replace(definition=defined._replace(body=region if is_class else None)))
    return region, outward


def _completed_class(
    defined: Definition, generics: tuple[str, ...], components: tuple[str, ...], constructors: list[Fact]
) -> Definition:
    parameters = components or None
    for constructor in constructors:
        if constructor.definition:
            parameters = either_parameters(parameters, constructor.definition.symbol.parameters)
    return defined._replace(
        symbol=defined.symbol._replace(type=generic(defined.symbol.name, generics), parameters=parameters)
    )


def _without_locals(fact: Fact, local_names: dict[str, Definition]) -> Fact:
    """The fact with its value in terms that still hold outside the region."""
    if fact.definition is None:
        return fact
    value, seen = fact.definition.value, set(RECEIVERS)
    while value and value[0] not in seen and (local := local_names.get(value[0])):
        seen.add(value[0])
        head = (":" + local.symbol.type,) if local.symbol.type and local.symbol.kind != "function" else local.value
        value = head + value[1:] if head and local.value[:1] != value[:1] else ()
    return fact._replace(definition=fact.definition._replace(value=value))
