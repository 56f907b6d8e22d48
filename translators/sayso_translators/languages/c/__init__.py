"""C."""

from pathlib import Path

import tree_sitter
import tree_sitter_c

from sayso_translators.plugin import Language, listed_library

FOLDER = Path(__file__).parent
KEYWORDS = """auto break case char const continue default do double else enum extern float for goto if inline int long
register restrict return short signed sizeof static struct switch typedef union unsigned void volatile while"""

C = Language(
    id="c",
    extensions=(".c", ".h"),
    folders=(FOLDER,),
    syntax=tree_sitter.Language(tree_sitter_c.language()),
    keywords=frozenset(KEYWORDS.split()),
    naming={"variable": "snake", "function": "snake", "class": "snake", "constant": "caps", "module": "flat"},
    line_comment="//",
    terminator=";",
    library=listed_library(FOLDER / "library.toml"),
)
