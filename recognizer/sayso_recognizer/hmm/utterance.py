"""A recording and every way in which its words can be said, as one hidden Markov model."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sayso_recognizer.features import Matrix
from sayso_recognizer.hmm.mixtures import moments_of
from sayso_recognizer.hmm.model import Model
from sayso_recognizer.hmm.tying import SILENCE, Forest, Place, places_of, tied_state
from sayso_recognizer.trellis.all_paths import expectations
from sayso_recognizer.trellis.best_path import best_path
from sayso_recognizer.trellis.chain import Arcs, Evidence, Floats, Indices, log


@dataclass(frozen=True)
class Segment:
    """The frames from `start` up to `end`, in which one unit is said."""

    start: int
    end: int
    unit: str
    word: str = ""
    """The word that begins here, if one does."""


@dataclass(frozen=True, eq=False)
class Example:
    name: str
    words: tuple[str, ...]
    features: Matrix
    labels: Sequence[Segment] = ()


@dataclass
class Tally:
    """What a pass over the recordings expects each parameter to have seen."""

    gaussians: Floats
    """The moments of each Gaussian."""
    transitions: Floats
    log_likelihood: float = 0.0
    frames: int = 0

    @classmethod
    def empty(cls, model: Model) -> "Tally":
        gaussians, dimensions = model.mixtures.means.shape
        return cls(np.zeros((gaussians, 2 * dimensions + 1)), np.zeros_like(model.transitions))

    def __str__(self) -> str:
        return f"log likelihood {self.log_likelihood / self.frames:.2f} per frame"


class Utterance:
    """It stays valid while training changes a model's numbers and trees, but not its units or topology."""

    def __init__(self, example: Example, model: Model) -> None:
        self.example = example
        self.places: list[Place] = []
        self._words: list[str] = []
        self._tied: tuple[Forest | None, Indices] = (None, np.empty(0, np.int32))
        size = model.states_per_unit
        numbers = np.arange(model.transitions.size).reshape(model.transitions.shape)
        arcs: list[tuple[int, int, int]] = []
        starts: list[int] = []

        def add(word: str, units: Sequence[str], entries: list[tuple[int, int]]) -> list[tuple[int, int]]:
            """Chain `units` on to `entries`, which are (state or -1 for the start, transition). Gives the exits."""
            first = len(self.places)
            self.places += places_of(units, size)
            self._words += [word] * (len(units) * size)
            for unit in units:
                starts.extend(first for source, _ in entries if source < 0)
                arcs.extend((source, first, number) for source, number in entries if source >= 0)
                row = model.unit_numbers[unit]
                for source, target in zip(*model.transitions[row, :, :size].nonzero(), strict=True):
                    arcs.append((first + source, first + target, numbers[row, source, target]))
                first += size
                entries = [(first - 1, numbers[row, -1, -1])]
            return entries

        exits = [(-1, -1)]
        exits += add("", [SILENCE], exits)
        for word in example.words:
            entries, exits = exits, []
            for units in model.lexicon[word]:
                exits += add(word, units, entries)
            exits += add("", [SILENCE], exits)

        sources, self._targets, self._transitions = np.array(sorted(arcs), np.int32).T.copy()
        self._offsets = np.searchsorted(sources, np.arange(len(self.places) + 1)).astype(np.int32)
        self._start, self._end = np.full((2, len(self.places)), -np.inf)
        self._start[starts] = 0
        self._end[[state for state, _ in exits if state >= 0]] = 0

    def count(self, model: Model, tally: Tally, word_weights: Mapping[str, float] | None = None) -> Floats:
        """Add this recording to a Baum-Welch pass. Gives the probability of each place at each frame."""
        moments = moments_of(self.example.features)
        evidence, states, gaussians, shares = self._evidence(model, moments)
        score, occupancy, uses = expectations(self._start, self._arcs(model), evidence, self._end)
        if word_weights:
            occupancy *= [word_weights.get(word, 1.0) for word in self._words]
        by_state = np.eye(len(states), dtype=np.float32)[evidence.columns].T @ occupancy.T.astype(np.float32)
        tally.gaussians[gaussians] += (
            shares * by_state[states.searchsorted(model.mixtures.owners[gaussians])]
        ) @ moments
        np.add.at(tally.transitions.reshape(-1), self._transitions, uses)
        tally.log_likelihood += score
        tally.frames += len(moments)
        return occupancy

    def align(self, model: Model) -> list[Segment]:
        evidence = self._evidence(model, moments_of(self.example.features))[0]
        path = best_path(self._start, self._arcs(model), evidence, self._end).states
        starts = np.flatnonzero(np.diff(path // model.states_per_unit, prepend=-1)).tolist()
        segments = []
        for start, end in pairwise([*starts, len(path)]):
            place, word = self.places[path[start]], self._words[path[start]]
            segments.append(Segment(start, end, place.unit, word if place.left == SILENCE else ""))
        return segments

    def _arcs(self, model: Model) -> Arcs:
        return Arcs(self._offsets, self._targets, log(model.transitions.reshape(-1)[self._transitions]))

    def _evidence(self, model: Model, moments: Matrix) -> tuple[Evidence, Indices, np.ndarray, Matrix]:
        if self._tied[0] is not model.forest:
            self._tied = model.forest, np.array([tied_state(model.forest, place) for place in self.places], np.int32)
        states, columns = np.unique(self._tied[1], return_inverse=True)
        scores, gaussians, shares = model.mixtures.explain(moments, states)
        frames = np.arange(len(moments), dtype=np.int32)
        return (
            Evidence(np.ascontiguousarray(scores, float), frames, columns.astype(np.int32)),
            states,
            gaussians,
            shares,
        )


def long_enough(examples: Iterable[Example], model: Model, warn: Callable[[str], None]) -> list[Example]:
    """The examples that have a frame for each state of their words. The others are named."""
    kept = []
    for example in examples:
        units = sum(min(map(len, model.lexicon[word])) for word in example.words)
        needed, frames = max(units, 1) * model.states_per_unit, len(example.features)
        if frames >= needed:
            kept.append(example)
        else:
            warn(f"{example.name} is too short for its text and is left out: {frames}0 ms, of at least {needed}0 ms.")
    if not kept:
        raise ValueError("No recording is long enough for its text.")
    return kept
