"""TypeScript: JavaScript's data files, and types. Where there is JSX, `<T>x` is a tag, and elsewhere a cast."""

from dataclasses import replace
from pathlib import Path

import tree_sitter
import tree_sitter_typescript

from sayso_translators.languages.javascript import FOLDER, JAVASCRIPT

_WITHOUT_JSX = dict.fromkeys(
    (".ts", ".mts", ".cts"), tree_sitter.Language(tree_sitter_typescript.language_typescript())
)

TYPESCRIPT = replace(
    JAVASCRIPT,
    id="typescript",
    extensions=(*_WITHOUT_JSX, ".tsx"),
    folders=(FOLDER, Path(__file__).parent),
    syntax=tree_sitter.Language(tree_sitter_typescript.language_tsx()),
    syntax_by_extension=_WITHOUT_JSX,
)
