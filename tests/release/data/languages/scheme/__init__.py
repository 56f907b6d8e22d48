"""Scheme. People say operators between their operands, and the templates put them first."""

from pathlib import Path

from sayso_translators.plugin import Language, listed_library

FOLDER = Path(__file__).parent

LANGUAGE = Language(
    id="scheme",
    extensions=(".scm", ".ss"),
    folders=(FOLDER,),
    keywords=frozenset("define lambda let if cond else begin and or".split()),
    naming={"variable": "kebab", "function": "kebab", "class": "kebab", "constant": "kebab"},
    name_pattern=r"[^\W\d][\w?!>*-]*",
    line_comment=";",
    library=listed_library(FOLDER / "library.toml"),
)
