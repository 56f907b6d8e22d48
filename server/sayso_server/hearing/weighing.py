"""Adds what was heard to the translator's candidates, so that one probability covers both sound and meaning."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sayso_server.hearing.guesses import Features, Guess, cost_of
from sayso_translators.api.documents import Words
from sayso_translators.api.translating import Reading, Situation, cost_of_any
from sayso_translators.expecting import weight

MOST_WORDS_READ, WORDS_PER_GUESS = 120, 4
"""Reading takes time, so a long utterance gets fewer guesses. Each counts as so many words more than it has."""

Read = Callable[[Words], list[Reading]]
"""Gives the translator's candidates for some words."""


class Circumstances(NamedTuple):
    certainty: float
    """Silero's, that this is speech."""
    talk_before: float
    """From 1 just after several words of talk, fading to 0."""
    confidence: float = 1
    """The speech model's, in the word that it doubts most."""


class Candidate(NamedTuple):
    reading: Reading
    """Its cost is that of the features."""
    features: Features
    guess: Guess


def rounds_of(
    guesses: Sequence[Guess], circumstances: Circumstances, read: Read, situation: Situation
) -> Iterator[list[Candidate]]:
    """Reads one guess after another, and gives all the candidates so far whenever no close rival is unread."""
    found: list[Candidate] = []
    spent = 0
    for index, guess in enumerate(guesses):
        readings = read(guess.words) if guess.words else []
        readings = readings or [_nothing(guess.words, situation, "talk")]
        total = cost_of_any(readings)
        of_guess = _of_all_readings(readings, total)
        # A refusal quotes the words, so only those that were most likely said are refused.
        for reading in (one for one in readings if index == 0 or one.does_something or one.stands_for == "talk"):
            features = {**of_guess, "meaning": reading.cost - total, **_doubts(reading, guess, total, circumstances)}
            found.append(_candidate(reading, guess, features))
        best = min(found, key=lambda candidate: candidate.reading.cost)
        spent += len(guess.words) + WORDS_PER_GUESS
        lead = min([weight("hearing.full_lead"), *(one.turn - best.guess.cost for one in guesses[index + 1 :])])
        if lead >= weight("hearing.least_lead") or spent >= MOST_WORDS_READ:
            yield [*found, *_unheard(best, guesses[0].words, lead, circumstances, situation)]
        if spent >= MOST_WORDS_READ:
            return


def _of_all_readings(readings: Sequence[Reading], total: float) -> Features:
    """These weigh one guess against another, and leave the odds among its own readings as if it were typed."""
    command = sum(math.exp(total - one.cost) for one in readings if one.is_command and one.does_something)
    # The manual's commands cost less than nothing, which is no reason to hear one in words that are good code.
    strangeness = total - command * min(total, 0)
    return {"strangeness": strangeness, "command_strangeness": command * max(total, 0)}


def _doubts(reading: Reading, guess: Guess, strangeness: float, circumstances: Circumstances) -> Features:
    if reading.stands_for == "talk":
        return {"talk": 1, "talk_strangeness": strangeness, **_for_talk(guess, circumstances)}
    return {"misfit_of_destruction": guess.features["misfit"] * reading.destructive}


def _for_talk(guess: Guess, circumstances: Circumstances) -> Features:
    words = max(len(guess.words), 1)
    return {
        "talk_misfit": guess.features["misfit"],
        "talk_uncertainty": 1 - circumstances.certainty,
        "talk_before": circumstances.talk_before,
        "talk_before_few_words": circumstances.talk_before / words,
        "talk_few_words": 1 / words,
    }


def _unheard(
    best: Candidate, words: Words, lead: float, circumstances: Circumstances, situation: Situation
) -> Iterator[Candidate]:
    """Words that have not been read may have been said instead of the best candidate's, to Sayso or not."""
    guess = best.guess
    meaning = {name: best.features[name] for name in ("meaning", "strangeness", "command_strangeness")}
    doubts = {
        "misheard": 1,
        "misheard_misfit": guess.features["misfit"],
        "misheard_strangeness": best.features["strangeness"] / max(len(guess.words), 1),
        "misheard_doubt": 1 - circumstances.confidence,
        "misheard_lead": lead,
    }
    kind = "unknown_request" if best.reading.is_command else "unknown_code"
    yield _candidate(_nothing(words, situation, kind), guess, {**meaning, **doubts})
    for_talk = {**meaning, "other_sound": 1, **_for_talk(guess, circumstances)}
    yield _candidate(_nothing(words, situation, "talk"), guess, for_talk)


def _candidate(reading: Reading, guess: Guess, features: Features) -> Candidate:
    return Candidate(replace(reading, cost=guess.cost + cost_of(features)), {**guess.features, **features}, guess)


def _nothing(words: Words, situation: Situation, kind: str) -> Reading:
    return Reading(words, 0, situation.document, situation.memory, stands_for=kind)
