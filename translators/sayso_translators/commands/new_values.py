"""What sort of thing the new value in a request is, which often says what it is to replace: "make that false"."""

import re
from typing import NamedTuple

from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Span
from sayso_translators.core.language import Language
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.wording import phrase_table, word_list
from sayso_translators.structure import Thing
from sayso_translators.structure.plain import any_things

LITERALS = ("number", "boolean", "nothing", "text")
_KINDS = {"number": "number", "boolean": "word", "nothing": "word", "text": "string", "type": "type"}


class NewValue(NamedTuple):
    words: Words
    sort: str
    """One of `LITERALS`, a family of operators, "type", "name" for any plain words, or "code"."""
    sign: str = ""
    """How an operator is written."""


def new_value(words: Words, hint: str, language: Language) -> NewValue:
    """The hint is "text" after a word like "say", and "sort" after an article."""
    if hint == "text" or language.is_text:
        return NewValue(words, "text")
    signs = phrase_table("changes.operators").get(words, [])
    sign = next((sign for sign in signs if not sign[0].isalpha() or sign.split()[0] in language.keywords), "")
    if family := _family_of(sign):
        return NewValue(words, family, sign)
    if len(words) > 1 and words[-1] in word_list("changes.units") and is_number_word(words[-2]):
        return new_value(words[:-1], hint, language)
    digits = [word for word in words if word not in word_list("changes.number_parts")]
    if digits and words[0] != "and" and all(is_number_word(word) or word[0].isdigit() for word in digits):
        return NewValue(words, "number")
    if len(words) == 1 and (sort := sort_of_text(words[0])) in LITERALS:
        return NewValue(words, sort)
    if words[0] in word_list("changes.types") and (len(words) == 1 or (hint and words[1] in ("of", "array"))):
        return NewValue(words, "type")
    return NewValue(words, "name" if word_list("changes.code_words").isdisjoint(words) else "code")


def sort_of_text(text: str) -> str:
    if re.fullmatch(r"-?\.?\d[\w.]*", text):
        return "number"
    if re.fullmatch(r"""\w{0,2}(["'`]).*\1""", text, re.DOTALL):
        return "text"
    for sort in ("boolean", "nothing"):
        if text.lower() in word_list(f"changes.{sort}s"):
            return sort
    return _family_of(text) or ("name" if text.isidentifier() else "code")


def alike(value: NewValue, document: Document, region: Span) -> list[Thing]:
    """The things in a region that a value of this sort could replace."""
    found = any_things(document, _KINDS.get(value.sort, "operator"), region)
    texts = ((thing, document.text[thing.start : thing.end]) for thing in found)
    return [
        thing
        for thing, text in texts
        if region.start <= thing.start < region.end and value.sort in ("type", sort_of_text(text))
        if text not in (value.sign, *value.words) and text.lower() not in value.words
    ]


def _family_of(sign: str) -> str:
    return next((family for (family,), signs in phrase_table("changes.families").items() if sign in signs), "")
