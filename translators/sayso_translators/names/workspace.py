"""The index of one language's files in the workspace."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from posixpath import basename, dirname, splitext
from typing import NamedTuple

from sayso_translators.names.definitions import Outline, Region, guessed
from sayso_translators.names.library import Library
from sayso_translators.names.live import Tally
from sayso_translators.names.symbol import Symbol

SOURCE_FOLDERS = ("src", "lib")


class File(NamedTuple):
    region: Region
    module: str
    package: str
    """The dotted name of the package that it lies in."""


@dataclass
class _Share:
    """What one text adds to the tables. Copies of a file, in old and new workspace folders, share it."""

    outline: Outline
    tallied: list[tuple[Tally, list[Symbol]]]
    copies: int = 0


class Workspace:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.files: dict[str, File] = {}
        self.names, self.members = Tally(), Tally()
        self._paths_of: dict[str, set[str]] = {}
        self._packages: dict[str, File] = {}
        self._roots: tuple[str, ...] = ()
        self._package_folders: set[str] = set()
        self._segments: dict[str, Tally] = {}
        self._shares: dict[tuple[int, str], _Share] = {}

    def set_files(self, roots: tuple[str, ...], paths: Iterable[str]) -> None:
        """Take note of the layout, on which the names of modules depend."""
        paths = set(paths)
        self._roots = roots
        self._package_folders = {dirname(path) for path in paths if self._is_package_file(path)}
        for path, file in [(path, file) for path, file in self.files.items() if path in paths]:
            outline = self._shares[id(file.region), file.module].outline
            if self.located(path, outline).module != file.module:
                self.put(path, outline)

    def put(self, path: str, outline: Outline | None) -> None:
        """Add, replace or, with None, remove a file."""
        old = self.files.pop(path, None)
        if old:
            self._packages.pop(old.module, None)
            self._paths_of[old.module].remove(path)
            if not self._paths_of[old.module]:
                del self._paths_of[old.module]
        if outline:
            new = self.files[path] = self.located(path, outline)
            self._paths_of.setdefault(new.module, set()).add(path)
            self._packages.pop(new.module, None)
            self._add(new, outline)
        if old:
            self._remove(old)

    def located(self, path: str | None, outline: Outline) -> File:
        if self._library.declares_packages or path is None:
            return File(outline.region, outline.package, outline.package)
        folder = top = dirname(path)
        while top != dirname(top) and (top in self._package_folders or (top == folder and self._is_package_file(path))):
            top = dirname(top)
        if top == folder:
            top = max((root for root in self._roots if path.startswith(root + "/")), key=len, default=folder)
        folders = [name for name in folder[len(top) :].split("/") if name]
        if folders and folders[0] in SOURCE_FOLDERS and f"{top}/{folders[0]}" not in self._package_folders:
            del folders[0]
        stem = [] if self._is_package_file(path) else [splitext(basename(path))[0]]
        return File(outline.region, ".".join(folders + stem), ".".join(folders))

    def module(self, name: str) -> File | None:
        """The file with this dotted name, or all the files of a declared package as one."""
        if name not in self._paths_of:
            return None
        if not self._library.declares_packages:
            return self.files[min(self._paths_of[name])]
        if name not in self._packages:
            regions = [self.files[path].region for path in sorted(self._paths_of[name])]
            definitions = {
                key: found._replace(file=region)
                for region in regions
                for key, found in region.definitions.items()
                if not found.imported
            }
            self._packages[name] = File(Region("module", definitions), name, name)
        return self._packages[name]

    def is_script(self, path: str) -> bool:
        """Whether a file lies outside any package, and so imports its neighbours by their bare names."""
        return bool(self._library.package_file) and dirname(path) not in self._package_folders

    def segments(self, prefix: str) -> list[Symbol]:
        """What follows a dotted prefix among the workspace's modules, which have a type, and in its import lines."""
        return list(self._segments[prefix].table) if prefix in self._segments else []

    def has_module(self, name: str) -> bool:
        """Whether files of the workspace make up this module or lie below it."""
        prefix, _, last = name.rpartition(".")
        return prefix in self._segments and any(symbol.type for symbol in self._segments[prefix].candidates(last))

    def _is_package_file(self, path: str) -> bool:
        return splitext(basename(path))[0] == self._library.package_file

    def _add(self, file: File, outline: Outline) -> None:
        key = id(file.region), file.module
        if key not in self._shares:
            names, members = self.names.add(outline.names), self.members.add(outline.members)
            tallied = [(self.names, names), (self.members, members), (self.names, self.names.add(_importable(file)))]
            for prefix, symbol in _segments(file.module, outline.imports):
                tally = self._segments.get(prefix) or self._segments.setdefault(prefix, Tally())
                tallied.append((tally, tally.add([symbol])))
            self._shares[key] = _Share(outline._replace(names=names, members=members), tallied)
        self._shares[key].copies += 1

    def _remove(self, file: File) -> None:
        key = id(file.region), file.module
        self._shares[key].copies -= 1
        if not self._shares[key].copies:
            for tally, symbols in self._shares.pop(key).tallied:
                tally.remove(symbols)


def _importable(file: File) -> Iterator[Symbol]:
    """What a file defines or imports at the top, each with the origin to import it from."""
    yield from file.region.symbols(file.module).values()
    for found in file.region.definitions.values():
        if found.imported[:1].isalpha():
            origin, _, name = found.imported.rpartition(".")
            kind = guessed(name, found.symbol).kind
            yield Symbol(name, kind, found.imported if kind in ("class", "module") else "", origin=origin)


def _segments(module: str, imports: Iterable[str]) -> set[tuple[str, Symbol]]:
    found = set()
    for name, is_own in [(module, True), *((name, False) for name in imports)]:
        parts = name.split(".")
        for count, part in enumerate(parts if all(parts) else ()):
            prefix = ".".join(parts[:count])
            own = Symbol(part, "module", ".".join(parts[: count + 1]), origin=prefix)
            found.add((prefix, own if is_own else guessed(part, Symbol(part, "module"))))
    return found
