"""Targets with an adjective and no name: "the unused import", "the old comment"."""

import re

from sayso_translators.commands import syntax
from sayso_translators.commands.counting import outermost, things_in
from sayso_translators.commands.nearness import Candidate, overlap, ranked, screen
from sayso_translators.commands.values import Target
from sayso_translators.core.document import Document, Span
from sayso_translators.reading import Situation
from sayso_translators.refactoring.templates import dialect_of
from sayso_translators.scoring.weights import weight
from sayso_translators.structure import Thing, around


def qualified(target: Target, document: Document, situation: Situation) -> list[Candidate]:
    """Sayso cannot tell which one is old or wrong, so unless the cursor says, they are all equally likely."""
    kind = "assignment" if target.kind == "variable" else target.kind
    region = Span(0, len(document.text)) if kind == "import" else screen(document, situation)
    pool = things_in(document, kind, region)
    if target.qualifier == "unused":
        pool = [thing for thing in pool if _is_unused(document, thing)]
    if target.every:
        return [Candidate(0, outermost(pool))] if pool and target.qualifier == "unused" else []
    found = ranked([(0, thing) for thing in pool], document, situation)
    if found and overlap(found[0].things[0].span, document.line_at(document.cursor)):
        return found
    return [
        Candidate(found[0].cost + weight("target.later_rival") * place, one) for place, (_, one) in enumerate(found)
    ]


def _is_unused(document: Document, thing: Thing) -> bool:
    if thing.kind == "import":
        source = document.text[thing.start : thing.end]
        names = re.findall(r"(\w+)\s*(?:[,;})]|from\b|$)", re.sub(r"^from\b", "", source))
    else:
        names = [document.text[slice(*syntax.name_in(document, thing))]]
    owners = around(document, "function", thing.start) if thing.kind.endswith("parameter") else []
    start, end = owners[0].span if owners else (0, len(document.text))
    rest = document.text[start : thing.start] + " " + document.text[thing.end : end]
    is_receiver = thing.kind == "parameter" and names[0] in dialect_of(document.language).selves
    return bool(names) and not is_receiver and not any(re.search(rf"\b{re.escape(name)}\b", rest) for name in names)
