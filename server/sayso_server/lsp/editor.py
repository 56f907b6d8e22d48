"""The editor interface, over LSP. A client that announces more features gets more."""

import asyncio
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from lsprotocol import types

from sayso_server.editor import Heard, Hints, Item, Listing, Marks, Notice, Recent, Refusal, State, View
from sayso_server.lsp.connection import Connection
from sayso_server.lsp.documents import Documents, OpenFile
from sayso_server.lsp.positions import Json, Positions, path_of, uri_of
from sayso_server.settings import editor_name
from sayso_server.source_files import document_on_disk
from sayso_translators.api.documents import (
    Document,
    Edit,
    Span,
    distance,
    edits_between,
    language_of_file,
    language_or_text,
)

NOTIFICATIONS = {State: "state", Heard: "heard", Listing: "list", Recent: "history", Hints: "hints"}
CONFIRMATION_SECONDS = 5.0
COMMAND_SECONDS = 3.0
LATE_NEWS_SECONDS = 0.5


class LspEditor:
    def __init__(self, connection: Connection, documents: Documents) -> None:
        self.connection, self._documents = connection, documents
        self.features: frozenset[str] = frozenset()
        self._clipboard = ""

    @property
    def view(self) -> View:
        return self._documents.view

    async def document(self, path: str) -> Document | None:
        if file := self._documents.files.get(path):
            return file.document
        if PurePath(path).is_absolute():
            return document_on_disk(path)
        [text] = await self.read_files([path])
        return None if text is None else Document(text, language_or_text(path), path=path)

    async def find_files(self, limit: int) -> list[str]:
        if "files" not in self.features:
            return []
        return list(map(path_of, (await self.connection.request("sayso/findFiles", {"limit": limit}))["uris"]))

    async def read_files(self, paths: list[str]) -> list[str | None]:
        if "files" not in self.features:
            return [None] * len(paths)
        return list((await self.connection.request("sayso/readFiles", {"uris": list(map(uri_of, paths))}))["texts"])

    async def change(self, before: Document, after: Document, merge: bool = False) -> bool:
        path = before.path or ""
        if path not in self._documents.files:
            return before.text == after.text or await self._change_closed_file(before, after)
        file = self._documents.files[path]
        if file.text != before.text:
            return False
        selects_too = "edit" in self.features and file is self._documents.active
        if after.other_cursors and "cursors" not in self.features:
            raise Refusal('This editor has one cursor. Say "change every" and the words to change them all.')
        version, selection = file.version, file.selection
        if selects_too or before.text != after.text:
            if not await self._send_edits(file, before, after, merge if selects_too else None):
                return await self._explain_refusal(file, version, selects_too)
            if before.text != after.text and not await self._confirm(file, version, before.text, after.text):
                return False
        if file.text == after.text:
            file.reuse(after)
            if file is self._documents.active and not selects_too:
                with suppress(Refusal):  # The edit has been made, and must reach the history.
                    await self._show(file.uri, file.positions.range(after.selection))
            if file.text == after.text and (before.text != after.text or file.selection == selection):
                file.selection, file.other_cursors = after.selection, after.other_cursors
        return True

    async def _send_edits(self, file: OpenFile, before: Document, after: Document, merge: bool | None) -> bool:
        edits = [file.positions.text_edit(edit) for edit in _edits_within_lines(before.text, after.text)]
        if merge is None:
            return await self._apply_edit(file.uri, file.version, edits)
        selection, *others = map(Positions(after.text, self._documents.encoding).range, after.selections)
        params = {"uri": file.uri, "version": file.version, "edits": edits, "selection": selection, "merge": merge}
        return bool((await self.connection.request("sayso/edit", params | {"otherSelections": others}))["applied"])

    async def _apply_edit(self, uri: str, version: int, edits: list[Json]) -> bool:
        change = {"textDocument": {"uri": uri, "version": version}, "edits": edits}
        params = {"label": "Sayso", "edit": {"documentChanges": [change]}}
        return bool((await self.connection.request(types.WORKSPACE_APPLY_EDIT, params))["applied"])

    async def _explain_refusal(self, file: OpenFile, version: int, was_active: bool) -> bool:
        """False if the user typed, left or closed the file first; for any other cause, a refusal."""

        def is_stale() -> bool:
            has_left = file is not self._documents.active or self.view.control != "editor"
            return file.version != version or not file.is_open or (was_active and has_left)

        if await self._documents.wait_until(is_stale, LATE_NEWS_SECONDS):
            return False
        raise Refusal(f"The editor would not change {PurePath(file.path).name}. It may be read-only.")

    async def _confirm(self, file: OpenFile, version: int, before: str, after: str) -> bool:
        """Whether an accepted edit was really made. Neovim accepts a stale edit and then drops it."""
        has_changed = await self._documents.wait_until(
            lambda: file.version != version or not file.is_open, CONFIRMATION_SECONDS
        )
        if not has_changed:
            raise Refusal(f"The editor did not report the change to {PurePath(file.path).name}.")
        if file.text == after:
            return True
        # The user's typing and the edit may be reported together.
        return distance(after, file.text) < distance(before, file.text)

    async def _change_closed_file(self, before: Document, after: Document) -> bool:
        """Only an open file has a version, which keeps an edit from landing on newer text."""
        here = self._documents.active
        await self.open(before.path or "")
        if not await self._documents.wait_until(lambda: before.path in self._documents.files, CONFIRMATION_SECONDS):
            raise Refusal(f"The editor did not open {PurePath(before.path or '').name} as text.")
        changed = await self.change(before, after)
        if here:
            await self.open(here.path, here.selection)
        return changed

    async def open(self, path: str, selection: Span | None = None) -> None:
        file, document = self._documents.files.get(path), selection and await self.document(path)
        lsp_range = selection and document and Positions(document.text, self._documents.encoding).range(selection)
        shown = await self._show(file.uri if file else uri_of(path), lsp_range or None)
        if not shown:
            raise Refusal(f"The editor could not open {PurePath(path).name}.")

        def has_arrived() -> bool:
            return self.view.path == path and (path in self._documents.files or language_of_file(path) is None)

        if not await self._documents.wait_until(has_arrived, CONFIRMATION_SECONDS):
            raise Refusal(f"The editor did not go to {PurePath(path).name}.")
        if selection and self._documents.active:
            self._documents.active.selection = selection

    async def _show(self, uri: str, selection: Json | None) -> bool:
        params = {"uri": uri, "takeFocus": True} | ({"selection": selection} if selection else {})
        return bool((await self.connection.request(types.WINDOW_SHOW_DOCUMENT, params)).get("success"))

    async def command(self, name: str, /, **arguments: Any) -> Json:
        """A command that takes long may have opened a dialog, so speech goes on without its answer."""
        running = asyncio.create_task(self._command(name, arguments))
        await asyncio.wait([running], timeout=COMMAND_SECONDS)
        if running.done():
            return running.result()
        running.add_done_callback(self._show_late_answer)
        return {}

    def _show_late_answer(self, running: asyncio.Task[Json]) -> None:
        if not running.cancelled() and (message := running.exception() or running.result().get("message")):
            self.connection.tell(str(message), is_fault=running.exception() is not None)

    async def _command(self, name: str, arguments: Json) -> Json:
        if "command" not in self.features:
            raise Refusal(f"This editor does not take the command {name}.")
        if file := self._documents.active:
            arguments = {"uri": file.uri} | arguments
        if "paths" in arguments:
            arguments["uris"] = list(map(uri_of, arguments.pop("paths")))
        answer = await self.connection.request("sayso/command", {"name": name, "arguments": arguments})
        if answer.get("error"):
            raise Refusal(answer["error"])
        return answer | {"items": [_with_paths(item) for item in answer.get("items", ())]}

    async def renamed(self, document: Document, offset: int, name: str) -> list[tuple[Document, Document]]:
        if "command" not in self.features:
            return []
        position = Positions(document.text, self._documents.encoding).position(offset)
        versions = {path: file.version for path, file in self._documents.files.items()}
        answer = await self._command("rename", {"position": position, "name": name})
        files = []
        for uri, text_edits in answer.get("changes", {}).items():
            before, file = await self.document(path_of(uri)), self._documents.files.get(path_of(uri))
            if before is None:
                raise Refusal(f"Sayso cannot read {PurePath(uri).name}, so nothing was renamed.")
            if file and versions.get(file.path, file.version) != file.version:
                raise Refusal(f"{PurePath(uri).name} changed meanwhile, so nothing was renamed.")
            positions = Positions(before.text, self._documents.encoding)
            files.append((before, before.edited(map(positions.edit, text_edits))))
        return files

    async def clipboard(self) -> str:
        if "clipboard" in self.features:
            self._clipboard = (await self.connection.request("sayso/clipboard", {}))["text"]
        return self._clipboard

    async def copy(self, text: str) -> None:
        self._clipboard = text
        if "clipboard" in self.features:
            await self.connection.request("sayso/clipboard", {"text": text})

    def display(self, notice: Notice) -> None:
        if isinstance(notice, Heard) and notice.outcome == "asleep":
            return  # What is said to other people stays off the screen.
        if isinstance(notice, Marks):
            self._draw(notice)
        elif "display" in self.features:
            self.connection.notify(f"sayso/{NOTIFICATIONS[type(notice)]}", _as_json(notice))
        elif isinstance(notice, Heard) and notice.message:
            self.connection.tell(notice.message, is_fault=notice.outcome == "failed")
        elif isinstance(notice, Listing) and notice.items and (notice.reveal or notice.kind != "alternatives"):
            lines = (
                _line_for(item, 0 if notice.kind == "help" else number) for number, item in enumerate(notice.items, 1)
            )
            self.connection.tell("\n".join([notice.title, *lines]), is_fault=False)

    def _draw(self, marks: Marks) -> None:
        if "marks" not in self.features:
            return
        params: Json = {"uri": None, "labels": [], "preview": [], "areChoices": marks.are_choices}
        if file := self._documents.files.get(marks.path or ""):
            params |= {
                "uri": file.uri,
                "version": file.version,
                "labels": list(map(file.positions.range, marks.labels)),
            }
            params["preview"] = list(map(file.positions.text_edit, marks.preview))
        self.connection.notify("sayso/marks", params)


def _line_for(item: Item, number: int) -> str:
    text = f"{item.label} ({item.detail})" if item.label and item.detail else item.label or item.detail
    return f"{number}. {text}" if number else text


def _with_paths(item: Json) -> Json:
    return item | {"paths": list(map(path_of, item.get("uris", ())))}


def _edits_within_lines(before: str, after: str) -> list[Edit]:
    """Neovim has no position after a file's last line break, and adds an empty line for an edit there."""
    ending = next((end for end in ("\r\n", "\n") if before.endswith(end) or after.endswith(end)), "")
    if before.endswith(ending) and after.endswith(ending):
        return edits_between(before.removesuffix(ending), after.removesuffix(ending))
    return edits_between(before, after)


def _as_json(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {editor_name(name): _as_json(field) for name, field in value._asdict().items()}
    return list(map(_as_json, value)) if isinstance(value, tuple) else value
