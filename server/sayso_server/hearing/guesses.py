"""Ranks the word sequences that the searches found by their sound alone, before any of them is read."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from sayso_recognizer.search import Hypothesis
from sayso_server.hearing.transcriber import Transcript
from sayso_translators.api.documents import Words
from sayso_translators.expecting import HESITATIONS, in_dictionary, weight, word_list

Features = Mapping[str, float]
"""How much of each feature in `scoring/features/hearing.toml` something has."""


class Guess(NamedTuple):
    words: Words
    features: Features
    cost: float
    turn: float = 0
    """Guesses are read in the order of this cost."""


def cost_of(features: Features) -> float:
    return sum(weight(f"hearing.{name}") * amount for name, amount in features.items())


def guesses_in(transcript: Transcript, settled: Words) -> list[Guess]:
    """Those that are worth reading, in the order in which to read them. `settled` came before the transcript."""
    found = [_guess(one, transcript.plain, settled, by_sound=False) for one in transcript.hypotheses]
    found += [_guess(one, transcript.plain, settled, by_sound=True) for one in transcript.by_sound]
    distinct: dict[Words, Guess] = {}
    for guess in sorted(found, key=lambda guess: guess.cost):
        distinct.setdefault(guess.words, guess)

    # "par ams" seldom means anything that "params" does not, so other words come before other spacings.
    spacings = Counter[str]()
    ranked = []
    for words, guess in distinct.items():
        ranked.append(guess._replace(turn=guess.cost + weight("hearing.other_spacing") * spacings["".join(words)]))
        spacings["".join(words)] += 1
    ranked.sort(key=lambda guess: guess.turn)
    return [guess for guess in ranked if guess.turn <= ranked[0].turn + weight("hearing.worth_reading")]


def _guess(found: Hypothesis, plain: Words, settled: Words, by_sound: bool) -> Guess:
    features = {
        "misfit": found.acoustic,
        "unexpected": found.language,
        "word": len(found.words),
        "letter": sum(map(len, found.words)),
        "non_word": sum(not in_dictionary(word) for word in found.new),
        "by_sound": by_sound,
        "no_word": HESITATIONS.issuperset(found.words),
        "cut_word": _cut_words(found.words, plain),
    }
    words = settled + tuple(word for word in found.words if word not in HESITATIONS)
    return Guess(words, features, cost_of(features))


def _cut_words(words: Words, plain: Words) -> int:
    """How many of the model's English words were cut up with a stray letter left over, as in "ta x"."""
    if not any(
        len(word) == 1 and word not in plain and word not in word_list("expecting.letters_that_are_words")
        for word in words
    ):
        return 0
    whole = [word for word in plain if len(word) > 2 and in_dictionary(word) and word in "".join(words)]
    return sum(word not in " ".join(words) and " ".join(word) not in " ".join(words) for word in whole)
