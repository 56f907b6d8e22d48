"""Says utterances to a translator, keeping its memory and clipboard between them."""

from dataclasses import replace

from sayso_translators.core.actions import Copy
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from sayso_translators.translator import Translator
from tests.marked import MARK, document_from, marked

TRANSLATOR = Translator(Knowledge())


def readings_of(say, before="", language="python", **circumstances):
    """The readings of the last utterance. A semicolon separates utterances."""
    situation = Situation(document_from(before, language), **circumstances)
    *earlier, last = say.split(";")
    for utterance in earlier:
        reading = TRANSLATOR.translate(words_of(utterance), situation)[0]
        assert not reading.failure
        copies = [action.text for action in reading.actions if isinstance(action, Copy)]
        situation = replace(reading.after(situation), clipboard=copies[-1] if copies else situation.clipboard)
    return TRANSLATOR.translate(words_of(last), situation)


def check(say, before, after, language="python", **circumstances):
    """The selection counts only if `after` marks one."""
    reading = readings_of(say, before, language, **circumstances)[0]
    result = reading.failure or (marked(reading.document) if MARK in after else reading.document.text)
    assert result == after, repr(result)
