"""Gives an expression a name of its own, or puts a variable's value in its place."""

import re

from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.refactoring.meaning import effects_in, function_around, reads_state, runs_once_with
from sayso_translators.refactoring.templates import bracketed, dialect_of, filled, template_for
from sayso_translators.structure import Thing, around, things
from sayso_translators.structure.bindings import (
    homes,
    is_captured,
    is_variable,
    is_written_to,
    namesakes,
    places_of,
    same_variable,
    variables_in,
    within,
)
from sayso_translators.structure.lines import stands_alone, trimmed
from sayso_translators.structure.margins import at_margin
from sayso_translators.structure.removal import removal
from sayso_translators.structure.statements import statements_at, with_comments

_REORDERED = "That would change the order in which things happen, so nothing was changed."


def expression_at(document: Document, focus: Span, plain: bool = False) -> Span:
    """The smallest that is worth a name, or with `plain` any. If there is none, the line's value or condition."""
    focus, statements = trimmed(document.text, focus), statements_at(document, focus)
    for thing in around(document, "operand", focus.start):
        text = document.text[slice(*thing.span)]
        is_callee = document.text.startswith("(", thing.end)
        is_whole = any(each.start == thing.start and each.end <= thing.end + 1 for each in statements)
        is_plain = text.isidentifier() and thing.span != focus and not plain
        if focus.end <= thing.end and not (is_callee or is_whole or is_plain or is_written_to(document, thing.span)):
            return thing.span
    line = document.line_at(focus.start)
    for kind in ("condition", "return_value", "assignment_value", "argument"):
        if found := [thing for thing in things(document, kind, line) if line.start <= thing.start < line.end]:
            return found[0].span
    raise CommandError("There is no expression there.")


def check_unused(document: Document, name: str, region: Span) -> None:
    if any(is_variable(document, place) for place in places_of(document, name, region)):
        raise CommandError(f"{name} already means something here, so nothing was changed.")


def type_of(document: Document, knowledge: Knowledge, value: Span) -> str:
    """As a declaration would name it, by declaring it without a type and asking what that is taken for."""
    dialect, text = dialect_of(document.language), document.text[slice(*value)]
    if known := [name for pattern, name in dialect.literal_types.items() if re.fullmatch(pattern, text, re.DOTALL)]:
        return known[0]
    if "$type" not in template_for("variable", document):
        return ""
    start, unknown = statements_at(document, value)[0].start, dialect.templates.get("inferred_type", "")
    line = filled(template_for("variable", document), {"type": unknown, "name": "_value", "value": text}, document, "")
    trial = document.edited([Edit(start, start, f"{line} ")], Span(start + len(line), start + len(line)))
    symbol = knowledge.scope_at(trial).lookup("_value")
    return (symbol and symbol.type) or unknown


def extracted(document: Document, value: Span, name: str, type_name: str, everywhere: bool) -> list[Edit]:
    """The variable is declared just before the statement."""
    statements = statements_at(document, value)
    if not statements or not stands_alone(document, statements[0].span):
        raise CommandError("There is no line for a variable before that.")
    statement, region = statements[0].span, function_around(document, value)
    check_unused(document, name, region)
    if variables_in(document, value) and not runs_once_with(document, value, statement):
        raise CommandError("That is not worked out exactly once by its statement, so it cannot go before it.")
    if _is_overtaking(document, value, Span(statement.start, value.start)):
        raise CommandError(_REORDERED)
    places = [value]
    if everywhere:
        body = next((body.span for body in around(document, "body", statement.start)), region)
        places = _repeats(document, value, Span(statement.start, body.end))
        _check_stable(document, value, Span(value.end, max(value.end, places[-1].start)), len(places))
    margin = document.indentation_at(statement.start)
    declaration = (
        _declaration("variable", document, value, name, type_name, margin) + style_of(document).newline + margin
    )
    return [
        Edit(statement.start, statement.start, declaration),
        *(Edit(*_bare(document, each), name) for each in places),
    ]


