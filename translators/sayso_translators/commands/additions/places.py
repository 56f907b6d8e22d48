"""Finds the places that the words of an addition may name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sayso_translators.commands.nearness import Candidate
from sayso_translators.commands.parsing import targets_at
from sayso_translators.commands.step import Step
from sayso_translators.commands.targets import any_candidates, literally
from sayso_translators.commands.values import Target
from sayso_translators.core.actions import Words
from sayso_translators.dictation.locating import is_written
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.wording import word_list
from sayso_translators.structure import Thing

MOST_TARGETS = 3
LONGEST_MISSING = 4
MARGIN = 3
_COLLECTIONS = ("list", "dictionary", "set", "tuple")
_AT_THE_CURSOR = ("this", "that", "cursor")


class NamedPlace(NamedTuple):
    words: Words
    cost: float
    targets: tuple[Target, ...] = ()
    """What the words may mean, the likeliest first. Empty if the document has none of that."""


def places_at(words: Words, step: Step) -> dict[int, NamedPlace]:
    """By the number of words that they take. The wording of additions has its own rules for "this" and for edges."""
    readings: dict[int, list[tuple[float, Target]]] = {}
    for found in targets_at(words, step.document):
        if not (found.value.edge or found.value.until or found.value.also):
            cost = found.cost + _namesake(words[: found.end], found.value, step)
            readings.setdefault(found.end, []).append((cost, literally(found.value)))
    places = {
        size: _place(words[:size], sorted(found, key=lambda pair: pair[0]), step) for size, found in readings.items()
    }
    return {size: place for size, place in places.items() if place}


def _place(words: Words, readings: list[tuple[float, Target]], step: Step) -> NamedPlace | None:
    if readings[0][1].kind in _AT_THE_CURSOR:
        return None
    likely = [pair for pair in readings[:MOST_TARGETS] if pair[0] <= readings[0][0] + MARGIN]
    for rank, (cost, target) in enumerate(likely):
        if found := _found(target, step):
            targets = tuple(target for _, target in likely[rank:])
            per_word = weight("adding.described_place_word" if target.containing else "adding.place_word")
            return NamedPlace(words, (cost + found.cost) / 2 + per_word * len(words), targets)
    if len(words) > LONGEST_MISSING:
        return None
    return NamedPlace(words, weight("adding.missing_place") + weight("adding.code_word") * len(words))


def _namesake(words: Words, target: Target, step: Step) -> float:
    document, last = step.document, words[-1]
    is_announced = len(words) > 1 and words[-2] in word_list("adding.definite")
    may_be_name = not (target.name or is_announced or last in document.language.keywords)
    return weight("adding.place_namesake") * (may_be_name and is_written(last, document))


def thing_at(place: NamedPlace, kinds: Sequence[str], step: Step) -> Thing | None:
    """A bare name means a thing of one of the kinds, if any are given: the first, unless a later fits much better."""
    for target in place.targets:
        fits = [found for other in _of_kinds(target, kinds) if (found := _found(other, step))]
        # What only stands in for one of the kinds must not win over a thing of another of them.
        is_open = target.kind != "phrase" or not kinds or "definition" in kinds or "phrase" in kinds
        fits = [fit for fit in fits if fit.things[0].kind in kinds] or fits * is_open
        if fits:
            things = next(fit for fit in fits if fit.cost <= min(other.cost for other in fits) + MARGIN).things
            return things[0] if len(things) == 1 else things[0]._replace(end=things[-1].end, whole=None)
    return None


def _of_kinds(target: Target, kinds: Sequence[str]) -> Iterator[Target]:
    if target.kind == "phrase" and kinds:
        yield from (target if kind == "phrase" else replace(target, kind=kind, loose=False) for kind in kinds)
        return
    if target.kind in _COLLECTIONS and target.name:
        yield replace(target, kind="definition")
    yield target


def _found(target: Target, step: Step) -> Candidate | None:
    return next(iter(any_candidates(target, step)), None)
