"""Verbs that go on with a list or a chain of calls on a new line."""

from sayso_translators import placing
from sayso_translators.commands.step import NotNow, Step, verb
from sayso_translators.commands.values import Command
from sayso_translators.core.document import Edit, Span, changed_stretch
from sayso_translators.core.style import style_of
from sayso_translators.structure.validity import breaks_syntax


@verb
def comma_and_newline(command: Command, step: Step) -> Step:
    document = step.document
    end = document.cursor + 1
    return step.showing(placing.newline(document.edited([Edit(*document.selection, ",")], Span(end, end))))


@verb
def chain_below(command: Command, step: Step) -> Step:
    document, style = step.document, style_of(step.document)
    readings = placing.dictate(("dot", *command.words), document, step.scope)
    if not readings or readings[0].failure:
        raise NotNow
    chained = readings[0].document
    dot = chained.text.find(".", max(changed_stretch(document.text, chained.text).start - 1, 0), chained.cursor)
    if dot < 0:
        raise NotNow
    goes_on = chained.text[slice(*chained.line_at(dot))].lstrip().startswith(".")
    margin = chained.indentation_at(dot) + ("" if goes_on else style.indent)
    broken = chained.edited([Edit(dot, dot, style.newline + margin)])
    if breaks_syntax(chained, broken):
        raise NotNow
    return step.showing(broken)
