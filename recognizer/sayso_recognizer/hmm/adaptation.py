"""Moves a model towards one speaker."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sayso_recognizer.hmm.mixtures import Mixtures, unpack
from sayso_recognizer.hmm.model import Model
from sayso_recognizer.hmm.training import Report
from sayso_recognizer.hmm.tying import leaves
from sayso_recognizer.hmm.utterance import Example, Tally, Utterance, long_enough
from sayso_recognizer.trellis.chain import Floats

METHODS = ("mllr", "map", "both")

_PASSES = 3
_TRANSFORM_PRIOR_FRAMES = 200
_MAP_PRIOR_FRAMES = 10


def adapt(model: Model, examples: Sequence[Example], method: str, report: Report) -> Model:
    """MLLR also moves the Gaussians that the recordings never reach. MAP fits closer where they do."""
    utterances = [Utterance(example, model) for example in long_enough(examples, model, report)]
    adapted = model
    for number in range(1, _PASSES + 1):
        tally = Tally.empty(model)
        for utterance in utterances:
            utterance.count(adapted, tally)
        mixtures = model.mixtures
        if method != "map":
            mixtures = _mllr(model, tally.gaussians)
        if method != "mllr":
            mixtures = _map(mixtures, tally.gaussians)
        adapted = replace(model, mixtures=mixtures)
        report(f"Adapting, pass {number} of {_PASSES}: {tally}")
    return adapted


def _mllr(model: Model, moments: Floats) -> Mixtures:
    """One linear transform of all means, then one more for each unit, which stays small unless it was heard often."""
    mixtures = model.mixtures
    means = _transformed(mixtures.means, mixtures.variances, moments)
    for trees in model.forest.values():
        own = np.isin(mixtures.owners, [state for tree in trees for state in leaves(tree)])
        means[own] = _transformed(means[own], mixtures.variances[own], moments[own])
    return replace(mixtures, means=means)


def _transformed(means: Floats, variances: Floats, moments: Floats) -> Floats:
    counts, sums, _ = unpack(moments)
    scaled = (means - means.mean(axis=0)) / np.sqrt(variances.mean(axis=0))
    inputs = np.column_stack([np.full(len(means), 2.0), scaled])
    moved = means.copy()
    for dimension, precision in enumerate(1 / variances.T):
        prior = _TRANSFORM_PRIOR_FRAMES * precision.mean() * np.eye(inputs.shape[1])
        gram = (inputs.T * counts[:, 0] * precision) @ inputs + prior
        missed = (sums[:, dimension] - counts[:, 0] * means[:, dimension]) * precision
        moved[:, dimension] += inputs @ np.linalg.solve(gram, inputs.T @ missed)
    return moved


def _map(mixtures: Mixtures, moments: Floats) -> Mixtures:
    counts, sums, _ = unpack(moments)
    return replace(mixtures, means=(sums + _MAP_PRIOR_FRAMES * mixtures.means) / (counts + _MAP_PRIOR_FRAMES))
