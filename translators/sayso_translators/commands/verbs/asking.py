"""Begins a prompt for the user's coding assistant. `workbench/assistant.py` has what may follow."""

from dataclasses import dataclass

from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.values import Command
from sayso_translators.core.actions import Action, Words


@dataclass(frozen=True)
class WritePrompt(Action):
    words: Words


@verb
def ask(command: Command, step: Step) -> Step:
    words = command.words
    return step.doing(WritePrompt(words[1:] if words[:1] == ("to",) else words))
