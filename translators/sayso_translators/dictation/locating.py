"""Finds spoken code in a document. Punctuation may go unsaid, and may be said in any way that dictation allows."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from sayso_translators.core.brackets import missing_closers
from sayso_translators.core.document import Document, Span
from sayso_translators.core.language import Language
from sayso_translators.dictation.written_forms import Forms, sign_forms, words_for_signs, written_forms
from sayso_translators.grammar import Lattice
from sayso_translators.grammar.lattice import Words
from sayso_translators.names.units import Units
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.abbreviations import SHORT_FORMS
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.pronunciation import homophones
from sayso_translators.speech.spelling import unaccented
from sayso_translators.structure.remembering import once_per_text

INSIDE_NAME_COST = weight("locating.inside_name")
UNSAID_OPERATOR_COST = weight("locating.unsaid_operator")
TIER = 0.5
"""Matches whose costs differ by less are equally good."""
FAIR_COST, MAX_COST = 3, 6
"""What a match must cost less than, to be a reason for reading words as a target, and to be one at all."""
MAX_UNSAID = 4
"""Signs in a row."""
LONGEST_FORM = 6
"""The most words that stand for one sign or keyword."""
LONGEST_WORD = 40
"""In characters, with the signs and the indentation after it."""

_QUIET_SIGNS = "()[]{}<>.,:;'\"`_@#"
_SPACE = re.compile(r"[ \t]*(\r?\n[ \t]*)?")

_Step = tuple[int, float, str]
"""The node that some words lead to, their cost, and the text that they stand for."""


class Located(NamedTuple):
    span: Span
    cost: float


def locate(words: Sequence[str], document: Document) -> list[Span]:
    """The best matches, in the order of the text."""
    found = matches(tuple(words), document)
    limit = min((match.cost for match in found), default=0) + TIER
    return [match.span for match in found if match.cost < limit]


@once_per_text
def matches(words: Words, document: Document) -> list[Located]:
    """Every match, good or poor, in the order of the text. None overlaps another."""
    found: dict[int, tuple[float, int]] = {}
    for start, cost, end in _Search(words, document, MAX_COST).found() if words else ():
        found[start] = min((cost, end), found.get(start, (cost, end)))
    kept: list[Located] = []
    for start, (cost, end) in sorted(found.items()):
        if not kept or start >= kept[-1].span.end:
            kept.append(Located(Span(start, end), cost))
        elif cost <= kept[-1].cost - TIER:
            kept[-1] = Located(Span(start, end), cost)
    return kept


@once_per_text
def cost_of_fair_match(words: Words, document: Document) -> float | None:
    """What a good match costs, or else the best one, unless that is poor. Quicker than finding them all."""
    search, least = _Search(words, document, FAIR_COST), None
    for _, least, _ in search.found():
        if least < TIER:
            break
        search.limit = least
    return least


@once_per_text
def may_be_written(word: str, document: Document) -> bool:
    """A quick test of whether a word could be part of a match."""
    if len(word) == 1 or is_number_word(word) or word in words_for_signs(document.language):
        return True
    forms = (unaccented(word).replace("'", ""), *SHORT_FORMS.get(word, ()), *homophones(word))
    return any(form in document.derived(_plain_text) if len(form) > 2 else is_written(form, document) for form in forms)


@once_per_text
def is_written(word: str, document: Document) -> bool:
    """Whether a word is a name in the text, or a part of one."""
    text = document.text
    starts = _occurrences(document.derived(_plain_text), word)
    return any(_is_edge(text, start) and _is_edge(text, start + len(word)) for start in starts)


class _Search:
    def __init__(self, words: Words, document: Document, limit: float) -> None:
        self.document, self.original, self.text = document, document.text, document.derived(_plain_text)
        self.steps = _steps_of(words, document.language)
        self.limit = limit
        """Only cheaper matches are found. It may be lowered during the search."""

    def found(self) -> Iterator[tuple[int, float, int]]:
        """The start, cost and end of each match, in no order."""
        windows = self._windows()
        for node, cost, piece in sorted(self.first_steps(0, 0), key=itemgetter(1)):
            for window in windows if cost < self.limit else ():
                for start in self._starts(piece, window):
                    opening = cost + _edge_cost(self.original, start)
                    if opening < self.limit and (best := self.rest(node, start + len(piece), opening)):
                        yield _past_underscores(self.text, start, -1), best[0], _past_underscores(self.text, best[1], 1)

    def _starts(self, piece: str, window: Span) -> Iterator[int]:
        """A letter or two occur far too often inside words to look at each in Python."""
        if len(piece) > 2 or not (piece.isalpha() and self.original.isascii()):
            return _occurrences(self.text, piece, *window)
        first = piece[0]
        pattern = re.compile(rf"[{first}{first.upper()}](?<![A-Za-z]{first})(?i:{piece[1:]})")
        return (match.start() for match in pattern.finditer(self.original, window.start, window.end + len(piece) - 1))

    def _windows(self) -> list[Span]:
        """Where a match may start: a little before whichever of the words is rarest in the text."""
        spanning = [
            {piece for origin in range(node + 1) for end, _, piece in self.steps[origin] if end > node}
            for node in range(len(self.steps))
        ]
        written = [(node, pieces) for node, pieces in enumerate(spanning) if "" not in pieces]
        if len(spanning) < 2 or not written:
            return [Span(0, len(self.text))]
        node, rarest = min(written, key=lambda word: sum(_count(piece, self.document) for piece in word[1]))
        return _stretches_before((frozenset(rarest), LONGEST_WORD * node), self.document)

    def first_steps(self, node: int, cost: float) -> Iterator[_Step]:
        """The ways to reach the first words that stand in the text."""
        for end, extra, piece in self.steps[node] if node < len(self.steps) and cost < self.limit else ():
            yield from [(end, cost + extra, piece)] if piece else self.first_steps(end, cost + extra)

    def rest(self, node: int, offset: int, cost: float) -> tuple[float, int] | None:
        """The cheapest way to match the words after a node from an offset on: its cost, and where it ends."""
        best: tuple[float, int] | None = None
        waiting, seen = [(node, offset, cost)], dict[tuple[int, int], float]()
        while waiting:
            node, offset, cost = waiting.pop()
            if cost >= self.limit or seen.get((node, offset), MAX_COST + 1) <= cost:
                continue
            seen[node, offset] = cost
            if node == len(self.steps):
                result = cost + _edge_cost(self.original, offset), offset
                best = min(result, best or result) if result[0] < self.limit else best
                continue
            gaps = list(self._gaps(offset))
            for end, extra, piece in self.steps[node]:
                for start, skipped in gaps if piece else [(offset, 0)]:
                    if self.text.startswith(piece, start):
                        waiting.append((end, start + len(piece), cost + extra + skipped))
        return best

    def _gaps(self, offset: int) -> Iterator[tuple[int, float]]:
        """Where the next word may start, after spaces and unsaid signs."""
        yield offset, 0
        if self.text[offset : offset + 1].isalnum() or _edge_cost(self.original, offset) > INSIDE_NAME_COST:
            return
        cost: float = 0
        for _ in range(MAX_UNSAID + 1):
            space = _SPACE.match(self.text, offset)
            assert space
            offset, cost = space.end(), cost + weight("locating.line_break") * bool(space[1])
            yield offset, cost
            sign = self.text[offset : offset + 1]
            if not sign or sign.isalnum():
                return
            offset, cost = offset + 1, cost + (0 if sign in _QUIET_SIGNS else UNSAID_OPERATOR_COST)


@lru_cache(maxsize=1024)
def _steps_of(words: Words, language: Language) -> list[list[_Step]]:
    """From each node of the words' lattice."""
    # Alone, a keyword is itself, whatever the grammar may write for it in a longer phrase.
    written = sign_forms() if len(words) == 1 and words[0] in language.keywords else written_forms(language)
    lattice = Lattice.of(words)
    units = Units(lattice)
    return [list(_steps(lattice, node, units, written)) for node in range(lattice.end)]


