"""Verbs that change the shape of code and keep its meaning. The `refactoring` package does the work."""

from collections.abc import Iterable

from sayso_translators import dictation
from sayso_translators.commands.guarding import structural
from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.targets import resolve
from sayso_translators.commands.values import Command
from sayso_translators.commands.verbs.renaming import spoken_name
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Edit, Span, shifted
from sayso_translators.core.errors import CommandError
from sayso_translators.placing.items import add_item
from sayso_translators.refactoring import functions, variables
from sayso_translators.refactoring.conflicts import conflicts_in
from sayso_translators.refactoring.rewriting import negated, rewritten
from sayso_translators.refactoring.signatures import Signature
from sayso_translators.refactoring.strings import interpolated
from sayso_translators.refactoring.templates import bracketed
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import parts_of, styled
from sayso_translators.speech.wording import phrase_table
from sayso_translators.structure import Thing, around, things
from sayso_translators.structure.bindings import is_captured, variables_in, within
from sayso_translators.structure.lines import full_lines, has_selection, trimmed
from sayso_translators.structure.statements import extent_of, statements_at


def focus_of(command: Command, step: Step) -> Span:
    """What was named, or else the selection or the cursor."""
    if command.target is None or command.target.kind in ("this", "that"):
        return step.document.selection
    return extent_of(resolve(command.target, step))


def changed(step: Step, edits: Iterable[Edit]) -> Step:
    """With the cursor after the edit that is nearest to it."""
    edits = sorted(edits)
    nearest = min(edits, key=lambda edit: max(edit.start - step.document.cursor, step.document.cursor - edit.end))
    end = shifted(nearest.start, edits) + len(nearest.text)
    after = step.edited(edits, Span(end, end))
    if after.document.text == step.document.text:
        raise CommandError("It is like that already.")
    return after


def new_name(words: Words, role: str, step: Step) -> str:
    if not words:
        raise CommandError(f'Say its name too, as in "extract {role} called total".')
    name, style = spoken_name(words, step), step.document.language.naming.get(role)
    return (
        name[: len(name) - len(name.lstrip("_"))] + styled(parts_of(name), style) if style and name.isascii() else name
    )


@verb
@structural
def rewrite(command: Command, step: Step) -> Step:
    """`option` names the rewrites to try."""
    focus, names = focus_of(command, step), command.option.split(",")
    name = new_name(command.words, "variable", step) if command.words else ""
    for each in names:
        if edit := rewritten(each, step.document, step.scope, focus, name):
            return changed(step, [edit])
    raise CommandError(f"There is no {phrase_table('cues.needed_forms')[names[0],]} here.")


@verb
@structural
def negate(command: Command, step: Step) -> Step:
    document, focus = step.document, focus_of(command, step)
    if not is_captured(document, "operand", focus):
        focus = _condition_at(document, trimmed(document.text, document.line_at(focus.start)))
    return changed(step, [Edit(*focus, bracketed(document, focus, negated(document, focus)))])


def _condition_at(document: Document, line: Span) -> Span:
    """The one on a line, or else that of the innermost block around it, or else the value that the line gives."""
    conditions = [each for each in things(document, "condition", line) if each.owner and each.owner.start < line.end]
    on_line = [each for each in conditions if line.start <= each.start < line.end]
    if not (found := on_line or conditions[-1:] or values_given(document, line)):
        raise CommandError("There is no condition here.")
    return found[0].span


def values_given(document: Document, line: Span) -> list[Thing]:
    """What a line returns or assigns."""
    return [each for kind in ("return_value", "assignment_value") for each in within(document, kind, line)]


@verb
@structural
def interpolate(command: Command, step: Step) -> Step:
    return changed(step, [interpolated(step.document, full_lines(step.document, focus_of(command, step)))])


