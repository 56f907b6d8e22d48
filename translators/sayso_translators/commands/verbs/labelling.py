"""Verbs that turn Sayso's numbers and extra cursors on and off."""

from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.values import Command
from sayso_translators.core import actions


@verb
def labels(command: Command, step: Step) -> Step:
    return step.doing(actions.ShowLabels(command.option == "on"))


@verb
def one_cursor(command: Command, step: Step) -> Step:
    return step.doing(actions.SelectAll((step.document.selection,)))
