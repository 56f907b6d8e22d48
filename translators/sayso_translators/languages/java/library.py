"""The JDK's classes, from the table that `translators/tables/jdk.py` writes."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from sayso_translators.names.definitions import Definition, Region, generic, guessed
from sayso_translators.names.library import Library
from sayso_translators.names.symbol import Symbol

TABLE = Path(__file__).with_name("jdk.tsv")
ARRAY = "[]\t\t\t\tlength:int\tclone():"


class JavaLibrary(Library):
    """A row holds a class's name and, for a common class, its type variables, bases, constructor and members."""

    prelude = "java.lang"
    root_class = "java.lang.Object"
    common_types = ("java.lang.String", "java.util.List", "java.util.Map", "[]", "java.lang.Exception")
    declares_packages = True

    def describe(self, name: str, installed: tuple[str, ...]) -> Region | None:
        definitions = {last: Definition(self._symbol(name, last)) for last in self._children.get(name, ())}
        if name not in self._rows:
            return Region("module", definitions) if definitions else None
        if not self._rows[name]:
            return None
        generics, bases, _, *members = self._rows[name].split("\t")
        definitions |= {symbol.name: Definition(symbol) for symbol in map(_member, members)}
        return Region("class.open", definitions, bases=_listed(bases, ";"), generics=_listed(generics))

    def well_known(self) -> Iterable[Symbol]:
        common = [name.rpartition(".") for name, row in self._rows.items() if row and name[-1] != "]"]
        # The commonest come last, and so win a name that two classes share.
        return (self._symbol(parent, last) for parent, _, last in reversed(common) if parent not in self._rows)

    @cached_property
    def _rows(self) -> dict[str, str]:
        lines = [ARRAY, *TABLE.read_text("utf-8").splitlines()]
        return {name: rest for name, _, rest in (line.partition("\t") for line in lines)}

    @cached_property
    def _children(self) -> dict[str, dict[str, None]]:
        children: dict[str, dict[str, None]] = {}
        for name in self._rows:
            while name:
                name, _, last = name.rpartition(".")
                children.setdefault(name, {})[last] = None
        return children

    def _symbol(self, parent: str, last: str) -> Symbol:
        name = f"{parent}.{last}".lstrip(".")
        if name not in self._rows:
            return Symbol(last, "module", name, origin=parent)
        generics, _, constructor = (self._rows[name] or "\t\t").split("\t", 3)[:3]
        return Symbol(
            last, "class", generic(name, _listed(generics)), _listed(constructor[1:-1]) if constructor else None, parent
        )


def _member(text: str) -> Symbol:
    """Reads `size():int` or `length:int`."""
    head, _, written = text.partition(":")
    name, is_method, parameters = head.partition("(")
    if is_method:
        return Symbol(name, "function", written, _listed(parameters[:-1]))
    return guessed(name)._replace(type=written)


def _listed(text: str, separator: str = ",") -> tuple[str, ...]:
    return tuple(text.split(separator)) if text else ()
