"""Finds the installed languages."""

from functools import cache
from importlib.metadata import entry_points
from pathlib import PurePath

from sayso_translators.language import Language

ENTRY_POINT = "sayso.languages"


@cache
def language_ids() -> tuple[str, ...]:
    return tuple(sorted(entry_points(group=ENTRY_POINT).names))


@cache
def language_named(id: str) -> Language | None:
    return next((entry.load() for entry in entry_points(group=ENTRY_POINT, name=id)), None)


def language_of_file(path: str) -> Language | None:
    languages = filter(None, map(language_named, language_ids()))
    return next((language for language in languages if PurePath(path).suffix.lower() in language.extensions), None)
