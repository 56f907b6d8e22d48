"""Finds languages: installed ones by entry point, and the user's own in folders."""

import sys
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path, PurePath

from platformdirs import user_config_path

from sayso_translators.core.language import Language
from sayso_translators.core.text import file_type

ENTRY_POINT = "sayso.languages"

faults: dict[str, str] = {}
"""Why each broken plug-in could not be loaded."""
_workspace_folders: tuple[Path, ...] = ()


def user_folder() -> Path:
    return user_config_path("sayso", appauthor=False) / "languages"


def trust_workspace(roots: Iterable[str]) -> None:
    """Also load the plug-ins in these folders' `.sayso/languages`. Loading one runs its code."""
    global _workspace_folders
    folders = tuple(folder for root in roots if (folder := Path(root, ".sayso", "languages")).is_dir())
    if folders != _workspace_folders:
        _workspace_folders = folders
        _loaders.cache_clear()
        language_named.cache_clear()


def language_ids() -> tuple[str, ...]:
    """Of the languages in which code can be dictated."""
    return tuple(_loaders())


@cache
def language_named(id: str) -> Language | None:
    try:
        return _loaded(id, _loaders()[id]) if id in _loaders() else None
    except ValueError as error:
        faults[id] = str(error)
        return None


def language_of_file(path: str) -> Language | None:
    languages = filter(None, map(language_named, language_ids()))
    return next((language for language in languages if PurePath(path).suffix.lower() in language.extensions), None)


def language_or_text(path: str, id: str = "") -> Language:
    """A file that no plug-in claims is data, markup, prose or unknown code."""
    return language_named(id) or language_of_file(path) or file_type(path, id)


def language_in(folder: Path) -> Language:
    """The `LANGUAGE` of a plug-in's folder."""
    return _loaded(folder.name, partial(_imported, folder))


def _loaded(id: str, load: Callable[[], object]) -> Language:
    try:
        language = load()
        if not isinstance(language, Language):
            raise TypeError("it is no Language")
    except (Exception, SystemExit) as error:
        raise ValueError(f"The plug-in for {id} could not be loaded: {error}.") from error
    return language


def _imported(folder: Path) -> object:
    spec = spec_from_file_location(f"sayso_plugin_{folder.name}", folder / "__init__.py")
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.LANGUAGE


@cache
def _loaders() -> dict[str, Callable[[], object]]:
    """A plug-in in a folder replaces an installed one of the same name."""
    installed = sorted(entry_points(group=ENTRY_POINT), key=lambda entry: entry.name)
    own = [file.parent for folder in (user_folder(), *_workspace_folders) for file in folder.glob("*/__init__.py")]
    return {entry.name: entry.load for entry in installed} | {folder.name: partial(_imported, folder) for folder in own}
