"""Finds spoken code in a document. Punctuation may go unsaid, and may be said in any way that dictation allows."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

from sayso_translators.core.document import Document, Span
from sayso_translators.core.language import Language
from sayso_translators.dictation.spoken_grammar import spoken_grammar
from sayso_translators.grammar import Lattice, Reference, Rule
from sayso_translators.grammar.lattice import Words
from sayso_translators.grammar.rules import phrases
from sayso_translators.names.units import Units
from sayso_translators.speech.abbreviations import SHORT_FORMS
from sayso_translators.speech.signs import CODE_SIGNS
from sayso_translators.speech.spelling import unaccented

INSIDE_NAME_COST = 1.0
SHORT_FORM_COST = 0.6
UNWRITTEN_WORD_COST = 0.7
UNSAID_OPERATOR_COST = 0.7
TIER = 0.5
MAX_COST = 6.0
MAX_UNSAID = 4
"""Signs in a row."""

_QUIET_SIGNS = "()[]{}<>.,:;'\"`_@#"
_CLOSERS = {"(": ")", "[": "]", "{": "}", '"': '"', "'": "'"}
_SPACE = re.compile(r"[ \t]*(\r?\n[ \t]*)?")

_Step = tuple[int, float, str]
"""The node that some words lead to, their cost, and the text that they stand for."""


def locate(words: Sequence[str], document: Document, balanced: bool = False) -> list[Span]:
    """The best matches, in the order of the text. `balanced` takes in closing brackets that were left unsaid."""
    search = _Search(Lattice.of(words), document)
    found: dict[int, tuple[float, int]] = {}
    for node, cost, piece in search.first_steps(0, 0.0) if words else ():
        for start in _occurrences(search.text, piece):
            opening = cost + _edge_cost(document.text, start)
            if best := search.rest(node, start + len(piece), opening):
                found[start] = min(best, found.get(start, best))
    limit = min((cost for cost, _ in found.values()), default=0.0) + TIER
    spans: list[Span] = []
    for start, (cost, end) in sorted(found.items()):
        if cost < limit and (not spans or start >= spans[-1].end):
            spans.append(_balanced(document.text, start, end) if balanced else Span(start, end))
    return spans


def is_written(word: str, document: Document) -> bool:
    """Whether a word is a name in the text, or a part of one."""
    text = document.text
    starts = _occurrences(document.derived(_plain_text), word)
    return any(_is_edge(text, start) and _is_edge(text, start + len(word)) for start in starts)


class _Search:
    def __init__(self, lattice: Lattice, document: Document) -> None:
        self.lattice, self.original, self.text = lattice, document.text, document.derived(_plain_text)
        units, written = Units(lattice), _written_forms(document.language)
        self.steps = [list(self._steps(node, units, written)) for node in range(lattice.end)]

    def first_steps(self, node: int, cost: float) -> Iterator[_Step]:
        """The ways to reach the first words that stand in the text."""
        for end, extra, piece in self.steps[node] if node < self.lattice.end and cost <= MAX_COST else ():
            yield from [(end, cost + extra, piece)] if piece else self.first_steps(end, cost + extra)

    def rest(self, node: int, offset: int, cost: float) -> tuple[float, int] | None:
        """The cheapest way to match the words after a node from an offset on: its cost, and where it ends."""
        best: tuple[float, int] | None = None
        waiting, seen = [(node, offset, cost)], dict[tuple[int, int], float]()
        while waiting:
            node, offset, cost = waiting.pop()
            if cost > MAX_COST or seen.get((node, offset), MAX_COST + 1) <= cost:
                continue
            seen[node, offset] = cost
            if node == self.lattice.end:
                result = cost + _edge_cost(self.original, offset), offset
                best = min(result, best or result) if result[0] <= MAX_COST else best
                continue
            gaps = list(self._gaps(offset))
            for end, extra, piece in self.steps[node]:
                for start, skipped in gaps if piece else [(offset, 0.0)]:
                    if self.text.startswith(piece, start):
                        waiting.append((end, start + len(piece), cost + extra + skipped))
        return best

    def _gaps(self, offset: int) -> Iterator[tuple[int, float]]:
        """Where the next word may start, after spaces and unsaid signs."""
        yield offset, 0.0
        if self.text[offset : offset + 1].isalnum() or _edge_cost(self.original, offset) > INSIDE_NAME_COST:
            return
        cost = 0.0
        for _ in range(MAX_UNSAID + 1):
            space = _SPACE.match(self.text, offset)
            assert space
            offset, cost = space.end(), cost + UNSAID_OPERATOR_COST * bool(space[1])
            yield offset, cost
            sign = self.text[offset : offset + 1]
            if not sign or sign.isalnum():
                return
            offset, cost = offset + 1, cost + (0.0 if sign in _QUIET_SIGNS else UNSAID_OPERATOR_COST)

    def _steps(self, node: int, units: Units, written: dict[Words, set[str]]) -> Iterator[_Step]:
        for unit in units.at(node):
            yield unit.end, unit.cost + 0.1 * (unit.kind == "mark"), "" if unit.kind == "mark" else unit.text
            yield from ((unit.end, unit.cost + SHORT_FORM_COST, short) for short in SHORT_FORMS.get(unit.text, ()))
        yield from ((arc.end, arc.cost, arc.word) for arc in self.lattice.arcs[node] if not arc.word.isalpha())
        yield from ((skip.end, skip.cost, "") for skip in self.lattice.skips[node])
        for (end, cost, words), _ in zip(self.lattice.stretches(node), range(6), strict=False):
            for piece in written.get(words, ()):
                yield end, cost + (0.1 if piece else UNWRITTEN_WORD_COST), piece


@cache
def _written_forms(language: Language) -> dict[Words, set[str]]:
    """What each phrase of the grammar is written as. Some, such as "call", leave no trace."""
    forms = {words: {sign.strip()} for words, sign in CODE_SIGNS.items()}
    for rule in spoken_grammar(language).rules:
        for words, text in _aligned(rule):
            forms.setdefault(words, set()).add(text.lower())
    forms["close",] |= {""}
    forms["space",] = {""}
    return forms


def _aligned(rule: Rule) -> Iterator[tuple[Words, str]]:
    """Pairs the words before each reference with the text that the template has before it."""
    template = (rule.template or "").partition("\\n")[0]
    references = 0
    for is_reference, items in groupby(rule.pattern, lambda item: isinstance(item, Reference)):
        stretch = tuple(items)
        if is_reference:
            references += len(stretch)
            continue
        before_next = re.search(rf"(?:^|\$\d)([^$]*)\${references + 1}", template)
        text = (before_next[1] if before_next else re.split(r"\$\d", template)[-1]).strip()
        text = text.rstrip(" ({:") if text[:1].isalpha() else text
        yield from ((words, text) for words in phrases(stretch) if words)


def _plain_text(document: Document) -> str:
    """In lower case, without accents and with one kind of quote. No offset changes."""
    plain = re.sub(r"[^\x00-\x7f]", lambda match: unaccented(match[0].lower())[:1] or match[0], document.text)
    return plain.lower().replace("'", '"')


def _occurrences(text: str, piece: str) -> Iterator[int]:
    start = -1
    while (start := text.find(piece, start + 1)) >= 0:
        yield start


def _edge_cost(text: str, offset: int) -> float:
    """A match should begin and end between tokens, may do so between the parts of a name, and nowhere else."""
    left, right, after = text[offset - 1 : offset], text[offset : offset + 1], text[offset + 1 : offset + 2]
    if not (left.isalnum() or left == "_") or not (right.isalnum() or right == "_"):
        return 0.0
    between_parts = "_" in (left, right) or left.isdigit() != right.isdigit()
    capital = right.isupper() and (left.islower() or after.islower())
    return INSIDE_NAME_COST if between_parts or capital else MAX_COST + 1


def _is_edge(text: str, offset: int) -> bool:
    return _edge_cost(text, offset) <= MAX_COST


def _balanced(text: str, start: int, end: int) -> Span:
    due: list[str] = []
    for char in text[start:end]:
        if due and char == due[-1]:
            due.pop()
        elif char in _CLOSERS:
            due.append(_CLOSERS[char])
    while due and end - start > 1 and text.startswith(due.pop(), end):
        end += 1
    return Span(start, end)
