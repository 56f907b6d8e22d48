"""Decides between a command and the code that the same words could be. The loser stays on as an alternative."""

import re
from dataclasses import replace

from sayso_translators.commands.attempting import attempted
from sayso_translators.commands.boundaries import SURE, known_name_length
from sayso_translators.commands.chain import Outcome, outcomes
from sayso_translators.commands.parsing import CONNECTIVES
from sayso_translators.commands.step import Step
from sayso_translators.commands.values import Command, Rivals
from sayso_translators.commands.verbs.writing import WRITERS
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document
from sayso_translators.dictation.spoken_grammar import spoken_grammar
from sayso_translators.speech.numbers import is_number_word

LEAD = 1.0
"""How far the winner is put ahead."""
WEAK = 1.5
"""From this cost on, a command gives way to a known name."""
CLEAR = 6.0
"""Up to this cost, commands that can be carried out win however well the words read as code."""

_AWAITING = re.compile(r"(?:[=(\[,.+*/%<>-]|\b(?:return|in|not|and|or|if|while))[ \t]*$")


def ranked(words: Words, start: Step, rivals: Rivals) -> list[tuple[Step, bool]]:
    """The readings, each with whether it is a command. Their costs put the winner first."""
    document = start.situation.document
    found = outcomes(words, start)
    if not found:
        return [(step, False) for step in _as_code(words, start, rivals)]
    best, commands = found[0], [_with_pause(outcome) for outcome in found]
    name_wins, is_name = _known_name(words, best, document)
    code = _as_code(words, start, rivals) if name_wins or is_name or _may_be_code(words, best) else []
    if code and not code[0].failure:
        if name_wins:
            commands = _behind(commands, code[0])
        elif not best.step.failure and (best.doubt <= CLEAR or best.step.goes_on) and not _competes(words, best):
            code = _behind(code, best.step)
    return [(step, True) for step in commands] + [(step, False) for step in code]


def _as_code(words: Words, start: Step, rivals: Rivals) -> list[Step]:
    return attempted(Command("code", words=words, rivals=rivals), replace(start, words=words))


def _behind(losers: list[Step], winner: Step) -> list[Step]:
    return [step.costing(max(winner.cost + LEAD - losers[0].cost, 0)) for step in losers]


def _may_be_code(words: Words, best: Outcome) -> bool:
    """Reading code takes longer than any command, so it is skipped where it could only give junk."""
    if best.commands[0].verb in WRITERS and len(best.commands) == 1:
        return bool(best.step.failure) or _competes(words, best)
    if len(best.commands) > 2 and not best.step.failure:
        return False
    if any(command.verb == "code" or _is_bare_phrase(command) for command in best.commands):
        return best.doubt >= SURE or best.commands[0].verb == "code"
    return best.doubt > CLEAR or (best.doubt >= SURE and (len(words) == 1 or bool(best.step.failure)))


def _is_bare_phrase(command: Command) -> bool:
    return bool(command.target and command.target.loose and not command.words)


def _competes(words: Words, best: Outcome) -> bool:
    """Whether the costs alone decide: "add five to total", or a deletion that may be a statement."""
    first = best.commands[0]
    if first.verb == "add":
        return best.doubt >= WEAK and "to" in words
    return first.verb == "delete" and best.step.cost > best.doubt and len(best.commands) == 1


def _known_name(words: Words, best: Outcome, document: Document | None) -> tuple[bool, bool]:
    """Whether the first words are a name that outranks the command, and whether they are a name at all."""
    if document is None or best.commands[0].verb == "code":
        return False, False
    if best.commands[0].verb == "type" and _opens_statement(words, document):
        return True, True
    awaiting = bool(_AWAITING.search(document.text, document.line_at(document.cursor).start, document.selection.start))
    length = known_name_length(words, document)
    after = words[max(length, 1) :][:1]
    joined = bool(after) and after[0] in CONNECTIVES
    may_be_verb = joined and (best.commands[0].verb in WRITERS or bool(best.step.failure)) and words[0] != "insert"
    if not length and (may_be_verb or (awaiting and len(words) == 1)):
        length = int(after == ("of",) or re.search(rf"\b{re.escape(words[0])}\b", document.text) is not None)
    outranks = joined or (awaiting and best.doubt >= SURE) or (best.doubt >= WEAK and length > 1)
    return bool(length) and outranks, bool(length)


def _opens_statement(words: Words, document: Document) -> bool:
    """A verb may also be the first word of one of the language's statements: "type id equals string"."""
    if document.language.is_text or document.text[slice(*document.line_at(document.cursor))].strip():
        return False
    return words[0] in spoken_grammar(document.language).openers and "equals" in words[2:6]


def _with_pause(outcome: Outcome) -> Step:
    """A deletion waits if its target may not be complete: "delete line … forty … two"."""
    step, last = outcome.step, outcome.commands[-1]
    word = step.words[-1]
    open_ended = word == "line" or (is_number_word(word) and word.endswith(("ty", "hundred", "thousand")))
    goes_on = (last.verb in ("delete", "cut") and open_ended) or step.words == ("comment",)
    return replace(step, goes_on=True) if goes_on else step
