"""Numbers that remember which weights they were added up from, so that any cost tells its own features."""

from __future__ import annotations

from collections import defaultdict
from heapq import heappop, heappush
from itertools import count
from typing import Any

_AGES = count()


class Traced(float):
    """Either one weight, or `left * factor + right`."""

    __slots__ = ("age", "factor", "left", "right")
    age: int
    left: Traced | str
    right: Traced | None
    factor: float

    def __add__(self, other: float) -> float:
        return _traced(float.__add__(self, other), self, 1, other if type(other) is Traced else None)

    __radd__ = __add__

    def __mul__(self, factor: float) -> float:
        assert type(factor) is not Traced, "A product of weights cannot be fitted."
        return _traced(float.__mul__(self, factor), self, factor, None) if factor else 0

    __rmul__ = __mul__

    def __neg__(self) -> float:
        return self * -1

    def __sub__(self, other: float) -> float:
        return self + -other

    def __rsub__(self, other: float) -> float:
        return -self + other

    def __truediv__(self, divisor: float) -> float:
        return self * (1 / divisor)

    def __reduce__(self) -> Any:
        return float, (float(self),)


def traced_weight(name: str, value: float) -> float:
    return _traced(value, name, 1, None)


def features_of(cost: float) -> dict[str, float]:
    """How often each weight counts in a cost."""
    features: dict[str, float] = defaultdict(float)
    factors: dict[int, float] = defaultdict(float, {id(cost): 1})
    # A sum can occur in several others, so each is visited once, after all that were made from it.
    waiting = [(-cost.age, cost)] if isinstance(cost, Traced) else []
    while waiting:
        _, term = heappop(waiting)
        if abs(factor := factors[id(term)]) < 1e-9:
            continue
        for part, share in ((term.left, factor * term.factor), (term.right, factor)):
            if isinstance(part, str):
                features[part] += share
            elif part is not None:
                if id(part) not in factors:
                    heappush(waiting, (-part.age, part))
                factors[id(part)] += share
    return {name: total for name, total in features.items() if abs(total) > 1e-9}


def _traced(value: float, left: Traced | str, factor: float, right: Traced | None) -> Traced:
    number = Traced(value)
    number.left, number.factor, number.right, number.age = left, factor, right, next(_AGES)
    return number
