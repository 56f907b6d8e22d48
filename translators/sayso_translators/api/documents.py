"""Documents, languages and actions."""

from sayso_translators.core import actions, registry
from sayso_translators.core.actions import (
    Action,
    Choose,
    Correct,
    Decline,
    EditorCommand,
    Redo,
    Repeat,
    Show,
    ShowAlternatives,
    Sleep,
    Undo,
    Wake,
    Words,
)
from sayso_translators.core.differences import carried_over, distance, edits_between
from sayso_translators.core.document import Document, Edit, Span, applied, changed_stretch, shifted
from sayso_translators.core.errors import CommandError
from sayso_translators.core.language import Language
from sayso_translators.core.registry import language_ids, language_named, language_of_file, language_or_text
from sayso_translators.core.text import PROSE, UNKNOWN

__all__ = [
    "PROSE",
    "UNKNOWN",
    "Action",
    "Choose",
    "CommandError",
    "Correct",
    "Decline",
    "Document",
    "Edit",
    "EditorCommand",
    "Language",
    "Redo",
    "Repeat",
    "Show",
    "ShowAlternatives",
    "Sleep",
    "Span",
    "Undo",
    "Wake",
    "Words",
    "actions",
    "applied",
    "carried_over",
    "changed_stretch",
    "distance",
    "edits_between",
    "language_ids",
    "language_named",
    "language_of_file",
    "language_or_text",
    "registry",
    "shifted",
]
