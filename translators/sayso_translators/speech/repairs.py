"""Finds the stretches that a speaker may have taken back: slips, repeated words and false starts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.wording import phrase_list

LONGEST_SLIP = 9
LONGEST_RESTART = 5
LONGEST_CUE = 4


class Repair(NamedTuple):
    start: int
    end: int
    """The index of the word with which the speaker goes on."""
    cost: float


def repairs(words: Sequence[str], with_restarts: bool = False) -> Iterator[Repair]:
    """A restart has no cue, so it is only safe to look for where a network can tell it from "line two delete line"."""
    for at in range(1, len(words)):
        for end in range(at + 1, min(at + LONGEST_CUE + 1, len(words))):
            if (cue := tuple(words[at:end])) in phrase_list("words.repair_cues"):
                yield from _slips(words, at, end, weight("speech.repair") + weight_of("repair cue", " ".join(cue)))
        for start in range(max(at - LONGEST_RESTART, 0), at):
            if words[start] == words[at]:
                is_repeat = words[start:at] == words[at : 2 * at - start]
                if is_repeat or with_restarts:
                    cost = weight("speech.repeated_number") * all(map(is_number_word, words[start:at]))
                    yield Repair(start, at, cost + weight("speech.repeat" if is_repeat else "speech.restart"))


def is_cancelled(words: Sequence[str]) -> bool:
    return any(tuple(words[-len(ending) :]) == ending for ending in phrase_list("words.cancellations"))


def _slips(words: Sequence[str], cue_start: int, cue_end: int, cue_cost: float) -> Iterator[Repair]:
    for start in range(max(cue_start - LONGEST_SLIP, 0), cue_start):
        length = cue_start - start
        same_ending = words[cue_start - 1] in words[cue_end : cue_end + length + 1]
        cost = cue_cost + weight("speech.repaired_word") * length + weight("speech.repair_same_ending") * same_ending
        yield Repair(start, cue_end, cost + weight("speech.repair_echo") * (words[start] == words[cue_end]))
