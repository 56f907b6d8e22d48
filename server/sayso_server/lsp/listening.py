"""Takes audio while the window has the focus, and holds the speech model only as long as no other window needs it."""

from __future__ import annotations

import asyncio
import base64
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from sayso_server.dialogue import Dialogue
from sayso_server.editor import State
from sayso_server.settings import Settings

if TYPE_CHECKING:
    from sayso_server.hearing import Hearing

CLAIM_CHECK_SECONDS = 0.5
SECONDS_KEPT_WHEN_OFF = 60


class Listening:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._hearing: Hearing | None = None
        self._is_on, self._has_focus = False, True
        self._switching = asyncio.Lock()
        self._releasing: asyncio.Task[None] | None = None

    def feed(self, pcm: str) -> None:
        if self._hearing and self._dialogue.listening:
            self._hearing.feed(base64.b64decode(pcm))

    async def turn(self, on: bool, asleep: bool = False) -> None:
        self._is_on = on
        self._dialogue.awake = not (on and asleep)
        await self._settle()

    async def focus(self, has_focus: bool) -> None:
        self._has_focus = has_focus
        await self._settle()

    async def reload(self) -> None:
        """Take up a change of model."""
        async with self._switching:
            await self._stop()
            self._unload()
        await self._settle()

    async def _settle(self) -> None:
        dialogue = self._dialogue
        async with self._switching:
            if self._releasing:
                self._releasing.cancel()
            dialogue.unready = None
            try:
                if self._is_on and self._has_focus:
                    _claim()
                    self._hearing = self._hearing or await self._load()
                    dialogue.listening, dialogue.unready = True, None
                elif self._hearing:
                    await self._stop()
                    self._releasing = asyncio.create_task(self._release_later())
            except (OSError, ValueError) as error:
                # It stays wanted, so that a corrected setting is enough to start it.
                dialogue.unready = State("failed", str(error))
                raise
            finally:
                dialogue.refresh()

    async def _load(self) -> Hearing:
        loop = asyncio.get_running_loop()
        self._show_loading("")

        def report(detail: str) -> None:
            loop.call_soon_threadsafe(self._show_loading, detail)

        # The model loads without the GIL, so the search can be imported meanwhile.
        loading = asyncio.to_thread(await asyncio.to_thread(_model_loader), self._dialogue.settings, report)
        _, hearing_class = await asyncio.gather(loading, asyncio.to_thread(_hearing_class))
        hearing = hearing_class(self._dialogue)
        await hearing.load(report)
        return hearing

    def _show_loading(self, detail: str) -> None:
        self._dialogue.unready = State("loading", detail)
        self._dialogue.refresh()

    async def _stop(self) -> None:
        self._dialogue.listening = False
        if self._hearing:
            await self._hearing.stop()

    async def _release_later(self) -> None:
        """A glance at another application costs no reload. Another window that starts to listen gets the memory."""
        with suppress(TimeoutError):
            async with asyncio.timeout(None if self._is_on else SECONDS_KEPT_WHEN_OFF):
                while _holds_claim():
                    await asyncio.sleep(CLAIM_CHECK_SECONDS)
        self._unload()

    def _unload(self) -> None:
        if self._hearing:
            self._hearing.unload()
            self._hearing = None


def _model_loader() -> Callable[[Settings, Callable[[str], None]], object]:
    from sayso_server.models import model_for

    return model_for


def _hearing_class() -> type[Hearing]:
    """The import takes a second, which typed use never pays and the event loop must not."""
    from sayso_server.hearing import Hearing

    return Hearing


def _claim_file() -> Path:
    """Holds the process id of the server that last began to listen."""
    return user_cache_path("sayso", appauthor=False, ensure_exists=True) / "listener"


def _claim() -> None:
    with suppress(OSError):
        _claim_file().write_text(str(os.getpid()))


def _holds_claim() -> bool:
    with suppress(OSError):
        return _claim_file().read_text() == str(os.getpid())
    return False
