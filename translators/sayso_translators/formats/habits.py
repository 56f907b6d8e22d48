"""What is known of a kind of file, from `format.toml`."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from sayso_translators.core.language import Language
from sayso_translators.core.layout import merged_data
from sayso_translators.names.mentions import table_of
from sayso_translators.names.table import NameTable


@dataclass(frozen=True)
class Format:
    """The `format.toml` beside this file explains the fields."""

    wording: list[str]
    key_style: str
    entry: str
    section: str
    bullet: str
    quotes_keys: bool
    quotes_strings: bool
    is_strict: bool
    keys: str
    keywords: str
    lines: list[str]
    patterns: dict[str, dict[str, str]]
    tidying: dict[str, str]

    def tidied(self, code: str) -> str:
        for pattern, replacement in self.tidying.items():
            code = re.sub(pattern, replacement, code)
        return code

    @cached_property
    def known_keys(self) -> NameTable:
        return table_of(self.keys.split())


@cache
def format_of(language: Language) -> Format:
    return Format(**merged_data([Path(__file__).parent, *language.folders], "format.toml"))
