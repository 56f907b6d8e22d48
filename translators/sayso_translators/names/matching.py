"""Finds the known names that spoken words may mean."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from sayso_translators.grammar import Lattice, Match
from sayso_translators.names.symbol import Symbol
from sayso_translators.names.table import NameTable
from sayso_translators.names.units import STYLE_MARKS, Unit, Units
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.abbreviations import SHORT_FORMS, expansions
from sayso_translators.speech.pronunciation import in_dictionary
from sayso_translators.speech.signs import NATO
from sayso_translators.speech.spelling import style_of_name, unaccented, written_parts
from sayso_translators.speech.wording import phrase_table

CUSTOMARY_SHORT_COST = weight("naming.customary_short_form")
LONG_FORM_COST = weight("naming.long_form")
MAX_GUESSED_AMONG = 1200
"""Among more names than this, nearly every word has some contraction by chance."""
MAX_COST = 12
MAX_MARKS_IN_A_ROW = 3


class _Step(NamedTuple):
    start: int
    stop: int
    """Which of the name's letters the unit stands for."""
    unit: Unit
    guessed: bool = False


class _Layout(NamedTuple):
    """Where, among a name's letters, there are part boundaries, underscores and capitals."""

    boundaries: frozenset[int]
    underscores: frozenset[int]
    capitals: frozenset[int]


def best_matches(words: Sequence[str], table: NameTable) -> list[tuple[float, Symbol]]:
    """The symbols that all the words together may mean, best first."""
    lattice = Lattice.of(words)
    found = [(match.cost, match.value) for match in matches(Units(lattice), 0, table) if match.end == lattice.end]
    return sorted(found, key=lambda pair: pair[0])


def matches(units: Units, node: int, table: NameTable, allowance: float = 0) -> list[Match]:
    """Each symbol that the words from a node on may mean, as the value of a match."""
    best: dict[tuple[int, str], Match] = {}
    limit = MAX_COST + float(allowance)
    paths: list[tuple[int, float, str, tuple[_Step, ...], int]] = [(node, 0, "", (), 0)] if len(table) else []
    while paths:
        here, cost, letters, steps, marks = paths.pop()
        for unit in units.inside_name(here) if letters else units.at(here):
            if unit.kind == "mark" and marks == MAX_MARKS_IN_A_ROW:
                continue
            for piece, extra, guessed in _pieces(unit, letters, table):
                total, longer = cost + unit.cost + extra, letters + piece
                if total > limit:
                    continue
                taken = (*steps, _Step(len(letters), len(longer), unit, guessed))
                paths.append((unit.end, total, longer, taken, 0 if piece else marks + 1))
                for symbol in table.spelled(longer) if piece or unit.text == "_" else ():
                    misfit = _misfit(symbol.name, taken)
                    key = unit.end, symbol.name
                    if misfit is not None and (key not in best or total + misfit < best[key].cost):
                        words = tuple(word for step in taken for word in step.unit.words)
                        best[key] = Match(unit.end, total + misfit, symbol, words)
    return list(best.values())


def _pieces(unit: Unit, letters: str, table: NameTable) -> Iterator[tuple[str, float, bool]]:
    """What a unit may be written as after some letters, with the cost, and whether that is a guess."""
    if unit.kind == "mark":
        yield "", 0, False
        return
    word = unit.text
    if unit.kind != "word" or not unit.heard:
        if table.has_prefix(letters + word):
            yield word, 0, False
        return
    for piece, cost in _customary_forms(word):
        if table.has_prefix(letters + piece):
            yield piece, cost, False
    if len(word) > 3 and len(table) <= MAX_GUESSED_AMONG and table.has_prefix(letters + word[0]):
        for piece in _contractions(word, 1, word[0], letters, table):
            if _may_abbreviate(piece, word):
                yield (
                    piece,
                    weight("naming.guessed_short_form") + weight("naming.guessed_two_letters") * (len(piece) == 2),
                    True,
                )


