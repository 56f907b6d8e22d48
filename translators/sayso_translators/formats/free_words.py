"""The terminals that take any words. Each charges for how unlike its kind the words are."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document
from sayso_translators.formats.asides import after_opening, after_remark, opens_with
from sayso_translators.formats.habits import format_of
from sayso_translators.formats.values import without_case
from sayso_translators.names.mentions import mentions_in_code, own_words
from sayso_translators.scoring.weights import weight
from sayso_translators.speech import prose
from sayso_translators.speech.numbers import digits_of, is_number_word
from sayso_translators.speech.signs import CODE_SIGNS
from sayso_translators.speech.wording import phrase_list, phrase_table, word_list

LONGEST = {
    "key": 8,
    "known": 8,
    "known_key": 8,
    "word": 1,
    "tag_name": 4,
    "number": 12,
    "value": 30,
    "code": 40,
    "reason": 12,
    "lead": 4,
}

_SIGN, _POINT = re.compile("^(?:minus|negative) "), re.compile(r" (?:point|dot|e minus) |\.")


class FreeWords:
    """`text`, and those in LONGEST. `known` is a name in the file, and a `reason` or a `lead` is ignored."""

    def __init__(self, words: Words, document: Document) -> None:
        self.words, self._is_prose = words, document.language.is_prose
        self._own = mentions_in_code([own_words(document)])
        self._known_key = mentions_in_code([format_of(document.language).known_keys])
        last = max(after_opening(words), after_remark(words))
        self._request_starts = range(last + 1 if opens_with(words, "request_openings") else 0)

    def readings(self, name: str, start: int) -> Iterator[tuple[int, float, Words]]:
        """End, cost and words. Words that begin as a request does are rarely dictated."""
        is_request = start in self._request_starts and name not in ("reason", "known_key")
        is_request &= not word_list("files.after_keys").intersection(self.words[start + 1 : start + 2]) or name != "key"
        for end, cost, said in self._readings(name, start):
            yield end, cost + weight("files.request_as_text") * is_request, said

    def _readings(self, name: str, start: int) -> Iterator[tuple[int, float, Words]]:
        own = (self._own(self.words, start) or ("", 0))[1] if name in ("key", "known", "tag_name") else 0
        well_known = (self._known_key(self.words, start) or ("", 0))[1] if "key" in name else 0
        for end in range(start + 1, min(start + LONGEST.get(name, len(self.words)), len(self.words)) + 1):
            said = self.words[start:end]
            if (cost := self._cost(name, said, end == own, end == well_known)) is not None:
                # At the start of an utterance, code may go on from what the line has.
                is_dangling = name == "code" and start > 0 and said[0] in word_list("files.no_code_start")
                cost += weight("files.dangling_value") * is_dangling
                cost += weight("files.place_as_text") * (said[:2] in phrase_list("files.places"))
                yield end, cost + weight("files.name_like_verb") * self._begins_name(start, end), said

    def _begins_name(self, start: int, end: int) -> bool:
        """In "called is admin", "is" can only be the name's first word."""
        return start > 0 and end > start + 1 and self.words[start - 1 : start + 1] in phrase_list("files.name_starts")

    def _cost(self, name: str, said: Words, is_own: bool, is_well_known: bool) -> float | None:
        """None if the words cannot be of that kind."""
        if name == "key":
            cost = weight("files.known_key") if is_well_known else _as_key(said)
            return min(cost, weight("files.own_key")) if is_own and said[1:] else cost
        if name in ("known", "known_key"):
            return 0 if is_own or is_well_known else None
        if name == "tag_name":
            return _as_tag(said, is_own)
        if name in ("lead", "reason"):
            return weight(f"files.{name}_word") * len(said) if _may_be_ignored(said, name) else None
        if name == "value" and self._is_prose:
            return _as_text(said) + _editing(said) + weight("files.dangling_value") * _starts_no_value(said)
        return _COSTS[name](said) if name != "number" or is_number(said) else None


def splits_number(words: Words, at: int) -> bool:
    at -= words[at - 1] == "point" and at > 1
    after = words[at + (words[at : at + 1] == ("point",)) :][:1]
    return is_number_word(words[at - 1]) and any(map(is_number_word, after))


def starts_with_article(words: Words) -> bool:
    """Not where it is a letter or a number: "a p i", "a hundred"."""
    if len(words) < 2 or words[0] not in word_list("prose.articles") or is_number(words):
        return False
    return words[0] != "a" or len(words[1]) > 1 or any(map(is_number_word, words[2:3]))


