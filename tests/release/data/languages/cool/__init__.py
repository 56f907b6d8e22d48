"""Cool, the Classroom Object-Oriented Language. It has no parser here, so names come from the text."""

from pathlib import Path

from sayso_translators.plugin import Language, listed_library

FOLDER = Path(__file__).parent
KEYWORDS = "class else false fi if in inherits isvoid let loop pool then while case esac new of not true"

LANGUAGE = Language(
    id="cool",
    extensions=(".cl",),
    folders=(FOLDER,),
    keywords=frozenset(KEYWORDS.split()),
    naming={"variable": "snake", "function": "snake", "class": "pascal", "constant": "snake"},
    line_comment="--",
    library=listed_library(FOLDER / "library.toml"),
)
