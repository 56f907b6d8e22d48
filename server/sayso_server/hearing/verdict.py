"""What a transcript means, and whether that is clear enough to act on before the utterance is over."""

from typing import NamedTuple

from sayso_server.dialogue.utterance import Utterance
from sayso_server.editor import Refusal
from sayso_server.hearing.transcriber import Transcript
from sayso_server.hearing.weighing import Circumstances, candidates_for, readings_of
from sayso_server.limits import check_words
from sayso_translators.api.documents import Words
from sayso_translators.api.translating import Reading, Situation, Translator
from sayso_translators.expecting import weight


class Verdict(NamedTuple):
    readings: list[Reading]
    """Best first; none for talk and noise."""
    heard: Words = ()

    @property
    def is_sure_early(self) -> bool:
        return bool(self.readings) and self.readings[0].probability >= weight("hearing.sure_early")

    @property
    def may_stand(self) -> bool:
        """Whether its edit is in place already."""
        return self.is_sure_early and self.readings[0].may_act_early


async def verdict_on(
    transcript: Transcript, settled: Words, circumstances: Circumstances, utterance: Utterance
) -> Verdict:
    heard = settled + transcript.plain

    def read(translator: Translator, situation: Situation) -> list[Reading]:
        try:
            check_words(heard)
            return readings_of(candidates_for(transcript, settled, circumstances, translator, situation))
        except (Refusal, RecursionError):
            return utterance.readings(heard)  # The dialogue says which limit was passed.

    return Verdict(await utterance.consult(read), heard)
