"""Says utterances in turn, as a user would."""

from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from tests.translators.commands.saying import TRANSLATOR


def after_saying(utterances, document):
    """Talk, and an utterance that fails, change nothing."""
    situation = Situation(document)
    for utterance in utterances:
        readings = TRANSLATOR.translate(words_of(utterance), situation)
        if readings and not readings[0].failure:
            situation = readings[0].after(situation)
    return situation.document
