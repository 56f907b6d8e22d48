"""What people add after a name or a string about its case: "in capitals", "all one word", "with a capital t"."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sayso_translators.dictation.code import Code
from sayso_translators.grammar import Lattice, Match
from sayso_translators.grammar.lattice import Words
from sayso_translators.names.units import MARK_WORDS
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import parts_of, styled
from sayso_translators.speech.wording import phrase_table

LONGEST = 7
MOST_IN_A_ROW = 2
CAPITAL = "capital"


class Afterthought(NamedTuple):
    end: int
    cost: float
    words: Words
    style: str
    letter: str
    """The first letter of the word that it is about, if it names one."""


def recased_names(names: Iterable[Match], lattice: Lattice) -> Iterator[Match]:
    for name in names:
        old: Code = name.value
        for match in _recased(name._replace(value=old.text), lattice, is_name=True):
            is_same = match.value == old.text
            cost = weight("naming.recased") + weight("naming.recased_known") * bool(old.symbol and not is_same)
            yield match._replace(cost=match.cost + cost, value=old if is_same else Code(match.value, None, "name"))


def recased_texts(texts: Iterable[Match], lattice: Lattice) -> Iterator[Match]:
    for text in texts:
        for match in _recased(text, lattice, is_name=False):
            is_constant = match.value.isupper() and "_" in match.value and not MARK_WORDS.intersection(text.words)
            cost = weight("literals.recased") + weight("literals.constant_case") * is_constant
            yield match._replace(cost=match.cost + cost)


def _recased(match: Match, lattice: Lattice, is_name: bool, room: int = MOST_IN_A_ROW) -> Iterator[Match]:
    for thought in _afterthoughts(lattice, match.end) if room else ():
        if text := _applied(thought, match.value, is_name):
            longer = Match(thought.end, match.cost + thought.cost, text, match.words + thought.words)
            yield longer
            yield from _recased(longer, lattice, is_name, room - 1)


def _afterthoughts(lattice: Lattice, node: int) -> Iterator[Afterthought]:
    table = phrase_table("cases.afterthoughts")
    if not any(arc.word in _OPENERS for arc in lattice.arcs[node]):
        return
    for (end, cost, words), _ in zip(lattice.stretches(node), range(LONGEST), strict=False):
        if words in table:
            yield Afterthought(end, cost, words, table[words], "")
        elif len(words[-1]) == 1 and table.get(words[:-1]) in (CAPITAL, "another capital"):
            yield Afterthought(end, cost, words, CAPITAL, words[-1])


def _applied(thought: Afterthought, text: str, is_name: bool) -> str:
    """Empty if it cannot be meant of this text."""
    if thought.style == CAPITAL:
        if is_name and len(text) > 1 and text.isupper():
            return ""  # Nobody points out one capital in a name that has nothing else.
        starts = [found.start() for found in re.finditer(rf"(?<![a-zA-Z\\%]){thought.letter or '[a-z]'}", text, re.I)]
        at = next((at for at in starts if text[at].islower()), starts[0] if starts else None)
        return "" if at is None else text[:at] + text[at].upper() + text[at + 1 :]
    if thought.style in ("caps", "lower") and not is_name:
        return text.upper() if thought.style == "caps" else text.lower()
    if thought.style == "underscore":
        return text if "_" in text else text.replace(" ", "_") if " " in text else f"_{text}"
    if thought.style == "dunder":
        return f"__{text.strip('_')}__"
    if thought.style == "period":
        return "" if is_name else text + "."
    if thought.style == "title":
        return styled(parts_of(text), "pascal") if is_name else text.title()
    if thought.style == "another capital" or not re.fullmatch(r"[\w ]+", text):
        return ""
    underscores = text[: len(text) - len(text.lstrip("_"))]
    return underscores + styled(parts_of(text), "snake" if thought.style == "lower" else thought.style)


_OPENERS = frozenset(phrase[0] for phrase in phrase_table("cases.afterthoughts"))
