"""How often Sayso would be right, and how honest its probabilities are."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso_translators.reading import SURE
from translators.fitting.reading import Candidate, Example

FIFTHS = 5


class Verdict(NamedTuple):
    example: Example
    best: Candidate | None
    """The likeliest candidate that does something."""
    probability: float
    share_of_right: float
    """The probability of all the right candidates together."""

    @property
    def acts(self) -> bool:
        return self.probability >= SURE

    @property
    def is_right(self) -> bool:
        if self.best and self.acts:
            return self.best.is_right
        return any(one.is_right and not one.effect for one in self.example.candidates)


def verdict_on(example: Example) -> Verdict:
    least = min((one.cost for one in example.candidates), default=0)
    odds: dict[int, float] = defaultdict(float)
    for one in example.candidates:
        odds[one.effect] += math.exp(least - one.cost)
    best = max((one for one in example.candidates if one.effect), key=lambda one: odds[one.effect], default=None)
    total, right = sum(odds.values()), sum(math.exp(least - one.cost) for one in example.candidates if one.is_right)
    return Verdict(example, best, odds[best.effect] / total if best else 0, right / total if right else 0)


def report(examples: Sequence[Example]) -> Iterator[str]:
    verdicts = [verdict_on(example) for example in examples]
    yield f"{'':12}cases  right  wrong edits  best is right  any is right  in the grammar"
    for suite in sorted({example.suite for example in examples}):
        own = [verdict for verdict in verdicts if verdict.example.suite == suite]
        counts = (
            sum(verdict.is_right for verdict in own),
            sum(bool(one.best and one.acts and one.best.effect % 2 and not one.is_right) for one in own),
            sum(bool(verdict.best and verdict.best.is_right) for verdict in own),
            sum(any(one.is_right for one in verdict.example.candidates) for verdict in own),
            sum(
                any(one.is_right for one in verdict.example.candidates) or bool(verdict.example.missed)
                for verdict in own
            ),
        )
        shares = "".join(
            f"{count / len(own):{width}.1%}" for count, width in zip(counts, (7, 13, 15, 14, 16), strict=True)
        )
        yield f"{suite:12}{len(own):5}{shares}"
    yield "\nprobability  cases  mean  right"
    spoken = [one for one in verdicts if one.best and one.example.suite in ("natural", "requests", "talk")]
    for fifth in range(FIFTHS):
        if own := [one for one in spoken if min(int(one.probability * FIFTHS), FIFTHS - 1) == fifth]:
            mean = sum(one.probability for one in own) / len(own)
            right = sum(bool(one.best and one.best.is_right) for one in own) / len(own)
            yield f"{fifth / FIFTHS:.1f} to {(fifth + 1) / FIFTHS:.1f} {len(own):7}{mean:6.0%}{right:7.0%}"


def failures(examples: Sequence[Example]) -> Iterator[str]:
    for verdict in map(verdict_on, examples):
        if not verdict.is_right:
            example, got = verdict.example, verdict.best.shown if verdict.best else ""
            why = (
                "ranked" if any(one.is_right for one in example.candidates) else "lost" if example.missed else "absent"
            )
            yield "\t".join(
                (example.suite, why, example.id, example.words, example.wanted, f"{verdict.probability:.2f} {got}")
            )
