"""A second hearing by sound. A model that writes English spells by ear: "sigwin" for cygwin, "commodator" for
"comma data". So what it wrote is turned into phones, and these are searched as if they were frames of audio.

`confusions.tsv` has how often the model wrote one phone (the column) for another (the row). The last of each is none.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from sayso_recognizer.acoustic import Inventory, Spelling, Unit
from sayso_recognizer.features import Matrix

Pronounce = Callable[[str], Sequence[Sequence[str]]]
"""A word's pronunciations in ARPAbet without stress, the usual one first."""

CONFUSIONS = Path(__file__).with_name("confusions.tsv")
VOWELS = "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW".split()
PHONES = [*VOWELS, *"B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH".split()]
NO_PHONE = len(PHONES)
TRUST = 0.6
"""Errors come in clusters, so they are not as unlikely as their counts make them."""
DOUBT_DISCOUNT = 0.5
"""The share by which errors are cheaper in a word that the model had no confidence in."""
UNSEEN = 0.2
BEAM, PATHS = 9.0, 150

_NUMBERS = {phone: number for number, phone in enumerate(PHONES)}


class WrittenWord(NamedTuple):
    text: str
    confidence: float
    """The probability of its least likely piece."""


class Sounds:
    """Stands in for an acoustic model in the search."""

    inventory = Inventory(
        [*(Unit((phone,), stay=np.inf) for phone in range(NO_PHONE)), Unit(())], beam=BEAM, width=PATHS
    )

    def __init__(self, pronounce: Pronounce) -> None:
        self._pronounce = pronounce

    def spellings(self, word: str) -> list[Spelling]:
        return [tuple(_NUMBERS[phone] for phone in phones) for phones in self._pronounce(word) if phones]

    def costs(self, written: Iterable[WrittenWord]) -> Matrix:
        """A frame for each phone, and one between any two for a phone that the model left out."""
        table = _confusion_costs()
        frames = [table[NO_PHONE]]
        for word in written:
            scale = 1 - DOUBT_DISCOUNT * (1 - word.confidence)
            for phone in self._usual(word.text):
                frames += [table[phone] * scale, table[NO_PHONE] * scale]
        return np.array(frames, np.float32)

    def count_confusions(self, pairs: Iterable[tuple[Sequence[str], Sequence[str]]]) -> None:
        """Rewrite the table from pairs of what was said and what the model wrote."""
        counts = np.zeros((NO_PHONE + 1, NO_PHONE + 1), int)
        for pair in pairs:
            said, wrote = ([phone for word in words for phone in self._usual(word)] for words in pair)
            counts[NO_PHONE, NO_PHONE] += len(wrote) + 1
            for kind, start, end, low, high in Levenshtein.opcodes(said, wrote).as_list():
                rows = [NO_PHONE] * (high - low) if kind == "insert" else said[start:end]
                columns = [NO_PHONE] * (end - start) if kind == "delete" else wrote[low:high]
                np.add.at(counts, (rows, columns), 1)
        np.savetxt(CONFUSIONS, counts, "%d", "\t", header="\t".join(PHONES))
        _confusion_costs.cache_clear()

    def _usual(self, word: str) -> Spelling:
        return next(iter(self.spellings(word)), ())


@cache
def _confusion_costs() -> Matrix:
    """By the phone that was written, the cost of each that may have been said."""
    counts = np.loadtxt(CONFUSIONS)
    right = counts.diagonal().copy()
    # The counts are few, so each also vouches for its reverse, and any vowel for any other.
    counts = (3 * counts + counts.T) / 4 + UNSEEN
    counts[: len(VOWELS), : len(VOWELS)] += 5 * UNSEEN
    costs = TRUST * np.log((right[:, None] + 1 / UNSEEN**3) / counts)
    np.fill_diagonal(costs, 0)
    return np.asarray(costs.T, np.float32)
