"""The default grammar: any words, weighted by the pairs in the training text."""

from collections import Counter
from math import log

from sayso_recognizer.hmm.model import Model
from sayso_recognizer.search import EPSILON, Lexicon, WordGraph

_DISCOUNT = 0.75


def bigram_graph(model: Model, lexicon: Lexicon) -> WordGraph:
    """Kneser-Ney smoothing leaves room for every word of the dictionary, after any other."""
    histories = {word: state for state, word in enumerate(dict.fromkeys(["", *model.word_pairs]))}
    anything = len(histories)
    contexts = Counter(word for followers in model.word_pairs.values() for word in followers)
    total = contexts.total() + (len(model.lexicon) + 1) / 2
    alone = {word: (contexts[word] + 0.5) / total for word in ["", *model.lexicon]}
    arcs, ends = [], {}

    def allow(state: int, word: str, probability: float) -> None:
        if word:
            arcs.append((state, lexicon.id(word), histories.get(word, anything), -log(probability)))
        else:
            ends[state] = -log(probability)

    for word, probability in alone.items():
        allow(anything, word, probability)
    for history, followers in model.word_pairs.items():
        seen = sum(followers.values())
        spare = _DISCOUNT * len(followers) / seen
        arcs.append((histories[history], EPSILON, anything, -log(spare)))
        for word, count in followers.items():
            allow(histories[history], word, (count - _DISCOUNT) / seen + spare * alone[word])
    return WordGraph.of(arcs, ends)
