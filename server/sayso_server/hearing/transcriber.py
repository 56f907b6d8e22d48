"""The work that runs on the recognition thread: audio goes in, and the words that it may hold come out."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sayso_recognizer.acoustic import AcousticModel
from sayso_recognizer.audio import RATE, Samples
from sayso_recognizer.parakeet.model import Parakeet
from sayso_recognizer.search import Decoder, Hypothesis, score
from sayso_server.hearing.expectations import Expectations, sound_alikes
from sayso_translators.core.actions import Words
from sayso_translators.speech.pronunciation import in_dictionary

CANDIDATES = 60
NON_WORD_COST, NON_WORD_LETTER_COST = 3.0, 0.5
TAIL = RATE * 16 // 100
"""The model expects some quiet after the last word. What has not been heard yet is made up."""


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


def with_tail(samples: Samples, quiet: int) -> Samples:
    """The samples, with exactly `TAIL` of quiet at their end. The room's own tone fills what is missing."""
    if quiet >= TAIL:
        return samples[: len(samples) - quiet + TAIL]
    step = RATE // 25
    steps = samples[: len(samples) // step * step].reshape(-1, step)
    tone = steps[steps.std(axis=1).argmin()]
    return np.concatenate([samples, np.resize(np.concatenate([tone, tone[::-1]]), TAIL - quiet)])
