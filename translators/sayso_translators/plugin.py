"""The public interface for language plug-ins. docs/adding-a-language.md is the guide."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from sayso_translators.core.language import Language
from sayso_translators.core.registry import language_named
from sayso_translators.dictation.building import Building
from sayso_translators.dictation.code import NEVER
from sayso_translators.dictation.tags import tag
from sayso_translators.names.library import Library
from sayso_translators.names.listed import listed_library

__all__ = ["NEVER", "Building", "Language", "Library", "dialect_of", "listed_library", "tag"]


def dialect_of(parent_id: str, folder: Path, keywords: frozenset[str] = frozenset(), **changes: Any) -> Language:
    """A language that has all of another's, with the data files of a folder and some keywords added."""
    parent = language_named(parent_id)
    if parent is None:
        raise ValueError(f"There is no language named {parent_id} to make a dialect of.")
    return replace(parent, folders=(*parent.folders, folder), keywords=parent.keywords | keywords, **changes)
