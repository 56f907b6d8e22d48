"""Turns the candidates' costs into probabilities, and those into what Sayso does."""

import math
from collections.abc import Sequence
from dataclasses import replace

from sayso_translators.reading import Reading

MOST_READINGS, MOST_PLACES = 8, 40
MEANT = 0.6
"""Below this probability that the words were meant for Sayso, it does nothing."""
WORTH_PROPOSING = 0.04
WORTH_LISTING = 1e-5

_NOT_UNDERSTOOD = {
    "unknown_code": 'Sayso could not make code of "{}". Say it in shorter parts, or read it out sign by sign.',
    "unknown_request": 'Sayso took "{}" for a request, but cannot tell what to do here. Say "what can I say".',
}


def with_probabilities(candidates: Sequence[Reading]) -> list[Reading]:
    """The likeliest first. Candidates that would do the same become one, with all their probability."""
    total = cost_of_any(candidates)
    merged: dict[object, Reading] = {}
    for candidate in sorted(candidates, key=lambda candidate: candidate.cost):
        first = merged.get(effect := _effect(candidate)) or replace(candidate, probability=0)
        merged[effect] = replace(first, probability=first.probability + math.exp(total - float(candidate.cost)))
    return sorted(merged.values(), key=lambda reading: -reading.probability)


def cost_of_any(candidates: Sequence[Reading]) -> float:
    """The cost that is as probable as all of them together."""
    costs = [float(candidate.cost) for candidate in candidates]
    least = min(costs, default=math.inf)
    return least - math.log(sum(math.exp(least - cost) for cost in costs)) if costs else least


def decided(candidates: Sequence[Reading]) -> list[Reading]:
    """The readings to act on or to propose, best first; one refusal; or none at all for talk."""
    ranked = with_probabilities(candidates)
    if 1 - sum(reading.probability for reading in ranked if reading.stands_for == "talk") < MEANT or not ranked:
        return []
    readings = [reading for reading in ranked if reading.does_something and reading.probability >= WORTH_LISTING]
    refusal = next((reading for reading in ranked if reading.failure), None)
    if readings and readings[0].probability >= max(WORTH_PROPOSING, refusal.probability / 2 if refusal else 0):
        # The same command at other places: each of those gets a number.
        places = [
            other for other in ranked if other.does_something and other.is_command and other.words == readings[0].words
        ]
        return [*readings[:MOST_READINGS], *(place for place in places if place not in readings[:MOST_READINGS])][
            :MOST_PLACES
        ]
    if not refusal or refusal.probability < WORTH_PROPOSING:
        unknown = next((reading for reading in ranked if reading.stands_for in _NOT_UNDERSTOOD), None)
        refusal = (
            replace(unknown, failure=_NOT_UNDERSTOOD[unknown.stands_for].format(" ".join(unknown.words)))
            if unknown
            else refusal
        )
    return [refusal, *readings[: MOST_READINGS - 1]] if refusal else readings[:MOST_READINGS]


def _effect(reading: Reading) -> object:
    document = reading.document
    change = document and (document.text, document.selection), repr(reading.actions), reading.rest
    return change, reading.failure, reading.stands_for
