"""The names that can be said at the cursor."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from operator import itemgetter

from sayso_translators.core.document import Document
from sayso_translators.names.captures import dotted_module, identifiers
from sayso_translators.names.catalog import Catalog
from sayso_translators.names.definitions import EACH, INDEX, Outline, Region
from sayso_translators.names.inference import Inference, enclosing
from sayso_translators.names.layers import Layer
from sayso_translators.names.live import LiveTable
from sayso_translators.names.locations import DefinitionFinder, Location
from sayso_translators.names.namespaces import Namespace, Namespaces
from sayso_translators.names.symbol import Symbol

MOST_PREPARED = 200
NEARBY_CHARACTERS = 800


class Scope:
    """Its tables are shared with later scopes, so it serves one utterance, on one thread."""

    def __init__(
        self,
        document: Document,
        outline: Outline,
        catalog: Catalog,
        taught: Sequence[LiveTable],
        workspace_tables: Sequence[LiveTable],
        files: Sequence[str],
    ) -> None:
        """`workspace_tables` has the names and members of the workspace in every language, and `files` its paths."""
        self.workspace_tables, self.files = workspace_tables, files
        self._document, self._outline, self._catalog, self._taught = document, outline, catalog, taught
        self._namespaces = Namespaces(catalog, catalog.workspace.located(document.path, outline), document.path)
        self._starts = dict(_around_cursor(document, self._namespaces.document))
        self._here = list(self._starts)[-1]
        self._inference = Inference(self._namespaces, self._here)
        self._members: dict[Symbol, LiveTable | None] = {}

    @property
    def layers(self) -> list[Layer]:
        """The nearest first."""
        catalog = self._catalog
        declared = [Layer(kind, catalog.tables.holding(key, symbols)) for kind, key, symbols in self._declared]
        return [
            *[layer for layer in declared if layer.is_own],
            *[Layer("taught", table) for table in self._taught if len(table)],
            *[layer for layer in declared if not layer.is_own],
            Layer("nearby", catalog.tables.holding("nearby", self._nearby)),
            Layer("in_file", catalog.file_names.holding(self._outline.names)),
            Layer("in_workspace", catalog.workspace.names.table),
            Layer("importable", catalog.well_known),
        ]

    @property
    def likely_members(self) -> list[Layer]:
        """What may follow a dot when the value's type is unknown. Locals come last, as they tell only the spelling."""
        return [
            Layer("member_in_file", self._catalog.file_members.holding(self._outline.members)),
            Layer("member_in_workspace", self._catalog.workspace.members.table),
            Layer("member_of_common_type", self._common_members()),
            Layer("member_like_local", self._catalog.tables.holding("local", self._local_and_outer[0])),
        ]

    @property
    def enclosing_class(self) -> Symbol | None:
        space = enclosing(self._here, "class")
        return space.region.owner._replace(type=space.name) if space and space.region.owner else None

    @property
    def enclosing_function(self) -> Symbol | None:
        functions = (space.region.owner for space in self._here.outwards() if space.region.kind == "function")
        return next(filter(None, functions), None)

    @property
    def in_class_body(self) -> bool:
        return self._here.region.is_class

    def at(self, offset: int) -> "Scope":
        """The scope at another place in the same text."""
        return Scope(
            self._document.selecting(offset),
            self._outline,
            self._catalog,
            self._taught,
            self.workspace_tables,
            self.files,
        )

    def lookup(self, name: str) -> Symbol | None:
        """What a name means here. None if it is not in scope, though a costly layer may know its spelling."""
        symbol = self._inference.lookup(name, self._here)
        return self._inference.typed(symbol) if symbol else None

    def suppliers(self, name: str) -> list[Symbol]:
        """What an import could bring into scope under a name, from the workspace first."""
        known = [*self._catalog.workspace.names.candidates(name), self._catalog.well_known.get(name)]
        return [symbol for symbol in known if symbol and (symbol.origin or (symbol.kind == "module" and symbol.type))]

    def is_own(self, name: str) -> bool:
        """Whether the file's code has a name anywhere, or the user has taught it."""
        return any(name in table for table in self._own)

    def has_heard_of(self, name: str) -> bool:
        return any(name in table for _, table in self.layers)

    def value_of(self, type_text: str) -> Symbol:
        """A nameless value of a type, as code here would write it."""
        return Symbol("", type=type_text)

    def members(self, symbol: Symbol) -> LiveTable | None:
        """The members of a variable's type, a class or a module. None if that is unknown."""
        if symbol not in self._members:
            members, typed = self._inference.members(symbol), self._inference.typed(symbol)
            key = "members", typed.type, typed.origin
            self._members[symbol] = None if members is None else self._catalog.tables.holding(key, members)
        return self._members[symbol]

    def knows_all_members(self, symbol: Symbol) -> bool:
        """False if the type is unknown, inherits from a class that is, or answers to any name."""
        return self.members(symbol) is not None and not self._inference.may_have_more_members(symbol)

    def result(self, symbol: Symbol) -> Symbol | None:
        """The value of a call."""
        return self._inference.result(symbol)

    def element(self, symbol: Symbol, iterating: bool = False) -> Symbol | None:
        """The value of indexing or of iterating. They differ for a dictionary."""
        return self._inference.element(symbol, EACH if iterating else INDEX)

    def importable(self, prefix: str) -> LiveTable:
        """What may follow a dotted prefix or a folder in an import: "" gives top-level modules and "." the siblings."""
        if prefix.endswith("/"):
            prefix = dotted_module(prefix).removesuffix(".") if prefix.strip("./") else dotted_module(prefix)
        name = self._namespaces.absolute(prefix, self._namespaces.document) if prefix else ""
        symbols = {symbol.name: symbol for symbol in self._catalog.workspace.segments(name)}
        for line in self._outline.imports:
            if line.startswith(start := f"{prefix}." if prefix.strip(".") else prefix) and (rest := line[len(start) :]):
                first = rest.partition(".")[0]
                symbols.setdefault(first, self._catalog.file_names.table.get(first) or Symbol(first, "module"))
        if name or not prefix:
            symbols |= self._namespaces.contents(name)
        symbols = {name: symbol for name, symbol in symbols.items() if name.isidentifier()}
        return self._catalog.tables.holding(("importable", prefix), symbols)

    def definition(self) -> Location | None:
        """Where the name at the cursor is defined, if that is in the document or the workspace."""
        return DefinitionFinder(self._document, self._namespaces, self._inference, self._starts).definition()

    def prepare(self) -> None:
        """Ask for all that a phrase here is likely to need, the most likely first."""
        near = [symbol for kind, _, symbols in self._declared if kind != "built_in" for symbol in symbols.values()]
        for _, table in (*self.layers, *self.likely_members):
            table.warm()
        for symbol in near[:MOST_PREPARED]:
            self.members(symbol)

    @cached_property
    def _own(self) -> tuple[LiveTable, ...]:
        catalog, outline = self._catalog, self._outline
        return catalog.file_names.holding(outline.names), catalog.file_members.holding(outline.members), *self._taught

    @cached_property
    def _local_and_outer(self) -> tuple[dict[str, Symbol], dict[str, Symbol]]:
        """The names of the innermost function or class body, and those of the functions and classes around it."""
        local: dict[str, Symbol] = {}
        outer: dict[str, Symbol] = {}
        innermost = next(space for space in self._here.outwards() if space.region.kind != "block")
        target = outer
        for space, start in self._starts.items():
            target = local if space is innermost else target
            if space.region.kind == "class.open" or (space.region.is_class and space is self._here):
                outer |= self._inference.members_of(space)
            elif space.parent and not space.region.is_class:
                target |= self._declared_before_cursor(space, start)
        return local, outer

    def _declared_before_cursor(self, space: Namespace, start: int) -> dict[str, Symbol]:
        """What comes later on the cursor's line counts, because a comprehension names its variable last."""
        reach = self._document.line_at(self._document.cursor).end - start
        later = {name for name, found in space.region.definitions.items() if found.offset > reach}
        return {name: symbol for name, symbol in self._namespaces.visible(space).items() if name not in later}

    @cached_property
    def _declared(self) -> list[tuple[str, str, Mapping[str, Symbol]]]:
        """The names in scope, in layers that each have a kind and a key for their table."""
        implicit = list(enumerate(self._inference.implicit(self._here)))
        local, outer = self._local_and_outer
        in_file = self._namespaces.visible(self._namespaces.document)
        return [
            ("local", "local", local),
            ("enclosing", "enclosing", outer),
            ("file" if len(self._starts) > 1 else "local", "file", in_file),
            *[("built_in", f"implicit {number}", names) for number, names in implicit],
        ]

    @cached_property
    def _nearby(self) -> dict[str, Symbol]:
        """Names used around the cursor. Some are not declared yet, or declared where the syntax is broken."""
        cursor, known = self._document.cursor, self._catalog.file_names.holding(self._outline.names)
        text = self._document.text[max(cursor - NEARBY_CHARACTERS, 0) : cursor + NEARBY_CHARACTERS]
        return {name: symbol for name in identifiers(self._document.language, text) if (symbol := known.get(name))}

    def _common_members(self) -> LiveTable:
        catalog = self._catalog
        for name in list(catalog.common_types_to_add):
            if members := self._inference.members(Symbol(name, "class", name)):
                catalog.common_types_to_add.remove(name)
                catalog.common_members.add(members.values())
        return catalog.common_members.table


