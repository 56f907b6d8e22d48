"""Takes apart a type as code writes it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from sayso_translators.core.brackets import flattened

ARRAY = "[]"
WRAPPERS = {"Annotated", "Awaitable", "ClassVar", "Final", "Optional", "Type", "Union", "type"}
"""Types whose first argument has the members that matter, when it stands in square brackets."""
NOTHING = {"None", "null", "undefined", "void", "Any", ""}
NAME = re.compile(r"(?<![@\w.])[^\W\d][\w.]*")
LONGEST_TYPE = 400


class Type(NamedTuple):
    name: str
    arguments: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
def parsed_type(text: str) -> Type:
    """`Optional["list[int]"]` is `list` with `int`; `int[]` is ARRAY with `int`. No name means no members."""
    choices = _split(text[:LONGEST_TYPE].replace('"', "").replace("'", ""), "|")
    text = next((choice for choice in choices if choice not in NOTHING), "")
    if text.endswith(ARRAY):
        return Type(ARRAY, (text.removesuffix(ARRAY).strip(),))
    head, *rest = re.split(r"[\[<]", text, maxsplit=1)
    name = ["", *NAME.findall(head)][-1]
    arguments = tuple(_split(rest[0][:-1], ",")) if rest else ()
    if text.endswith("]") and name.rpartition(".")[2] in WRAPPERS:
        return parsed_type("|".join(arguments))
    return Type("" if name.rpartition(".")[2] in NOTHING else name, arguments)


def substituted(text: str, bindings: Mapping[str, str]) -> str:
    """A type with its type variables filled in."""
    return NAME.sub(lambda name: bindings.get(name[0], name[0]), text) if bindings else text


def names_in(text: str) -> list[str]:
    return NAME.findall(text)


def without_wildcard(argument: str) -> str:
    return re.sub(r"^\?\s*(?:extends|super)?\s*", "", argument)


def _split(text: str, separator: str) -> list[str]:
    pieces = re.finditer(f"[^{separator}]+", flattened(text.replace("<", "(").replace(">", ")")))
    return [piece for found in pieces if (piece := text[slice(*found.span())].strip())]
