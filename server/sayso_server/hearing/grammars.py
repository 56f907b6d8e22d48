"""What the grammars expect to be said, as arcs between the states of a word graph."""

import math
from collections.abc import Hashable, Iterator, Mapping
from enum import IntEnum

from sayso_server.hearing.pairs import Costs, Leaf, pairs_of
from sayso_translators.commands import parsing
from sayso_translators.commands.verbs.learning import phrases_for
from sayso_translators.core.language import Language
from sayso_translators.dictation import naming
from sayso_translators.dictation.spoken_grammar import spoken_grammar
from sayso_translators.grammar import Grammar, Reference
from sayso_translators.names.coining import PARTS_TABLE, part_cost
from sayso_translators.names.units import MARKS
from sayso_translators.placing import template_phrases
from sayso_translators.reading import Situation
from sayso_translators.speech import prose
from sayso_translators.speech.numbers import NUMBER_WORDS, ORDINALS
from sayso_translators.speech.signs import NATO
from sayso_translators.speech.words import FILLERS, words_of
from sayso_translators.translator import PROSE_ENDINGS, WAKE_PHRASES
from sayso_translators.workbench import shell
from sayso_translators.workbench.controls import TAKING_TEXT
from sayso_translators.workbench.pressing import KEY_NAMES

Arc = tuple[Hashable, str, Hashable, float]
"""Source, word, target and cost. A state is any value."""

NO_WORD, ANY_WORD = "", "*"


class Place(IntEnum):
    """The states that all parts of the graph share."""

    START = 0
    CODE = 1
    ANYWHERE = 2
    """Any word can come here, whatever came before."""
    NAME = 3
    MEMBER = 4
    AFTER_NAME = 5
    NUMBER = 6
    AFTER_NUMBER = 7
    TEXT = 8
    AFTER_TEXT = 9
    ORDINAL = 10
    LETTER = 11
    SHELL = 12
    KEY = 13


WEIGHT = 0.5
"""How much a word's improbability counts against the acoustic model's."""
UNGRAMMATICAL_COST = 4.0
NEW_NAME_COST = 1.5
NEW_WORD_COST = 6.0
NEW_TEXT_COST = 1.2
NEW_SHELL_WORD_COST = 3.5
COMMON_PARTS = 4000
SHORT_WORDS = frozenset("my id no ok up go".split())
"""Other parts of two letters would let any word be pieced together."""

CODE_STARTS = {"statements": 0.0, "members": 0.0, "expression": 0.5, "continuation": 1.5, "parameter": 2.0}
_SHARES = {
    **dict.fromkeys("dot comma equals of open close paren quote end".split(), 12.0),
    **dict.fromkeys("if return and not is in for to with string colon bracket plus minus self this line".split(), 4.0),
}
"""A grammar says nothing of how often its words are used. These are used more than the rest."""
_TERMINAL_SHARES = {Place.NAME: 60.0, Place.MEMBER: 60.0, Place.NUMBER: 8.0, Place.TEXT: 20.0, Place.CODE: 40.0}
_AFTER = {
    Place.NAME: Place.AFTER_NAME,
    Place.MEMBER: Place.AFTER_NAME,
    Place.NUMBER: Place.AFTER_NUMBER,
    Place.ORDINAL: Place.AFTER_NUMBER,
    Place.TEXT: Place.AFTER_TEXT,
}


def general_arcs() -> Iterator[Arc]:
    """Commands, numbers, new names and text: all that holds for every language."""
    yield from _grammar_arcs(parsing.grammar(), {parsing.START: 0.0}, Place.START)
    yield Place.START, NO_WORD, Place.CODE, 0.0
    for phrase in WAKE_PHRASES:
        yield from phrase_arcs(Place.START, phrase, Place.ANYWHERE, 2.0)
    yield Place.START, NO_WORD, Place.ANYWHERE, UNGRAMMATICAL_COST
    for word, cost in FILLERS.items():
        yield Place.START, word, Place.START, 1.5 + cost
        yield Place.ANYWHERE, word, Place.ANYWHERE, WEIGHT * cost
    for place in (Place.NAME, Place.MEMBER, Place.NUMBER, Place.TEXT):
        yield Place.ANYWHERE, NO_WORD, place, 2.0 if place == Place.TEXT else 0.5
    yield from ((Place.NUMBER, word, Place.AFTER_NUMBER, 1.7) for word in sorted(NUMBER_WORDS))
    yield from ((Place.ORDINAL, word, Place.AFTER_NUMBER, 1.5) for word in ORDINALS)
    yield Place.AFTER_NUMBER, NO_WORD, Place.NUMBER, 0.0

    yield Place.MEMBER, NO_WORD, Place.NAME, 1.0
    yield Place.AFTER_NAME, NO_WORD, Place.NAME, 1.0
    yield Place.AFTER_NAME, NO_WORD, Place.NUMBER, 2.0
    for part in PARTS_TABLE.read_text().split()[: 2 * COMMON_PARTS : 2]:
        if len(part) > 2 or part in SHORT_WORDS:
            yield Place.NAME, part, Place.AFTER_NAME, NEW_NAME_COST + part_cost(part)
    for letter in "abcdefghijklmnopqrstuvwxyz":
        for target in (Place.LETTER, Place.AFTER_NAME):
            yield Place.NAME, letter, target, 4.5
            yield Place.LETTER, letter, target, 2.0
    yield from ((Place.NAME, word, Place.AFTER_NAME, 5.5) for word in NATO)
    for place in (Place.NAME, Place.MEMBER):
        for mark in MARKS:
            yield from phrase_arcs(place, mark, place, 1.5 if len(mark) == 1 else 2.5)
    yield Place.NAME, ANY_WORD, Place.AFTER_NAME, NEW_WORD_COST

    yield Place.TEXT, ANY_WORD, Place.AFTER_TEXT, NEW_TEXT_COST
    yield Place.TEXT, NO_WORD, Place.NAME, 0.5
    yield from ((Place.TEXT, word, Place.AFTER_TEXT, 3.0) for word in sorted(prose.CONTROL_WORDS))
    yield Place.AFTER_TEXT, NO_WORD, Place.TEXT, 0.0
    yield from _around_arcs()


