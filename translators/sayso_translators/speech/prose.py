"""Writes spoken words as text, in one of these modes.

prose   sentences
string  the inside of a string
value   a setting's value, in which numbers are digits
tight   signs and words with no formatting
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple, TypeVar

from sayso_translators.speech import signs
from sayso_translators.speech.numbers import digits_of, is_number_word
from sayso_translators.speech.spelling import styled
from sayso_translators.speech.wording import phrase_table, word_list

T = TypeVar("T")
Mode = Literal["prose", "string", "value", "tight"]
Words = tuple[str, ...]
NameFinder = Callable[[Words], tuple[str, int] | None]
"""Gives the known name that some words start with, and how many of them it takes."""
Mentions = Callable[[Words, int], tuple[str, int] | None]
"""Gives the name that is meant, unannounced, from a word on, and where its words end."""
Spacing = Callable[[str, str], tuple[bool, bool]]
"""Says, of a sign and the text before it, whether the sign joins on to its left and to its right."""

_BREAKS: dict[Words, str] = {("new", "paragraph"): "\n\n", ("new", "line"): "\n", ("newline",): "\n"}
_SIGNS: dict[Mode, Mapping[Words, str]] = {
    "prose": signs.SIGNS | _BREAKS,
    "string": signs.STRING_SIGNS,
    "value": signs.STRING_SIGNS | phrase_table("prose.value_signs"),
    "tight": signs.CODE_SIGNS,
}
_ENCLOSURES = {("in", *name): pair for name, pair in signs.PAIRS.items()}
_RUN_ENDS: dict[Words, str] = dict.fromkeys([*_ENCLOSURES, *signs.PAIRS, ("space",), ("end",)], "")
_CALL: dict[Words, str] = {("of",): "("}
_LINE_MARKS: dict[Words, str] = phrase_table("prose.line_marks")
_ARTICLES = word_list("prose.articles")
_LONGEST_PHRASE = 5
_SENTENCE_END = re.compile(r"(?<!\b\w\.\w)[.?!][\"')]?\s*$|\n\n\s*$")
_LINE_START = re.compile(r"(?:^|\n)[ \t]*\Z")

_TABLES: tuple[Mapping[Words, object], ...] = (
    *(_SIGNS[mode] for mode in ("prose", "string", "tight")),
    _ENCLOSURES,
    signs.TAGS,
    signs.CODE_CASE_STYLES,
    signs.WORD_CASES,
)
CONTROL_WORDS = word_list("prose.controls").union(*(phrase for table in _TABLES for phrase in table))
"""Every word that, in some mode, may stand for something other than itself."""
_OPENERS = frozenset(phrase[0] for table in (*_TABLES, _SIGNS["value"]) for phrase in table)


class _Piece(NamedTuple):
    text: str
    joins_left: bool = False
    joins_right: bool = False


def write(
    words: Sequence[str],
    mode: Mode,
    before: str = "",
    names: NameFinder | None = None,
    mentions: Mentions | None = None,
    spacing: Spacing | None = None,
) -> str:
    """The text for some words. It goes on from `before`, with a space or a capital if that needs one."""
    return _joined(_Writer(tuple(words), mode, before, names, mentions, spacing).pieces(), before)


def spaced_and_apart(words: Words) -> tuple[str, list[str]]:
    """The inside of a string as a sentence, and its words and signs one by one."""
    pieces = _Writer(words, "string").pieces()
    return _joined(pieces, ""), [piece.text for piece in pieces]


def phrase_in(table: Mapping[Words, T], words: Words, at: int = 0) -> tuple[T, int] | None:
    """The meaning of the longest of a table's phrases that starts at a word, and where it ends."""
    for end in range(min(at + _LONGEST_PHRASE, len(words)), at, -1):
        if words[at:end] in table:
            return table[words[at:end]], end
    return None


def control_at(words: Words, at: int) -> int:
    """Where the words end that, from one on, name a sign, a style or a number in code."""
    ends = [found[1] for table in _TABLES if table is not signs.TAGS and (found := phrase_in(table, words, at))]
    return max(ends, default=at + (is_number_word(words[at]) or words[at] in word_list("prose.controls") - {"end"}))


def _joined(pieces: Sequence[_Piece], before: str) -> str:
    text, joined = "", not before or bool(re.search(r"[\s(\[{/\\_-]$|(?:^|[\s(=])[\"'`]+$", before))
    for piece in pieces:
        text += piece.text if joined or piece.joins_left else " " + piece.text
        joined = piece.joins_right
    return text


