"""Verbs that put things in another order."""

import math
from itertools import product

from tree_sitter import Node

from sayso_translators.commands.counting import siblings
from sayso_translators.commands.guarding import structural
from sayso_translators.commands.step import NotNow, Step, verb
from sayso_translators.commands.targets import candidates, resolve
from sayso_translators.commands.values import Command, Target
from sayso_translators.commands.verbs.refactoring import focus_of, rewrite
from sayso_translators.core.document import Document, Edit, Span, shifted
from sayso_translators.core.errors import CommandError
from sayso_translators.refactoring.blocks import bodies_of
from sayso_translators.refactoring.joining import joined
from sayso_translators.refactoring.signatures import Signature
from sayso_translators.refactoring.templates import dialect_of
from sayso_translators.speech.spelling import parts_of
from sayso_translators.structure import Thing, around, things
from sayso_translators.structure.bindings import is_captured, within
from sayso_translators.structure.isolation import end_of_real_text
from sayso_translators.structure.lines import full_lines, stands_alone
from sayso_translators.structure.lists import is_item, items, items_of
from sayso_translators.structure.margins import at_margin
from sayso_translators.structure.nearby import likeliest
from sayso_translators.structure.plain import line_count
from sayso_translators.structure.statements import (
    NAMED_IN_PART,
    extent_of,
    statements_at,
    whole_statements,
    with_belongings,
    with_comments,
)

NO_ROOM = "It cannot move any further."


@verb
def shift(command: Command, step: Step) -> Step:
    document, found = step.document, resolve(command.target, step)
    found = whole_statements(document, found) if command.extra("way") == "vertical" else found
    if found[0].kind in ("line", "selection", "written"):
        return shift_lines(command, step)
    moved, family = extent_of(found), _family(document, found[0])
    if family is None:
        return shift_lines(command, step)
    if command.direction > 0:
        passed = [span for span in family if span.start >= moved.end][: command.count]
    else:
        passed = [span for span in family if span.end <= moved.start][-command.count :]
    if not passed:
        raise CommandError(NO_ROOM)
    other = Span(passed[0].start, passed[-1].end)
    if is_item(found[0]) or found[0].node is None or full_lines(document, moved) == full_lines(document, other):
        return _exchanged(moved, other, step)
    if document.language.indented_blocks and not (stands_alone(document, moved) and stands_alone(document, other)):
        raise CommandError("A statement that shares its line can only move within that line.")
    return _exchanged(with_comments(document, moved), with_comments(document, other), step)


@verb
def shift_lines(command: Command, step: Step) -> Step:
    document = step.document
    moved = full_lines(document, extent_of(resolve(command.target, step)))
    if command.direction > 0:
        first = document.line_number(moved.end) + 1
        last = min(first + command.count, line_count(document)) - 1
    else:
        last = document.line_number(moved.start) - 1
        first = max(last - command.count + 1, 0)
    if last < first:
        raise CommandError(NO_ROOM)
    return _exchanged(moved, Span(document.line_starts[first], document.line_span(last).end), step)


@verb
def swap(command: Command, step: Step) -> Step:
    """With one target, the two things that it is."""
    document = step.document
    if command.target and command.target.kind == "branch" and not command.other:
        return rewrite(Command("rewrite", option="swap_branches"), step)
    if command.other:
        both = list(alike(document, command, *_likeliest_two(command.target, command.other, step), False))
    elif command.target and command.target.also:
        both = list(_likeliest_two(command.target.but(also=None), command.target.also, step))
    else:
        both = [[thing] for thing in _pair(command, step)]
    is_odd = any(
        not each[0].node and each[0].kind != "line" and not is_captured(document, "operand", extent_of(each))
        for each in both
    )
    if command.extra("way") == "whole" and is_odd:
        raise NotNow  # Among free words, only whole parts of the code count.
    return _swapped(both, step)


@verb
@structural
def swap_items(command: Command, step: Step) -> Step:
    """Of the nearest list that has two, or of its first or last two. `option` is their kind."""
    document, focus = step.document, focus_of(command, step)
    line, kinds = full_lines(document, focus), dict.fromkeys((command.option, "argument", "parameter"))
    lists = [
        each for kind in kinds for each in things(document, f"{kind}_list", line) if len(_own_items(document, each)) > 1
    ]
    lists = [each for each in lists if each.start <= line.end and line.start <= each.end] or lists[-1:]
    if not lists:
        raise CommandError(f"There are no two {command.option}s here.")
    found = _own_items(document, likeliest(document, lists, focus.end))
    selected = [each for each in found if focus.start <= each.start and each.end <= focus.end]
    found = {1: found[:2], -1: found[-2:]}.get(command.direction, selected if len(selected) == 2 else found)
    if len(found) > 2:
        raise CommandError(f"There are {len(found)} {command.option}s, so say which two to swap.")
    return _swapped([[each] for each in found], step)