@lru_cache(maxsize=1 << 14)
def _customary_forms(word: str) -> list[tuple[str, float]]:
    forms = dict.fromkeys(expansions(word), LONG_FORM_COST)
    if word.endswith("s"):
        forms |= {short + "s": CUSTOMARY_SHORT_COST for short in SHORT_FORMS.get(word[:-1], ())}
    for ending, stem in _stems(word):
        forms.setdefault(stem, weight("naming.other_ending") + weight_of("other ending", ending))
    return list((forms | dict.fromkeys(SHORT_FORMS.get(word, ()), CUSTOMARY_SHORT_COST) | {word: 0}).items())


def _stems(word: str) -> Iterator[tuple[str, str]]:
    """A sentence bends the words of a name: "a list of strings", "value encoded with", "doesn't start with"."""
    for (ending,), others in phrase_table("words.endings").items():
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
            yield from ((ending, stem + other) for other in others)
            if stem[-1] == stem[-2]:
                yield ending, stem[:-1]
    if len(word) > 2 and word[-1] != "s":
        yield "none", word + "s"


def _contractions(word: str, index: int, piece: str, letters: str, table: NameTable) -> Iterator[str]:
    """The ways to drop letters from a word that some name in the table goes on with."""
    for letter in dict.fromkeys(word[index:]):
        if table.has_prefix(letters + piece + letter):
            yield piece + letter
            yield from _contractions(word, word.index(letter, index) + 1, piece + letter, letters, table)


def _may_abbreviate(piece: str, word: str) -> bool:
    """An ordinary word does not stand for a longer one: `count` is not "counter"."""
    is_word = in_dictionary(piece) and re.search("[aeiou]", piece)
    return piece != word and not is_word and word != piece + "s"


def _misfit(name: str, steps: Sequence[_Step]) -> float | None:
    """The cost of what was left unsaid, or None if something was said that the name does not have."""
    cost: float = 0
    layout, underscores, dunder = _layout(name), set(), False
    for start, stop, unit, guessed in steps:
        if unit.kind == "mark":
            dunder |= unit.text == "dunder"
            underscores |= {start} if unit.text == "_" else set()
            if not _has_mark(name, layout, unit.text, start):
                return None
        elif guessed and not {start, stop} <= layout.boundaries:
            return None
        elif unit.kind == "word":
            inner = any(start < boundary < stop for boundary in layout.boundaries)
            cost += weight("naming.misplaced_boundary") * (inner + (stop not in layout.boundaries))
    if len(steps) == 1 and steps[0].unit.kind == "letter" and steps[0].unit.words[0] in NATO:
        cost += weight("naming.lone_nato_letter")
    if not dunder and name.startswith("__") and name.endswith("__") and not underscores:
        cost += weight("naming.unsaid_dunder")
    elif not dunder:
        cost += weight("naming.unsaid_underscore") * (name.startswith("_") and 0 not in underscores)
        cost += weight("naming.unsaid_last_underscore") * (name.endswith("_") and steps[-1].stop not in underscores)
    return cost


def _has_mark(name: str, layout: _Layout, mark: str, place: int) -> bool:
    if mark in STYLE_MARKS:
        style = style_of_name(name)
        if place:
            return mark == "caps" and place in layout.capitals
        fitting = {"mixed": ("camel", "pascal"), "camel": ("camel", "flat"), "snake": ("snake", "flat")}
        return style in fitting.get(mark, (mark,))
    if mark == "dunder":
        return name.startswith("__")
    return place in layout.underscores if mark == "_" else (place in layout.capitals) == (mark == "cap")


@lru_cache(maxsize=1 << 14)
def _layout(name: str) -> _Layout:
    boundaries, underscores, capitals, place = {0}, set(), set[int](), 0
    for index, stretch in enumerate(unaccented(name).split("_")):
        if index:
            underscores.add(place)
        for part in written_parts(stretch):
            capitals.update(place + offset for offset, letter in enumerate(part) if letter.isupper())
            place += len(part)
            boundaries.add(place)
    return _Layout(frozenset(boundaries), frozenset(underscores), frozenset(capitals))