def _steps(lattice: Lattice, node: int, units: Units, written: Forms) -> Iterator[_Step]:
    for unit in units.at(node):
        is_mark = unit.kind == "mark"
        yield unit.end, unit.cost + weight("locating.sign") * is_mark, "" if is_mark else unit.text
        for short in SHORT_FORMS.get(unit.text, ()):
            yield unit.end, unit.cost + weight("locating.short_form"), short
    yield from ((arc.end, arc.cost, arc.word) for arc in lattice.arcs[node] if not arc.word.isalpha())
    yield from ((skip.end, skip.cost, "") for skip in lattice.skips[node])
    for end, cost, words in islice(lattice.stretches(node), LONGEST_FORM):
        yield from ((end, cost + extra, piece) for piece, extra in written.get(words, {}).items())


@once_per_text
def _stretches_before(wanted: tuple[frozenset[str], int], document: Document) -> list[Span]:
    """From so many characters before each of some pieces up to that piece. Those that overlap are one."""
    (pieces, reach), text = wanted, document.derived(_plain_text)
    stretches: list[Span] = []
    for at in sorted(start for piece in pieces for start in _occurrences(text, piece)):
        start = max(at - reach, 0)
        joins = stretches and start <= stretches[-1].end
        stretches.append(Span(stretches.pop().start if joins else start, at + 1))
    return stretches


