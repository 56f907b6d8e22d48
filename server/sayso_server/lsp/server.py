"""Routes the client's messages to the documents, the index, the microphone and the dialogue."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from sayso_server.assembly import Assembly
from sayso_server.limits import MOST_CHARACTERS
from sayso_server.lsp.connection import Connection
from sayso_server.lsp.diagnostics import Diagnostics
from sayso_server.lsp.documents import Documents, OpenFile
from sayso_server.lsp.editor import LspEditor
from sayso_server.lsp.listening import Listening
from sayso_server.lsp.notebooks import share_cell_names
from sayso_server.lsp.positions import Json, path_of
from sayso_server.profile import Profile
from sayso_server.settings import Settings, settings_from
from sayso_server.user_commands.folders import user_folder
from sayso_server.workbench.failures import note_output
from sayso_translators.api.documents import registry

FIRST_INDEX_SECONDS = 4.0
"""For this long after the workspace changes, a typed utterance waits for its names."""
COMMAND_LOADING_SECONDS = 2.0


class Server:
    def __init__(self) -> None:
        self.connection, self.documents = Connection(), Documents()
        self.editor = LspEditor(self.connection, self.documents)
        self.assembly = Assembly(waits=False, remote=self.editor)
        self.indexer, self.commands = self.assembly.indexer, self.assembly.commands
        self.commands.sources, self.commands.on_problems = [user_folder()], Diagnostics(self.connection).show
        self.assembly.personalise(Settings(), self.connection.tell)
        self.dialogue = self.assembly.dialogue(self.editor)
        self.listening = Listening(self.dialogue)
        self.roots: list[str] = []
        self.trusted = False
        self._patient_until = 0.0
        self._typed_in_order = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self.connection.on_initialize(self._initialize)
        for method, handler in {
            types.INITIALIZED: self._initialized,
            types.TEXT_DOCUMENT_DID_OPEN: lambda params: self._changed(self.documents.opened(params)),
            types.TEXT_DOCUMENT_DID_CHANGE: lambda params: self._changed(self.documents.changed(params)),
            types.TEXT_DOCUMENT_DID_SAVE: lambda params: self.commands.refresh(),
            types.TEXT_DOCUMENT_DID_CLOSE: self._closed,
            types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: self._folders_changed,
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES: self._files_changed,
            types.WORKSPACE_DID_CHANGE_CONFIGURATION: self._configuration_changed,
            types.SET_TRACE: lambda params: None,
            "sayso/focus": self._focus,
            "sayso/context": self._context,
            "sayso/output": self._output,
            "sayso/listen": self._listen,
            "sayso/audio": lambda params: self.listening.feed(params["pcm"]),
            "sayso/say": self._say,
        }.items():
            self.connection.on(method, handler)

    async def run(self, source: BinaryIO, sink: BinaryIO) -> None:
        with self.assembly:
            await self.connection.run(source, sink)

    def _initialize(self, params: types.InitializeParams, encoding: str) -> None:
        self.documents.encoding = encoding
        self.editor.features = frozenset((params.capabilities.experimental or {}).get("sayso") or ())
        uris = [folder.uri for folder in params.workspace_folders or ()] or filter(None, [params.root_uri])
        self.roots = list(map(path_of, uris))
        if params.client_info and params.client_info.name == "Neovim":
            self.commands.program, self.commands.program_title = "nvim", "NVIM"
        options = params.initialization_options or {}
        self.trusted = options.get("trusted") is True
        self._configure(options.get("settings") or {})

    def _initialized(self, params: Json) -> None:
        self._workspace_changed()
        self._start(self.commands.watch())
        self.dialogue.refresh()

    def _configuration_changed(self, params: Json) -> None:
        if (values := (params.get("settings") or {}).get("sayso")) is not None:
            self._configure(values)
            self.dialogue.refresh()

    def _configure(self, values: Json) -> None:
        earlier = self.dialogue.settings
        chosen, complaints = settings_from(values)
        self.dialogue.settings = Profile().applied(chosen)
        for complaint in complaints:
            self.connection.tell(complaint)
        if chosen.model != earlier.model:
            self._start(self.listening.reload())

    def _folders_changed(self, params: Json) -> None:
        added, removed = ([path_of(folder["uri"]) for folder in params["event"][key]] for key in ("added", "removed"))
        self.roots = [root for root in self.roots if root not in removed + added] + added
        self._workspace_changed()

    def _workspace_changed(self) -> None:
        self.assembly.set_workspace(self.roots, self.trusted)
        for file in self.documents.files.values():
            file.find_language_again()
        self._patient_until = time.monotonic() + FIRST_INDEX_SECONDS

    def _files_changed(self, params: Json) -> None:
        changes = params["changes"]
        listing_changed = any(change["type"] != types.FileChangeType.Changed for change in changes)
        self.indexer.changed_on_disk([path_of(change["uri"]) for change in changes], listing_changed)

    def _changed(self, file: OpenFile | None) -> None:
        self._edited(file)
        self.dialogue.refresh()

    def _edited(self, file: OpenFile | None) -> None:
        document = file.document if file and len(file.text) <= MOST_CHARACTERS else None
        if file is self.documents.active:
            self.indexer.focus(document)
        elif document:
            self.indexer.edited(document)

    def _closed(self, params: Json) -> None:
        if file := self.documents.closed(params):
            self.indexer.closed(file.path)

    def _focus(self, params: Json) -> None:
        self.documents.focused(params)
        self._changed(self.documents.active)
        share_cell_names(self.documents, self.dialogue.knowledge)
        self.dialogue.prepare()
        while registry.faults:
            self.connection.tell(registry.faults.popitem()[1])

    def _context(self, params: Json) -> None:
        if "debugger" in params:
            self.documents.paused = params["debugger"] == "paused"
            self.dialogue.refresh()
        if "trusted" in params:
            self.trusted = params["trusted"] is True
            self._workspace_changed()
        if "windowFocused" in params:
            self._start(self.listening.focus(params["windowFocused"]))

    def _output(self, params: Json) -> None:
        folder = path_of(params.get("folder") or "")
        note_output(self.dialogue, params["text"], folder, params.get("exitCode"), params.get("tests") is True)

    async def _listen(self, params: Json) -> None:
        if not isinstance(params.get("on"), bool):
            raise JsonRpcInvalidParams("sayso/listen needs {on: boolean}.")
        try:
            await self.listening.turn(params["on"], params.get("asleep", False))
        except (OSError, ValueError) as error:
            raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed.value) from error

    async def _say(self, params: Json) -> Json:
        if not isinstance(params.get("text"), str):
            raise JsonRpcInvalidParams("sayso/say needs {text: string}.")
        utterance = self.dialogue.utterance()
        async with self._typed_in_order:
            await self.commands.settle(COMMAND_LOADING_SECONDS)
            if (patience := self._patient_until - time.monotonic()) > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.indexer.settled(), patience)
            heard = await utterance.finish_typed(params["text"])
        return {"outcome": heard.outcome, "message": heard.message}

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        """Do work that no request waits for, and tell the user if it fails."""

        async def attempt() -> None:
            try:
                await work
            except (OSError, ValueError) as error:
                is_shown = "display" in self.editor.features and self.dialogue.state.detail == str(error)
                if not is_shown:
                    self.connection.tell(str(error))

        task = asyncio.create_task(attempt())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
