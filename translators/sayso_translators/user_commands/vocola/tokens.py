"""Splits Vocola source into statements of tokens."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<gap>(?:\s|\#.*)*+)
     (?: (?P<bare>(?::*+[^\s:\#"'()\[\]|,;=]++)++)
       | (?P<quoted>"(?:[^"\n]++|"")*+"|'(?:[^'\n]++|'')*+')
       | (?P<unclosed>["'].*)
       | (?P<sign>:=|.|\Z) )""",
    re.VERBOSE,
)


class Token(NamedTuple):
    kind: str
    """bare, quoted, unclosed, end, or the punctuation itself."""
    source: str
    line: int
    gap: str
    """The space and comments before it, which matter in a context."""

    @property
    def text(self) -> str:
        return self.source[1:-1].replace(self.source[0] * 2, self.source[0]) if self.kind == "quoted" else self.source

    def __str__(self) -> str:
        return "the end of the file" if self.kind == "end" else f"'{self.text}'"


def statements(source: str) -> Iterator[list[Token]]:
    """Each ends in ";", in the ":" of a context, or at the end of the file."""
    statement: list[Token] = []
    line = 1
    for gap, bare, quoted, unclosed, sign in _TOKEN.findall(source):
        line += gap.count("\n")
        if text := bare or quoted or unclosed or sign:
            statement.append(Token(sign or ("bare" if bare else "quoted" if quoted else "unclosed"), text, line, gap))
        if text in (";", ":"):
            yield statement
            statement = []
    if statement:
        yield [*statement, Token("end", "", statement[-1].line, "")]
