"""TOML."""

import tomllib
from pathlib import Path

import tree_sitter
import tree_sitter_toml

from sayso_translators.plugin import Language


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        return False
    return True


TOML = Language(
    id="toml",
    extensions=(".toml",),
    folders=(Path(__file__).parent,),
    syntax=tree_sitter.Language(tree_sitter_toml.language()),
    string_quotes="\"'",
    compiles=_is_toml,
)
