"""NumPy and pandas, from the table that `translators/tables/arrays.py` writes.

Jedi takes half a minute over them, and loses the type of a chain at its first overloaded or generated method.
"""

from functools import cache
from pathlib import Path

from sayso_translators.names.definitions import Region
from sayso_translators.names.rows import class_in_row, read_rows, region_in_row
from sayso_translators.names.symbol import Symbol

TABLE = Path(__file__).with_name("arrays.tsv")
MODULES = ("numpy", "numpy.fft", "numpy.linalg", "numpy.random", "numpy.testing", "pandas", "pandas.testing")
SELECTION = "pandas._Selection"
"""What indexing a table gives, which is a column or another table."""
ELEMENTS = {
    **dict.fromkeys(("DataFrame", "Series", "_Selection", "_Indexer"), SELECTION),
    **dict.fromkeys(("ndarray", "NDArray"), "numpy.ndarray"),
    **{name: f"pandas.{name}" for name in ("_Groups", "_Strings", "_Window")},
}


def described(name: str) -> Region | None:
    row = _rows().get(name)
    return region_in_row("module" if name in MODULES else "class", row, _within(name)) if row else None


@cache
def _rows() -> dict[str, str]:
    return read_rows(TABLE)


def _within(parent: str) -> list[Symbol]:
    """A name alone in lower case is a submodule, which is left to Jedi."""
    inner = [(name, last) for name in _rows() for owner, _, last in [name.rpartition(".")] if owner == parent]
    return [
        Symbol(last, "module", name)
        if name in MODULES or (last.islower() and not _rows()[name])
        else class_in_row(name, _rows()[name])
        for name, last in inner
        if last[0] != "_"
    ]
