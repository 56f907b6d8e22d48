"""The training recipe: monophones, then tied triphones, then mixtures."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median

import numpy as np

from sayso_recognizer.hmm.cepstra import FrontEnd
from sayso_recognizer.hmm.corpus import Pronunciations, listed, units_in
from sayso_recognizer.hmm.labels import started_from_labels
from sayso_recognizer.hmm.mixtures import Mixtures, gaussian_of, moments_of
from sayso_recognizer.hmm.model import Model, WordPairs
from sayso_recognizer.hmm.tying import SILENCE, Forest, Place, Question, clustered_questions, grow_forest
from sayso_recognizer.hmm.utterance import Example, Tally, Utterance, long_enough
from sayso_recognizer.trellis.chain import Floats

_MONOPHONE_PASSES = 10
_PASSES_PER_STAGE = 4
_COMMONEST = 5

Report = Callable[[str], None]


@dataclass(frozen=True)
class Recipe:
    front_end: FrontEnd = field(default_factory=FrontEnd)
    states: int = 3
    triphones: bool = True
    questions: Sequence[Question] = ()
    """If there are none, they are found by clustering."""
    mixtures: int = 8
    """The most Gaussians in a state. A state with little speech gets fewer."""


def train(examples: Sequence[Example], lexicon: Pronunciations, recipe: Recipe, report: Report) -> Model:
    *_, model = stages(examples, lexicon, recipe, report)
    return model


def stages(examples: Sequence[Example], lexicon: Pronunciations, recipe: Recipe, report: Report) -> Iterator[Model]:
    """The monophones, the tied triphones, and the model after each doubling of the mixtures."""
    model = _untrained(examples, lexicon, recipe)
    examples = long_enough(examples, model, report)
    heard = {unit for example in examples for word in example.words for units in lexicon[word] for unit in units}
    if unheard := sorted(model.forest.keys() - heard - {SILENCE}):
        report(f"No recording holds the units {listed(unheard)}, so words with them will be recognised badly.")
    model, spread = _flat_start(model, examples)
    if any(example.labels for example in examples):
        report(f"Starting from the labels of {sum(bool(example.labels) for example in examples)} recordings")
        model = started_from_labels(model, examples, spread)
    trainer = _Trainer([Utterance(example, model) for example in examples], spread, report)

    model = trainer.reestimate(model, "Monophones", _MONOPHONE_PASSES, _word_weights(examples))
    yield model
    if recipe.triphones:
        model = trainer.tie(model, recipe.questions)
        model = trainer.reestimate(model, f"Triphones with {model.mixtures.states} tied states", _PASSES_PER_STAGE)
        yield model
    size = 1
    while size < recipe.mixtures:
        size = min(2 * size, recipe.mixtures)
        model = replace(model, mixtures=model.mixtures.split(trainer.counts, size))
        model = trainer.reestimate(model, f"Mixtures of up to {size} Gaussians", _PASSES_PER_STAGE)
        yield model


def _untrained(examples: Sequence[Example], lexicon: Pronunciations, recipe: Recipe) -> Model:
    units, size = [SILENCE, *sorted(units_in(lexicon) - {SILENCE})], recipe.states
    forest: Forest = {unit: [*range(number * size, (number + 1) * size)] for number, unit in enumerate(units)}
    transitions = np.tile(0.6 * np.eye(size, size + 1) + 0.4 * np.eye(size, size + 1, 1), (len(units), 1, 1))
    # A pause may be very short, or go round again to take in a click or a breath.
    transitions[0, 0, size - 1] += 0.2
    transitions[0, size - 1, 0] += 0.2
    shape = (len(units) * size, recipe.front_end.dimensions)
    mixtures = Mixtures.single(np.zeros(shape), np.ones(shape))
    return Model(recipe.front_end, lexicon, _word_pairs(examples), forest, _normalised(transitions), mixtures)


def _flat_start(model: Model, examples: Sequence[Example]) -> tuple[Model, Floats]:
    """Give every state the mean and variance of all the speech, and silence those of the recordings' two ends."""
    frames = np.concatenate([example.features for example in examples])
    spread = frames.var(axis=0, dtype=float)
    if spread.min() < 1e-10:
        raise ValueError("The recordings hold no sound.")
    states, size = model.mixtures.states, model.states_per_unit
    means, variances = np.tile(frames.mean(axis=0, dtype=float), (states, 1)), np.tile(spread, (states, 1))
    ends = np.concatenate([end for example in examples for end in (example.features[:5], example.features[-5:])])
    means[:size], variances[:size] = gaussian_of(moments_of(ends).sum(axis=0, dtype=float), spread)
    return replace(model, mixtures=Mixtures.single(means, variances)), spread


def _word_weights(examples: Sequence[Example]) -> dict[str, float]:
    """Words that come far more often than the rest count for less, or they would bend the monophones to themselves."""
    counts = Counter(word for example in examples for word in example.words)
    usual = median(counts.values() or [1])
    return {word: min(1.0, _COMMONEST * usual / count) for word, count in counts.items()}


def _word_pairs(examples: Sequence[Example]) -> WordPairs:
    pairs: WordPairs = {}
    counts = Counter(pair for example in examples for pair in pairwise(["", *example.words, ""]))
    for (first, second), count in counts.items():
        pairs.setdefault(first, {})[second] = count
    return pairs


def _normalised(transitions: Floats) -> Floats:
    return np.asarray(transitions / transitions.sum(axis=2, keepdims=True))


class _Trainer:
    def __init__(self, utterances: list[Utterance], spread: Floats, report: Report) -> None:
        self._utterances, self._spread, self._report = utterances, spread, report
        self.counts: Floats = np.empty(0)
        """The frames that each Gaussian took in the last pass."""

    def reestimate(
        self, model: Model, stage: str, passes: int, word_weights: Mapping[str, float] | None = None
    ) -> Model:
        """Embedded Baum-Welch: no boundaries are needed, only the words."""
        for number in range(1, passes + 1):
            tally = Tally.empty(model)
            for utterance in self._utterances:
                utterance.count(model, tally, word_weights)
            self.counts = tally.gaussians[:, 0]
            # One imagined use of each transition keeps it possible.
            transitions = _normalised(tally.transitions + (model.transitions > 0))
            mixtures = model.mixtures.reestimated(tally.gaussians, self._spread)
            model = replace(model, transitions=transitions, mixtures=mixtures)
            self._report(f"{stage}, pass {number} of {passes}: {tally}")
        return model

    def tie(self, monophones: Model, questions: Sequence[Question]) -> Model:
        moments: dict[Place, Floats] = defaultdict(lambda: np.zeros(2 * len(self._spread) + 1))
        tally = Tally.empty(monophones)
        for utterance in self._utterances:
            seen = utterance.count(monophones, tally).T @ moments_of(utterance.example.features)
            for place, row in zip(utterance.places, seen, strict=True):
                moments[place] += row
        scaled = monophones.mixtures.means / np.sqrt(self._spread)
        sounds = {unit: scaled[list(monophones.tied_states([unit]))] for unit in monophones.forest}
        forest, pooled = grow_forest(monophones.forest, moments, questions or clustered_questions(sounds), self._spread)
        means, variances = gaussian_of(pooled, self._spread)
        return replace(monophones, forest=forest, mixtures=Mixtures.single(means, variances))
