"""What the worker process does. Run as a module, it serves pickled calls on standard input until that closes."""

import os
import pickle
import signal
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from sayso_server.indexing.listing import MOST_FILES, Stamp, files_in
from sayso_server.source_files import document_on_disk
from sayso_translators.api.documents import Document, language_named
from sayso_translators.api.names import Region, exported

LARGEST_FILE = 500_000
LONGEST_MEAN_LINE = 500
"""Beyond this, a file is minified or is data."""
REMEMBERED_OUTLINES = 128


class Source(NamedTuple):
    path: str
    language: str
    text: str | None = None
    """None if it is to be read from the disk."""


def list_files(roots: tuple[str, ...]) -> dict[str, Stamp]:
    return dict(islice(chain.from_iterable(map(files_in, roots)), MOST_FILES))


def outline_files(sources: list[Source]) -> list[bytes | None]:
    """Each file's pickled outline, or None if it is unreadable or too large. Equal texts give equal bytes."""
    texts = (_text(source) for source in sources)
    return [
        _outline(source.language, os.path.splitext(source.path)[1], text) if text else None
        for source, text in zip(sources, texts, strict=True)
    ]


def describe(language_id: str, name: str, installed: tuple[str, ...]) -> Region | None:
    language = language_named(language_id)
    return language.library().describe(name, installed) if language and language.library else None


def _text(source: Source) -> str | None:
    text = source.text
    if text is None and os.path.isfile(source.path) and (document := document_on_disk(source.path)):
        text = document.text
    if text is None or len(text) > min(LARGEST_FILE, LONGEST_MEAN_LINE * (text.count("\n") + text.count("\r") + 10)):
        return None
    return text


@lru_cache(REMEMBERED_OUTLINES)
def _outline(language_id: str, extension: str, text: str) -> bytes | None:
    """Only the extension matters of a path, so copies of a file share their outline."""
    language = language_named(language_id)
    return pickle.dumps(exported(Document(text, language, path=f"file{extension}"))) if language else None


def serve() -> None:
    calls, answers = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not land among the answers.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    while calls.peek(1):
        job, arguments = pickle.load(calls)
        try:
            answer = job(*arguments)
        except Exception as error:
            answer = RuntimeError(repr(error))
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    serve()
