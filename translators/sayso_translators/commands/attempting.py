"""Carries out one command."""

import re
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules

from sayso_translators.commands import verbs
from sayso_translators.commands.guarding import harmless
from sayso_translators.commands.nearness import Candidate, lines_around, overlap, screen
from sayso_translators.commands.parsing import only_names_kinds
from sayso_translators.commands.pending import noting_place
from sayso_translators.commands.pointing import with_labels_read
from sayso_translators.commands.step import VERBS, NotNow, Step
from sayso_translators.commands.targets import any_candidates, describe, literally
from sayso_translators.commands.values import Command, Target
from sayso_translators.core.document import Document
from sayso_translators.core.errors import CommandError
from sayso_translators.core.masking import mask_of
from sayso_translators.scoring.weights import weight
from sayso_translators.structure import Thing
from sayso_translators.structure.statements import extent_of

for module in iter_modules(verbs.__path__):
    import_module(f"{verbs.__name__}.{module.name}")

_COUNT_FOR_THEMSELVES = frozenset(("undo", "redo", "again", "duplicate", "editor", "debugger"))
_CHOOSE_FOR_THEMSELVES = frozenset(("change", "change_by", "flip", "name", "rename", "wait", "editor"))
_TAKING_CODE = frozenset(("change", "add", "insert", "code", "inspect"))
_ONLY_LOOK = frozenset(("go", "select", "copy"))
MOST_RIVAL_EDITS = 6
WITHIN_REACH = 50
"""How many lines away a part of the thing around the cursor may be edited, even if it is off screen."""


def attempted(command: Command, step: Step, with_rivals: bool = True) -> list[Step]:
    """What may come of a command, best first: perhaps a failure, or nothing if its words make no sense now.

    Rivals are the same command at the other places that fit its target. Those of an edit take time to check.
    """
    if command.verb in _TAKING_CODE and (words := with_labels_read(command.words, step)) != command.words:
        return [replace(after, words=step.words) for after in attempted(replace(command, words=words), step)]
    target = command.target
    if target is None or step.situation.document is None:
        return _carried_out(command, step)
    found = any_candidates(literally(target) if command.verb == "select" else target, step, command.verb == "go")
    if not found or command.verb in _CHOOSE_FOR_THEMSELVES:
        steps = _carried_out(command, step)
    else:
        steps = _with_rivals(command, target, found if with_rivals or command.verb in _ONLY_LOOK else found[:1], step)
    if found and _is_name_on_screen(target, found[0].things, step):
        steps = [after.costing(weight("requests.namesake")) for after in steps]
    is_edit = any(after.document.text != step.document.text for after in steps)
    if found and is_edit and _is_mere_word(command, target, found[0].things[0], step.document):
        return []
    if found and is_edit and _is_too_far(command, target, found[0].things, step):
        return [replace(step, failure=f"There is no {describe(target)} on screen.")]
    return steps


def _with_rivals(command: Command, target: Target, found: list[Candidate], step: Step) -> list[Step]:
    """A reading for each thing that fits. If the likeliest does not work, no other takes its place."""
    steps = [after.costing(found[0].cost) for after in _carried_out(command, step)]
    if not steps or steps[0].failure or command.times > 1 or command.words:
        return steps
    for choice, rival in enumerate(found[1 : None if command.verb in _ONLY_LOOK else MOST_RIVAL_EDITS], 1):
        others = _carried_out(replace(command, target=replace(target, choice=choice)), step)
        steps += [after.costing(rival.cost) for after in others[:1] if not after.failure]
    return steps


def _is_name_on_screen(target: Target, found: list[Thing], step: Step) -> bool:
    """Whether "select value" would leave the screen, although the name `value` is on it.

    Several words that spell one name, as "outer value" may, are taken for it wherever the other thing is.
    """
    document, shown, words = step.document, screen(step.document, step.situation), step.words[1:]
    if target.kind == "phrase" or target.step or target.index or not words:
        return False
    names = set(re.findall(r"\w+", mask_of(document)[slice(*shown)])) - document.language.keywords
    if len(words) > 1 and "".join(words) in {name.lower().replace("_", "") for name in names}:
        return True
    return (
        replace(target, every=0) == Target(target.kind) and not overlap(extent_of(found), shown) and words[-1] in names
    )


def _is_mere_word(command: Command, target: Target, found: Thing, document: Document) -> bool:
    """Where there is no case, "delete case" may mean a name on the cursor's line, but no keyword and nothing else."""
    if not target.exact or command.guessed or command.words or target.within:
        return False
    is_keyword = document.text[found.start : found.end] in document.language.keywords
    return is_keyword or not overlap(found.span, document.line_at(document.cursor))


def _is_too_far(command: Command, target: Target, found: list[Thing], step: Step) -> bool:
    """Out of sight, only what was named, numbered or pointed at may be edited, and nothing by a guess."""
    if _is_singled_out(target) and not (command.guessed or command.extra("terse")):
        return False
    document, extent = step.document, extent_of(found)
    is_around = overlap(found[0].owner or extent, document.selection)
    reach = lines_around(document, WITHIN_REACH) if is_around else screen(document, step.situation)
    return not overlap(extent, reach) and not overlap(extent, screen(document, step.situation))


def _is_singled_out(target: Target) -> bool:
    if target.every == 2 or target.kind in ("line", "file", "label"):
        return True
    if target.name and not only_names_kinds(target.name):
        return True
    return target.within is not None and (bool(target.within.index) or _is_singled_out(target.within))


def _carried_out(command: Command, step: Step) -> list[Step]:
    steps = [step]
    try:
        for _ in range(1 if command.verb in _COUNT_FOR_THEMSELVES else command.times):
            result = VERBS[command.verb](command, replace(steps[0], goes_on=False))
            steps = result if isinstance(result, list) else [result]
        steps = [noting_place(after) for after in harmless(command, step, steps)]
    except NotNow:
        return []
    except CommandError as error:
        return [replace(step, failure=str(error))]
    return steps
