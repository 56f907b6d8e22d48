"""Words, keys and sounds."""

from sayso_translators.speech import prose
from sayso_translators.speech.keys import MODIFIERS, Key, key_named
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.pronunciation import pronunciations
from sayso_translators.speech.signs import NATO
from sayso_translators.speech.spelling import styled
from sayso_translators.speech.wording import phrase_list
from sayso_translators.speech.words import words_of

__all__ = [
    "MODIFIERS",
    "NATO",
    "Key",
    "is_number_word",
    "key_named",
    "phrase_list",
    "pronunciations",
    "prose",
    "styled",
    "words_of",
]
