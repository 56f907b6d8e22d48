import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from sayso_recognizer import forward, viterbi
from sayso_recognizer.trellis import best_path
from sayso_recognizer.trellis.all_paths import expectations
from sayso_recognizer.trellis.chain import Arcs, Evidence, log

TRANSITIONS = [[0, 0.7, 0.3], [0.4, 0.4, 0.2], [0.6, 0.1, 0.3]]
EMISSIONS = [[0.8, 0.1, 0.1], [0.3, 0.4, 0.3], [0.5, 0.3, 0.2]]
EVEN = [1 / 3] * 3
FORMS = [np.array, sparse.csr_array, sparse.coo_matrix, sparse.csc_array]


@st.composite
def models(draw, most_states=40, most_frames=40):
    """Many transitions and starts are impossible, but some path is always possible."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    states, symbols = draw(st.integers(1, most_states)), draw(st.integers(1, 5))

    def rows(count, width, density):
        weights = random.random((count, width)) * (random.random((count, width)) < density)
        weights[np.arange(count), random.integers(width, size=count)] += 0.1
        return weights / weights.sum(axis=1, keepdims=True)

    transitions = rows(states, states, draw(st.sampled_from([0.05, 0.5, 1])))
    observations = random.integers(symbols, size=draw(st.integers(1, most_frames)))
    return rows(1, states, 0.5)[0], transitions, rows(states, symbols, 1), observations


def hmmlearns(start, transitions, emissions):
    model = CategoricalHMM(len(start), n_features=emissions.shape[1])
    model.startprob_, model.transmat_, model.emissionprob_ = start, transitions, emissions
    return model


def score_of(path, start, transitions, emissions, observations):
    path = np.asarray(path)
    return log(np.array([start[path[0]], *transitions[path[:-1], path[1:]], *emissions[path, observations]])).sum()


@pytest.mark.parametrize("form", FORMS)
def test_the_best_path_is_not_the_greedy_one(form):
    path, score = viterbi(EVEN, form(np.array(TRANSITIONS)), EMISSIONS, [1, 0])
    assert list(path) == [2, 0]
    assert np.exp(score) == pytest.approx(0.144 / 3)


def test_a_beam_of_nothing_is_greedy():
    path, score = viterbi(EVEN, TRANSITIONS, EMISSIONS, [1, 0], beam=0)
    assert list(path) == [1, 0]
    assert np.exp(score) == pytest.approx(0.128 / 3)


@given(models(), st.sampled_from(FORMS), st.sampled_from([None, np.inf]))
def test_viterbi_agrees_with_hmmlearn(model, form, beam):
    start, transitions, emissions, observations = model
    expected, _ = hmmlearns(*model[:3]).decode(observations[:, None])
    path, score = viterbi(start, form(transitions), emissions, observations, beam=beam)
    assert score == pytest.approx(expected)
    assert score_of(path, *model) == pytest.approx(expected)


@given(models(), st.sampled_from(FORMS))
def test_forward_agrees_with_hmmlearn(model, form):
    start, transitions, emissions, observations = model
    expected = hmmlearns(*model[:3]).score(observations[:, None])
    assert forward(start, form(transitions), emissions, observations) == pytest.approx(expected, abs=1e-9)


@given(models())
def test_checkpoints_change_nothing(model):
    whole = viterbi(*model)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(best_path, "_CELLS_KEPT", 1)
        pieced = viterbi(*model)
    assert (list(pieced.states), pieced.log_probability) == (list(whole.states), whole.log_probability)


@given(models(most_states=3, most_frames=4))
def test_expectations_are_those_of_all_paths_written_out(model):
    start, transitions, emissions, observations = model
    occupancy, uses = np.zeros((len(observations), len(start))), np.zeros_like(transitions)
    for path in product(range(len(start)), repeat=len(observations)):
        weight = np.exp(score_of(path, *model) - forward(*model))
        occupancy[np.arange(len(path)), path] += weight
        np.add.at(uses, (list(path[:-1]), list(path[1:])), weight)
    matrix, states = sparse.csr_array(transitions), np.arange(len(start), dtype=np.int32)
    arcs = Arcs(matrix.indptr, matrix.indices, log(matrix.data))
    evidence = Evidence(log(emissions.T.copy()), observations.astype(np.int32), states)
    _, found, used = expectations(log(start), arcs, evidence, np.zeros(len(start)))
    assert found == pytest.approx(occupancy, abs=1e-4)
    assert used == pytest.approx(uses[transitions > 0], abs=1e-4)


def test_a_long_chain_neither_underflows_nor_needs_a_dense_matrix():
    states, frames = 100_000, 1_100
    path, score = viterbi(
        np.eye(1, states)[0], sparse.eye(states, k=1), np.full((states, 2), 0.5), [0] * frames, beam=50
    )
    assert list(path) == list(range(frames))
    assert score == pytest.approx(frames * np.log(0.5))


@pytest.mark.parametrize("options", [{}, {"beam": 5}])
@pytest.mark.parametrize("form", FORMS[:2])
def test_impossible_and_empty_observations(form, options):
    model = [1, 0], form(np.eye(2)), np.eye(2)
    path, score = viterbi(*model, [0, 1, 0], **options)
    assert (list(path), score, forward(*model, [0, 1, 0])) == ([], -np.inf, -np.inf)
    path, score = viterbi(*model, [], **options)
    assert (list(path), score) == ([], 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((EVEN, np.eye(2), EMISSIONS, [0]), "transitions must be 3 by 3"),
        ((EVEN, TRANSITIONS, EMISSIONS[:2], [0]), "a row for each of the 3 states"),
        ((EVEN, TRANSITIONS, EMISSIONS, [0, -1]), "observation -1 is not"),
        ((EVEN, TRANSITIONS, EMISSIONS, [0.5]), "whole numbers"),
        ((np.log(EVEN), TRANSITIONS, EMISSIONS, [0]), "start must hold probabilities"),
        ((EVEN, np.full((3, 3), np.nan), EMISSIONS, [0]), "transitions must hold probabilities"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        viterbi(*arguments)


def test_importing_the_package_loads_no_numerical_library():
    code = "import sys, sayso_recognizer; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
