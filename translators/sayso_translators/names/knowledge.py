"""Everything that Sayso knows about names, kept from one utterance to the next."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from sayso_translators.core.document import Document, Edit
from sayso_translators.core.language import Language
from sayso_translators.names.catalog import Catalog, Fetch
from sayso_translators.names.definitions import Outline, guessed
from sayso_translators.names.live import LiveTable
from sayso_translators.names.outline import Outliner
from sayso_translators.names.scope import Scope

OPEN_OUTLINES = 8


class Knowledge:
    def __init__(self, fetch: Fetch | None = None) -> None:
        """Without `fetch`, slow libraries are asked in this process, and a scope waits for them."""
        self._fetch = fetch
        self._catalogs: dict[Language, Catalog] = {}
        self.roots: tuple[str, ...] = ()
        self.files: Sequence[str] = ()
        """The paths of all the workspace's files, in any language."""
        self._outliner = lru_cache(OPEN_OUTLINES)(lambda language, path: Outliner(language))
        self.spoken_forms: Mapping[str, Sequence[tuple[str, ...]]] = {}
        """The user's own words, each with the ways to say it."""
        self.cell_names = LiveTable()
        """Those of the other cells of a notebook."""
        self._taught, self._vocabulary = LiveTable(), LiveTable()

    def scope_at(self, document: Document) -> Scope:
        outline = self._outliner(document.language, document.path).outline(_mended(document))
        catalog, taught = self._catalog(document.language), (self._taught, self._vocabulary, self.cell_names)
        workspaces = [other.workspace for other in self._catalogs.values()]
        tables = [tally.table for workspace in workspaces for tally in (workspace.names, workspace.members)]
        return Scope(document, outline, catalog, taught, tables, self.files)

    def study(self, language: Language) -> None:
        """Go through the commonest parts of a slow library, which then has them ready for good."""
        catalog = self._catalog(language)
        if catalog.library.slow:
            self.scope_at(Document("", language)).prepare()
            for module in sorted({symbol.origin for symbol in catalog.well_known}):
                catalog.described(module)

    def teach(self, name: str, spoken: Sequence[tuple[str, ...]] = ()) -> None:
        """Make a name known in every file, as "new symbol" does."""
        self._taught.add(guessed(name))
        for words in spoken:
            self._taught.add_spoken_form(name, words)

    def forget_taught(self) -> None:
        self._taught = LiveTable()

    def set_vocabulary(self, spoken_forms: Mapping[str, Sequence[tuple[str, ...]]]) -> None:
        """Replace the user's own words, each with the ways to say it."""
        self.spoken_forms = spoken_forms
        self._vocabulary = LiveTable(map(guessed, spoken_forms))
        for name, forms in spoken_forms.items():
            for words in forms:
                self._vocabulary.add_spoken_form(name, words)

    def set_files(self, roots: tuple[str, ...], paths: Sequence[str]) -> None:
        """Say which folders make up the workspace, and which files are in them."""
        self.roots, self.files = roots, paths
        for catalog in self._catalogs.values():
            catalog.set_files(roots, paths)

    def put(self, language: Language, path: str, outline: Outline | None) -> None:
        """Add a file to the index, replace it or, with None, remove it."""
        self._catalog(language).workspace.put(path, outline)

    def _catalog(self, language: Language) -> Catalog:
        if language not in self._catalogs:
            self._catalogs[language] = Catalog(language, self._fetch)
            self._catalogs[language].set_files(self.roots, self.files)
        return self._catalogs[language]


def _mended(document: Document) -> Document:
    """The document with the cursor's line blanked, if that line is unfinished and breaks the code around it."""
    start, end = document.line_at(document.cursor)
    line = document.text[start:end]
    if not line.strip() or (damage := document.derived(_damage)) <= len(line):
        return document
    blankable = r"[^\s]" if document.language.indented_blocks else r"[^\s{}]"
    blanked = document.edited([Edit(start, end, re.sub(blankable, " ", line))])
    return blanked if blanked.derived(_damage) < damage - len(line) else document


def _damage(document: Document) -> int:
    """How many characters the parser could make no sense of."""
    damage, nodes = 0, [document.tree.root_node] if document.tree else []
    while nodes:
        node = nodes.pop()
        if node.is_error:
            damage += node.end_byte - node.start_byte
        elif node.has_error:
            nodes += node.children
    return damage
