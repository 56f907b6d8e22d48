"""Weighs what a reading does against the words that were said.

A parse can be cheap and its edit absurd: it breaks the syntax, makes a name of half a sentence, or adds a line when the
words ask for another value. These costs come from the edit alone, so they hold for every way of reading the words.
"""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from sayso_translators.commands.carriers import UnknownWord, Unread
from sayso_translators.commands.parsing import grammar, only_names_kinds
from sayso_translators.core.actions import Rename, Words
from sayso_translators.core.document import Document, Span, changed_stretch
from sayso_translators.core.masking import mask_of
from sayso_translators.dictation.locating import is_written
from sayso_translators.reading import Reading
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import word_list
from sayso_translators.structure.lines import full_lines, is_on_blank_line
from sayso_translators.structure.validity import breaks_syntax

LONGEST_EDIT = 2000
"""In characters. The rest of a longer edit is not looked at."""
MARGIN = 4
"""Parsing takes time, so the syntax of a reading that is this far behind is not checked."""
MOST_COUNTED, FEW_WORDS, NEARBY_LINES = 3, 4, 4

_TOKEN = re.compile(r"\w+|[^\w\s]")
_WORD = re.compile(r"\b\w")
_NAME = re.compile(r"\b[^\W\d]\w*")
_LEAVING = word_list("requests.leaving_keywords")
_BEFORE_VALUE = word_list("requests.before_value")
_BLANK = word_list("requests.blank_words")
_IDLE_LINE = re.compile(r"""(?:[\w.]+(?:: \d+)?|""|'');?""")
_SELF_ASSIGNMENT = re.compile(r"([\w.]+) = \1;?")


class _Change(NamedTuple):
    """The whole lines that an edit touches, as they were and as they are."""

    before: Document
    after: Document
    old: Span
    new: Span

    @property
    def old_text(self) -> str:
        return self.before.text[slice(*self.old)][:LONGEST_EDIT]

    @property
    def new_text(self) -> str:
        return self.after.text[slice(*self.new)][:LONGEST_EDIT]

    @property
    def added_lines(self) -> list[str]:
        old, new = (Counter(text.strip() for text in side.split("\n")) for side in (self.old_text, self.new_text))
        return [line for line in new - old if line]


def with_oddities(readings: list[Reading], words: Words, before: Document | None) -> list[Reading]:
    """The same readings in the same order, each dearer by what is odd about it."""
    if before is None or before.language.is_text:
        return readings
    costs, least = {}, float("inf")
    for index, reading in sorted(enumerate(readings), key=lambda pair: pair[1].cost):
        if reading.does_something and reading.document:
            costs[index] = reading.cost + _oddity(reading, words, before, reading.cost < least + MARGIN)
            least = min(least, costs[index])
    return [replace(reading, cost=costs.get(index, reading.cost)) for index, reading in enumerate(readings)]


def new_names(code: str, before: Document) -> set[str]:
    """The names in some code that a document has nowhere."""
    return {name for name in _NAME.findall(code) if name not in before.text} - before.language.keywords


def _oddity(reading: Reading, words: Words, before: Document, is_in_the_running: bool) -> float:
    after = reading.document or before
    checks_syntax = is_in_the_running and not reading.goes_on
    if after.text == before.text:
        return _of_unchanged_text(reading, words, before) if reading.is_command else 0
    change = _change(before, after)
    if not reading.is_command:
        return _of_code(change, words) + weight("oddity.jammed_code") * (checks_syntax and _jams_a_name(change))
    wording = _wording(words, f"{change.old_text} {change.new_text}")
    features = _of_edit(change, wording)
    features["unasked_blank_line"] = _adds_only_blank_lines(change) and _BLANK.isdisjoint(words)
    if checks_syntax and breaks_syntax(before, after):
        is_deletion = len(after.text) < len(before.text)
        features["invalid"] = min(len(words) / FEW_WORDS, MOST_COUNTED) ** 2 + is_deletion
        features["invalid_elsewhere"] = not change.old.start <= before.cursor <= change.old.end
    return _cost_of(features) + _of_unread_words(reading, words, wording, "edit")


