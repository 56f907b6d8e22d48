"""The classes in some JARs. A JAR or class that cannot be read counts as unknown."""

import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from sayso_translators.languages.java.class_files import ClassFileError, region_of_class
from sayso_translators.names.definitions import Region

LARGEST_CLASS = 4_000_000

_NAMED_CLASS = re.compile(r"((?:\w+/)+[^\W\d]\w*(?:\$[^\W\d]\w*)*)\.class")
_UNREADABLE = (BadZipFile, ClassFileError, EOFError, KeyError, OSError, RuntimeError, zlib.error)


class Jars:
    def __init__(self, paths: Iterable[Path]) -> None:
        self.entries: dict[str, tuple[Path, str]] = {}
        """For each class's dotted name, the first JAR that has it, and its path in there."""
        for path in paths:
            with suppress(*_UNREADABLE), ZipFile(path) as jar:
                for entry in jar.infolist():
                    if (named := _NAMED_CLASS.fullmatch(entry.filename)) and entry.file_size <= LARGEST_CLASS:
                        self.entries.setdefault(re.sub("[/$]", ".", named[1]), (path, entry.filename))

    def region(self, name: str) -> Region | None:
        path, entry = self.entries[name]
        with suppress(*_UNREADABLE), ZipFile(path) as jar:
            return region_of_class(jar.read(entry))
        return None
