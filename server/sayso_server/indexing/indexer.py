"""Decides what the worker reads next, and hands the results to the knowledge of names."""

import asyncio
import logging
import pickle
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from os.path import dirname, splitext
from typing import Protocol

from sayso_server.indexing import jobs
from sayso_server.indexing.jobs import Source
from sayso_server.indexing.listing import MOST_FILES, Stamp
from sayso_server.indexing.worker import Worker
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.api.documents import Document, Language, language_of_file
from sayso_translators.api.names import Knowledge, Outline, Region

MOST_INDEXED = 5_000
BATCH = 8
TYPING_PAUSE_S = 0.1
RESCAN_PAUSE_S = 0.5
IDLE_WORKER_S = 20
LIBRARY_PATIENCE_S = 10

log = logging.getLogger(__name__)

Question = tuple[str, str, tuple[str, ...]]
"""The arguments of `jobs.describe`."""


class RemoteFiles(Protocol):
    """A workspace that is not on this machine's disk. Its files are known by their URIs."""

    async def find_files(self, limit: int) -> list[str]: ...

    async def read_files(self, paths: list[str]) -> list[str | None]: ...


class Indexer:
    """No method blocks. All are called on the event loop's thread, and the knowledge is changed on the translation's.

    With `wait`, a scope waits for the library's answers. Otherwise it makes do, and they are fetched for the next.
    The focused file stays out of the index: a scope reads it afresh, so typing gives the worker nothing to do.
    """

    def __init__(self, remote: RemoteFiles | None = None, wait: bool = False) -> None:
        self.knowledge = Knowledge(None if wait else self._fetch)
        self._remote, self._wait, self._worker = remote, wait, Worker()
        self._roots: tuple[str, ...] = ()
        self._listed: dict[str, Stamp] = {}
        self._indexed: dict[str, Language] = {}
        self._open: dict[str, Document] = {}
        self._focused: Document | None = None
        self._stale: dict[str, None] = {}
        self._answers: dict[Question, Region | None] = {}
        self._questions: dict[Question, None] = {}
        self._missed: set[Question] = set()
        """Those that an utterance had to go without."""
        self._answered = asyncio.Event()
        self._must_scan = self._must_prepare = self._is_preparing = False
        self._task: asyncio.Task[None] | None = None
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._loaded = lru_cache(jobs.REMEMBERED_OUTLINES)(pickle.loads)

    def set_roots(self, roots: Iterable[str]) -> None:
        """Set the workspace's folders: paths, or URIs if they are remote."""
        if (roots := tuple(roots)) != self._roots:
            self._roots, self._must_scan = roots, True
            self._wake()

    def focus(self, document: Document | None) -> None:
        """Say which document the user is in, whenever that or its text or selection changes."""
        left, self._focused = self._focused_path, document
        path = self._focused_path
        if document and path:
            self._open[path] = document
        if moved := left != path:
            self._touch(filter(None, (left, path)))
        if not self._wait:
            self._later("prepare", 0 if moved else TYPING_PAUSE_S)

    def edited(self, document: Document) -> None:
        """Let an open document's text override the disk."""
        if self._focused and self._focused.path == document.path:
            self.focus(document)
        elif document.path:
            self._open[document.path] = document
            self._touch([document.path])

    def closed(self, path: str) -> None:
        self._open.pop(path, None)
        if self._focused_path == path:
            self._focused = None
        self._touch([path])

    def changed_on_disk(self, paths: Iterable[str], listing_changed: bool = True) -> None:
        """Say that files changed. `listing_changed` may be off if none of them was created or deleted."""
        paths = list(paths)
        self._touch(path for path in paths if path in self._listed and path not in self._open)
        if (listing_changed or any(path.endswith(".gitignore") for path in paths)) and "scan" not in self._timers:
            self._later("scan", RESCAN_PAUSE_S)

    async def settled(self) -> None:
        """Wait until all that has been said so far is in the index."""
        await asyncio.sleep(0)  # Questions may be on their way.
        for purpose in self._timers.keys() - {"rest"}:
            self._due(purpose)
        while self._task and not self._task.done():
            await asyncio.shield(self._task)

    async def catch_up(self) -> bool:
        """Wait for the library's names that words were just read without. True if they are worth reading again."""
        await asyncio.sleep(0)
        missed, self._missed = self._missed, set()
        self._questions = dict.fromkeys(missed - self._answers.keys()) | self._questions
        with suppress(TimeoutError):
            async with asyncio.timeout(LIBRARY_PATIENCE_S):
                while missed - self._answers.keys():
                    self._wake()
                    self._answered.clear()
                    await self._answered.wait()
        return any(self._answers.get(question) for question in missed)

    def close(self) -> None:
        self._loop = None
        for pending in (*self._timers.values(), self._task):
            if pending:
                pending.cancel()
        self._worker.close()

    @property
    def _focused_path(self) -> str | None:
        return self._focused.path if self._focused else None

    def _fetch(self, language: Language, name: str, installed: tuple[str, ...]) -> Region | None:
        """On the translation thread, which leaves the books to the event loop."""
        question = language.id, name, installed
        if question in self._answers:
            self._missed.discard(question)
        elif self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._ask, question, not self._is_preparing)
        return self._answers.get(question)

    def _ask(self, question: Question, is_missed: bool) -> None:
        if is_missed:
            self._missed.add(question)
        if self._loop and question not in self._answers:
            self._questions[question] = None
            self._wake()

    def _later(self, purpose: str, seconds: float) -> None:
        self._loop = asyncio.get_running_loop()
        if purpose in self._timers:
            self._timers[purpose].cancel()
        self._timers[purpose] = self._loop.call_later(seconds, self._due, purpose)

    def _due(self, purpose: str) -> None:
        self._timers.pop(purpose).cancel()
        self._must_scan |= purpose == "scan"
        self._must_prepare |= purpose == "prepare"
        if purpose != "rest":
            self._wake()
        elif self._task and self._task.done():
            self._worker.close()  # Gives back Jedi's memory.

    def _touch(self, paths: Iterable[str]) -> None:
        self._stale |= dict.fromkeys(paths)
        self._wake()

    def _wake(self) -> None:
        self._loop = asyncio.get_running_loop()
        if self._task is None or self._task.done():
            self._task = self._loop.create_task(self._work())

    async def _work(self) -> None:
        """Take turns between the library and the workspace, so that neither keeps the other waiting."""
        while self._must_scan or self._must_prepare or self._questions or self._stale:
            try:
                if self._must_scan:
                    await self._scan()
                if self._questions:
                    await self._answer(next(iter(self._questions)))
                if self._stale:
                    await self._read(self._next_batch())
                if self._must_prepare and not self._questions:
                    self._must_prepare = False
                    await on_translation_thread(self._prepare, self._focused)
            except Exception:
                log.exception("Some names could not be indexed.")
        self._later("rest", IDLE_WORKER_S)

    def _prepare(self, document: Document | None) -> None:
        self._is_preparing = True
        try:
            if document:
                self.knowledge.scope_at(document).prepare()
        finally:
            self._is_preparing = False

    async def _answer(self, question: Question) -> None:
        answer = None
        try:
            answer = await self._worker.run(jobs.describe, *question)
        finally:
            self._answers[question] = answer
            del self._questions[question]
            self._answered.set()
            self._must_prepare = True

    async def _scan(self) -> None:
        self._must_scan, roots = False, self._roots
        local = tuple(root for root in roots if "://" not in root)
        listed = await self._worker.run(jobs.list_files, local) if local else {}
        if self._remote and local != roots:
            listed |= dict.fromkeys(await self._remote.find_files(MOST_FILES), (0, 0))
        near = set(dirname(self._focused_path or "").split("/"))
        code = [path for path, (_, size) in listed.items() if size <= jobs.LARGEST_FILE and _language_of(path)]
        code.sort(key=lambda path: len(near.symmetric_difference(dirname(path).split("/"))))
        before, self._listed = self._listed, {path: listed[path] for path in code[:MOST_INDEXED]}
        changed = [path for path, stamp in self._listed.items() if before.get(path) != stamp]
        await on_translation_thread(self.knowledge.set_files, roots, list(listed))
        # Removals come last, so that names which a new folder shares with an old one never leave their tables.
        self._stale = dict.fromkeys([*changed, *self._stale, *sorted(before.keys() - self._listed.keys())])

    def _next_batch(self) -> list[str]:
        batch = list(islice(self._stale, BATCH))
        for path in batch:
            del self._stale[path]
        return batch

    async def _read(self, paths: Sequence[str]) -> None:
        sources = [source for source in map(self._source, paths) if source]
        if self._remote and (far := [s.path for s in sources if s.text is None and "://" in s.path]):
            texts = dict(zip(far, await self._remote.read_files(far), strict=True))
            sources = [source._replace(text=texts.get(source.path, source.text)) for source in sources]
        answers = await self._worker.run(jobs.outline_files, sources) if sources else []
        outlines = {source.path: answer for source, answer in zip(sources, answers, strict=True)}
        for path in paths:
            answer = outlines.get(path)
            await self._put(path, self._loaded(answer) if answer else None)
        self._must_prepare |= bool(sources) and not self._stale and not self._wait

    def _source(self, path: str) -> Source | None:
        if self._focused_path == path:
            return None
        if document := self._open.get(path):
            return Source(path, document.language.id, document.text) if document.language.syntax else None
        language = _language_of(path)
        return Source(path, language.id) if language and path in self._listed else None

    async def _put(self, path: str, outline: Outline | None) -> None:
        before = self._indexed.pop(path, None)
        language = self._open[path].language if path in self._open else _language_of(path)
        if before and (outline is None or language is not before):
            await on_translation_thread(self.knowledge.put, before, path, None)
        if language and outline:
            self._indexed[path] = language
            await on_translation_thread(self.knowledge.put, language, path, outline)


def _language_of(path: str) -> Language | None:
    return _language_for(splitext(path)[1])


@lru_cache(1024)
def _language_for(suffix: str) -> Language | None:
    language = language_of_file("file" + suffix)
    return language if language and language.syntax else None
