"""Reads a Vocola file and those that it includes."""

import os
import platform
import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from sayso_translators.core.errors import CommandError
from sayso_translators.user_commands.command import (
    MAX_NESTING,
    Command,
    CommandFile,
    Origin,
    Problem,
    read_source,
    variables_of,
)
from sayso_translators.user_commands.context import EVERYWHERE, Context
from sayso_translators.user_commands.vocola.functions import VOCOLA
from sayso_translators.user_commands.vocola.syntax import REFERENCE, Definitions, Function, Statement, VocolaError
from sayso_translators.user_commands.vocola.tokens import Token, statements

_NOWHERE = Context("any")


def read_vocola(path: Path) -> CommandFile:
    """A file with any error has no commands."""
    reader = _Reader(path)
    reader.read(path, _source(path))
    reader.check_lists()
    if reader.file.has_errors:
        reader.file.commands.clear()
    return reader.file


class _Reader:
    def __init__(self, path: Path) -> None:
        self.file = CommandFile(path)
        self._definitions = Definitions()
        self._list_origins: dict[str, Origin] = {}
        self._lists_within: dict[str, set[str]] = {}
        self._context = self._file_context = _context_of_name(path.stem)
        self.file.programs = self._file_context.values
        self._depth = 0

    def read(self, path: Path, source: str) -> None:
        parsed = list(statements(source))
        # A setting holds for the whole file, wherever it stands.
        for tokens in sorted(parsed, key=lambda tokens: tokens[0].source != "$set"):
            try:
                self._statement(tokens, Origin(path, tokens[0].line))
            except CommandError as error:
                line = error.line if isinstance(error, VocolaError) else tokens[0].line
                self.file.problems.append(Problem(Origin(path, line), str(error)))

    def check_lists(self) -> None:
        for name, origin in self._definitions.first_uses.items():
            if name not in self._list_origins:
                self.file.problems.append(Problem(origin, f"the list <{name}> is not defined"))
        try:
            TopologicalSorter(self._lists_within).prepare()
        except CycleError as error:
            name = error.args[1][0]
            self.file.problems.append(Problem(self._list_origins[name], f"the list <{name}> is recursive"))

    def _statement(self, tokens: list[Token], origin: Origin) -> None:
        kinds = [token.kind for token in tokens]
        statement = Statement(tokens, origin.path, self._definitions)
        sign = next((kind for kind in kinds if kind in ("=", ":=")), None)
        if kinds[-1] == ":":
            self._context = Context("all", inner=(self._file_context, _title_context(tokens)))
        elif sign == ":=" and kinds[1] == "(":
            self._function(statement)
        elif sign == ":=":
            self._list(statement, origin)
        elif sign is None and tokens[0].source == "include":
            self._include(statement, origin)
        elif sign is None and tokens[0].source == "$set":
            self._setting(statement, origin)
        else:
            self._command(statement, origin)

    def _command(self, statement: Statement, origin: Origin) -> None:
        phrase = statement.phrase()
        self._warn_of_alternatives(statement, origin)
        statement.take("=")
        body = statement.actions(len(variables_of(phrase)))
        statement.take(";")
        disabled = _needs_desktop(statement.unsupported[0][1]) if statement.unsupported else ""
        if disabled:
            self._warn(origin, f"{disabled}, so this command is disabled")
        self.file.commands.append(Command(phrase, body, origin, self._context, disabled))

    def _list(self, statement: Statement, origin: Origin) -> None:
        name = statement.list_name(statement.take("bare", wanted="the name of a list"))
        if name == "_anything" or name in self._list_origins:
            raise CommandError(f"the list <{name}> is already defined")
        self._list_origins[name] = origin
        statement.take(":=")
        self._definitions.list_named(name).options = statement.options()
        statement.take(";")
        self._lists_within[name] = statement.lists_used
        self._warn_of_alternatives(statement, origin)

    def _function(self, statement: Statement) -> None:
        name = statement.name("the name of a function")
        arguments: list[str] = []
        if name in self._definitions.functions or name in VOCOLA:
            raise CommandError(f"the function {name} is already defined")
        statement.take("(")
        while statement.next.kind != ")" and (not arguments or statement.take(",")):
            arguments.append(statement.name("the name of an argument"))
        statement.take(")")
        statement.take(":=")
        body = statement.actions(arguments=arguments)
        statement.take(";")
        unsupported = statement.unsupported[0][1] if statement.unsupported else ""
        self._definitions.functions[name] = Function(len(arguments), body, unsupported)

    def _include(self, statement: Statement, origin: Origin) -> None:
        statement.take("bare")
        name = REFERENCE.sub(_environment_variable, statement.word("the name of a file").text)
        statement.take(";")
        path = _in_any_case(origin.path.parent / name.replace("\\$", "$").replace("\\", "/"))
        if path in self.file.includes or path == self.file.path.resolve():
            return
        if self._depth >= MAX_NESTING:
            raise CommandError(f"includes nest deeper than the limit of {MAX_NESTING}")
        self.file.includes.append(path)
        source = _source(path)
        self._depth += 1
        self.read(path, source)
        self._depth -= 1

    def _setting(self, statement: Statement, origin: Origin) -> None:
        statement.take("bare")
        name, value = statement.word("the name of a setting").text, statement.word("a value").text
        statement.take(";")
        if name == "numbers":
            self._definitions.number_words = tuple(word.strip() for word in value.split(","))
        elif name == "MaximumCommands" and re.fullmatch(r"[0-9]{1,9}", value):
            self.file.longest_chain = max(int(value), 1)
        else:
            self._warn(origin, f"'$set {name} {value}' has no effect")

    def _warn_of_alternatives(self, statement: Statement, origin: Origin) -> None:
        for token, name in statement.unsupported:
            self._warn(origin._replace(line=token.line), f"{_needs_desktop(name)}, so this alternative is disabled")
        statement.unsupported.clear()

    def _warn(self, origin: Origin, message: str) -> None:
        self.file.problems.append(Problem(origin, message, is_error=False))


