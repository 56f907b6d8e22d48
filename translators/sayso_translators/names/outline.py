"""Builds a document's outline piece by piece, so that an edit costs only the piece that it touched."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from tree_sitter import Node

from sayso_translators.core.document import Document
from sayso_translators.core.language import Language
from sayso_translators.names.captures import LONGEST_NAME, CaptureReader, identifiers, symbols_query
from sayso_translators.names.definitions import Definition, Outline, Region, guessed
from sayso_translators.names.regions import Facts, nested, region_of
from sayso_translators.names.symbol import Symbol

LARGEST_PIECE = 600
"""A node with more characters than this is read child by child."""
DEEPEST_SPLIT = 30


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
        self._language = language
        self._last: tuple[str, Outline] | None = None
        self._root: Piece | None = None

    def outline(self, document: Document) -> Outline:
        if self._last is None or self._last[0] != document.text:
            self._last = document.text, self._read(document)
        return self._last[1]

    def _read(self, document: Document) -> Outline:
        query = symbols_query(self._language, document.syntax)
        if query is None or document.tree is None:
            words = set(identifiers(document.language, document.text)) - document.language.keywords
            names = frozenset(guessed(word) for word in words if len(word) <= LONGEST_NAME)
            return Outline(Region("module", {}), names=names)
        node = document.tree.root_node
        self._root = root = _piece(node, self._root, document.text, CaptureReader(document, query), 0)
        start = node.start_byte
        facts = [(start + offset, fact) for offset, fact in root.facts]
        region, _ = region_of("module", 0, len(document.text), facts)
        package = next((fact.text for _, fact in facts if fact.role == "package"), "")
        return Outline(region, package, root.names, root.members, root.imports)


def exported(document: Document) -> Outline:
    """The outline as other files see it, without the insides of functions."""
    outline = Outliner(document.language).outline(document)
    return outline._replace(region=_surface(outline.region))


def _surface(region: Region) -> Region:
    definitions = dict(region.definitions)
    for name, found in definitions.items():
        if found.body:
            definitions[name] = found._replace(body=_surface(found.body))
        elif found.namesake:
            definitions[name] = Definition(found.namesake, offset=found.offset)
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
                alike = (old for old in gone if old[0] == key[0]) if len(key[1]) > LARGEST_PIECE else ()
                earlier = max(alike, key=lambda old: len(old[1]), default=None)
                gone.discard(earlier)
                part = _piece(child, known[earlier] if earlier else None, text, reader, depth + 1)
            parts[key] = part
            at = child.start_byte
            found.facts += [(at + offset, fact) for offset, fact in part.facts]
    facts = [(offset - start, fact) for offset, fact in nested(found)]
    return Piece(
        facts,
        frozenset(found.names).union(*[part.names for part in parts.values()]),
        frozenset(found.members).union(*[part.members for part in parts.values()]),
        frozenset(found.imports).union(*[part.imports for part in parts.values()]),
        parts,
    )
