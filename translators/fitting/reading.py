"""Reads the cases with traced weights, and keeps each candidate's features and whether it is right."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple
from unittest.mock import patch

from sayso_translators.deciding import candidates as deciding
from sayso_translators.deciding.probabilities import with_probabilities
from sayso_translators.reading import Reading, Situation
from sayso_translators.translator import Translator
from translators.fitting.aligning import towards
from translators.fitting.cases import Case, Turn
from translators.fitting.traced import features_of

MOST_CANDIDATES = 16
AS_IF_LONG = 0.7


class Candidate(NamedTuple):
    cost: float
    features: dict[str, float]
    is_right: bool
    stands_for: str
    effect: int
    """Equal for candidates that leave the same text. Zero for those that do nothing."""
    shown: str


class Example(NamedTuple):
    id: str
    suite: str
    fold: int
    importance: float
    words: str
    wanted: str
    candidates: list[Candidate]
    missed: Candidate | None = None
    """The right reading, if the grammar has it and the search lost it."""


def examples(case: Case, translator: Translator, is_reachable: bool) -> Iterator[Example]:
    """Requests are written for a few lines of text, so many are read as if their file were long.

    The fit would otherwise learn that nobody makes a request in a long file.
    """
    is_request = all(turn.kind in ("request", "refused") for turn in case.turns)
    as_if_long = is_request and random.Random(case.id).random() < AS_IF_LONG
    if case.importance > 1 or not as_if_long:
        yield from _examples(case, translator, is_reachable)
    if as_if_long:
        with patch.object(deciding, "NEW_FILE", 0):
            yield from _examples(replace(case, importance=min(case.importance, 1)), translator, is_reachable)


def _examples(case: Case, translator: Translator, is_reachable: bool) -> Iterator[Example]:
    situation = Situation(case.document)
    for turn in case.turns:
        found = translator.candidates(turn.words, situation)
        example, right = _example(case, turn, situation, found), list(filter(turn.is_right, found))
        if not right and is_reachable:
            with towards(case.line):
                forced = filter(turn.is_right, translator.candidates(turn.words, situation))
            best = min(forced, key=lambda reading: reading.cost, default=None)
            example = example._replace(missed=best and _candidate(best, True, situation))
        yield example
        if not right:
            return
        best = with_probabilities(right)[0]
        situation = best.after(situation) if best.does_something else _unheeded(turn, situation, translator)


def pause_examples(case: Case, others: Sequence[Case], translator: Translator) -> Iterator[Example]:
    """The line with a pause in it, and the line followed by another utterance."""
    turn, dice = case.turns[0], random.Random(case.id)
    cut, other = dice.randrange(1, len(turn.words)), dice.choice(others).turns[0]
    for suite, first, second in (("pauses", turn.words[:cut], turn.words[cut:]), ("separate", turn.words, other.words)):
        situation = Situation(case.document)
        readings = translator.translate(first, situation)
        if readings and readings[0].does_something and readings[0].is_sure:
            situation = readings[0].after(situation)
        elif suite == "pauses":
            situation = _unheeded(replace(turn, words=first), situation, translator)
        else:
            continue
        is_right = turn.is_right if suite == "pauses" else lambda reading: not reading.continues
        found = translator.candidates(second, situation)
        example = _example(case, Turn(second, suite, is_right), situation, found)
        if suite == "separate":
            example = example._replace(
                candidates=[one._replace(effect=int(not one.is_right)) for one in example.candidates]
            )
        yield example._replace(suite=suite, words=f"{' '.join(first)} | {' '.join(second)}")


def _unheeded(turn: Turn, situation: Situation, translator: Translator) -> Situation:
    return replace(situation, memory=translator.memory_after_no_effect(turn.words, situation))


def _example(case: Case, turn: Turn, situation: Situation, found: list[Reading]) -> Example:
    ranked = sorted(found, key=lambda reading: reading.cost)
    judged = [(reading, turn.is_right(reading)) for reading in ranked]
    kept = [pair for rank, pair in enumerate(judged) if rank < MOST_CANDIDATES or pair[1] or pair[0].stands_for]
    candidates = [_candidate(reading, is_right, situation) for reading, is_right in kept]
    return Example(case.id, case.suite, case.fold, case.importance, " ".join(turn.words), case.line, candidates)


def _candidate(reading: Reading, is_right: bool, situation: Situation) -> Candidate:
    before, after = situation.document, reading.document
    shown, effect = reading.failure or reading.stands_for, 0
    if reading.does_something and before and after:
        old = set(before.text.split("\n"))
        shown = " ⏎ ".join(row.strip() for row in after.text.split("\n") if row not in old) + repr(
            reading.actions or ""
        )
        # An odd number marks a change to the text.
        effect = 2 * hash((after.text, after.selection, repr(reading.actions))) + (after.text != before.text)
    stands_for = reading.stands_for or ("refusal" if reading.failure else "")
    return Candidate(float(reading.cost), features_of(reading.cost), is_right, stands_for, effect, shown[:200])
