"""How a language's code is laid out, from `layout.toml`."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from sayso_translators.core.language import Language

DEFINITIONS = ("function", "class", "interface", "enum")
FUNCTIONS = ("function", "method", "constructor")
CLASSES = DEFINITIONS[1:]

# Where a value is due, a slash cannot divide.
_REGEX_LITERAL = (
    r"(?P<regex>/(?:(?<=[(=,:!\[]/)|(?<=[=,:&|?] /)|(?<=return /))"
    r"(?![*/>])(?:[^\\/\[\r\n]|\\[^\r\n]|\[(?:[^\\\]\r\n]|\\[^\r\n])*+\])++/)"
)


@dataclass(frozen=True)
class Layout:
    """The `layout.toml` beside this file explains the fields."""

    line_comment: str
    quotes: list[str]
    block_comment: list[str]
    docstring: str
    comment_gap: str
    separator: str
    top_level_gap: int
    nested_functions: bool
    local_functions: bool
    free_functions: bool
    regex_literals: bool
    jump: str
    modifiers: list[list[str]]
    local_modifiers: list[str]
    blocks: dict[str, str]
    clauses: dict[str, list[str]]
    after: dict[str, list[str]]
    attachments: dict[str, str]
    prefixes: dict[str, str]
    roles: dict[str, list[str]]

    @cached_property
    def text_pattern(self) -> re.Pattern[str]:
        """Matches a comment or a string, which may lack its end."""
        patterns = [re.escape(self.line_comment) + r"[^\r\n]*"] if self.line_comment else []
        if self.block_comment:
            patterns.append(r"{}.*?{}".format(*map(re.escape, self.block_comment)))
        for quote in self.quotes:
            stops = quote[0] if len(quote) > 1 or quote == "`" else quote + r"\r\n"
            lone = rf"|{quote[0]}(?!{quote[1:]})" if len(quote) > 1 else ""
            ending = "" if len(quote) > 1 or quote == "`" else "?"
            patterns.append(rf"{quote}(?:[^\\{stops}]++|\\\r?.{lone})*+(?:{quote}){ending}")
        if self.regex_literals:
            patterns.append(_REGEX_LITERAL)
        return re.compile("|".join(patterns) or "(?!)", re.DOTALL)

    def strings_in(self, text: str) -> list[str]:
        """With their quotes."""
        return [match[0] for match in self.text_pattern.finditer(text) if match[0].startswith(tuple(self.quotes))]

    @cached_property
    def spanning_signs(self) -> list[str]:
        """Those that can carry a string or comment over a line break."""
        return ["\\", *self.block_comment, *(quote for quote in self.quotes if len(quote) > 1 or quote == "`")]

    @property
    def has_commas(self) -> bool:
        return bool(self.separator.strip())

    def kind_of(self, header: str) -> str:
        """The kind of block that a header opens; empty for any other statement."""
        header = " ".join(header.split())
        header = header[:300] + header[300:][-100:]  # Patterns are slow on long text, and look at both its ends.
        return next((kind for kind, pattern in self.blocks.items() if re.match(pattern, header)), "")

    def is_jump(self, code: str) -> bool:
        return bool(re.match(self.jump, code))

    def is_clause(self, kind: str) -> bool:
        return any(kind in clauses for clauses in self.clauses.values())


@cache
def layout_of(language: Language) -> Layout:
    data = merged_data([Path(__file__).parent, *language.folders], "layout.toml")
    if language.is_text:
        data |= {"quotes": [], "block_comment": []}  # An apostrophe there starts no string.
    return Layout(language.line_comment, **data)


def merged_data(folders: Iterable[Path], name: str) -> dict[str, Any]:
    """The TOML files of one name in several folders. A later one replaces keys and adds to tables."""
    merged: dict[str, Any] = {}
    for path in filter(Path.exists, (folder / name for folder in folders)):
        for key, value in tomllib.loads(path.read_text("utf-8-sig")).items():
            merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else value
    return merged
