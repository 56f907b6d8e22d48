"""Verbs that delete, copy and put back. Whole lines travel with their line break, which is how they are known."""

import re
from dataclasses import replace

from sayso_translators import placing
from sayso_translators.commands.parsing import CONNECTIVES
from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.targets import extent_of, resolve, stretch
from sayso_translators.commands.values import Command, Target
from sayso_translators.core.actions import Copy
from sayso_translators.core.document import Document, Edit, Span, shifted
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.structure import Thing, things
from sayso_translators.structure.lines import blank_lines_beside, full_lines, margin_of, reindented, stands_alone
from sayso_translators.structure.lists import is_item, separator_at
from sayso_translators.structure.removal import removal

DEFINITIONS = frozenset(("function", "method", "constructor", "class", "interface", "enum", "block"))
CODE_IS_LIKELIER = 10.0


@verb
def delete(command: Command, step: Step) -> Step:
    target, document = command.target, step.document
    found = stretch(target, step)
    if target in (None, Target("that")) and found[0].kind not in ("selection", "written"):
        raise CommandError('Say what to delete, such as "delete line".')
    on_empty_line = not document.text[slice(*document.line_at(document.cursor))].strip()
    if target and target.loose and on_empty_line and not CONNECTIVES.isdisjoint(target.name):
        step = step.costing(CODE_IS_LIKELIER)  # On an empty line, "delete rows sub zero" is a statement.
    return _removed(found, step)


@verb
def backspace(command: Command, step: Step) -> Step:
    selected = step.document.selection.start < step.document.selection.end
    return _removed(resolve(None if selected else Target("character", step=-1, count=command.count), step), step)


@verb
def copy(command: Command, step: Step) -> Step:
    return _copied(stretch(command.target, step), step)


@verb
def cut(command: Command, step: Step) -> Step:
    found = stretch(command.target, step)
    return _removed(found, _copied(found, step))


@verb
def paste(command: Command, step: Step) -> Step:
    text, document = step.situation.clipboard, step.document
    if not text:
        raise CommandError("The clipboard is empty.")
    if command.option == "here":
        edit = _put(document, text, [Thing("selection", *(step.situation.pointer or document.selection))], "")
    elif command.target:
        edit = _put(document, text, resolve(command.target, step, moving=True), command.option)
    elif command.option:
        edit = _put_lines(document, text, document.selection, command.option)
    else:
        edit = _put(document, text, [Thing("selection", *document.selection)], "")
    return step.edited([edit], _end_of(edit, edit.start))


@verb
def move(command: Command, step: Step) -> Step:
    document, found = step.document, resolve(command.target, step)
    places = resolve(command.other, step, moving=True)
    if places[0].node and found[0].node and _is_lines(document, found) != _is_lines(document, places):
        raise CommandError("One of those has its lines to itself and the other has not, so it would not fit.")
    side = command.option or ("after" if places[0].start > found[0].start else "before")
    insertion = _put(document, _text_of(document, found), places, side)
    edits = removal(document, found)
    start, end = extent_of(found)
    if start <= places[0].start < end or any(e.start < insertion.end and insertion.start < e.end for e in edits):
        raise CommandError("It cannot be moved into itself.")
    step = step.edited([*edits, insertion], _end_of(insertion, shifted(insertion.start, edits)))
    if found[0].node and _is_broken(step.document) and not _is_broken(document):
        raise CommandError("The language does not allow it there.")
    return step


def _is_broken(document: Document) -> bool:
    return document.tree is not None and document.tree.root_node.has_error


@verb
def enclose(command: Command, step: Step) -> Step:
    """Makes some lines the body of a new block: "surround with if ready"."""
    document = step.document
    lines = full_lines(document, extent_of(resolve(command.target, step)))
    margin, text = document.indentation_at(lines.start), document.text[slice(*lines)]
    cursor = lines.start + len(margin)
    emptied = document.edited([Edit(*lines, margin)], Span(cursor, cursor))
    words = ("try", "catch") if command.words == ("try",) else command.words
    readings = placing.dictate(words, emptied, step.knowledge.scope_at(emptied))
    if not readings or readings[0].failure or len(readings[0].document.line_starts) <= len(emptied.line_starts):
        raise CommandError(f'"{" ".join(command.words)}" does not open a block.')
    block = readings[0].document
    top, added = block.line_number(cursor), len(block.line_starts) - len(emptied.line_starts)
    below = map(block.line_span, range(top + 1, top + added + 1))
    body = next((line for line in below if block.text[slice(*line)].strip() in ("", block.language.empty_body)), None)
    edit = _put_lines(block, text, body or block.selection, "")
    selection = block.selection if block.cursor < edit.start else _end_of(edit, edit.start)
    return step.showing(block.edited([edit], selection)).remembering(progress=readings[0].progress)


