"""Rebuilds `arrays.tsv`: `uv run --with pandas python translators/tables/arrays.py`.

Names and parameters come from the installed NumPy and pandas. Types come from annotations, and from `arrays.toml`.
"""

import inspect
import re
import tomllib
import warnings
from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from sayso_translators.languages.python.arrays import MODULES, SELECTION, TABLE
from sayso_translators.names.rows import row_of
from sayso_translators.names.symbol import Symbol

OWNERS: dict[str, dict[str, Any]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
PLAIN_TYPES = ("bool", "dict", "float", "int", "list", "str", "tuple")


def build() -> Iterator[str]:
    yield row_of(SELECTION, ["pandas.Series", "pandas.DataFrame"], (), Symbol(SELECTION), ())
    for name, known in OWNERS.items():
        sources = [resolve_name(source) for source in known.get("from", name).split()]
        members = {key: getattr(source, key, None) for source in sources for key in dir(source) if key[0] != "_"}
        symbols = []
        for key, value in members.items():
            if isinstance(value, ModuleType) or (name in MODULES and isinstance(value, type) and key[0].isupper()):
                yield from [f"{name}.{key}"] * (f"{name}.{key}" not in OWNERS)
            elif f"{name}.{key}" not in OWNERS:
                symbols.append(_symbol(key, value, name, known))
        # A table answers to the names of its columns.
        symbols += (
            [Symbol("__getattr__", "function", "", ("name",))]
            * hasattr(sources[0], "__getattr__")
            * (name not in MODULES)
        )
        yield row_of(
            name, (), (), Symbol(name, parameters=None if name in MODULES else _parameters(sources[0])), symbols
        )


def _symbol(name: str, value: Any, owner: str, known: dict[str, Any]) -> Symbol:
    is_function = callable(value) and (owner in MODULES or not isinstance(value, type))
    annotation = str(getattr(getattr(value, "fget", value), "__annotations__", {}).get("return", ""))
    words = re.findall(r"\w+", annotation.partition("[")[0])
    types = [*(result for result, names in known.items() if result not in ("from", "usual") and name in names.split())]
    types += [
        owner if word == "Self" else f"pandas.{word}" for word in words if word == "Self" or f"pandas.{word}" in OWNERS
    ]
    types += ["numpy.ndarray" if word == "ndarray" else word for word in words if word in (*PLAIN_TYPES, "ndarray")]
    written = types[0] if types else known.get("usual", "") if is_function and annotation != "None" else ""
    return Symbol(name, "function", written, _parameters(value)) if is_function else Symbol(name, type=written)


def _parameters(function: Any) -> tuple[str, ...]:
    stars: dict[object, str] = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return "*args", "**kwargs"
    return tuple(stars.get(p.kind, "") + p.name + "=" * (p.default is not p.empty) for p in found if p.name != "self")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    TABLE.write_text("".join(f"{row}\n" for row in build()), "utf-8")
