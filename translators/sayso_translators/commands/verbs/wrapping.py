"""Verbs that put code inside a block, or take it out."""

from sayso_translators import placing
from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.targets import resolve
from sayso_translators.commands.values import Command
from sayso_translators.core.document import Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.refactoring.putting import put_lines
from sayso_translators.structure.lines import full_lines
from sayso_translators.structure.statements import extent_of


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
    edit = put_lines(block, text, body or block.selection, "")
    end = edit.start + len(edit.text)
    selection = block.selection if block.cursor < edit.start else Span(end, end)
    return step.showing(block.edited([edit], selection)).remembering(progress=readings[0].progress)
