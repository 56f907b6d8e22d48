"""Reads "yes", "no" and a bare number. They are outside the grammar, since at any other time they are code or talk."""

from collections.abc import Sequence
from itertools import dropwhile

from sayso_translators.core.actions import Action, Choose, Decline, Words
from sayso_translators.reading import Reading, Situation
from sayso_translators.speech.numbers import ordinal, whole_number
from sayso_translators.speech.pronunciation import homophones
from sayso_translators.speech.wording import phrase_list, word_list

_YES, _NO = phrase_list("answers.yes"), phrase_list("answers.no")
_EXPECTED = tuple(sorted(_YES | _NO))


class Answers:
    """A reader, like the user's own commands."""

    def read(self, words: Words, situation: Situation) -> list[Reading]:
        action = _answer(words, situation) if situation.choices else None
        if action is None:
            return []
        # What is proposed may destroy something, so "yes" must be heard as surely as a deletion.
        is_risky = situation.is_asked and isinstance(action, Choose)
        return [
            Reading(words, 0, situation.document, situation.memory, (action,), is_command=True, destructive=is_risky)
        ]

    def phrases(self, situation: Situation) -> Sequence[Words]:
        return _EXPECTED if situation.is_asked else ()


def _answer(words: Words, situation: Situation) -> Action | None:
    said = words[:-1] if words[-1] in word_list("answers.after") else words
    if situation.is_asked and {said, words} & _NO:
        return Decline()
    if situation.is_asked and said in _YES:
        return Choose(1)
    number = _number(tuple(dropwhile(word_list("answers.before").__contains__, said)))
    return Choose(number) if number and number <= situation.choices else None


def _number(words: Words) -> int | None:
    """From "two", "the second one", or a word that only sounds like a number."""
    if not words:
        return None
    if whole_number(words[1:] or ["one"]) == 1 and (place := ordinal(words[0])):
        return place
    alike = [[word] for word in homophones(words[0])] if len(words) == 1 else []
    return next(filter(None, map(whole_number, [list(words), *alike])), None)