def lone_call(document: Document, focus: Span) -> Span | None:
    """The call that is all of a statement, if the focus is that statement or the cursor is at either end of it."""
    statements = statements_at(document, focus)
    if not statements or any(statements[0].start < edge < statements[0].end for edge in focus):
        return None
    statement = statements[0]
    calls = (call.span for call in things(document, "call", statement.span) if call.start == statement.start)
    return next((call for call in calls if statement.end <= call.end + len(document.language.terminator)), None)


def stored(document: Document, call: Span, name: str, type_name: str) -> Edit:
    """A call whose result was thrown away becomes a declaration."""
    check_unused(document, name, function_around(document, call))
    declaration = _declaration("variable", document, call, name, type_name, document.indentation_at(call.start))
    return Edit(*statements_at(document, call)[0].span, declaration)


def extracted_constant(document: Document, value: Span, name: str, type_name: str, everywhere: bool) -> list[Edit]:
    """It goes after the imports and other constants, or first in the class where a file can have none."""
    whole, newline = Span(0, len(document.text)), style_of(document).newline
    check_unused(document, name, whole)
    for place in variables_in(document, value):
        if homes(document, namesakes(document, place))[place]:
            raise CommandError(f"That depends on {document.text[slice(*place)]}, so it is no constant.")
    holders = around(document, "statement", value.start)
    in_class = "function" not in dialect_of(document.language).templates and len(holders) > 1
    holder = holders[-1 - in_class]
    assert holder.node and holder.node.parent
    fellows = [each for each in things(document, "statement") if each.node and each.node.parent == holder.node.parent]
    used = {document.text[slice(*place)] for place in variables_in(document, value)}
    leading = [each for each in fellows if each.end <= holder.start and _is_preamble(document, each, used)]
    margin = document.indentation_at(holder.start)
    line = _declaration("constant", document, value, name, type_name, margin)
    if leading:
        end = document.line_at(leading[-1].end).end
        edit = Edit(end, end, newline * (1 + is_captured(document, "import", leading[-1].span)) + margin + line)
    else:
        start = with_comments(document, fellows[0].span).start
        edit = Edit(start, start, line + newline * (2 + document.language.indented_blocks) + margin)
    places = _repeats(document, value, Span(edit.end, whole.end)) if everywhere else [value]
    return [edit, *(Edit(*place, name) for place in places)]


def inlined(document: Document, place: Span) -> list[Edit]:
    name, places = document.text[slice(*place)], same_variable(document, place)
    writes = [each for each in places if is_written_to(document, each)]
    statement, value = _definition(document, writes, name)
    uses = [each for each in places if each not in writes]
    if not uses:
        raise CommandError(f"{name} is never used.")
    body = next((body.span for body in around(document, "body", statement.start)), Span(0, len(document.text)))
    if any(use.start < statement.end or use.end > body.end for use in uses) or _is_member(document, writes[0]):
        raise CommandError(f"{name} may be used where it does not have this value.")
    if any(is_captured(document, kind, use) for use in uses for kind in ("shorthand", "exported")):
        raise CommandError(f"The name {name} itself matters to other code.")
    is_repeated = not runs_once_with(document, uses[0], Span(statement.end, body.end))
    loops = [loop.end for loop in around(document, "loop", uses[-1].start) if loop.start > statement.start]
    _check_stable(document, value, Span(statement.end, max([uses[-1].start, *loops])), len(uses) + is_repeated)
    edits = removal(document, [statement])
    for use in uses:
        edits.append(
            Edit(*use, bracketed(document, use, at_margin(document, value, document.indentation_at(use.start))))
        )
    return edits


def _definition(document: Document, writes: list[Span], name: str) -> tuple[Thing, Span]:
    """The one statement that does nothing but give a variable its value, and that value."""
    if len(writes) > 1:
        raise CommandError(f"{name} gets a value more than once, so it cannot be inlined.")
    for statement in statements_at(document, writes[0]) if writes else ():
        for value in within(document, "assignment_value", statement.span):
            is_its_value = re.fullmatch(r"\s*(:[^=]*)?=\s*", document.text[writes[0].end : value.start])
            is_alone = len(within(document, "local", Span(statement.start, value.start))) == 1
            if is_its_value and is_alone and statement.end - value.end <= 1:
                return statement, value.span
    raise CommandError(f"{name} is not simply assigned a value here, so it cannot be inlined.")


