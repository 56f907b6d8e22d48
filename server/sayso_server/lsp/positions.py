"""The one place where a client's lines and columns meet the server's offsets, and its URIs meet paths."""

import re
from bisect import bisect_right
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

from pygls.uris import to_fs_path

from sayso_translators.core.document import Edit, Span

Json = dict[str, Any]

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
LONE_RETURN = re.compile(r"\r(?!\n)")


class Positions:
    """Converts for one text. Only line feeds and carriage returns end a line."""

    def __init__(self, text: str, encoding: str) -> None:
        self._text = text
        self._codec, self._unit = CODECS[encoding]

    @cached_property
    def _line_starts(self) -> list[int]:
        """With one more, just past the end of the text."""
        lines = (LONE_RETURN.sub("\n", self._text) if "\r" in self._text else self._text).split("\n")
        return list(accumulate([len(line) + 1 for line in lines], initial=0))

    def offset(self, position: Json) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position["line"] >= len(self._line_starts) - 1:
            return len(self._text)
        start, following = self._line_starts[position["line"] : position["line"] + 2]
        units = self._text[start : following - 1].removesuffix("\r").encode(self._codec, "replace")
        return start + len(units[: position["character"] * self._unit].decode(self._codec, "ignore"))

    def span(self, lsp_range: Json) -> Span:
        return Span(*sorted((self.offset(lsp_range["start"]), self.offset(lsp_range["end"]))))

    def edit(self, text_edit: Json) -> Edit:
        return Edit(*self.span(text_edit["range"]), text_edit["newText"])

    def position(self, offset: int) -> Json:
        line = bisect_right(self._line_starts, offset) - 1
        units = self._text[self._line_starts[line] : offset].encode(self._codec, "replace")
        return {"line": line, "character": len(units) // self._unit}

    def range(self, span: Span) -> Json:
        return {"start": self.position(span.start), "end": self.position(span.end)}

    def text_edit(self, edit: Edit) -> Json:
        return {"range": self.range(Span(edit.start, edit.end)), "newText": edit.text}


@lru_cache(1024)
def path_of(uri: str) -> str:
    """The path of a file on this machine's disk; for anything else, the URI itself."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path).as_posix() if path else uri


def uri_of(path: str) -> str:
    return Path(path).as_uri() if Path(path).is_absolute() else path
