"""What a language plug-in provides."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import tree_sitter

if TYPE_CHECKING:
    from sayso_translators.names.library import Library
    from sayso_translators.names.symbol import Symbol
    from sayso_translators.workbench.testing import TestRun


@dataclass(frozen=True, eq=False)
class Language:
    """A few conventions, and a folder of data files: `spoken.grammar`, `structure.scm`, `symbols.scm`."""

    id: str
    """The LSP language id."""
    extensions: tuple[str, ...]
    folders: tuple[Path, ...]
    """Where the data files are. A dialect lists its parent's folders first."""
    syntax: tree_sitter.Language | None = None
    syntax_by_extension: Mapping[str, tree_sitter.Language] = field(default_factory=dict)
    """For the files that need another parser than `syntax`."""
    keywords: frozenset[str] = frozenset()
    """Words that can never be a name."""
    naming: Mapping[str, str] = field(default_factory=dict)
    """For each role (variable, function, class, constant, module), a style: snake, camel, pascal, caps, kebab, flat."""
    name_pattern: str = r"[^\W\d]\w*"
    """What a name looks like, for a language that has no parser."""
    line_comment: str = "#"
    comment_pair: tuple[str, str] | None = None
    """What opens and closes a comment, in a language that has no line comments."""
    is_prose: bool = False
    """Whether its files hold sentences. No others are given capitals and punctuation unasked."""
    empty_body: str = ""
    """The statement that stands in a block with nothing in it."""
    indented_blocks: bool = False
    """Whether indentation alone ends a block."""
    terminator: str = ""
    string_quotes: str = '"'
    """The characters that may enclose any string. The file's habit chooses among them."""
    compiles: Callable[[str], bool] | None = None
    """Whether some top-level code is valid, for a language whose parser lets faults through."""
    too_deep: re.Pattern[str] | None = None
    """Finds nesting that would crash the parser. Such a file is not parsed."""
    library: Callable[[], Library] | None = None
    """Makes the source of built-in and imported names."""
    encoding_of: Callable[[bytes], str] | None = None
    """The encoding that a file declares. Without this, files are UTF-8."""
    import_line: Callable[[Symbol], str] | None = None
    """The statement that imports a name from its origin."""
    test_command: Callable[[TestRun], Sequence[str]] | None = None
    """The program and arguments that run some tests. If there are none, the editor's own test runner is asked."""

    @cached_property
    def is_text(self) -> bool:
        """Without a spoken grammar, a file is edited by its parts, words and signs, and not as code."""
        return not self.data("spoken.grammar")

    def data(self, name: str) -> str:
        """The text of a data file, joined over all folders that have it."""
        return "\n".join(path.read_text("utf-8-sig") for folder in self.folders if (path := folder / name).exists())

    def query(self, name: str) -> tree_sitter.Query | None:
        return _query(self, name)


@cache
def _query(language: Language, name: str) -> tree_sitter.Query | None:
    source = language.data(name)
    return tree_sitter.Query(language.syntax, source) if language.syntax and source else None
