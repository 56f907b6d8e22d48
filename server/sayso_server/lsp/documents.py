"""The server's copy of the client's open files, and of where the user is in them."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from sayso_server.editor import View
from sayso_server.lsp.positions import Json, Positions, path_of
from sayso_translators.api.documents import (
    Document,
    Edit,
    Language,
    Span,
    applied,
    edits_between,
    language_or_text,
    shifted,
)


class OpenFile:
    def __init__(self, item: Json, encoding: str) -> None:
        self.uri: str = item["uri"]
        self.path = path_of(self.uri)
        self.version: int = item["version"]
        self.text: str = item["text"]
        self.positions = Positions(self.text, encoding)
        self.selection = Span(0, 0)
        self.other_cursors: tuple[Span, ...] = ()
        self.pointer: Span | None = None
        self.visible: Span | None = None
        self._line_break = "\n"
        self.is_open = True
        self._encoding, self._language_id = encoding, item["languageId"]
        self._document = Document(self.text, language_or_text(self.path, self._language_id), path=self.path)

    def find_language_again(self) -> None:
        if (language := language_or_text(self.path, self._language_id)) is not self._document.language:
            self._start_afresh(language)

    @property
    def document(self) -> Document:
        self._document = self._document.with_text(self.text, self.selection)
        return self._document.with_cursors([self.selection, *self.other_cursors])

    def use_line_break(self, line_break: str) -> None:
        """An editor that has only one kind of line break turns any other into it."""
        if line_break != self._line_break:
            self._line_break = line_break
            self._start_afresh(self._document.language)

    def _start_afresh(self, language: Language) -> None:
        self._document = Document(self.text, language, path=self.path)
        self._document.first_line_break = self._line_break

    def reuse(self, document: Document) -> None:
        """Keep the work that has been done on a document, such as its syntax tree."""
        self._document = document

    def apply(self, change: Json) -> None:
        if "range" in change:
            edits = [Edit(*self.positions.span(change["range"]), change["text"])]
        else:
            edits = edits_between(self.text, change["text"])
        self.text = applied(self.text, edits)
        self.positions = Positions(self.text, self._encoding)
        self.selection = _carried(self.selection, edits)
        self.pointer = self.pointer and _carried(self.pointer, edits)
        self.other_cursors = tuple(_carried(cursor, edits) for cursor in self.other_cursors)
        self.visible = self.visible and Span(
            shifted(self.visible.start, edits), shifted(self.visible.end + 1, edits) - 1
        )


class Documents:
    def __init__(self) -> None:
        self.encoding = "utf-16"
        self.files: dict[str, OpenFile] = {}
        self.paused = False
        self._focus: Json = {}
        self._news = asyncio.Event()

    @property
    def active(self) -> OpenFile | None:
        return self.files.get(path_of(self._focus.get("uri") or ""))

    @property
    def view(self) -> View:
        file, control = self.active, self._focus.get("control", "editor")
        if file is None:
            return View(self._focus.get("uri") and path_of(self._focus["uri"]), control=control, paused=self.paused)
        pointer = file.pointer if file.pointer != file.selection else None
        cursors = max(self._unplaced_cursors, 0) + len(file.other_cursors) + 1
        read_only = self._focus.get("readOnly", False)
        return View(file.path, file.document, cursors, read_only, pointer, control, self.paused, file.visible)

    @property
    def _unplaced_cursors(self) -> int:
        """How many cursors the client has counted without saying where they are."""
        return int(self._focus.get("cursors", 1)) - 1 - len(self._focus.get("otherSelections") or ())

    def opened(self, params: Json) -> OpenFile:
        file = OpenFile(params["textDocument"], self.encoding)
        self.files[file.path] = file
        if file is self.active:
            self.focused(self._focus)
        self._news.set()
        return file

    def changed(self, params: Json) -> OpenFile | None:
        file = self.files.get(path_of(params["textDocument"]["uri"]))
        if file:
            for change in params["contentChanges"]:
                file.apply(change)
            file.version = params["textDocument"]["version"]
        self._news.set()
        return file

    def closed(self, params: Json) -> OpenFile | None:
        file = self.files.get(path_of(params["textDocument"]["uri"]))
        if file:
            # The focus is kept, because an editor closes and reopens a file when its language changes.
            file.is_open = False
            del self.files[file.path]
        self._news.set()
        return file

    def focused(self, params: Json) -> None:
        self._focus = params
        if (file := self.active) and params.get("selection"):
            file.selection = file.positions.span(params["selection"])
            file.other_cursors = tuple(map(file.positions.span, params.get("otherSelections") or ()))
            file.visible = file.positions.span(params["visible"]) if params.get("visible") else None
            file.use_line_break("\r\n" if params.get("lineBreak") == "\r\n" else "\n")
            if params.get("clicked"):
                file.pointer = file.selection
        self._news.set()

    async def wait_until(self, condition: Callable[[], bool], seconds: float) -> bool:
        """Wait for the client's news to make a condition true."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self._news.clear()
                    await self._news.wait()
        return condition()


def _carried(span: Span, edits: Sequence[Edit]) -> Span:
    """Where a selection lies after edits. Text typed at a cursor pushes it along."""
    typed = sum(len(edit.text) for edit in edits if edit.start == edit.end == span.start == span.end)
    return Span(shifted(span.start, edits) + typed, shifted(span.end, edits) + typed)
