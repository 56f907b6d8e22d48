"""A known name."""

from typing import Literal, NamedTuple

Kind = Literal["variable", "function", "class", "constant", "module"]


class Symbol(NamedTuple):
    name: str
    kind: Kind = "variable"
    type: str = ""
    """A variable's type or a function's result, as the code writes it (`List<String>`); empty if unknown."""
    parameters: tuple[str, ...] | None = None
    """Of a function or constructor, without the receiver: `name`, `name=` if optional, `*name`, `**name`."""
    origin: str = ""
    """The module or class that defines it, for finding its members and offering an import."""
