"""HTK label files, which say when each unit is spoken, and the start that they give to training."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from sayso_recognizer.features import Matrix
from sayso_recognizer.hmm.corpus import read_lines
from sayso_recognizer.hmm.mixtures import moments_of
from sayso_recognizer.hmm.model import Model
from sayso_recognizer.hmm.tying import SILENCE
from sayso_recognizer.hmm.utterance import Example, Segment
from sayso_recognizer.trellis.best_path import best_path
from sayso_recognizer.trellis.chain import Evidence, Floats, log

_TICKS_PER_FRAME = 100_000  # HTK counts in units of 100 ns
_PAUSES = {"sil", "sp", "pau", "h#"}
_REALIGNMENTS = 3


def format_labels(segments: Iterable[Segment]) -> str:
    return "".join(
        f"{each.start * _TICKS_PER_FRAME} {each.end * _TICKS_PER_FRAME} {each.unit} {each.word}".rstrip() + "\n"
        for each in segments
    )


def read_labels(path: Path, units: Collection[str]) -> list[Segment]:
    segments = []
    for number, line in read_lines(path):
        fields = line.split()
        if len(fields) < 3 or not (fields[0] + fields[1]).isdecimal() or int(fields[0]) > int(fields[1]):
            raise ValueError(
                f"{path}:{number}: expected a start and a later end, as plain digits in units of 100 ns, and a unit, "
                "separated by spaces or tabs."
            )
        start, end, unit = round(int(fields[0]) / _TICKS_PER_FRAME), round(int(fields[1]) / _TICKS_PER_FRAME), fields[2]
        if unit not in units and unit.lower() not in _PAUSES:
            raise ValueError(f"{path}:{number}: no word in the dictionary has the unit “{unit}”.")
        segments.append(Segment(start, end, unit if unit in units else SILENCE))
    if segments and not segments[-1].end:
        raise ValueError(f"{path}: the labels last less than 10 ms. Times must be in units of 100 ns.")
    return segments


def started_from_labels(model: Model, examples: Sequence[Example], spread: Floats) -> Model:
    """Share each labelled stretch evenly among its unit's states, then move the boundaries by Viterbi alignment."""
    size = model.states_per_unit
    stretches: dict[str, list[Matrix]] = defaultdict(list)
    for example in examples:
        for segment in example.labels:
            if len(frames := example.features[segment.start : segment.end]) >= size:
                stretches[segment.unit].append(moments_of(frames))
    for realignment in range(_REALIGNMENTS + 1):
        totals = np.zeros((model.mixtures.states, 2 * len(spread) + 1))
        for unit, occurrences in stretches.items():
            states = np.array(model.tied_states([unit]), np.int32)
            for moments in occurrences:
                evenly = np.arange(len(moments)) * size // len(moments)
                positions = _realigned(model, unit, moments) if realignment else evenly
                totals[states] += np.eye(size)[positions].T @ moments
        model = replace(model, mixtures=model.mixtures.reestimated(totals, spread))
    return model


def _realigned(model: Model, unit: str, moments: Matrix) -> np.ndarray:
    size = model.states_per_unit
    scores = model.mixtures.explain(moments, np.array(model.tied_states([unit]), np.int32))[0]
    frames, columns = np.arange(len(moments), dtype=np.int32), np.arange(size, dtype=np.int32)
    evidence = Evidence(np.ascontiguousarray(scores, float), frames, columns)
    transitions, ends = log(model.transitions[model.unit_numbers[unit], :, :size].copy()), log(np.eye(size))
    return best_path(ends[0], transitions, evidence, ends[-1]).states
