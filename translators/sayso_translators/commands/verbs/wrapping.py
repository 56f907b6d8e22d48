"""Verbs that put code inside a block, or take it out."""

import re
from dataclasses import replace

from sayso_translators import dictation, placing
from sayso_translators.commands.guarding import structural
from sayso_translators.commands.step import NotNow, Step, verb
from sayso_translators.commands.targets import resolve
from sayso_translators.commands.values import Command
from sayso_translators.commands.verbs.refactoring import changed, focus_of, rewrite, values_given
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.dictation.fragment import HOLE
from sayso_translators.refactoring.blocks import block_at, unwrapped
from sayso_translators.refactoring.putting import put_lines
from sayso_translators.refactoring.templates import bracketed, dialect_of, filled, template_for
from sayso_translators.refactoring.variables import expression_at
from sayso_translators.scoring.weights import weight
from sayso_translators.structure import around
from sayso_translators.structure.bindings import is_captured, within
from sayso_translators.structure.lines import full_lines, trimmed
from sayso_translators.structure.statements import extent_of, statements_at, whole_statements

CODE_SHARE = 3
"""Words that were announced as code are surely code, so only one part in this of their cost counts."""


@verb
@structural
def enclose(command: Command, step: Step) -> Step:
    """Makes some lines the body of a new block: "surround with if ready"."""
    document = step.document
    if command.words[0] == "try" and command.words[2:]:
        raise NotNow  # Its cues tell the exception from the handler.
    lines = _lines_of(command, step)
    margin, text = document.indentation_at(lines.start), document.text[slice(*lines)]
    cursor = lines.start + len(margin)
    emptied = document.edited([Edit(*lines, margin)], Span(cursor, cursor))
    words = ("try", "catch") if command.words == ("try",) else command.words
    words = (*command.extra("opener", "").split(), *words, *command.extra("ending", "").replace("_", " ").split())
    readings = placing.dictate(words, emptied, step.knowledge.scope_at(emptied))
    if not readings or readings[0].failure or len(readings[0].document.line_starts) <= len(emptied.line_starts):
        if command.extra("opener"):
            raise NotNow  # Other words of the request may be the header.
        raise CommandError(f'"{" ".join(command.words)}" does not open a block.')
    block = readings[0].document
    top, added = block.line_number(cursor), len(block.line_starts) - len(emptied.line_starts)
    below = map(block.line_span, range(top + 1, top + added + 1))
    body = next((line for line in below if block.text[slice(*line)].strip() in ("", block.language.empty_body)), None)
    edit = put_lines(block, text, body or block.selection, "")
    end = edit.start + len(edit.text)
    selection = block.selection if block.cursor < edit.start else Span(end, end)
    step = step.showing(block.edited([edit], selection)).costing(readings[0].cost / CODE_SHARE)
    return step.remembering(progress=readings[0].progress)


@verb
@structural
def as_condition(command: Command, step: Step) -> Step:
    """Makes a statement the test of a new, empty block. `option` is the block's keyword."""
    document = step.document
    found = statements_at(document, full_lines(document, focus_of(command, step)))
    code = document.text[slice(*extent_of(found))].removesuffix(document.language.terminator) if found else ""
    if len(found) != 1 or not _is_test(document, test := Span(found[0].start, found[0].start + len(code))):
        raise CommandError("Only a call or another value can become a condition.")
    template = template_for(command.option, document)
    text = filled(template, {"test": test, "body": HOLE}, document, document.indentation_at(test.start))
    cursor = test.start + text.rindex(HOLE)
    return step.edited([Edit(*found[0].span, text.replace(HOLE, document.language.empty_body))], Span(cursor, cursor))


def _is_test(document: Document, span: Span) -> bool:
    is_value = any(is_captured(document, kind, span) for kind in ("call", "operand"))
    return is_value and not any(each.start == span.start for each in within(document, "assignment", span))


