"""A beam Viterbi search through a weighted graph of words, for any acoustic model."""

from sayso_recognizer.search.decoder import Decoder, Hypothesis, is_compiled, score, search, warm_up
from sayso_recognizer.search.words import EPSILON, NEW_WORD, Lexicon, WordGraph

__all__ = [
    "EPSILON",
    "NEW_WORD",
    "Decoder",
    "Hypothesis",
    "Lexicon",
    "WordGraph",
    "is_compiled",
    "score",
    "search",
    "warm_up",
]