def _around_cursor(document: Document, space: Namespace) -> Iterator[tuple[Namespace, int]]:
    """The namespaces around the cursor, outermost first, each with its offset."""
    start = 0
    while True:
        yield space, start
        place = bisect_right(space.region.inner, document.cursor - start, key=itemgetter(0)) - 1
        if place >= 0 and start + space.region.inner[place][0] == document.cursor:
            # A statement said just before a function goes into it.
            place -= not (document.cursor and space.region.inner[place][1].kind == "function")
        if place < 0:
            return
        offset, region = space.region.inner[place]
        start += offset
        if not _holds_cursor(document, region, start):
            return
        space = space.inside(region)


def _holds_cursor(document: Document, region: Region, start: int) -> bool:
    text, cursor, end = document.text, document.cursor, start + region.length
    if not document.language.indented_blocks or region.kind == "block":
        if cursor < end or (cursor == end and text[end - 1] not in "})];"):
            return True
        is_broken = document.tree is not None and document.tree.root_node.has_error
        return is_broken and not text[end:cursor].strip() and text.count("{", start, end) > text.count("}", start, end)
    line = document.line_at(cursor)
    if cursor <= end or line.start <= end:
        return True
    comment = re.escape(document.language.line_comment)
    if not re.compile(rf"(?:\s|{comment}.*)*+").fullmatch(text, end, line.start):
        return False
    indentation = document.indentation_at(cursor) if text[line.start : line.end].strip() else text[line.start : cursor]
    return len(indentation) > len(document.indentation_at(start))
