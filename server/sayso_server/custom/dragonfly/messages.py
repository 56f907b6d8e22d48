"""Turns the host's JSON into the same commands and steps that the other formats have."""

from pathlib import Path
from typing import Any

from sayso_translators.custom.command import (
    Call,
    Choice,
    Command,
    CommandError,
    CommandFile,
    Dictation,
    Either,
    Option,
    Origin,
    Part,
    Phrase,
    Problem,
    Reference,
)
from sayso_translators.custom.context import Context
from sayso_translators.custom.evaluation import within_limits
from sayso_translators.custom.keys import Key, key_named
from sayso_translators.custom.steps import Pause, Say, Step
from sayso_translators.words import words_of

# Sayso only finds the words. The module hears them again, and works out its own extras.
_BODY = (Call("dragonfly", ((Reference(0),),)),)


def file_from(path: Path, description: dict[str, Any]) -> CommandFile:
    shared: list[Choice] = []

    def part(item: Any) -> Part:
        if isinstance(item, str):
            return item
        return Dictation() if item is None else Either(((shared[item[0]],), ())) if item[1] else shared[item[0]]

    def phrase(items: list[Any]) -> Phrase:
        return tuple(map(part, items))

    for alternatives in description["choices"]:
        shared.append(Choice([Option(phrase(items)) for items in alternatives]))
    file = CommandFile(path)
    contexts = [_context(context) for context in description["contexts"]]
    for entry in description["commands"]:
        origin = Origin(path, entry["line"])
        if disabled := entry["disabled"]:
            file.problems.append(Problem(origin, f"{disabled}, so this command is disabled", is_error=False))
        whole = Choice([Option(phrase(entry["phrase"]))])
        file.commands.append(Command((whole,), _BODY, origin, contexts[entry["context"]], disabled))
    return file


def _context(value: list[Any]) -> Context:
    kind, items = value
    return (
        Context(kind, inner=tuple(map(_context, items))) if kind in ("all", "any", "not") else Context(kind, (*items,))
    )


def steps_from(messages: list[list[Any]], origin: Origin) -> list[Step]:
    steps: list[Step] = []
    for message in messages:
        match message:
            case ["text", text]:
                steps.append(text)
            case ["pause", milliseconds]:
                steps.append(Pause(milliseconds))
            case ["say", words]:
                steps.append(Say(words_of(words), origin))
            case ["key", names, modifiers, count, motion]:
                name = next(filter(None, map(key_named, names)), None)
                if name is None:
                    raise CommandError(f"the key {names[0]} is not known")
                steps.append(Key(name.lower() if modifiers else name, frozenset(modifiers), count, motion))
    return within_limits(steps)
