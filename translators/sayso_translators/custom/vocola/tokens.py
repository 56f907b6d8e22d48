"""Splits Vocola source into statements of tokens."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<gap>(?:\s|\#.*)++)
      | (?P<quoted>"(?:[^"\n]|"")*+"|'(?:[^'\n]|'')*+')
      | (?P<unclosed>["'].*)
      | (?P<bare>(?::*+[^\s:\#"'()\[\]|,;=]++)++)
      | :=|.""",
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
        quote = self.source[:1]
        return self.source[1:-1].replace(quote * 2, quote) if self.kind == "quoted" else self.source

    def __str__(self) -> str:
        return "the end of the file" if self.kind == "end" else f"'{self.text}'"


def statements(source: str) -> Iterator[list[Token]]:
    """Each ends in ";", in the ":" of a context, or at the end of the file."""
    statement: list[Token] = []
    line, gap = 1, ""
    for match in _TOKEN.finditer(source):
        text = match[0]
        if match.lastgroup == "gap":
            line, gap = line + text.count("\n"), text
            continue
        statement.append(Token(match.lastgroup or text, text, line, gap))
        gap = ""
        if text in (";", ":"):
            yield statement
            statement = []
    if statement:
        yield [*statement, Token("end", "", statement[-1].line, "")]
