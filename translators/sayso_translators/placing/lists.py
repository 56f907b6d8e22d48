"""Reads the items of a list from its text, since it may not parse yet, and puts one more among them."""

import re

from sayso_translators.core.brackets import flattened
from sayso_translators.core.document import Document, Span
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.lines import write
from sayso_translators.structure.lists import separator_at

_ITEM = re.compile(r"[^\s,](?:[^,]*[^\s,])?")


def items_between(draft: Draft, start: int, end: int) -> list[Span]:
    """What lies between the commas of a stretch."""
    flat = re.sub(
        r"\blambda\b[^:]*:|\bfor\b.*?\bin\b", lambda names: "_" * len(names[0]), flattened(draft.mask[start:end])
    )
    return [Span(start + item.start(), start + item.end()) for item in _ITEM.finditer(flat)]


def with_item(draft: Draft, spans: list[Span], index: int, text: str) -> Draft:
    """The new item is laid out like the others, of which there must be some."""
    document = Document(draft.text, draft.language)
    if re.search(r"\sfor\s", flattened(draft.mask[slice(*spans[0])])):
        # A generator needs brackets of its own once it is not the only item.
        start, end = spans[0]
        draft, spans = draft.replaced(start, end, f"({draft.text[start:end]})"), [Span(start, end + 2)]
    if index < len(spans):
        start = spans[index].start
        return write(draft.replaced(start, start, separator_at(document, spans[index])).at(start), text)
    last, separator = spans[-1], separator_at(document, spans[-1])
    rest = draft.mask[last.end : draft.line(last.end).end]
    if "\n" not in separator or rest.strip() not in ("", ","):
        return write(draft.written(last.end, last.end, separator), text)
    # A comment after the last item stays with it, and so does the habit of a final comma.
    draft = draft if "," in rest else draft.replaced(last.end, last.end, ",")
    placed = write(draft.line_below(last.end, draft.margin(last.start)), text)
    return placed.replaced(placed.cursor, placed.cursor, rest.strip())
