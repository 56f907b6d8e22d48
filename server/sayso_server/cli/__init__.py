"""The `sayso` command. Each subcommand is a module with `configure(parser)` and `run(args)`, imported when used."""

import argparse
import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from sayso_server.errors import sentence_for

SUBCOMMANDS = {
    "setup": "get the speech model and install the VS Code extension",
    "doctor": "check the model, the microphone and the editor",
    "say": "apply phrases or a recording to a file",
    "replay": "run a file of cases and print each result as JSON",
    "serve": "speak the Language Server Protocol on standard input and output",
    "capture": "stream the microphone to standard output, for an editor",
    "toggle": "turn listening on or off, for a foot pedal or a global key",
    "listen": "send your own commands to any application, without an editor",
    "commands": "check files of your own commands",
    "language": "create or check a language plug-in",
    "calibrate": "adapt recognition to your voice",
    "hmm": "train and test a recogniser of your own",
}


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(50_000, 20, 50)  # Parsing makes many small objects, and each full collection is a visible stall.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A pipe on Windows cannot take every name.
    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="sayso", description="Program by voice.")
    parser.add_argument("--version", action="version", version=f"sayso {version('sayso')}")
    subparsers = parser.add_subparsers(dest="subcommand", metavar="COMMAND", required=True)
    for name, summary in SUBCOMMANDS.items():
        subparsers.add_parser(name, help=summary, add_help=False)
    name = parser.parse_args(arguments[:1]).subcommand

    module = import_module(f"{__name__}.{name}")
    parser = argparse.ArgumentParser(prog=f"sayso {name}", description=SUBCOMMANDS[name])
    module.configure(parser)
    # Options may stand between positional arguments, which argparse allows only without subcommands.
    parse = parser.parse_args if parser._subparsers else parser.parse_intermixed_args
    try:
        status: int = module.run(parse(arguments[1:]))
    except (OSError, ValueError) as error:
        print(f"sayso: {sentence_for(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status
