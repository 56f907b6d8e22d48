"""TypeScript, with JSX: JavaScript's data files, and types."""

from dataclasses import replace
from pathlib import Path

import tree_sitter
import tree_sitter_typescript

from sayso_translators.languages.javascript import FOLDER, JAVASCRIPT

TYPESCRIPT = replace(
    JAVASCRIPT,
    id="typescript",
    extensions=(".ts", ".tsx", ".mts", ".cts"),
    folders=(FOLDER, Path(__file__).parent),
    syntax=tree_sitter.Language(tree_sitter_typescript.language_tsx()),
)
