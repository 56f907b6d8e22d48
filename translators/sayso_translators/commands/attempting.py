"""Carries out one command."""

from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules

from sayso_translators.commands import verbs
from sayso_translators.commands.guarding import harmless
from sayso_translators.commands.step import VERBS, NotNow, Step
from sayso_translators.commands.values import Command
from sayso_translators.core.errors import CommandError

for module in iter_modules(verbs.__path__):
    import_module(f"{verbs.__name__}.{module.name}")

_COUNT_FOR_THEMSELVES = frozenset(("undo", "redo", "again", "duplicate", "editor", "debugger"))


def attempted(command: Command, step: Step) -> list[Step]:
    """What may come of a command, best first: perhaps a failure, or nothing if its words make no sense now."""
    steps = [step]
    try:
        for _ in range(1 if command.verb in _COUNT_FOR_THEMSELVES else command.times):
            result = VERBS[command.verb](command, replace(steps[0], goes_on=False))
            steps = result if isinstance(result, list) else [result]
        steps = harmless(command, step, steps)
    except NotNow:
        return []
    except CommandError as error:
        return [replace(step, failure=str(error))]
    return steps
