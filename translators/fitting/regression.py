"""Moves the weights so that the right candidates become the probable ones."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from translators.fitting.cases import PROMISE
from translators.fitting.reading import Candidate, Example

Vector = NDArray[np.float64]

PULLS = {
    "doubt": 0.5,
    "rule": 1,
    "tag": 1,
    "tokens": 3,
    "operands": 3,
    "word": 4,
    "skip": 4,
    "doubt after": 5,
    "common name": 6,
    "known name": 8,
    "target": 50,
    "roles": 150,
    "layer": 2000,
}
USUAL_PULL = 2
"""How strongly the weights of a family or topic are held to their starting values.

The search prunes by the costs of roles, so the fit sees few readings that they count against.
It would undervalue them. The layers of names must stay in their order, nearest first.
"""
LEAST_EXAMPLES = 2
MISSED_IMPORTANCE = 0.5
ITERATIONS = (250, 120, 120, 120, 200)
KEPT, INSISTENCE = 0.8, 2.5
"""After each round of iterations, a promise that is less probable than this counts so many times more."""


class Regression:
    def __init__(self, examples: Sequence[Example], fitted: Mapping[str, float]) -> None:
        """`fitted` has the changes that the examples' costs already hold."""
        contests = [contest for example in examples for contest in _contests(example)]
        counts = Counter(name for _, _, rivals, _ in contests for name in {n for one in rivals for n in one.features})
        self.names = sorted(name for name, count in counts.items() if count >= LEAST_EXAMPLES or name in fitted)
        self._columns, self._fitted = {name: column for column, name in enumerate(self.names)}, fitted
        self._matrix, self._costs = self._unfitted([one for _, _, rivals, _ in contests for one in rivals])
        self._wanted = np.array([wanted for *_, flags in contests for wanted in flags])
        self._sizes = np.array([len(rivals) for _, _, rivals, _ in contests])
        self._folds, self._importance = (np.array([contest[part] for contest in contests]) for part in (0, 1))
        self._pulls = np.array([PULLS.get(_topic(name), USUAL_PULL) for name in self.names])

    def changes(self, left_out: int | None = None) -> Vector:
        """How far each weight moves from its starting value."""
        starts = np.cumsum([0, *self._sizes[:-1]])
        importance = self._importance * (self._folds != left_out)
        # Features that are counted often and in large amounts take smaller steps.
        scales = 1 / np.sqrt(np.asarray(self._matrix.power(2).sum(axis=0)).ravel() / 100 + self._pulls)

        def shares(scores: Vector) -> tuple[Vector, Vector]:
            top = np.maximum.reduceat(scores, starts)
            odds = np.exp(scores - np.repeat(top, self._sizes))
            totals = np.add.reduceat(odds, starts)
            return odds / np.repeat(totals, self._sizes), top + np.log(totals)

        def loss(scaled: Vector) -> tuple[float, Vector]:
            changes = scaled * scales
            scores = -(self._costs + self._matrix @ changes)
            (among_all, total), (among_wanted, wanted) = shares(scores), shares(np.where(self._wanted, scores, -np.inf))
            slope = self._matrix.T @ ((among_wanted - among_all) * np.repeat(importance, self._sizes))
            value = importance @ (total - wanted) + self._pulls @ changes**2 / 2
            return value, (slope + self._pulls * changes) * scales

        scaled = np.zeros(len(self.names))
        for iterations in ITERATIONS:
            scaled = minimize(loss, scaled, jac=True, method="L-BFGS-B", options={"maxiter": iterations}).x
            scores = -(self._costs + self._matrix @ (scaled * scales))
            is_kept = np.add.reduceat(shares(scores)[0] * self._wanted, starts) > KEPT
            importance = importance * np.where(is_kept | (importance < PROMISE), 1, INSISTENCE)
        changes: Vector = scaled * scales
        return changes

    def recosted(self, examples: Sequence[Example], changes: Vector) -> list[Example]:
        matrix, costs = self._unfitted([one for example in examples for one in example.candidates])
        new = iter((costs + matrix @ changes).tolist())
        return [
            example._replace(candidates=[one._replace(cost=next(new)) for one in example.candidates])
            for example in examples
        ]

    def _unfitted(self, candidates: Sequence[Candidate]) -> tuple[csr_matrix, Vector]:
        """Their features, and their costs under the starting values."""
        rows = [
            [(self._columns[name], count) for name, count in one.features.items() if name in self._columns]
            for one in candidates
        ]
        places, counts = zip(*(entry for row in rows for entry in row), strict=True)
        matrix = csr_matrix((counts, places, np.cumsum([0, *map(len, rows)])), (len(rows), len(self.names)))
        fitted = np.array([self._fitted.get(name, 0) for name in self.names])
        return matrix, np.array([one.cost for one in candidates]) - matrix @ fitted


def _topic(name: str) -> str:
    return re.split("[:.]", name)[0]


def _contests(example: Example) -> list[tuple[int, float, list[Candidate], list[bool]]]:
    """Fold, importance, rivals, and which of them should win. Where no reading is right, Sayso should know that."""
    rivals = example.candidates
    wanted = [one.is_right for one in rivals]
    # A promise that cannot be kept is a fault to mend, and no reason to doubt its like.
    if not any(wanted) and example.importance <= 1:
        wanted = [one.stands_for not in ("", "talk") for one in rivals]
    contests = [(example.fold, example.importance, rivals, wanted)] if any(wanted) else []
    if example.missed:
        readings = [example.missed, *(one for one in rivals if not one.stands_for)]
        contests.append((example.fold, MISSED_IMPORTANCE, readings, [one.is_right for one in readings]))
    return contests
