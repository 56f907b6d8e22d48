"""JSON, and its dialect with comments and trailing commas."""

import json
import re
from dataclasses import replace
from pathlib import Path

import tree_sitter
import tree_sitter_json

from sayso_translators.plugin import Language

_STRING = r'("(?:[^"\\\n]|\\.)*")'
_COMMENT = re.compile(rf"{_STRING}|//[^\r\n]*|/\*(?s:.*?)\*/")
_TRAILING_COMMA = re.compile(rf"{_STRING}|([\[{{,]\s*,)|,(?=\s*[\]}}])")


def _is_json(text: str) -> bool:
    try:
        json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        return False
    return True


def _is_json_with_comments(text: str) -> bool:
    return _is_json(_TRAILING_COMMA.sub(r"\1\2", _COMMENT.sub(r"\1", text)))


JSON = Language(
    id="json",
    extensions=(".json",),
    folders=(Path(__file__).parent,),
    syntax=tree_sitter.Language(tree_sitter_json.language()),
    line_comment="",
    compiles=_is_json,
)
JSONC = replace(JSON, id="jsonc", extensions=(".jsonc",), line_comment="//", compiles=_is_json_with_comments)
