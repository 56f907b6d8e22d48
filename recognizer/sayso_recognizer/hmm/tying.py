"""Decision trees, which make triphones share states and give states to triphones that training never saw."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import linkage

from sayso_recognizer.hmm.corpus import listed, read_lines
from sayso_recognizer.hmm.mixtures import gaussian_of, unpack
from sayso_recognizer.trellis.chain import Floats

SILENCE = "sil"
"""The unit of pauses, and the neighbour of a word's first and last units."""

_LEAST_GAIN = 350
_LEAST_FRAMES = 100


class Place(NamedTuple):
    """One state of a triphone."""

    left: str
    unit: str
    right: str
    position: int


@dataclass(frozen=True)
class Question:
    side: str
    """"left" or "right"."""
    units: frozenset[str]

    def holds(self, place: Place) -> bool:
        return (place.left if self.side == "left" else place.right) in self.units


@dataclass(frozen=True)
class Branch:
    question: Question
    yes: "Tree"
    no: "Tree"


Tree = Branch | int
"""A leaf is the number of a tied state."""

Forest = dict[str, list[Tree]]
"""For each unit, a tree for each position."""


def places_of(units: Sequence[str], states: int) -> list[Place]:
    padded = [SILENCE, *units, SILENCE]
    return [Place(padded[i], unit, padded[i + 2], state) for i, unit in enumerate(units) for state in range(states)]


def tied_state(forest: Forest, place: Place) -> int:
    tree = forest[place.unit][place.position]
    while isinstance(tree, Branch):
        tree = tree.yes if tree.question.holds(place) else tree.no
    return tree


def leaves(tree: Tree) -> list[int]:
    return leaves(tree.yes) + leaves(tree.no) if isinstance(tree, Branch) else [tree]


def grow_forest(
    monophones: Forest, moments: Mapping[Place, Floats], questions: Sequence[Question], spread: Floats
) -> tuple[Forest, Floats]:
    """Split each monophone state by its neighbours while that pays. Also gives the moments of the tied states."""
    pooled: list[Floats] = []

    def grow(table: Floats, answers: np.ndarray) -> Tree:
        total = table.sum(axis=0)
        yes = answers @ table
        gains = _likelihood(yes, spread) + _likelihood(total - yes, spread) - _likelihood(total, spread)
        gains[np.minimum(yes[:, 0], total[0] - yes[:, 0]) < _LEAST_FRAMES] = 0
        if gains.max(initial=0) < _LEAST_GAIN:
            pooled.append(total)
            return len(pooled) - 1
        best = int(gains.argmax())
        side = answers[best]
        return Branch(questions[best], grow(table[side], answers[:, side]), grow(table[~side], answers[:, ~side]))

    def plant(unit: str, position: int) -> Tree:
        places = [place for place in moments if place.unit == unit and place.position == position]
        table = np.array([moments[place] for place in places]).reshape(len(places), 2 * len(spread) + 1)
        answers = [[unit != SILENCE and question.holds(place) for place in places] for question in questions]
        return grow(table, np.array(answers, bool).reshape(len(questions), len(places)))

    forest = {unit: [plant(unit, position) for position in range(len(trees))] for unit, trees in monophones.items()}
    return forest, np.array(pooled)


def _likelihood(moments: Floats, spread: Floats) -> Floats:
    """The log likelihood of frames under one Gaussian, less the terms that no split changes."""
    counts, sums, squares = unpack(moments)
    means, variances = gaussian_of(moments, spread)
    return np.asarray(-(counts * np.log(variances) + (squares - sums * means) / variances).sum(axis=-1) / 2)


def clustered_questions(sounds: Mapping[str, Floats]) -> list[Question]:
    """Classes of units that sound alike. `sounds` has each unit's means (states by dimensions), scaled alike."""
    questions = []
    # A left neighbour matters by how it ends, and a right neighbour by how it begins.
    for side, edge in ("left", slice(-2, None)), ("right", slice(2)):
        for part in edge, slice(None):
            classes = [frozenset([unit]) for unit in sounds]
            for one, other, *_ in linkage([means[part].ravel() for means in sounds.values()], "ward"):
                classes.append(classes[int(one)] | classes[int(other)])
            questions += [Question(side, units) for units in classes[:-1]]
    return list(dict.fromkeys(questions))


def read_questions(path: Path, known: Collection[str]) -> list[Question]:
    """A line is a class, `Nasal: M N NG`, asked of both neighbours, or HTK's `QS "L_Nasal" { M-*, N-* }`."""
    questions = []
    for number, line in read_lines(path):
        if line.startswith("#"):
            continue
        if htk := re.fullmatch(r"QS\s+\S+\s*\{(.*)\}", line):
            patterns = re.findall(r'[^\s,"]+', htk[1])
            left = frozenset(pattern[:-2] for pattern in patterns if pattern.endswith("-*"))
            right = frozenset(pattern[2:] for pattern in patterns if pattern.startswith("*+"))
        else:
            left = right = frozenset(line.partition(":")[2].replace(",", " ").split())
        if not left and not right:
            raise ValueError(
                f'{path}:{number}: expected a class such as `Nasal: M N` or `QS "L_Nasal" {{ M-*, N-* }}`.'
            )
        questions += [Question(side, units) for side, units in (("left", left), ("right", right)) if units]
    if all(question.units.isdisjoint(known) for question in questions):
        raise ValueError(f"{path} holds no question about the dictionary's units, which are {listed(sorted(known))}.")
    return questions
