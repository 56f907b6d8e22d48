"""The index of one language's files in the workspace."""

from collections.abc import Iterator
from itertools import chain
from posixpath import basename, dirname, splitext
from typing import NamedTuple

from sayso_translators.names.definitions import Outline, Region, guessed
from sayso_translators.names.library import Library
from sayso_translators.names.live import Tally
from sayso_translators.names.symbol import Symbol

SOURCE_FOLDERS = ("src", "lib")


class File(NamedTuple):
    outline: Outline
    module: str
    package: str


class Workspace:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.roots: tuple[str, ...] = ()
        self.files: dict[str, File] = {}
        self.names, self.members = Tally(), Tally()
        self.paths_of: dict[str, set[str]] = {}
        """The files of each module. Only a declared package has several."""
        self._segments: dict[str, Tally] = {}
        self._packages: set[str] = set()

    def put(self, path: str, outline: Outline | None) -> None:
        """Add, replace or, with None, remove a file."""
        folder = dirname(path)
        if self._is_package_file(path) and (folder in self._packages) == (outline is None):
            self._packages ^= {folder}
            for other in [other for other in self.files if other.startswith(folder + "/") and other != path]:
                self._replace(other, self.files[other].outline)
        self._replace(path, outline)

    def located(self, path: str | None, outline: Outline) -> File:
        """A file with the dotted names of its module and of the package that it lies in."""
        if self._library.declares_packages or path is None:
            return File(outline, outline.package or "", outline.package or "")
        folder = top = dirname(path)
        while top != dirname(top) and (top in self._packages or (top == folder and self._is_package_file(path))):
            top = dirname(top)
        if top == folder:
            top = max((root for root in self.roots if path.startswith(root + "/")), key=len, default=folder)
        folders = [name for name in folder[len(top) :].split("/") if name]
        if folders and folders[0] in SOURCE_FOLDERS and f"{top}/{folders[0]}" not in self._packages:
            del folders[0]
        stem = [] if self._is_package_file(path) else [splitext(basename(path))[0]]
        return File(outline, ".".join(folders + stem), ".".join(folders))

    def segments(self, prefix: str) -> list[Symbol]:
        """What follows a dotted prefix among the workspace's modules and in its import lines."""
        return list(self._segments[prefix].table) if prefix in self._segments else []

    def has_module(self, name: str) -> bool:
        """Whether files of the workspace make up this module or lie below it."""
        prefix, _, last = name.rpartition(".")
        return prefix in self._segments and any(symbol.type for symbol in self._segments[prefix].candidates(last))

    def _is_package_file(self, path: str) -> bool:
        return splitext(basename(path))[0] == self._library.package_file

    def _replace(self, path: str, outline: Outline | None) -> None:
        old = self.files.pop(path, None)
        if old:
            self.paths_of[old.module].remove(path)
            if not self.paths_of[old.module]:
                del self.paths_of[old.module]
        new = self.located(path, outline) if outline else None
        if new:
            self.files[path] = new
            self.paths_of.setdefault(new.module, set()).add(path)
        for tally, symbols_of in ((self.names, _names), (self.members, _members)):
            now, before = symbols_of(new) if new else set(), symbols_of(old) if old else set()
            tally.change(now - before, before - now)
        for prefix, symbol in _segments(new) if new else ():
            (self._segments.get(prefix) or self._segments.setdefault(prefix, Tally())).change(added=[symbol])
        for prefix, symbol in _segments(old) if old else ():
            self._segments[prefix].change(removed=[symbol])


def _names(file: File) -> set[Symbol]:
    """Every identifier of a file. What it defines or imports at the top has the origin to import it from."""
    region = file.outline.region
    imports = (found.imported.rpartition(".") for found in region.definitions.values() if found.imported[:1].isalpha())
    imported = (guessed(name)._replace(origin=origin) for origin, _, name in imports)
    return {*file.outline.names, *region.symbols(file.module).values(), *imported}


def _members(file: File) -> set[Symbol]:
    return {*file.outline.members, *class_members(file.outline.region)}


def class_members(region: Region) -> Iterator[Symbol]:
    """The members of all the classes in a region, as they are known without their class."""
    for body in filter(None, (found.body for found in region.definitions.values())):
        members = (found.symbol for found in body.definitions.values() if not found.private)
        yield from chain((Symbol(member.name, member.kind) for member in members), class_members(body))


def _segments(file: File) -> Iterator[tuple[str, Symbol]]:
    for name in (file.module, *file.outline.imports):
        parts = name.split(".")
        for count, part in enumerate(parts if all(part.isidentifier() for part in parts) else ()):
            prefix = ".".join(parts[:count])
            if name is file.module:
                yield prefix, Symbol(part, "module", ".".join(parts[: count + 1]), origin=prefix)
            else:
                yield prefix, guessed(part, Symbol(part, "module"))
