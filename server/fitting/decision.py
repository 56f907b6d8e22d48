"""Fits the weights in `scoring/features/hearing.toml` to some spoken suites, and reports on others.

Run it in the project's root, after the translators' own fit: `python server/fitting/decision.py --data FOLDER`.
The speech model's output is kept in the user's cache folder, so only the first run needs it.
"""

import argparse
import asyncio
import hashlib
import pickle
import re
import sys
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import AsyncMock, patch

import numpy as np
from platformdirs import user_cache_path
from scipy.optimize import minimize

from sayso_recognizer.parakeet.model import Parakeet
from sayso_server.assembly import Assembly
from sayso_server.buffer import Buffer
from sayso_server.hearing import verdict, weighing
from sayso_server.hearing.open_utterance import OpenUtterance
from sayso_server.hearing.weighing import Candidate
from sayso_translators.core import registry
from sayso_translators.core.document import Document, Span
from sayso_translators.deciding.probabilities import decided
from sayso_translators.reading import Reading, Situation
from sayso_translators.scoring import weights
from sayso_translators.speech.words import words_of

FEATURES = Path(weights.__file__).with_name("features") / "hearing.toml"
NOT_FITTED = "# Not fitted"
CACHE = user_cache_path("sayso-fitting")
PULL = 1
"""Towards zero."""
HARM_OF_TALK = 3
"""Acting on talk counts this many times."""
FITTED_ON = """spoken-natural-lines spoken-requests spoken-remarks spoken-lines spoken-commands noisy-lines lone-words
quiet meetings"""
REPORTED_ON = "human"


