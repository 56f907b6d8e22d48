"""Adds, to the candidates of every file, the readings that come from a file's parts."""

import math
from dataclasses import replace
from functools import cache, partial

from sayso_translators.commands.carriers import Skipped
from sayso_translators.commands.chain import Outcome, outcomes
from sayso_translators.commands.parsing import commands_at, grammar
from sayso_translators.commands.step import Step
from sayso_translators.commands.values import Command
from sayso_translators.core.actions import Rename, Words
from sayso_translators.core.document import Document, applied
from sayso_translators.core.text import PROSE
from sayso_translators.deciding import candidates
from sayso_translators.deciding.probabilities import cost_of_any
from sayso_translators.dictation.intent import REQUEST, TALK, intent_of
from sayso_translators.dictation.locating import is_written
from sayso_translators.formats.parts import has_parts
from sayso_translators.formats.reading import FileReading, file_readings
from sayso_translators.formats.validity import kept_valid, with_both_tags, with_comments_kept
from sayso_translators.placing.texts import text_around
from sayso_translators.reading import Reading
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.numbers import is_number_word, ordinal
from sayso_translators.speech.wording import word_list
from sayso_translators.structure.plain import PLAIN_KINDS

LONG_FILE, CONVINCING = 100_000, 6
"""The commands of every language search all the text, so in a long file they are skipped if a part fits this well."""
SHARPNESS = 2
"""A reading also pays so many times what it costs more than the best. Its features count for more among its like."""
NEGLIGIBLE = 0.01
SHORT = 4
"""A command of no more words has no room for a word that describes a part."""

_KEYSTROKES = frozenset(("type", "backspace", "press"))
"""These do exactly as they are told, so that a value can be written in steps, even if the file is invalid meanwhile."""
_MAY_BE_COMMENTS = PLAIN_KINDS - {"phrase"} | {"comment", "this", "that", "cursor", "file"}
_ALSO_PARTS = frozenset(("block", "sentence", "paragraph"))
_TAKING_ANY_WORDS = frozenset(("type", "dictate", "comment", "start_prose", "terminal", "commit_message"))


def in_editor(words: Words, start: Step) -> list[Reading]:
    document = start.situation.document
    if not document or not has_parts(document):
        return candidates.in_editor(words, start)
    own = cache(partial(file_readings, words, start))
    if not document.language.is_text and not own():
        return [_with_both_tags(reading, document) for reading in candidates.in_editor(words, start)]
    is_long = document.language.is_text and len(document.text) > LONG_FILE
    if is_long and not _may_be_exact(words) and any(reading.step.cost < CONVINCING for reading in own()):
        return _beside(candidates.not_understood(words, start.situation), own(), start, words, is_exact=False)
    found = (
        [_checked(outcome, document) for outcome in outcomes(words, start)] if candidates.may_be_command(words) else []
    )
    general = [_with_both_tags(reading, document) for reading in _general(words, start, found)]
    is_exact = bool(found) and _is_exact(found[0])
    if is_exact and (len(words) <= SHORT or found[0].commands[0].verb in _TAKING_ANY_WORDS):
        return general
    readings = _beside(general, own(), start, words, is_exact)
    if is_exact or not (document.language.is_text or "</" in document.text or "/>" in document.text):
        return readings
    return [*readings, *_doubts(words, start, general, found)]


def _beside(general: list[Reading], own: list[FileReading], start: Step, words: Words, is_exact: bool) -> list[Reading]:
    """The costs of `general` are on the scale of code, so `own` are weighed against all of them together."""
    # Dictation that would break the file is a wrong reading, and no reason to refuse one that would not.
    own = [reading for reading in own if reading.is_request or not reading.step.failure] or own
    base = _cost_of_any(general) + weight("files.general_is_exact") * is_exact
    base += weight("files.cost_of_best") * (float(own[0].step.cost) if own else 0)
    # Two readings that leave the same text are one, wherever each would leave the cursor.
    same = {text: one for one in reversed(general) if (text := _text_after(one)) != start.document.text}
    added = []
    for reading in own:
        candidate = _candidate(reading, start, words, base + SHARPNESS * (reading.step.cost - own[0].step.cost))
        twin = same.get(reading.step.document.text) if candidate.does_something else None
        added.append(replace(candidate, document=twin.document, actions=twin.actions) if twin else candidate)
    return [*general, *added]


