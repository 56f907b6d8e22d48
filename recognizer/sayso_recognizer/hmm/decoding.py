"""Recognition with a trained model alone, under a grammar or its own bigram."""

from sayso_recognizer.features import Matrix
from sayso_recognizer.hmm.bigram import bigram_graph
from sayso_recognizer.hmm.ebnf import grammar_graph
from sayso_recognizer.hmm.listener import FOR_PROBABILITIES, Listener
from sayso_recognizer.hmm.model import Model
from sayso_recognizer.search import Decoder, Lexicon
from sayso_recognizer.search.decoder import EXHAUSTIVE

_WIDE = EXHAUSTIVE._replace(width=5000)


class Transcriber:
    def __init__(self, model: Model, grammar: str | None = None, source: str = "grammar") -> None:
        self._listener = Listener(model, FOR_PROBABILITIES)
        lexicon = Lexicon(self._listener)
        graph = bigram_graph(model, lexicon) if grammar is None else grammar_graph(grammar, lexicon, source)
        self._decoder = Decoder(lexicon, graph)

    def words(self, features: Matrix) -> tuple[str, ...]:
        """Empty if the recording is too short for anything that the grammar allows."""
        costs = self._listener.costs_of(features)
        # Under a strict grammar, the only paths that reach its end may be far behind the best.
        found = self._decoder.search(costs) or self._decoder.search(costs, limits=_WIDE)
        return found[0].words if found else ()
