"""Tells code from talk. Almost any words can be read as code at some cost, but talk costs more for each word."""

from collections.abc import Sequence
from itertools import takewhile

from sayso_translators.dictation.building import Surroundings
from sayso_translators.dictation.fragment import Fragment, Part
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.words import CONVERSATIONAL

ALLOWANCE = 6.0
WORD_ALLOWANCE = 2.5
ANNOUNCED_ALLOWANCE = 4.0
"""For a definition or an import, whose names are bound to be new."""
MERE_NAMES_DOUBT = 10.0
"""For words that all went into names, the first of them unknown: "start over"."""


def is_plausible(fragment: Fragment) -> bool:
    telling = len(fragment.words) - sum(word in CONVERSATIONAL for word in _before_text(fragment.words))
    allowance = ALLOWANCE + WORD_ALLOWANCE * telling + ANNOUNCED_ALLOWANCE * _is_announced(fragment.parts)
    return fragment.cost + fragment.doubt <= allowance


def doubt_of(parts: Sequence[Part], words: Sequence[str], here: Surroundings) -> float:
    """How much better whole lines must read for having the marks of talk."""
    if parts[0].kind in ("comment", "end"):
        return 0.0
    code = " ".join(part.text for part in parts)
    names = here.names_in(code)
    if names and not here.scope.has_heard_of(names[0]) and parts_of(" ".join(names)) == tuple(words):
        return MERE_NAMES_DOUBT
    if here.mentions_own_name(code):
        return 0.0
    # As the second word, "is" is more likely a sentence's verb than part of a class's name.
    swallowed = "is" in words[1:2] and "is" in parts_of(" ".join(names[:2])) and names[0][0].isupper()
    chatty = sum(word in CONVERSATIONAL for word in _before_text(words)) + 3 * swallowed
    return WORD_ALLOWANCE * chatty + ANNOUNCED_ALLOWANCE * (chatty > 0 and _is_announced(parts))


def _before_text(words: Sequence[str]) -> list[str]:
    return list(takewhile(lambda word: word not in ("string", "quote", "quotes", "comment"), words))


def _is_announced(parts: Sequence[Part]) -> bool:
    return any(part.kind in ("class", "function", "import") for part in parts)
