"""Finds the place that some words of an addition name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sayso_translators.commands.carriers import bare
from sayso_translators.commands.parsing import targets_in
from sayso_translators.commands.step import NotNow, Step
from sayso_translators.commands.targets import resolve
from sayso_translators.commands.values import Target
from sayso_translators.core.actions import Words
from sayso_translators.core.errors import CommandError
from sayso_translators.dictation.locating import is_written
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.wording import word_list
from sayso_translators.structure import Thing

MOST_TARGETS = 4
LONGEST_MISSING = 4
_AT_THE_CURSOR = [Target(kind) for kind in ("this", "that", "cursor")]


class NamedPlace(NamedTuple):
    words: Words
    cost: float
    targets: tuple[Target, ...] = ()
    """What the words may mean, the likeliest first. Empty if the document has none of that."""


class Places:
    def __init__(self, step: Step) -> None:
        self._step = step
        self._named: dict[Words, NamedPlace | None] = {}

    def named(self, words: Words) -> NamedPlace | None:
        if words not in self._named:
            self._named[words] = self._place(tuple(map(bare, words)))
        return self._named[words]

    def _place(self, words: Words) -> NamedPlace | None:
        """The wording of additions has its own rules for "this" and "here"."""
        readings = [(cost + self._namesake(words, target), target) for cost, target in targets_in(words)]
        readings = sorted((pair for pair in readings if not pair[1].edge), key=lambda pair: pair[0])[:MOST_TARGETS]
        if not readings or readings[0][1] in _AT_THE_CURSOR:
            return None
        for rank, (cost, target) in enumerate(readings):
            if _found(target, self._step):
                targets = tuple(target for _, target in readings[rank:])
                return NamedPlace(words, cost / 4 + weight("adding.place_word") * len(words), targets)
        if len(words) <= LONGEST_MISSING:
            return NamedPlace(words, weight("adding.missing_place") + weight("adding.code_word") * len(words))
        return None

    def _namesake(self, words: Words, target: Target) -> float:
        document, last = self._step.document, words[-1]
        is_announced = len(words) > 1 and words[-2] in word_list("adding.definite")
        may_be_name = not (target.name or is_announced or last in document.language.keywords)
        return weight("adding.place_namesake") * (may_be_name and is_written(last, document))


def thing_at(place: NamedPlace, kinds: Sequence[str], step: Step) -> Thing | None:
    """A bare name means a thing of one of the kinds, if any are given."""
    return next(filter(None, (_found(target, step) for target in _of_kinds(place.targets, kinds))), None)


def _of_kinds(targets: Sequence[Target], kinds: Sequence[str]) -> Iterator[Target]:
    for target in targets:
        if target.kind == "phrase" and kinds:
            yield from (target if kind == "phrase" else replace(target, kind=kind, loose=False) for kind in kinds)
        else:
            yield target


def _found(target: Target, step: Step) -> Thing | None:
    try:
        things = resolve(target, step)
    except (CommandError, NotNow):
        return None
    return things[0] if len(things) == 1 else things[0]._replace(end=things[-1].end, whole=None)
