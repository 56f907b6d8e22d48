"""Name tables that are kept alive and changed in place, because filling one is the costly part."""

from collections import OrderedDict
from collections.abc import Hashable, Iterable, Mapping

from sayso_translators.names.symbol import Symbol
from sayso_translators.names.table import NameTable

KINDS_BY_EVIDENCE = ("variable", "constant", "module", "function", "class")
LONGEST_JOURNAL = 5_000


class LiveTable(NameTable):
    """A table that can say which names came and went, so that whatever is built on it can follow."""

    def __init__(self, symbols: Iterable[Symbol] = ()) -> None:
        super().__init__(symbols)
        self.version = 0
        self._journal: list[str] = []

    def add(self, symbol: Symbol) -> None:
        if symbol.name not in self:
            self._note(symbol.name)
        super().add(symbol)

    def remove(self, name: str) -> None:
        if name in self:
            self._note(name)
        super().remove(name)

    def changed_since(self, version: int) -> set[str] | None:
        """The names that were added or removed. None if that version is too old to tell."""
        count = self.version - version
        return set(self._journal[len(self._journal) - count :]) if count <= len(self._journal) else None

    def warm(self) -> None:
        """Build the search index now, so that no utterance has to."""
        self.has_prefix("")

    def _note(self, name: str) -> None:
        self.version += 1
        self._journal.append(name)
        if len(self._journal) > 2 * LONGEST_JOURNAL:
            del self._journal[:LONGEST_JOURNAL]


class Tally:
    """One table for symbols from many sources. Each name is there as its most telling symbol, while any is left."""

    def __init__(self) -> None:
        self.table = LiveTable()
        self._counts: dict[Symbol, int] = {}
        self._variants: dict[str, list[Symbol]] = {}
        self._held: frozenset[Symbol] = frozenset()

    def add(self, symbols: Iterable[Symbol]) -> list[Symbol]:
        """Returns the same symbols, mostly as objects that other sources share, for `remove`."""
        shared = []
        for symbol in symbols:
            count = self._counts[symbol] = self._counts.get(symbol, 0) + 1
            variants = self._variants.setdefault(symbol.name, [])
            if count == 1:
                variants.append(symbol)
            best = self.table.get(symbol.name)
            if best is None or (best != symbol and self._evidence(symbol) > self._evidence(best)):
                self.table.add(symbol)
            shared.append(variants[0] if variants[0] == symbol else symbol)
        return shared

    def remove(self, symbols: Iterable[Symbol]) -> None:
        for symbol in symbols:
            variants = self._variants[symbol.name]
            self._counts[symbol] -= 1
            if not self._counts[symbol]:
                del self._counts[symbol]
                variants.remove(symbol)
            if not variants:
                del self._variants[symbol.name]
                self.table.remove(symbol.name)
            elif self.table.get(symbol.name) == symbol and variants != [symbol]:
                self.table.add(max(variants, key=self._evidence))

    def holding(self, symbols: Iterable[Symbol]) -> LiveTable:
        """The table, with these symbols in place of those from the last call."""
        if (symbols := frozenset(symbols)) is not self._held:
            self.add(symbols - self._held)
            self.remove(self._held - symbols)
            self._held = symbols
        return self.table

    def candidates(self, name: str) -> list[Symbol]:
        return sorted(self._variants.get(name, ()), key=self._evidence, reverse=True)

    def _evidence(self, symbol: Symbol) -> tuple[object, ...]:
        """A definition beats a use, and then the commoner wins. The rest keeps the order of arrival from mattering."""
        origin, parameters = symbol.origin, symbol.parameters
        telling = bool(origin), parameters is not None, self._counts[symbol], KINDS_BY_EVIDENCE.index(symbol.kind)
        return *telling, -len(origin), origin, symbol.type, parameters or ()


class Tables:
    """The tables used lately, each under a key that says what it is for."""

    LIMIT = 400

    def __init__(self) -> None:
        self._tables: OrderedDict[Hashable, tuple[LiveTable, Mapping[str, Symbol]]] = OrderedDict()

    def holding(self, key: Hashable, symbols: Mapping[str, Symbol]) -> LiveTable:
        table, held = self._tables.pop(key) if key in self._tables else (LiveTable(symbols.values()), symbols)
        if symbols is not held and symbols != held:
            for name in held.keys() - symbols.keys():
                table.remove(name)
            for name, symbol in symbols.items():
                if held.get(name) != symbol:
                    table.add(symbol)
        self._tables[key] = table, symbols
        if len(self._tables) > self.LIMIT:
            self._tables.popitem(last=False)
        return table
