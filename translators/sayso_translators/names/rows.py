"""The tables that hold a library's classes, one to a row.

A row has, between tabs: the dotted name, type variables, bases, a constructor's parameters, and members such as
`get(key,default=):V` or `length:int`. A row may be only a name.
"""

from collections.abc import Iterable
from pathlib import Path

from sayso_translators.names.definitions import Definition, Region, generic, guessed
from sayso_translators.names.symbol import Symbol


def read_rows(*tables: Path) -> dict[str, str]:
    """The rest of each row, by its name."""
    lines = (line.partition("\t") for table in tables for line in table.read_text("utf-8").splitlines())
    return {name: rest for name, _, rest in lines}


def row_of(name: str, bases: Iterable[str], generics: Iterable[str], own: Symbol, members: Iterable[Symbol]) -> str:
    """`own` has the constructor's parameters."""
    listed = (f"{member.name}{_brackets(member)}:{member.type}" for member in members if member.kind != "class")
    return "\t".join([name, ",".join(generics), ";".join(bases), _brackets(own), *listed])


def class_in_row(name: str, row: str) -> Symbol:
    generics, _, constructor = (row or "\t\t").split("\t", 3)[:3]
    parent, _, last = name.rpartition(".")
    parameters = _listed(constructor[1:-1]) if constructor else None
    return Symbol(last, "class", generic(name, _listed(generics)), parameters, parent)


def region_in_row(kind: str, row: str, inner: Iterable[Symbol]) -> Region:
    """`inner` are the classes and modules in it, which have rows of their own."""
    generics, bases, _, *members = row.split("\t")
    definitions = {symbol.name: Definition(symbol) for symbol in (*inner, *map(_member, members))}
    return Region(kind, definitions, bases=_listed(bases, ";"), generics=_listed(generics))


def _brackets(symbol: Symbol) -> str:
    return "" if symbol.parameters is None else f"({','.join(symbol.parameters)})"


def _member(text: str) -> Symbol:
    head, _, written = text.partition(":")
    name, is_method, parameters = head.partition("(")
    if is_method:
        return Symbol(name, "function", written, _listed(parameters[:-1]))
    return guessed(name)._replace(type=written)


def _listed(text: str, separator: str = ",") -> tuple[str, ...]:
    return tuple(text.split(separator)) if text else ()
