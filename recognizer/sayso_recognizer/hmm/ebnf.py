"""Grammars in HTK's notation: `$digit = one | two; ( dial < $digit > [ now ] { please } )`."""

import re
from dataclasses import dataclass
from math import log
from typing import NamedTuple, NoReturn

from sayso_recognizer.hmm.corpus import composed
from sayso_recognizer.search import EPSILON, Lexicon, WordGraph

MOST_WORDS = 200_000
DEEPEST = 100

_TOKEN = re.compile(r"/\*.*?\*/|[][(){}<>|=;]|(?:\\.|(?!/\*)[^][(){}<>|=;\s])+|/\*", re.DOTALL)
_CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}
_PAUSES = {"sil", "sent-start", "sent-end", "!enter", "!exit"}
"""HTK grammars spell out the silence at each end, which this search allows anyway."""


class _Token(NamedTuple):
    text: str
    line: int


@dataclass(frozen=True)
class _Group:
    bracket: str
    choices: "list[list[_Group | int]]"
    size: int
    depth: int


def grammar_graph(text: str, lexicon: Lexicon, source: str) -> WordGraph:
    """Errors name `source` and the line."""
    arcs: list[tuple[int, int, int, float]] = []
    states = 2

    def connect(item: _Group | int, start: int, end: int, cost: float) -> None:
        nonlocal states
        if isinstance(item, int):
            arcs.append((start, item, end, cost))
            return
        if item.bracket in "[{":
            arcs.append((start, EPSILON, end, cost))
        if item.bracket in "{<":
            # The loop gets states of its own, so that going round it cannot lead into a neighbouring choice.
            first, last, states = states, states + 1, states + 2
            arcs.extend([(start, EPSILON, first, cost), (last, EPSILON, first, 0.0), (last, EPSILON, end, 0.0)])
            start, end, cost = first, last, 0.0
        for choice in item.choices:
            stops = [start, *range(states, states + len(choice) - 1), end]
            states += len(choice) - 1
            for place, part in enumerate(choice):
                connect(part, stops[place], stops[place + 1], 0.0 if place else cost + log(len(item.choices)))

    connect(_Parser(composed(text), lexicon, source).grammar(), 0, 1, 0.0)
    return WordGraph.of(arcs, {1: 0.0})


class _Parser:
    def __init__(self, text: str, lexicon: Lexicon, source: str) -> None:
        self._lexicon, self._source = lexicon, source
        self._variables: dict[str, _Group] = {}
        tokens, line, counted = [], 1, 0
        for match in _TOKEN.finditer(text):
            line, counted = line + text.count("\n", counted, match.start()), match.start()
            if match[0] == "/*":
                self._fail(_Token("", line), "this comment is never closed")
            if not match[0].startswith("/*"):
                tokens.append(_Token(match[0], line))
        self._ahead = [_Token("", line), *reversed(tokens)]

    def grammar(self) -> _Group:
        while self._ahead[-1].text.startswith("$") and self._ahead[-2].text == "=":
            name, _ = self._ahead.pop(), self._ahead.pop()
            self._variables[name.text] = self._group("(", ";", 0)
        return self._group("(", "", 0)

    def _group(self, bracket: str, closing: str, nesting: int) -> _Group:
        choices: list[list[_Group | int]] = [[]]
        while True:
            token = self._ahead.pop()
            if token.text in ("", *"|=;)]}>"):
                if not choices[-1]:
                    self._fail(token, f"expected a word before {_shown(token.text)}")
                if token.text == closing:
                    break
                if token.text != "|":
                    self._fail(token, f"expected {_shown(closing)} but found {_shown(token.text)}")
                choices.append([])
            else:
                choices[-1].append(self._item(token, nesting))
        inner = [item for choice in choices for item in choice if isinstance(item, _Group)]
        size = sum(map(len, choices)) + sum(group.size - 1 for group in inner)
        if size > MOST_WORDS:
            self._fail(token, f"written out, the grammar has more than {MOST_WORDS:,} words")
        return _Group(bracket, choices, size, 1 + max((group.depth for group in inner), default=0))

    def _item(self, token: _Token, nesting: int) -> _Group | int:
        if nesting + (self._variables[token.text].depth if token.text in self._variables else 0) > DEEPEST:
            self._fail(token, f"brackets and variables nest more than {DEEPEST} deep")
        if token.text in _CLOSING:
            return self._group(token.text, _CLOSING[token.text], nesting + 1)
        if token.text.startswith("$"):
            if token.text not in self._variables:
                self._fail(token, f"{token.text} is not defined above")
            return self._variables[token.text]
        word = re.sub(r"\\(.)", r"\1", token.text)
        if list(self._lexicon.model.spellings(word)):
            return self._lexicon.id(word)
        if word.lower() not in _PAUSES:
            self._fail(token, f"the dictionary lacks “{word}”")
        return EPSILON

    def _fail(self, token: _Token, cause: str) -> NoReturn:
        raise ValueError(f"{self._source}:{token.line}: {cause}.")


def _shown(text: str) -> str:
    return f"“{text}”" if text else "the end of the file"
