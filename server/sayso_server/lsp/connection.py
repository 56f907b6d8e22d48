"""JSON-RPC from pygls, set up so that audio is cheap and messages are plain JSON."""

import asyncio
import inspect
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from typing import Any, BinaryIO

from cattrs import Converter
from lsprotocol import converters, types
from pygls import io_
from pygls.exceptions import JsonRpcException
from pygls.protocol import JsonRPCNotification, JsonRPCProtocol, JsonRPCRequestMessage, JsonRPCResponseMessage
from pygls.server import JsonRPCServer

from sayso_server.editor import Refusal
from sayso_server.lsp.positions import CODECS, Json

ANSWER_SECONDS = 30
CAPABILITIES = {
    "textDocumentSync": {"openClose": True, "change": types.TextDocumentSyncKind.Incremental.value, "save": True},
    "workspace": {"workspaceFolders": {"supported": True, "changeNotifications": True}},
}

log = logging.getLogger(__name__)


class _Protocol(JsonRPCProtocol):
    """Not pygls's language server, whose own copy of each document would break lines at form feeds."""

    post: Callable[[Any], object]
    """Passes a message from the reading thread to the event loop."""

    def get_message_type(self, method: str) -> type[Any] | None:
        return types.CancelNotification if method == types.CANCEL_REQUEST else None

    def handle_message(self, message: Any) -> None:
        if hasattr(message, "jsonrpc"):
            self.post(message)
        else:
            log.warning("A message that is not JSON-RPC was dropped.")

    def dispatch(self, message: Any) -> None:
        super().handle_message(message)


def _plain_converter() -> Converter:
    converter = converters.get_converter()
    for kind in (JsonRPCNotification, JsonRPCRequestMessage):
        converter.register_structure_hook(kind, lambda data, cls: cls(**data | {"params": data.get("params") or {}}))
    converter.register_structure_hook(JsonRPCResponseMessage, lambda data, cls: cls(**{"result": None} | data))
    return converter


class Connection:
    def __init__(self) -> None:
        self._converter = _plain_converter()
        self._protocol = JsonRPCServer(_Protocol, lambda: self._converter).protocol
        self._inbox: asyncio.Queue[Any] = asyncio.Queue()
        self._handlers: dict[str, Callable[[Json], Any]] = {}
        self.on(types.SHUTDOWN, lambda params: None)
        self.on(types.EXIT, lambda params: self._inbox.put_nowait(None))

    def on_initialize(self, handler: Callable[[types.InitializeParams, str], None]) -> None:
        """The handler is also given the encoding of positions."""

        def initialize(params: Json) -> Json:
            offered = (params["capabilities"].get("general") or {}).get("positionEncodings") or ()
            encoding = next((name for name in offered if name in CODECS), "utf-16")
            handler(self._converter.structure(params, types.InitializeParams), encoding)
            return {
                "capabilities": CAPABILITIES | {"positionEncoding": encoding},
                "serverInfo": {"name": "sayso", "version": version("sayso")},
            }

        self.on(types.INITIALIZE, initialize)

    def on(self, method: str, handler: Callable[[Json], Any]) -> None:
        """Handle a notification or request. Handlers start in the order of their messages."""

        # pygls marks what it is given with attributes, which a bound method cannot take.
        async def answer(params: Json) -> Any:
            result = handler(params)
            return await result if asyncio.iscoroutine(result) else result

        self._protocol.fm.feature(method)(answer)
        if not inspect.iscoroutinefunction(handler):
            self._handlers[method] = handler

    def notify(self, method: str, params: Json) -> None:
        self._protocol.notify(method, params)

    async def request(self, method: str, params: Json) -> Json:
        """Refuses if the client fails or never answers, which would otherwise hold up every later utterance."""
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                return await self._protocol.send_request_async(method, params) or {}
        except TimeoutError:
            raise Refusal("The editor did not answer.") from None
        except JsonRpcException as error:
            raise Refusal(f"The editor could not do that: {error.message}") from error

    def tell(self, message: str, is_fault: bool = True) -> None:
        kind = types.MessageType.Warning if is_fault else types.MessageType.Info
        self.notify(types.WINDOW_SHOW_MESSAGE, {"type": kind.value, "message": message})

    async def run(self, source: BinaryIO, sink: BinaryIO) -> None:
        """Serve until the client says to exit or goes away."""
        protocol, loop = self._protocol, asyncio.get_running_loop()
        assert isinstance(protocol, _Protocol)
        protocol.post = lambda message: loop.call_soon_threadsafe(self._inbox.put_nowait, message)
        protocol.set_writer(io_.StdoutWriter(sink))

        def read() -> None:
            io_.run(threading.Event(), source, protocol)
            with suppress(RuntimeError):  # The loop has gone if the client said to exit.
                protocol.post(None)

        # pygls's own reader goes to a thread pool three times for each frame of audio.
        threading.Thread(target=read, daemon=True).start()
        while (message := await self._inbox.get()) is not None:
            try:
                if isinstance(message, JsonRPCNotification) and message.method in self._handlers:
                    self._handlers[message.method](message.params)  # Spares each frame of audio a task.
                else:
                    protocol.dispatch(message)
            except Exception:  # One bad message must not end a day of dictation.
                log.exception("A message could not be handled.")
            await asyncio.sleep(0)  # An utterance begins in the file that was in view when it was sent.
