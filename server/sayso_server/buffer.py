"""An editor in memory, for `sayso say`, `sayso replay` and tests."""

from pathlib import PurePath
from typing import Any

from sayso_server.editor import Heard, Marks, Notice, Refusal, View
from sayso_server.source_files import document_on_disk
from sayso_translators.api.documents import Document, Span, edits_between, shifted

LINES_AROUND_CURSOR = 30
TAB_STEPS = {"next-tab": 1, "previous-tab": -1}
WITHOUT_EFFECT = {"save", "save-all", "focus-editor", "scroll-up", "scroll-down", "page-up", "page-down", "center"}
WITHOUT_EFFECT |= {"cancel", "show-panel", "hide-panel", "panel-up", "panel-down"}


class Buffer:
    """Holds open files as tabs, and never writes to disk."""

    def __init__(self, document: Document, visible: Span | None = None) -> None:
        self.active = document.path or "untitled:1"
        self.tabs = {self.active: Document(document.text, document.language, document.selection, self.active)}
        self.notices: list[Notice] = []
        self._clipboard = ""
        self._screens = {self.active: visible or _screen_around(document)}

    @property
    def view(self) -> View:
        document = self.tabs[self.active]
        visible = self._screens.get(self.active) or _screen_around(document)
        return View(self.active, document, len(document.selections), visible=visible)

    @property
    def marks(self) -> Marks:
        return next((notice for notice in reversed(self.notices) if isinstance(notice, Marks)), Marks())

    @property
    def heard(self) -> list[Heard]:
        return [notice for notice in self.notices if isinstance(notice, Heard) and notice.outcome != "partial"]

    async def document(self, path: str) -> Document | None:
        return self.tabs.get(path) or document_on_disk(path)

    async def change(self, before: Document, after: Document, merge: bool = False) -> bool:
        path = before.path or self.active
        if self.tabs.get(path, before).text != before.text:
            return False
        self.tabs[path] = after
        self._scroll(path, before, after)
        return True

    async def open(self, path: str, selection: Span | None = None) -> None:
        document = await self.document(path)
        if document is None:
            raise Refusal(f"{PurePath(path).name} cannot be opened.")
        self.active, self.tabs[path] = path, document.selecting(*selection or document.selection)
        self._scroll(path, document, self.tabs[path])

    def _scroll(self, path: str, before: Document, after: Document) -> None:
        """Like an editor, it scrolls only when the cursor leaves the screen."""
        edits = edits_between(before.text, after.text)
        start, end = (shifted(offset, edits) for offset in self._screens.get(path) or _screen_around(before))
        stays = start <= after.cursor <= end or after.selection == before.selection
        self._screens[path] = Span(start, end) if stays else _screen_around(after)

    async def command(self, name: str, /, **arguments: Any) -> dict[str, Any]:
        if name in TAB_STEPS:
            paths = list(self.tabs)
            self.active = paths[(paths.index(self.active) + TAB_STEPS[name] * arguments["count"]) % len(paths)]
        elif name not in WITHOUT_EFFECT:
            raise Refusal(f"The command {name} needs an editor.")
        return {}

    async def renamed(self, document: Document, offset: int, name: str) -> list[tuple[Document, Document]]:
        return []

    async def clipboard(self) -> str:
        return self._clipboard

    async def copy(self, text: str) -> None:
        self._clipboard = text

    def display(self, notice: Notice) -> None:
        self.notices.append(notice)


def _screen_around(document: Document) -> Span:
    line, last = document.line_number(document.cursor), len(document.line_starts) - 1
    top, bottom = max(line - LINES_AROUND_CURSOR, 0), min(line + LINES_AROUND_CURSOR, last)
    return Span(document.line_starts[top], document.line_span(bottom).end)