def _around_arcs() -> Iterator[Arc]:
    """After "press" come the names of keys, and after "terminal" a shell's words."""
    yield Place.START, "press", Place.KEY, 3.0
    for phrase in (*KEY_NAMES, ("times",), ("twice",), ("then",), ("press",)):
        yield from phrase_arcs(Place.KEY, phrase, Place.KEY, 1.5)
    yield Place.START, "terminal", Place.SHELL, 3.0
    for phrase, cost in shell.expected_phrases():
        yield from phrase_arcs(Place.SHELL, phrase, Place.SHELL, cost)
    yield Place.SHELL, ANY_WORD, Place.SHELL, NEW_SHELL_WORD_COST
    yield from ((place, NO_WORD, Place.ANYWHERE, UNGRAMMATICAL_COST) for place in (Place.KEY, Place.SHELL))


def opening_arcs(situation: Situation) -> list[Arc]:
    """Where the words are no code, an utterance begins as they do, or is one of the few commands for that place."""
    is_prose = situation.memory.prose and situation.focus == "editor"
    if not is_prose and situation.focus not in TAKING_TEXT:
        return []
    arcs: list[Arc] = [(Place.START, NO_WORD, Place.SHELL if situation.focus == "terminal" else Place.TEXT, 0.0)]
    for phrase in phrases_for(situation):
        arcs += phrase_arcs(Place.START, words_of(phrase), Place.ANYWHERE, 0.0) if "…" not in phrase else ()
    for ending in PROSE_ENDINGS if is_prose else ():
        arcs += phrase_arcs(Place.TEXT, ending, Place.ANYWHERE, 1.0)
    return arcs


def language_arcs(language: Language) -> Iterator[Arc]:
    yield from _grammar_arcs(spoken_grammar(language).grammar, CODE_STARTS, Place.CODE)
    for phrase in template_phrases(language):
        yield from phrase_arcs(Place.CODE, phrase, Place.AFTER_NAME, 3.0)


def phrase_arcs(source: Hashable, phrase: tuple[str, ...], target: Hashable, cost: float) -> Iterator[Arc]:
    for index, word in enumerate(phrase, 1):
        after = (phrase[index:], target) if index < len(phrase) else target
        yield source, word, after, cost
        source, cost = after, 0.0


def _grammar_arcs(grammar: Grammar, starts: Mapping[str, float], start: Place) -> Iterator[Arc]:
    """A bigram. Words that have the same followers lead to the same state."""
    pairs = pairs_of(grammar, starts)
    following: dict[Hashable, Costs] = {start: pairs.first}
    after: dict[str, Hashable] = {}
    for leaf in (*pairs.following, *sorted(grammar.words)):
        followers = pairs.following.get(leaf, {})
        if isinstance(leaf, str):
            after[leaf] = state = hash(frozenset(followers.items())), start
            following[state] = followers
        elif place := _AFTER.get(_place_of(leaf)):
            merged = following.setdefault(place, {})
            merged |= {other: min(cost, merged.get(other, cost)) for other, cost in followers.items()}
    yield from ((Place.ANYWHERE, word, state, 2.0) for word, state in after.items())
    for source, followers in following.items():
        shares: dict[str | Place, float] = {}
        for leaf, cost in followers.items():
            key = leaf if isinstance(leaf, str) else _place_of(leaf)
            shares[key] = max(_share(leaf) * math.exp(-cost), shares.get(key, 0.0))
        total = sum(shares.values())
        for key, share in shares.items():
            if (cost := WEIGHT * math.log(total / share)) < UNGRAMMATICAL_COST + 1:
                yield (source, NO_WORD, key, cost) if isinstance(key, Place) else (source, key, after[key], cost)
        yield source, NO_WORD, Place.ANYWHERE, UNGRAMMATICAL_COST


def _share(leaf: Leaf) -> float:
    return _SHARES.get(leaf, 1.0) if isinstance(leaf, str) else _TERMINAL_SHARES.get(_place_of(leaf), 4.0)


def _place_of(terminal: Reference) -> Place:
    name = terminal.name
    if name in naming.TERMINALS or "phrase" in name or name == "name":
        return Place.MEMBER if "member" in name else Place.NAME
    if name in parsing.NUMBERS or "digits" in name or name in ("fraction", "decimal", "cut"):
        return Place.NUMBER
    return {"nth": Place.ORDINAL, "code": Place.CODE, "addition": Place.CODE}.get(name, Place.TEXT)
