"""One Dragonfly module and the process that runs it. A module that hangs or dies takes no other with it."""

import asyncio
import json
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any

from sayso_server.user_commands.dragonfly.environment import interpreter
from sayso_server.user_commands.dragonfly.messages import file_from, steps_from
from sayso_translators.api.documents import CommandError
from sayso_translators.api.user_commands import Matcher, Origin, Place, Step, broken, load

LOAD_SECONDS = 15.0
RUN_SECONDS = 5.0

_START_HOST = "import runpy, sys; sys.path.append(sys.argv.pop()); runpy.run_module('sayso_host', run_name='__main__')"


class Module:
    def __init__(self, path: Path, on_described: Callable[[Matcher], None]) -> None:
        self.path, self._on_described = path, on_described
        self._process: _Process | None = None
        self._loading: asyncio.Task[None] | None = None
        self._started = 0.0

    def start(self) -> None:
        self.stop()
        self._started = time.monotonic()
        self._loading = asyncio.create_task(self._load())

    def stop(self) -> None:
        if self._loading:
            self._loading.cancel()
        if self._process:
            self._process.stop()
        self._process = self._loading = None

    async def loaded(self, seconds: float | None = None) -> None:
        if self._loading and not self._loading.done():
            remaining = None if seconds is None else max(self._started + seconds - time.monotonic(), 0)
            await asyncio.wait([self._loading], timeout=remaining)

    async def hear(self, words: str, place: Place, origin: Origin) -> list[Step]:
        await self.loaded()
        process = self._process
        if process is None:
            raise CommandError("the module is not running")
        try:
            process.send({"words": words, "program": place.program, "title": place.title})
            answer = await process.answer(RUN_SECONDS)
        except CommandError:
            if process is self._process:
                self.start()
            raise
        self._take_description(answer)
        if "error" in answer:
            raise CommandError(answer["error"] + (f" (line {answer['line']})" if answer["line"] else ""))
        return steps_from(answer["steps"], origin)

    async def _load(self) -> None:
        line = 1
        try:
            self._process = process = _Process(self.path)
            answer = await process.answer(LOAD_SECONDS)
            if "error" in answer:
                line = answer["line"] or 1
                raise CommandError(answer["error"])
        except (CommandError, OSError) as error:
            if self._process:
                self._process.stop()
            self._process = None
            self._on_described(broken(self.path, str(error), line))
        else:
            self._take_description(answer)

    def _take_description(self, answer: dict[str, Any]) -> None:
        """A callback may fill a list or switch a rule on, so any answer can bring new phrases."""
        if "description" in answer:
            self._on_described(load(self.path, lambda path: file_from(path, answer["description"])))


class _Process:
    """Exchanges lines of JSON with the host."""

    def __init__(self, path: Path) -> None:
        python = interpreter()
        if not python.exists():
            raise CommandError("Dragonfly is not installed: run 'sayso commands install-dragonfly'")
        command: list[str | Path] = [python, "-I", "-B", "-c", _START_HOST, path.absolute(), Path(__file__).parent]
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=path.parent)
        self._lines: asyncio.Queue[bytes] = asyncio.Queue()
        self._loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, args=[self._child.stdout], daemon=True).start()

    def send(self, message: dict[str, str]) -> None:
        assert self._child.stdin
        with suppress(OSError):  # The missing answer will tell.
            self._child.stdin.write(json.dumps(message).encode() + b"\n")
            self._child.stdin.flush()

    async def answer(self, seconds: float) -> dict[str, Any]:
        try:
            line = await asyncio.wait_for(self._lines.get(), seconds)
        except TimeoutError:
            raise CommandError(f"it was stopped after running for {seconds:g} seconds") from None
        if not line:
            raise CommandError("its process ended")
        answer: dict[str, Any] = json.loads(line)
        return answer

    def stop(self) -> None:
        assert self._child.stdin
        self._child.kill()
        self._child.wait()
        with suppress(OSError):
            self._child.stdin.close()

    def _read(self, output: IO[bytes]) -> None:
        with output, suppress(RuntimeError):  # The loop has gone if Sayso is ending.
            for line in chain(output, [b""]):
                self._loop.call_soon_threadsafe(self._lines.put_nowait, line)
