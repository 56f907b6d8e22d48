"""YAML."""

import re
from pathlib import Path

import tree_sitter
import tree_sitter_yaml

from sayso_translators.plugin import Language

YAML = Language(
    id="yaml",
    extensions=(".yaml", ".yml"),
    folders=(Path(__file__).parent,),
    syntax=tree_sitter.Language(tree_sitter_yaml.language()),
    indented_blocks=True,
    too_deep=re.compile(r"(?m)^(?: |[?-] ){240}|^ *(?:[?-] +){100}"),
    string_quotes="\"'",
)
