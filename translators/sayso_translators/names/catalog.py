"""All that is known of one language, whatever the document."""

from collections.abc import Callable, Sequence
from functools import cached_property

from sayso_translators.core.language import Language
from sayso_translators.names.definitions import Region
from sayso_translators.names.library import Library
from sayso_translators.names.live import LiveTable, Tables, Tally
from sayso_translators.names.workspace import Workspace

Fetch = Callable[[Language, str, tuple[str, ...]], Region | None]
"""Stands in for a slow library's `describe`. It may answer None until it knows better."""


class Catalog:
    def __init__(self, language: Language, fetch: Fetch | None) -> None:
        self.language = language
        self.library = language.library() if language.library else Library()
        self.workspace = Workspace(self.library)
        self.workspace.names.table.warm()
        self.workspace.members.table.warm()
        self.tables = Tables()
        self.file_names, self.file_members = Tally(), Tally()
        self.common_members = Tally()
        self.common_types_to_add = list(self.library.common_types)
        """Those that the library has not described yet."""
        self._fetch = fetch
        self._installed: tuple[str, ...] = ()
        self._described: dict[tuple[str, tuple[str, ...]], Region | None] = {}

    def set_files(self, roots: tuple[str, ...], paths: Sequence[str]) -> None:
        self._installed = self.library.installed(roots)
        self.workspace.set_files(roots, paths)

    def described(self, name: str) -> Region | None:
        """What a module or class of the library holds. Installed packages are always read in the background."""
        question = name, self._installed
        if self._fetch and (self.library.slow or self._installed):
            if (fetched := self._fetch(self.language, *question)) or self.library.slow:
                return fetched
            question = name, ()
        if question not in self._described:
            self._described[question] = self.library.describe(*question)
        return self._described[question]

    @cached_property
    def well_known(self) -> LiveTable:
        return LiveTable(self.library.well_known())
