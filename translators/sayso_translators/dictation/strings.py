"""The ways in which some words may be written inside a string. People leave most of a string's spelling unsaid."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from sayso_translators.grammar.lattice import Words
from sayso_translators.names.units import MARK_WORDS
from sayso_translators.scoring.weights import weight
from sayso_translators.speech import prose
from sayso_translators.speech.numbers import digits_of, is_number_word
from sayso_translators.speech.signs import STRING_SIGNS, WORD_CASES
from sayso_translators.speech.spelling import styled
from sayso_translators.speech.wording import phrase_table

MOST_REPEATS = 20

Spelling = tuple[float, str]

_SPACE_AT_DIGITS = re.compile(r"(?<=[^\W\d]) (?=\d)|(?<=[%\\]\d) |(?<=[%\\]\d\d) |(?<=%\.\d) ")
"""As in "h 2" and "%02 d"."""


@lru_cache(maxsize=4096)
def spellings(words: Words) -> tuple[Spelling, ...]:
    """Each with its cost."""
    found = list(_joinings(words))
    cost, plain = found[0]
    # Each liberty builds on those before it, since one string often needs several.
    for feature, rewrite in _REWRITES:
        if (rewritten := rewrite(words)) != words:
            words, cost = rewritten, cost + weight(f"literals.{feature}")
            plain = _joinings(words)[0][1]
            found += [(cost + extra, text) for extra, text in _joinings(words)[:2]]
    if (tight := _SPACE_AT_DIGITS.sub("", plain)) != plain:
        found.append((cost + weight("literals.tight_digits"), tight))
    if len(words) > 1:
        found += [(cost + weight(f"literals.{case}"), text) for case, text in _recased(plain)]
    firsts = {text: cost for cost, text in reversed(found)}
    return tuple((cost, text) for text, cost in firsts.items())


@lru_cache(maxsize=4096)
def _joinings(words: Words) -> tuple[Spelling, ...]:
    """What the words may mean inside a string, each with its cost: as a sentence, or run together like a name."""
    spaced, pieces = prose.spaced_and_apart(words)
    tight = "".join(pieces)
    if spaced == tight:
        return ((0, spaced),)
    if all(piece[0].isupper() for piece in pieces if piece[:1].isalpha()):
        return ((0, spaced), (weight("prose.capitals_run_together"), tight))
    if all(piece.isalnum() for piece in pieces) and len(pieces) <= 4:
        joiners = {"run_together": "", "with_underscores": "_", "with_dashes": "-"}
        return ((0, spaced), *((weight(f"prose.{way}"), spaced.replace(" ", sign)) for way, sign in joiners.items()))
    return ((0, spaced), (weight("prose.signs_run_together"), tight))


def _with_signs(words: Words) -> Words:
    """A sign may go by a name that is also an ordinary word."""
    table, at, rewritten = phrase_table("words.signs_in_strings"), 0, list[str]()
    while at < len(words):
        sign, end = prose.phrase_in(table, words, at) or ("", at + 1)
        known = prose.control_at(words, at)
        rewritten += sign.split() if sign and end > known else words[at : max(end, known)]
        at = max(end, known)
    return tuple(rewritten)


def _with_marks_in_front(words: Words) -> Words:
    """What is said of a word after it, "json in capitals", is moved to where a writer expects it."""
    table = phrase_table("words.about_the_last_word")
    for at in range(1, len(words)):
        if found := prose.phrase_in(table, words, at):
            start = _start_of_word(words, at - 1)
            before, _, after = found[0].partition("…")
            marked = (*before.split(), *words[start:at], *after.split())
            return (*words[:start], *marked, *_with_marks_in_front(words[found[1] :]))
    return words


def _start_of_word(words: Words, at: int) -> int:
    """Spelled letters make one word, with any sign before them."""
    while at and len(words[at]) == 1 and (len(words[at - 1]) == 1 or (words[at - 1],) in STRING_SIGNS):
        at -= 1
    return at


def _without_named_initials(words: Words) -> Words:
    """People name the letter that is a capital: "capital c cancelling"."""
    triples = zip(("", *words), words, (*words[1:], ""), strict=False)
    return tuple(
        word
        for before, word, after in triples
        if not (WORD_CASES.get((before,)) == "capital" and len(after) > 1 and word == after[0])
    )


def _with_repeats(words: Words) -> Words:
    """A sign may be counted: "five dashes"."""
    for at, (count, plural) in enumerate(pairwise(words)):
        sign = phrase_table("words.counted_signs").get((plural,))
        if sign and (digits := digits_of([count])) and 1 < int(digits) <= MOST_REPEATS:
            return (*words[:at], *sign.split() * int(digits), *_with_repeats(words[at + 2 :]))
    return words


def _with_digits(words: Words) -> Words:
    return _marking(words, is_number_word, ("numeral",), 1)


def _with_initials(words: Words) -> Words:
    """Letters that are spelled out are often an abbreviation in capitals."""
    return _marking(words, lambda word: len(word) == 1, ("all", "caps"), 2)


def _marking(words: Words, belongs: Callable[[str], bool], mark: Words, shortest: int) -> Words:
    """With a mark before each long enough run of such words that has none."""
    marked: Words = ()
    for is_run, group in groupby(words, belongs):
        run = tuple(group)
        is_unmarked = not marked or marked[-1] not in (*MARK_WORDS, *mark)
        marked += mark + run if is_run and len(run) >= shortest and is_unmarked else run
    return marked


def _recased(text: str) -> Iterator[tuple[str, str]]:
    """People seldom say that a message starts with a capital, or that a key is in camel case."""
    if text[:1].islower():
        yield "sentence_case", text[0].upper() + text[1:]
    if re.fullmatch(r"[a-z]+( [a-z]+){1,3}", text):
        yield "camel_case", styled(text.split(), "camel")
    if re.fullmatch(r"[a-z]+(-[a-z]+)+|/[a-z]+", text):
        yield "title_case", text.title()


_REWRITES = (
    ("named_initial", _without_named_initials),
    ("counted_signs", _with_repeats),
    ("mark_after_word", _with_marks_in_front),
    ("loose_sign", _with_signs),
    ("digits", _with_digits),
    ("initials", _with_initials),
)
