"""Files that hold no code that Sayso knows. They take prose and text commands."""

from pathlib import Path

from sayso_translators.core.language import Language

PROSE = Language("plaintext", (".md", ".rst", ".txt"), (Path(__file__).parent,), line_comment="")
CONFIGURATION = Language(
    "configuration", (".cfg", ".conf", ".ini", ".properties", ".toml", ".yaml", ".yml"), PROSE.folders
)
