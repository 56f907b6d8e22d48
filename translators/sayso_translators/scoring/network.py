"""A small classifier: named clues go in, and the probability of each label comes out."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Network:
    """The vectors of an item's clues are added up, and pass through one hidden layer."""

    def __init__(self, clues: Sequence[str], labels: Sequence[str], vectors: Floats, output: Floats) -> None:
        """The first clue is one that every item has."""
        self.clues = {clue: row for row, clue in enumerate(clues)}
        self.labels = {label: column for column, label in enumerate(labels)}
        self.vectors, self.output = vectors, output

    def probabilities(self, items: Iterable[Iterable[str]]) -> Floats:
        """A row for each item, and a column for each label. Clues that the fit never saw count for nothing."""
        rows: list[int] = []
        starts = []
        for clues in items:
            starts.append(len(rows))
            rows += [0, *filter(None, map(self.clues.get, clues))]
        hidden = np.add.reduceat(self.vectors[rows], starts, dtype=np.float32)
        return softmax(np.maximum(hidden, 0) @ self.output)

    def save(self, name: str) -> None:
        clues, labels = (np.frombuffer("\n".join(names).encode(), np.uint8) for names in (self.clues, self.labels))
        scale = np.abs(self.vectors).max() / 127
        vectors = np.round(self.vectors / scale).astype(np.int8)
        np.savez_compressed(_file(name), clues=clues, labels=labels, vectors=vectors, output=self.output * scale)


NETWORKS: dict[str, Network] = {}
"""Those in use. The fit puts in networks that have not seen the speaker whom it is reading."""


def network(name: str) -> Network:
    if name not in NETWORKS:
        with np.load(_file(name)) as saved:
            clues, labels = (saved[part].tobytes().decode().split("\n") for part in ("clues", "labels"))
            NETWORKS[name] = Network(clues, labels, saved["vectors"], saved["output"])
    return NETWORKS[name]


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


def _file(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.npz")
