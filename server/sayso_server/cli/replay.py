"""`sayso replay`: run a file of cases, and print one line of JSON for each."""

import argparse
import asyncio
import json
import sys
import time
from pathlib import Path
from typing import Any

from sayso_server.assembly import Assembly
from sayso_server.buffer import Buffer
from sayso_server.editor import Refusal
from sayso_server.errors import sentence_for
from sayso_translators.api.documents import PROSE, UNKNOWN, Document, Span, registry

FIELD_TYPES = {
    "language": str,
    "text": str,
    "selection": list,
    "say": list,
    "audio": str,
    "root": str,
    "path": str,
    "visible": list,
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cases", type=Path, metavar="CASES.jsonl")


def run(args: argparse.Namespace) -> int:
    try:
        lines = args.cases.read_text("utf-8-sig").split("\n")
    except UnicodeError as error:
        raise Refusal(f"{args.cases} is not UTF-8 text ({error}).") from error
    return asyncio.run(_replay_all(lines, args.cases))


async def _replay_all(lines: list[str], file: Path) -> int:
    """A bad case gets a line with an `error`, so that the output still lines up with the input."""
    status = 0
    with Assembly(waits=True) as assembly:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            case = None
            try:
                case = _parsed(line)
                result = await _replay(case, assembly)
            except (OSError, ValueError, RecursionError) as error:
                result = {"id": case.get("id") if isinstance(case, dict) else None, "error": sentence_for(error)}
                print(f"sayso: {file}, line {number}: {result['error']}", file=sys.stderr)
                status = 1
            print(json.dumps(result), flush=True)
    return status


def _parsed(line: str) -> Any:
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise Refusal(f"Each line must be one JSON object ({error.msg}, column {error.colno}).") from error


async def _replay(case: Any, assembly: Assembly) -> dict[str, Any]:
    started = time.perf_counter()
    document = _document_of(case)
    buffer = Buffer(document, _span_of(case, "visible"))
    path, root = buffer.active, Path(case["root"]) if case.get("root") else None
    dialogue = await assembly.converse(buffer, root, Path(case["audio"]) if case.get("audio") else case["say"])
    is_text = buffer.tabs[path].language in (PROSE, UNKNOWN)
    if is_text and not dialogue.effects and any(heard.outcome == "failed" for heard in buffer.heard):
        known = ", ".join(registry.language_ids())
        raise Refusal(registry.faults.get(case["language"]) or f"Sayso cannot write {case['language']}, only {known}.")
    others = [reading.document for reading in dialogue.alternatives]
    return {
        "id": case.get("id"),
        "text": buffer.tabs[path].text,
        "selection": buffer.tabs[path].selection,
        "heard": [heard.text for heard in buffer.heard],
        "messages": [heard.message for heard in buffer.heard if heard.message],
        "alternatives": [document.text for document in others if document and document.path == path],
        "labels": [
            {"number": number, "start": start, "end": end}
            for number, (start, end) in enumerate(buffer.marks.labels if buffer.marks.path == path else (), 1)
        ],
        "effects": dialogue.effects,
        "ms": round((time.perf_counter() - started) * 1000, 2),
    }


def _document_of(case: Any) -> Document:
    _check_fields(case)
    language = registry.language_or_text(case.get("path") or "", case["language"])
    path = Path(case.get("root") or "", case["path"]).absolute().as_posix() if case.get("path") else None
    text = case["text"]
    return Document(text, language, _span_of(case, "selection") or Span(len(text), len(text)), path)


def _span_of(case: dict[str, Any], name: str) -> Span | None:
    length = len(case["text"])
    match case.get(name):
        case None | []:
            return None
        case [int(start), int(end)] if 0 <= start <= length and 0 <= end <= length:
            return Span(*sorted((start, end)))
    raise Refusal(f'"{name}" must be two whole numbers from 0 to {length}.')


def _check_fields(case: Any) -> None:
    if not isinstance(case, dict):
        raise Refusal("A case must be a JSON object.")
    for name, kind in FIELD_TYPES.items():
        is_needed = name in ("language", "text") or (name == "say" and not case.get("audio"))
        if (is_needed or case.get(name) is not None) and not isinstance(case.get(name), kind):
            raise Refusal(f'"{name}" must be a {"list" if kind is list else "string"}.')
    if not all(isinstance(phrase, str) for phrase in case.get("say") or ()):
        raise Refusal('"say" must be a list of strings.')
