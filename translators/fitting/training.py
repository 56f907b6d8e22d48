"""Trains a network by gradient descent."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from sayso_translators.scoring.context import Context
from sayso_translators.scoring.network import Floats, Network, softmax

EVERY_ITEM = "always"
DENSE_RATE = 0.006
LENGTH_JITTER = 4
"""A batch holds sentences of about one length, or most of the LSTM's work would be padding."""

Numbers = NDArray[np.int64]


class Recipe(NamedTuple):
    width: int
    epochs: int
    least_count: int
    """Of a clue that is kept."""
    dropout: float = 0.3
    rate: float = 0.08
    batch: int = 256
    """In sentences."""
    context: int = 0
    """The size of the LSTM, if there is one."""


class Items:
    """Labelled lists of clues, as matrices. Runs of them make sentences; without `lengths`, each is its own."""

    def __init__(
        self,
        items: Iterable[tuple[Iterable[str], str, int]],
        recipe: Recipe,
        always_kept: Sequence[str],
        lengths: Sequence[int] = (),
    ) -> None:
        rows, labels, folds = zip(*((list(clues), label, fold) for clues, label, fold in items), strict=True)
        counts = Counter(clue for clues in rows for clue in clues)
        common = {clue for clue, count in counts.items() if count >= recipe.least_count}
        self.clues, self.labels = [EVERY_ITEM, *sorted(common.union(always_kept))], sorted(set(labels))
        number, column = ({name: index for index, name in enumerate(names)} for names in (self.clues, self.labels))
        kept = [[0, *filter(None, map(number.get, clues))] for clues in rows]
        places, starts = np.concatenate(kept), np.cumsum([0, *map(len, kept)])
        self.matrix = csr_matrix((np.ones(len(places), np.float32), places, starts), (len(kept), len(self.clues)))
        self.answers, self.recipe = np.array([column[label] for label in labels]), recipe
        self.lengths = np.array(lengths or [1] * len(rows))
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.folds = np.array(folds)[self.starts]

    def network(self, left_out: int | None) -> Network:
        """Trained on every fold but one."""
        learner = _Learner(self.clues, self.labels, self.recipe)
        usable = np.flatnonzero(self.folds != left_out)
        batches = [batch for _ in range(self.recipe.epochs) for batch in self._batches(usable, learner.dice)]
        for done, batch in enumerate(batches):
            rows = self._rows(batch)
            learner.learn(self.matrix[rows], self.lengths[batch].tolist(), self.answers[rows], 1 - done / len(batches))
        return learner.network

    def scores(self, network: Network, fold: int) -> tuple[int, int, float]:
        """On one fold: the items, those that are right, and their total surprise."""
        chosen = np.flatnonzero(self.folds == fold)
        rows = self._rows(chosen)
        shares = network.shares(np.maximum(self.matrix[rows] @ network.vectors, 0), self.lengths[chosen].tolist())
        answers = self.answers[rows]
        surprise = -np.log(shares[np.arange(len(rows)), answers] + 1e-4).sum()
        return len(rows), int((shares.argmax(axis=1) == answers).sum()), float(surprise)

    def _batches(self, sentences: Numbers, dice: np.random.Generator) -> list[Numbers]:
        order = sentences[np.argsort(self.lengths[sentences] + LENGTH_JITTER * dice.random(len(sentences)))]
        batches = np.array_split(order, max(len(order) // self.recipe.batch, 1))
        return [batches[number] for number in dice.permutation(len(batches))]

    def _rows(self, sentences: Numbers) -> Numbers:
        lengths = self.lengths[sentences]
        return np.repeat(self.starts[sentences] - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


class _Learner:
    def __init__(self, clues: Sequence[str], labels: Sequence[str], recipe: Recipe) -> None:
        self._recipe, self.dice = recipe, np.random.default_rng(1)
        width, size = recipe.width, recipe.context
        vectors = self._random(0.02, len(clues), width)
        vectors[0] += 0.1
        cells = self._random(0.5 * (width + size) ** -0.5, 2, width + size + 1, 4 * size)
        cells[:, -1, 2 * size : 3 * size] = 0.5  # An LSTM learns best if it starts by keeping what it has stored.
        output = self._random((width + 2 * size) ** -0.5, width + 2 * size, len(labels))
        self.network = Network(clues, labels, vectors, output, cells)
        self._energy = np.full((len(clues), 1), 1, np.float32)
        self._output, self._cells = _Adam(output), _Adam(cells)

    def learn(self, inputs: csr_matrix, lengths: Sequence[int], answers: Numbers, pace: float) -> None:
        """One step. The pace falls from one to zero in the course of training."""
        recipe, network = self._recipe, self.network
        used, places = np.unique(inputs.indices, return_inverse=True)
        values = self._kept(recipe.dropout, inputs.nnz)
        inputs = csr_matrix((values, places, inputs.indptr), (len(answers), len(used)))
        sums = inputs @ network.vectors[used]
        gates = (sums > 0) * self._kept(recipe.dropout / 2, *sums.shape)
        layer = hidden = sums * gates
        if recipe.context:
            context, kept = (
                Context(network.cells, hidden, lengths),
                self._kept(recipe.dropout / 2, len(sums), 2 * recipe.context),
            )
            layer = np.hstack([hidden, context.outputs * kept])
        errors = softmax(layer @ network.output)
        errors[np.arange(len(answers)), answers] -= 1
        slope, later = np.hsplit(errors @ network.output.T, [recipe.width])
        if recipe.context:
            further, cell_slope = slopes_through(context, network.cells, hidden, later * kept)
            slope += further
            self._cells.step(cell_slope, pace)
        self._output.step(layer.T @ errors, pace)
        # Adagrad: a clue that has often been corrected moves ever less.
        vector_slope = inputs.T @ (slope * gates)
        self._energy[used] += (vector_slope**2).mean(axis=1, keepdims=True)
        network.vectors[used] -= recipe.rate * vector_slope / np.sqrt(self._energy[used])

    def _random(self, spread: float, *shape: int) -> Floats:
        return self.dice.normal(0, spread, shape).astype(np.float32)

    def _kept(self, dropout: float, *shape: int) -> Floats:
        kept: Floats = (self.dice.random(shape, np.float32) >= dropout) / np.float32(1 - dropout)
        return kept


class _Adam:
    def __init__(self, weights: Floats) -> None:
        self._weights, self._mean, self._energy = weights, np.zeros_like(weights), np.zeros_like(weights)

    def step(self, slope: Floats, pace: float) -> None:
        self._mean += (slope - self._mean) / 10
        self._energy += (slope**2 - self._energy) / 100
        self._weights -= DENSE_RATE * pace * self._mean / np.sqrt(self._energy + 1e-4)


def slopes_through(context: Context, cells: Floats, inputs: Floats, output_slope: Floats) -> tuple[Floats, Floats]:
    """From the slope at the LSTM's outputs, those at its inputs and at its weights."""
    width, size = inputs.shape[1], cells.shape[2] // 4
    at_states, at_gates = np.zeros_like(context.states), np.zeros_like(context.gates)
    at_states[1:][context.places] = np.stack(np.hsplit(output_slope, 2))
    at_store, backwards = np.zeros_like(context.stores[0]), cells[:, width:-1].transpose(0, 2, 1).copy()
    for time in reversed(range(len(context.gates))):
        gates, at_state, shown = context.gates[time], at_states[time + 1], np.tanh(context.stores[time + 1])
        new, admit, keep, show = (gates[..., part * size : (part + 1) * size] for part in range(4))
        at_store += at_state * show * (1 - shown**2)
        parts = [at_store * admit * (1 - new**2), at_store * new, at_store * context.stores[time], at_state * shown]
        at_gates[time] = np.concatenate(parts, axis=2)
        at_gates[time, ..., size:] *= 2 * gates[..., size:] * (1 - gates[..., size:])
        at_states[time] += at_gates[time] @ backwards
        at_store *= keep
    at_words, before = at_gates[context.places], context.states[context.places]
    fed = np.concatenate([np.stack([inputs, inputs]), before, np.ones_like(before[..., :1])], axis=2)
    return (at_words @ cells[:, :width].transpose(0, 2, 1)).sum(axis=0), fed.transpose(0, 2, 1) @ at_words
