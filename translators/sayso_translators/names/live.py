"""Name tables that are kept alive and changed in place, because filling one is the costly part."""

from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterable, Mapping

from sayso_translators.names.symbol import Symbol
from sayso_translators.names.table import NameTable

KINDS_BY_EVIDENCE = ("variable", "constant", "module", "function", "class")


class Tally:
    """One table for symbols from many sources. Each name is there as its most telling symbol, while any is left."""

    def __init__(self) -> None:
        self.table = NameTable(())
        self._counts: dict[str, Counter[Symbol]] = {}
        self._held: frozenset[Symbol] = frozenset()

    def change(self, added: Iterable[Symbol] = (), removed: Iterable[Symbol] = ()) -> None:
        touched = set()
        for symbols, step in ((added, 1), (removed, -1)):
            for symbol in symbols:
                counts = self._counts.get(symbol.name) or self._counts.setdefault(symbol.name, Counter())
                counts[symbol] += step
                if counts[symbol] == (step > 0):
                    touched.add(symbol.name)
                if not counts[symbol]:
                    del counts[symbol]
        for name in sorted(touched):
            _put(self.table, name, max(self._counts[name], key=_evidence, default=None))
            if not self._counts[name]:
                del self._counts[name]

    def holding(self, symbols: frozenset[Symbol]) -> NameTable:
        """The table, with these symbols in place of those from the last call."""
        if symbols is not self._held:
            self.change(symbols - self._held, self._held - symbols)
            self._held = symbols
        return self.table

    def candidates(self, name: str) -> list[Symbol]:
        return sorted(self._counts.get(name, ()), key=_evidence, reverse=True)


class Tables:
    """The tables used lately, each under a key that says what it is for."""

    LIMIT = 400

    def __init__(self) -> None:
        self._tables: OrderedDict[Hashable, tuple[NameTable, Mapping[str, Symbol]]] = OrderedDict()

    def holding(self, key: Hashable, symbols: Mapping[str, Symbol]) -> NameTable:
        table, held = self._tables.pop(key, None) or (NameTable(()), {})
        if symbols is not held and symbols != held:
            for name in held.keys() - symbols.keys():
                _put(table, name, None)
            for name, symbol in symbols.items():
                if held.get(name) != symbol:
                    _put(table, name, symbol)
        self._tables[key] = table, symbols
        if len(self._tables) > self.LIMIT:
            self._tables.popitem(last=False)
        return table


def _put(table: NameTable, name: str, symbol: Symbol | None) -> None:
    if symbol is None:
        table.remove(name)
    elif table.get(name) != symbol:
        table.add(symbol)


def _evidence(symbol: Symbol) -> tuple[bool, int, int, str, str]:
    """Orders symbols in full, so that the winner does not depend on the order in which files were read."""
    return bool(symbol.origin), KINDS_BY_EVIDENCE.index(symbol.kind), -len(symbol.origin), symbol.origin, repr(symbol)
