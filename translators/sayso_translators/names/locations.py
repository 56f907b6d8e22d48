"""Finds where the name at the cursor is defined."""

from collections.abc import Mapping
from typing import NamedTuple

from sayso_translators.core.document import Document
from sayso_translators.names.captures import CaptureReader, symbols_query
from sayso_translators.names.definitions import Chain, Region
from sayso_translators.names.inference import Inference
from sayso_translators.names.namespaces import Namespace, Namespaces


class Location(NamedTuple):
    path: str | None
    offset: int


class DefinitionFinder:
    def __init__(
        self, document: Document, namespaces: Namespaces, inference: Inference, starts: Mapping[Namespace, int]
    ) -> None:
        """`starts` has the offset of each namespace around the cursor, the innermost last."""
        self._document, self._namespaces, self._inference, self._starts = document, namespaces, inference, starts

    def definition(self) -> Location | None:
        """None if the name is unknown, or comes from a library."""
        here = list(self._starts)[-1]
        receiver, name = _reference(self._document)
        if receiver is None:
            symbol = self._inference.lookup(name, here)
            found = next(
                (space.region.definitions[name] for space in here.outwards() if name in space.region.definitions), None
            )
            name = found.imported.rpartition(".")[2] if found and found.imported else name
        else:
            owner = self._inference.evaluate(receiver, here)
            symbol = (self._inference.members(owner) or {}).get(name) if owner else None
        if symbol is None:
            return None
        if symbol.kind == "module":
            file = self._namespaces.catalog.workspace.module(symbol.type)
            return self._location(file.region, 0) if file else None
        homes = [self._inference.context(symbol.origin), *self._namespaces.named(symbol.origin)]
        visible = [space for space in here.outwards() if space.region.kind != "class" or space is here]
        for space in homes if symbol.origin else visible:
            if (found := space.region.definitions.get(name)) and not found.imported:
                return self._location(found.file, found.offset) if found.file else self._within(space, found.offset)
        return None

    def _within(self, space: Namespace, offset: int) -> Location | None:
        if space in self._starts:
            return Location(self._document.path, self._starts[space] + offset)
        if space.parent is None or space.region.owner is None:
            return self._location(space.region, offset)
        outside = space.parent.region.definitions[space.region.owner.name]
        return self._within(space.parent, outside.offset - space.region.owner_offset + offset)

    def _location(self, module: Region, offset: int) -> Location | None:
        if module is self._namespaces.document.region:
            return Location(self._document.path, offset)
        files = self._namespaces.catalog.workspace.files
        return next((Location(path, offset) for path, file in files.items() if file.region is module), None)


def _reference(document: Document) -> tuple[Chain | None, str]:
    """The name at the cursor, after the value whose member it is."""
    query, start = symbols_query(document.language, document.syntax), document.selection.start
    if document.tree is None or query is None:
        return None, ""
    touching = (document.tree.root_node.descendant_for_byte_range(at, at + 1) for at in (start, max(start - 1, 0)))
    node = next((node for node in touching if node and node.type.endswith("identifier")), None)
    if node is None:
        return None, ""
    before = node.prev_sibling
    receiver = before.prev_sibling if before and before.type in (".", "::", "->", "?.") else None
    return CaptureReader(document, query).chain(receiver) if receiver else None, document.source(node)
