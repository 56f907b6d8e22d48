"""The workspace's files and folders, by the letters that a user says for them."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from sayso_translators.commands.verbs.editor import path_letters
from sayso_translators.names.knowledge import Knowledge


class Paths(NamedTuple):
    """Paths from the workspace's root, by their letters."""

    whole: dict[str, str]
    stems: dict[str, str]
    """Files without their extension."""


_last_paths: tuple[Sequence[str], Paths] = (), Paths({}, {})


def paths_in(knowledge: Knowledge) -> Paths:
    global _last_paths
    if knowledge.files is not _last_paths[0]:
        _last_paths = knowledge.files, _indexed(knowledge.files, knowledge.roots)
    return _last_paths[1]


def _indexed(files: Sequence[str], roots: Sequence[str]) -> Paths:
    """A file's bare name counts too, if no other file has it."""
    relative = sorted(path[len(root) + 1 :] for root in roots[:1] for path in files if path.startswith(root + "/"))
    folders = {
        str(folder) for parent in {path.rpartition("/")[0] for path in relative} for folder in _and_parents(parent)
    }
    whole, stems = {path_letters(path): path for path in (*sorted(folders), *relative)}, dict[str, str]()
    for table, ways in ((whole, _bare_name), (stems, _without_extension)):
        meanings: dict[str, set[str]] = {}
        for path in relative:
            for way in ways(path):
                meanings.setdefault(path_letters(way), set()).add(path)
        table |= {letters: min(paths) for letters, paths in meanings.items() if len(paths) == 1} | table
    return Paths(whole, stems)


def _and_parents(folder: str) -> list[PurePosixPath]:
    return [PurePosixPath(folder), *PurePosixPath(folder).parents][:-1]


def _bare_name(path: str) -> list[str]:
    return [path.rpartition("/")[2]]


def _without_extension(path: str) -> list[str]:
    return [stem for way in (path, *_bare_name(path)) if (stem := way.rpartition(".")[0])]
