"""Recognition with a trained model alone, under a grammar or its own bigram."""

from functools import cached_property

from sayso_recognizer.features import Matrix
from sayso_recognizer.hmm.bigram import bigram_graph
from sayso_recognizer.hmm.ebnf import grammar_graph
from sayso_recognizer.hmm.listener import FOR_PROBABILITIES, Listener
from sayso_recognizer.hmm.model import Model
from sayso_recognizer.search import Decoder, Lexicon

_WIDE = FOR_PROBABILITIES._replace(beam=1e4, width=5000)


class Transcriber:
    def __init__(self, model: Model, grammar: str | None = None, source: str = "grammar") -> None:
        self._grammar, self._source = grammar, source
        self._listener = Listener(model, FOR_PROBABILITIES)
        self._narrow = self._decoder(self._listener)

    def words(self, features: Matrix) -> tuple[str, ...]:
        """Empty if the recording is too short for anything that the grammar allows."""
        costs = self._listener.costs_of(features)
        found = self._narrow.search(costs) or self._wide.search(costs)
        return found[0].words if found else ()

    @cached_property
    def _wide(self) -> Decoder:
        """Under a strict grammar, the only paths that reach its end may be far behind the best."""
        return self._decoder(Listener(self._listener.model, _WIDE))

    def _decoder(self, listener: Listener) -> Decoder:
        lexicon = Lexicon(listener)
        if self._grammar is None:
            return Decoder(lexicon, bigram_graph(listener.model, lexicon))
        return Decoder(lexicon, grammar_graph(self._grammar, lexicon, self._source))
