"""Adds, to the candidates of every file, the readings that come from a file's parts."""

import math
from dataclasses import replace
from functools import cache, partial

from sayso_translators.commands.chain import Outcome, outcomes
from sayso_translators.commands.parsing import commands_at
from sayso_translators.commands.step import Step
from sayso_translators.commands.values import Command
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document
from sayso_translators.core.text import PROSE
from sayso_translators.deciding import candidates
from sayso_translators.deciding.probabilities import cost_of_any
from sayso_translators.formats.parts import has_parts
from sayso_translators.formats.reading import FileReading, file_readings
from sayso_translators.formats.validity import kept_valid, with_both_tags, with_comments_kept
from sayso_translators.grammar.lattice import Rivals
from sayso_translators.placing.texts import text_around
from sayso_translators.reading import Reading
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.wording import word_list
from sayso_translators.structure.plain import PLAIN_KINDS

LONG_FILE, CONVINCING = 100_000, 6
"""The commands of every language search all the text, so in a long file they are skipped if a part fits this well."""
SHORT = 4
"""A command of no more words has no room for a word that describes a part."""

_KEYSTROKES = frozenset(("type", "backspace", "press"))
"""These do exactly as they are told, so that a value can be written in steps, even if the file is invalid meanwhile."""
_MAY_BE_COMMENTS = PLAIN_KINDS - {"phrase"} | {"comment", "this", "that", "cursor", "file"}
_TAKING_ANY_WORDS = frozenset(("type", "dictate", "comment", "start_prose", "terminal", "commit_message"))


def in_editor(words: Words, start: Step, rivals: Rivals) -> list[Reading]:
    document = start.situation.document
    if not document or not has_parts(document):
        return candidates.in_editor(words, start, rivals)
    own = cache(partial(file_readings, words, start))
    if not document.language.is_text and not own():
        return [_with_both_tags(reading, document) for reading in candidates.in_editor(words, start, rivals)]
    is_long = document.language.is_text and len(document.text) > LONG_FILE
    if is_long and not _may_be_exact(words) and any(reading.step.cost < CONVINCING for reading in own()):
        return _beside(candidates.not_understood(words, start.situation), own(), start, is_exact=False)
    found = [_checked(outcome, document) for outcome in outcomes(words, start, rivals)]
    general = [_with_both_tags(reading, document) for reading in _general(words, start, rivals, found)]
    is_exact = bool(found) and _is_exact(found[0])
    if is_exact and (len(words) <= SHORT or found[0].commands[0].verb in _TAKING_ANY_WORDS):
        return general
    return _beside(general, own(), start, is_exact)


def _beside(general: list[Reading], own: list[FileReading], start: Step, is_exact: bool) -> list[Reading]:
    """The network that judges wording has seen only code, so `own` are weighed against all the others together."""
    # Dictation that would break the file is a wrong reading, and no reason to refuse one that would not.
    own = [reading for reading in own if reading.is_request or not reading.step.failure] or own
    base = cost_of_any(general)
    talk = math.exp(base - cost_of_any([reading for reading in general if reading.stands_for == "talk"]))
    base += weight("files.general_is_exact") * is_exact
    # Two readings that leave the same text are one, wherever each would leave the cursor.
    same = {
        one.document.text: one.document for one in reversed(general) if one.document and _edits(one, start.document)
    }
    added = []
    for reading in own:
        behind = weight("files.behind_best") * float(reading.step.cost - own[0].step.cost)
        step = reading.step.showing(same.get(reading.step.document.text, reading.step.document))
        added.append(_candidate(reading._replace(step=step), start, base + behind, talk))
    return [*general, *added]


def _may_be_exact(words: Words) -> bool:
    return any(parse.end == len(words) and _needs_no_search(parse.value) for parse in commands_at(words))


def _edits(reading: Reading, before: Document) -> bool:
    return bool(reading.document and reading.document.text != before.text)


def _with_both_tags(reading: Reading, before: Document) -> Reading:
    has_tags = reading.document and _edits(reading, before) and "</" in before.text
    return (
        replace(reading, document=with_both_tags(before, reading.document))
        if has_tags and reading.document
        else reading
    )


def _general(words: Words, start: Step, rivals: Rivals, found: list[Outcome]) -> list[Reading]:
    """What the words would be in any file."""
    document, situation = start.document, start.situation
    if not document.language.is_text or document.language is PROSE:
        return candidates.in_editor(words, start, rivals)
    kept = (outcome for outcome in found if not {"add", "code"} & {command.verb for command in outcome.commands})
    commands = [candidates.as_command(outcome, words, situation) for outcome in kept]
    return [*commands, *candidates.not_understood(words, situation)]


def _candidate(reading: FileReading, start: Step, base: float, talk: float) -> Reading:
    cost = weight("files.request") if reading.is_request else weight("files.dictation")
    cost += weight("files.sounds_like_talk") * talk * (not (reading.is_request or start.document.language.is_prose))
    cost += weight("files.in_code") * (reading.is_request and not start.document.language.is_text)
    cost += weight("files.in_comment") * (text_around(start.document) == "comment" and not reading.is_request)
    candidate = candidates.reading_of(reading.step, start.situation, is_command=reading.is_request)
    return replace(candidate, cost=reading.step.cost + base + cost)


def _is_exact(outcome: Outcome) -> bool:
    """Whether a command of every language fits the words without searching the file's text for any of them."""
    return not outcome.step.failure and all(map(_needs_no_search, outcome.commands))


def _needs_no_search(command: Command) -> bool:
    if command.verb in _TAKING_ANY_WORDS:
        return not (word_list("files.after_keys").intersection(command.words[:1]) and command.words[1:])
    targets = [target for target in (command.target, command.other) if target]
    is_named = any(
        target.name or target.kind == "block" or (target.within and target.within.name) for target in targets
    )
    return not (
        command.guessed
        or command.verb == "add"
        or command.words
        or command.extras
        or is_named
        or (command.phrase and not command.clear)
    )


def _checked(outcome: Outcome, before: Document) -> Outcome:
    if all(command.verb in _KEYSTROKES for command in outcome.commands):
        return outcome
    step = kept_valid(before, outcome.step)
    kinds = {command.target.kind if command.target else "line" for command in outcome.commands}
    return outcome._replace(step=step if kinds & _MAY_BE_COMMENTS else with_comments_kept(before, step))
