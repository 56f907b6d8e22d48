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
    # The parser also counts lines in 16 bits, and finds false errors beyond that.
    too_deep=re.compile(r"(?m)^(?: |[?-] ){240}|^ *(?:[?-] +){100}|\A(?:.*\n){32767}"),
    string_quotes="\"'",
)
