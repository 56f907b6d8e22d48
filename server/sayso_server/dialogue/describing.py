"""How readings and changes are shown to the user: in a list, in the text, or in a sentence."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from sayso_server.dialogue.history import Change
from sayso_server.editor import Item
from sayso_translators.api.documents import Document, Edit, Span, Words, applied, edits_between
from sayso_translators.api.translating import Reading

LONGEST_LABEL = 120
LONGEST_WORD = 80
LONGEST_GAP = 12
MOST_PREVIEWED = 200
MOST_FILES_NAMED = 5

_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\s_,]")
_WORD_START, _WORD_END = re.compile(r"\w*\Z"), re.compile(r"\w*")


def spoken(reading: Reading) -> Words:
    """All the words of a reading, with those that are read only after its actions."""
    return (*reading.words, "then", *reading.rest) if reading.rest else reading.words


def item_for(reading: Reading, origin: Document | None) -> Item:
    """The lines that a reading writes, with its words beside them; or else its words, and where they apply."""
    words, result = " ".join(spoken(reading)), reading.document
    edits = edits_between(result.text, origin.text) if result and origin else []
    if not result or not any(edit.end > edit.start for edit in edits):
        place = place_of(reading, origin)
        return Item(words, f"line {origin.line_number(place.start) + 1}" if origin and place else "command")
    changed = result.text[edits[0].start : edits[-1].end]
    first, last = edits[-1].end - len(changed.lstrip()), edits[0].start + len(changed.rstrip())
    lines = result.text[result.line_at(min(first, last)).start : result.line_at(last).end]
    return Item(" ".join(lines.split())[:LONGEST_LABEL], words)


def place_of(reading: Reading, origin: Document | None) -> Span | None:
    """What a reading changes first, or else what it selects. None if it does neither."""
    if not (origin and reading.document):
        return None
    for start, end, _ in preview_of(reading, origin)[:1]:
        old = origin.text[start:end]
        return (
            Span(start + len(old) - len(old.lstrip()), start + len(old.rstrip())) if old.strip() else Span(start, end)
        )
    return None if reading.actions and reading.document.selection == origin.selection else reading.document.selection


def writes_the_same(one: Reading, other: Reading, origin: Document | None) -> bool:
    """Whether two readings differ only in where they apply, and not in what they bring into the file."""
    return _new_pieces(one, origin) == _new_pieces(other, origin)


def _new_pieces(reading: Reading, origin: Document | None) -> Counter[str] | None:
    """The words, numbers and signs that it adds, whatever their case. None if it does not edit."""
    if not (origin and (edits := preview_of(reading, origin))):
        return None
    old, new = " ".join(origin.text[edit.start : edit.end] for edit in edits), " ".join(edit.text for edit in edits)
    return Counter(map(str.lower, _PIECE.findall(new))) - Counter(map(str.lower, _PIECE.findall(old)))


def preview_of(reading: Reading, origin: Document | None) -> tuple[Edit, ...]:
    """A reading's edits as a reader wants them: in whole words, and as one where they lie close."""
    if not (origin and reading.document):
        return ()
    text = origin.text
    groups: list[tuple[Span, list[Edit]]] = []
    for edit in edits_between(text, reading.document.text)[:MOST_PREVIEWED]:
        span, members = _in_whole_words(text, edit), [edit]
        if groups and len("".join(text[groups[-1][0].end : span.start].split())) <= LONGEST_GAP:
            earlier, members = groups[-1][0], [*groups.pop()[1], edit]
            span = Span(earlier.start, span.end)
        groups.append((span, members))
    return tuple(
        Edit(
            start, end, applied(text[start:end], [Edit(one.start - start, one.end - start, one.text) for one in edits])
        )
        for (start, end), edits in groups
    )


def _in_whole_words(text: str, edit: Edit) -> Span:
    before = _WORD_START.search(text, max(0, edit.start - LONGEST_WORD), edit.start)
    after = _WORD_END.match(text, edit.end)
    assert before and after
    ends = (text[edit.start : edit.end], edit.text)
    splits_start = any(re.match(r"\w", part + after[0]) for part in ends)
    splits_end = any(re.match(r"\w", (before[0] + part)[-1:]) for part in ends)
    return Span(before.start() if splits_start else edit.start, after.end() if splits_end else edit.end)


def out_of_sight(changes: Sequence[Change], origin: Document | None, visible: Span | None) -> str:
    """A sentence on what was changed that the user could not see; empty if nothing was."""
    edited = [change for change in changes if change.before.text != change.after.text]
    here = origin.path if origin else None
    if files := list(dict.fromkeys(change.before.path or "" for change in edited if change.before.path != here)):
        return f"Changed {named(files)}."
    if not (origin and visible and edited):
        return ""
    edits = edits_between(origin.text, edited[-1].after.text)
    unseen = {
        origin.line_number(edit.start) + 1 for edit in edits if edit.end < visible.start or edit.start > visible.end + 2
    }
    if len(unseen) > 1:
        return f"Changed {len(unseen)} places off screen, from line {min(unseen)} to line {max(unseen)}."
    return f"Changed line {min(unseen)}, which was off screen." if unseen else ""


def named(paths: Sequence[str]) -> str:
    names = [PurePath(path).name for path in paths]
    return ", ".join(names) if len(names) <= MOST_FILES_NAMED else f"{len(names)} files"
