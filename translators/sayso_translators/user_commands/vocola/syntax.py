"""Parses one Vocola statement's phrases and actions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sayso_translators.core.errors import CommandError
from sayso_translators.user_commands.command import (
    MAX_NESTING,
    Body,
    Call,
    Choice,
    Dictation,
    Either,
    Number,
    Option,
    Origin,
    Part,
    Phrase,
    Reference,
    variables_of,
)
from sayso_translators.user_commands.vocola.functions import BUILT_IN, DESKTOP
from sayso_translators.user_commands.vocola.tokens import Token

NAME = re.compile(r"[a-zA-Z_]\w*")
REFERENCE = re.compile(r"(?<!\\)\$([0-9]+|[a-zA-Z_]\w*)")
_RANGE = re.compile(r"([0-9]{1,18})\.\.([0-9]{1,18})")
_WORDS = ("bare", "quoted")


class VocolaError(CommandError):
    def __init__(self, token: Token, message: str) -> None:
        super().__init__(message)
        self.line = token.line


class Function(NamedTuple):
    argument_count: int
    body: Body
    unsupported: str


@dataclass
class Definitions:
    """What the statements of a file and of its includes share."""

    functions: dict[str, Function] = field(default_factory=dict)
    lists: dict[str, Choice] = field(default_factory=dict)
    first_uses: dict[str, Origin] = field(default_factory=dict)
    number_words: tuple[str, ...] = ()

    def list_named(self, name: str) -> Choice:
        return self.lists.setdefault(name, Choice([]))


class Statement:
    def __init__(self, tokens: Sequence[Token], path: Path, definitions: Definitions) -> None:
        self._tokens, self._path, self._definitions = tokens, path, definitions
        self._position = self._depth = 0
        self.lists_used: set[str] = set()
        self.unsupported: list[tuple[Token, str]] = []
        """Each call that needs the desktop, with the name of the function that does."""

    @property
    def next(self) -> Token:
        return self._tokens[self._position]

    def take(self, *kinds: str, wanted: str = "") -> Token:
        token = self.next
        if token.kind == "unclosed":
            raise VocolaError(token, "the quotation is not closed on this line")
        if token.kind not in kinds:
            hint = "; is a ';' missing before this command?" if token.kind in ("=", ":=") and ";" in kinds else ""
            raise VocolaError(token, f"expected {wanted or repr(kinds[0])} but found {token}{hint}")
        self._position += 1
        self._depth += (token.kind in ("(", "[")) - (token.kind in (")", "]"))
        if self._depth > MAX_NESTING:
            raise VocolaError(token, f"brackets nest deeper than the limit of {MAX_NESTING}")
        return token

    def skip(self, kind: str) -> bool:
        return self.next.kind == kind and bool(self.take(kind))

    def word(self, wanted: str) -> Token:
        return self.take(*_WORDS, wanted=wanted)

    def name(self, wanted: str) -> str:
        token = self.take("bare", wanted=wanted)
        if not NAME.fullmatch(token.text):
            raise VocolaError(token, f"{token} cannot be {wanted}")
        return token.text

    def list_name(self, token: Token) -> str:
        if not re.fullmatch(r"<\w+>", token.text):
            raise VocolaError(token, f"{token} is no name for a list: write letters, digits or '_' inside '<' and '>'")
        return token.text[1:-1]

    def phrase(self) -> Phrase:
        first, parts = self.next, [self._part()]
        while self.next.kind in (*_WORDS, "(", "["):
            parts.append(self._part())
        if all(isinstance(part, Either) for part in parts):
            raise VocolaError(first, "a phrase needs one part that is not optional")
        return tuple(parts)

    def _part(self) -> Part:
        token = self.take(*_WORDS, "(", "[", wanted="a word, list, range or group")
        if token.kind == "[":
            optional = Either((self.phrase(), ()))
            self.take("]")
            return optional
        if token.kind == "(":
            group = Choice(self.options())
            self.take(")")
            return group
        if token.kind == "bare" and (ends := _RANGE.fullmatch(token.text)):
            return Number(int(ends[1]), int(ends[2]), self._definitions.number_words)
        if token.kind == "bare" and token.text.startswith("<") and token.text.endswith(">"):
            name = self.list_name(token)
            if name == "_anything":
                return Dictation()
            self.lists_used.add(name)
            self._definitions.first_uses.setdefault(name, Origin(self._path, token.line))
            return self._definitions.list_named(name)
        return token.text

    def options(self) -> list[Option]:
        options = [self._option()]
        while self.skip("|"):
            options.append(self._option())
        return options

    def _option(self) -> Option:
        first = self.next
        if first.kind in ("|", ")", ";"):
            raise VocolaError(first, "an alternative is empty")
        phrase = self.phrase()
        variables = variables_of(phrase)
        if self.skip("="):
            return Option(phrase, self.actions(len(variables)))
        if len(phrase) > 1 and any(isinstance(variable, Choice) for variable in variables):
            raise VocolaError(first, "an alternative that mixes a list or group with other parts must have actions")
        return Option(phrase)

    def actions(self, variable_count: int = 0, arguments: Sequence[str] = ()) -> Body:
        body: list[str | Reference | Call] = []
        while self.next.kind in _WORDS:
            token = self.take(*_WORDS)
            if token.kind == "bare" and self.skip("("):
                body.append(self._call(token, variable_count, arguments))
                continue
            for position, piece in enumerate(REFERENCE.split(token.text)):
                if position % 2:
                    body.append(_reference(token, piece, variable_count, arguments))
                elif piece:
                    body.append(piece.replace("\\$", "$"))
        return tuple(body)

    def _call(self, token: Token, variable_count: int, arguments: Sequence[str]) -> Call:
        name, given = token.text, []
        if self.next.kind != ")":
            given.append(self.actions(variable_count, arguments))
            while self.skip(","):
                given.append(self.actions(variable_count, arguments))
        self.take(")")
        function: str | Body = name
        if name in BUILT_IN:
            (fewest, most), unsupported = BUILT_IN[name], name if name in DESKTOP else ""
        elif name in self._definitions.functions:
            fewest, function, unsupported = self._definitions.functions[name]
            most = fewest
        elif "." in name and re.fullmatch(r"[a-zA-Z_][\w.]*", name):
            fewest, most, unsupported = 0, len(given), name
        else:
            raise VocolaError(token, f"the function {token} is not defined before this call")
        if not fewest <= len(given) <= most:
            limit = f"at least {fewest}" if len(given) < fewest else f"at most {most}"
            raise VocolaError(
                token, f"{name} takes {fewest if fewest == most else limit} argument(s), not {len(given)}"
            )
        if unsupported:
            self.unsupported.append((token, unsupported))
        return Call(function, tuple(given))


def _reference(token: Token, name: str, variable_count: int, arguments: Sequence[str]) -> Reference:
    if name in arguments:
        return Reference(arguments.index(name))
    if not name.isdigit():
        raise VocolaError(token, f"${name} is not an argument of a function here; write \\$ for a dollar sign")
    if len(name) > 9 or not 1 <= int(name) <= variable_count:
        raise VocolaError(token, f"${name} is out of range: the phrase has {variable_count} variable parts")
    return Reference(int(name) - 1)
