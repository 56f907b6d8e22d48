"""What the networks are told of some words. Each clue is a string, and the fit finds out what it is worth."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from sayso_translators.grammar.lattice import Words
from sayso_translators.names.scope import Scope
from sayso_translators.names.table import NameTable
from sayso_translators.speech.numbers import digits_of, is_number_word
from sayso_translators.speech.wording import phrase_list, word_list

CONTEXT = 8
"""How many words on either side of a word may show that it is a slip."""
LONGEST_NAME = 8
EDGE = "|"


def word_clue(word: str) -> str:
    return f"w {word}"


def familiar(words: Sequence[str], known: Container[str]) -> list[str]:
    """With a stand-in for each word that few speakers use, so that one project's names teach about another's."""
    return [word if word_clue(word) in known else "#" if is_number_word(word) else "?" for word in words]


def utterance_clues(words: Sequence[str]) -> Iterator[str]:
    padded = [EDGE, *words, EDGE]
    yield f"length {min(len(words), 12)}"
    yield from map(word_clue, dict.fromkeys(words))
    yield from (f"pair {first} {second}" for first, second in dict.fromkeys(pairwise(padded)))
    yield from (f"begins {' '.join(words[:size])}" for size in (2, 3))
    yield from (f"early {word}" for word in words[1:4])


def pause_clues(before: Sequence[str], after: Sequence[str]) -> Iterator[str]:
    """Of whether the words after a pause belong with those before it."""
    yield f"lengths {min(len(before), 6)} {min(len(after), 6)}"
    yield f"across {before[-1]} {after[0]}"
    yield from map(word_clue, after)
    yield from (f"before {word}" for word in before)
    for size in (1, 2):
        yield f"begins {' '.join(before[:size])}"
        yield f"stops {' '.join(before[-size:])}"
        yield f"resumes {' '.join(after[:size])}"


def word_clues(said: Words, words: Sequence[str], names: Sequence[Sequence[str]], at: int) -> Iterator[str]:
    """Of one word's role. `words` are the familiar forms of what was said, and `names` come from `name_marks`."""
    left, word, right = (words[i] if 0 <= i < len(words) else EDGE for i in range(at - 1, at + 2))
    yield from (word_clue(word), f"-1 {left}", f"+1 {right}", f"-1,0 {left} {word}", f"0,1 {word} {right}")
    yield from (f"ending {said[at][-3:]}", f"letters {min(len(said[at]), 3)}")
    for offset in (-1, 0, 1):
        marks = names[at + offset] if 0 <= at + offset < len(words) else ()
        yield from (f"name {offset} {mark}" for mark in marks)
    best = names[at][0] if names[at] else ""
    yield from (f"name,0 {best} {word}", f"name,-1 {best} {left}", f"name,1 {best} {right}")
    yield from _repair_clues(said, at)


def _repair_clues(said: Words, at: int) -> Iterator[str]:
    cues = phrase_list("words.repair_cues")
    ahead = range(at + 1, min(at + CONTEXT, len(said)))
    cue = next((i - at for i in ahead if said[i : i + 1] in cues or said[i : i + 2] in cues), 0)
    again = next((i - at for i in ahead if said[i] == said[at]), 0)
    yield from (f"cue in {cue}", f"again in {again}", f"cue, again {min(cue, 4)} {max(min(again - cue, 3), -1)}")
    for distance in range(1, 5):
        for start in range(max(at - distance + 1, 0), at + 1):
            if said[start : start + distance] == said[start + distance : start + 2 * distance]:
                yield f"repeated {distance}"
    if said[at] in said[max(at - CONTEXT, 0) : at]:
        yield "said before"


def name_marks(words: Words, scope: Scope) -> list[list[str]]:
    """For each word, the layers with a name that it helps to spell, and where in that name it stands."""
    pieces = [(digits_of([word]) if is_number_word(word) else word) or word for word in words]
    marks: list[list[str]] = [[] for _ in words]
    for layer in (*scope.layers, *scope.likely_members):
        done = 0
        for start in range(len(words)):
            if (end := _longest_name(pieces, start, layer.table)) > max(start, done):
                for at in range(start, end):
                    place = "alone" if end - start == 1 else "first" if at == start else "last" if at == end - 1 else ""
                    marks[at].append(f"{layer.kind} {place}")
                done = end
    return marks


def _longest_name(pieces: Sequence[str], start: int, table: NameTable) -> int:
    letters, longest = "", start
    for end, piece in enumerate(pieces[start : start + LONGEST_NAME], start + 1):
        if letters and piece in word_list("words.articles") and not table.has_prefix(letters + piece):
            continue
        if not table.has_prefix(letters := letters + piece):
            break
        longest = end if table.spelled(letters) else longest
    return longest
