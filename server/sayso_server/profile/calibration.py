"""Fits recognisers to one voice, tests them on phrases that they never heard, and keeps the best if it is better."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import soxr

from sayso_recognizer.acoustic import AcousticModel
from sayso_recognizer.audio import RATE, Samples
from sayso_recognizer.endpointing import LEVEL, with_tail
from sayso_recognizer.hmm.listener import FOR_DICTATION, Listener
from sayso_recognizer.hmm.scoring import Score, scored
from sayso_recognizer.hmm.storage import save_model
from sayso_recognizer.hmm.training import Recipe, train
from sayso_recognizer.hmm.utterance import Example
from sayso_recognizer.parakeet.adaptation import Encoded, fit_adapter
from sayso_recognizer.parakeet.adapter import save_adapter
from sayso_recognizer.parakeet.model import Parakeet
from sayso_server.expectations import Expectations
from sayso_server.profile.choice import acoustic_model
from sayso_server.profile.store import Profile, Voice
from sayso_server.profile.takes import Report, Take, loudness
from sayso_server.settings import Settings
from sayso_translators.api.names import Knowledge
from sayso_translators.api.translating import Situation, Translator
from sayso_translators.expecting import expected, pronunciations

FEWEST_PHRASES = 20
TESTED_EVERY = 5
SPEEDS = (0.93, 1.0, 1.08)
"""Each phrase is also learned a little slower and faster, which makes up for there being few."""
LEAST_ERRORS_REMOVED = 2
HMM_HANDICAP = 1.5
"""An HMM hears no word outside its vocabulary, which the test does not show, so it has to win clearly."""
SOFTEST_BELOW_USUAL_DB = 20
PAUSE_MARGIN_MS = 150

LABELS = {"standard": "the standard recogniser", "adapted": "the adapted recogniser", "hmm": "an HMM of your voice"}


class _Candidate(NamedTuple):
    recognizer: str
    score: Score
    save: Callable[[], None] = lambda: None


def calibrate(takes: Sequence[Take], parakeet: Parakeet, profile: Profile, method: str, report: Report) -> Voice:
    """`method` is "adapt", "hmm" or "best"."""
    takes = _usable(takes, parakeet, report)
    # A phrase that was recorded twice is on the same side both times.
    tested = set(list(dict.fromkeys(take.words for take in takes))[TESTED_EVERY - 1 :: TESTED_EVERY])
    training, test = ([take for take in takes if (take.words in tested) == side] for side in (False, True))
    report(f"Learning from {len(training)} phrases, and testing on {len(test)} others.")
    errors = partial(_errors, test=test, words={word for take in takes for word in take.words})

    def entered(label: str, candidate: _Candidate) -> _Candidate:
        score = candidate.score
        report(
            f"{label}, with {LABELS[candidate.recognizer]}: {score.errors} errors in {score.words} words "
            f"({max(1 - score.word_error_rate, 0):.0%} accuracy)"
        )
        return candidate

    candidates = [before := entered("Before", _Candidate("standard", errors(parakeet)))]
    if earlier := _earlier(profile, parakeet, report):
        before = entered("Before", _Candidate(earlier[0], errors(earlier[1])))
    if method != "hmm":
        encoded = [
            Encoded(take.words, *parakeet.encode(soxr.resample(_samples(take), RATE * speed, RATE)))
            for take in training
            for speed in SPEEDS
        ]
        parakeet.adapter = adapter = fit_adapter(encoded, parakeet.pieces)
        save = partial(save_adapter, adapter, profile.adapter_file)
        candidates.append(entered("After", _Candidate("adapted", errors(parakeet), save)))
    if method != "adapt":
        listener = _trained(training)
        save = partial(save_model, listener.model, profile.hmm_file)
        candidates.append(entered("After", _Candidate("hmm", errors(listener), save)))

    best = min(candidates, key=_burden)
    if _burden(best) <= _burden(before) - LEAST_ERRORS_REMOVED:
        report(f"Sayso now uses {LABELS[best.recognizer]}.")
    else:
        best = before
        report(f"Nothing was clearly better, so Sayso goes on with {LABELS[best.recognizer]}.")
    voice = Voice(_pause_ms(takes, report), _most_gain_db(takes, report), best.recognizer)
    best.save()
    profile.save_voice(voice)
    return voice


def _usable(takes: Sequence[Take], parakeet: Parakeet, report: Report) -> list[Take]:
    usable = []
    for take in takes:
        if take.words and all(map(parakeet.spellings, take.words)):
            usable.append(take)
        else:
            report(f"{take.name} is left out, because its text is not English words.")
    if (count := len({take.words for take in usable})) < FEWEST_PHRASES:
        raise ValueError(f"Calibration needs {FEWEST_PHRASES} different phrases and has {count}. Nothing was changed.")
    return usable


def _earlier(profile: Profile, parakeet: Parakeet, report: Report) -> tuple[str, AcousticModel] | None:
    """The result of an earlier calibration, which a new one has to beat."""
    try:
        recognizer = profile.voice().recognizer
        return None if recognizer == "standard" else (recognizer, acoustic_model(Settings(), profile, lambda: parakeet))
    except (OSError, ValueError) as error:
        report(f"The earlier calibration will be replaced: {error}")
        return None


def _trained(takes: Sequence[Take]) -> Listener:
    recipe = Recipe()
    examples = [Example(take.name, take.words, recipe.front_end.features(_samples(take))) for take in takes]
    lexicon = {word: list(pronunciations(word)) for take in takes for word in take.words}
    return Listener(train(examples, lexicon, recipe, lambda line: None), FOR_DICTATION, pronunciations)


def _errors(model: AcousticModel, test: Sequence[Take], words: set[str]) -> Score:
    """With the search that dictation uses, where the phrases' words stand for the names in scope."""
    knowledge, expectations = Knowledge(), Expectations(model)
    knowledge.set_vocabulary({word: [(word,)] for word in sorted(words)})
    decoder = expectations.decoder(expectations.context(expected(Translator(knowledge), Situation(None))))
    heard = (decoder.search(model.costs(_samples(take))) for take in test)
    return scored((take.words, found[0].words if found else ()) for take, found in zip(test, heard, strict=True))


def _samples(take: Take) -> Samples:
    return with_tail(take.speech.samples, take.speech.quiet)


def _burden(candidate: _Candidate) -> float:
    return candidate.score.errors * (HMM_HANDICAP if candidate.recognizer == "hmm" else 1)


def _pause_ms(takes: Sequence[Take], report: Report) -> int:
    """Long enough that nine phrases in ten would not have been cut in two."""
    longest = [max((end - start for start, end in take.speech.lulls), default=0) for take in takes]
    needed = round((np.percentile(longest, 90) * 1000 / RATE + PAUSE_MARGIN_MS) / 50) * 50
    pause = int(np.clip(needed, Settings.pause_ms, 3000))
    report(f"A pause of {pause} ms ends an utterance.")
    return pause


def _most_gain_db(takes: Sequence[Take], report: Report) -> int:
    """Enough to detect this voice when it is soft, and no more, so that distant voices stay faint."""
    voice, room = np.median([loudness(take) for take in takes], axis=0)
    report(f"Your voice peaks at {voice:.0f} dB, and the room is at {room:.0f} dB.")
    if voice - room < 20:
        report("That is little above the room. A closer microphone would help.")
    if np.mean([(np.abs(take.speech.samples) > 0.99).mean() for take in takes]) > 0.001:
        report("The sound is clipped. Turn the microphone's level down.")
    return int(np.clip(round(20 * np.log10(LEVEL) - voice + SOFTEST_BELOW_USUAL_DB), 0, 60))
