"""Gathers the verbs, and carries out one command."""

from dataclasses import replace

from sayso_translators.around import importing, pressing, verbs  # noqa: F401  Importing enters verbs in the table.
from sayso_translators.commands import (  # noqa: F401
    arranging,
    correcting,
    cutting,
    editor,
    finding,
    learning,
    margins,
    moving,
    renaming,
    rewriting,
    writing,
)
from sayso_translators.commands.step import VERBS, CommandError, NotNow, Step
from sayso_translators.commands.values import Command

_COUNT_FOR_THEMSELVES = frozenset(("undo", "redo", "again", "editor", "debugger"))


def attempted(command: Command, step: Step) -> list[Step]:
    """What may come of a command, best first: perhaps a failure, or nothing if its words make no sense now."""
    steps = [step]
    try:
        for _ in range(1 if command.verb in _COUNT_FOR_THEMSELVES else command.times):
            result = VERBS[command.verb](command, replace(steps[0], goes_on=False))
            steps = result if isinstance(result, list) else [result]
    except NotNow:
        return []
    except CommandError as error:
        return [replace(step, failure=str(error))]
    return steps
