"""Known names come in layers, from the function's own to those that an import could bring."""

from typing import Self

from sayso_translators.names.live import LiveTable
from sayso_translators.scoring.weights import weight

_OWN = ("local", "enclosing", "file", "taught")


class Layer(tuple[float, LiveTable]):
    """The cost of a name in a table, and that table. `scoring/features/layer.toml` lists the kinds."""

    kind: str

    def __new__(cls, kind: str, table: LiveTable) -> Self:
        layer = super().__new__(cls, (weight(f"layer.{kind}"), table))
        layer.kind = kind
        return layer

    @property
    def cost(self) -> float:
        return self[0]

    @property
    def table(self) -> LiveTable:
        return self[1]

    @property
    def is_own(self) -> bool:
        """Whether its names are in scope, and the user's rather than the language's."""
        return self.kind in _OWN

    @property
    def in_scope(self) -> bool:
        """False if it only tells how names are spelled."""
        return self.is_own or self.kind == "built_in"
