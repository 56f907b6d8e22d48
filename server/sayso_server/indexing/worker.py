"""The server's end of the worker process."""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

from sayso_server.indexing import jobs

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

LONGEST_JOB_S = 60


class _Died(RuntimeError):
    """The process went away, perhaps through no fault of its job."""


class Worker:
    """Runs one job at a time. The process starts with the first job, and again after it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Raises RuntimeError if the job fails, hangs, or takes a second process with it too."""
        try:
            return await self._attempt(job, *arguments)
        except _Died:
            return await self._attempt(job, *arguments)

    async def _attempt(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if self._process is None or self._process.poll() is not None:
            self.close()
            # -P keeps the current folder, which may be the workspace, off the import path.
            command = [sys.executable, "-P", "-m", jobs.__name__]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        try:
            exchange = asyncio.to_thread(_exchange, self._process, (job, arguments))
            answer = await asyncio.wait_for(exchange, LONGEST_JOB_S)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            failure = RuntimeError if isinstance(error, TimeoutError) else _Died
            raise failure(f"The worker process failed ({error!r}).") from error
        if isinstance(answer, RuntimeError):
            raise answer
        return answer  # type: ignore[return-value]

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(BrokenPipeError), process:
                process.kill()


def _exchange(process: subprocess.Popen[bytes], call: object) -> object:
    assert process.stdin and process.stdout
    pickle.dump(call, process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)
