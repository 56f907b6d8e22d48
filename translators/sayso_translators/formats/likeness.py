"""How a new value compares with an old one. What is of its kind is the likeliest thing for it to replace."""

import re

from sayso_translators.formats.values import CONSTANT, DIGITS, NUMBER, like
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import phrase_list, phrase_table, word_list

MOST_EXTRA_WORDS = 3

_AMOUNT = re.compile(r"(?P<lead>[A-Za-z]*)(?P<sign>[-^~<>=]*)(?P<digits>\d+(?:\.\d+)*)(?P<unit>[A-Za-z%]*)")
_NUMBER_LIKE = re.compile(r"[^\w#]*v?\d(?!.*\..*\..*\.)[\w.%:]*(?: [\d.]+[a-z%]*)*")
_ADDRESS = re.compile(r"(?:\w+://[\w.:-]+|[\w.~@-]*)(?:/[\w./-]*|\.[a-z]{1,5})")
_SIZED_TYPE = re.compile(r"\b(?:[uif]|u?int|float)(?:8|16|32|64|128)\b|\b(?:int|[ui]size)\b")
_TRUTH = re.compile(r"(?i)\b(?:true|false)\b")
_OPPOSITES = {"true": "false", "yes": "no", "on": "off", "1": "0", "True": "False", "TRUE": "FALSE"}


def with_piece(old: str, new: str, context: str) -> str | None:
    """`old` with only a switch, number, address or word of one family changed, if `new` gives no more."""
    if new in ("true", "false", "other"):
        return _with_switch(old, new)
    if (_ADDRESS.fullmatch(old) and _ADDRESS.fullmatch(new)) or (NUMBER.fullmatch(old) and NUMBER.fullmatch(new)):
        return new
    known = {part.removesuffix("s") for part in parts_of(context)}
    # In "twenty minutes" and "left join", one word only repeats what is there.
    news = [word for word in new.split() if not _is_repeated(word, known)] if " " in new else [new]
    if len(news) != 1 or (" " in new and new.split()[0] == old.split(" ")[0]):
        return None
    return _with_amount(old, news[0], known) or _with_relative(old, news[0])


def cost_of_swap(old: str, new: str) -> float:
    """Of replacing all of one text with another."""
    olds, news = old.lower().split(), new.lower().split()
    is_free = CONSTANT.fullmatch(new) or not old or not word_list("files.of_any_type").isdisjoint((old, new))
    features = {
        "other_type": not is_free and (bool(_NUMBER_LIKE.fullmatch(old)) != bool(_NUMBER_LIKE.fullmatch(new))),
        "word_for_switch": not is_free and old.lower() in ("true", "false"),
        "other_family": bool(_families(old) and _families(new)) and not _families(old) & _families(new),
        "address_for_word": bool(_ADDRESS.fullmatch(new)) and old.isalpha(),
        "extra_word": min(max(len(news) - len(olds), 0), MOST_EXTRA_WORDS) * (len(olds) == 1),
        "fewer_words": len(news) == 1 < len(olds),
        "same_first_word": len(news) > 1 and olds[:1] == news[:1],
        "no_change": olds == news,
    }
    return sum(weight(f"files.{name}") * count for name, count in features.items())


def _is_repeated(word: str, known: set[str]) -> bool:
    forms = (word.lower().removesuffix("s"), *_synonyms(word))
    return word.isalpha() and (
        word in word_list("files.beside_numbers") or any(form.removesuffix("s") in known for form in forms)
    )


def _with_switch(old: str, new: str) -> str | None:
    """`new` is "true", "false" or "other". Among other words, only a lone true or false is surely a switch."""
    switches = _TRUTH.findall(old)
    word = switches[0] if len(switches) == 1 else old
    pair = next((pair for pair in _OPPOSITES.items() if word in pair), None)
    return pair and re.sub(rf"\b{word}\b", pair[new == "false" or (new == "other" and word == pair[0])], old)


def _with_amount(old: str, new: str, known: set[str]) -> str | None:
    amount, numbers = _AMOUNT.fullmatch(new), list(DIGITS.finditer(old))
    if _SIZED_TYPE.fullmatch(new) and _SIZED_TYPE.search(old):
        return _SIZED_TYPE.sub(new, old, 1)
    if not amount or not numbers or (amount["lead"] and not _is_repeated(amount["lead"], known)):
        return None

    def unlikeness(number: re.Match[str]) -> tuple[bool, bool]:
        lead = re.split("[^a-z]", old[: number.start()].lower())[-1]
        return lead != amount["lead"].lower(), number[0].count(".") != amount["digits"].count(".")

    start, end = min(numbers, key=unlikeness).span()
    before, after = old[:start], old[end:]
    before = before.rstrip("-^~<>=") + amount["sign"] if amount["sign"] else before
    after = re.sub(r"^[A-Za-z%]*", amount["unit"], after) if amount["unit"] else after
    after = re.sub(r"^(?:px|r?em)\b", "", after) if new == "0" else after
    return before + amount["digits"] + after


def _with_relative(old: str, new: str) -> str | None:
    form = next((form for form in (new, *_synonyms(new)) if _families(form)), None)
    words = re.finditer(r"[A-Za-z]+", old) if form else ()
    word = next((word for word in words if _families(word[0]) & _families(form or "")), None)
    return old[: word.start()] + like(form, [word[0]]) + old[word.end() :] if word and form else None


def _families(word: str) -> set[tuple[str, ...]]:
    return {family for family in phrase_list("files.families") if word.lower() in family}


def _synonyms(word: str) -> list[str]:
    synonyms: str = phrase_table("files.synonyms").get((word.lower(),), "")
    return synonyms.split()
