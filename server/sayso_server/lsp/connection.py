"""pygls, set up so that audio is cheap and messages are plain JSON."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from typing import Any, BinaryIO

from cattrs import Converter
from lsprotocol import converters, types
from pygls import io_
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import JsonRPCNotification, JsonRPCRequestMessage, JsonRPCResponseMessage, LanguageServerProtocol

from sayso_server.editor import Refusal
from sayso_server.lsp.positions import Json

PYGLS_HANDLES = {types.INITIALIZE, types.SHUTDOWN, types.EXIT, types.CANCEL_REQUEST}
ANSWER_SECONDS = 30


class _Protocol(LanguageServerProtocol):
    """Leaves the life cycle to pygls. Its copy of each document would break lines at form feeds, so it keeps none."""

    post: Callable[[Any], object]
    """Passes a message from the reading thread to the event loop."""

    def get_message_type(self, method: str) -> type[Any] | None:
        return super().get_message_type(method) if method in PYGLS_HANDLES else None

    def get_result_type(self, method: str) -> type[Any] | None:
        return super().get_result_type(method) if method in PYGLS_HANDLES else None

    def handle_message(self, message: Any) -> None:
        self.post(message)

    def dispatch(self, message: Any) -> None:
        if isinstance(message, JsonRPCNotification):
            self._handle_notification(message.method, message.params)
        else:
            super().handle_message(message)


def _plain_converter() -> Converter:
    converter = converters.get_converter()
    for kind in (JsonRPCNotification, JsonRPCRequestMessage):
        converter.register_structure_hook(kind, lambda data, cls: cls(**data | {"params": data.get("params") or {}}))
    converter.register_structure_hook(JsonRPCResponseMessage, lambda data, cls: cls(**{"result": None} | data))
    return converter


class Connection:
    def __init__(self) -> None:
        self.server = LanguageServer(
            "sayso", version("sayso"), protocol_cls=_Protocol, converter_factory=_plain_converter
        )
        self._inbox: asyncio.Queue[Any] = asyncio.Queue()
        for method in set(self.server.protocol.fm.builtin_features) - PYGLS_HANDLES:
            self.on(method, lambda params: None)
        self.on(types.EXIT, lambda params: self._inbox.put_nowait(None))

    def on_initialize(self, handler: Callable[[types.InitializeParams, str], None]) -> None:
        """The handler is also given the encoding of positions."""

        def initialize(params: types.InitializeParams) -> None:
            handler(params, types.PositionEncodingKind(self.server.workspace.position_encoding).value)

        self.server.feature(types.INITIALIZE)(initialize)

    def on(self, method: str, handler: Callable[[Json], Any]) -> None:
        """Handle a notification or request. Handlers start in the order of their messages."""
        self.server.protocol.fm.builtin_features[method] = handler

    def notify(self, method: str, params: Json) -> None:
        self.server.protocol.notify(method, params)

    async def request(self, method: str, params: Json) -> Json:
        """Refuses if the client fails or never answers, which would otherwise hold up every later utterance."""
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                return await self.server.protocol.send_request_async(method, params) or {}
        except TimeoutError:
            raise Refusal("The editor did not answer.") from None
        except JsonRpcException as error:
            raise Refusal(f"The editor could not do that: {error.message}") from error

    def tell(self, message: str, is_fault: bool = True) -> None:
        kind = types.MessageType.Warning if is_fault else types.MessageType.Info
        self.notify(types.WINDOW_SHOW_MESSAGE, {"type": kind.value, "message": message})

    async def run(self, source: BinaryIO, sink: BinaryIO) -> None:
        """Serve until the client says to exit or goes away."""
        protocol, loop = self.server.protocol, asyncio.get_running_loop()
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
            protocol.dispatch(message)
            await asyncio.sleep(0)  # An utterance begins in the file that was in view when it was sent.
