"""The small edits between two texts, and how to make them in a text that has been typed in since."""

import re
from collections.abc import Iterator
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from sayso_translators.core.document import Edit, changed_stretch

LINES = re.compile(r"[^\n]*\n|[^\n]+")
TOKENS = re.compile(r"\w+|\r\n|[ \t]+|.", re.DOTALL)
LONGEST_COMPARED_BY_TOKEN = 20_000
MOST_DIFFERENCES = 1000


def edits_between(before: str, after: str) -> list[Edit]:
    """In order. Whole lines are matched first, so that a new line is never mistaken for part of its neighbour."""
    if before == after:
        return []
    start, end, _ = changed_stretch(before, after)
    start = before.rfind("\n", 0, start) + 1
    end = before.find("\n", end) + 1 or len(before)
    stretch = Edit(start, end, after[start : end + len(after) - len(before)])
    edits = []
    for lines in _refined(before, stretch, LINES):
        is_short = lines.end - lines.start + len(lines.text) <= LONGEST_COMPARED_BY_TOKEN
        edits += [_trimmed(before, edit) for edit in (_refined(before, lines, TOKENS) if is_short else [lines])]
    return edits


def carried_over(before: str, after: str, current: str) -> list[Edit] | None:
    """Edits that do to `current` what turned `before` into `after`. None if they would destroy later typing."""
    wanted, typed = edits_between(before, after), edits_between(before, current)
    edits, growth, passed = [], 0, 0
    for edit in wanted:
        while passed < len(typed) and typed[passed] != edit and typed[passed].end <= edit.start:
            growth += _growth(typed[passed])
            passed += 1
        if passed == len(typed) or (typed[passed] != edit and typed[passed].start >= edit.end):
            edits.append(Edit(edit.start + growth, edit.end + growth, edit.text))
        elif typed[passed] != edit:
            return None
    return edits


def distance(one: str, other: str) -> int:
    """How many characters are removed and added on the way from one text to the other."""
    return sum(edit.end - edit.start + len(edit.text) for edit in edits_between(one, other))


def _growth(edit: Edit) -> int:
    return len(edit.text) - (edit.end - edit.start)


def _refined(text: str, edit: Edit, pieces: re.Pattern[str]) -> Iterator[Edit]:
    """Split an edit around the pieces that it leaves alone."""
    old, new = pieces.findall(text[edit.start : edit.end]), pieces.findall(edit.text)
    offsets = list(accumulate(map(len, old), initial=edit.start))
    old_done = new_done = 0
    for old_index, new_index in (*_unchanged(old, new), (len(old), len(new))):
        if old_index > old_done or new_index > new_done:
            yield Edit(offsets[old_done], offsets[old_index], "".join(new[new_done:new_index]))
        old_done, new_done = old_index + 1, new_index + 1


def _unchanged(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """For each piece that stays, its index in the old and in the new.

    Aligning costs the length times the number of differences. So in a long list the pieces that only one side has are
    left out first, and if the rest is shuffled too much, none of it counts as unchanged.
    """
    # RapidFuzz compares the hashes of strings; numbers cannot collide.
    numbers = {piece: number for number, piece in enumerate([*old, *new])}
    shared = set(old) & set(new) if max(len(old), len(new)) > MOST_DIFFERENCES else numbers.keys()
    old_kept, new_kept = ([index for index, piece in enumerate(side) if piece in shared] for side in (old, new))
    sides = [numbers[old[index]] for index in old_kept], [numbers[new[index]] for index in new_kept]
    if Levenshtein.distance(*sides, score_cutoff=MOST_DIFFERENCES) <= MOST_DIFFERENCES:
        for same in Levenshtein.editops(*sides, score_hint=64).as_matching_blocks():
            yield from zip(old_kept[same.a : same.a + same.size], new_kept[same.b : same.b + same.size], strict=True)


def _trimmed(text: str, edit: Edit) -> Edit:
    old = text[edit.start : edit.end]
    start, end, inserted = changed_stretch(old, edit.text)
    # No position lies between a carriage return and its line feed.
    if any(offset and old[offset - 1 : offset + 1] == "\r\n" for offset in (start, end)):
        return edit
    return Edit(edit.start + start, edit.start + end, inserted)
