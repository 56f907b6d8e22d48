"""Python."""

import io
import keyword
import tokenize
from pathlib import Path

import tree_sitter
import tree_sitter_python

from sayso_translators.core.language import Language
from sayso_translators.languages.python import tags  # noqa: F401  Importing enters tags in the table.
from sayso_translators.languages.python.compiling import compiles
from sayso_translators.languages.python.library import PythonLibrary
from sayso_translators.languages.python.testing import pytest_command

PYTHON = Language(
    id="python",
    extensions=(".py", ".pyi", ".pyw"),
    folders=(Path(__file__).parent,),
    syntax=tree_sitter.Language(tree_sitter_python.language()),
    keywords=frozenset(keyword.kwlist),
    naming={"variable": "snake", "function": "snake", "class": "pascal", "constant": "caps", "module": "snake"},
    line_comment="#",
    empty_body="pass",
    indented_blocks=True,
    encoding_of=lambda content: tokenize.detect_encoding(io.BytesIO(content).readline)[0],
    compiles=compiles,
    string_quotes="\"'",
    library=PythonLibrary,
    import_line=lambda symbol: f"from {symbol.origin} " * bool(symbol.origin) + f"import {symbol.name}",
    test_command=pytest_command,
)