@lru_cache(maxsize=2048)
def is_number(words: Words) -> bool:
    """Also a version, and numbers with units."""
    units = phrase_table("files.units")
    unit = next((count for count in (2, 1) if words[-count:] in units), 0)
    if unit and (cut := next((end for end in range(2, len(words) - 1) if words[end - 1 : end] in units), 0)):
        return is_number(words[:cut]) and is_number(words[cut:])
    spoken = _SIGN.sub("", " ".join(words[: len(words) - unit]))
    return all(group and digits_of(group.split()) for group in _POINT.split(spoken.removeprefix("point ")))


def _may_be_ignored(words: Words, name: str) -> bool:
    """They must not turn the request into its opposite, and a lead must not be a verb or a value itself."""
    vital = word_list("files.never_ignored") | word_list("files.signs_in_keys")
    is_vital = any(word in vital or is_number_word(word) for word in words)
    return words[-1] not in word_list("files.negations") and not (is_vital and name == "lead")


def _as_tag(words: Words, is_own: bool) -> float:
    flat = prose.write(words, "value").replace(" ", "")
    if words in phrase_table("markup.tag_names") or flat in word_list("markup.tags"):
        return weight("files.article_as_tag") * (words[0] in word_list("prose.articles") and not words[1:])
    return weight("files.own_key") if is_own else _as_key(words) + weight("files.unknown_tag")


def _as_key(words: Words) -> float:
    words = without_case(words)[0]
    if words[1:] and words[-1] in word_list("files.key_endings") and words[-2].endswith("ed"):
        words = words[:-1]
    unlike = sum(_is_everyday(word) or is_number_word(word) or word in word_list("files.no_key") for word in words)
    signs = sum((word,) in CODE_SIGNS and word not in word_list("files.signs_in_keys") for word in words)
    is_no_word = words[0] in word_list("files.signs_in_keys") or (len(words) == 1 and not _plain(words))
    odd = unlike + signs + starts_with_article(words) + 2 * is_no_word
    return weight("files.key_word") * _length(words) + weight("files.odd_key_word") * odd + _editing(words)


def _as_value(words: Words) -> float:
    words = without_case(words)[0]
    if is_number(words) or words in phrase_table("files.constants"):
        return 0
    plain = _plain(words)
    is_dangling = _starts_no_value(words) or (_is_everyday(words[-1]) and words[-1:] == plain[-1:])
    is_key_and_number = any(is_number(words[at:]) and _plain(words[:at]) == words[:at] for at in range(1, len(words)))
    return (
        weight("files.value_word") * _length(words)
        + weight("files.odd_value_word") * sum(map(_is_everyday, plain))
        + weight("files.dangling_value") * is_dangling
        + weight("files.words_before_number") * is_key_and_number
        + weight("files.article_in_value") * starts_with_article(words)
        + _editing(words)
    )


def _as_code(words: Words) -> float:
    talk = sum(word in word_list("files.talk") for word in words)
    return weight("files.talk_in_code") * talk + _editing(words) + weight("files.code_word") * _length(words)


def _starts_no_value(words: Words) -> bool:
    is_sign = prose.phrase_in(phrase_table("prose.value_signs"), words)
    return words[0] in word_list("files.no_value_start") and not (is_sign or is_number(words))


def _editing(words: Words) -> float:
    """Of the words that mostly belong to requests."""
    return weight("files.editing_word") * sum(word in word_list("files.editing") for word in _plain(words))


def _as_text(words: Words) -> float:
    edges = word_list("files.no_text_edge").intersection((words[0], words[-1]))
    length = sum(word not in word_list("prose.articles") for word in words)  # Or they would be stepped over.
    return weight("files.text_word") * length + weight("files.dangling_text") * len(edges)


def _length(words: Words) -> int:
    return max(len(_plain(words)), 1)


@lru_cache(maxsize=2048)
def _plain(words: Words) -> Words:
    """Without letters, digits and signs, which are rarely said by chance."""
    plain, at = [], 0
    while at < len(words):
        sign = prose.phrase_in(phrase_table("prose.value_signs"), words, at)
        end = sign[1] if sign else at if _is_everyday(words[at]) else prose.control_at(words, at)
        is_joined = _is_everyday(words[at]) and at > 0 and words[at - 1] in word_list("files.signs_in_keys")
        plain += [words[at]] * (end == at and len(words[at]) > 1 and not is_joined)
        at = max(end, at + 1)
    return tuple(plain)


def _is_everyday(word: str) -> bool:
    return len(word) > 1 and word in word_list("prose.function_words")


_COSTS: dict[str, Callable[[Words], float]] = {
    "word": _as_key,
    "number": _as_value,
    "value": _as_value,
    "code": _as_code,
    "text": _as_text,
}