def _own_items(document: Document, listing: Thing) -> list[Thing]:
    selves = dialect_of(document.language).selves if listing.kind == "parameter_list" else []
    return [Thing("element", *span) for span in items(listing) if document.text[slice(*span)] not in selves]


def alike(
    document: Document, command: Command, found: list[Thing], others: list[Thing], as_statements: bool = True
) -> tuple[list[Thing], list[Thing]]:
    """Words that name two things stand for things of one kind: functions, items of one list, or statements."""
    pair = found, others
    if all(each[0].kind not in NAMED_IN_PART for each in pair):
        return pair
    said = [target.name if target and target.loose else () for target in (command.target, command.other)]
    written = [parts_of(document.text[slice(*(each[0].name or each[0].span))]) for each in pair]
    texts = ["".join(words or parts) for words, parts in zip(said, written, strict=True)]
    for kind in ("function", "class"):
        named = {
            "".join(parts_of(document.text[slice(*each.name)])): each for each in things(document, kind) if each.name
        }
        if all(text in named for text in texts):
            return [named[texts[0]]], [named[texts[1]]]
    for kind in ("parameter", "argument", "element", "entry"):
        one, other = (around(document, kind, each[0].start)[:1] for each in pair)
        if one and other and one != other and one[0].owner == other[0].owner and (as_statements or kind == "parameter"):
            return one, other
    if document.line_at(found[0].start) == document.line_at(others[0].start):
        return pair
    if not as_statements and all(each[0].kind == "phrase" for each in pair):
        return pair
    if found[0].kind not in NAMED_IN_PART and (own := statements_at(document, extent_of(found))) and found[0].node:
        # A block goes beside the whole of its neighbour that has the words.
        fellows = [each for each in siblings(document, own[0]) if each.start <= others[0].start < each.end]
        others = fellows if fellows and bodies_of(document, own[0]) else others
    return whole_statements(document, found), whole_statements(document, others)


def with_calls(step: Step, moved: Thing, other: Thing, side: str) -> Step | None:
    """Two parameters trade places, or one goes to a side of the other, as do their arguments. Else None."""
    document = step.document
    holders = [around(document, "parameter_list", thing.start)[:1] for thing in (moved, other)]
    if not holders[0] or holders[0] != holders[1] or not around(document, "function", moved.start):
        return None
    signature = Signature(document, step.scope, moved.start)
    one, two = signature.index_at(moved.start), signature.index_at(other.start)
    if one is None or two is None or one == two or not signature.calls:
        return None
    order = [{one: two, two: one}.get(index, index) for index in range(len(signature.parameters))]
    if side:
        order = [index for index in sorted(order) if index != one]
        order.insert(order.index(two) + (side == "after"), one)
    return step.showing(signature.reordered(order))


def _swapped(both: list[list[Thing]], step: Step) -> Step:
    document = step.document
    if reordered := with_calls(step, both[0][0], both[1][0], ""):
        return reordered
    one, other = (extent_of(with_belongings(document, found)) for found in both)
    if one.start < other.end and other.start < one.end:
        raise CommandError("Those two overlap.")
    edits = [
        Edit(*place, at_margin(document, source, document.indentation_at(place.start)))
        for place, source in ((one, other), (other, one))
    ]
    start = shifted(other.start, sorted(edits))
    return step.edited(edits, Span(start, start))


def _likeliest_two(one: Target | None, other: Target, step: Step) -> tuple[list[Thing], list[Thing]]:
    """Two names that share a line somewhere are meant there, even if each is nearer by itself."""
    found, line_at = (resolve(one, step), resolve(other, step)), step.document.line_at
    if one is None or one.kind != "phrase" or other.kind != "phrase":
        return found
    pairs = product(candidates(one, step)[one.choice :], candidates(other, step))
    together = [(a, b) for a, b in pairs if line_at(a.things[0].start) == line_at(b.things[0].start) and a != b]
    if not together:
        return found
    first, second = min(together, key=lambda pair: pair[0].cost + pair[1].cost)
    return first.things, second.things