def _is_member(document: Document, place: Span) -> bool:
    found = namesakes(document, place)
    home = homes(document, found)[place]
    return bool(home and is_captured(document, "members", home.span)) and not all(
        is_variable(document, each) for each in found
    )


def _check_stable(document: Document, value: Span, between: Span, times: int) -> None:
    """Whether it is all the same if a value is worked out before or after some code, and once or several times."""
    text = document.text[slice(*value)]
    if times > 1 and (effects_in(document, value) or text[0] in "[{"):
        raise CommandError(f"{text} would not be worked out just once, so nothing was changed.")
    own = variables_in(document, value)
    for name in {document.text[slice(*place)] for place in own}:
        for place in places_of(document, name, between):
            statement = statements_at(document, place)[0]
            is_changed = any(
                thing.start == place.start for thing in within(document, "assignment_variable", statement.span)
            )
            if is_variable(document, place) and (
                is_written_to(document, place) or (is_changed and statement.end <= between.end)
            ):
                raise CommandError(f"{name} changes in between, so nothing was changed.")
    if _is_overtaking(document, value, between):
        raise CommandError(_REORDERED)


def _is_overtaking(document: Document, value: Span, other: Span) -> bool:
    """Whether a value and some other code could affect one another. Code that shares no name is taken not to."""
    own, theirs = effects_in(document, value), effects_in(document, other)
    if own and theirs:
        return True
    names = {document.text[slice(*place)] for place in variables_in(document, value) if not _is_called(document, place)}
    touched = [thing.span for thing in theirs] if reads_state(document, value) else []
    touched += [thing.span for thing in within(document, "operand", other) if own and _is_read(document, thing)]
    return any(
        document.text[slice(*place)] in names for span in touched for place in variables_in(document, span)
    ) or any(
        re.match(r"this\b", document.text[slice(*span)]) and "this" in document.text[slice(*value)] for span in touched
    )


def _is_called(document: Document, place: Span) -> bool:
    return document.text.startswith("(", place.end)


def _is_read(document: Document, expression: Thing) -> bool:
    span = expression.span
    is_target = any(thing.start == span.start for thing in things(document, "assignment_variable", span))
    return reads_state(document, span) and not is_target and not document.text.startswith(("(", "."), span.end)


def _repeats(document: Document, value: Span, region: Span) -> list[Span]:
    text = document.text[slice(*value)]
    return [thing.span for thing in within(document, "operand", region) if document.text[slice(*thing.span)] == text]


def _bare(document: Document, value: Span) -> Span:
    """With the brackets that only held it together."""
    outer = Span(value.start - 1, value.end + 1)
    is_grouped = document.text[outer.start] == "(" and is_captured(document, "operand", outer)
    is_condition = any(thing.span == value for thing in things(document, "condition", value))
    return outer if is_grouped and not is_condition and not document.text[outer.start - 1].isalnum() else value


def _declaration(form: str, document: Document, value: Span, name: str, type_name: str, margin: str) -> str:
    template = template_for(form, document)
    is_inferred = type_name == dialect_of(document.language).templates.get("inferred_type")
    if "$type" in template and (not type_name or (is_inferred and form == "constant")):
        raise CommandError('Sayso cannot tell its type. Say it too, as in "an int called total".')
    return filled(template, {"type": type_name, "name": name, "value": value}, document, margin)


def _is_preamble(document: Document, statement: Thing, used: set[str]) -> bool:
    """An import, a docstring, a constant, or what a new constant needs."""
    names = [document.text[slice(*thing.span)] for thing in within(document, "local", statement.span)[:1]]
    is_heading = any(is_captured(document, kind, statement.span) for kind in ("import", "docstring"))
    return is_heading or any(name.isupper() or name in used for name in names)
