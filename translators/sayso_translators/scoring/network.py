"""A small classifier: named clues go in, and the probability of each label comes out."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from sayso_translators.scoring.context import Context, Floats

__all__ = ["NETWORKS", "Floats", "Network", "network", "softmax"]

NO_CELLS = np.zeros((2, 0, 0), np.float32)


class Network:
    """The vectors of an item's clues are added up, and pass through one hidden layer.

    If the items are the words of sentences, an LSTM adds the context of each to that layer.
    """

    def __init__(
        self, clues: Sequence[str], labels: Sequence[str], vectors: Floats, output: Floats, cells: Floats = NO_CELLS
    ) -> None:
        """The first clue is one that every item has."""
        self.clues = {clue: row for row, clue in enumerate(clues)}
        self.labels = {label: column for column, label in enumerate(labels)}
        self.vectors, self.output, self.cells = vectors, output, cells

    def probabilities(self, items: Iterable[Iterable[str]]) -> Floats:
        """A row for each item, and a column for each label."""
        return self.shares(self.hidden(items))

    def hidden(self, items: Iterable[Iterable[str]]) -> Floats:
        """A row for each item. Clues that the fit never saw count for nothing."""
        rows: list[int] = []
        starts = []
        for clues in items:
            starts.append(len(rows))
            rows += [0, *filter(None, map(self.clues.get, clues))]
        return np.maximum(np.add.reduceat(self.vectors[rows], starts, dtype=np.float32), 0)

    def shares(self, hidden: Floats, lengths: Sequence[int] = ()) -> Floats:
        """The probabilities for rows of the hidden layer, which make up sentences of these lengths."""
        if self.cells.size:
            hidden = np.hstack([hidden, Context(self.cells, hidden, lengths).outputs])
        return softmax(hidden @ self.output)

    def save(self, name: str) -> None:
        clues, labels = (np.frombuffer("\n".join(names).encode(), np.uint8) for names in (self.clues, self.labels))
        width, scale = self.vectors.shape[1], np.abs(self.vectors).max() / 127
        vectors, output, cells = np.round(self.vectors / scale).astype(np.int8), self.output.copy(), self.cells.copy()
        output[:width] *= scale
        cells[:, :width] *= scale
        np.savez_compressed(_file(name), clues=clues, labels=labels, vectors=vectors, output=output, cells=cells)


NETWORKS: dict[str, Network] = {}
"""Those in use. The fit puts in networks that have not seen the speaker whom it is reading."""


def network(name: str) -> Network:
    if name not in NETWORKS:
        with np.load(_file(name)) as saved:
            clues, labels = (saved[part].tobytes().decode().split("\n") for part in ("clues", "labels"))
            NETWORKS[name] = Network(clues, labels, saved["vectors"], saved["output"], saved["cells"])
    return NETWORKS[name]


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


def _file(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.npz")
