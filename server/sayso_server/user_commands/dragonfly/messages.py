"""Turns the host's JSON into the same commands and steps that the other formats have."""

import re
from pathlib import Path
from typing import Any

from sayso_translators.api.documents import CommandError
from sayso_translators.api.speech import NATO, Key, key_named, words_of
from sayso_translators.api.user_commands import (
    Call,
    Choice,
    Command,
    CommandFile,
    Context,
    Dictation,
    Either,
    Option,
    Origin,
    Part,
    Pause,
    Phrase,
    Problem,
    Reference,
    Say,
    Step,
    within_limits,
)

# Sayso only finds the words. The module hears them again, and works out its own extras.
_BODY = (Call("dragonfly", ((Reference(0),),)),)
_KEYS_AND_THEIR_NAMES = r"""
    0 zero  1 one  2 two  3 three  4 four  5 five  6 six  7 seven  8 eight  9 nine
    ! bang exclamation  @ at  # hash  $ dollar  % percent  ^ caret  & and ampersand  * star asterisk npmul
    ( leftparen lparen  ) rightparen rparen  [ leftbracket lbracket  ] rightbracket rbracket  { leftbrace lbrace
    } rightbrace rbrace  < lessthan leftangle langle  > greaterthan rightangle rangle  - minus hyphen npsub
    _ underscore  + plus npadd  ` backtick  ~ tilde  \ backslash  | bar  : colon  ; semicolon  ? question
    ' apostrophe singlequote squote  " quote doublequote dquote  , comma npsep  . dot npdec  / slash npdiv
    = equal equals  menu popup  printscreen snapshot
"""
_KEY_NAMES = {
    name: entry.split()[0] for entry in re.split(r"\s{2,}", _KEYS_AND_THEIR_NAMES) for name in entry.split()[1:]
}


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
            case ["key", written, modifiers, count, motion]:
                name = _key_name(written)
                steps.append(Key(name.lower() if modifiers else name, frozenset(modifiers), count, motion))
    return within_limits(steps)


def _key_name(written: str) -> str:
    if written.lower() in (*NATO, "whisky"):
        return written[0]
    if name := key_named(
        _KEY_NAMES.get(written) or re.sub(r"^(numpad|np|r(?=shift|control|ctrl|alt|win))", "", written)
    ):
        return name
    raise CommandError(f"the key {written} is not known")
