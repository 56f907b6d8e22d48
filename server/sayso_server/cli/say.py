"""`sayso say`: apply phrases or a recording to a file."""

import argparse
import asyncio
import os
import re
import sys
from pathlib import Path

from sayso_server.assembly import Assembly
from sayso_server.buffer import Buffer
from sayso_server.editor import Refusal
from sayso_server.indexing.listing import project_of
from sayso_server.settings import Settings, schemas
from sayso_server.source_files import SourceFile
from sayso_server.user_commands.folders import user_folder
from sayso_translators.api.documents import Document, registry


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("phrases", nargs="*", metavar="PHRASE", help="one utterance each; quote those of several words")
    parser.add_argument("--at", metavar="LINE:COLUMN", help="the cursor, counted from 1 (default: the end of the file)")
    parser.add_argument("--audio", type=Path, metavar="RECORDING", help="a WAV, FLAC or Ogg file, in place of phrases")
    parser.add_argument(
        "--root", type=Path, metavar="FOLDER", help="the project whose names are known (default: the file's)"
    )
    parser.add_argument(
        "--commands", type=Path, action="append", default=[], metavar="PATH", help="a file or folder of own commands"
    )
    recognizers = schemas()["recognizer"]
    parser.add_argument(
        "--recognizer", choices=recognizers["enum"], default=recognizers["default"], help=recognizers["description"]
    )
    parser.add_argument("--hmm-model", default="", metavar="MODEL", help="hear with this model from sayso hmm train")
    parser.add_argument("--write", action="store_true", help="save the result instead of printing it")


def run(args: argparse.Namespace) -> int:
    if bool(args.phrases) == bool(args.audio):
        raise Refusal("Give either phrases or --audio RECORDING.")
    if args.root and not args.root.is_dir():
        raise Refusal(f"{args.root} is not a folder.")
    for path in (args.file, *args.commands):
        path.stat()
    language = registry.language_or_text(str(args.file))
    file = SourceFile.read(args.file, language)
    document = Document(file.text, language, path=Path(os.path.abspath(args.file)).as_posix())
    buffer = Buffer(document.selecting(_offset(args.at, document) if args.at else len(file.text)))
    asyncio.run(_speak(buffer, args))
    text = buffer.tabs[str(document.path)].text
    if not args.write:
        sys.stdout.buffer.write(text.encode())
    failures = [heard for heard in buffer.heard if heard.outcome == "failed"]
    failures += [heard for heard in buffer.heard[-1:] if heard.outcome == "proposed"]
    for fault in registry.faults.values():
        _warn(fault)
    for heard in buffer.heard:
        if message := heard.message or (heard.outcome == "ignored" and "That is neither code nor a command."):
            _warn(f'"{heard.text[:80]}": {message}')
    if args.write and text != file.text and not failures:
        file.save(text)
    return int(bool(failures))


async def _speak(buffer: Buffer, args: argparse.Namespace) -> None:
    root = args.root or project_of(Path(buffer.active))
    with Assembly(waits=True) as assembly:
        assembly.commands.sources = [*args.commands, user_folder()]
        settings = Settings(recognizer=args.recognizer, hmm_model=args.hmm_model)
        assembly.personalise(settings, _warn)
        await assembly.converse(buffer, root, args.audio or args.phrases)
        for problem in assembly.commands.problems:
            if problem.is_error:
                _warn(str(problem))


def _warn(message: str) -> None:
    print(f"sayso: {message}", file=sys.stderr)


def _offset(place: str, document: Document) -> int:
    match = re.fullmatch(r"0*([1-9]\d*):0*([1-9]\d*)", place)
    if match is None:
        raise Refusal(f"--at takes LINE:COLUMN, both counted from 1, not {place!r}.")
    line, column = map(int, match.groups())
    if line > len(document.line_starts):
        raise Refusal(f"--at names line {line}, but the file ends on line {len(document.line_starts)}.")
    start, end = document.line_span(line - 1)
    return min(start + column - 1, end)