def _of_unchanged_text(reading: Reading, words: Words, document: Document) -> float:
    """The editor does a renaming, so its reading has the old text."""
    rename = next((action for action in reading.actions if isinstance(action, Rename)), None)
    if rename is None:
        return _of_unread_words(reading, words, _wording(words, ""), "move")
    wording, line = _wording(words, rename.name), document.text[slice(*document.line_at(rename.offset))]
    features = _of_new_names([rename.name], is_asked_for=True)
    features["unused_name"] = _unused_names(_wording(tuple(wording), line), document)
    return _cost_of(features) + _of_unread_words(reading, words, wording, "edit")


def _unused_names(wording: list[str], document: Document) -> int:
    plain = word_list("requests.function_words") | word_list("requests.telling_words") | document.language.keywords
    return min(
        sum(word not in plain and len(word) > 1 and is_written(word, document) for word in wording), MOST_COUNTED
    )


def _wording(words: Words, text: str) -> list[str]:
    """The words that some text does not account for."""
    written = parts_of(text)
    return [word for word in dict.fromkeys(words) if word not in written and not is_number_word(word)]


def _of_unread_words(reading: Reading, words: Words, wording: list[str], effect: str) -> float:
    unread = [word for word in reading.words if isinstance(word, Unread | UnknownWord) and word in wording]
    first = next((word for word in words if word not in word_list("requests.function_words")), "")
    lacks_its_verb = effect == "edit" and first in unread and first in word_list("requests.editing_verbs")
    cost = sum(weight_of(f"unread with {effect}", _sort_of(word)) for word in unread)
    return cost + weight("oddity.unread_verb") * lacks_its_verb


def _sort_of(word: str) -> str:
    """What it may mean that a reading makes no use of a word."""
    if word in word_list("requests.function_words"):
        return "function word"
    if word in word_list("requests.telling_words"):
        return "telling word"
    return "verb" if word in grammar().start("command").lookahead.words else "word"


def _cost_of(features: dict[str, float]) -> float:
    return sum(weight(f"oddity.{name}") * count for name, count in features.items() if count)


def _change(before: Document, after: Document) -> _Change:
    start, end, text = changed_stretch(before.text, after.text)
    old, new = full_lines(before, Span(start, end)), full_lines(after, Span(start, start + len(text)))
    # Both sides must end at the same place in the text that they share.
    beyond = max(old.end - end, new.end - start - len(text))
    return _Change(before, after, Span(old.start, end + beyond), Span(new.start, start + len(text) + beyond))


def _of_edit(change: _Change, wording: list[str]) -> dict[str, float]:
    before, code = change.before, mask_of(change.after)[slice(*change.new)][:LONGEST_EDIT]
    keywords = before.language.keywords
    bare = [line for line in change.added_lines if _IDLE_LINE.fullmatch(line)]
    lost_lines = change.old_text.count("\n") - change.new_text.count("\n")
    is_copy = lost_lines < 0 and _repeats_a_line(change)
    names = list(new_names(code, before))
    return _of_new_names(names, is_asked_for=False) | {
        "unused_name": _unused_names(wording, before),
        "idle_line": not is_copy and any(line.strip(";") not in keywords for line in bare),
        "repeated_line": is_copy,
        "repeated_end": _repeats_the_end(change),
        "replaced_lines": bool(names) * min(max(lost_lines, 0), MOST_COUNTED),
    }


def _of_new_names(names: list[str], is_asked_for: bool) -> dict[str, float]:
    parts = [parts_of(name) for name in names]
    stray = word_list("requests.not_in_names")
    return {
        "new_name": 0 if is_asked_for else min(len(names), MOST_COUNTED),
        "long_name": min(sum(max(len(name) - 2, 0) for name in parts), MOST_COUNTED),
        "sentence_in_name": any(len(name) > 1 and not stray.isdisjoint(name) for name in parts),
    }