@once_per_text
def _count(piece: str, document: Document) -> int:
    return document.derived(_plain_text).count(piece)


def _plain_text(document: Document) -> str:
    """In lower case, without accents and with one kind of quote. No offset changes."""
    plain = re.sub(r"[^\x00-\x7f]", lambda match: unaccented(match[0].lower())[:1] or match[0], document.text)
    return plain.lower().replace("'", '"')


def _occurrences(text: str, piece: str, first: int = 0, end: int | None = None) -> Iterator[int]:
    """Those that start in a stretch."""
    start, limit = first - 1, len(text) if end is None else end + len(piece) - 1
    while (start := text.find(piece, start + 1, limit)) >= 0:
        yield start


def _edge_cost(text: str, offset: int) -> float:
    """A match should begin and end between tokens, may do so between the parts of a name, and nowhere else."""
    left, right, after = text[offset - 1 : offset], text[offset : offset + 1], text[offset + 1 : offset + 2]
    if not (left.isalnum() or left == "_") or not (right.isalnum() or right == "_"):
        return 0
    if "_" in (left, right) and any(_past_underscores(text, offset, way) != offset for way in (-1, 1)):
        return 0
    between_parts = "_" in (left, right) or left.isdigit() != right.isdigit()
    capital = right.isupper() and (left.islower() or after.islower())
    return INSIDE_NAME_COST if between_parts or capital else MAX_COST + 1


def _past_underscores(text: str, offset: int, way: int) -> int:
    """The underscores at either end of a name go unsaid, and are part of it."""
    edge, behind = offset, way < 0
    while text[edge - behind : edge - behind + 1] == "_":
        edge += way
    return offset if text[edge - behind : edge - behind + 1].isalnum() else edge


def _is_edge(text: str, offset: int) -> bool:
    return _edge_cost(text, offset) <= MAX_COST


def with_closers(text: str, span: Span) -> Span:
    start, end = span
    piece = text[start:end]
    quotes = "".join(quote for quote in "\"'" if piece.count(quote) % 2)
    for closer in quotes + missing_closers(piece) if len(piece) > 1 else "":
        if not text.startswith(closer, end):
            break
        end += 1
    return Span(start, end)
