"""Gathers what some words may mean in the editor, as one list whose costs can be compared."""

import re
from dataclasses import replace

from sayso_translators.commands.attempting import attempted
from sayso_translators.commands.boundaries import known_name_length
from sayso_translators.commands.chain import Outcome, outcomes
from sayso_translators.commands.oddities import new_names, with_oddities
from sayso_translators.commands.parsing import may_be_request
from sayso_translators.commands.step import Step
from sayso_translators.commands.values import Command
from sayso_translators.core import actions
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Span, changed_stretch
from sayso_translators.deciding.probabilities import cost_of_any
from sayso_translators.dictation.choices import code_tokens
from sayso_translators.dictation.intent import CODE, REQUEST, TALK, intent_of
from sayso_translators.dictation.roles import is_learned, is_usual_carrier
from sayso_translators.placing.texts import text_around
from sayso_translators.reading import Reading, Situation, Written
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import phrase_list, word_list
from sayso_translators.structure.lines import trimmed

HOPELESS = 6
"""Reading takes time, so words are not read as code, or as a command, if the wording makes that this surprising."""
UNLIKELY, CLEAR_LEAD = 4, 1.5
"""Nor as a command if that is this surprising, and they make code that is this far ahead of what does nothing."""
DOUBTFUL, FAR_LEAD = 2.5, 5
"""The same for code that costs less than the surprise alone, so that a command could hardly beat it."""
ALWAYS_READ = 3
"""So few words are quick to read, and tell the network too little."""
DOUBT_SHARE = 0.8
MOST_COST = 12
LONGEST_JUDGED, NEW_FILE, NEARBY = 200, 400, 1000
"""In characters."""

_SURPRISES = {
    "code": (CODE,),
    "text": (CODE, TALK),
    "command": (REQUEST,),
    "talk": (TALK,),
    "unknown_code": (CODE,),
    "unknown_request": (REQUEST,),
}
_AWAITS_VALUE = re.compile(r"(?:[=(\[,.+*/%<>-]|\b(?:return|in|not|and|or|if|while))[ \t]*$")
_NOT_REPEATED = (
    actions.Choose,
    actions.Correct,
    actions.ShowAlternatives,
    actions.Show,
    actions.Sleep,
    actions.Repeat,
    actions.Decline,
    actions.ShowLabels,
)


def in_editor(words: Words, start: Step) -> list[Reading]:
    situation, document = start.situation, start.situation.document
    intent, kind = intent_of(words), "text" if document and text_around(document) else "code"
    steps = []
    if intent.surprise(CODE) < HOPELESS or kind == "text" or len(words) <= ALWAYS_READ:
        steps = attempted(Command("code", words=words), replace(start, words=words))
    cost = cost_as(kind, words) + _new_file_cost(kind, words, situation)
    written = [reading_of(step.costing(cost), situation) for step in steps]
    # Inside a string or a comment, what would otherwise be talk is text.
    nothing = not_understood(words, situation, with_talk=kind != "text")
    written, doubted_code = _weighed("code", written, words, situation)
    is_settled = _is_plainly_code(words, written, [*nothing, *doubted_code])
    carried_out = outcomes(words, start) if may_be_command(words) and not is_settled else []
    commands = [as_command(outcome, words, situation) for outcome in carried_out]
    commands, doubted_request = _weighed("request", commands, words, situation)
    found = [*commands, *written, *nothing, *doubted_code, *doubted_request]
    is_foreign = document is not None and not is_learned(document.language.id)
    return [_in_other_language(reading, len(words)) for reading in found] if is_foreign else found


def _in_other_language(reading: Reading, words: int) -> Reading:
    """The networks overrate every word of a language that they have never met, which would make it sound like talk."""
    each = weight("decision.word_of_other_language") * (reading.stands_for == "unknown_code")
    each += weight("decision.overrated_word") * (reading.stands_for != "talk")
    return replace(reading, cost=reading.cost + each * words)


def may_be_command(words: Words) -> bool:
    return len(words) <= ALWAYS_READ or may_be_request(words)


def _is_plainly_code(words: Words, written: list[Reading], rivals: list[Reading]) -> bool:
    """Whether to spare the search for commands, which takes longer than that for code."""
    if len(words) <= ALWAYS_READ or words[0] in word_list("requests.before_code"):
        return False
    code = [reading for reading in written if reading.does_something]
    surprise, cost = intent_of(words).surprise(REQUEST), cost_of_any(code)
    if surprise > max(DOUBTFUL, cost) and cost + FAR_LEAD < cost_of_any(rivals):
        return True
    return surprise > UNLIKELY and cost + CLEAR_LEAD < cost_of_any(rivals)


def _weighed(kind: str, readings: list[Reading], words: Words, situation: Situation) -> tuple[list[Reading], ...]:
    """The readings with their oddities, and the doubt of the best, which its oddities do not make any dearer."""
    weighed = with_oddities(readings, words, situation.document)
    pairs = [pair for pair in zip(weighed, readings, strict=True) if pair[0].does_something]
    if not pairs:
        return weighed, []
    _, best = min(pairs, key=lambda pair: pair[0].cost)
    return weighed, _doubt(kind, best, words, situation)


