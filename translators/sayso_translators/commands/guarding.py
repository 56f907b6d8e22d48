"""The one check that a structural command leaves valid code valid, and strings as they were."""

from sayso_translators.commands.parsing import only_names_kinds
from sayso_translators.commands.step import Step, V
from sayso_translators.commands.targets import resolve
from sayso_translators.commands.values import Command
from sayso_translators.core.document import changed_stretch
from sayso_translators.core.errors import CommandError
from sayso_translators.structure.validity import alters_strings, breaks_syntax

_REFACTORINGS = {"add"}
"""Verbs that are structural whatever their target."""
_ARRANGING = frozenset(
    ("shift", "swap", "move", "sort", "join", "surround_with_text", "duplicate", "delete", "change", "comment_out")
)
"""Verbs that are structural if their target is a whole part of the code."""
_WRITING = frozenset(("add", "change"))
_WHOLE_PARTS = frozenset(
    """statement function method constructor class interface enum property decorator import comment argument parameter
    element entry branch if else_if else for while loop try catch finally switch case with return throw""".split()
)
_VALUES = frozenset(("condition", "return_value", "assignment_value"))
"""These may be deleted, to be dictated anew, but what replaces them must fit."""


def structural(function: V) -> V:
    """Has a verb checked whatever its target."""
    _REFACTORINGS.add(function.__name__)
    return function


def harmless(command: Command, before: Step, steps: list[Step]) -> list[Step]:
    """Without the steps that do harm. If the likeliest does, the command is refused."""
    if before.situation.document is None or command.verb not in _REFACTORINGS | _ARRANGING:
        return steps
    harms = [_harm(command, before, step) for step in steps]
    if not any(harms) or not _is_structural(command, before, steps[0]):
        return steps
    if harms[0]:
        raise CommandError(harms[0])
    return [step for step, harm in zip(steps, harms, strict=True) if not harm]


def _is_structural(command: Command, before: Step, after: Step) -> bool:
    if command.verb == "shift" and command.target is None:
        return True  # Nothing says that a mere line was meant.
    if command.verb in _REFACTORINGS or command.target is None or command.target.edge:
        return command.verb in _REFACTORINGS
    kind, edit = resolve(command.target, before)[0].kind, changed_stretch(before.document.text, after.document.text)
    # Words that take whole lines with them stood for the construct that they head.
    is_headed = kind == "phrase" and before.document.line_at(edit.start).end < edit.end
    # A word like "argument" was meant as a kind, if it does harm as a name.
    # Whoever asks in a sentence to drop some words expects the code to stay valid. A sign may go on purpose.
    drops_words = (
        command.is_sentence and not edit.text and before.document.text[edit.start : edit.end].strip().isalpha()
    )
    return (
        is_headed
        or drops_words
        or only_names_kinds(command.target.name)
        or kind in _WHOLE_PARTS
        or (kind in _VALUES and bool(command.words))
    )


def _harm(command: Command, before: Step, after: Step) -> str:
    old, new = before.document, after.document
    if after.failure or after.goes_on or old.text == new.text:
        return ""
    if breaks_syntax(old, new):
        return "That would leave the code invalid, so nothing was changed."
    if command.verb not in _WRITING and alters_strings(old, new):
        return "That would change the text of a string, so nothing was changed."
    return ""
