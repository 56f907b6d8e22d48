"""What can be said at the cursor, as a graph for the search: the grammars, the names in scope, the user's phrases."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from sayso_recognizer.acoustic import AcousticModel
from sayso_recognizer.search import EPSILON, NEW_WORD, Decoder, Lexicon, WordGraph
from sayso_recognizer.search.words import ARC
from sayso_server.hearing.grammars import (
    ANY_WORD,
    NO_WORD,
    WEIGHT,
    Arc,
    Place,
    general_arcs,
    language_arcs,
    opening_arcs,
    phrase_arcs,
)
from sayso_translators.core.actions import Words
from sayso_translators.core.language import Language
from sayso_translators.names.live import LiveTable
from sayso_translators.reading import Situation
from sayso_translators.speech.pronunciation import homophones
from sayso_translators.speech.spelling import parts_of, spoken_forms
from sayso_translators.translator import Translator

Arcs = NDArray[np.void]

HOMOPHONE_COST = 1.0
UNSTRESSED = {"end": ("and",), "in": ("and",), "and": ("in",), "accept": ("except",)}
"""Words that the dictionary tells apart, and running speech does not."""
MOST_HOMOPHONES = 5
LAYER_WEIGHT = 0.4
OWN_PHRASE_COST = 1.0
WORD_BONUS = 0.9
"""Every word costs something, so without this the search would leave out the short ones."""
NEARBY = 8000
MOST_FILES = 2000
LARGE_TABLE = 500

_CHAIN = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)*")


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

    language: Language | None
    tables: list[_Table]
    phrases: list[Sequence[Words]]
    vocabulary: list[Words]
    nearby: str
    """The text around the cursor."""
    files: Sequence[str]
    opening: list[Arc]

    @property
    def is_costly(self) -> bool:
        return any(len(table.names) > LARGE_TABLE for table in self.tables)


def sound_alikes(word: str) -> list[tuple[str, float]]:
    """A model that writes English may choose any spelling that sounds right."""
    return [(other, HOMOPHONE_COST) for other in (*homophones(word)[:MOST_HOMOPHONES], *UNSTRESSED.get(word, ()))]


class Expectations:
    """Keeps each part of the graph until its source changes, so that a new cursor position costs little."""

    def __init__(self, model: AcousticModel) -> None:
        self._lexicon = Lexicon(model, sound_alikes if model.inventory.alphabet else lambda word: ())
        self._states: dict[Hashable, int] = {place: int(place) for place in Place}
        self._grammars: dict[Language | None, Arcs] = {}
        self._tables: WeakKeyDictionary[LiveTable, tuple[int, Arcs]] = WeakKeyDictionary()
        self._phrases: list[tuple[Sequence[Words], Arcs]] = []
        self._files: tuple[Sequence[str], Arcs] = (), np.empty(0, ARC)

    def context(self, translator: Translator, situation: Situation) -> Context:
        """Call this on the event loop, which is where the tables change."""
        document, tables = situation.document, []
        if document:
            scope = translator.knowledge.scope_at(document)
            for place, layers in ((Place.NAME, scope.layers), (Place.MEMBER, scope.likely_members)):
                tables += [_Table(table, table.version, *self._news(table), place, cost) for cost, table in layers]
        vocabulary = [words for forms in translator.knowledge.spoken_forms.values() for words in forms]
        phrases = [reader.phrases(situation) for reader in translator.readers]
        language = document.language if document else None
        nearby = document.text[max(document.cursor - NEARBY, 0) : document.cursor + NEARBY] if document else ""
        return Context(language, tables, phrases, vocabulary, nearby, situation.files, opening_arcs(situation))

    def decoder(self, context: Context) -> Decoder:
        parts = [self._grammar(language) for language in dict.fromkeys([None, context.language])]
        parts += [_entered_from(self._names(table), table.place, LAYER_WEIGHT * table.cost) for table in context.tables]
        parts.append(self._numbered(_run_arcs(context.vocabulary, "name", Place.NAME, Place.AFTER_NAME)))
        parts += [self._file_names(context.files), self._numbered(context.opening)]
        self._phrases = [(phrases, self._own(phrases)) for phrases in context.phrases]
        parts += [arcs for _, arcs in self._phrases]
        # The habits are made afresh each time, so their states are not kept.
        states = dict(self._states)
        parts.append(self._numbered(_habit_arcs(context.nearby), states))
        ends = np.full(len(states), np.inf, np.float32)
        arcs = np.concatenate(parts)
        ends[arcs["source"][(arcs["target"] == Place.ANYWHERE) & (arcs["word"] == EPSILON)]] = 0.0
        ends[[Place.ANYWHERE, Place.CODE]] = 0.0
        return Decoder(self._lexicon, WordGraph(arcs, ends))

    def _news(self, table: LiveTable) -> tuple[list[str], bool]:
        """A large table takes a second to go through, so a few changes to it are only added on."""
        changed = table.changed_since(self._tables[table][0]) if table in self._tables else None
        if changed is None or (changed and not len(changed) < LARGE_TABLE < len(table)):
            return [symbol.name for symbol in table], True
        return [name for name in sorted(changed) if name in table], False

    def _grammar(self, language: Language | None) -> Arcs:
        if language not in self._grammars:
            self._grammars[language] = self._numbered(language_arcs(language) if language else general_arcs())
        return self._grammars[language]

    def _names(self, table: _Table) -> Arcs:
        forms = (form for name in table.names for form in _forms(name))
        arcs = self._numbered(_run_arcs(forms, "name", Place.NAME, Place.AFTER_NAME))
        if table.is_whole:
            self._tables[table.table] = table.version, arcs
            return arcs
        arcs["cost"] += (arcs["source"] == Place.NAME) * WEIGHT * math.log(max(len(table.table), 1) / max(len(arcs), 1))
        return np.concatenate([self._tables[table.table][1], arcs])

    def _file_names(self, files: Sequence[str]) -> Arcs:
        if files is not self._files[0]:
            forms = [form for path in files[:MOST_FILES] for form in _forms(path.rpartition("/")[2].partition(".")[0])]
            arcs = [*_run_arcs(forms, "file", Place.TEXT, Place.AFTER_TEXT)]
            arcs += _run_arcs(forms, "path", Place.SHELL, Place.SHELL)
            self._files = files, self._numbered(arcs)
        return self._files[1]

    def _own(self, phrases: Sequence[Words]) -> Arcs:
        """A run of words is all or part of a command, so anything may come before and after it."""
        for known, arcs in self._phrases:
            if known is phrases:
                return arcs
        around: list[Arc] = [(place, NO_WORD, "own", OWN_PHRASE_COST) for place in _BEFORE_OWN if phrases]
        around += [("after own", NO_WORD, place, 0.0) for place in (Place.ANYWHERE, Place.NUMBER, Place.TEXT, "own")]
        return self._numbered([*around, *_run_arcs(phrases, "own", "own", "after own")])

    def _numbered(self, arcs: Iterable[Arc], states: dict[Hashable, int] | None = None) -> Arcs:
        states, special = states or self._states, {NO_WORD: EPSILON, ANY_WORD: NEW_WORD}
        numbered = (
            (
                states.setdefault(source, len(states)),
                special.get(word) or self._lexicon.id(word),
                states.setdefault(target, len(states)),
                cost - WORD_BONUS * bool(word),
            )
            for source, word, target, cost in arcs
        )
        return np.fromiter(numbered, ARC)


_BEFORE_OWN = (Place.START, Place.ANYWHERE, Place.AFTER_NUMBER)


@lru_cache(maxsize=1 << 12)
def _forms(name: str) -> list[Words]:
    """A model may also write an abbreviation in one word, though it was said letter by letter."""
    parts = parts_of(name)
    return list(dict.fromkeys([*spoken_forms(name), *([parts] if "".join(parts).isalpha() else [])]))


def _run_arcs(runs: Iterable[Words], kind: str, source: Hashable, target: Hashable) -> Iterator[Arc]:
    """A bigram over runs of words. It stays small however many there are, and lets their halves recombine."""
    steps = Counter(
        (run[index - 1] if index else None, word, index == len(run) - 1)
        for run in runs
        for index, word in enumerate(run)
    )
    totals = Counter[str | None]()
    for (before, _, _), count in steps.items():
        totals[before] += count
    for (before, word, is_last), count in steps.items():
        cost = WEIGHT * math.log(totals[before] / count) + 0.3
        yield (kind, before) if before else source, word, target if is_last else (kind, word), cost


def _habit_arcs(text: str) -> Iterator[Arc]:
    """The names that the text uses, weighted by how often, and what comes after the dot of each."""
    chains = [chain.split(".") for chain in _CHAIN.findall(text)]
    heads = Counter(chain[0] for chain in chains)
    steps = Counter(pair for chain in chains for pair in pairwise(chain))
    receivers = Counter(receiver for receiver, _ in steps.elements())

    def name_arcs(source: Hashable, name: str, cost: float) -> Iterator[Arc]:
        for form in _forms(name):
            yield from phrase_arcs(source, form, Place.AFTER_NAME, cost)
            if name in receivers:
                yield from phrase_arcs(source, (*form, "dot"), ("member of", name), cost)

    for name, count in heads.items():
        if count > 1 or name in receivers:
            yield from name_arcs(Place.NAME, name, WEIGHT * math.log(len(chains) / count))
    for (receiver, name), count in steps.items():
        yield from name_arcs(("member of", receiver), name, WEIGHT * math.log(receivers[receiver] / count))
    yield from ((("member of", receiver), NO_WORD, Place.MEMBER, 0.3) for receiver in receivers)


def _entered_from(arcs: Arcs, place: Place, cost: float) -> Arcs:
    moved = arcs.copy()
    first = arcs["source"] == Place.NAME
    moved["source"][first] = place
    moved["cost"] += np.where(first, cost, cost / 3)
    return moved
