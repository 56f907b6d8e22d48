"""Java."""

from pathlib import Path

import tree_sitter
import tree_sitter_java

from sayso_translators.core.language import Language
from sayso_translators.languages.java import tags  # noqa: F401  Importing enters tags in the table.
from sayso_translators.languages.java.library import JavaLibrary, import_line
from sayso_translators.languages.java.testing import build_command

KEYWORDS = """abstract assert boolean break byte case catch char class const continue default do double else enum
extends false final finally float for goto if implements import instanceof int interface long native new null package
private protected public return short static strictfp super switch synchronized this throw throws transient true try
void volatile while"""

JAVA = Language(
    id="java",
    extensions=(".java",),
    folders=(Path(__file__).parent,),
    syntax=tree_sitter.Language(tree_sitter_java.language()),
    keywords=frozenset(KEYWORDS.split()),
    naming={"variable": "camel", "function": "camel", "class": "pascal", "constant": "caps", "module": "flat"},
    line_comment="//",
    terminator=";",
    library=JavaLibrary,
    import_line=import_line,
    test_command=build_command,
)
