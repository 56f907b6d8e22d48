"""Gathers what the expectations depend on at this moment."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso_translators.commands.verbs.learning import phrases_for
from sayso_translators.core.actions import Words
from sayso_translators.core.language import Language
from sayso_translators.expecting.arcs import NO_WORD, Arc, Place, phrase_arcs, run_arcs
from sayso_translators.names.live import LiveTable
from sayso_translators.reading import Situation
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.words import words_of
from sayso_translators.translator import PROSE_ENDINGS, WAKE_PHRASES, Translator
from sayso_translators.workbench.controls import TAKING_TEXT

NEARBY = 8000


class Expected(NamedTuple):
    language: Language | None
    tables: list[tuple[LiveTable, Place, float]]
    """Names, with where they can come and at what cost. The tables go on changing."""
    phrases: list[Sequence[Words]]
    """The user's own, from each reader."""
    nearby: str
    cursor: int
    """Within `nearby`."""
    files: Sequence[str]
    arcs: list[Arc]
    """For the user's vocabulary, and for how an utterance may begin here."""


def expected(translator: Translator, situation: Situation) -> Expected:
    vocabulary = [words for forms in translator.knowledge.spoken_forms.values() for words in forms]
    arcs = [*run_arcs(vocabulary, "name", Place.NAME, Place.AFTER_NAME), *_opening_arcs(situation)]
    phrases = [reader.phrases(situation) for reader in translator.readers]
    if (document := situation.document) is None:
        return Expected(None, [], phrases, "", 0, situation.files, arcs)
    scope = translator.knowledge.scope_at(document)
    tables = [
        (table, place, weight("expecting.known_name") + weight("expecting.distance_of_layer") * cost)
        for place, layers in ((Place.NAME, scope.layers), (Place.MEMBER, scope.likely_members))
        for cost, table in layers
    ]
    start = max(document.cursor - NEARBY, 0)
    nearby = document.text[start : document.cursor + NEARBY]
    return Expected(document.language, tables, phrases, nearby, document.cursor - start, situation.files, arcs)


def own_phrase_arcs(phrases: Sequence[Words]) -> Iterator[Arc]:
    """A run of words is all or part of a command, so anything may come before and after it."""
    for place in (Place.START, Place.ANYWHERE, Place.AFTER_NUMBER) if phrases else ():
        yield place, NO_WORD, "own", weight("expecting.own_phrase")
    yield from (("after own", NO_WORD, to, 0) for to in (Place.END, Place.ANYWHERE, Place.NUMBER, Place.TEXT, "own"))
    yield from run_arcs(phrases, "own", "own", "after own")


def _opening_arcs(situation: Situation) -> Iterator[Arc]:
    """Where the words are no code, an utterance begins as they do, or is one of the few commands for that place."""
    document, is_prose = situation.document, situation.memory.prose and situation.focus == "editor"
    for phrase in WAKE_PHRASES:
        yield from phrase_arcs(Place.START, phrase, Place.END, weight("expecting.apt_phrase") * (not situation.asleep))
    if situation.choices:
        yield Place.START, NO_WORD, Place.NUMBER, weight("expecting.number_of_choice")
    if document and document.text[document.line_at(document.cursor).start : document.cursor].strip():
        yield Place.START, NO_WORD, Place.NAME, weight("expecting.name_in_line")
        yield Place.START, NO_WORD, Place.NUMBER, weight("expecting.number_in_line")
    if not is_prose and situation.focus not in TAKING_TEXT:
        return
    yield Place.START, NO_WORD, Place.SHELL if situation.focus == "terminal" else Place.TEXT, 0
    for hint in phrases_for(situation):
        yield from phrase_arcs(Place.START, words_of(hint), Place.END, 0) if "…" not in hint else ()
    for ending in PROSE_ENDINGS if is_prose else ():
        yield from phrase_arcs(Place.TEXT, ending, Place.END, weight("expecting.apt_phrase"))
