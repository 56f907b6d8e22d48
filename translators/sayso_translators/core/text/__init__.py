"""The files that no plug-in claims: data, markup, prose, and code in a language that Sayso has no grammar for."""

import tomllib
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path, PurePath
from typing import Any

from sayso_translators.core.language import Language

ENTRY_POINT = "sayso.formats"
FOLDER = Path(__file__).parent

PROSE = Language("plaintext", (".rst", ".txt"), (FOLDER / "prose",), line_comment="", is_prose=True)
UNKNOWN = Language("unknown", (), (FOLDER,), line_comment="")


def file_type(path: str, id: str) -> Language:
    """The editor's id decides, unless it is unknown or the editor took the file for plain text."""
    name, types = PurePath(path).name.lower(), _types()
    clues = [name, PurePath(name).suffix, name.partition(".")[0]]
    by_id = (known for known, facts in types.items() if id in (known, *facts.get("ids", "").split()))
    by_name = (known for clue in clues for known, facts in types.items() if clue in facts["files"].split())
    if known := next(by_id, None) or next(by_name, None):
        return file_type_named(known)
    suffix = PurePath(name).suffix
    return PROSE if suffix in PROSE.extensions or (not suffix and id in ("", PROSE.id)) else UNKNOWN


@cache
def file_type_named(id: str) -> Language:
    """A parser is loaded only now, so that whoever opens no such file does not wait for it."""
    for entry in entry_points(group=ENTRY_POINT, name=id):
        language: Language = entry.load()
        return language
    facts = _types()[id]
    opener, _, closer = facts.get("comment", "").partition(" ")
    return Language(
        id,
        tuple(name for name in facts["files"].split() if name.startswith(".")),
        (FOLDER, FOLDER / facts.get("like", id)),
        line_comment="" if closer else opener,
        comment_pair=(opener, closer) if closer else None,
    )


@cache
def _types() -> dict[str, dict[str, Any]]:
    return tomllib.loads((FOLDER / "file_types.toml").read_text("utf-8"))
