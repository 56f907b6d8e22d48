"""Spells keys and values, and quotes them as the file does."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Span
from sayso_translators.core.style import SAMPLE, style_of
from sayso_translators.formats.habits import format_of
from sayso_translators.formats.parts import Part, text_of
from sayso_translators.names.mentions import mentions_in_code, own_words
from sayso_translators.speech import prose
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.spelling import parts_of, style_of_name, styled
from sayso_translators.speech.wording import phrase_table, word_list

NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e-?\d+)?")
DIGITS = re.compile(r"\d+(?:\.\d+)*")
CONSTANT = re.compile(r"true|false|null|\[\]|\{\}")

_QUOTED = re.compile(r"""("{3}|'{3}|["'`])(.*)\1""", re.DOTALL)
_BARE_KEY = re.compile(r"[\w-]+", re.ASCII)
_NOT_PLAIN = re.compile(r"""^$|^[\s!&*>|%@`"'#,\[\]{}]|^[-?:](?:\s|$)|:\s|:$|\s#|\s$|[\n\t]|^\d+:\d+$""")


def spelled(words: Words, document: Document) -> str:
    """A value's text, without quotes. A remark on its case may follow it: "always with a capital a"."""
    if words in phrase_table("files.constants"):
        return str(phrase_table("files.constants")[words])
    words, case = without_case(words)
    own = mentions_in_code([own_words(document)], lone_words=False)

    def mentions(words: Words, at: int) -> tuple[str, int] | None:
        unit = prose.phrase_in(phrase_table("files.units"), words, at) if at and is_number_word(words[at - 1]) else None
        if unit:
            return "\0" + unit[0], unit[1]
        name = own(words, at)
        if not name and words[at - 1 : at] == ("underscore",) and words[at] in word_list("files.signs_that_are_words"):
            return "\0" + words[at], at + 1
        return name if name and name[1] > prose.control_at(words, at) else None

    text = prose.write(words, "value", mentions=mentions, spacing=_spacing).replace(" \0", "").replace("\0", "")
    return in_case(format_of(document.language).tidied(re.sub(r"\bpoint (?=\d)", "0.", text)), case)


@lru_cache(maxsize=1024)
def without_case(words: Words) -> tuple[Words, str]:
    for count in range(min(len(words) - 1, 6), 0, -1):
        ending = tuple("_" if len(word) == 1 and not index else word for index, word in enumerate(words[::-1][:count]))
        if case := phrase_table("files.cases").get(ending[::-1]):
            return words[:-count], case
    return words, ""


def in_case(text: str, case: str) -> str:
    if case in ("camel", "pascal", "snake", "kebab"):
        return styled(parts_of(text), case)
    if case == "title":
        return " ".join(in_case(word, "capital") for word in text.split(" "))
    return {"upper": text.upper(), "lower": text.lower(), "capital": text[:1].upper() + text[1:]}.get(case, text)


def like(text: str, models: list[str]) -> str:
    """In the case that all the models have, and joined as they join their words."""
    models = [model for model in models if model[:1].isalpha() and not CONSTANT.fullmatch(model)]
    if not models or (text != text.lower() and "=" not in text) or CONSTANT.fullmatch(text):
        return text
    for sign in "-_":
        if any(sign in model for model in models) and not any(" " in model for model in models) and " -" not in text:
            text = text.replace(" ", sign)
    if all(re.match(r"[A-Z_]+=", model) for model in models) and "=" in text:
        key, _, value = text.partition("=")
        return f"{styled(parts_of(key), 'caps')}={value}"
    if all(model.isupper() and len(model) > 1 for model in models):
        return text.upper()
    if all(model.istitle() and " " in model for model in models):
        return in_case(text, "title")
    return in_case(text, "capital") if all(model[0].isupper() for model in models) else text


def key_of(words: Words, neighbours: Iterable[Part], document: Document) -> str:
    """In the style of its neighbours, unless it is well known or its style was said."""
    habits = format_of(document.language)
    style = _usual_style(bare_text(document, part.name) for part in neighbours)
    known = mentions_in_code([habits.known_keys, own_words(document)], lone_words=False)(words, 0)
    if known and known[1] == len(words) and style != "caps":
        return known[0]
    text = spelled(words, document)
    is_plain = re.fullmatch(r"[a-z\d]+(?: \w+)*", text, re.ASCII) or (known and " " in text)
    if without_case(words)[1] or not is_plain:
        return text.replace(" ", "_" if text.isupper() else "")
    return styled(parts_of(text), style or _style_in_file(document) or habits.key_style)


def written_key(key: str, document: Document) -> str:
    habits = format_of(document.language)
    if habits.quotes_keys or (habits.quotes_strings and not all(map(_BARE_KEY.fullmatch, key.split(".")))):
        return quoted(key, '"')
    return quoted(key, '"') if habits.is_strict and _NOT_PLAIN.search(key) else key


def literal(text: str, document: Document, quote: str = "") -> str:
    """A value as the file must have it. `quote` makes it a string, whatever it looks like."""
    habits = format_of(document.language)
    text, said_quote = unquoted(text)
    is_string = not (NUMBER.fullmatch(text) or CONSTANT.fullmatch(text))
    if quote or said_quote or (is_string and (habits.quotes_strings or (habits.is_strict and _NOT_PLAIN.search(text)))):
        return quoted(text, quote or style_of(document).quote)
    return text


def quoted(text: str, quote: str) -> str:
    if quote == "'" and "'" not in text and "\n" not in text:
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False)


def unquoted(text: str) -> tuple[str, str]:
    """What is between the quotes, and the quote."""
    match = _QUOTED.fullmatch(text)
    return (match[2], match[1]) if match else (text, "")


def bare_text(document: Document, span: Span | None) -> str:
    """Without its quotes."""
    return unquoted(text_of(document, span))[0]


def inside(document: Document, span: Span) -> Span:
    """Without its quotes, or the braces of a JSX attribute."""
    text = text_of(document, span)
    width = len(unquoted(text)[1]) or int(text[:1] + text[-1:] == "{}" and not document.language.is_text)
    return Span(span.start + width, span.end - width)


def _spacing(sign: str, before: str) -> tuple[bool, bool]:
    if sign in ("&&", "|", "&"):
        return False, False
    return sign not in ("--", "(", "$", "{", "#") or before[-1:] in "${", sign not in (",", ")", "}", "?", "!", "%")


def _style_in_file(document: Document) -> str:
    keys = re.findall(r"""^[ \t-]*["']?([a-z][\w-]*)["']? ?[:=]""", document.text[:SAMPLE], re.MULTILINE)
    return _usual_style(keys)


def _usual_style(names: Iterable[str]) -> str:
    """A name of one word shows none."""
    styles = Counter(style for name in names if name[:1].isalpha() and (style := style_of_name(name)) != "flat")
    return max(styles, key=styles.__getitem__, default="")
