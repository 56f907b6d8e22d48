"""Numbers the arcs that the translators expect, and joins them into a graph for the search."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from sayso_recognizer.acoustic import AcousticModel
from sayso_recognizer.search import EPSILON, NEW_WORD, Decoder, Lexicon, WordGraph
from sayso_recognizer.search.words import ARC
from sayso_translators import expecting
from sayso_translators.expecting import Arc, Expected, Place, weight

if TYPE_CHECKING:
    from sayso_translators.api.names import LiveTable

Arcs = NDArray[np.void]

LARGE_TABLE = 500


class _Table(NamedTuple):
    table: LiveTable
    version: int
    names: list[str]
    is_whole: bool
    """Otherwise `names` are only those that have come since its arcs were made."""
    place: Place
    cost: float


class Context(NamedTuple):
    """A copy of what the graph depends on, which another thread can read."""

    expected: Expected
    tables: list[_Table]

    @property
    def is_costly(self) -> bool:
        return any(len(table.names) > LARGE_TABLE for table in self.tables)


class Expectations:
    """Keeps each part of the graph until its source changes, so that a new cursor position costs little."""

    def __init__(self, model: AcousticModel) -> None:
        self._lexicon = Lexicon(model, expecting.sound_alikes if model.inventory.alphabet else lambda word: ())
        self._states: dict[Hashable, int] = {place: int(place) for place in Place}
        self._lasting: dict[Hashable, Arcs] = {}
        self._tables: WeakKeyDictionary[LiveTable, tuple[int, Arcs]] = WeakKeyDictionary()
        self._lists: list[tuple[object, Arcs]] = []

    def context(self, expected: Expected) -> Context:
        """Call this while the tables cannot change."""
        tables = [_Table(table, table.version, *self._news(table), at, cost) for table, at, cost in expected.tables]
        return Context(expected, tables)

    def decoder(self, context: Context) -> Decoder:
        expected, language = context.expected, context.expected.language
        parts = [self._made_once("vocabulary", expecting.vocabulary_arcs)]
        parts.append(self._made_once(language, partial(expecting.phrasing_arcs, language)))
        parts += [_entered_from(self._names(table), table.place, table.cost) for table in context.tables]
        self._lists = [
            self._kept(expected.files, partial(expecting.file_arcs, expected.files)),
            *(self._kept(phrases, partial(expecting.own_phrase_arcs, phrases)) for phrases in expected.phrases),
        ]
        parts += [arcs for _, arcs in self._lists]
        # These are made afresh each time, so their states are not kept.
        states = dict(self._states)
        nearby = expecting.nearby_arcs(expected.nearby, expected.cursor, language.keywords if language else ())
        parts.append(self._numbered([*expected.arcs, *nearby], states))
        ends = np.full(len(states), np.inf, np.float32)
        ends[Place.END] = 0
        return Decoder(self._lexicon, WordGraph(np.concatenate(parts), ends))

    def _news(self, table: LiveTable) -> tuple[list[str], bool]:
        """A large table takes a second to go through, so a few changes to it are only added on."""
        changed = table.changed_since(self._tables[table][0]) if table in self._tables else None
        if changed is None or (changed and not len(changed) < LARGE_TABLE < len(table)):
            return [symbol.name for symbol in table], True
        return [name for name in sorted(changed) if name in table], False

    def _made_once(self, key: Hashable, make: Callable[[], Iterable[Arc]]) -> Arcs:
        if key not in self._lasting:
            self._lasting[key] = self._numbered(make())
        return self._lasting[key]

    def _kept(self, source: object, make: Callable[[], Iterable[Arc]]) -> tuple[object, Arcs]:
        """A list of files or phrases stays the same object until it changes."""
        return next((kept for kept in self._lists if kept[0] is source), None) or (source, self._numbered(make()))

    def _names(self, table: _Table) -> Arcs:
        arcs = self._numbered(expecting.name_arcs(table.names))
        if table.is_whole:
            self._tables[table.table] = table.version, arcs
            return arcs
        rarity = weight("expecting.improbability") * math.log(max(len(table.table), 1) / max(len(arcs), 1))
        arcs["cost"] += (arcs["source"] == Place.NAME) * rarity
        return np.concatenate([self._tables[table.table][1], arcs])

    def _numbered(self, arcs: Iterable[Arc], states: dict[Hashable, int] | None = None) -> Arcs:
        states, special = states or self._states, {expecting.NO_WORD: EPSILON, expecting.ANY_WORD: NEW_WORD}
        bonus = weight("expecting.word")
        numbered = (
            (
                states.setdefault(source, len(states)),
                special.get(word) or self._lexicon.id(word),
                states.setdefault(target, len(states)),
                cost + bonus * bool(word),
            )
            for source, word, target, cost in arcs
        )
        return np.fromiter(numbered, ARC)


def _entered_from(arcs: Arcs, place: Place, cost: float) -> Arcs:
    moved = arcs.copy()
    first = arcs["source"] == Place.NAME
    moved["source"][first] = place
    moved["cost"] += np.where(first, cost, cost / 3)
    return moved
