"""Where command files are kept."""

import os
from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_config_path

Stamp = tuple[tuple[int, int, int] | None, ...]


def user_folder() -> Path:
    return user_config_path("sayso", appauthor=False) / "commands"


def workspace_folder(root: Path) -> Path:
    return root / ".sayso" / "commands"


def command_files(sources: Iterable[Path]) -> list[Path]:
    """The files among the sources, and the command files directly in the folders."""
    files: list[Path] = []
    for source in sources:
        try:
            files += [source / name for name in sorted(os.listdir(source)) if _is_command_file(name.lower())]
        except NotADirectoryError:
            files.append(source)
        except OSError:
            continue
    return list(dict.fromkeys(files))


def _is_command_file(name: str) -> bool:
    if name.endswith(".py"):
        return name.startswith("_") and not name.startswith("__")
    return name.endswith((".toml", ".vcl")) and not name.startswith(".")


def stamp_of(paths: Iterable[Path]) -> Stamp:
    """Differs once any of the files has been saved, made or removed."""
    return tuple(map(_stamp, paths))


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
