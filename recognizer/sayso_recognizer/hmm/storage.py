"""Saves and loads models."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from sayso_recognizer.archive import Arrays, Format
from sayso_recognizer.hmm.cepstra import FrontEnd
from sayso_recognizer.hmm.mixtures import Mixtures
from sayso_recognizer.hmm.model import Model
from sayso_recognizer.hmm.tying import Branch, Question, Tree

_FORMAT = Format("Sayso HMM", 1)


def save_model(model: Model, path: Path) -> None:
    header = {
        "front_end": asdict(model.front_end),
        "lexicon": model.lexicon,
        "word_pairs": model.word_pairs,
        "forest": {unit: [_plain(tree) for tree in trees] for unit, trees in model.forest.items()},
    }
    _FORMAT.write(_file(path), header, {"transitions": model.transitions, **asdict(model.mixtures)})


def load_model(path: Path) -> Model:
    return _FORMAT.read(_file(path), _model)


def _file(path: Path) -> Path:
    return path / "model.npz" if path.is_dir() else path


def _model(header: dict[str, Any], arrays: Arrays) -> Model:
    model = Model(
        FrontEnd(**header["front_end"]),
        {word: [tuple(units) for units in known] for word, known in header["lexicon"].items()},
        header["word_pairs"],
        {unit: [_tree(tree) for tree in trees] for unit, trees in header["forest"].items()},
        arrays["transitions"],
        Mixtures(arrays["owners"], arrays["weights"], arrays["means"], arrays["variances"]),
    )
    frame = np.ones((1, 2 * model.front_end.dimensions + 1), np.float32)
    if len(model.transitions) != len(model.forest) or not np.isfinite(model.mixtures.scores(frame)).all():
        raise ValueError("The arrays do not fit the header.")
    return model


def _plain(tree: Tree) -> Any:
    if isinstance(tree, Branch):
        return [tree.question.side, sorted(tree.question.units), _plain(tree.yes), _plain(tree.no)]
    return tree


def _tree(plain: Any) -> Tree:
    if isinstance(plain, int):
        return plain
    side, units, yes, no = plain
    return Branch(Question(side, frozenset(units)), _tree(yes), _tree(no))
