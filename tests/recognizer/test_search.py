from concurrent.futures import ThreadPoolExecutor, wait
from itertools import groupby, product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso_recognizer.acoustic import Inventory, Unit
from sayso_recognizer.parakeet import letters
from sayso_recognizer.search import EPSILON, NEW_WORD, Decoder, Lexicon, WordGraph, score, search

PIECES = ["▁c", "▁k", "▁s", "▁d", "at", "ot", "et", "td", "a", "o", "t", "d", ""]
SPELLER = SimpleNamespace(inventory=letters.inventory(PIECES), spellings=letters.spellings)

# Each unit is one symbol, and the last is a blank.
PLAIN = SimpleNamespace(
    inventory=Inventory([Unit((0,)), Unit((1,)), Unit(())], beam=1000),
    spellings=lambda word: [tuple(map("ab".index, word))],
)


def sure_of(*pieces):
    costs = np.full((len(pieces), len(PIECES)), 30, np.float32)
    costs[range(len(pieces)), list(map(PIECES.index, pieces))] = 0
    return costs


def among(model, words, costs, count=1):
    lexicon = Lexicon(model)
    arcs = [(0, NEW_WORD if word == "*" else lexicon.id(word), 0, cost) for word, cost in words.items()]
    return search(costs, lexicon, WordGraph.of(arcs, {0: 0.0}), count)


def best_alignments(costs):
    best = {}
    for units in product(range(3), repeat=len(costs)):
        text = "".join("ab"[unit] for unit, _ in groupby(units) if unit < 2)
        best[text] = min(best.get(text, np.inf), costs[range(len(costs)), units].sum())
    return best


matrices = st.lists(st.lists(st.floats(0, 2, width=32), min_size=3, max_size=3), min_size=1, max_size=5).map(np.array)


@settings(deadline=None)
@given(matrices, st.text("ab", max_size=4))
def test_a_score_is_that_of_the_best_alignment(costs, text):
    assert score(costs, PLAIN, list(text)) == pytest.approx(best_alignments(costs).get(text, np.inf), abs=1e-4)


@settings(deadline=None)
@given(matrices)
def test_the_search_finds_the_best_words_and_ranks_the_rest(costs):
    alignments = best_alignments(costs)
    found = among(PLAIN, {"a": 0.5, "b": 0.5}, costs, count=5)
    assert found[0].cost == pytest.approx(min(cost + 0.5 * len(text) for text, cost in alignments.items()), abs=1e-4)
    assert [hypothesis.cost for hypothesis in found] == pytest.approx(sorted(hypothesis.cost for hypothesis in found))
    for hypothesis in found:
        assert hypothesis.language == pytest.approx(0.5 * len(hypothesis.words), abs=1e-4)
        assert hypothesis.acoustic >= alignments["".join(hypothesis.words)] - 1e-4


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        (["▁c", "at", "", "▁d", "ot"], ("cat", "dot")),
        (["▁c", "▁c", "a", "t"], ("cat",)),
        (["▁c", "at", "d", "ot"], ("cat", "dot")),
        (["▁c", "a", "td", "ot"], ("cat", "dot")),
        (["▁k", "at"], ("cat",)),
        (["▁c", "at", "", "t"], ("cat",)),
        (["▁s", "et", "▁c", "at"], ("set", "cat")),
    ],
    ids=["plain", "held", "joined", "joined in a piece", "misspelled", "doubled", "new"],
)
def test_pieces_become_words(pieces, words):
    assert among(SPELLER, {"cat": 1, "dot": 1, "*": 3}, sure_of(*pieces))[0].words == words


def test_weights_decide_between_close_words_and_the_loser_is_kept():
    costs = sure_of("▁c", "at")
    costs[1, PIECES.index("ot")] = 1
    first, second, *_ = among(SPELLER, {"cat": 3, "cot": 0}, costs, count=5)
    assert (first[:3], second[:3]) == ((("cot",), 1, 0), (("cat",), 0, 3))


def test_a_search_can_be_interrupted_and_the_next_is_not():
    lexicon = Lexicon(SPELLER)
    decoder = Decoder(lexicon, WordGraph.of([(0, lexicon.id("dot"), 0, 0)], {0: 0.0}))
    with ThreadPoolExecutor(1) as thread:
        long_search = thread.submit(decoder.search, np.tile(sure_of("▁d", "ot"), (500_000, 1)))
        while wait([long_search], timeout=0.001).not_done:
            decoder.interrupt()
    assert isinstance(long_search.exception(), InterruptedError)
    assert decoder.search(sure_of("▁d", "ot"))[0].words == ("dot",)


def test_epsilon_arcs_may_chain_and_cycle():
    lexicon = Lexicon(SPELLER)
    arcs = [(0, EPSILON, 1, 0.5), (1, EPSILON, 0, 0), (1, EPSILON, 2, 0.5), (2, lexicon.id("dot"), 1, 0)]
    [found] = search(sure_of("▁d", "ot", "▁d", "ot"), lexicon, WordGraph.of(arcs, {0: 0.0}))
    assert (found.words, found.language) == (("dot", "dot"), 1.5)
