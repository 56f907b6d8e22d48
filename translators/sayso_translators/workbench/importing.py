"""Imports for the names that lack one."""

import re
from contextlib import suppress
from dataclasses import replace

from sayso_translators import placing
from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.values import Command
from sayso_translators.core.document import Document, Span
from sayso_translators.dictation.fragment import Part
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.placing.clauses import NoPlaceError
from sayso_translators.placing.draft import Draft
from sayso_translators.reading import Reading
from sayso_translators.scoring.weights import weight
from sayso_translators.workbench.actions import ListOffers

MOST_SOURCES = 5
OTHER_SOURCE_COST = weight("requests.later_source")

_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*+(?!=[^=])")
"""Neither a member nor the keyword of an argument."""


def lacking(document: Document, span: Span, knowledge: Knowledge) -> list[list[str]]:
    """For each name in a span that is not in scope, the statements that could import it, the likeliest first."""
    language, draft = document.language, Draft.of(document)
    if language.import_line is None:
        return []
    found: dict[str, list[str]] = {}
    scope = knowledge.scope_at(document)
    for match in _NAME.finditer(draft.mask, *span):
        name = match[0]
        if name in found or name in language.keywords or placing.is_import(draft.code(match.start())):
            continue
        if (suppliers := scope.suppliers(name)) and not scope.at(match.end()).lookup(name):
            found[name] = list(dict.fromkeys(map(language.import_line, suppliers)))[:MOST_SOURCES]
    return list(found.values())


def import_offer(reading: Reading, before: Document | None, knowledge: Knowledge) -> str:
    """What to tell the user if a reading brought a name into the file that lacks an import."""
    written, after = reading.memory.written, reading.document
    if not (before and after and written and written.text is after.text is not before.text):
        return ""
    names = _NAME.findall(after.text, *written.span)
    # The search is far quicker for a pattern that begins with the name than for one that begins with \b.
    patterns = (rf"{name}\b(?<!\w{name})" for name in names if name not in after.language.keywords)
    if all(re.search(pattern, before.text) for pattern in patterns):
        return ""
    lines = [sources[0] for sources in lacking(after, written.span, knowledge)]
    return f'Say "import that" to add: {" and ".join(lines)}' if lines else ""


@verb
def import_(command: Command, step: Step) -> Step | list[Step]:
    """What was last said counts, or else the cursor's line. Sayso's own sources failing, the editor is asked."""
    document, written = step.document, step.memory.written
    spans = [*([written.span] if written and written.text == document.text else []), document.line_at(document.cursor)]
    names = next(filter(None, (lacking(document, span, step.knowledge) for span in spans)), None)
    if not names:
        return step.doing(ListOffers("fixes", ("import",)))
    likeliest = [sources[0] for sources in names]
    choices = [likeliest] + [
        [*likeliest[:index], other, *likeliest[index + 1 :]]
        for index, sources in enumerate(names)
        for other in sources[1:]
    ]
    return [
        replace(step.showing(_with_imports(document, lines)), cost=step.cost + OTHER_SOURCE_COST * rank)
        for rank, lines in enumerate(choices)
    ]


def _with_imports(document: Document, lines: list[str]) -> Document:
    draft = Draft.of(document)
    for line in lines:
        with suppress(NoPlaceError):
            draft = placing.with_import(draft, Part("import", line))
    return draft.document(document)
