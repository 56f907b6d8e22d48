"""How Parakeet's word pieces spell words, and how they misspell those that it never met ("quargs" for "kwargs")."""

from collections.abc import Sequence
from itertools import permutations

from sayso_recognizer.acoustic import Inventory, Slips, Spelling, Unit

ALPHABET = "abcdefghijklmnopqrstuvwxyz'"
WORD_MARK = "▁"

BEAM, PATHS = 12.0, 300
JOIN_COST = 1.2
"""For a word that the model ran on from the one before, as in "closeparen"."""
SPLIT_COST = 1.5
"""For a word that the model broke in two."""
RUN_ON_COST = 2.5
DOUBLED_COST = 1.5
ALIKE = {
    1.8: "ck kq cq sz iy uw",
    3.0: "aeiouy cs xs gj dt bp fv gk gc mn",
    4.5: "bv bd pt kt ct pf dg lw lr rw xk xc",
}
"""Groups of letters that can stand for the same or a close sound, by the cost of a swap."""
STRAY = {3.0: "eh", 3.8: "aiouyrwstd", 5.0: "bcfgjklmnpqvxz", 0.7: "'"}


def inventory(pieces: Sequence[str]) -> Inventory:
    swapped = {
        pair: cost
        for cost, groups in reversed(ALIKE.items())
        for group in groups.split()
        for pair in permutations(_spelled(group), 2)
    }
    stray = {symbol: cost for cost, group in STRAY.items() for symbol in _spelled(group)}
    slips = Slips(swapped, stray, DOUBLED_COST, RUN_ON_COST)
    return Inventory([_unit(piece) for piece in pieces], alphabet=ALPHABET, slips=slips, beam=BEAM, width=PATHS)


def spellings(word: str) -> list[Spelling]:
    return [_spelled(word)] if word and not word.strip(ALPHABET) else []


def _unit(piece: str) -> Unit:
    text = piece.removeprefix(WORD_MARK)
    if not spellings(text):
        return Unit(())
    if piece.startswith(WORD_MARK):
        return Unit(_spelled(text), later=SPLIT_COST)
    # These two letters have no marked piece: a bare mark, which counts as a blank, comes before them.
    return Unit(_spelled(text), first=0.0 if text in ("q", "x") else JOIN_COST)


def _spelled(text: str) -> Spelling:
    return tuple(map(ALPHABET.index, text))
