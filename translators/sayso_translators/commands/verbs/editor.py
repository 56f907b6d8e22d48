"""Verbs that the editor and its debugger carry out."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Literal, cast

from rapidfuzz import fuzz, process

from sayso_translators import dictation
from sayso_translators.commands.step import NotNow, Step, verb
from sayso_translators.commands.targets import resolve, span_of
from sayso_translators.commands.values import Command, Target
from sayso_translators.core import actions
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document
from sayso_translators.core.errors import CommandError
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.numbers import digits_of
from sayso_translators.speech.wording import word_list
from sayso_translators.speech.words import words_of
from sayso_translators.structure import Thing, things
from sayso_translators.structure.lists import items_of

LEAST_LIKENESS = 80
RISKY = frozenset(("close-tab", "discard-tab", "debug-stop", "clear-breakpoints", "interrupt"))
_UNWRITTEN = word_list("requests.unwritten_in_paths")


@verb
def editor(command: Command, step: Step) -> Step:
    if command.target:
        thing = resolve(command.target, step, moving=True)[0]
        step = step.selecting((thing.name or thing).start)
    step = step.doing(actions.EditorCommand(command.option, command.count * command.times))
    return step.risky() if command.option in RISKY else step


@verb
def debugger(command: Command, step: Step) -> Step:
    """Words that are code unless the debugger is paused."""
    if not step.situation.paused:
        raise NotNow
    return editor(command, step)


@verb
def palette(command: Command, step: Step) -> Step:
    return step.doing(actions.PaletteCommand(command.words)).risky()


@verb
def sleep(command: Command, step: Step) -> Step:
    return step.doing(actions.Sleep())


@verb
def breakpoint_(command: Command, step: Step) -> Step:
    thing = resolve(command.target, step)[0]
    line = step.document.line_number(_first_to_run(step.document, thing))
    return step.doing(actions.Breakpoint(line, cast(Literal["add", "remove", "toggle"], command.option)))


def _first_to_run(document: Document, thing: Thing) -> int:
    """A function's own line runs when it is defined, and its docstring never does."""
    if thing.kind not in ("function", "method", "constructor"):
        return thing.start
    bodies = (body for body in things(document, "body", thing.span) if body.start > thing.start and body.node)
    body = next(bodies, None)
    docstrings = {docstring.start for docstring in things(document, "docstring", thing.span)}
    statements = items_of(body.node) if body and body.node else []
    return next((statement.start for statement in statements if statement.start not in docstrings), thing.start)


@verb
def inspect(command: Command, step: Step) -> Step:
    if not step.situation.paused:
        if command.words[:1] in (("dot",), ("equals",)) or len(command.words) > 3:
            raise NotNow
        raise CommandError("Values can be inspected only while the debugger is paused.")
    if command.words in ((), ("this",), ("that",)):
        return step.doing(actions.Inspect(step.document.text[slice(*span_of(resolve(Target("this"), step)))]))
    fragments = dictation.read_code(command.words, step.document, step.scope, {"expression": 0})
    if not fragments:
        raise CommandError(f'"{" ".join(command.words)}" is not an expression.')
    return step.doing(actions.Inspect(fragments[0].parts[0].text))


@verb
def inspect_if_paused(command: Command, step: Step) -> Step:
    if not step.situation.paused:
        raise NotNow
    return inspect(command, step)


@verb
def open_(command: Command, step: Step) -> list[Step]:
    spoken = letters_of_path(command.phrase)
    here = step.situation.document.path if step.situation.document else None
    depth = command.phrase.count("slash") + 1
    paths = list(step.situation.files)
    likeness: dict[str, float] = {}
    for keys in zip(*(_ways_to_say(path, depth) for path in paths), strict=True):
        for _, score, index in process.extract(spoken, keys, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS, limit=20):
            likeness[paths[index]] = max(score, likeness.get(paths[index], 0))
    if not likeness:
        raise CommandError(f'No file is called "{" ".join(command.phrase)}".')
    folder = (here or "").rpartition("/")[0]
    ranked = sorted(likeness, key=lambda path: (-likeness[path], path == here, not path.startswith(folder), len(path)))
    # The best keeps the words as spoken, which are checked against the audio. The others are listed by their paths.
    return [
        replace(step, words=("open", "file", *words_of(" slash ".join(path.split("/")[-2:]))) if rank else step.words)
        .doing(actions.OpenFile(path))
        .costing(weight("requests.unlike_file") * (100 - likeness[path]) + weight("requests.later_file") * rank)
        .costing(weight("requests.exact_file") * (likeness[path] == 100))
        for rank, path in enumerate(ranked[:5])
    ]


def letters_of_path(words: Words) -> str:
    """What is left of a spoken path without its signs."""
    spelled = (
        "py" if word in word_list("requests.sounds_of_py") else digits_of([word]) or word
        for word in words
        if word not in _UNWRITTEN
    )
    return "".join(spelled)


def path_letters(path: str) -> str:
    """The same of a written one."""
    return re.sub(r"[\W_]", "", path.lower())


@lru_cache(maxsize=1 << 16)
def _ways_to_say(path: str, depth: int) -> tuple[str, ...]:
    """With and without its extension, and with and without one more folder than was announced by "slash"."""
    parts = path.lower().replace("\\", "/").split("/")
    ends = ["".join(parts[-size:]) for size in (depth, depth + 1)]
    return tuple(path_letters(way) for end in ends for way in (end, end.rpartition(".")[0] or end))
