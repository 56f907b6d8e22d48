"""What the wording alone suggests that an utterance is: talk, a request, or code of some form."""

import math
import re
from functools import lru_cache

from sayso_translators.core.language import Language
from sayso_translators.dictation.clues import familiar, pause_clues, utterance_clues
from sayso_translators.dictation.fragment import Part
from sayso_translators.grammar.lattice import Words
from sayso_translators.scoring.network import Network, network

TALK, REQUEST, CODE = "talk", "request", "code"
GOES_ON = "goes on"
FLOOR = 1e-5

_ASSIGNS = re.compile(r"[^(\"']* [-+*/|&]?= ")


class Intent:
    """Each answer is a surprise in nats."""

    def __init__(self, shares: dict[str, float]) -> None:
        self._shares = shares
        self._code = sum(share for label, share in shares.items() if label.startswith(CODE))

    def surprise(self, *kinds: str) -> float:
        """That it is any of these kinds."""
        return -math.log(FLOOR + sum(self._code if kind == CODE else self._shares[kind] for kind in kinds))

    def surprise_at(self, form: str) -> float:
        """That code has this form. Nothing is known of a form that the fit never met."""
        share = self._shares.get(f"{CODE} {form}")
        return 1 if share is None else -math.log(share / (self._code + FLOOR / 100) + FLOOR * 200)


def intent_of(words: Words) -> Intent:
    return _intent(words, network("intent"))


def form_of(part: Part, language: Language) -> str:
    """What sort of line some code is, in terms that hold for any language."""
    if part.kind in ("import", "function", "class", "decorator"):
        return part.kind
    if _ASSIGNS.match(part.text) and "\n" not in part.text:
        return "assignment"
    first = re.split(r"\W", part.text, maxsplit=1)[0]
    return first if first in language.keywords else "field" if part.kind == "field" else "expression"


def odds_against_going_on(before: Words, after: Words) -> float:
    """In nats, that the words after a pause are something new."""
    pauses = network("pauses")
    shares = pauses.probabilities([pause_clues(familiar(before, pauses.clues), familiar(after, pauses.clues))])[0]
    share = float(shares[pauses.labels[GOES_ON]])
    return math.log((1 - share + FLOOR) / (share + FLOOR))


@lru_cache(maxsize=64)
def _intent(words: Words, intents: Network) -> Intent:
    shares = intents.probabilities([utterance_clues(familiar(words, intents.clues))])[0]
    return Intent(dict(zip(intents.labels, shares.tolist(), strict=True)))
