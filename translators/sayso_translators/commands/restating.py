"""Mends a request that ends by saying one of its words again in another way: "go to the first if, no, the second".

The lattice can only take back the words just before the "no", and this one may be further back.
"""

from sayso_translators.core.actions import Words
from sayso_translators.speech.numbers import is_number_word, ordinal
from sayso_translators.speech.wording import phrase_list, word_list

LONGEST_CUE, LONGEST_RESTATEMENT = 4, 5


def restated(words: Words) -> Words:
    """The request as it was meant. Empty if it does not end in that way."""
    for end in range(len(words) - 1, max(len(words) - LONGEST_RESTATEMENT - 1, 2), -1):
        if (start := _start_of_cues(words, end)) < end:
            return _mended(words[:start], words[end:])
    return ()


def _start_of_cues(words: Words, end: int) -> int:
    """Several may follow each other: "hang on, no"."""
    starts = range(max(end - LONGEST_CUE, 2), end)
    start = next((start for start in starts if words[start:end] in phrase_list("words.repair_cues")), end)
    return _start_of_cues(words, start) if start < end else end


def _mended(request: Words, restatement: Words) -> Words:
    telling = [word for word in restatement if word not in word_list("requests.around_restatement")]
    new = tuple(word for word in telling if word not in request)
    sort = _sort_of(new[0]) if new else None
    places = [index for index, word in enumerate(request) if sort and _sort_of(word) == sort]
    if not places or any(_sort_of(word) != sort for word in new):
        return ()
    first = last = places[-1]
    while first - 1 in places:
        first -= 1
    return request[:first] + tuple(word for word in telling if _sort_of(word) == sort) + request[last + 1 :]


def _sort_of(word: str) -> Words | str | None:
    """What the words have in common that can take each other's place."""
    if ordinal(word) or word in word_list("requests.last_ordinals"):
        return "ordinal"
    if is_number_word(word):
        return "number"
    return next((group for group in sorted(phrase_list("requests.alternatives")) if word in group), None)
