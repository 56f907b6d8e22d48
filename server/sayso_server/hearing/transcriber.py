"""The work that runs on the recognition thread: audio goes in, and the words that it may hold come out."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from sayso_recognizer.acoustic import AcousticModel
from sayso_recognizer.audio import Samples
from sayso_recognizer.endpointing import with_tail
from sayso_recognizer.parakeet.model import Parakeet
from sayso_recognizer.search import Decoder, Hypothesis, Lexicon
from sayso_recognizer.sounds import Sounds
from sayso_server.expectations import Context, Expectations
from sayso_translators.api.documents import Words
from sayso_translators.expecting import pronunciations, weight

HYPOTHESES, HYPOTHESES_BY_SOUND = 60, 12

_beside = ThreadPoolExecutor(1, "search")
"""The two searches run side by side."""


class Transcript(NamedTuple):
    hypotheses: list[Hypothesis]
    """Best first."""
    by_sound: list[Hypothesis]
    """What only sounds like the words that the model wrote."""
    plain: Words
    """What the model hears when it expects nothing."""
    confidence: float = 1
    """The model's, in the one of those words that it doubts most."""

    @property
    def best_words(self) -> Words:
        return self.hypotheses[0].words if self.hypotheses else self.plain


class Decoders(NamedTuple):
    direct: Decoder
    by_sound: Decoder | None
    """Only a model that writes letters needs one."""


class Transcriber:
    def __init__(self, model: AcousticModel) -> None:
        self.model = model
        self.expectations = Expectations(model)
        self._sounds = Sounds(pronunciations)
        self._pronounced = Lexicon(self._sounds)

    def decoders(self, context: Context) -> Decoders:
        direct = self.expectations.decoder(context)
        return Decoders(direct, direct.spelled_by(self._pronounced) if isinstance(self.model, Parakeet) else None)

    def transcribe(self, samples: Samples, quiet: int, decoders: Decoders) -> Transcript:
        costs = self.model.costs(with_tail(samples, quiet))
        if not (isinstance(self.model, Parakeet) and decoders.by_sound):
            hypotheses = decoders.direct.search(costs, HYPOTHESES)
            return Transcript(hypotheses, [], hypotheses[0].words if hypotheses else ())
        direct = _beside.submit(decoders.direct.search, costs, HYPOTHESES)
        written, by_sound = self.model.written(costs), []
        confidence = min((word.confidence for word in written), default=1)
        if confidence < weight("hearing.confident"):
            by_sound = decoders.by_sound.search(self._sounds.costs(written), HYPOTHESES_BY_SOUND)
        return Transcript(direct.result(), by_sound, tuple(word.text for word in written), confidence)

    def interrupt(self, decoders: Decoders) -> None:
        """Make a transcription that is under way on another thread raise `InterruptedError`."""
        for decoder in filter(None, decoders):
            decoder.interrupt()
        if isinstance(self.model, Parakeet):
            self.model.interrupt()