def _doubt(kind: str, best: Reading, words: Words, situation: Situation) -> list[Reading]:
    """That the best reading is only nearly what was meant. It costs more when that reading does."""
    if not (best.document and (before := situation.document)):
        return []
    edit = changed_stretch(before.text, best.document.text)
    names = new_names(edit.text[:LONGEST_JUDGED], before)
    nearby = before.text[max(before.cursor - NEARBY, 0) : before.cursor + NEARBY].lower()
    strange_skips = [word for word in best.words if type(word) is not str and not is_usual_carrier(word)]
    features = {
        "": 1,
        "_word": len(words),
        "_passed_over": sum(type(word) is not str for word in best.words),
        "_whole": best.words == words and all(type(word) is str for word in best.words),
        "_taken_back": len(best.words) < len(words),
        "_new_name": len(names),
        "_string": bool(re.search("[\"']", edit.text)),
        "_cost": min(max(float(best.cost), -MOST_COST), MOST_COST) / MOST_COST,
        "_text_word": sum(token.count(" ") for token in code_tokens(edit.text[:LONGEST_JUDGED])),
        "_new_part": sum(len(parts_of(name)) - 1 for name in names),
        "_strange_skip": len(strange_skips),
        "_skipped_name": sum(word in nearby for word in strange_skips),
        "_edit": before.text != best.document.text,
    }
    cost = best.cost * DOUBT_SHARE + sum(weight(f"doubt.{kind}{name}") * value for name, value in features.items())
    cost += weight("doubt.code_new_file") * (kind == "code" and _is_new(before))
    cost += weight_of("doubt after", f"{kind} {words[0]}") + weight_of("doubt in", f"{kind} {before.language.id}")
    return [Reading(words, cost, before, situation.memory, stands_for=f"unknown_{kind}")]


def as_command(outcome: Outcome, words: Words, situation: Situation) -> Reading:
    first, document = outcome.commands[0], situation.document
    cost = cost_as("command", words) + weight_of("verb", first.verb)
    cost += sum(weight_of("command", mark) for mark in ("clear", "vague", "guessed") if getattr(first, mark))
    if document and not document.text[slice(*document.line_at(document.cursor))].strip():
        cost += weight_of("verb on a blank line", first.verb)
    elif document and not document.text[document.cursor : document.line_at(document.cursor).end].strip():
        cost += weight_of("verb at the end of a line", first.verb)
    said = situation.memory.said
    cost += weight("decision.guess_after_code") * bool(first.guessed and said and said.is_code)
    cost += weight("decision.command_for_value") * (_awaits_value(situation) and not outcome.step.actions)
    cost += weight("decision.command_is_name") * (first.verb != "code" and known_name_length(words, document) > 0)
    cost += weight("decision.for_paused_debugger") * (situation.paused and _is_for_debugger(outcome.step))
    step = replace(outcome.step, goes_on=outcome.step.goes_on or _may_lack_its_end(outcome))
    return replace(reading_of(step.costing(cost), situation, is_command=True), breaks=outcome.breaks)


def _is_for_debugger(step: Step) -> bool:
    return any(isinstance(one, actions.EditorCommand) and one.name.startswith("debug-") for one in step.actions)


def _may_lack_its_end(outcome: Outcome) -> bool:
    """A deletion waits if its target may not be complete: "delete line … forty … two"."""
    words, verb = outcome.step.words, outcome.commands[-1].verb
    is_open = verb in ("delete", "cut") and words[-1] in word_list("words.before_numbers")
    return is_open or words in phrase_list("words.before_text")


def not_understood(words: Words, situation: Situation, with_talk: bool = True) -> list[Reading]:
    """The candidates that do nothing: code or a request that no reading gets right, and talk."""
    nothing = Reading(
        words, weight("decision.talk_for_value") * _awaits_value(situation), situation.document, situation.memory
    )
    kinds = ("unknown_code", "unknown_request", *(("talk",) if with_talk else ()))
    return [
        replace(
            nothing, cost=nothing.cost + cost_as(kind, words) + _new_file_cost(kind, words, situation), stands_for=kind
        )
        for kind in kinds
        if kind == "talk" or intent_of(words).surprise(*_SURPRISES[kind]) < HOPELESS
    ]


def _new_file_cost(kind: str, words: Words, situation: Situation) -> float:
    """In a new file all names are new, which would make code too dear. It says nothing of requests or talk."""
    is_discounted = kind in ("code", "unknown_code") and _is_new(situation.document)
    return weight(f"decision.{kind}_word_in_new_file") * len(words) if is_discounted else 0


def _is_new(document: Document | None) -> bool:
    return document is not None and len(document.text) < NEW_FILE


def cost_as(kind: str, words: Words) -> float:
    """What the wording alone says of a kind of candidate."""
    cost = weight(f"decision.{kind}") + weight(f"decision.{kind}_word") * len(words)
    cost += weight_of("length", f"{kind} {min(len(words), 5)}")
    return cost + weight(f"decision.{kind}_surprise") * intent_of(words).surprise(*_SURPRISES[kind])


def reading_of(step: Step, situation: Situation, is_command: bool = False) -> Reading:
    before, after = situation.document, step.situation.document
    if step.failure:
        cost = step.cost + weight("decision.refusal")
        return Reading(step.words, cost, before, situation.memory, failure=step.failure, is_command=is_command)
    memory = step.memory
    if not step.rest and not any(isinstance(action, _NOT_REPEATED) for action in step.actions):
        memory = replace(memory, last_words=step.words)
    if before and after and before.text != after.text:
        edit = changed_stretch(before.text, after.text)
        span = trimmed(after.text, Span(edit.start, edit.start + len(edit.text)))
        memory = replace(memory, written=Written(after.text, span) if span.start < span.end else None)
    reading = Reading(step.words, step.cost, after, memory, step.actions, step.rest)
    return replace(reading, is_command=is_command, goes_on=step.goes_on, destructive=step.destructive)


def _awaits_value(situation: Situation) -> bool:
    if not (document := situation.document):
        return False
    progress = situation.memory.progress
    if progress and progress.slots and document.selection.start < document.selection.end:
        return True
    return bool(_AWAITS_VALUE.search(document.text, document.line_at(document.cursor).start, document.selection.start))
