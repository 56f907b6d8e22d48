"""The one rule for what may be done unasked: the more a reading can destroy, the surer Sayso must be."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from sayso_translators.api.documents import Document, EditorCommand
from sayso_translators.api.translating import Memory, Reading

SURE_OF_LOSS = 0.85


class Unsure(Exception):
    """Readings that are not carried out until the user takes one."""

    def __init__(self, readings: Sequence[Reading], origin: Document | None, warning: str) -> None:
        super().__init__(warning)
        self.readings, self.origin, self.warning = readings, origin, warning


def check(readings: Sequence[Reading], origin: Document | None, earlier: Sequence[Reading], memory: Memory) -> None:
    """Raise `Unsure` unless the first reading may be carried out in `origin`.

    `earlier` are the readings of the same utterance that led to it, as in a chain, "again" or a choice from a list. It
    is no surer than they are, and it is no clear request for a great loss. Nor is it if the utterance before
    was code, whose rest these words may be: "define function … delete file".
    """
    best = readings[0]
    probability = min(reading.probability for reading in (*earlier, best))
    destructive = best.destructive or bool(_overwritten(best, origin))
    loss = _great_loss(best, origin)
    may_be_rest = bool(earlier or (memory.said and memory.said.is_code and not _discarded_tabs(best)))
    is_clear_request = best.is_command and not may_be_rest and probability >= SURE_OF_LOSS and _discarded_tabs(best) < 2
    if not replace(best, probability=probability, destructive=destructive).is_sure or (loss and not is_clear_request):
        raise Unsure(readings, origin, loss)


def _great_loss(reading: Reading, origin: Document | None) -> str:
    """What would be lost, as a sentence; empty if that is little or nothing."""
    name = PurePath(origin.path).name if origin and origin.path else "the file"
    if _discarded_tabs(reading):
        return "That discards unsaved changes."
    if origin and reading.document and not reading.document.text.strip() and _has_several_lines(origin.text):
        return f"That empties {name}."
    return "That replaces the selected lines." if _has_several_lines(_overwritten(reading, origin)) else ""


def _overwritten(reading: Reading, origin: Document | None) -> str:
    """The selected text that dictation would take the place of."""
    if reading.is_command or not (origin and reading.document):
        return ""
    selected = origin.text[slice(*origin.selection)]
    return selected if reading.document.text.count(selected) < origin.text.count(selected) and selected else ""


def _discarded_tabs(reading: Reading) -> int:
    commands = (action for action in reading.actions if isinstance(action, EditorCommand))
    return sum(command.count for command in commands if command.name == "discard-tab")


def _has_several_lines(text: str) -> bool:
    return "\n" in text.strip()
