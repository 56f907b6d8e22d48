"""Reads Sayso's own command format. A wrong command is reported and left out, and the others work."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from sayso_translators.core.errors import CommandError
from sayso_translators.speech.keys import read_chords
from sayso_translators.speech.words import words_of
from sayso_translators.user_commands.command import (
    Body,
    Call,
    Choice,
    Command,
    CommandFile,
    Option,
    Origin,
    Problem,
    Reference,
    read_source,
)
from sayso_translators.user_commands.context import EVERYWHERE, Context, path_patterns
from sayso_translators.user_commands.toml_phrases import Spec

VERSION = 1
ACTIONS = ("text", "template", "keys", "say", "editor")
CONDITIONS = ("languages", "paths", "programs", "titles")

_FILE_KEYS = ("version", "chain", "lists", "vocabulary", "command", *CONDITIONS)
_COMMAND_KEYS = ("phrase", "defaults", "repeat", "steps", "arguments", *ACTIONS, *CONDITIONS)
_COMMAND_HEADER = re.compile(r"\s*\[\[\s*command\s*\]\]")

Table = Mapping[str, Any]


class _KeyProblem(CommandError):
    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def read_toml(path: Path) -> CommandFile:
    source = read_source(path, "utf-8-sig")
    reader = _Reader(path, source.split("\n"))
    try:
        reader.read(tomllib.loads(source))
    except tomllib.TOMLDecodeError as error:
        where = re.search(r"at line (\d+)", str(error))
        line = int(where[1]) if where else source.rstrip().count("\n") + 1
        hint = "; the line holds a no-break space" if "\xa0" in source.split("\n")[line - 1] else ""
        reader.file.problems.append(Problem(Origin(path, line), f"this is not valid TOML: {error}{hint}"))
    return reader.file


class _Reader:
    def __init__(self, path: Path, lines: list[str]) -> None:
        self.file, self._lines = CommandFile(path), lines
        self._lists: dict[str, Choice] = {}

    def read(self, table: Table) -> None:
        if not table:
            return
        with self._reporting(1):
            if "version" not in table:
                raise CommandError(f"put 'version = {VERSION}' on the first line")
            if (version := _value(table, "version", int, 0)) != VERSION:
                raise _KeyProblem("version", f"this release of Sayso reads version {VERSION}, not {version}")
            _check_keys(table, _FILE_KEYS)
            self.file.longest_chain = _value(table, "chain", int, 1)
            if self.file.longest_chain < 1:
                raise _KeyProblem("chain", "'chain' must be 1 or more")
            context = _context(table, EVERYWHERE)
            self._read_lists(_value(table, "lists", dict, {}))
            self._read_vocabulary(_value(table, "vocabulary", dict, {}))
            self._read_commands(_value(table, "command", list, []), context)

    def _read_lists(self, lists: Table) -> None:
        for name, entries in lists.items():
            with self._reporting(self._line_of("lists", 1), name):
                if isinstance(entries, dict):
                    options = [Option(Spec(said, {}).phrase, (_scalar(entries, said),)) for said in entries]
                else:
                    options = [Option((entry,), (entry,)) for entry in _texts(lists, name)]
                if not options:
                    raise CommandError(f"the list '{name}' is empty")
                self._lists[name] = Choice(options)

    def _read_vocabulary(self, entries: Table) -> None:
        vocabulary = {}
        for written in entries:
            with self._reporting(self._line_of("vocabulary", 1), written):
                if isinstance(entries[written], dict):
                    raise CommandError(f"put quotes around a name with a dot, such as the one that begins '{written}.'")
                spoken = _texts(entries, written)
                if not written.strip() or not all(map(words_of, spoken)):
                    raise CommandError(f"'{written}' needs a written form, and words in each spoken form")
                vocabulary[written] = spoken
        self.file.vocabulary = vocabulary

    def _read_commands(self, tables: list[Any], context: Context) -> None:
        headers = [number for number, line in enumerate(self._lines, 1) if "[[" in line and _COMMAND_HEADER.match(line)]
        if len(headers) != len(tables):
            headers = [self._line_of("command", 1)] * len(tables)
        for line, table in zip(headers, tables, strict=True):
            with self._reporting(line):
                if not isinstance(table, dict):
                    raise CommandError("begin each command with [[command]]")
                self.file.commands.append(self._command(table, Origin(self.file.path, line), context))

    def _command(self, table: Table, origin: Origin, context: Context) -> Command:
        _check_keys(table, _COMMAND_KEYS)
        if not table.get("phrase"):
            raise CommandError("the command has no 'phrase'")
        try:
            spec = Spec(" | ".join(_texts(table, "phrase")), self._lists)
        except CommandError as error:
            raise _KeyProblem("phrase", str(error)) from None
        given = _value(table, "defaults", dict, {})
        defaults = {name: _scalar(given, name) for name in given}
        if stray := [name for name in defaults if name not in spec.names]:
            raise _KeyProblem("defaults", f"the phrase has no <{stray[0]}>")
        body = _actions(table, spec, defaults)
        if not body:
            raise CommandError(f"the command does nothing: give it one of {', '.join(ACTIONS)} or steps")
        return Command(spec.phrase, body, origin, _context(table, context))

    @contextmanager
    def _reporting(self, line: int, key: str = "") -> Iterator[None]:
        try:
            yield
        except CommandError as error:
            key = key or (error.key if isinstance(error, _KeyProblem) else "")
            self.file.problems.append(Problem(Origin(self.file.path, self._line_of(key, line)), str(error)))

    def _line_of(self, key: str, start: int) -> int:
        """The TOML parser keeps no positions, so look for the key from a line on."""
        sets_key = re.compile(rf"""(?:^|[\[{{,.])\s*["']?{re.escape(key)}["']?\s*[=\].]""")
        numbers = range(start, len(self._lines) + 1) if key else ()
        return next((number for number in numbers if sets_key.search(self._lines[number - 1])), start)


def _actions(table: Table, spec: Spec, defaults: Mapping[str, str]) -> Body:
    """In the order in which they are written."""
    calls: list[str | Reference | Call] = []
    for key in table:
        if key == "steps":
            for step in _value(table, key, list, []):
                if not isinstance(step, dict):
                    raise _KeyProblem(key, 'each step is a table, such as { keys = "end" }')
                _check_keys(step, (*ACTIONS, "arguments", "repeat"))
                calls += _actions(step, spec, defaults)
        elif key in ACTIONS:
            texts = _texts(table, key) if key in ("say", "keys") else [_value(table, key, str, "")]
            try:
                calls += [_action(key, text, table, spec, defaults) for text in texts]
            except CommandError as error:
                raise _KeyProblem(key, str(error)) from None
    if "repeat" in table and calls:
        return (Call("Repeat", (spec.body(_scalar(table, "repeat"), defaults), tuple(calls))),)
    return tuple(calls)


def _action(key: str, text: str, table: Table, spec: Spec, defaults: Mapping[str, str]) -> Call:
    body = spec.body(text, defaults, "template" if key == "template" else "")
    if key == "keys" and len(body) == 1:
        read_chords(text)
    if key == "editor":
        arguments = json.dumps(_value(table, "arguments", list, []), default=str, ensure_ascii=False)
        return Call(key, (body, spec.body(arguments, defaults, "json")))
    return Call(key, (body,))


def _context(table: Table, outer: Context) -> Context:
    if table.keys().isdisjoint(CONDITIONS):
        return outer
    languages, paths, programs, titles = (tuple(_texts(table, key)) for key in CONDITIONS)
    try:
        path_patterns(paths)
    except (ValueError, re.error) as error:
        raise _KeyProblem("paths", f"'paths' holds a wrong pattern: {error}") from None
    conditions = Context("language", languages), Context("path", paths), Context("program", programs)
    return Context("all", inner=(outer, *(inner for inner in (*conditions, Context("title", titles)) if inner.values)))


def _check_keys(table: Table, known: Sequence[str]) -> None:
    for key in table:
        if key not in known:
            advice = next((f"did you mean '{close}'?" for close in get_close_matches(key.lower(), known)), None)
            raise _KeyProblem(key, f"'{key}' is not known here; {advice or 'use ' + ', '.join(known)}")


def _value(table: Table, key: str, kind: type, default: Any) -> Any:
    value = table.get(key, default)
    if type(value) is not kind:
        wanted = {int: "a whole number", str: "text in quotes", list: "a list", dict: "a table"}[kind]
        raise _KeyProblem(
            key, "write [[command]] above each command" if key == "command" else f"'{key}' must be {wanted}"
        )
    return value


def _texts(table: Table, key: str) -> list[str]:
    value = table.get(key, [])
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise _KeyProblem(key, f"'{key}' must be text in quotes, or a list of such texts")
    return texts


def _scalar(table: Table, key: str) -> str:
    if type(table[key]) not in (str, int, float):
        raise _KeyProblem(key, f"'{key}' must be text or a number")
    return str(table[key])