@verb
@structural
def enclose_in_try(command: Command, step: Step) -> Step:
    """`words` are what to catch, and `phrase` is the code of the handler or of the `finally`."""
    document, is_finally = step.document, command.option == "finally"
    code = trimmed(document.text, _lines_of(command, step))
    template, cost = template_for("try", document), float(0)
    if command.words:
        clause, cost = _catch_clause(command.words, step)
        template += clause.replace(HOLE, document.language.empty_body if is_finally else "$$handler")
    if is_finally or not command.words:
        template += template_for("finally" if is_finally else "catch", document)
    text = filled(template, {"body": code, "handler": HOLE}, document, document.indentation_at(code.start))
    cursor = code.start + text.rindex(HOLE)
    text = text.replace(HOLE, "" if command.phrase else document.language.empty_body)
    step = step.edited([Edit(*code, text)], Span(cursor, cursor)).costing(cost / CODE_SHARE)
    if not command.phrase:
        return step
    readings = placing.dictate(command.phrase, step.document, step.scope)
    if not readings or readings[0].failure or readings[0].goes_on:
        raise NotNow
    return step.showing(readings[0].document).costing(readings[0].cost / CODE_SHARE)


@verb
@structural
def enclose_in_call(command: Command, step: Step) -> Step:
    document = step.document
    value = _value_meant(command, step)
    callees = dictation.read_code(command.words, document, step.scope, {"expression": 0})
    names = [(each.cost, each.parts[0].text.removesuffix("()")) for each in callees]
    cost, name = next((pair for pair in names if re.fullmatch(r"(new )?[\w.]+", pair[1])), (0, ""))
    if not step.scope.has_heard_of(name.removeprefix("new ").partition(".")[0]):
        step = step.costing(weight("cues.unknown_callee"))
    if not name:
        raise NotNow
    return changed(step, [Edit(*value, f"{name}({document.text[slice(*value)]})")]).costing(cost / CODE_SHARE)


@verb
@structural
def cast(command: Command, step: Step) -> Step:
    document, name = step.document, command.extra("type")
    value = _value_meant(command, step)
    casts = dialect_of(document.language).casts
    if name not in casts:
        raise CommandError(f"Sayso cannot convert a value to {name} in this language.")
    return changed(
        step, [Edit(*value, bracketed(document, value, filled(casts[name], {"value": value}, document, "")))]
    )


@verb
@structural
def parenthesize(command: Command, step: Step) -> Step:
    document, focus = step.document, focus_of(command, step)
    span = focus if focus.start < focus.end else expression_at(document, focus)
    if not any(thing.start == span.start for thing in around(document, "operand", span.start)):
        raise NotNow
    if is_captured(document, "operand", Span(span.start - 1, span.end + 1)) and document.text[span.start - 1] == "(":
        raise CommandError("It is in parentheses already.")
    return changed(step, [Edit(*span, f"({document.text[slice(*span)]})")])


@verb
@structural
def unwrap_block(command: Command, step: Step) -> Step:
    if command.extra("block") == "else":
        return rewrite(replace(command, option="drop_else"), step)
    block = block_at(step.document, focus_of(command, step), command.extra("block", "any"))
    return changed(step, [unwrapped(step.document, block)]).risky()


def _value_meant(command: Command, step: Step) -> Span:
    """At the end of a line that gives a value, the cursor stands for all of it."""
    document, focus = step.document, focus_of(command, step)
    line = trimmed(document.text, document.line_at(focus.start))
    values = values_given(document, line)
    return expression_at(document, values[0].span if values and focus.start >= line.end else focus, plain=True)


def _lines_of(command: Command, step: Step) -> Span:
    """Whole lines. One that is only a part of a statement stands for all of it."""
    document = step.document
    span = extent_of(whole_statements(document, resolve(command.target, step)))
    statements = statements_at(document, span) if document.text[slice(*span)].strip() else []
    if statements and document.tree and not document.tree.root_node.has_error:
        span = Span(min(span.start, statements[0].start), max(span.end, statements[-1].end))
    return full_lines(document, span)


def _catch_clause(words: Words, step: Step) -> tuple[str, float]:
    """As a template. A language that must name the exception gets `e` if no name was said."""
    for said in (("catch", *words), ("catch", *words, "e")):
        for fragment in dictation.read_code(said, step.document, step.scope, {"statements": 0}):
            if [part.kind for part in fragment.parts] == ["clause"]:
                return template_for("catch", step.document)[0] + fragment.parts[0].text, fragment.cost
    raise NotNow
