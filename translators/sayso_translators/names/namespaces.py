"""Finds modules and classes by their dotted names, in the document, the workspace and the library."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from sayso_translators.names.catalog import Catalog
from sayso_translators.names.definitions import Region, dotted, qualified_name
from sayso_translators.names.symbol import Symbol
from sayso_translators.names.type_text import parsed_type
from sayso_translators.names.workspace import File


@dataclass(eq=False)
class Namespace:
    """A region with the name that it goes by. The document's own regions are named from within the document."""

    name: str
    region: Region
    parent: Namespace | None = None
    package: str | None = None
    """Where relative imports start. None in the library, whose names are all absolute."""

    def symbols(self) -> dict[str, Symbol]:
        return self.region.symbols(self.name)

    def inside(self, region: Region) -> Namespace:
        name = dotted(self.name, region.owner.name) if region.is_class and region.owner else ""
        return Namespace(name, region, self, self.package)

    def outwards(self) -> Iterator[Namespace]:
        namespace: Namespace | None = self
        while namespace:
            yield namespace
            namespace = namespace.parent


class Namespaces:
    """Follows imports for one document. It remembers its answers, so it lasts for one utterance."""

    def __init__(self, catalog: Catalog, file: File, path: str | None) -> None:
        self.catalog, self._file, self._path = catalog, file, path
        self.document = Namespace("", file.region, None, file.package)
        self._modules: dict[str, list[Namespace]] = {}
        self._contents: dict[tuple[str, bool], dict[str, Symbol]] = {}
        self._symbols: dict[str, Symbol | None] = {}

    def named(self, name: str) -> list[Namespace]:
        """A module or class by its absolute name. A package may be spread over several namespaces."""
        if name not in self._modules:
            self._modules[name] = []
            self._modules[name] = self._in_workspace(name) or self._within_parent(name)
        return self._modules[name]

    def contents(self, name: str, submodules: bool = True) -> dict[str, Symbol]:
        """The names in a module, with those that it imports and passes on."""
        if (name, submodules) not in self._contents:
            self._contents[name, submodules] = {}
            whole = {s.name: s for s in self.catalog.workspace.segments(name) if s.type} if submodules and name else {}
            for space in reversed(self.named(name)):
                # A class's static members include those that it inherits.
                for base in space.region.bases if space.package is None else ():
                    whole |= self.contents(parsed_type(base).name) if "." in base else {}
                whole |= space.symbols() if self.catalog.library.declares_packages else self.visible(space)
            self._contents[name, submodules] = (
                whole if submodules else {n: s for n, s in whole.items() if s.kind != "module"}
            )
        return self._contents[name, submodules]

    def visible(self, space: Namespace) -> dict[str, Symbol]:
        """All that a namespace defines or imports."""
        own = space.symbols()
        if len(own) == len(space.region.definitions) and not space.region.wildcards:
            return own
        symbols = {name: symbol for wild in self._wildcards(space) for name, symbol in wild.items() if name[0] != "_"}
        imported = (self.defined(space, name) for name in space.region.definitions if name not in own)
        return symbols | {symbol.name: symbol for symbol in imported if symbol} | own

    def defined(self, space: Namespace, name: str) -> Symbol | None:
        """One name that a namespace defines or imports."""
        found = space.region.definitions.get(name)
        if found is None:
            return next((wild[name] for wild in self._wildcards(space) if name in wild), None)
        if not found.imported:
            return space.symbols()[name]
        target = self.absolute(found.imported, space)
        if symbol := self.symbol(target):
            return symbol if symbol.name == name else symbol._replace(name=name)
        qualified = target if found.symbol.kind in ("class", "module") else ""
        return found.symbol._replace(type=qualified, origin=target.rpartition(".")[0])

    def symbol(self, name: str) -> Symbol | None:
        """Whatever has this absolute name."""
        if name not in self._symbols:
            self._symbols[name] = None
            parent, _, last = name.rpartition(".")
            symbol = next(filter(None, (self._offered(space, last) for space in self.named(parent))), None)
            if self.catalog.workspace.has_module(name) and not (symbol and symbol.origin.startswith(name)):
                symbol = Symbol(last, "module", name, origin=parent)
            self._symbols[name] = symbol
        return self._symbols[name]

    def absolute(self, name: str, space: Namespace) -> str:
        """The absolute form of a name in an import line."""
        rest, package = name.lstrip("."), space.package or ""
        if levels := len(name) - len(rest):
            parts = package.split(".")
            return dotted(*parts[: max(len(parts) - levels + 1, 0)], rest)
        workspace, first = self.catalog.workspace, name.partition(".")[0]
        is_script = space.region is self._file.region and self._path and workspace.is_script(self._path)
        beside = is_script and package and workspace.has_module(dotted(package, first))
        return dotted(package, name) if beside else name

    def _offered(self, space: Namespace, name: str) -> Symbol | None:
        return space.symbols().get(name) if self.catalog.library.declares_packages else self.defined(space, name)

    def _wildcards(self, space: Namespace) -> list[dict[str, Symbol]]:
        return [self.contents(self.absolute(name, space)) for name in space.region.wildcards]

    def _in_workspace(self, name: str) -> list[Namespace]:
        is_own = bool(name) and name == self._file.module
        is_whole = is_own and not self.catalog.library.declares_packages
        files = [self._file if is_own else None, None if is_whole else self.catalog.workspace.module(name)]
        spaces = [Namespace(name, file.region, None, file.package) for file in files if file]
        return spaces if name else spaces + self._in_library(name)

    def _in_library(self, name: str) -> list[Namespace]:
        region = self.catalog.described(name)
        return [Namespace(name, region)] if region else []

    def _within_parent(self, name: str) -> list[Namespace]:
        parent, _, last = name.rpartition(".")
        for space in self.named(parent) if name else ():
            if (found := space.region.definitions.get(last)) and found.body:
                home = Namespace(parent, found.file, None, space.package) if found.file else space
                return [home.inside(found.body)]
        symbol = self.symbol(name) if name else None
        if symbol and symbol.kind in ("class", "module") and (elsewhere := qualified_name(symbol)) not in ("", name):
            return self.named(elsewhere)
        # A library lists no private names, though its results may be of private classes.
        is_listed = bool(parent) and last.startswith("_")
        if symbol:
            # An object such as `console` is the only one of its type, and lends that its name.
            is_listed = symbol.kind in ("class", "module") or symbol.type == name
        return (
            self._in_library(name) if is_listed and any(space.package is None for space in self.named(parent)) else []
        )
