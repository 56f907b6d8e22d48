"""JavaScript, with JSX. The folder `untyped` holds what TypeScript does not share."""

from pathlib import Path

import tree_sitter
import tree_sitter_javascript

from sayso_translators.languages.javascript import tags  # noqa: F401  Importing enters tags in the table.
from sayso_translators.plugin import Language, listed_library

FOLDER = Path(__file__).parent
KEYWORDS = """await break case class const continue debugger default do else export extends false finally for function
if import in instanceof let new null return super switch this throw true try typeof var void while yield"""

JAVASCRIPT = Language(
    id="javascript",
    extensions=(".js", ".jsx", ".mjs", ".cjs"),
    folders=(FOLDER, FOLDER / "untyped"),
    syntax=tree_sitter.Language(tree_sitter_javascript.language()),
    keywords=frozenset(KEYWORDS.split()),
    naming={"variable": "camel", "function": "camel", "class": "pascal", "constant": "caps", "module": "kebab"},
    line_comment="//",
    terminator=";",
    string_quotes="\"'",
    library=listed_library(FOLDER / "library.toml"),
)
