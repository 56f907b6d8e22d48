"""Ranks the things that fit a target: the cursor's line first, then its block, then the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from sayso_translators.core.document import Document, Span
from sayso_translators.reading import Situation
from sayso_translators.scoring.weights import weight
from sayso_translators.structure import Thing, around
from sayso_translators.structure.nearby import likelihood
from sayso_translators.structure.plain import any_things

HALF_A_SCREEN = 30
"""Lines on either side of the cursor, for an editor that does not say what is visible."""
FEW_CANDIDATES, MOST_CANDIDATES = 4, 40
MOST_WEIGHED = 60


class Candidate(NamedTuple):
    cost: float
    things: list[Thing]


def screen(document: Document, situation: Situation) -> Span:
    """An earlier part of a chain may have moved the cursor off it, and then the screen will follow."""
    visible = situation.visible
    if visible and visible.start <= document.cursor <= visible.end:
        return visible
    return lines_around(document, HALF_A_SCREEN)


def lines_around(document: Document, reach: int) -> Span:
    here, last = document.line_number(document.cursor), len(document.line_starts) - 1
    return Span(document.line_starts[max(here - reach, 0)], document.line_span(min(here + reach, last)).end)


def block_at_cursor(document: Document) -> Span:
    """The innermost function, or outside any the paragraph."""
    cursor = document.cursor
    blocks = around(document, "function", cursor) or any_things(document, "block", Span(cursor, cursor))
    return blocks[0].span if blocks else document.line_at(cursor)


def overlap(one: Span, other: Span) -> bool:
    return one.start <= other.end and other.start <= one.end


def ranked(fits: Sequence[tuple[float, Thing]], document: Document, situation: Situation) -> list[Candidate]:
    """The likeliest few of some things, each of which comes with the cost of how it fits."""
    cursor, block, rank = document.selection.start, block_at_cursor(document), likelihood(document, document.cursor)
    shown = situation.visible or screen(document, situation)
    rings = (
        (Span(cursor, cursor), 0),
        (document.line_at(cursor), weight("target.on_line")),
        (Span(max(block.start, shown.start), min(block.end, shown.end)), weight("target.in_block")),
        (shown, weight("target.on_screen")),
    )

    def distance(thing: Thing) -> float:
        return next((cost for ring, cost in rings if overlap(thing.extent, ring)), weight("target.off_screen"))

    near = sorted(fits, key=lambda fit: (fit[0], max(fit[1].start - cursor, cursor - fit[1].end)))[:MOST_WEIGHED]
    near = list(dict.fromkeys([*near, *[fit for fit in fits if overlap(fit[1].extent, shown)][:MOST_WEIGHED]]))
    near.sort(key=lambda fit: (fit[0] + distance(fit[1]), rank(fit[1])))
    # Distance says more about which thing is meant than about whether any is.
    costed = [(cost + distance(thing) / 3, thing) for cost, thing in near]
    if not costed:
        return []
    # Off screen, only the very likeliest are worth a number.
    costed = [fit for place, fit in enumerate(costed) if place < FEW_CANDIDATES or overlap(fit[1].extent, shown)]
    best = costed[0][1].extent
    gap = weight("target.rival_of_near" if overlap(best, block) else "target.rival_of_far") * overlap(best, shown)

    def as_rival(place: int, thing: Thing) -> float:
        is_unseen = overlap(best, shown) and not overlap(thing.extent, shown)
        return gap + weight("target.later_rival") * place + weight("target.unseen_rival") * is_unseen

    return [
        Candidate(cost + (as_rival(place, thing) if place else 0), [thing])
        for place, (cost, thing) in enumerate(costed[:MOST_CANDIDATES])
    ]
