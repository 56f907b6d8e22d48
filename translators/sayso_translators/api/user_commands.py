"""The user's own commands."""

from sayso_translators.user_commands.command import (
    Call,
    Choice,
    Command,
    CommandFile,
    Dictation,
    Either,
    Option,
    Origin,
    Part,
    Phrase,
    Problem,
    Reference,
)
from sayso_translators.user_commands.context import Context, Place
from sayso_translators.user_commands.evaluation import within_limits
from sayso_translators.user_commands.loading import broken, load
from sayso_translators.user_commands.matching import Matcher
from sayso_translators.user_commands.reader import CommandReader, failure_of
from sayso_translators.user_commands.steps import NativeCommand, Pause, Resume, RunRule, Say, Step, Template

__all__ = [
    "Call",
    "Choice",
    "Command",
    "CommandFile",
    "CommandReader",
    "Context",
    "Dictation",
    "Either",
    "Matcher",
    "NativeCommand",
    "Option",
    "Origin",
    "Part",
    "Pause",
    "Phrase",
    "Place",
    "Problem",
    "Reference",
    "Resume",
    "RunRule",
    "Say",
    "Step",
    "Template",
    "broken",
    "failure_of",
    "load",
    "within_limits",
]
