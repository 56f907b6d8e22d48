"""Compares what was heard with what was said."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass
class Score:
    hits: int = 0
    deletions: int = 0
    substitutions: int = 0
    insertions: int = 0
    utterances: int = 0
    wrong_utterances: int = 0

    @property
    def words(self) -> int:
        return self.hits + self.deletions + self.substitutions

    @property
    def errors(self) -> int:
        return self.deletions + self.substitutions + self.insertions

    @property
    def word_error_rate(self) -> float:
        return self.errors / max(self.words, 1)

    def __str__(self) -> str:
        return (
            f"Words: {self.words}, hits {self.hits}, deletions {self.deletions}, "
            f"substitutions {self.substitutions}, insertions {self.insertions}\n"
            f"Word error rate: {self.word_error_rate:.2%}\n"
            f"Utterance error rate: {self.wrong_utterances / max(self.utterances, 1):.2%} "
            f"({self.wrong_utterances} of {self.utterances})"
        )


def scored(pairs: Iterable[tuple[Sequence[str], Sequence[str]]]) -> Score:
    """From pairs of said and heard words."""
    score = Score()
    for said, heard in pairs:
        errors, substitutions = _fewest_errors(said, heard)
        deletions = (errors - substitutions + len(said) - len(heard)) // 2
        score.hits += len(said) - substitutions - deletions
        score.deletions += deletions
        score.substitutions += substitutions
        score.insertions += errors - substitutions - deletions
        score.utterances += 1
        score.wrong_utterances += errors > 0
    return score


def _fewest_errors(said: Sequence[str], heard: Sequence[str]) -> tuple[int, int]:
    """The errors, and the substitutions among them. Of equally good alignments, that with most hits, as in HTK."""
    row = [(count, 0) for count in range(len(heard) + 1)]
    for count, word in enumerate(said, 1):
        above, row = row, [(count, 0)]
        for place, other in enumerate(heard):
            wrong, gap = word != other, min(above[place + 1], row[-1])
            row.append(min((above[place][0] + wrong, above[place][1] + wrong), (gap[0] + 1, gap[1])))
    return row[-1]
