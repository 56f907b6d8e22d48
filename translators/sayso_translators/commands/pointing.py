"""Targets that depend on what the user sees or has touched: "this", "that", a label, a line on screen."""

from dataclasses import replace

from sayso_translators.commands.counting import by_place
from sayso_translators.commands.nearness import Candidate
from sayso_translators.commands.step import Step
from sayso_translators.commands.values import Target
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.dictation import speak
from sayso_translators.reading import Situation
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.numbers import whole_number
from sayso_translators.structure import Thing, things
from sayso_translators.structure.lines import trimmed
from sayso_translators.structure.plain import any_things, line

PRONOUNS = ("this", "that")
LABEL, LONGEST_LABEL = "label", 4


def circumstances(situation: Situation) -> tuple[object, ...]:
    """Everything besides the document that a target's meaning depends on."""
    return situation.pointer, situation.visible, situation.memory.written, tuple(situation.labels)


def is_dictating(situation: Situation) -> bool:
    """Whether the cursor is on an empty line, or at the end of a line that the last utterance wrote."""
    document, written = situation.document, situation.memory.written
    if document is None:
        return False
    line = trimmed(document.text, document.line_at(document.cursor))
    is_fresh = written is not None and written.text == document.text and written.span.start <= line.start
    return line.start == line.end or (is_fresh and document.cursor == line.end)


def pointed_at(target: Target, step: Step, moving: bool) -> list[Candidate]:
    """Nothing for any other target."""
    if target.span:
        return [Candidate(0, [Thing("phrase", *target.span)])]
    if target.kind == LABEL:
        return [Candidate(0, [_labelled(target, step)])]
    if target.kind in (*PRONOUNS, "cursor", "file"):
        return [Candidate(0, [_pronoun(target.kind, step, moving)])]
    if target.kind == "line" and not target.within:
        return _lines_on_screen(target, step.document, step.situation.visible)
    return []


def with_labels_read(words: Words, step: Step) -> Words:
    """In some code, "label twelve" stands for the words of that token."""
    labels, document = step.situation.labels, step.situation.document
    if not labels or document is None or LABEL not in words:
        return words
    start = words.index(LABEL)
    for end in range(min(start + 1 + LONGEST_LABEL, len(words)), start + 1, -1):
        if (number := whole_number(words[start + 1 : end])) and number <= len(labels):
            token = speak(document.text[slice(*labels[number - 1])], document.language)
            return (*words[:start], *token, *with_labels_read(words[end:], step))
    return words[: start + 1] + with_labels_read(words[start + 1 :], step)


def _labelled(target: Target, step: Step) -> Thing:
    labels, numbers = step.situation.labels, (target.index or 0, target.last or target.index or 0)
    if not labels:
        raise CommandError('No labels are shown. Say "show labels".')
    if max(numbers) > len(labels):
        raise CommandError(f"The labels go from 1 to {len(labels)}.")
    first, last = sorted(labels[number - 1] for number in numbers)
    return Thing("phrase", first.start, last.end)


def _pronoun(kind: str, step: Step, moving: bool) -> Thing:
    document, written = step.document, step.memory.written
    if kind == "file":
        return Thing(kind, 0, len(document.text))
    span = step.situation.pointer if kind == "this" and step.situation.pointer else document.selection
    if kind == "cursor" or span.start < span.end or moving:
        return Thing("selection", *span)
    if kind == "that" and written and written.text == document.text:
        return Thing("written", *written.span)
    touched = (word for word in any_things(document, "word", span) if word.start <= span.start <= word.end)
    here = line(document, document.line_number(span.start))
    is_within_line = trimmed(document.text, here.span).start < span.start
    begun = (string for string in things(document, "string", span) if string.start == span.start and is_within_line)
    return next(touched, None) or next(begun, here)


def _lines_on_screen(target: Target, document: Document, visible: Span | None) -> list[Candidate]:
    """The last two or three digits are enough for a line on screen."""
    if visible is None or target.index is None or target.index < 10:
        return []
    shown = range(document.line_number(visible.start) + 1, document.line_number(visible.end) + 2)

    def completed(number: int) -> int | None:
        return number if number in shown else next((n for n in shown if str(n).endswith(str(number))), None)

    first, last = completed(target.index), completed(target.last) if target.last else None
    if first in (None, target.index) or (target.last and not last):
        return []
    meant = (0, replace(target, index=first, last=last)), (weight("target.line_off_screen"), target)
    return [Candidate(cost, lines) for cost, one in meant if (lines := by_place(one, document, moving=False))]
