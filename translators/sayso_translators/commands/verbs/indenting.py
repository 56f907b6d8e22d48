"""Verbs that change how lines begin: indentation and comment marks."""

import re
from collections.abc import Iterable

from sayso_translators import dictation
from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.targets import resolve
from sayso_translators.commands.values import Command
from sayso_translators.core.document import Document, Edit, Span, shifted
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.structure import Thing, things
from sayso_translators.structure.lines import full_lines, trimmed
from sayso_translators.structure.margins import lines_in_strings
from sayso_translators.structure.removal import filler
from sayso_translators.structure.statements import extent_of, whole_statements

NEAR = 5
"""In lines."""
MARKUP_COMMENT = "{/*", "*/}"


@verb
def indent(command: Command, step: Step) -> Step:
    """`count` is the number of levels, and negative for outwards."""
    document, found, edits = step.document, _meant(command, step), []
    unit, fixed = style_of(document).indent, lines_in_strings(document, extent_of(found))
    for line in _lines(document, found):
        margin = document.indentation_at(line.start)
        if line.start in fixed:
            continue
        if command.count > 0:
            edits.append(Edit(line.start, line.start, unit * command.count))
        elif margin:
            width = -command.count * (1 if margin[0] == "\t" else len(unit))
            edits.append(Edit(line.start, line.start + min(len(margin), width), ""))
    return _edited(edits, step)


@verb
def comment_out(command: Command, step: Step) -> Step:
    document, found = step.document, _meant(command, step)
    lines = _lines(document, found)
    code = trimmed(document.text, Span(lines[0].start, lines[-1].end))
    opener, closer = _marks(document, code.start)
    if closer:
        return _edited([Edit(code.start, code.start, f"{opener} "), Edit(code.end, code.end, f" {closer}")], step)
    margin = min(len(document.indentation_at(line.start)) for line in lines)
    edits = [Edit(line.start + margin, line.start + margin, f"{opener} ") for line in lines]
    if found[0].node and (stand_in := filler(document, extent_of(found), found[0].kind)):
        line = style_of(document).newline + document.indentation_at(code.start) + stand_in.text
        edits.append(Edit(lines[-1].end, lines[-1].end, line))
    return _edited(edits, step)


@verb
def uncomment(command: Command, step: Step) -> Step:
    document = step.document
    lines = _commented_line(command, step) or _lines(document, resolve(command.target, step))
    if not any(_is_commented(document, line) for line in lines) and not (command.target and command.target.index):
        lines = _only_comment_near(document) or lines
    code = trimmed(document.text, Span(lines[0].start, lines[-1].end))
    opener, closer = map(re.escape, _marks(document, code.start))
    if closer:
        match = re.compile(rf"({opener} ?).*?( ?{closer})", re.DOTALL).fullmatch(document.text, *code)
        marks = [match.span(1), match.span(2)] if match else []
    else:
        matches = (re.compile(rf"[ \t]*({opener} ?)").match(document.text, *line) for line in lines)
        marks = [match.span(1) for match in matches if match]
    if not marks:
        raise CommandError("There is no comment mark there.")
    return _edited([Edit(*mark, "") for mark in marks], step)


def _meant(command: Command, step: Step) -> list[Thing]:
    return whole_statements(step.document, resolve(command.target, step))


def _commented_line(command: Command, step: Step) -> list[Span]:
    """The nearest that has the target's words. Code in a comment is no call or statement to the parser."""
    document, target = step.document, command.target
    matches = dictation.locate(target.name, document) if target and target.name and not target.until else []
    lines = [document.line_at(match.start) for match in matches]
    commented = [line for line in lines if _is_commented(document, line)]
    return sorted(commented, key=lambda line: abs(line.start - document.cursor))[:1]


def _only_comment_near(document: Document) -> list[Span]:
    """The commented lines around the cursor, if they are all in a row."""
    here = document.line_number(document.cursor)
    near = range(max(here - NEAR, 0), min(here + NEAR + 1, len(document.line_starts)))
    numbers = [number for number in near if _is_commented(document, document.line_span(number))]
    is_one_run = (
        numbers and numbers[-1] - numbers[0] < len(numbers) and abs(numbers[0] - here) < NEAR > abs(numbers[-1] - here)
    )
    return list(map(document.line_span, numbers)) if is_one_run else []


def _is_commented(document: Document, line: Span) -> bool:
    return document.text[slice(*line)].lstrip().startswith(document.language.line_comment or "\0")


def _marks(document: Document, offset: int) -> tuple[str, str]:
    """What opens and closes a comment that begins at an offset."""
    near = things(document, "markup", Span(offset, offset))
    if any(thing.start == offset for thing in near):
        return MARKUP_COMMENT
    if not document.language.line_comment and document.language.comment_pair:
        return document.language.comment_pair
    if not document.language.line_comment:
        raise CommandError("This kind of file has no comments.")
    return document.language.line_comment, ""


def _lines(document: Document, found: Iterable[Thing]) -> list[Span]:
    """Blank lines are left alone, unless there are no others."""
    numbers = set[int]()
    for thing in found:
        start, end = full_lines(document, thing.extent)
        numbers.update(range(document.line_number(start), document.line_number(end) + 1))
    lines = [document.line_span(number) for number in sorted(numbers)]
    return [line for line in lines if document.text[slice(*line)].strip()] or lines


def _edited(edits: list[Edit], step: Step) -> Step:
    start, end = step.document.selection
    if start < end:
        return step.edited(edits)
    cursor = shifted(end, edits) + sum(len(edit.text) for edit in edits if edit.start == end)
    return step.edited(edits, Span(cursor, cursor))