class Example(NamedTuple):
    """One utterance after some of its guesses were read, with the candidates that would have been right."""

    is_talk: bool
    is_last_round: bool
    candidates: list[Candidate]
    right: list[bool]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suites", type=Path, default=Path("tests/benchmarks/suites"), help="holds suites.py")
    parser.add_argument("--data", type=Path, required=True, help="holds cases/ and speech/")
    parser.add_argument("--fit", type=str.split, default=FITTED_ON, help="suites to fit on")
    parser.add_argument("--report", type=str.split, default=REPORTED_ON, help="suites with other speakers")
    parser.add_argument("--limit", type=int, default=300, help="the most cases from each suite")
    args = parser.parse_args()
    sys.path.append(str(args.suites))
    from suites import SUITES

    examples = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name in (*args.fit, *args.report):
            cases = list(SUITES[name](args.data.resolve(), Path(tempfile.mkdtemp(dir=scratch))))
            count = min(args.limit, len(cases))
            examples[name] = asyncio.run(heard([cases[index * len(cases) // count] for index in range(count)]))
    before = tomllib.loads(FEATURES.read_text("utf-8"))
    after = before | fitted([example for name in args.fit for example in examples[name]], before)
    for name, own in examples.items():
        print(f"{name} ({'fitted' if name in args.fit else 'unseen'}): {score(own, before)} -> {score(own, after)}")
    save(after)


async def heard(cases: Sequence[Any]) -> list[Example]:
    """Plays each recording to Sayso, which here waits for every pause and does nothing."""
    utterances: list[list[Example]] = []

    def noted(guesses: Any, circumstances: Any, read: weighing.Read, situation: Situation) -> Iterator[Any]:
        typed = [] if case.silent else decided(read(words_of(case.say[0])))[:1]
        utterances.append(rounds := [])
        for candidates in weighing.rounds_of(guesses, circumstances, read, situation):
            rounds.append(Example(case.silent, False, candidates, list(_right(candidates, case, typed))))
            yield candidates

    examples = []
    with (
        patch.object(Parakeet, "run", _kept_on_disk(Parakeet.run)),
        patch.object(OpenUtterance, "advance", AsyncMock(return_value=False)),
        patch.object(verdict, "rounds_of", noted),
        patch.object(verdict, "decided", lambda readings: []),
        Assembly(waits=True) as assembly,
    ):
        for case in cases:
            path = case.path and case.path.as_posix()
            language = registry.language_or_text(path or "", case.language)
            utterances.clear()
            await assembly.converse(
                Buffer(Document(case.text, language, Span(*case.selection), path)), case.root, case.audio
            )
            # The result is known only for a whole phrase.
            for rounds in filter(None, utterances) if case.silent or len(utterances) == 1 else ():
                examples += [rounds[0], rounds[-1]._replace(is_last_round=True)]
    return examples


def fitted(examples: Sequence[Example], start: dict[str, float]) -> dict[str, float]:
    """Makes the right candidates as likely as they can be."""
    names = list(tomllib.loads(FEATURES.read_text("utf-8").partition(NOT_FITTED)[0]))
    first = np.array([start[name] for name in names])
    candidates = [candidate for example in examples for candidate in example.candidates]
    features = np.array([[candidate.features.get(name, 0) for name in names] for candidate in candidates], float)
    costs = np.array([_cost(candidate, start) for candidate in candidates])
    right = np.array([is_right for example in examples for is_right in example.right])
    owner = np.repeat(np.arange(len(examples)), [len(example.candidates) for example in examples])
    counts = np.array([HARM_OF_TALK if example.is_talk else 1 for example in examples])

    def surprise(costs: np.ndarray) -> tuple[float, np.ndarray]:
        """Of each example's candidates together, and its slope."""
        least = np.full(len(examples), np.inf)
        np.minimum.at(least, owner, costs)
        shares = np.exp(least[owner] - costs)
        totals = np.bincount(owner, shares)
        return counts @ (least - np.log(totals)), (shares * (counts / totals)[owner]) @ features

    def loss(change: np.ndarray) -> tuple[float, np.ndarray]:
        changed, values = costs + features @ change, first + change
        (of_right, right_slope), (of_all, slope) = surprise(np.where(right, changed, np.inf)), surprise(changed)
        return of_right - of_all + PULL / 2 * values @ values, right_slope - slope + PULL * values

    change = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(start[name] + float(step), 2) for name, step in zip(names, change, strict=True)}


def score(examples: Sequence[Example], values: dict[str, float]) -> str:
    right = wrong = proposed = 0
    examples = [example for example in examples if example.is_last_round]
    for example in examples:
        readings = decided([replace(one.reading, cost=_cost(one, values)) for one in example.candidates])
        if readings and readings[0].does_something and readings[0].is_sure:
            pairs = zip(example.candidates, example.right, strict=True)
            is_right = any(
                is_right and one.reading.document is readings[0].document and one.reading.does_something
                for one, is_right in pairs
            )
            right, wrong = right + is_right, wrong + (not is_right)
        else:
            proposed += bool(readings) and readings[0].does_something
    return f"{right} right, {wrong} wrong, {proposed} proposed of {len(examples)}"


def save(values: dict[str, float]) -> None:
    text = re.sub(r"(?m)^(\w+) = \S+", lambda line: f"{line[1]} = {values[line[1]]}", FEATURES.read_text("utf-8"))
    FEATURES.write_text(text, "utf-8")


def _right(candidates: Sequence[Candidate], case: Any, typed: Sequence[Reading]) -> Iterator[bool]:
    """An action is right if the typed words give it too. Where no reading is right, it is right not to understand."""
    readings = [candidate.reading for candidate in candidates]
    if case.silent:
        return (reading.stands_for == "talk" for reading in readings)

    def is_right(reading: Reading) -> bool:
        if reading.document and case.check(reading.document.text, tuple(reading.document.selection)):
            return True
        return any(one.actions and repr(one.actions) == repr(reading.actions) for one in typed)

    right = [reading.does_something and is_right(reading) for reading in readings]
    return iter(right) if any(right) else (not one.does_something and one.stands_for != "talk" for one in readings)


def _cost(candidate: Candidate, values: dict[str, float]) -> float:
    return sum(values[name] * amount for name, amount in candidate.features.items())


def _kept_on_disk(run: Any) -> Any:
    def kept(model: Parakeet, features: np.ndarray) -> Any:
        file = CACHE / hashlib.sha256(features.tobytes()).hexdigest()
        if not file.exists():
            CACHE.mkdir(parents=True, exist_ok=True)
            file.write_bytes(pickle.dumps(run(model, features)))
        return pickle.loads(file.read_bytes())

    return kept


if __name__ == "__main__":
    main()
