"""Verbs that put code in another place: paste, duplicate and move."""

from dataclasses import replace

from sayso_translators.commands.counting import siblings
from sayso_translators.commands.guarding import structural
from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.targets import resolve
from sayso_translators.commands.values import Command, Target
from sayso_translators.commands.verbs.arranging import alike, with_calls
from sayso_translators.commands.verbs.refactoring import focus_of
from sayso_translators.core.document import Edit, Span, shifted
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.refactoring import moving
from sayso_translators.refactoring.putting import gap, is_lines, joint, put, put_lines, text_of
from sayso_translators.structure import Thing
from sayso_translators.structure.lines import full_lines
from sayso_translators.structure.removal import removal
from sayso_translators.structure.statements import extent_of, statements_at, with_belongings


@verb
def paste(command: Command, step: Step) -> Step:
    text, document = step.situation.clipboard, step.document
    if not text:
        raise CommandError("The clipboard is empty.")
    if command.option == "here":
        edit = put(document, text, [Thing("selection", *(step.situation.pointer or document.selection))], "")
    elif command.target:
        edit = put(document, text, resolve(command.target, step, moving=True), command.option)
    elif command.option:
        edit = put_lines(document, text, document.selection, command.option)
    else:
        edit = put(document, text, [Thing("selection", *document.selection)], "")
    return step.edited([edit], _end_of(edit, edit.start))


@verb
def duplicate(command: Command, step: Step) -> Step:
    document = step.document
    found = with_belongings(document, resolve(command.target, step))
    span = extent_of(found)
    if is_lines(document, found):
        span = full_lines(document, span)
        between = style_of(document).newline + gap(document, found)
    else:
        between = joint(document, found[0])
    edit = Edit(span.end, span.end, (between + document.text[slice(*span)]) * command.times)
    cursor = document.cursor if span.start <= document.cursor <= span.end else found[0].start
    cursor += 0 if command.option == "before" else len(edit.text)
    return step.edited([edit], Span(cursor, cursor))


@verb
def move(command: Command, step: Step) -> Step:
    document, place = step.document, command.other
    holder = resolve(replace(place, edge=""), step)[0] if place and place.edge else None
    if place and holder and holder.kind == "body" and (found := statements_at(document, focus_of(command, step))):
        anchor, side = moving.at_edge(document, found, holder, "top" if place.edge == "start" else "bottom")
        return step.showing(moving.moved(document, found, anchor, side))
    found, places = resolve(command.target, step), resolve(command.other, step, moving=True)
    return _moved(*alike(document, command, found, places), command.option, step)


def _moved(found: list[Thing], places: list[Thing], side: str, step: Step) -> Step:
    document = step.document
    side = side or ("after" if places[0].start > found[0].start else "before")
    if reordered := with_calls(step, found[0], places[0], side):
        return reordered
    if places[0].start < found[0].start < places[0].extent.end and is_lines(document, found) and places[0].node:
        own, holder = statements_at(document, extent_of(found)), statements_at(document, places[0].extent)
        if own and holder and own != holder:
            return step.showing(moving.moved(document, own, holder[0], side))
    found = with_belongings(document, found)
    if places[0].node and found[0].node and is_lines(document, found) != is_lines(document, places):
        raise CommandError("One of those has its lines to itself and the other has not, so it would not fit.")
    insertion = put(document, text_of(document, found), places, side)
    edits = removal(document, found)
    start, end = extent_of(found)
    if start <= places[0].start < end or any(e.start < insertion.end and insertion.start < e.end for e in edits):
        raise CommandError("It cannot be moved into itself.")
    return step.edited([*edits, insertion], _end_of(insertion, shifted(insertion.start, edits)))


@verb
@structural
def relocate(command: Command, step: Step) -> Step:
    """Moves statements into a block, out of one, or to the top or bottom of a body. The extra `way` says which."""
    document, way = step.document, command.extra("way")
    if not way:
        block = command.extra("block", "any")
        is_inside = command.other and not command.other.within and block != "any" and not command.extra("leaving")
        other = replace(command.other, within=Target(block)) if command.other and is_inside else command.other
        return move(replace(command, other=other), step)
    focus = focus_of(command, step)
    if way == "edge" and command.target and (item := moving.item_at(document, focus)):
        index, side = (0, "before") if command.extra("end") == "top" else (-1, "after")
        return _moved([item], [siblings(document, item)[index]], side, step)
    found = statements_at(document, focus)
    if not found:
        raise CommandError("There is no statement there to move.")
    if way == "out":
        anchor, side = moving.outside(document, found, command.extra("block"), command.option)
    elif way == "in":
        anchor, side = moving.inside(document, found, command.extra("block"), command.extra("end", ""))
    else:
        holder = resolve(command.other, step)[0] if command.other else None
        anchor, side = moving.at_edge(document, found, holder, command.extra("end"))
    after = moving.moved(document, found, anchor, side)
    if after.text == document.text:
        raise CommandError("It is there already.")
    return step.showing(after)


def _end_of(edit: Edit, start: int) -> Span:
    end = start + len(edit.text.rstrip("\r\n"))
    return Span(end, end)
