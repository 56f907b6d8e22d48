"""Makes a function of some statements or of an expression."""

import re

from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.refactoring.templates import dialect_of, filled, template_for
from sayso_translators.refactoring.variables import check_unused, type_of
from sayso_translators.structure import Thing, around, things
from sayso_translators.structure.bindings import homes, is_captured, is_written_to, namesakes, variables_in, within
from sayso_translators.structure.statements import statements_at, with_comments


def extracted_function(document: Document, knowledge: Knowledge, code: Span, is_value: bool, name: str) -> list[Edit]:
    """A method goes after the one that it comes from, and a function before."""
    check_unused(document, name, Span(0, len(document.text)))
    dialect, newline = dialect_of(document.language), style_of(document).newline
    returns = is_value or _returns(document, code)
    inputs, outputs = _flow(document, code)
    outputs = [] if returns else outputs
    if len(outputs) > 1 and not document.language.indented_blocks:
        raise CommandError(f"A function cannot give back both {' and '.join(_names(document, outputs[:2]))}.")
    scope, methods = knowledge.scope_at(document.selecting(code.end)), around(document, "method", code.start)
    methods = methods or around(document, "constructor", code.start)
    types = {each: symbol.type if (symbol := scope.lookup(each)) else "" for each in _names(document, inputs + outputs)}
    names, receiver = _names(document, inputs), dialect.templates.get("receiver", "")
    if methods and receiver and not re.search(rf"\(\s*{receiver}\b", document.text[slice(*methods[0].span)]):
        methods = []
    names = [each for each in names if not methods or each != receiver]
    parameters = [receiver] * bool(methods and receiver) + [_parameter(document, each, types[each]) for each in names]
    results = ", ".join(_names(document, outputs))

    holder = _holder(document, code, methods)
    form = "method" if methods else "function"
    if methods and any(document.text[slice(*each.span)] == "static" for each in within(document, "modifier", holder)):
        form = "static_method"
    end = document.language.terminator
    body = f"return $$body{end}" if is_value else "$$body" + f"\n\treturn {results}{end}" * bool(outputs)
    template = template_for(form, document).replace("$$body", body)
    result = (
        _result_type(document, knowledge, code, is_value, returns, types.get(results)) if "$type" in template else ""
    )
    margin = document.indentation_at(holder.start)
    values = {"name": name, "parameters": ", ".join(parameters), "type": result}
    definition = filled(template, {**values, "body": code}, document, margin)

    call = dialect.templates["method_call"] if methods else "$name($$arguments)"
    if outputs and not document.language.indented_blocks and outputs[0] not in inputs:
        call = template_for("variable", document).replace("$name", results).replace("$$value", call)
    elif not is_value:
        call = ("return " if returns else f"{results} = " * bool(outputs)) + call + end
    use = Edit(*code, filled(call, {**values, "arguments": ", ".join(names)}, document, ""))
    gap = newline * (2 + (document.language.indented_blocks and not methods)) + margin
    if methods:
        return [use, Edit(holder.end, holder.end, gap + definition)]
    return [Edit(holder.start, holder.start, definition + gap), use]


def _returns(document: Document, code: Span) -> bool:
    """Whether the statements end by returning. Any other way out cannot be taken along."""
    if re.search(r"\b(yield|await|nonlocal|global|super)\b", document.text[slice(*code)]):
        raise CommandError("That code depends on the function that it is in.")
    for kind, holder in (("break", "loop"), ("continue", "loop"), ("return", "function")):
        jumps = within(document, kind, code)
        leaving = [
            jump for jump in jumps if not any(each.start >= code.start for each in around(document, holder, jump.start))
        ]
        if leaving and kind == "return" and leaving[-1].start == statements_at(document, code)[-1].start:
            return True
        if leaving:
            raise CommandError(f"The {kind} in it would no longer leave the same {holder}.")
    return False


def _flow(document: Document, code: Span) -> tuple[list[Span], list[Span]]:
    """The first place of each local that the code needs, and of each that it changes for the code after it."""
    inputs, outputs = [], []
    loops = [loop.span for loop in around(document, "loop", code.start) if loop.start < code.start]
    reach = loops[-1] if loops else code
    firsts = {document.text[slice(*place)]: place for place in reversed(variables_in(document, code))}
    for first in sorted(firsts.values()):
        found = homes(document, namesakes(document, first))
        home, places = found[first], [place for place in found if found[place] == found[first]]
        own = [place for place in places if code.start <= place.start < code.end]
        is_changed = any(is_written_to(document, place) for place in own)
        if (home is None and not is_changed) or (
            home and (home.start >= code.start or is_captured(document, "members", home.span))
        ):
            continue
        if home is None and around(document, "function", code.start):
            raise CommandError(f"That code changes {document.text[slice(*first)]}, which is not its function's own.")
        earlier = [
            place for place in places if place.start < max(code.start, reach.end * bool(loops)) and place not in own
        ]
        is_needed = any(is_written_to(document, place) for place in earlier) and not _is_set_first(document, code, own)
        inputs += [first] * is_needed
        is_read_later = any(place.start >= reach.start and place not in own for place in places) or (
            loops and is_needed
        )
        outputs += [first] * bool(is_changed and is_read_later)
    return inputs, outputs


def _is_set_first(document: Document, code: Span, places: list[Span]) -> bool:
    """Whether a variable gets a new value before anything can read the old one. A declared one must be passed on."""
    statement = statements_at(document, places[0])[0]
    is_assigned = statement.start == places[0].start and re.compile(r"\s*=[^=]").match(document.text, places[0].end)
    is_alone = not any(place.start < statement.end for place in places[1:])
    return bool(
        document.language.indented_blocks and is_assigned and is_alone and statement in statements_at(document, code)
    )


def _holder(document: Document, code: Span, methods: list[Thing]) -> Span:
    statements = around(document, "statement", (methods[0].span if methods else code).start)
    return with_comments(document, statements[0 if methods else -1].span)


def _parameter(document: Document, name: str, type_name: str) -> str:
    template = template_for("parameter", document)
    if not type_name and template.startswith("$$type"):
        raise CommandError(f"Sayso cannot tell the type of {name}.")
    return filled(template, {"name": name, "type": type_name}, document, "") if type_name else name


def _result_type(
    document: Document, knowledge: Knowledge, code: Span, is_value: bool, returns: bool, output: str | None
) -> str:
    if is_value:
        result = type_of(document, knowledge, code)
    elif returns:
        function = around(document, "function", code.start)[0]
        declared = [thing for thing in things(document, "return_type", function.span) if thing.start >= function.start]
        result = document.text[slice(*declared[0].span)] if declared else ""
    else:
        result = "void" if output is None else output
    if result in ("", dialect_of(document.language).templates.get("inferred_type")):
        raise CommandError("Sayso cannot tell what type the function would return.")
    return result


def _names(document: Document, places: list[Span]) -> list[str]:
    return [document.text[slice(*place)] for place in places]