@verb
def duplicate(command: Command, step: Step) -> Step:
    document, found = step.document, resolve(command.target, step)
    span, newline = extent_of(found), style_of(document).newline
    if _is_lines(document, found):
        span = full_lines(document, span)
        joint = newline + _gap(document, found)
    else:
        joint = _joint(document, found[0])
    edit = Edit(span.end, span.end, joint + document.text[slice(*span)])
    cursor = document.cursor if span.start <= document.cursor <= span.end else found[0].start
    cursor += 0 if command.option == "before" else len(edit.text)
    return step.edited([edit], Span(cursor, cursor))


def _removed(found: list[Thing], step: Step) -> Step:
    edits = removal(step.document, found)
    last = edits[-1]
    document = step.document.edited(edits)
    cursor = shifted(last.start, edits[:-1]) + len(last.text)
    if step.document.text.endswith(("\n", "\r"), last.start, last.end) and cursor == document.line_at(cursor).start:
        cursor += len(document.indentation_at(cursor))
    return step.showing(document.selecting(cursor)).risky()


def _copied(found: list[Thing], step: Step) -> Step:
    text = _text_of(step.document, found)
    if not text:
        raise CommandError("There is nothing to copy there.")
    return replace(step, situation=replace(step.situation, clipboard=text)).doing(Copy(text))


def _is_lines(document: Document, found: list[Thing]) -> bool:
    first = found[0]
    if first.kind == "line":
        return True
    return bool(first.node or first.kind == "block") and not is_item(first) and stands_alone(document, extent_of(found))


def _gap(document: Document, found: list[Thing]) -> str:
    """The blank lines that set a definition apart from the next."""
    if found[0].kind not in DEFINITIONS:
        return ""
    lines = full_lines(document, extent_of(found))
    return style_of(document).newline * max(1, *(blank_lines_beside(document, lines, side) for side in (-1, 1)))


def _text_of(document: Document, found: list[Thing]) -> str:
    if _is_lines(document, found):
        return document.text[slice(*full_lines(document, extent_of(found)))] + style_of(document).newline
    return document.text[slice(*extent_of(found))]


def _put(document: Document, text: str, places: list[Thing], side: str) -> Edit:
    """Puts text before or after some things, or with no side in their place."""
    span = extent_of(places)
    if span.start == span.end and places[0].kind != "line":
        side = ""
    if side and is_item(places[0]):
        return _beside(span, side, text.strip(), _joint(document, places[0]))
    if (side and _is_lines(document, places)) or (text.endswith("\n") and (side or span.start == span.end)):
        edit, gap = _put_lines(document, text, span, side), _gap(document, places)
        return edit._replace(text=edit.text + gap if side == "before" else gap + edit.text)
    if side:
        return _beside(span, side, text, _joint(document, places[0]))
    newline = style_of(document).newline
    if text.endswith("\n") and document.line_at(span.end).start != span.end:
        return Edit(*span, reindented(_chomped(text), document.indentation_at(span.start), newline).lstrip())
    return Edit(*span, re.sub(r"\r?\n", newline, text))


def _beside(span: Span, side: str, text: str, joint: str) -> Edit:
    return Edit(span.start, span.start, text + joint) if side == "before" else Edit(span.end, span.end, joint + text)


def _joint(document: Document, thing: Thing) -> str:
    """What stands between a thing and another like it on the same line."""
    if is_item(thing):
        return separator_at(document, thing.span)
    if thing.kind == "statement" and document.language.indented_blocks:
        return "; "
    return " " if thing.node or thing.kind in ("word", "term", "sentence", "phrase") else ""


def _put_lines(document: Document, text: str, span: Span, side: str) -> Edit:
    style, lines, text = style_of(document), full_lines(document, span), _chomped(text)
    here, margin = document.text[slice(*lines)], document.indentation_at(lines.start)
    if here.strip() in ("", document.language.empty_body) and (not side or here.strip()):
        return Edit(*lines, reindented(text, margin if here else margin_of(text), style.newline))
    if side == "before":
        margin += style.indent * here.lstrip().startswith("}")
        return Edit(lines.start, lines.start, reindented(text, margin, style.newline) + style.newline)
    opened = [body for body in things(document, "body", lines) if _opens(document, lines, body)]
    if opened and document.text[slice(*opened[0].span)] == document.language.empty_body != "":
        return _put_lines(document, text, opened[0].span, "")
    margin += style.indent * bool(opened)
    return Edit(lines.end, lines.end, style.newline + reindented(text, margin, style.newline))


def _opens(document: Document, lines: Span, body: Thing) -> bool:
    """Whether a body begins right after some lines."""
    node = body.node
    if node is None or node.end_byte <= lines.end:
        return False
    if not document.language.indented_blocks:
        return document.line_at(lines.end).start <= node.start_byte < lines.end
    return body.start > lines.end and not document.text[lines.end : body.start].strip()


def _chomped(text: str) -> str:
    return text.removesuffix("\n").removesuffix("\r")


def _end_of(edit: Edit, start: int) -> Span:
    end = start + len(edit.text.rstrip("\r\n"))
    return Span(end, end)
