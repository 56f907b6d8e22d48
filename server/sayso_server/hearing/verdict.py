"""What a transcript means, and whether that is clear enough to act on before the utterance is over."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from sayso_server.dialogue.utterance import Utterance
from sayso_server.editor import Refusal
from sayso_server.hearing.guesses import guesses_in
from sayso_server.hearing.transcriber import Transcript
from sayso_server.hearing.weighing import Candidate, Circumstances, rounds_of
from sayso_server.limits import check_words
from sayso_translators.api.documents import Words
from sayso_translators.api.translating import Reading, Situation, Translator, decided, with_probabilities
from sayso_translators.expecting import weight

Enough = Callable[[float], bool]
"""Whether to read no more guesses, when the likeliest meaning has this probability."""


class Verdict(NamedTuple):
    readings: list[Reading]
    """Best first; none for talk and noise."""
    heard: Words = ()

    @property
    def is_sure(self) -> bool:
        return bool(self.readings) and self.readings[0].does_something and self.readings[0].is_sure

    @property
    def is_sure_early(self) -> bool:
        """Whether to act although the end of the last word has not been heard."""
        return self.is_sure and self.readings[0].probability >= weight("hearing.sure_early")

    @property
    def may_stand(self) -> bool:
        """Whether it is an edit that is made before the pause."""
        return self.is_sure and self.readings[0].may_act_early


async def verdict_on(
    transcript: Transcript,
    settled: Words,
    circumstances: Circumstances,
    utterance: Utterance,
    is_enough: Enough,
    is_wanted: Callable[[], bool] = lambda: True,
) -> Verdict:
    """Raises `InterruptedError` as soon as it is no longer wanted."""
    heard = settled + transcript.plain

    def judge(translator: Translator, situation: Situation) -> list[Reading]:
        def read(words: Words) -> list[Reading]:
            if not is_wanted():
                raise InterruptedError
            return translator.candidates(words, situation)

        try:
            check_words(heard)
            guesses = guesses_in(transcript, settled) if heard else []
            return decided(_read_until(is_enough, rounds_of(guesses, circumstances, read, situation)))
        except (Refusal, RecursionError):
            return utterance.readings(heard)  # The dialogue says which limit was passed.

    # Ignored words may prove to be the start of a line, which needs them with the file's names in them.
    return Verdict(await utterance.consult(judge), heard and settled + transcript.best_words)


def once_clear(probability: float) -> bool:
    """Most utterances are clear from their first guess, so the others cost no time."""
    return probability >= weight("hearing.clear")


def _read_until(is_enough: Enough, rounds: Iterable[list[Candidate]]) -> list[Reading]:
    readings: list[Reading] = []
    for candidates in rounds:
        readings = [candidate.reading for candidate in candidates]
        if is_enough(with_probabilities(readings)[0].probability):
            break
    return readings
