"""All that is known of one language, whatever the document."""

from collections.abc import Callable
from functools import cached_property

from sayso_translators.language import Language
from sayso_translators.names.definitions import Region
from sayso_translators.names.library import Library
from sayso_translators.names.live import Tables, Tally
from sayso_translators.names.table import NameTable
from sayso_translators.names.workspace import Workspace

Fetch = Callable[[Language, str], Region | None]
"""Stands in for a slow library's `describe`. It may answer None until it knows better."""


class Catalog:
    def __init__(self, language: Language, fetch: Fetch | None) -> None:
        self.language = language
        self.library = language.library() if language.library else Library()
        self.workspace = Workspace(self.library)
        self.tables = Tables()
        self.file_names, self.file_members = Tally(), Tally()
        self._fetch = fetch if self.library.slow else None
        self._described: dict[str, Region | None] = {}

    def described(self, name: str) -> Region | None:
        """What a module or class of the library holds."""
        if self._fetch:
            return self._fetch(self.language, name)
        if name not in self._described:
            self._described[name] = self.library.describe(name, self.workspace.roots)
        return self._described[name]

    @cached_property
    def well_known(self) -> NameTable:
        return NameTable(self.library.well_known())
