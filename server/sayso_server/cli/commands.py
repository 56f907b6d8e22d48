"""`sayso commands`: check command files, start one, or install Dragonfly."""

import argparse
import asyncio
import sys
from pathlib import Path

from sayso_server.user_commands.dragonfly import environment
from sayso_server.user_commands.dragonfly.module import Module
from sayso_server.user_commands.folders import command_files, user_folder
from sayso_translators.api.user_commands import CommandFile, Matcher, load

FIRST_FILE = """\
version = 1

[[command]]
phrase = "to do <text>"
text = "TODO: <text>"
"""


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    check = actions.add_parser("check", help="report the file, line and cause of each problem")
    check.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a file or a folder (default: your folder)")
    actions.add_parser("new", help="make your first command file, and print its path")
    actions.add_parser("install-dragonfly", help="install Dragonfly in an environment of its own")


def run(args: argparse.Namespace) -> int:
    if args.action == "new":
        print(_first_file())
    elif args.action == "install-dragonfly":
        print(f"Dragonfly modules will run in {environment.install()}.")
    else:
        return _check(args.files)
    return 0


def _first_file() -> Path:
    path = user_folder() / "commands.toml"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(FIRST_FILE, "utf-8")
    return path


def _check(sources: list[Path]) -> int:
    sources = sources or [user_folder()]
    paths = [path for source in sources for path in (command_files([source]) if source.is_dir() else [source])]
    if not paths:
        raise ValueError(f"There are no command files in {', '.join(map(str, sources))}.")
    has_errors = False
    for path in paths:
        file = asyncio.run(_run_module(path)) if path.suffix.lower() == ".py" and path.is_file() else load(path).file
        for problem in sorted(file.problems):
            print(problem, file=sys.stderr)
        has_errors |= file.has_errors
        if not file.has_errors:
            limit = f", for the program {file.programs[-1]}" if file.programs and path.suffix != ".vch" else ""
            print(f"{path}: {len(file.commands)} command{'s' * (len(file.commands) != 1)}{limit}")
    return int(has_errors)


async def _run_module(path: Path) -> CommandFile:
    described: list[Matcher] = []
    module = Module(path, described.append)
    module.start()
    try:
        await module.loaded()
    finally:
        module.stop()
    return described[0].file
