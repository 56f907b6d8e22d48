"""How words sound: CMUdict, and letter-to-sound rules for the rest. Phones are ARPAbet, without stress."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from string import digits

Phones = tuple[str, ...]

_LETTER_RULES = {
    "tion": "SH AH N", "sion": "ZH AH N", "igh": "AY", "tch": "CH", "dge": "JH", "^kn": "N", "^wr": "R",
    "ch": "CH", "sh": "SH", "th": "TH", "ph": "F", "wh": "W", "ck": "K", "ng": "NG", "qu": "K W",
    "ee|ea|ie": "IY", "oo|ew|ue": "UW", "ai|ay|ei": "EY", "oa": "OW", "ou|ow": "AW", "oi|oy": "OY", "au|aw": "AO",
    "er|ir|ur": "ER", "ar": "AA R", "or": "AO R", "(?<=[^aeiou])le$": "AH L",
    "a(?=[^aeiou]e$)": "EY", "i(?=[^aeiou]e$)": "AY", "o(?=[^aeiou]e$)|o$": "OW", "u(?=[^aeiou]e$)": "UW",
    "(?<=..)e$": "", "c(?=[eiy])": "S", "^y|y(?=[aeiou])": "Y", "y|i$": "IY", "a$": "AH",
    "a": "AE", "e": "EH", "i": "IH", "o": "AA", "u": "AH", "c|q": "K", "h": "HH", "j": "JH", "x": "K S",
    **{letter: letter.upper() for letter in "bdfgklmnprstvwz"},
}  # fmt: skip
_SPELLING = re.compile("|".join(f"({pattern})" for pattern in _LETTER_RULES))
_SOUNDS = list(_LETTER_RULES.values())
_PAGES = 8192


@lru_cache(maxsize=1 << 14)
def in_dictionary(word: str) -> bool:
    return bool(_dictionary()[0].values(word))


@lru_cache(maxsize=1 << 14)
def pronunciations(word: str) -> tuple[Phones, ...]:
    """The usual one first. A word with no vowel is spelled out."""
    if entries := _dictionary()[0].values(word):
        return tuple(dict.fromkeys(tuple(entry.split()) for entry in entries))
    letters = re.sub("[^a-z]", "", word)
    if not re.search("[aeiouy]", letters):
        return (tuple(phone for letter in letters for phone in pronunciations(letter)[0]),)
    single = re.sub(r"([^aeiou])\1", r"\1", letters)
    return (tuple(" ".join(_SOUNDS[(match.lastindex or 1) - 1] for match in _SPELLING.finditer(single)).split()),)


@lru_cache(maxsize=1 << 14)
def homophones(word: str) -> tuple[str, ...]:
    """Other words of the dictionary that sound the same."""
    found = dict.fromkeys(
        other for phones in pronunciations(word) for other in _dictionary()[1].values(" ".join(phones))
    )
    return tuple(other for other in found if other != word and other.isalpha())


class _Table:
    """Pairs of strings, kept as a few long texts. As a dictionary they would take five times the memory."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._pages = [""] * _PAGES
        for key, value in pairs:
            self._pages[hash(key) % _PAGES] += f"\n{key}\t{value}"

    def values(self, key: str) -> list[str]:
        return [rest.partition("\n")[0] for rest in self._pages[hash(key) % _PAGES].split(f"\n{key}\t")[1:]]


@cache
def _dictionary() -> tuple[_Table, _Table]:
    """Phones by word, and words by phones. Reading the file directly is ten times as fast as `cmudict.dict`."""
    text = Path(str(distribution("cmudict").locate_file("cmudict/data/cmudict.dict"))).read_text("utf-8")
    lines = re.sub(r" #.*|\(\d\)", "", text).translate(str.maketrans("", "", digits)).splitlines()
    by_word = _Table(line.partition(" ")[::2] for line in lines)
    return by_word, _Table(line.partition(" ")[::-2] for line in lines)
