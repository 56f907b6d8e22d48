"""The output distributions: for each tied state, a mixture of Gaussians with diagonal covariances."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sayso_recognizer.features import Matrix
from sayso_recognizer.trellis.chain import Floats, Indices

_FRAMES_PER_GAUSSIAN = 50
_VARIANCE_PRIOR_FRAMES = 10
_VARIANCE_FLOOR = 0.02


def moments_of(features: Matrix) -> Matrix:
    """Each frame as `[1, x, x²]`. Log densities are linear in these, and their sums are all that training needs."""
    return np.hstack([np.ones((len(features), 1), np.float32), features, features**2])


def unpack(moments: Floats) -> tuple[Floats, Floats, Floats]:
    """The counts (as a column), sums and sums of squares."""
    dimensions = moments.shape[-1] // 2
    return moments[..., :1], moments[..., 1 : dimensions + 1], moments[..., dimensions + 1 :]


def gaussian_of(moments: Floats, spread: Floats) -> tuple[Floats, Floats]:
    """Means and variances. With few frames the variance leans on `spread`, that of all the training speech."""
    counts, sums, squares = unpack(moments)
    means = sums / np.maximum(counts, 1e-10)
    scatter = squares - sums * means + _VARIANCE_PRIOR_FRAMES * spread / 2
    return means, np.maximum(scatter / (counts + _VARIANCE_PRIOR_FRAMES), _VARIANCE_FLOOR * spread)


@dataclass(frozen=True, eq=False)
class Mixtures:
    """One row for each Gaussian, sorted by `owners`, the tied state that it belongs to."""

    owners: Indices
    weights: Floats
    means: Floats
    variances: Floats

    @classmethod
    def single(cls, means: Floats, variances: Floats) -> Self:
        return cls(np.arange(len(means), dtype=np.int32), np.ones(len(means)), means, variances)

    @property
    def states(self) -> int:
        return int(self.owners[-1]) + 1

    def scores(self, moments: Matrix) -> Matrix:
        """The log density of every frame in every state."""
        return self.explain(moments, np.arange(self.states, dtype=np.int32))[0]

    def sharpness(self) -> float:
        """How far a typical state falls behind the best one on a typical frame, in nats."""
        scores = self.scores(moments_of(self.means[:: len(self.means) // 200 + 1].astype(np.float32)))
        return max(float(np.median(scores.max(axis=1) - np.median(scores, axis=1))), 10.0)

    def explain(self, moments: Matrix, states: Indices) -> tuple[Matrix, NDArray[np.intp], Matrix]:
        """For some states, in rising order: their log densities (frames by states), their Gaussians, and each
        Gaussian's share of its state's density (Gaussians by frames)."""
        table = self._members[states]
        real = table >= 0
        densities = np.full((*table.shape, len(moments)), -np.inf, np.float32)
        densities[real] = self._coefficients[table[real]] @ moments.T
        peaks = densities.max(axis=1, keepdims=True)
        shares = np.exp((densities - peaks).clip(min=-30))  # the clip avoids denormal numbers, which are slow
        totals = shares.sum(axis=1, keepdims=True)
        return (peaks + np.log(totals))[:, 0].T, table[real], (shares / totals)[real]

    def reestimated(self, moments: Floats, spread: Floats) -> "Mixtures":
        """Fit each Gaussian to its moments. One that saw almost nothing stays as it is."""
        means, variances = gaussian_of(moments, spread)
        seen = moments[:, :1] > 1
        return Mixtures(
            self.owners,
            self._normalised(moments[:, 0] + 0.1),
            np.where(seen, means, self.means),
            np.where(seen, variances, self.variances),
        )

    def split(self, counts: Floats, most: int) -> "Mixtures":
        """Split each state's heaviest Gaussians in two, until it has `most` or too few frames to go round."""
        copies = np.ones(len(counts), int)
        for members in self._members:
            members = members[members >= 0]
            heaviest = members[np.argsort(-counts[members])][: most - len(members)]
            copies[heaviest[counts[heaviest] >= 2 * _FRAMES_PER_GAUSSIAN]] = 2
        parents = np.repeat(np.arange(len(copies)), copies)
        sides = np.where(np.diff(parents, prepend=-1), 0.2, -0.2) * (copies[parents] - 1)
        means = self.means[parents] + sides[:, None] * np.sqrt(self.variances[parents])
        return Mixtures(self.owners[parents], (self.weights / copies)[parents], means, self.variances[parents])

    def _normalised(self, weights: Floats) -> Floats:
        return weights / np.bincount(self.owners, weights)[self.owners]

    @cached_property
    def _members(self) -> NDArray[np.intp]:
        """Each state's Gaussians, padded with -1."""
        sizes = np.bincount(self.owners)[:, None]
        ranks = np.arange(sizes.max())
        return np.where(ranks < sizes, sizes.cumsum(axis=0) - sizes + ranks, -1)

    @cached_property
    def _coefficients(self) -> Matrix:
        spreads = np.log(2 * np.pi * self.variances) + self.means**2 / self.variances
        constants = np.log(self.weights) - spreads.sum(axis=1) / 2
        return np.column_stack([constants, self.means / self.variances, -0.5 / self.variances]).astype(np.float32)
