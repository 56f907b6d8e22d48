"""Reads the cases with traced weights, and keeps each candidate's features and whether it is right."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple
from unittest.mock import patch

from sayso_translators.deciding import candidates as deciding
from sayso_translators.deciding.probabilities import decided, with_probabilities
from sayso_translators.reading import Reading, Situation
from sayso_translators.translator import Translator
from translators.fitting.aligning import towards
from translators.fitting.cases import Case, Turn, Words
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
        situation = best.after(situation) if best.does_something else _unheeded(turn.words, situation, translator)


def pause_examples(case: Case, others: Sequence[Case], translator: Translator) -> Iterator[Example]:
    """The line with one pause and with several, and the line followed by another utterance, whole and with a pause."""
    turn, dice = case.turns[0], random.Random(case.id)
    for count in (1, dice.randint(2, 3)):
        parts = _cut(turn.words, count, dice)
        *middles, last = _said_in_turn(parts, Situation(case.document), translator)
        for at, (situation, found) in enumerate(middles[1:], 1):
            yield _of_pause(case, parts[: at + 1], situation, found, "middles", _keeps_the_line_whole)
        yield _of_pause(case, parts, *last, "pauses" if count == 1 else "halts", turn.is_right)
    for count in (0, 1):
        parts = [turn.words, *_cut(dice.choice(others).turns[0].words, count, dice)]
        situation, found = list(_said_in_turn(parts, Situation(case.document), translator))[-1]
        if situation.document and situation.document.text != case.document.text:
            is_apart = partial(_reaches_back_at_most, sum(map(len, parts[1:-1])))
            yield _of_pause(case, parts, situation, found, "separate", is_apart)


def _cut(words: Words, count: int, dice: random.Random) -> list[Words]:
    cuts = sorted(dice.sample(range(1, len(words)), min(count, len(words) - 1)))
    return [words[start:end] for start, end in pairwise([0, *cuts, len(words)])]


def _said_in_turn(
    parts: Sequence[Words], situation: Situation, translator: Translator
) -> Iterator[tuple[Situation, list[Reading]]]:
    for words in parts:
        yield situation, (found := translator.candidates(words, situation))
        best = next(iter(decided(found)), None)
        is_done = best and best.does_something and best.is_sure
        situation = best.after(situation) if best and is_done else _unheeded(words, situation, translator)


def _keeps_the_line_whole(reading: Reading) -> bool:
    return bool(reading.earlier_words) or not reading.does_something


def _reaches_back_at_most(words: int, reading: Reading) -> bool:
    return len(reading.earlier_words) <= words


def _of_pause(
    case: Case,
    parts: Sequence[Words],
    situation: Situation,
    found: list[Reading],
    suite: str,
    is_right: Callable[[Reading], bool],
) -> Example:
    example = _example(case, Turn(parts[-1], suite, is_right), situation, found)
    if suite in ("middles", "separate"):  # Only the joining is judged, whatever is written.
        example = example._replace(
            candidates=[one._replace(effect=int(not one.is_right)) for one in example.candidates]
        )
    return example._replace(suite=suite, words=" | ".join(map(" ".join, parts)))


def _unheeded(words: Words, situation: Situation, translator: Translator) -> Situation:
    return replace(situation, memory=translator.memory_after_no_effect(words, situation))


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
