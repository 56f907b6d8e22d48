"""Files that users keep: a versioned JSON header and plain arrays in one NumPy archive, with no pickles."""

import io
import json
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from sayso_recognizer.atomic import write_atomically

T = TypeVar("T")
Arrays = Mapping[str, np.ndarray]


@dataclass(frozen=True)
class Format:
    name: str
    version: int

    def write(self, path: Path, header: Mapping[str, Any], arrays: Arrays) -> None:
        text = json.dumps({"format": self.name, "version": self.version, **header}, ensure_ascii=False)
        members: dict[str, Any] = {"header": np.frombuffer(text.encode(), np.uint8), **arrays}
        content = io.BytesIO()
        np.savez(content, **members)
        write_atomically(path, content.getvalue())

    def read(self, path: Path, build: Callable[[dict[str, Any], Arrays], T]) -> T:
        """`build` makes the value. Whatever it cannot find or use counts as damage."""
        with path.open("rb") as file:
            try:
                arrays = dict(np.lib.npyio.NpzFile(file, allow_pickle=False))
                header = json.loads(arrays.pop("header").tobytes())
                if header["format"] != self.name:
                    raise ValueError(header["format"])
                if header["version"] <= self.version:
                    return build(header, arrays)
            except (zipfile.BadZipFile, EOFError, LookupError, TypeError, ValueError, AttributeError) as error:
                raise ValueError(f"{path} is damaged, or is not a {self.name}.") from error
        raise ValueError(f"{path} has format version {header['version']}, which needs a newer Sayso.")
