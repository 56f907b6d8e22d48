"""What a file or a library defines, as plain values that can pass between processes."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sayso_translators.names.symbol import Symbol

RECEIVERS = ("self", "this", "cls")
"""The names by which a method refers to its own object or class."""

Chain = tuple[str, ...]
"""How a value is reached. It starts with a name or `:Type`. It goes on with `.member`, the steps below, `#n` for one
part of a tuple, or `@Type` for a collection of such values."""
CALL, INDEX, EACH = "()", "[]", "*"


class Definition(NamedTuple):
    symbol: Symbol
    value: Chain = ()
    """Where a variable's value or a function's result comes from, if no type is written."""
    imported: str = ""
    """The dotted name that an import binds. It starts with dots if it is relative."""
    body: Region | None = None
    """The inside of a class."""
    private: bool = False
    offset: int = 0
    """Where its name first stands, counted from the start of its region."""
    namesake: Symbol | None = None
    """The method that shares its name with this field."""
    file: Region | None = None
    """In a package made of several files, the one whose imports hold for this definition."""


@dataclass(frozen=True)
class Region:
    """A module, class, function or block. Offsets are relative, so it stays valid when text above it changes."""

    kind: str
    """module, function, block, class, or class.open for a class whose methods see its members without a receiver."""
    definitions: Mapping[str, Definition]
    owner: Symbol | None = None
    """The function or class that this is the inside of."""
    owner_offset: int = 0
    bases: tuple[str, ...] = ()
    generics: tuple[str, ...] = ()
    wildcards: tuple[str, ...] = ()
    """The modules and classes whose every name is imported."""
    length: int = 0
    inner: tuple[tuple[int, Region], ...] = ()
    """The regions directly within, each after its offset."""
    stamped: dict[str, dict[str, Symbol]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def is_class(self) -> bool:
        return self.kind.startswith("class")

    def symbols(self, origin: str) -> dict[str, Symbol]:
        """What is defined here and not imported, when this region goes by the dotted name `origin`."""
        if origin not in self.stamped:
            own = {name: found.symbol for name, found in self.definitions.items() if not found.imported}
            self.stamped.clear()
            self.stamped[origin] = {name: _from(origin, symbol) for name, symbol in own.items()} if origin else own
        return self.stamped[origin]


class Outline(NamedTuple):
    """One file."""

    region: Region
    package: str = ""
    """The package that the file declares, in a language where files do."""
    names: Collection[Symbol] = frozenset()
    """Every identifier that stands alone, with the kind that its use suggests."""
    members: Collection[Symbol] = frozenset()
    """Likewise for those after a dot."""
    imports: frozenset[str] = frozenset()
    """The dotted names in its import lines."""


def dotted(*parts: str) -> str:
    return ".".join(filter(None, parts))


def qualified_name(symbol: Symbol) -> str:
    """The dotted name of a class or module, without the type variables that a generic class has after it."""
    return symbol.type.partition("<")[0]


def generic(name: str, variables: Collection[str]) -> str:
    return f"{name}<{', '.join(variables)}>" if variables else name


def guessed(name: str, otherwise: Symbol | None = None) -> Symbol:
    """A symbol for a name of which only the spelling is known."""
    bare = name.lstrip("_")
    if bare[:1].isupper():
        return Symbol(name, "constant" if bare.isupper() else "class")
    return otherwise or Symbol(name)


def merged(first: Definition, second: Definition) -> Definition:
    """One definition for a name that is assigned again or overloaded."""
    if first.symbol.kind == second.symbol.kind == "function":
        parameters = either_parameters(first.symbol.parameters, second.symbol.parameters)
        symbol = first.symbol._replace(parameters=parameters, type=first.symbol.type or second.symbol.type)
        return first._replace(symbol=symbol, private=first.private and second.private)
    for field_, method in ((first, second), (second, first)):
        if field_.private and method.symbol.kind == "function" and not method.private:
            return field_._replace(namesake=method.symbol)
    return second._replace(offset=first.offset) if _detail(second) > _detail(first) else first


def either_parameters(first: tuple[str, ...] | None, second: tuple[str, ...] | None) -> tuple[str, ...] | None:
    """Parameters that take the arguments of both overloads."""
    if first is None or second is None:
        return second if first is None else first
    required = min(sum(name[-1] != "=" and name[0] != "*" for name in names) for names in (first, second))
    longer = max(first, second, key=lambda names: (any(name[0] == "*" for name in names), len(names)))
    return tuple(
        name if place < required or name[0] == "*" else name.rstrip("=") + "=" for place, name in enumerate(longer)
    )


def _detail(definition: Definition) -> tuple[bool, ...]:
    symbol = definition.symbol
    return bool(definition.imported or symbol.type), bool(definition.value), symbol.kind == "function"


def _from(origin: str, symbol: Symbol) -> Symbol:
    is_relative = symbol.kind == "class" and qualified_name(symbol) == symbol.name
    qualified = dotted(origin, symbol.type) if is_relative else symbol.type
    return Symbol(symbol.name, symbol.kind, qualified, symbol.parameters, symbol.origin or origin)
