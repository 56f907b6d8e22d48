"""Adds what was heard to the translator's candidates, so that one probability covers both sound and meaning."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from sayso_recognizer.search import Hypothesis
from sayso_server.hearing.transcriber import Transcript
from sayso_translators.api.documents import Words
from sayso_translators.api.translating import Reading, Situation, Translator, cost_of_any, decided
from sayso_translators.expecting import HESITATIONS, in_dictionary, weight, word_list

Features = Mapping[str, float]
"""How much of each feature in `scoring/features/hearing.toml` something has."""

MOST_RIVALS, WORDS_OF_RIVALS = 5, 60
"""Rivals make a parse several times slower, so a long utterance gets fewer."""
MOST_PARSES = 6
WORDS_READ_AGAIN = 8
"""After the first parse, others may take so many words in all."""


class Circumstances(NamedTuple):
    certainty: float
    """Silero's, that this is speech."""
    talk_before: float
    """From 1 just after several words of talk, fading to 0."""


class Candidate(NamedTuple):
    reading: Reading
    features: Features

    @property
    def cost(self) -> float:
        return _cost(self.features)


def readings_of(candidates: Sequence[Candidate]) -> list[Reading]:
    """Best first; none for talk and noise."""
    return decided([replace(candidate.reading, cost=candidate.cost) for candidate in candidates])


def candidates_for(
    transcript: Transcript, settled: Words, circumstances: Circumstances, translator: Translator, situation: Situation
) -> list[Candidate]:
    """`settled` came before the transcript."""
    guesses = _guesses(transcript, settled)
    if not guesses or not (settled or transcript.plain):
        return []

    def read(words: Words, rivals: Sequence[Words]) -> dict[Words, list[Candidate]]:
        """The candidates, by the guess whose words they took."""
        least = _cost(guesses[words])
        detours = {one: (_cost(guesses[one]) - least) / weight("hearing.meaning") for one in (words, *rivals)}
        readings = translator.candidates(words, situation, [*detours.items()][1:]) if words else []
        found: dict[Words, list[Candidate]] = {}
        sourced = _of_the_same_kind([(reading, _source_of(reading, detours)) for reading in readings], words)
        total = cost_of_any([reading for reading, _ in sourced]) if sourced else 0
        for reading, source in sourced or [(_nothing(words, situation, "talk"), words)]:
            meaning = {"meaning": reading.cost - detours[source] - total, "strangeness": max(total, 0)}
            doubts = _doubts(reading, guesses[source], circumstances)
            found.setdefault(source, []).append(Candidate(reading, {**guesses[source], **meaning, **doubts}))
        return found

    # One parse reads the rivals too. But a rival is only another kind of utterance if it is read by itself.
    best, *others = guesses
    rivals = others[: min(MOST_RIVALS, WORDS_OF_RIVALS // max(len(best), 1))]
    found = read(best, [words for words in rivals if words])
    spent = 0
    for words in others[: MOST_PARSES - 1]:
        to_beat = min((one.cost for own in found.values() for one in own if one.reading.does_something), default=None)
        spent += len(words)
        is_hopeless = to_beat is not None and _cost(guesses[words]) > to_beat + weight("hearing.worth_reading_again")
        if spent > WORDS_READ_AGAIN or is_hopeless:
            break
        found |= read(words, ())
    candidates = [candidate for own in found.values() for candidate in own]
    return [*candidates, *_unheard(min(candidates, key=lambda one: one.cost), best, circumstances, situation)]


def _source_of(reading: Reading, guesses: Iterable[Words]) -> Words:
    return min(guesses, key=lambda one: Levenshtein.distance(one, reading.words + reading.rest))


def _of_the_same_kind(sourced: list[tuple[Reading, Words]], words: Words) -> list[tuple[Reading, Words]]:
    """Commands cost less than code, so a rival that is one would drown words that are good code as they are."""
    own = min((one for one, source in sourced if source == words), key=lambda one: one.cost, default=None)
    is_code = own is not None and own.does_something and not own.is_command
    return [(one, source) for one, source in sourced if not (is_code and one.is_command and source != words)]


def _guesses(transcript: Transcript, settled: Words) -> dict[Words, Features]:
    """The distinct word sequences that are worth reading, best first."""
    heard = [(found, _heard(found, transcript.plain, by_sound=False)) for found in transcript.hypotheses]
    heard += [(found, _heard(found, transcript.plain, by_sound=True)) for found in transcript.by_sound]
    heard.sort(key=lambda pair: _cost(pair[1]))
    guesses: dict[Words, Features] = {}
    for found, features in heard:
        if _cost(features) <= _cost(heard[0][1]) + weight("hearing.worth_reading"):
            guesses.setdefault(settled + tuple(word for word in found.words if word not in HESITATIONS), features)
    return guesses


def _heard(found: Hypothesis, plain: Words, by_sound: bool) -> Features:
    return {
        "misfit": found.acoustic,
        "unexpected": found.language,
        "word": len(found.words),
        "non_word": sum(not in_dictionary(word) for word in found.new),
        "by_sound": by_sound,
        "no_word": HESITATIONS.issuperset(found.words),
        "cut_word": _cut_words(found.words, plain),
    }


def _cut_words(words: Words, plain: Words) -> int:
    """How many of the model's English words were cut up with a stray letter left over, as in "ta x"."""
    if not any(
        len(word) == 1 and word not in plain and word not in word_list("expecting.letters_that_are_words")
        for word in words
    ):
        return 0
    whole = [word for word in plain if len(word) > 2 and in_dictionary(word) and word in "".join(words)]
    return sum(word not in " ".join(words) and " ".join(word) not in " ".join(words) for word in whole)


def _doubts(reading: Reading, heard: Features, circumstances: Circumstances) -> Features:
    if reading.stands_for == "talk":
        return {"talk": 1, **_for_talk(heard, circumstances)}
    if not reading.does_something:
        return {"not_understood": 1}
    return {"command": reading.is_command, "misfit_of_destruction": heard["misfit"] * reading.destructive}


def _for_talk(heard: Features, circumstances: Circumstances) -> Features:
    words = max(heard["word"], 1)
    return {
        "talk_misfit": heard["misfit"],
        "talk_uncertainty": 1 - circumstances.certainty,
        "talk_before": circumstances.talk_before,
        "talk_before_few_words": circumstances.talk_before / words,
        "talk_few_words": 1 / words,
    }


def _unheard(best: Candidate, words: Words, circumstances: Circumstances, situation: Situation) -> Iterator[Candidate]:
    """What the search did not find may have been said instead of the best candidate, to Sayso or not."""
    heard = {name: best.features[name] for name in (*_heard(Hypothesis((), 0, 0), (), False), "meaning", "strangeness")}
    kind = "unknown_request" if best.reading.is_command else "unknown_code"
    doubts = {f"misheard_{name}": heard[name] for name in ("misfit", "word", "non_word", "by_sound")}
    yield Candidate(_nothing(words, situation, kind), {**heard, "misheard": 1, **doubts})
    yield Candidate(_nothing(words, situation, "talk"), {**heard, "other_sound": 1, **_for_talk(heard, circumstances)})


def _nothing(words: Words, situation: Situation, kind: str) -> Reading:
    return Reading(words, 0, situation.document, situation.memory, stands_for=kind)


def _cost(features: Features) -> float:
    return sum(weight(f"hearing.{name}") * amount for name, amount in features.items())