def _of_code(change: _Change, words: Words) -> float:
    """What shows that words which can be read as code were a request. Words in a string do not."""
    # "delete dot trim" calls nothing on an object named `delete`, unless the file has one.
    receivers = {name for name in new_names(change.new_text, change.before) if f"{name}." in change.new_text}
    written = set(parts_of(change.new_text)) - receivers
    opening = word_list("requests.opening_signals").intersection(words[:1]) - written
    strong = word_list("requests.request_signals") | opening
    signals = (strong | word_list("requests.weak_request_signals")).intersection(words)
    if signals:
        signals -= set(parts_of(change.new_text)) - set(parts_of(mask_of(change.after)[slice(*change.new)]))
    features: dict[str, float] = {
        "request_word": len(signals & strong),
        "unread_verb": len(opening & word_list("requests.editing_verbs")),
        "repeated_code": _repeats_a_line(change),
        "self_assignment": any(map(_SELF_ASSIGNMENT.fullmatch, change.added_lines)),
        "ignored_place": _stays_in_its_block(change, words),
        "replacing_verb": words[0] in word_list("requests.replacing_verbs") and not _BEFORE_VALUE.isdisjoint(words),
        "unreachable": _is_unreachable(change),
    }
    return _cost_of(features) + sum(weight_of("request word in code", word) for word in sorted(signals))


def _adds_only_blank_lines(change: _Change) -> bool:
    old, new = change.old_text, change.new_text
    return old.split() == new.split() and old.count("\n") < new.count("\n") and not change.added_lines


def _stays_in_its_block(change: _Change, words: Words) -> bool:
    """Whether code that was asked for "after the loop" goes on from a line that is inside one."""
    before, after = change.before, change.after
    is_placed = words[0] in word_list("adding.sides") and only_names_kinds(words[2:3])
    if not is_placed or is_on_blank_line(before):
        return False
    return len(after.indentation_at(after.cursor)) >= len(before.indentation_at(before.cursor))


def _jams_a_name(change: _Change) -> bool:
    """Whether code was put straight before a name or a number, which it does not fit."""
    before = change.before
    is_before_name = _WORD.match(before.text, before.selection.end) is not None
    return is_before_name and breaks_syntax(before, change.after)


def _repeats_a_line(change: _Change) -> bool:
    before = change.before
    here = before.line_number(change.old.start)
    numbers = range(max(here - NEARBY_LINES, 0), min(here + NEARBY_LINES + 1, len(before.line_starts)))
    near = {before.text[slice(*before.line_span(number))].strip() for number in numbers}
    return any(line in near and _NAME.search(line) for line in change.added_lines[:1])


def _repeats_the_end(change: _Change) -> bool:
    """As in `a.b.b`."""
    start, end, text = changed_stretch(change.old_text, change.new_text)
    return start == end and "\n" not in text and len(text) > FEW_WORDS and change.old_text.endswith(text, 0, start)


def _is_unreachable(change: _Change) -> bool:
    """Whether the cursor's line leaves its block, and a new line follows it at the same depth."""
    before, after = change.before, change.after
    number, code = before.line_number(before.cursor), _TOKEN.findall(before.text, *before.line_at(before.cursor))
    if len(after.line_starts) <= len(before.line_starts) or not code or code[0] not in _LEAVING:
        return False
    here, below = after.line_span(number), after.line_span(number + 1)
    is_kept = after.text[slice(*here)] == before.text[slice(*before.line_span(number))]
    is_code = below.start < after.cursor <= below.end and after.text[slice(*below)].strip()
    return bool(is_kept and is_code) and after.indentation_at(below.start) == after.indentation_at(here.start)
