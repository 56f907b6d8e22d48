"""Verbs that change how lines begin: indentation and comment marks."""

import re

from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.targets import resolve
from sayso_translators.commands.values import Command
from sayso_translators.core.document import Edit, Span, shifted
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.structure.lines import full_lines


@verb
def indent(command: Command, step: Step) -> Step:
    document, edits = step.document, []
    unit = style_of(document).indent
    for line in _lines(command, step):
        margin = document.indentation_at(line.start)
        if command.count > 0:
            edits.append(Edit(line.start, line.start, unit))
        elif margin:
            edits.append(Edit(line.start, line.start + (1 if margin[0] == "\t" else min(len(margin), len(unit))), ""))
    return _edited(edits, step)


@verb
def comment_out(command: Command, step: Step) -> Step:
    document, lines = step.document, _lines(command, step)
    margin = min(len(document.indentation_at(line.start)) for line in lines)
    return _edited([Edit(line.start + margin, line.start + margin, _marker(step) + " ") for line in lines], step)


@verb
def uncomment(command: Command, step: Step) -> Step:
    mark = re.compile(rf"[ \t]*({re.escape(_marker(step))} ?)")
    matches = (mark.match(step.document.text, *line) for line in _lines(command, step))
    edits = [Edit(*match.span(1), "") for match in matches if match]
    if not edits:
        raise CommandError("There is no comment mark there.")
    return _edited(edits, step)


def _marker(step: Step) -> str:
    if not step.document.language.line_comment:
        raise CommandError("This kind of file has no comments.")
    return step.document.language.line_comment


def _lines(command: Command, step: Step) -> list[Span]:
    """Blank lines are left alone, unless there are no others."""
    document, numbers = step.document, set[int]()
    for thing in resolve(command.target, step):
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