def _pair(command: Command, step: Step) -> list[Thing]:
    found = resolve(command.target, step)
    if len(found) == 1 and (found[0].kind == "line" or command.target is None):
        lines = resolve(Target("line"), step.selecting(*found[0].span))
        found = lines if len(lines) > 1 else resolve(Target("line", count=2), step.selecting(found[0].start))
    if len(found) != 2:
        raise CommandError(f"There are {len(found)} of those, so say which two to swap.")
    return found


@verb
def sort(command: Command, step: Step) -> Step:
    document, found = step.document, _several(command, step)
    groups: list[list[Thing]] = []
    for thing in found:
        # Imports are sorted within the groups that blank lines or other code set apart.
        apart = bool(groups) and thing.kind == "import" and _lines_between(document, groups[-1][-1], thing) > 1
        if apart or not groups or document.indentation_at(thing.start) != document.indentation_at(groups[-1][-1].start):
            groups += [] if groups and not apart and (is_item(thing) or not thing.node) else [[]]
        groups[-1].append(thing)
    edits = []
    for group in groups:
        spans = {thing: thing.extent if is_item(thing) else with_comments(document, thing.extent) for thing in group}
        ordered = sorted(group, key=lambda thing: _sort_key(document, thing), reverse=command.direction < 0)
        edits += [Edit(*spans[old], document.text[slice(*spans[new])]) for old, new in zip(group, ordered, strict=True)]
    return step.edited(edits, Span(document.cursor, document.cursor))


@verb
def join(command: Command, step: Step) -> Step:
    document = step.document
    start, end = full_lines(document, extent_of(resolve(command.target, step)))
    first, last = document.line_number(start), document.line_number(end)
    if first == last and command.direction < 0:
        first -= 1
    last += first == last
    if first < 0 or last >= line_count(document):
        raise CommandError("There is no next line to join.")
    edit = joined(document, Span(document.line_starts[first], document.line_span(last).end))
    end = edit.start + len(edit.text)
    return step.edited([edit], Span(end, end))


def _several(command: Command, step: Step) -> list[Thing]:
    """One thing stands for those that it is among."""
    found = resolve(command.target, step)
    if command.extra("way") == "names":
        return [Thing("element", *name.span) for name in within(step.document, "imported", found[0].span)]
    if len(found) > 1:
        return found
    if found[0].kind.endswith("_list") or found[0].kind in ("list", "dictionary", "set", "tuple"):
        return [Thing("element", *span) for span in items_of(found[0].node)] if found[0].node else []
    if found[0].kind in ("line", "block", "selection", "file"):
        span = extent_of(resolve(Target("block"), step)) if found[0].kind == "line" else found[0].span
        return resolve(Target("line"), step.selecting(*span))
    return siblings(step.document, found[0])


def _sort_key(document: Document, thing: Thing) -> tuple[bool, float, str]:
    """An import from `__future__` must stay first."""
    text = document.text[slice(*(thing.name or thing.span))]
    number = float(text) if text.removeprefix("-").replace(".", "", 1).isdecimal() else math.inf
    return not (thing.node and thing.node.type.startswith("future")), number, text.casefold()


def _lines_between(document: Document, earlier: Thing, later: Thing) -> int:
    return document.line_number(later.start) - document.line_number(earlier.end)


def _family(document: Document, thing: Thing) -> list[Span] | None:
    """What a thing can trade places with; None if it has no such place and moves by lines."""
    node: Node | None = thing.node
    if node is None or thing.kind in ("modifier", "decorator", "catch", "else_if"):
        return [other.extent for other in siblings(document, thing)]
    if is_item(thing) or thing.kind == "case":
        end = end_of_real_text(document, thing.start)
        return [span for span in items_of(node.parent) if span.end <= end] if node.parent else None
    for statement in around(document, "statement", thing.start):
        if statement.start == thing.start and thing.kind != "comment":
            return (
                [other.span for other in siblings(document, statement)] if statement.end <= thing.extent.end else None
            )
    return None if stands_alone(document, thing.extent) else [other.extent for other in siblings(document, thing)]


def _exchanged(moved: Span, other: Span, step: Step) -> Step:
    """The selection follows what is moved, so that the command can be repeated."""
    document = step.document
    edits = [Edit(*moved, document.text[slice(*other)]), Edit(*other, document.text[slice(*moved)])]
    distance = other.end - moved.end if other.start > moved.start else other.start - moved.start
    start, end = document.selection
    if not moved.start <= start <= end <= moved.end + 1:
        start = end = moved.start + len(document.indentation_at(moved.start)) * (moved == full_lines(document, moved))
    return step.edited(edits, Span(start + distance, min(end + distance, len(document.text))))