@verb
@structural
def extract(command: Command, step: Step) -> Step:
    """`option` is what to make of the code: a variable, a constant or a function."""
    document, focus = step.document, trimmed(step.document.text, focus_of(command, step))
    name = new_name(command.words, command.option, step)
    if command.option == "function":
        statements = statements_at(document, focus)
        if not statements:
            raise CommandError("There is no code there.")
        is_value = focus.start < focus.end and focus.start > statements[0].start
        code = variables.expression_at(document, focus) if is_value else extent_of(statements)
        return changed(step, functions.extracted_function(document, step.knowledge, code, is_value, name))
    is_about_line = command.option == "variable" and not (command.target and command.target.name)
    if is_about_line and (call := variables.lone_call(document, focus)):
        type_name = command.extra("type") or variables.type_of(document, step.knowledge, call)
        return changed(step, [variables.stored(document, call, name, type_name)])
    if command.target and command.target.kind == "line" and not has_selection(document):
        step = step.costing(weight("cues.whole_line_as_value"))
    value = variables.expression_at(document, focus)
    type_name = command.extra("type") or variables.type_of(document, step.knowledge, value)
    make = variables.extracted_constant if command.option == "constant" else variables.extracted
    return changed(step, make(document, value, name, type_name, bool(command.extra("all"))))


@verb
@structural
def inline(command: Command, step: Step) -> Step:
    """Of the variable that is named or touched, or else of the one that the line assigns or returns."""
    document, focus = step.document, focus_of(command, step)
    line = full_lines(document, focus)
    names = variables_in(document, line)
    touched = [place for place in names if place.start <= focus.start and focus.end <= place.end]
    candidates = (
        touched if focus in touched else [each.span for each in within(document, "local", line)][:1] + touched + names
    )
    obstacles = []
    for place in candidates:
        try:
            return changed(step, variables.inlined(document, place))
        except CommandError as obstacle:
            obstacles.append(obstacle)
            if is_captured(document, "local", place):
                break
    raise obstacles[0] if obstacles else CommandError("There is no variable there.")


@verb
@structural
def remove_parameter(command: Command, step: Step) -> Step:
    start = focus_of(command, step).start
    signature = Signature(step.document, step.scope, start)
    if (index := signature.index_at(start)) is None:
        raise CommandError("That is not a parameter.")
    return step.showing(signature.without(index)).risky()


@verb
@structural
def add_parameter(command: Command, step: Step) -> Step:
    """`phrase` is the argument that the calls pass for it."""
    functions_here = around(step.document, "function", step.document.cursor)
    lists = within(step.document, "parameter_list", functions_here[0].span) if functions_here else []
    values = dictation.read_code(command.phrase, step.document, step.scope, {"expression": 0})
    readings = add_item("parameter", command.words, step.document.selecting(lists[0].end), step.scope) if lists else []
    if not readings or not values:
        raise CommandError("Say the parameter and the value to pass, with the cursor in the function.")
    step = step.showing(min(readings, key=lambda placed: placed.cost).document)
    signature = Signature(step.document, step.scope, step.document.cursor)
    index = signature.index_at(step.document.cursor)
    return step.showing(
        signature.passing(len(signature.parameters) - 1 if index is None else index, values[0].parts[0].text)
    )


@verb
def resolve_conflict(command: Command, step: Step) -> Step:
    """Of the conflict at the cursor, or the only one."""
    document, conflicts = step.document, conflicts_in(step.document)
    here = [each for each in conflicts if each.start() <= document.cursor < each.end() or len(conflicts) == 1]
    if not here:
        raise CommandError('The cursor is in no conflict. Say "next conflict".')
    sides = ("current", "incoming") if command.option == "both" else (command.option,)
    start, end = here[0].span()
    return step.edited([Edit(start, end, "".join(here[0][side] for side in sides))], Span(start, start)).risky()


@verb
def go_to_conflict(command: Command, step: Step) -> Step:
    """Goes round the ends of the file."""
    starts = [conflict.start() for conflict in conflicts_in(step.document)][:: command.direction]
    return step.selecting(next((at for at in starts if (at - step.document.cursor) * command.direction > 0), starts[0]))
