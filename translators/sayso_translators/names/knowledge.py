"""Everything that Sayso knows about names, kept from one utterance to the next."""

from functools import lru_cache

from sayso_translators.document import Document, Edit
from sayso_translators.language import Language
from sayso_translators.names.catalog import Catalog, Fetch
from sayso_translators.names.definitions import Outline, guessed
from sayso_translators.names.outline import Outliner
from sayso_translators.names.scope import Scope
from sayso_translators.names.symbol import Symbol
from sayso_translators.names.table import NameTable

OPEN_OUTLINES = 8


class Knowledge:
    def __init__(self, fetch: Fetch | None = None) -> None:
        """Without `fetch`, slow libraries are asked in this process, and a scope waits for them."""
        self._fetch = fetch
        self._catalogs: dict[Language, Catalog] = {}
        self._roots: tuple[str, ...] = ()
        self._outliner = lru_cache(OPEN_OUTLINES)(lambda language, path: Outliner(language))
        self.taught = NameTable(())
        """The names from "new symbol"."""

    def scope_at(self, document: Document) -> Scope:
        outline = self._outliner(document.language, document.path).outline(_mended(document))
        return Scope(document, outline, self._catalog(document.language), self.taught)

    def teach(self, name: str) -> None:
        self.taught.add(guessed(name))

    def set_roots(self, roots: tuple[str, ...]) -> None:
        self._roots = roots
        for catalog in self._catalogs.values():
            catalog.workspace.roots = roots

    def put(self, language: Language, path: str, outline: Outline | None) -> None:
        """Add a file to the index, replace it or, with None, remove it."""
        self._catalog(language).workspace.put(path, outline)

    @property
    def files(self) -> list[str]:
        """The paths of the indexed files."""
        return sorted(path for catalog in self._catalogs.values() for path in catalog.workspace.files)

    def definitions(self, name: str) -> list[tuple[str, Symbol]]:
        """Where the workspace defines a name at the top of a file."""
        return [
            (path, file.outline.region.symbols(file.module)[name])
            for catalog in self._catalogs.values()
            for path, file in sorted(catalog.workspace.files.items())
            if (found := file.outline.region.definitions.get(name)) and not found.imported
        ]

    def _catalog(self, language: Language) -> Catalog:
        if language not in self._catalogs:
            self._catalogs[language] = Catalog(language, self._fetch)
            self._catalogs[language].workspace.roots = self._roots
        return self._catalogs[language]


def _mended(document: Document) -> Document:
    """The document with the cursor's line blanked, if that line is unfinished and breaks the syntax around it."""
    start, end = document.line_at(document.cursor)
    if not (document.tree and document.tree.root_node.has_error and document.text[start:end].strip()):
        return document
    blanked = document.edited([Edit(start, end, " " * (end - start))])
    return blanked if blanked.tree and not blanked.tree.root_node.has_error else document