def _text_after(reading: Reading) -> str | None:
    edits = [edit for action in reading.actions if isinstance(action, Rename) for edit in action.edits]
    return applied(reading.document.text, sorted(edits)) if reading.document and reading.does_something else None


def _cost_of_any(readings: list[Reading]) -> float:
    """As a sum of their costs, so that the fit can tell its features."""
    total = cost_of_any(readings)
    shares = [math.exp(total - float(reading.cost)) for reading in readings]
    mean = sum(reading.cost * share for reading, share in zip(readings, shares, strict=True) if share > NEGLIGIBLE)
    return mean + (total - float(mean))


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


def _general(words: Words, start: Step, found: list[Outcome]) -> list[Reading]:
    """What the words would be in any file."""
    document, situation = start.document, start.situation
    if not document.language.is_text or document.language is PROSE:
        return candidates.in_editor(words, start)
    kept = (outcome for outcome in found if not any(map(_is_for_code_only, outcome.commands)))
    commands = [candidates.as_command(outcome, words, situation) for outcome in kept]
    return [*commands, *candidates.not_understood(words, situation)]


def _is_for_code_only(command: Command) -> bool:
    """Here "comment out …" always has a target, and is never the text of a comment."""
    is_commenting_out = command.verb == "comment" and word_list("files.after_comment").intersection(command.words[:1])
    return command.verb in ("add", "code") or bool(is_commenting_out)


def _doubts(words: Words, start: Step, general: list[Reading], found: list[Outcome]) -> list[Reading]:
    """That the words are a request which no reading gets right: beside talk, and beside the commands."""
    others = [one for one in general if one.stands_for]
    costs = [_cost_of_any(others) + weight("files.doubt")] if others else []
    if commands := [one for one in general if found and one.does_something]:
        # A command of every language knows little of such a file, and may have passed over the words that matter.
        given = {word for command in found[0].commands for word in command.words}
        unread = (word for word in words if word not in given and not _is_command_word(word))
        is_absent = any(not is_written(word, start.document) for word in unread)
        cost = weight("files.doubt_of_command") + weight("files.doubt_of_absent_word") * is_absent
        cost += weight("files.doubt_in_code") * (not start.document.language.is_text)
        costs.append(_cost_of_any(commands) + cost + weight_of("doubt in a file", found[0].commands[0].verb))
    return [Reading(words, cost, start.document, start.memory, stands_for="unknown_request") for cost in costs]


def _candidate(reading: FileReading, start: Step, words: Words, base: float) -> Reading:
    language, intent, kind = start.document.language, intent_of(words), reading.kind
    cost = weight(f"files.{kind}") + weight(f"files.{kind}_word") * len(words)
    cost += sum(weight(f"files.{kind}_like_{label}") * math.exp(-intent.surprise(label)) for label in (TALK, REQUEST))
    cost += weight("files.in_code") * (not language.is_text)
    cost += weight("files.in_comment") * (not reading.is_request and text_around(start.document) == "comment")
    candidate = candidates.reading_of(reading.step, start.situation, is_command=reading.is_request)
    return replace(candidate, cost=reading.step.cost + base + cost)


def _is_exact(outcome: Outcome) -> bool:
    """Whether a command of every language fits the words without searching the file's text for any of them."""
    takes_any = any(command.verb in _TAKING_ANY_WORDS for command in outcome.commands)
    is_known = takes_any or all(map(_is_command_word, outcome.step.words))
    return not outcome.step.failure and is_known and all(map(_needs_no_search, outcome.commands))


def _is_command_word(word: str) -> bool:
    return type(word) is Skipped or word in grammar().words or is_number_word(word) or bool(ordinal(word))


def _needs_no_search(command: Command) -> bool:
    if command.verb in _TAKING_ANY_WORDS:
        others = word_list("files.maybe_after_comment") if command.verb == "comment" else frozenset()
        return not ((word_list("files.after_keys") | others).intersection(command.words[:1]) and command.words[1:])
    targets = [target for target in (command.target, command.other) if target]
    is_named = any(
        target.name or target.kind in _ALSO_PARTS or (target.within and target.within.name) for target in targets
    )
    return not (
        command.guessed
        or command.verb in ("add", "sort")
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
    is_about_comments = kinds & _MAY_BE_COMMENTS or outcome.commands[0].verb == "uncomment"
    return outcome._replace(step=step if is_about_comments else with_comments_kept(before, step))
