"""The words that fill the classes in any file: numbers, new names, text, the names of keys and a shell's words."""

from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase

from sayso_translators.expecting.arcs import ANY_WORD, NO_WORD, Arc, Place, cost_of, phrase_arcs
from sayso_translators.expecting.phrasing import phrases
from sayso_translators.names.coining import PARTS_TABLE
from sayso_translators.names.units import MARKS
from sayso_translators.scoring.weights import weight
from sayso_translators.speech import prose
from sayso_translators.speech.numbers import NUMBER_WORDS, ORDINALS
from sayso_translators.speech.signs import NATO
from sayso_translators.speech.wording import phrase_list, word_list
from sayso_translators.speech.words import HESITATIONS
from sayso_translators.workbench import shell
from sayso_translators.workbench.pressing import KEY_NAMES

COMMON_PARTS = 4000


def vocabulary_arcs() -> Iterator[Arc]:
    yield from ((Place.NUMBER, word, Place.AFTER_NUMBER, weight("expecting.number")) for word in sorted(NUMBER_WORDS))
    yield from ((Place.NUMBER, word, Place.AFTER_NUMBER, weight("expecting.ordinal")) for word in ORDINALS)
    for place in (Place.START, Place.ANYWHERE, Place.NAME, Place.AFTER_NAME, Place.AFTER_NUMBER, Place.AFTER_TEXT):
        yield from ((place, word, place, weight("expecting.hesitation")) for word in sorted(HESITATIONS))
    yield from _new_name_arcs()
    yield from _text_arcs()
    yield from _key_and_shell_arcs()


def _new_name_arcs() -> Iterator[Arc]:
    yield Place.MEMBER, NO_WORD, Place.NAME, weight("expecting.name_as_member")
    parts = {part: int(count) for part, count in map(str.split, PARTS_TABLE.read_text().splitlines()[:COMMON_PARTS])}
    total = sum(parts.values())
    for part, count in parts.items():
        if len(part) > 2 or part in word_list("expecting.short_parts"):
            yield Place.NAME, part, Place.AFTER_NAME, weight("expecting.common_part") + cost_of(count / total)
    for letter in ascii_lowercase:
        for target in (Place.LETTER, Place.AFTER_NAME):
            yield Place.NAME, letter, target, weight("expecting.first_letter")
            yield Place.LETTER, letter, target, weight("expecting.next_letter")
    yield from ((Place.NAME, word, Place.AFTER_NAME, weight("expecting.nato_letter")) for word in NATO)
    for place in (Place.NAME, Place.MEMBER):
        for mark in MARKS:
            yield from phrase_arcs(place, mark, place, weight("expecting.mark"))
    yield Place.NAME, ANY_WORD, Place.AFTER_NAME, weight("expecting.unknown_part")


def _text_arcs() -> Iterator[Arc]:
    english = Counter(word for kind, phrase in phrases() if kind == "talk" for word in phrase if word[0] != "<")
    total = english.total()
    yield from ((Place.TEXT, word, Place.AFTER_TEXT, cost_of(count / total)) for word, count in english.items())
    yield Place.TEXT, ANY_WORD, Place.AFTER_TEXT, weight("expecting.unknown_text")
    yield Place.TEXT, NO_WORD, Place.NAME, weight("expecting.name_in_text")
    for word in sorted(prose.CONTROL_WORDS):
        yield Place.TEXT, word, Place.AFTER_TEXT, weight("expecting.sign_in_text")


def _key_and_shell_arcs() -> Iterator[Arc]:
    for place, openings in ((Place.KEY, "expecting.before_keys"), (Place.SHELL, "expecting.before_shell_words")):
        for phrase in sorted(phrase_list(openings)):
            yield from phrase_arcs(Place.START, phrase, place, weight("expecting.keys_or_shell"))
        yield place, NO_WORD, Place.END, 0
        yield place, NO_WORD, Place.ANYWHERE, weight("expecting.after_keys_or_shell")
    for phrase in (*KEY_NAMES, *sorted(phrase_list("expecting.among_keys"))):
        yield from phrase_arcs(Place.KEY, phrase, Place.KEY, weight("expecting.key"))
    for phrase, cost in shell.expected_phrases():
        yield from phrase_arcs(Place.SHELL, phrase, Place.SHELL, cost)
    yield Place.SHELL, ANY_WORD, Place.SHELL, weight("expecting.unknown_shell_word")
