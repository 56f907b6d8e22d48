"""The one place where a client's lines and columns meet the server's offsets, and its URIs meet paths."""

import re
from bisect import bisect_right
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any
from urllib.parse import quote, unquote

from sayso_translators.api.documents import Edit, Span

Json = dict[str, Any]

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
LONE_RETURN = re.compile(r"\r(?!\n)")
WITH_HOST = re.compile(r"([a-z][a-z0-9+.-]*)://([^/]*)(.*)", re.DOTALL)
DRIVE = re.compile(r"/?([A-Za-z]):(?=/|$)")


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
    """The path of a file on this machine's disk; for anything else, a URI that reads as its path does.

    Editors differ in what they escape and in the case of a drive's letter. All such URIs of one file give one path.
    """
    parts = WITH_HOST.fullmatch(re.sub(r"^file:/(?!/)", "file:///", uri))
    if not parts:
        return uri
    scheme, host, path = parts.groups()
    is_local = scheme == "file"
    # In a URI, these three stay escaped, or they could not be told from its own marks.
    path = unquote(path if is_local else re.sub(r"%(?=2[35]|3[Ff])", "%25", path), errors="surrogateescape")
    if drive := DRIVE.match(path):
        path = f"{'' if is_local else '/'}{drive[1].lower()}:{path[drive.end() :]}"
    if not is_local:
        return f"{scheme}://{unquote(host)}{path}"
    return path if host in ("", "localhost") else f"//{host}{path}"


def uri_of(path: str) -> str:
    if parts := WITH_HOST.fullmatch(path):
        return f"{parts[1]}://{quote(parts[2], ':')}{quote(parts[3], '/%?#', errors='surrogateescape')}"
    if not (path.startswith("/") or DRIVE.match(path)):
        return path
    start = "file:" if path.startswith("//") else "file://" if path.startswith("/") else "file:///"
    return start + quote(path, "/:", errors="surrogateescape")
