"""Verbs that delete and copy. Whole lines travel with their line break, which is how they are known."""

import re
from dataclasses import replace

from sayso_translators.commands import syntax
from sayso_translators.commands.parsing import CONNECTIVES
from sayso_translators.commands.parts import contents_of
from sayso_translators.commands.step import NotNow, Step, verb
from sayso_translators.commands.targets import resolve, stretch
from sayso_translators.commands.values import Command, Target
from sayso_translators.commands.wholes import removable, whole_of, with_empty_call
from sayso_translators.core.actions import Copy
from sayso_translators.core.document import Document, shifted
from sayso_translators.core.errors import CommandError
from sayso_translators.refactoring.putting import text_of
from sayso_translators.scoring.weights import weight
from sayso_translators.structure import Thing
from sayso_translators.structure.lines import end_of_line_before, has_selection, is_on_blank_line
from sayso_translators.structure.removal import removal
from sayso_translators.structure.statements import with_belongings

_CODE = re.compile(r"\S")
_WITH_THEIR_SIGNS = ("cast", "phrase", "conjunct")


@verb
def delete(command: Command, step: Step) -> Step:
    target, document = command.target, step.document
    found = stretch(target, step)
    if command.guessed and target in (Target("this"), Target("that")) and found[0].kind != "selection":
        raise NotNow
    if target in (None, Target("that")) and found[0].kind not in ("selection", "written"):
        raise CommandError('Say what to delete, such as "delete line".')
    if target and target.loose and not target.definite:
        found = [whole_of(document, thing) if _is_whole_name(document, thing) else thing for thing in found]
    if target and target.kind == "variable" and target.name:
        found = resolve(replace(target, kind="definition"), step)
    if command.option == "keeping" and found[0].kind not in ("call", "cast"):
        raise CommandError('Only a call or a cast can be taken from around what it holds. Say "unwrap" for a block.')
    if target and (target.kind != "phrase" or target.loose) and (target.name or found[0].kind in _WITH_THEIR_SIGNS):
        found = [part for thing in found for part in removable(document, thing)]
    if target and target.loose:
        found = [with_empty_call(document, thing) for thing in found]
    on_empty_line = is_on_blank_line(document)
    if target and target.loose and on_empty_line and not CONNECTIVES.isdisjoint(target.name):
        step = step.costing(weight("requests.statement_likelier"))
    return _removed(found, step)


@verb
def empty(command: Command, step: Step) -> Step:
    thing = resolve(command.target, step)[0]
    inside = contents_of(step.document, thing)
    if inside == thing or inside.start == inside.end:
        raise NotNow
    return _removed([inside], step)


def _is_whole_name(document: Document, thing: Thing) -> bool:
    if thing.kind != "phrase":
        return False
    name = syntax.name_in(document, thing)
    return thing.start <= name.start and name.end == thing.end and not syntax.is_inside_token(document, thing.span)


@verb
def backspace(command: Command, step: Step) -> Step:
    selected = has_selection(step.document)
    return _removed(resolve(None if selected else Target("character", step=-1, count=command.count), step), step)


@verb
def copy(command: Command, step: Step) -> Step:
    return _copied(stretch(command.target, step), step)


@verb
def cut(command: Command, step: Step) -> Step:
    found = stretch(command.target, step)
    return _removed(found, _copied(found, step))


def _removed(found: list[Thing], step: Step) -> Step:
    edits = removal(step.document, with_belongings(step.document, found))
    last = edits[-1]
    document = step.document.edited(edits)
    cursor = shifted(last.start, edits[:-1]) + len(last.text)
    if step.document.text.endswith(("\n", "\r"), last.start, last.end) and cursor == document.line_at(cursor).start:
        cursor = _after_lines_went(document, cursor, step.document.indentation_at(found[-1].start))
    return step.showing(document.selecting(cursor)).risky()


def _after_lines_went(document: Document, start: int, margin: str) -> int:
    """The cursor stays in their block, so that what is dictated next lands there."""
    following, above = _CODE.search(document.text, start), end_of_line_before(document, start)
    next_margin = document.indentation_at(following.start()) if following else ""
    ended_block = len(next_margin) < len(margin) <= len(document.indentation_at(above))
    return above if ended_block and start else start + len(document.indentation_at(start))


def _copied(found: list[Thing], step: Step) -> Step:
    text = text_of(step.document, with_belongings(step.document, found))
    if not text:
        raise CommandError("There is nothing to copy there.")
    return replace(step, situation=replace(step.situation, clipboard=text)).doing(Copy(text))
