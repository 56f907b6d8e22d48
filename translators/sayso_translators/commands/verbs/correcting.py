"""Verbs that go back on the last utterance, or repeat it."""

from rapidfuzz import fuzz

from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.values import Command
from sayso_translators.commands.verbs.changing import change
from sayso_translators.core import actions
from sayso_translators.core.actions import Words
from sayso_translators.core.errors import CommandError
from sayso_translators.speech.numbers import whole_number
from sayso_translators.speech.pronunciation import homophones, pronunciations
from sayso_translators.speech.signs import NATO
from sayso_translators.structure.lines import has_selection

LONGEST_MISHEARING = 3
LEAST_LIKENESS = 50
"""Out of 100 for the letters and 100 for the sounds."""
NOTHING_TO_SPELL = 'There is nothing to spell. Select the word first, or say "type" and the letters.'


@verb
def undo(command: Command, step: Step) -> Step:
    return step.doing(actions.Undo(command.times)).risky()


@verb
def redo(command: Command, step: Step) -> Step:
    return step.doing(actions.Redo(command.times))


@verb
def choose(command: Command, step: Step) -> Step:
    chosen = step.doing(actions.Choose(command.count))
    return chosen.risky() if step.situation.is_asked else chosen


@verb
def alternatives(command: Command, step: Step) -> Step:
    return step.doing(actions.ShowAlternatives())


@verb
def correct_that(command: Command, step: Step) -> Step:
    return step.doing(actions.Correct(command.words)).risky()


@verb
def correct(command: Command, step: Step) -> Step | list[Step]:
    """Says the last utterance again with some words replaced. Words that it lacks are looked for in the text."""
    said, size = step.memory.last_words, len(command.phrase)
    for start in reversed(range(len(said) - size + 1)):
        if all(map(_sounds_like, said[start : start + size], command.phrase)):
            words = said[:start] + _insisted(command, said[start]) + said[start + size :]
            return step.doing(actions.Correct(words, is_reworded=True))
    return change(command, step)


@verb
def spell(command: Command, step: Step) -> Step | list[Step]:
    """The letters replace the selection, or else the words of the last utterance that are most like them."""
    said = step.memory.last_words
    if step.situation.focus == "editor" and has_selection(step.document):
        return change(command, step)
    if not said:
        raise CommandError(NOTHING_TO_SPELL)
    spelled = "".join(NATO.get(word, word) for word in command.words if word not in ("cap", "capital"))
    stretches = [
        (start, start + size) for size in range(1, LONGEST_MISHEARING + 1) for start in range(len(said) - size + 1)
    ]
    start, end = max(stretches, key=lambda span: (_likeness("".join(said[slice(*span)]), spelled), span[0]))
    # Letters that are like none of the words must not become part of a command that only moved.
    if _likeness("".join(said[start:end]), spelled) < LEAST_LIKENESS and not _ends_in_what_was_written(step):
        raise CommandError(NOTHING_TO_SPELL)
    return step.doing(actions.Correct(said[:start] + command.words + said[end:], is_reworded=True))


@verb
def again(command: Command, step: Step) -> Step:
    if not step.memory.last_words:
        raise CommandError("There is nothing to repeat yet. Say a command first.")
    return step.doing(actions.Repeat(step.memory.last_words, command.times))


def _ends_in_what_was_written(step: Step) -> bool:
    written, document = step.memory.written, step.document
    if written is None or written.text != document.text:
        return False
    return written.span.start <= document.cursor and not document.text[written.span.end : document.cursor].strip()


def _sounds_like(word: str, other: str) -> bool:
    number = whole_number([word])
    return word == other or other in homophones(word) or (number is not None and number == whole_number([other]))


def _insisted(command: Command, wrong: str) -> Words:
    """A word that sounds like the one that it corrects would be read the same way again, so it is spelled out."""
    word, *others = command.words
    is_homophone = not others and word in homophones(wrong) and whole_number([word]) is None
    return tuple(word) if is_homophone else command.words


def _likeness(heard: str, spelled: str) -> float:
    sounds = [pronunciations(word)[0] for word in (heard, spelled) if word.isascii() and word.isalpha()]
    return fuzz.ratio(heard, spelled) + (fuzz.ratio(*sounds) if len(sounds) == 2 else 0)
