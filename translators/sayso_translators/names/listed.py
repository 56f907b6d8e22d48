"""A library that is a plain list of names, in a TOML file.

names = "printf() stdout EOF"       functions have brackets; the kind of any other name is guessed
types = "size_t FILE"
[members]                           of types, or of objects that hold names
console = "log() error()"
"""

import tomllib
from functools import partial
from pathlib import Path

from sayso_translators.names.definitions import Definition, Region, guessed
from sayso_translators.names.library import Library
from sayso_translators.names.symbol import Symbol


class ListedLibrary(Library):
    prelude = "builtins"

    def __init__(self, file: Path) -> None:
        listed = tomllib.loads(file.read_text("utf-8-sig"))
        members, types = listed.get("members", {}), listed.get("types", "").split()
        owners = [
            Symbol(name, "class" if name in types else "variable", f"builtins.{name}") for name in (*members, *types)
        ]
        self._regions = {f"builtins.{name}": _region(names, "class") for name, names in members.items()}
        self._regions["builtins"] = _region(listed.get("names", ""), "module", owners)
        self._regions[""] = _region("", "module", [Symbol("builtins", "module", "builtins")])
        self.common_types = tuple(f"builtins.{name}" for name in members if name in types)

    def describe(self, name: str, installed: tuple[str, ...]) -> Region | None:
        return self._regions.get(name)


def listed_library(file: Path) -> partial[ListedLibrary]:
    """For `Language.library`. The file is read when the language is first used."""
    return partial(ListedLibrary, file)


def _region(names: str, kind: str, more: list[Symbol] | None = None) -> Region:
    symbols = [Symbol(name[:-2], "function") if name.endswith("()") else guessed(name) for name in names.split()]
    return Region(kind, {symbol.name: Definition(symbol) for symbol in [*symbols, *(more or ())]})
