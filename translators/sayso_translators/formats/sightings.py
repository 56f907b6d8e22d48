"""Finds where the words of a request are written in the file."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from sayso_translators.commands.carriers import bare
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Span
from sayso_translators.speech.abbreviations import SHORT_FORMS, expansions
from sayso_translators.speech.numbers import digits_of, is_number_word
from sayso_translators.speech.pronunciation import homophones
from sayso_translators.speech.signs import CODE_SIGNS
from sayso_translators.speech.spelling import unaccented
from sayso_translators.speech.wording import phrase_table, word_list

WHOLE_FILE = 8000
"""Of a longer file, only what lies around the cursor and around the words is read."""
AROUND_CURSOR, AROUND_WORD, PLACES_PER_WORD = 600, 120, 2
MOST_PER_TERM = 24
LONGEST_NUMBER = 6

_TOKEN = re.compile(r"[0-9]+|[A-Z]{2,}s(?![a-z])|[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*(?:['’][a-z]+)?")


class Sighting(NamedTuple):
    first: int
    end: int
    """Which of the words it is."""
    span: Span
    is_exact: bool
    """False if it has another number, spelling or name than was said."""


def regions_for(words: Words, document: Document) -> list[Span]:
    """In order, and apart from each other."""
    text, cursor = document.text, document.cursor
    if len(text) <= WHOLE_FILE:
        return [Span(0, len(text))]
    lower, spans = document.derived(_lower), [Span(cursor - AROUND_CURSOR, cursor + AROUND_CURSOR)]
    said = {form for at in range(len(words)) for form, _, is_exact in _forms(words, at) if is_exact}
    for form in said - word_list("prose.function_words"):
        places = [*islice(_onwards(lower, form, cursor), PLACES_PER_WORD), lower.rfind(form, 0, cursor)]
        spans += [Span(at - AROUND_WORD, at + AROUND_WORD) for at in places if at >= 0 and len(form) > 1]
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1].end + AROUND_WORD:
            start, end = merged[-1].start, max(merged.pop().end, end)
        merged.append(Span(max(start, 0), min(end, len(text))))
    return merged


def sightings(words: Words, document: Document, regions: list[Span]) -> list[Sighting]:
    """Every run of the words that is written in the regions, whatever its case, spaces and signs."""
    letters, starts, ends = _letters(tuple((region.start, document.text[slice(*region)]) for region in regions))
    forms = [list(_forms(words, at)) for at in range(len(words))]
    found = []
    for first in range(len(words)):
        runs = [(first, "", True)]
        while runs:
            at, run, was_exact = runs.pop()
            for form, end, is_exact in forms[at] if at < len(words) else ():
                longer, is_exact = run + form, is_exact and was_exact
                if not longer or not (places := [place for place in _onwards(letters, longer, 0) if place in starts]):
                    continue
                runs.append((end, longer, is_exact))
                spans = [Span(starts[at], ends[at + len(longer)]) for at in places if form and at + len(longer) in ends]
                spans.sort(key=lambda span: abs(span.start - document.cursor))
                found += [Sighting(first, end, span, is_exact) for span in spans[:MOST_PER_TERM]]
    return found


def token_count(text: str) -> int:
    return len(_TOKEN.findall(text))


def _forms(words: Words, at: int) -> Iterator[tuple[str, int, bool]]:
    """How the words from one on may be written: letters, where the words end, and whether that is what was said."""
    word = _folded(bare(words[at]))
    exact = {word, _folded(words[at]), *SHORT_FORMS.get(word, ())}
    other = {word + "s", word + "es", word.removesuffix("s"), re.sub("y$", "ies", word), re.sub("ies$", "y", word)}
    yield from ((form, at + 1, True) for form in exact)
    if len(word) > 2:
        yield from ((form, at + 1, False) for form in {*other, *expansions(word), *homophones(word)} - exact)
    for end in range(at + 1, min(at + LONGEST_NUMBER, len(words)) + 1):
        run = words[at:end]
        if run in CODE_SIGNS:
            yield "", end, True
        if run in phrase_table("files.units"):
            yield phrase_table("files.units")[run].lower().strip("%"), end, True
        yield from ((form, end, False) for form in phrase_table("files.synonyms").get(run, "").split())
        is_whole = not any(map(is_number_word, words[max(at - 1, 0) : at] + words[end : end + 1]))
        if is_whole and (digits := digits_of(run)) and digits != word:
            yield digits, end, True


@lru_cache(maxsize=2)
def _letters(pieces: tuple[tuple[int, str], ...]) -> tuple[str, dict[int, int], dict[int, int]]:
    """The letters and digits alone, and where in the file each token among them starts and ends."""
    tokens = [(offset, match) for offset, text in pieces for match in _TOKEN.finditer(text)]
    folded = [_folded(match[0]) for _, match in tokens]
    bounds = [0, *accumulate(map(len, folded))]
    starts = {bound: offset + match.start() for bound, (offset, match) in zip(bounds, tokens, strict=False)}
    ends = {bound: offset + match.end() for bound, (offset, match) in zip(bounds[1:], tokens, strict=True)}
    return "".join(folded), starts, ends


def _folded(word: str) -> str:
    return unaccented(word.lower().replace("’", "")).replace("'", "").replace(".", "")


def _onwards(text: str, piece: str, start: int) -> Iterator[int]:
    while (start := text.find(piece, start)) >= 0:
        yield start
        start += 1


def _lower(document: Document) -> str:
    return document.text.lower()
