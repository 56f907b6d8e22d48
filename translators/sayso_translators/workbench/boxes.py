"""Speech while a control other than the editor has the focus. None of its readings changes the document."""

from dataclasses import replace

from sayso_translators.commands.chain import Outcome, outcomes
from sayso_translators.commands.parsing import commands_at
from sayso_translators.commands.step import Step
from sayso_translators.commands.values import Command, Target
from sayso_translators.core import actions
from sayso_translators.core.actions import Words
from sayso_translators.placing.texts import WORD_COST
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.prose import write
from sayso_translators.speech.wording import phrase_list, word_list
from sayso_translators.workbench import shell
from sayso_translators.workbench.actions import Erase, PressInControl, RealKeys, WriteMessage
from sayso_translators.workbench.controls import FILTERED, LISTED, TAKING_TEXT
from sayso_translators.workbench.verbs import filtered, typed

CLEARING = phrase_list("requests.clearing")

_ANYWHERE = frozenset(
    """editor debugger palette sleep help open open_folder name_file breakpoint inspect press cancel search terminal
    test commit_message alone choose learn alternatives correct correct_that spell labels""".split()
)
_MOVES = frozenset(("go", "select", "find"))
_ANNOUNCED = frozenset(("terminal", "commit_message"))
_REWRITING = frozenset(("format", "organize-imports", "accept"))


def ranked(words: Words, start: Step) -> list[tuple[Step, bool]]:
    """The readings, each with whether it is a command."""
    focus, said = start.situation.focus, replace(start, words=words)
    if steps := _in_control(words, said):
        return [(step, True) for step in steps]
    found = [outcome for outcome in outcomes(words, start) if _is_for_here(outcome, start)]
    if found:
        return [(_with_return(outcome), True) for outcome in found]
    if focus in TAKING_TEXT and (text := _as_text(words, said, forced=False)):
        return [(text.costing(weight("requests.unannounced_text")), False)]
    return []


def _in_control(words: Words, step: Step) -> list[Step]:
    """The editor's own phrases, with the meaning that they have in a box or list."""
    focus = step.situation.focus
    if words in CLEARING and focus in TAKING_TEXT:
        return [step.doing(Erase(everything=True)).risky()]
    if words[0] in ("type", "dictate") and words[1:] and (text := _as_text(words[1:], step, forced=True)):
        return [text]
    for parse in commands_at(words):
        command: Command = parse.value
        if parse.end < len(words):
            continue
        if command.verb == "undo" and focus in TAKING_TEXT:
            return [step.doing(Erase()).risky()]
        if focus in LISTED and (keys := _list_keys(command, focus)):
            return [replace(step, actions=keys)]
    return []


def _list_keys(command: Command, focus: str) -> tuple[PressInControl, ...]:
    target = command.target
    if command.verb == "choose" and focus not in ("list", "search", "find"):
        return PressInControl("home"), PressInControl("down", command.count - 1), PressInControl("enter")
    if command.verb == "editor" and command.option == "accept":
        return (PressInControl("enter"),)
    if command.verb == "find_again":
        return (PressInControl("down" if command.count > 0 else "up"),)
    if (
        command.verb == "go"
        and target
        and target.step
        and target == Target("line", step=target.step, count=target.count)
    ):
        return (PressInControl("down" if target.step > 0 else "up", target.count),)
    return ()


def _is_for_here(outcome: Outcome, start: Step) -> bool:
    """In a box that takes text, only words that are plainly a command count as one."""
    step, before = outcome.step, start.situation.document
    after, first = step.situation.document, outcome.commands[0]
    if (before and after and before.text != after.text) or first.option in _REWRITING:
        return False
    if not all(one.verb in _ANYWHERE or (one.verb in _MOVES and one.clear) for one in outcome.commands):
        return False
    if start.situation.focus not in TAKING_TEXT or first.verb in _ANNOUNCED:
        return True
    if start.situation.focus == "terminal" and step.words[0] in word_list("boxes.programs"):
        return False
    takes_prose = start.situation.focus != "terminal"
    return not any(one.vague for one in outcome.commands) and not (
        takes_prose and step.failure and first.verb != "press"
    )


def _with_return(outcome: Outcome) -> Step:
    """Whoever moves in the file wants to be in it."""
    if outcome.step.failure or not any(command.verb in _MOVES for command in outcome.commands):
        return outcome.step
    return replace(outcome.step, actions=(actions.EditorCommand("focus-editor"), *outcome.step.actions))


def _as_text(words: Words, step: Step, forced: bool) -> Step | None:
    focus = step.situation.focus
    if focus == "terminal":
        line = shell.line_of(words, step.knowledge)
        return typed(line, step) if forced or line.begins_like_shell else None
    if focus == "commit":
        return step.doing(WriteMessage(words)).costing(WORD_COST * len(words))
    if focus in FILTERED:
        return filtered(focus, words, step)
    return step.doing(RealKeys((write(words, "string"),))).costing(WORD_COST * len(words))
