"""`sayso doctor`: check the model, the microphone and the editor, and say what to do. Changes nothing."""

import argparse

from sayso_server.setup import checks


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", default="", help="the microphone to check (default: the system's)")
    parser.add_argument("--editor", default="", metavar="COMMAND", help="such as cursor (default: the first found)")


def run(args: argparse.Namespace) -> int:
    if not checks.report("Machine", checks.machine):
        return 1
    results = [
        checks.report("Speech model", checks.model) and checks.report("Dictation", checks.dictation),
        checks.report("Microphone", lambda: checks.microphone(args.device)),
        checks.report("VS Code", lambda: checks.editor(args.editor)),
    ]
    return int(not all(results))
