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
    def is_sure_early(self) -> bool:
        return self._probability >= weight("hearing.sure_early")

    @property
    def is_clear(self) -> bool:
        """Whether a command that has waited for the pause is not worth hearing again."""
        return self._probability >= weight("hearing.clear")

    @property
    def may_stand(self) -> bool:
        """Whether its edit is in place already."""
        return self.is_sure_early and self.readings[0].may_act_early

    @property
    def _probability(self) -> float:
        return self.readings[0].probability if self.readings else 0


async def verdict_on(
    transcript: Transcript,
    settled: Words,
    circumstances: Circumstances,
    utterance: Utterance,
    is_enough: Enough,
) -> Verdict:
    heard = settled + transcript.plain

    def read(translator: Translator, situation: Situation) -> list[Reading]:
        try:
            check_words(heard)
            guesses = guesses_in(transcript, settled) if heard else []
            return decided(_read_until(is_enough, rounds_of(guesses, circumstances, translator, situation)))
        except (Refusal, RecursionError):
            return utterance.readings(heard)  # The dialogue says which limit was passed.

    return Verdict(await utterance.consult(read), heard)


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
