"""The words that a phrase is said with, for matching and for the recogniser."""

from collections.abc import Iterable
from functools import lru_cache

from sayso_translators.core.actions import Words
from sayso_translators.speech.numbers import spoken_digits
from sayso_translators.speech.signs import CODE_SIGNS
from sayso_translators.speech.words import words_of
from sayso_translators.user_commands.command import Choice, Either, Number, Part, Phrase
from sayso_translators.user_commands.evaluation import spoken_side

MOST_WAYS = 24
"""A phrase that can be said in more ways reaches the recogniser in pieces."""


@lru_cache(maxsize=50_000)
def ways_to_say(written: str) -> tuple[Words, ...]:
    """For a word or quoted words of a phrase. A sign is said by any of its names."""
    names = () if written[:1].isalnum() else tuple(name for name, sign in CODE_SIGNS.items() if sign == written)
    return names or (spelled_out(words_of(spoken_side(written))),)


def spelled_out(words: Words) -> Words:
    return tuple(
        spoken for word in words for spoken in (spoken_digits(word) if word.isascii() and word.isdigit() else (word,))
    )


def runs_of(phrases: Iterable[Phrase]) -> list[Words]:
    """The runs of words in some phrases, as long as numbers, dictation and long lists allow."""
    runs = _Runs()
    for phrase in phrases:
        runs.add(phrase)
    return [run for run in runs.found if run]


class _Runs:
    def __init__(self) -> None:
        self.found: dict[Words, None] = {}
        self._ways: dict[Part, list[Words] | None] = {}

    def add(self, phrase: Phrase) -> None:
        self.found.update(dict.fromkeys(self._whole(phrase) or ()))

    def _whole(self, phrase: Phrase) -> list[Words] | None:
        """Every way to say a phrase. If it has to be cut, the pieces are kept and the result is None."""
        ways: list[Words] = [()]
        is_whole = True
        for part in phrase:
            endings = self._ways_of(part)
            if endings is None or len(ways) * len(endings) > MOST_WAYS:
                self.found.update(dict.fromkeys(ways))
                ways, is_whole = [()], False
            ways = [way + ending for way in ways for ending in endings or [()]]
        if is_whole:
            return ways
        self.found.update(dict.fromkeys(ways))
        return None

    def _ways_of(self, part: Part) -> list[Words] | None:
        if isinstance(part, str):
            return list(ways_to_say(part))
        if part not in self._ways:
            self._ways[part] = None
            if isinstance(part, Number):
                self.found.update(dict.fromkeys(way for word in part.spoken for way in ways_to_say(word)))
            elif isinstance(part, Choice | Either):
                phrases = part.phrases if isinstance(part, Either) else [option.phrase for option in part.options]
                each = [self._whole(phrase) for phrase in phrases]
                ways = [way for some in each for way in some or ()]
                if None in each or len(ways) > MOST_WAYS:
                    self.found.update(dict.fromkeys(ways))
                else:
                    self._ways[part] = ways
        return self._ways[part]
