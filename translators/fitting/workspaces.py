"""Gives each case the names of its package, as the server's index would."""

import pickle
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from sayso_server.indexing import jobs
from sayso_translators.core.registry import language_of_file
from sayso_translators.names.knowledge import Knowledge
from tests.benchmarks.suites.sources import CACHE, unpacked
from translators.fitting.cases import Case

MOST_FILES = 300


def in_workspaces(cases: Iterable[Case], knowledge: Knowledge) -> Iterator[Case]:
    """Each case, while the knowledge holds every file of its package but its own."""
    ordered = sorted(cases, key=lambda case: (case.source, case.document.path or ""))
    for source, in_source in groupby(ordered, lambda case: case.source):
        outlines = _outlines(source) if source else {}
        knowledge.set_files((unpacked(source).as_posix(),) if source else (), list(outlines))
        _put(knowledge, outlines)
        for path, in_file in groupby(in_source, lambda case: case.document.path):
            own = {path: outlines[path]} if path in outlines else {}
            _put(knowledge, dict.fromkeys(own))
            yield from in_file
            _put(knowledge, own)
        _put(knowledge, dict.fromkeys(outlines))


def _put(knowledge: Knowledge, outlines: dict[str, bytes | None]) -> None:
    for path, outline in outlines.items():
        if language := language_of_file(path):
            knowledge.put(language, path, pickle.loads(outline) if outline else None)


def _outlines(source: str) -> dict[str, bytes | None]:
    kept = CACHE / "outlines" / unpacked(source).name
    if not kept.exists():
        paths = [
            path for path in sorted(unpacked(source).rglob("*")) if path.suffix in (".py", ".java", ".ts", ".c", ".h")
        ]
        sources = [jobs.Source(path.as_posix(), _language_id(path)) for path in paths[:MOST_FILES]]
        kept.parent.mkdir(exist_ok=True)
        kept.write_bytes(
            pickle.dumps(dict(zip((one.path for one in sources), jobs.outline_files(sources), strict=True)))
        )
    outlines: dict[str, bytes | None] = pickle.loads(kept.read_bytes())
    return outlines


def _language_id(path: Path) -> str:
    language = language_of_file(path.name)
    return language.id if language else ""
