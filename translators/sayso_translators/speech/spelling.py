"""Takes names apart into words, and puts words together in a style."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from sayso_translators.speech.abbreviations import expansions
from sayso_translators.speech.numbers import spoken_digits
from sayso_translators.speech.pronunciation import in_dictionary
from sayso_translators.speech.wording import word_list

_PART = re.compile(r"[0-9]+|[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+")
_OF_NAMES = {"upper": "caps", "lower": "flat", "capital": "pascal", "title": "pascal"}
_SEPARATORS = {"snake": "_", "caps": "_", "kebab": "-"}


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))


@lru_cache(maxsize=1 << 17)
def parts_of(name: str) -> tuple[str, ...]:
    """`parseHTTP2` has the parts parse, http and 2."""
    return tuple(part.lower() for part in written_parts(name))


def written_parts(name: str) -> list[str]:
    return _PART.findall(unaccented(name))


def name_style(case: str) -> str:
    """The style of name that a case of words stands for. A style of name stands for itself."""
    return _OF_NAMES.get(case, case)


def styled(parts: Sequence[str], style: str) -> str:
    """Join parts in a style: snake, camel, pascal, caps, kebab or flat. Digits stay with the part before them."""
    separator = _SEPARATORS.get(style, "")
    name = ""
    for part in parts:
        if style == "pascal" or (style == "camel" and name):
            part = part[:1].upper() + part[1:]
        name += separator + part if name and not part.isdigit() else part
    return name.upper() if style == "caps" else name


@lru_cache(maxsize=1 << 14)
def style_of_name(name: str) -> str:
    """A single lower-case word counts as flat."""
    core = name.strip("_")
    if core.isupper():
        return "caps"
    if core[:1].isupper():
        return "pascal"
    return "snake" if "_" in core else "kebab" if "-" in core else "flat" if core == core.lower() else "camel"


def spoken_forms(name: str) -> list[tuple[str, ...]]:
    """A few ways to say a name, the likeliest first. Underscores and case are left unsaid."""
    ways = [spoken_part(part) for part in parts_of(name)]
    ranks = range(max(map(len, ways), default=0))
    return [tuple(word for way in ways for word in way[min(rank, len(way) - 1)]) for rank in ranks]


@lru_cache(maxsize=1 << 15)
def spoken_part(part: str) -> tuple[tuple[str, ...], ...]:
    """Ways to say one part of a name: as a word, as several, letter by letter, or as what it stands for."""
    if part.isdigit():
        grouped = spoken_digits(part[:-2]) + spoken_digits(part[-2:]) if len(part) in (3, 4) else spoken_digits(part)
        return tuple(dict.fromkeys([grouped, spoken_digits(part)]))
    is_word = in_dictionary(part) and (len(part) > 3 or bool(re.search("[aeiouy]", part)))
    pieces = None if is_word else _compound(part)
    sayable = is_word or bool(re.fullmatch("[^aeiouy]{0,3}(?:[aeiouy]+[^aeiouy]{1,3})+[aeiouy]*", part))
    ways = [pieces] if pieces else []
    if sayable and (is_word or len(part) > 2):
        ways.append((part,))
    if not ways or (len(part) <= 4 and not is_word) or len(part) == 2:
        ways.append(tuple(part))
    return tuple(dict.fromkeys([*ways, *((word,) for word in expansions(part)[:1])]))


def _compound(part: str) -> tuple[str, ...] | None:
    """Two words that were run together, the first as short as can be."""
    for cut in sorted(range(2, len(part) - 2), key=lambda cut: abs(2 * cut - len(part))):
        halves = part[:cut], part[cut:]
        if all(
            (in_dictionary(half) and len(half) > 2)
            or half in word_list("abbreviations.short_words")
            or expansions(half)
            for half in halves
        ):
            return tuple(word for half in halves for word in spoken_part(half)[0])
    return None
