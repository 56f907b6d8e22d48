"""A set of symbols that can be searched by their letters, whatever their case, accents and underscores."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from functools import lru_cache

from sayso_translators.names.symbol import Symbol
from sayso_translators.speech.spelling import parts_of


@lru_cache(maxsize=1 << 17)
def letters_of(name: str) -> str:
    return "".join(parts_of(name))


class NameTable:
    """Holds one symbol for each name; a later one replaces an earlier. The index is built on the first search."""

    def __init__(self, symbols: Iterable[Symbol] = ()) -> None:
        self._symbols = {symbol.name: symbol for symbol in symbols}
        self._names: dict[str, list[str]] = {}
        self._sorted: list[str] | None = None

    def __iter__(self) -> Iterator[Symbol]:
        return iter(self._symbols.values())

    def __len__(self) -> int:
        return len(self._symbols)

    def __contains__(self, name: str) -> bool:
        return name in self._symbols

    def get(self, name: str) -> Symbol | None:
        return self._symbols.get(name)

    def add(self, symbol: Symbol) -> None:
        if self._sorted is not None and symbol.name not in self._symbols:
            letters = letters_of(symbol.name)
            if letters not in self._names:
                insort(self._sorted, letters)
            insort(self._names.setdefault(letters, []), symbol.name)
        self._symbols[symbol.name] = symbol

    def add_spoken_form(self, name: str, words: Iterable[str]) -> None:
        """Let words that do not spell a name mean it: "cube control" for `kubectl`."""
        letters = letters_of(" ".join(words))
        if letters not in self._names_by_letters():
            insort(self._index(), letters)
        self._names.setdefault(letters, []).append(name)

    def remove(self, name: str) -> None:
        if self._symbols.pop(name, None) and self._sorted is not None:
            letters = letters_of(name)
            self._names[letters].remove(name)
            if not self._names[letters]:
                del self._names[letters], self._sorted[bisect_left(self._sorted, letters)]

    def has_prefix(self, letters: str) -> bool:
        keys = self._sorted or self._index()
        place = bisect_left(keys, letters)
        return place < len(keys) and keys[place].startswith(letters)

    def spelled(self, letters: str) -> list[Symbol]:
        return [self._symbols[name] for name in self._names_by_letters().get(letters, ()) if name in self._symbols]

    def _names_by_letters(self) -> dict[str, list[str]]:
        self._index()
        return self._names

    def _index(self) -> list[str]:
        if self._sorted is None:
            for name in sorted(self._symbols):
                self._names.setdefault(letters_of(name), []).append(name)
            self._sorted = sorted(self._names)
        return self._sorted
