import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.scoring.context import Context
from translators.fitting.training import Items, Recipe, slopes_through

WIDTH, SIZE = 3, 2
LENGTHS = st.lists(st.integers(1, 5), min_size=1, max_size=4)


def random(*shape):
    return np.random.default_rng(shape).normal(0, 0.7, shape).astype(np.float32)


CELLS = random(2, WIDTH + SIZE + 1, 4 * SIZE)


@given(LENGTHS)
def test_a_sentence_is_read_alike_alone_and_among_others(lengths):
    inputs = random(sum(lengths), WIDTH)
    alone = [Context(CELLS, rows, [len(rows)]).outputs for rows in np.split(inputs, np.cumsum(lengths)[:-1])]
    assert Context(CELLS, inputs, lengths).outputs == pytest.approx(np.vstack(alone), abs=1e-5)


@given(LENGTHS)
def test_the_slopes_tell_what_a_small_change_does(lengths):
    inputs, slope = random(sum(lengths), WIDTH), random(sum(lengths), 2 * SIZE)
    at_inputs, at_cells = slopes_through(Context(CELLS, inputs, lengths), CELLS, inputs, slope)
    input_step, cell_step = np.sign(at_inputs) / 1000, np.sign(at_cells) / 1000
    above, below = (Context(CELLS + way * cell_step, inputs + way * input_step, lengths).outputs for way in (1, -1))
    expected = (at_inputs * input_step).sum() + (at_cells * cell_step).sum()
    assert ((above - below) * slope).sum() / 2 == pytest.approx(expected, rel=0.01)


def test_a_word_is_judged_by_one_far_away():
    sentences = [[first, "then", "then", "then", "it"] for first in ("left", "right")] * 20
    items = [([word], sentence[0], 0) for sentence in sentences for word in sentence]
    recipe = Recipe(width=8, epochs=15, least_count=1, dropout=0, batch=4, context=8)
    network = Items(items, recipe, [], [*map(len, sentences)]).network(None)
    shares = network.shares(network.hidden([word] for word in sentences[1]), [5])
    assert shares[-1, network.labels["right"]] > 0.8
