"""Trains a network by gradient descent."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from sayso_translators.scoring.network import Floats, Network, softmax

EVERY_ITEM = "always"
BATCH = 256


class Recipe(NamedTuple):
    width: int
    epochs: int
    least_count: int
    """Of a clue that is kept."""
    dropout: float = 0.3
    rate: float = 0.08


class Items:
    """Labelled lists of clues, as matrices."""

    def __init__(
        self, items: Iterable[tuple[Iterable[str], str, int]], recipe: Recipe, always_kept: Sequence[str]
    ) -> None:
        rows, labels, folds = zip(*((list(clues), label, fold) for clues, label, fold in items), strict=True)
        counts = Counter(clue for clues in rows for clue in clues)
        common = {clue for clue, count in counts.items() if count >= recipe.least_count}
        self.clues, self.labels = [EVERY_ITEM, *sorted(common.union(always_kept))], sorted(set(labels))
        number, column = ({name: index for index, name in enumerate(names)} for names in (self.clues, self.labels))
        kept = [[0, *filter(None, map(number.get, clues))] for clues in rows]
        places, starts = np.concatenate(kept), np.cumsum([0, *map(len, kept)])
        self.matrix = csr_matrix((np.ones(len(places), np.float32), places, starts), (len(kept), len(self.clues)))
        self.answers, self.folds, self.recipe = np.array([column[label] for label in labels]), np.array(folds), recipe

    def network(self, left_out: int | None) -> Network:
        """Trained on every fold but one."""
        recipe, dice = self.recipe, np.random.default_rng(1)
        vectors = dice.normal(0, 0.02, (len(self.clues), recipe.width)).astype(np.float32)
        vectors[0] += 0.1
        output = dice.normal(0, recipe.width**-0.5, (recipe.width, len(self.labels))).astype(np.float32)
        vector_energy, output_energy = np.full((len(vectors), 1), 1e-2, np.float32), np.full_like(output, 1e-2)
        usable = np.flatnonzero(self.folds != left_out)
        for _ in range(recipe.epochs):
            order = dice.permutation(usable)
            for batch in np.array_split(order, max(len(order) // BATCH, 1)):
                inputs = self.matrix[batch]
                used, places = np.unique(inputs.indices, return_inverse=True)
                values = _dropped(inputs.data, recipe.dropout, dice)
                inputs = csr_matrix((values, places, inputs.indptr), (len(batch), len(used)))
                hidden = np.maximum(inputs @ vectors[used], 0)
                gates = _dropped((hidden > 0).astype(np.float32), recipe.dropout / 2, dice)
                errors = softmax((hidden * gates) @ output)
                errors[np.arange(len(batch)), self.answers[batch]] -= 1
                # Adagrad: a clue that has often been corrected moves ever less.
                vector_slope, output_slope = inputs.T @ ((errors @ output.T) * gates), (hidden * gates).T @ errors
                vector_energy[used] += (vector_slope**2).mean(axis=1, keepdims=True)
                output_energy += output_slope**2
                vectors[used] -= recipe.rate * vector_slope / np.sqrt(vector_energy[used] + 1)
                output -= recipe.rate * output_slope / np.sqrt(output_energy + 1)
        return Network(self.clues, self.labels, vectors, output)

    def scores(self, network: Network, fold: int) -> tuple[int, int, float]:
        """On one fold: the items, those that are right, and their total surprise."""
        chosen = np.flatnonzero(self.folds == fold)
        shares = softmax(np.maximum(self.matrix[chosen] @ network.vectors, 0) @ network.output)
        answers = self.answers[chosen]
        surprise = -np.log(shares[np.arange(len(chosen)), answers] + 1e-4).sum()
        return len(chosen), int((shares.argmax(axis=1) == answers).sum()), float(surprise)


def _dropped(values: Floats, share: float, dice: np.random.Generator) -> Floats:
    kept: Floats = values * (dice.random(values.shape, np.float32) >= share) / np.float32(1 - share)
    return kept
