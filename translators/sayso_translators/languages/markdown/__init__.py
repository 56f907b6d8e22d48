"""Markdown. The parser finds its blocks, and patterns in `format.toml` what lies within them."""

from pathlib import Path

import tree_sitter
import tree_sitter_markdown

from sayso_translators.plugin import Language

MARKDOWN = Language(
    id="markdown",
    extensions=(".md", ".markdown"),
    folders=(Path(__file__).parent,),
    syntax=tree_sitter.Language(tree_sitter_markdown.language()),
    line_comment="",
    comment_pair=("<!--", "-->"),
    is_prose=True,
)
