"""The front door: words and a situation go in, and what they may mean comes out."""

from collections.abc import Sequence
from dataclasses import replace

from sayso_translators import placing
from sayso_translators.commands.answers import Answers
from sayso_translators.commands.attempting import attempted
from sayso_translators.commands.chain import Outcome, outcomes
from sayso_translators.commands.parsing import commands_at
from sayso_translators.commands.pending import awaited
from sayso_translators.commands.step import Step
from sayso_translators.commands.values import Command
from sayso_translators.core import actions
from sayso_translators.core.actions import Words
from sayso_translators.deciding import candidates, other_files, pauses
from sayso_translators.deciding.probabilities import decided
from sayso_translators.grammar import Parse
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.reading import Memory, Reader, Reading, Situation
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.repairs import is_cancelled
from sayso_translators.speech.wording import phrase_list, word_list
from sayso_translators.workbench import assistant, boxes, importing, pressing  # noqa: F401  Importing enters verbs in the table.
from sayso_translators.workbench.actions import ALONE
from sayso_translators.workbench.controls import not_in_editor

WAKE_PHRASES = tuple(sorted(phrase_list("listening.waking")))
PROSE_ENDINGS = tuple(sorted(phrase_list("listening.prose_endings")))


class Translator:
    """Its methods change nothing."""

    def __init__(self, knowledge: Knowledge, readers: Sequence[Reader] = ()) -> None:
        self.knowledge, self.readers = knowledge, readers

    def translate(self, words: Words, situation: Situation) -> list[Reading]:
        """The readings, best first, each with its probability. None at all means talk."""
        return decided(self.candidates(words, situation))

    def candidates(self, words: Words, situation: Situation) -> list[Reading]:
        """All that the words may be, talk included, so that other evidence can be added before they are `decided`."""
        if words in WAKE_PHRASES:
            return [Reading(words, 0, situation.document, situation.memory, (actions.Wake(),), is_command=True)]
        if situation.asleep or not words:
            return []
        if answer := Answers().read(words, situation):
            return [replace(reading, memory=replace(reading.memory, said=None)) for reading in answer]
        start = self._start(situation)
        in_editor = situation.focus == "editor"
        if situation.memory.prose and in_editor and words not in phrase_list("listening.prose_commands"):
            return [candidates.reading_of(step, situation) for step in _prose(words, start)]
        if for_assistant := assistant.addressed(words, start):
            return [candidates.reading_of(for_assistant, situation, is_command=True)]
        if words in ALONE:
            return [Reading(words, 0, None, start.memory, (ALONE[words],), is_command=True, destructive=True)]
        own = [_as_own(reading, words) for reader in self.readers for reading in reader.read(words, situation)]
        if not in_editor:
            return own + self._in_box(words, start)
        if forced := _forced(words, awaited(situation), start):
            return own + [candidates.reading_of(outcome.step, situation, is_command=True) for outcome in forced]
        return own + pauses.across_pause(words, situation, self._in_editor)

    def memory_after_no_effect(self, words: Words, situation: Situation) -> Memory:
        """What to remember of words that were ignored, refused or only proposed."""
        return pauses.memory_after_no_effect(words, situation)

    def _start(self, situation: Situation) -> Step:
        return Step(situation, self.knowledge).remembering(pending=())

    def _in_editor(self, words: Words, situation: Situation) -> list[Reading]:
        found = other_files.in_editor(words, self._start(situation))
        talk = [reading for reading in found if reading.stands_for == "talk"]
        return talk if talk and is_cancelled(words) else found

    def _in_box(self, words: Words, start: Step) -> list[Reading]:
        situation = start.situation
        if steps := boxes.ranked(words, start):
            found = [candidates.reading_of(step, situation, is_command) for step, is_command in steps]
            if not found[0].is_command:
                return found
            cost = candidates.cost_as("command", words)
            return [
                *(replace(one, cost=one.cost + cost) for one in found),
                *candidates.not_understood(words, situation),
            ]
        # Only what would have meant something in the editor is worth a refusal. The rest is talk.
        refusal = Reading(words, 0, situation.document, situation.memory, failure=not_in_editor(situation.focus))
        return [
            replace(refusal, cost=reading.cost, is_command=reading.is_command)
            if reading.does_something
            else replace(refusal, cost=reading.cost, failure="", stands_for="talk")
            for reading in self._in_editor(words, replace(situation, focus="editor"))
        ]


def _as_own(reading: Reading, words: Words) -> Reading:
    """One that is disabled competes like any command, so that Sayso's own of the same name can win."""
    cost = candidates.cost_as("command", words) if reading.failure else weight("decision.own_phrase")
    return replace(reading, cost=reading.cost + cost, memory=replace(reading.memory, said=None))


def _forced(words: Words, pending: Words, start: Step) -> list[Outcome]:
    """What follows "command", or a command that was cut short, is not read as code."""
    if words[0] in word_list("listening.forcing") and (
        found := words[1:] and outcomes(words[1:], replace(start, words=words[:1]))
    ):
        return found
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
    command: Command = parse.value
    is_whole = 1 < parse.end == len(words) and not command.vague and not command.target
    return command.clear or command.verb in ("undo", "cancel") or is_whole


def _prose(words: Words, start: Step) -> list[Step]:
    is_ending = words[-2:] in PROSE_ENDINGS or words in phrase_list("listening.misheard_prose_endings")
    ending = words[-2:] if is_ending else ()
    text = words[: len(words) - len(ending)]
    steps = attempted(Command("start_prose", words=text), replace(start, words=text)) if text else [start]
    if ending and start.situation.document:
        steps = [step.showing(placing.left(step.document)) for step in steps]
    return [replace(step, words=step.words + ending).remembering(prose=not ending) for step in steps]