def _source(path: Path) -> str:
    """Vocola's own encoding is Windows-1252, and today's editors save UTF-8. Text in the first is not valid as both."""
    try:
        source = read_source(path, "utf-8-sig")
    except CommandError:
        source = read_source(path, "windows-1252")
    if "\0" in source:
        raise CommandError(f"{path.name} must be saved as Windows-1252 or UTF-8")
    return source


def _needs_desktop(function: str) -> str:
    return f"{function} is a Vocola extension" if "." in function else f"{function} controls the desktop"


def _context_of_name(stem: str) -> Context:
    """`_any` is global, `code` and `code_any` are for one program, and `@name` is for one machine."""
    stem, _, machine = stem.partition("@")
    if machine and machine.lower() != platform.node().partition(".")[0].lower():
        return _NOWHERE
    return EVERYWHERE if stem.startswith("_") else Context("program", (stem, stem.partition("_")[0]))


def _title_context(tokens: list[Token]) -> Context:
    if sign := next((token for token in tokens if token.kind in ("=", ":=")), None):
        raise VocolaError(sign, "a context cannot hold '='; is a ';' missing, or a word that ends in ':' unquoted?")
    raw = "".join(re.sub(r"#.*\n", "", token.gap) + token.source for token in tokens[:-1])
    return Context("title", tuple(piece.strip() for piece in raw.split("|"))) if raw.strip() else EVERYWHERE


def _environment_variable(reference: re.Match[str]) -> str:
    if not (value := os.environ.get(reference[1])):
        raise CommandError(f"the environment variable {reference[1]} is not set")
    return value


def _in_any_case(path: Path) -> Path:
    """Files written on Windows name each other without regard to case."""
    if not os.path.exists(path) and os.path.isdir(path.parent):
        path = next((other for other in path.parent.iterdir() if other.name.lower() == path.name.lower()), path)
    return Path(os.path.realpath(path))
