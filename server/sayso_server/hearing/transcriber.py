"""The work that runs on the recognition thread: audio goes in, and the words that it may hold come out."""

from collections.abc import Callable
from typing import NamedTuple

from sayso_recognizer.acoustic import AcousticModel
from sayso_recognizer.audio import Samples
from sayso_recognizer.endpointing import with_tail
from sayso_recognizer.parakeet.model import Parakeet
from sayso_recognizer.search import Decoder, Hypothesis, score
from sayso_server.expectations import Expectations
from sayso_translators.core.actions import Words
from sayso_translators.expecting import in_dictionary, sound_alikes

CANDIDATES = 60
NON_WORD_COST, NON_WORD_LETTER_COST = 3.0, 0.5


class Transcript(NamedTuple):
    candidates: list[Hypothesis]
    plain: Words
    """What the model hears when it expects nothing."""
    score: Callable[[Words], float]
    """The acoustic cost of any words."""


class Transcriber:
    def __init__(self, model: AcousticModel) -> None:
        self.model = model
        self.expectations = Expectations(model)

    def transcribe(self, samples: Samples, quiet: int, decoder: Decoder) -> Transcript:
        costs = self.model.costs(with_tail(samples, quiet))
        candidates = sorted(map(_doubting_non_words, decoder.search(costs, CANDIDATES)), key=lambda found: found.cost)
        plain = self.model.plain_words(costs) if isinstance(self.model, Parakeet) else None
        if plain is None:
            plain = candidates[0].words if candidates else ()
        return Transcript(candidates, plain, lambda words: score(costs, self.model, words, sound_alikes))

    def interrupt(self) -> None:
        if isinstance(self.model, Parakeet):
            self.model.interrupt()


def _doubting_non_words(found: Hypothesis) -> Hypothesis:
    """The search spells new words freely. One that is not English is more often two words, or a name, misheard."""
    doubt = sum(NON_WORD_COST + NON_WORD_LETTER_COST * len(word) for word in found.new if not in_dictionary(word))
    return found._replace(language=found.language + doubt)
