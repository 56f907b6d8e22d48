"""How words sound: CMUdict, and letter-to-sound rules for the rest. Phones are ARPAbet, without stress."""

import re
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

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


def in_dictionary(word: str) -> bool:
    return word in _dictionary()[0]


@lru_cache(maxsize=1 << 16)
def pronunciations(word: str) -> tuple[Phones, ...]:
    """The usual one first. A word with no vowel is spelled out."""
    known = _dictionary()[0]
    if word in known:
        entries = [known[word], *filter(None, (known.get(f"{word}({number})") for number in (2, 3, 4)))]
        return tuple(dict.fromkeys(tuple(entry.split()) for entry in entries))
    letters = re.sub("[^a-z]", "", word)
    if not re.search("[aeiouy]", letters):
        return (tuple(phone for letter in letters for phone in known[letter].split()),)
    single = re.sub(r"([^aeiou])\1", r"\1", letters)
    return (tuple(" ".join(_SOUNDS[(match.lastindex or 1) - 1] for match in _SPELLING.finditer(single)).split()),)


@lru_cache(maxsize=1 << 14)
def homophones(word: str) -> tuple[str, ...]:
    """Other words of the dictionary that sound the same."""
    spellings = _dictionary()[1]
    entries = " ".join(spellings.get(" ".join(phones), "") for phones in pronunciations(word) if phones).split()
    found = dict.fromkeys(entry.partition("(")[0] for entry in entries)
    return tuple(other for other in found if other != word and other.isalpha())


@cache
def _dictionary() -> tuple[dict[str, str], dict[str, str]]:
    """Phones by word, and words by phones. Reading the file directly is ten times as fast as `cmudict.dict`."""
    text = Path(str(distribution("cmudict").locate_file("cmudict/data/cmudict.dict"))).read_text("utf-8")
    text = re.sub(" #.*", "", text).replace("0", "").replace("1", "").replace("2)", "%").replace("2", "")
    phones = dict(line.split(" ", 1) for line in text.replace("%", "2)").splitlines())
    words: dict[str, str] = {}
    for word, sound in phones.items():
        words[sound] = f"{words[sound]} {word}" if sound in words else word
    return phones, words