class _Writer:
    """Reads the words from left to right. Each step takes what it understands and returns a piece, or None."""

    def __init__(
        self,
        words: Words,
        mode: Mode,
        before: str = "",
        names: NameFinder | None = None,
        mentions: Mentions | None = None,
        spacing: Spacing | None = None,
    ) -> None:
        self.mentions, self.spacing = mentions, spacing
        self.words, self.mode, self.names, self.index = words, mode, names, 0
        self.previous, self.last, self.start = _Piece(""), _Piece(before), 0
        self.open_quotes = {quote for quote in '"`' if before.count(quote) % 2}
        self.styles = signs.CODE_CASE_STYLES if mode == "tight" else signs.CASE_STYLES

    def pieces(self, enclosed: bool = False) -> list[_Piece]:
        pieces: list[_Piece] = []
        while self.index < len(self.words) and not (enclosed and self._leaves_enclosure()):
            self.start = self.index
            self.previous, self.last = self.last, self._mention() or self._control() or self._sentence_word()
            pieces.append(self.last)
        return pieces

    def _phrase(self, table: Mapping[Words, T], at: int) -> tuple[T, int] | None:
        return phrase_in(table, self.words, at)

    def _take(self, table: Mapping[Words, T], needs_more: bool = False) -> T | None:
        found = self._phrase(table, self.index)
        if not found or (needs_more and found[1] == len(self.words)):
            return None
        self.index = found[1]
        return found[0]

    def _leaves_enclosure(self) -> bool:
        closing = self._phrase(signs.PAIRS, self.index + 1) if self.words[self.index] in ("end", "close") else None
        if closing:
            self.index = closing[1]
        return bool(closing)

    def _mention(self) -> _Piece | None:
        found = self.mentions(self.words, self.index) if self.mentions else None
        if not found:
            return None
        self.index = found[1]
        return _Piece(found[0])

    def _control(self) -> _Piece | None:
        word, rest = self.words[self.index], self.words[self.index + 1 :]
        if self.mode == "prose" and self.last.text in _ARTICLES and word not in ("symbol", "escape", "numeral", "cap"):
            return None  # "a period of time"
        if word == "symbol" and self.names and (name := self.names(rest)):
            self.index += 1 + name[1]
            return _Piece(name[0])
        if word == "escape" and rest:
            self.index += 2
            return _Piece(rest[0])
        if word == "dunder" and rest:
            self.index += 1
            return _Piece(f"__{self._word()}__")
        if word == "numeral" and self._number(self.index + 1):
            self.index += 1
            return _Piece(self._digits())
        if word == "space" and (self.mode != "prose" or not rest or not self.last.text[-1:].isalpha()):
            self.index += 1
            return _Piece(" ", True, True)
        if word == "no" and rest[:1] == ("space",) and rest[1:] and self.index:
            self.index += 2
            return _Piece("", True, True)
        if self.mode == "prose" and _LINE_START.search(self.last.text) and (mark := self._take(_LINE_MARKS)):
            return _Piece(mark, joins_right=True)
        if word not in _OPENERS and self.mode != "tight":
            return None
        return self._enclosure() or self._cased() or self._code() or self._sign()

    def _enclosure(self) -> _Piece | None:
        if self.mode == "prose" and self.words[self.index + 1 : self.index + 2] in (("spaces",), ("pipes",)):
            return None
        pair = self._take(_ENCLOSURES, needs_more=self.mode == "prose")
        if not pair and self.mode == "tight":
            pair = ("(", ")") if self._take(_CALL) else None
        if not pair:
            return None
        self.last = _Piece(pair[0], joins_right=True)
        inside = _joined(self.pieces(enclosed=True), "")
        return _Piece(pair[0] + inside + pair[1], self.mode != "prose" and pair[0] in "([{<")

    def _cased(self) -> _Piece | None:
        if style := self._take(self.styles, needs_more=True):
            parts = self._run()
            return _Piece(" ".join(map(str.capitalize, parts)) if style == "title" else styled(parts, style))
        if case := self._take(signs.WORD_CASES, needs_more=True):
            word = self._word()
            text = word.upper() if case == "upper" else word.capitalize() if case == "capital" else word
            # A lone capital runs into the next one: "cap c cap python".
            initial = len(word) == 1 and word not in "ai" and self._phrase(signs.WORD_CASES, self.index)
            return _Piece(text, joins_right=bool(initial))
        return None

    def _code(self) -> _Piece | None:
        if self.mode != "tight":
            return None
        if not self.spacing and (tag := self._take(signs.TAGS, needs_more=True)):
            return _Piece(tag.format("-".join(self._run())), True, True)
        pair = self._take(signs.PAIRS)
        return _Piece("".join(pair), True, True) if pair else None

    def _sign(self) -> _Piece | None:
        start = self.index
        sign = self._take(_SIGNS[self.mode])
        if sign is None:
            return None
        if self.spacing and sign not in "\"'`":
            return _Piece(sign, *self.spacing(sign, self.last.text))
        if self.mode == "tight" and not self.spacing:
            return _Piece(sign, True, True)
        if self.mode == "prose" and sign == "-" and _LINE_START.search(self.last.text) and not self._sign_follows():
            return _Piece("- ", joins_right=True)  # A bullet.
        if sign in '"`' or (sign == "'" and self.words[start] != "apostrophe"):
            self.open_quotes ^= {sign}
            return _Piece(sign, sign not in self.open_quotes, sign in self.open_quotes)
        if self.words[start : self.index] in signs.PUNCTUATION or sign in ")]}":
            return _Piece(sign, joins_left=True)
        if self.mode == "prose" and sign in "&=+<>":
            return _Piece(sign)
        opens = sign in "([{#$" or (sign == "%" and not self.last.text[-1:].isdigit())
        return _Piece(sign, not opens or (sign == "(" and self.mode == "string"), True)

    def _sign_follows(self) -> bool:
        return bool(self._phrase(signs.SIGNS, self.index))

    def _sentence_word(self) -> _Piece:
        # A number that is joined to a sign is part of a token: "u t f dash eight".
        in_token = self.last.joins_right and self.last.text[-1:] in tuple("-_./#$%=")
        # "one dash two" is words on both sides.
        in_token = in_token and (self.previous.text.isdigit() or not is_number_word(self.previous.text))
        number = self._number(self.index)
        is_version = number and self._goes_on_in_digits(number[1])
        is_exact = self.mode in ("tight", "value")
        if (is_exact or in_token or is_version) and number:
            return _Piece(self._digits(), joins_left=is_exact and self._follows_letter())
        joins_digits = is_exact and self.last.text.isdigit() and len(self.words[self.index]) == 1
        word = self._word()
        if joins_digits:
            return _Piece(word, joins_left=True)
        if self.mode == "prose" and (word.startswith("i'") or (word == "i" and self.index < len(self.words))):
            return _Piece(word.capitalize())
        starts_sentence = self.mode == "prose" and not self.last.text.endswith("...") and not in_token
        return _Piece(word.capitalize() if starts_sentence and _SENTENCE_END.search(self.last.text) else word)

    def _goes_on_in_digits(self, at: int) -> bool:
        return bool(word_list("prose.points").intersection(self.words[at : at + 1]) and self._number(at + 1))

    def _follows_letter(self) -> bool:
        """Letters and digits that are spelled out make one token: "i eighteen n"."""
        return self.last.text[-1:].isalpha() and self.start > 0 and len(self.words[self.start - 1]) == 1

    def _word(self) -> str:
        """The next word, or several letters as one."""
        rest = self.words[self.index :]
        letters = list(takewhile(lambda word: len(word) == 1 and word.isalpha(), rest))
        if self.mode == "prose" and letters[:1] == ["a"] and letters != ["a", "p", "i"]:
            letters = []  # "a u r l"
        spelled = [signs.NATO[word] for word in takewhile(signs.NATO.__contains__, rest)]
        run = letters if len(letters) > 1 else spelled if len(spelled) > 1 + (self.mode != "tight") else [rest[0]]
        self.index += len(run)
        return "".join(run)

    def _run(self) -> list[str]:
        """The words up to the next sign, which a case style covers."""
        parts: list[str] = []
        tables = (_SIGNS[self.mode], self.styles, _RUN_ENDS, _CALL if self.mode == "tight" else {})
        while self.index < len(self.words):
            if self.words[self.index] == "escape" and self.index + 1 < len(self.words):
                self.index += 1
            elif parts and any(self._phrase(table, self.index) for table in tables):
                break
            parts.append(self._digits() if parts and self._number(self.index) else self._word().replace("'", ""))
        return parts

    def _number(self, at: int) -> tuple[str, int] | None:
        run = list(takewhile(lambda word: is_number_word(word) or word in ("and", "a"), self.words[at : at + 20]))
        for count in range(len(run), 0, -1):
            if run[:count] != ["oh"] and (digits := digits_of(run[:count])):
                return digits, at + count
        return None

    def _digits(self) -> str:
        digits, self.index = self._number(self.index) or ("", self.index)
        if self.words[self.index : self.index + 1] == ("point",) and self._number(self.index + 1):
            self.index += 1
            return f"{digits}.{self._digits()}"
        return digits
