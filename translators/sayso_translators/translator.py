"""Turns an utterance into ranked readings: as commands, as code, as a chain of both, or as the user's own phrases."""

from collections.abc import Sequence
from dataclasses import replace

from sayso_translators import placing
from sayso_translators.commands import rivalry
from sayso_translators.commands.attempting import attempted
from sayso_translators.commands.boundaries import SURE
from sayso_translators.commands.chain import Outcome, outcomes
from sayso_translators.commands.parsing import commands_at
from sayso_translators.commands.step import Step
from sayso_translators.commands.values import Command, Rivals
from sayso_translators.core import actions
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Span, changed_stretch
from sayso_translators.grammar import Parse
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.reading import Reader, Reading, Situation, Written
from sayso_translators.structure.lines import trimmed
from sayso_translators.workbench import boxes, importing, pressing  # noqa: F401  Importing enters verbs in the table.
from sayso_translators.workbench.actions import ALONE

MOST_READINGS = 8
WAKE_PHRASES = (("wake", "up"), ("start", "listening"))
PROSE_ENDINGS = (("end", "prose"), ("stop", "prose"), ("end", "dictation"), ("stop", "dictation"))
MISHEARD_ENDINGS = (("and", "prose"), ("and", "pros"), ("end", "pros"), ("stop", "pros"), ("and", "dictation"))
"""Said alone, these sound the same and make no sense as text."""
PROSE_COMMANDS = (("scratch", "that"), ("go", "to", "sleep"))

_NOT_REPEATED = (actions.Choose, actions.Correct, actions.ShowAlternatives, actions.Show, actions.Sleep)


class Translator:
    def __init__(self, knowledge: Knowledge, readers: Sequence[Reader] = ()) -> None:
        self.knowledge, self.readers = knowledge, readers

    def translate(self, words: Words, situation: Situation, rivals: Rivals = ()) -> list[Reading]:
        """Best first, and pure. No reading at all means talk. Rivals are only read as code."""
        if words in WAKE_PHRASES:
            return [Reading(words, 0.0, situation.document, situation.memory, (actions.Wake(),), is_command=True)]
        if situation.asleep or not words:
            return []
        start = Step(situation, self.knowledge).remembering(pending=())
        in_editor = situation.focus == "editor"
        if situation.memory.prose and in_editor and words not in PROSE_COMMANDS:
            return [_reading(step, situation, is_command=False) for step in _prose(words, start)]
        if words in ALONE:
            return [Reading(words, 0.0, None, start.memory, (ALONE[words],), is_command=True, destructive=True)]
        # The user's own phrases come first, so that they win a tie.
        readings = [reading for reader in self.readers for reading in reader.read(words, situation)]
        if in_editor:
            forced = _forced(words, situation.memory.pending, start)
            ranked = [(outcome.step, True) for outcome in forced] or rivalry.ranked(words, start, rivals)
        else:
            ranked = boxes.ranked(words, start, rivals)
        readings += [_reading(step, situation, is_command) for step, is_command in ranked]
        return _distinct(sorted(readings, key=lambda reading: reading.cost))


def _forced(words: Words, pending: Words, start: Step) -> list[Outcome]:
    """What follows "command", or a command that was cut short, is not read as code."""
    if words[0] == "command" and words[1:]:
        return outcomes(words[1:], replace(start, words=words[:1]))
    if not pending or any(_stands_by_itself(parse, words) for parse in commands_at(words)):
        return []
    found = outcomes(pending + words, start)
    if found and found[0].step.failure:
        # A failure would leave the memory as it is, and the command would wait for ever.
        told = replace(start, words=pending + words).doing(actions.Show(found[0].step.failure))
        return [found[0]._replace(step=told)]
    return found


def _stands_by_itself(parse: Parse, words: Words) -> bool:
    """Whether the user has given up on the command that was cut short, and says another."""
    is_whole = 1 < parse.end == len(words) and parse.cost < rivalry.WEAK and not parse.value.target
    return parse.cost < SURE or parse.value.verb in ("undo", "cancel") or is_whole


def _prose(words: Words, start: Step) -> list[Step]:
    ending = words[-2:] if words[-2:] in PROSE_ENDINGS or words in MISHEARD_ENDINGS else ()
    text = words[: len(words) - len(ending)]
    steps = attempted(Command("start_prose", words=text), replace(start, words=text)) if text else [start]
    if ending and start.situation.document:
        steps = [step.showing(placing.left(step.document)) for step in steps]
    return [replace(step, words=step.words + ending).remembering(prose=not ending) for step in steps]


def _reading(step: Step, situation: Situation, is_command: bool) -> Reading:
    before, after, failure, cost = situation.document, step.situation.document, step.failure, step.cost
    changed = before is not None and after is not None and before.text != after.text
    if failure:
        return Reading(step.words, cost, before, situation.memory, failure=failure, is_command=is_command)
    memory = step.memory
    if not step.rest and not any(isinstance(action, _NOT_REPEATED) for action in step.actions):
        memory = replace(memory, last_words=step.words)
    if before and after and changed:
        edit = changed_stretch(before.text, after.text)
        span = trimmed(after.text, Span(edit.start, edit.start + len(edit.text)))
        memory = replace(memory, written=Written(after.text, span) if span.start < span.end else None)
    reading = Reading(step.words, cost, after, memory, step.actions, step.rest)
    return replace(reading, is_command=is_command, goes_on=step.goes_on, destructive=step.destructive)


def _distinct(readings: list[Reading]) -> list[Reading]:
    """Without repeats, and without failures among the alternatives."""
    kept: dict[object, Reading] = {}
    for reading in readings:
        if not (reading.failure and kept):
            document = reading.document
            effect = document and (document.text, document.selection), repr(reading.actions), reading.rest
            kept.setdefault((effect, reading.failure), reading)
    return list(kept.values())[:MOST_READINGS]
