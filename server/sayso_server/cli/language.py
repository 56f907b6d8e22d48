"""`sayso language`: write a new language plug-in, or check one."""

import argparse
import re
from importlib.resources import files
from itertools import groupby
from pathlib import Path

from sayso_server.editor import Refusal
from sayso_translators.api.documents import Language, registry
from sayso_translators.checking import faults_in, verdicts

HEADINGS = {
    "every language": "Names, numbers, finding and correction",
    "structure": "Structural editing",
    "own": "The language's own cases",
}


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    new = actions.add_parser("new", help="write a working plug-in with example cases")
    new.add_argument("name", help="the LSP language id")
    new.add_argument("--in", dest="folder", type=Path, help="where to put it; by default where Sayso looks for it")
    check = actions.add_parser("check", help="run the cases that every language must pass")
    check.add_argument("name", help="a language id, or a plug-in's folder")


def run(args: argparse.Namespace) -> int:
    if args.action == "new":
        return _new(args.name, args.folder or registry.user_folder())
    return _check(_language(args.name))


def _new(name: str, parent: Path) -> int:
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
        raise Refusal(f"A language id is lower-case letters, digits, - and _, which {name!r} is not.")
    if name in registry.language_ids():
        raise Refusal(f"There is a language named {name} already.")
    folder = parent / name
    folder.mkdir(parents=True)
    for file in files("sayso_translators").joinpath("starter").iterdir():
        text = file.read_text("utf-8").replace("@NAME@", name)
        (folder / file.name.removesuffix(".txt")).write_text(text, "utf-8")
    print(folder)
    return 0


def _language(name: str) -> Language:
    if Path(name, "__init__.py").is_file():
        return registry.language_in(Path(name))
    if language := registry.language_named(name):
        return language
    known = ", ".join(registry.language_ids())
    raise Refusal(registry.faults.get(name) or f"There is no language named {name}; Sayso knows {known}.")


def _check(language: Language) -> int:
    if faults := list(faults_in(language)):
        print(*faults, sep="\n")
        return 1
    status = 0
    for group, members in groupby(verdicts(language), lambda verdict: verdict.group):
        results = list(members)
        print(f"{HEADINGS[group]}: {sum(verdict.result == 'passed' for verdict in results)} of {len(results)} pass")
        for (result, detail), alike in groupby(results, lambda verdict: (verdict.result, verdict.detail)):
            said = [f'"{verdict.utterance}"' for verdict in alike]
            if result != "passed":
                print(f"  {result}: {', '.join(said) if len(said) < 9 else f'{len(said)} cases'}. {detail}")
                status |= result != "not applicable"
    return status
