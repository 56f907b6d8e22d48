"""Numbers as people say them: in full, in groups or digit by digit."""

import re
from collections.abc import Sequence

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SMALL = {word: value for value, word in enumerate(_UNITS)} | {word: 20 + 10 * i for i, word in enumerate(_TENS)}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth"}
_IRREGULAR["twelve"] = "twelfth"
ORDINALS = {_IRREGULAR.get(word, re.sub("y$", "ie", word) + "th"): value for word, value in _SMALL.items() if value}

NUMBER_WORDS = frozenset({*_SMALL, *_SCALES, "oh", "hundred"})
MAX_DIGITS = 40


def is_number_word(word: str) -> bool:
    return word in NUMBER_WORDS or (word.isascii() and word.isdigit())


def digits_of(words: Sequence[str]) -> str | None:
    """The digits of "four thousand and six", "ten sixty six" or "oh seven"; None if the words are no number."""
    digits, index = "", 0
    while index < len(words):
        word = words[index]
        if word in ("oh", "zero"):
            digits, index = digits + "0", index + 1
        elif word.isascii() and word.isdigit() and not _is_scale(words, index + 1):
            digits, index = digits + word, index + 1
        elif cardinal := _cardinal(words, index):
            digits, index = digits + str(cardinal[0]), cardinal[1]
        else:
            return None
    return digits if 0 < len(digits) <= MAX_DIGITS else None


def whole_number(words: Sequence[str]) -> int | None:
    digits = digits_of(words)
    return None if digits is None else int(digits)


def ordinal(word: str) -> int | None:
    match = re.fullmatch(r"([0-9]{1,9})(st|nd|rd|th)", word)
    return int(match[1]) if match else ORDINALS.get(word)


def spoken_digits(digits: str) -> tuple[str, ...]:
    """Words that `digits_of` turns back into these digits."""
    if digits.startswith("0") or (len(digits) > 4 and not digits.endswith("000")) or len(digits) > 15:
        return tuple(_UNITS[int(digit)] for digit in digits)
    return tuple(_in_full(int(digits)))


def _in_full(value: int) -> list[str]:
    for word, size in [*reversed(_SCALES.items()), ("hundred", 100)]:
        if value >= size:
            return [*_in_full(value // size), word, *_in_full(value % size)]
    if value >= 20:
        return [_TENS[value // 10 - 2], *_in_full(value % 10)]
    return [_UNITS[value]] if value else []


def _is_scale(words: Sequence[str], index: int) -> bool:
    return index < len(words) and (words[index] == "hundred" or words[index] in _SCALES)


def _cardinal(words: Sequence[str], index: int) -> tuple[int, int] | None:
    """The longest number said in full from an index on, and the index after it."""
    total, larger = 0, float("inf")
    while group := _hundreds(words, index, after_scale=total > 0):
        value, after = group
        scale = _SCALES.get(words[after], 1) if after < len(words) else 1
        if value * scale >= larger:
            break
        total, larger, index = total + value * scale, scale, after + (scale > 1)
    return (total, index) if total else None


def _hundreds(words: Sequence[str], index: int, after_scale: bool) -> tuple[int, int] | None:
    group = _tens(words, index, after_scale)
    if index == 0 and not group:
        start = int(words[0] == "a")
        group = (1, start) if _is_scale(words, start) else None
    if not group or list(words[group[1] : group[1] + 1]) != ["hundred"]:
        return group
    rest, after = _tens(words, group[1] + 1, after_scale=True) or (0, group[1] + 1)
    return group[0] * 100 + rest, after


def _tens(words: Sequence[str], index: int, after_scale: bool) -> tuple[int, int] | None:
    index += after_scale and list(words[index : index + 1]) == ["and"]
    first, second = [*words[index : index + 2], "", ""][:2]
    value = int(first) if re.fullmatch("[0-9]{1,3}", first) else _SMALL.get(first, 0)
    if first in _TENS and 0 < _SMALL.get(second, 0) < 10:
        return value + _SMALL[second], index + 2
    return (value, index + 1) if value else None
