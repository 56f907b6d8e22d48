"""A command that was cut short waits for its end, but not for ever, and not in another file."""

from sayso_translators.commands.step import Step
from sayso_translators.core.actions import Words
from sayso_translators.reading import Situation

PATIENCE = 8
"""In seconds."""


def _place_of(situation: Situation) -> tuple[str | None, str] | None:
    document = situation.document
    return (document.path, document.text) if document else None


def noting_place(step: Step) -> Step:
    return step.remembering(pending_in=_place_of(step.situation)) if step.memory.pending else step


def awaited(situation: Situation) -> Words:
    """The start of a command that these words may be the end of."""
    memory = situation.memory
    has_lapsed = situation.seconds_since_last > PATIENCE or memory.pending_in != _place_of(situation)
    return () if has_lapsed else memory.pending
