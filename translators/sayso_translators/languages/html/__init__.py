"""HTML."""

from pathlib import Path

import tree_sitter
import tree_sitter_html

from sayso_translators.plugin import Language

HTML = Language(
    id="html",
    extensions=(".html", ".htm"),
    folders=(Path(__file__).parent,),
    syntax=tree_sitter.Language(tree_sitter_html.language()),
    line_comment="",
    comment_pair=("<!--", "-->"),
    string_quotes="\"'",
)
