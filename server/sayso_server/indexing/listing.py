"""Finds the files of a workspace folder on disk."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pathspec import GitIgnoreSpec

MOST_FILES = 50_000
SKIPPED_FOLDERS = {".git", ".hg", ".svn", "__pycache__", "node_modules", "site-packages"}
ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"}
PROJECT_MARKS = (".git", "pyproject.toml", "setup.py", "pom.xml", "build.gradle", "build.gradle.kts", "package.json")

Stamp = tuple[int, int]
"""When a file was changed, and its size."""
Rules = tuple[tuple[str, GitIgnoreSpec], ...]
"""Ignore files, the innermost first, each after its folder."""


def files_in(root: str) -> Iterator[tuple[str, Stamp]]:
    """The files that git would not ignore, the shallowest first. Links to folders are not followed."""
    folders = deque([(root, _with_rules((), root, ".git/info/exclude"))])
    while folders:
        folder, rules = folders.popleft()
        entries = _entries(folder)
        if folder != root and ENVIRONMENT_MARKS & entries.keys():
            continue
        if ".gitignore" in entries:
            rules = _with_rules(rules, folder, ".gitignore")
        for name, entry in entries.items():
            path = f"{folder.rstrip('/')}/{name}"
            with suppress(OSError):
                if entry.is_dir(follow_symlinks=False):
                    if name not in SKIPPED_FOLDERS and not _is_ignored(path + "/", rules):
                        folders.append((path, rules))
                elif entry.is_file() and not _is_ignored(path, rules):
                    yield path, (entry.stat().st_mtime_ns, entry.stat().st_size)


def project_of(file: Path) -> Path | None:
    """The nearest folder around a file that looks like a project's. A home folder never counts."""
    folders = (folder for folder in file.absolute().parents if not Path.home().is_relative_to(folder))
    return next((folder for folder in folders if any((folder / mark).exists() for mark in PROJECT_MARKS)), None)


def _entries(folder: str) -> dict[str, os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return {entry.name: entry for entry in sorted(entries, key=lambda entry: entry.name)}
    except OSError:
        return {}


def _with_rules(rules: Rules, folder: str, name: str) -> Rules:
    path = Path(folder, name)
    patterns: list[Any] = []
    with suppress(OSError):
        for line in path.read_text("utf-8-sig", "surrogateescape").split("\n") if path.is_file() else ():
            with suppress(ValueError):  # Like git, pass over a pattern that makes no sense.
                patterns += GitIgnoreSpec.from_lines([line]).patterns
    return ((folder, GitIgnoreSpec(patterns)), *rules) if patterns else rules


def _is_ignored(path: str, rules: Rules) -> bool:
    verdicts = (spec.check_file(path[len(folder) :].lstrip("/")).include for folder, spec in rules)
    return next((verdict for verdict in verdicts if verdict is not None), False)
