"""Adapts Parakeet's output layer to one voice, by minimising the CTC loss of a few minutes of speech."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from sayso_recognizer.features import Matrix
from sayso_recognizer.parakeet.adapter import OutputAdapter
from sayso_recognizer.parakeet.letters import WORD_MARK
from sayso_recognizer.trellis.all_paths import expectations
from sayso_recognizer.trellis.chain import Arcs, Evidence, Floats, Indices, log

_DIRECTIONS = 384
_CAUTION = 0.01
"""The weight of the penalty on the change. Without it, the pieces that were not read would never be written again."""
_STEPS = 30
_BLANK_DISCOUNT = 2.0
"""Where the model is unsure of a voice it writes nothing, which drops words that the search could have made out."""


class Encoded(NamedTuple):
    words: Sequence[str]
    hidden: Matrix
    logits: Matrix


def fit_adapter(
    phrases: Sequence[Encoded],
    pieces: Sequence[str],
    caution: float = _CAUTION,
    blank_discount: float = _BLANK_DISCOUNT,
    steps: int = _STEPS,
) -> OutputAdapter:
    """`pieces` has the text of each column of the logits, and is empty for the blank."""
    columns = {piece: column for column, piece in enumerate(pieces)}
    spellings = [_Spellings(phrase.words, columns) for phrase in phrases]
    starts = np.cumsum([len(phrase.logits) for phrase in phrases])[:-1]
    hidden, logits = np.vstack([each.hidden for each in phrases]), np.vstack([each.logits for each in phrases])
    mean = hidden.mean(axis=0)
    projection = _main_directions(hidden - mean)
    inputs = np.column_stack([(hidden - mean) @ projection, np.full(len(hidden), 0.3, np.float32)])
    shape = inputs.shape[1], len(pieces)

    def loss(change: Floats) -> tuple[float, Floats]:
        scores = log_softmax(logits + inputs @ change.reshape(shape).astype(np.float32), axis=1)
        total, slopes = caution / 2 * float(change @ change), []
        for spelling, own in zip(spellings, np.split(scores, starts), strict=True):
            cost, slope = spelling.loss(own)
            total += cost
            slopes.append(slope)
        return total, (inputs.T @ np.vstack(slopes)).ravel() + caution * change

    options = {"maxiter": steps, "maxcor": 5}
    change = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=options).x.reshape(shape)
    weights = projection @ change[:-1]
    bias = inputs[0, -1] * change[-1] - mean @ weights
    bias[columns[""]] -= blank_discount
    return OutputAdapter(weights.astype(np.float32), bias.astype(np.float32))


def _main_directions(centred: Matrix) -> Matrix:
    """Half-way to whitening, and scaled so that a projected frame has a length of about one."""
    variances, directions = np.linalg.eigh(centred.T.astype(float) @ centred / len(centred))
    variances, directions = variances[-_DIRECTIONS:].clip(min=1e-6 * variances[-1]), directions[:, -_DIRECTIONS:]
    return np.asarray(directions / variances**0.25 / np.sqrt(np.sqrt(variances).sum()), np.float32)


class _Spellings:
    """Every way to write the words in pieces, with blanks between them, as the states of a hidden Markov model."""

    def __init__(self, words: Sequence[str], columns: Mapping[str, int]) -> None:
        text = "".join(WORD_MARK + word for word in words)
        stretches = [(start, end) for end in range(len(text) + 1) for start in range(end + 1)]
        states = [(start, end, columns[text[start:end]]) for start, end in stretches if text[start:end] in columns]
        starts, ends, pieces = np.array(states, np.int32).T
        follows = (ends[:, None] == starts) & (pieces[:, None] != pieces)
        sources, targets = (follows | np.eye(len(states), dtype=bool)).nonzero()
        offsets = np.searchsorted(sources, np.arange(len(states) + 1))
        self._arcs = Arcs(offsets.astype(np.int32), targets.astype(np.int32), np.zeros(len(targets)))
        self._start, self._end = log((starts == 0).astype(float)), log((ends == len(text)).astype(float))
        self._columns: Indices = pieces.copy()

    def loss(self, scores: Matrix) -> tuple[float, Matrix]:
        """The cost of the words, and its slope along each logit. Both are zero if the words cannot fit the frames."""
        evidence = Evidence(scores.astype(float), np.arange(len(scores), dtype=np.int32), self._columns)
        total, occupancy, _ = expectations(self._start, self._arcs, evidence, self._end)
        if total == -np.inf:
            return 0.0, np.zeros_like(scores)
        slope = np.exp(scores.clip(min=-30))
        np.subtract.at(slope.T, self._columns, occupancy.T.astype(np.float32))
        return -total, slope
