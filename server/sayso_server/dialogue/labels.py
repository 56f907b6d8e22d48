"""The numbers that are drawn on the text, and which tokens get them."""

from __future__ import annotations

import re
from typing import NamedTuple

from sayso_translators.api.documents import Document, Edit, Span, edits_between, shifted

MOST_LABELS = 999
LONGEST_SCREEN = 40_000
"""In characters. A minified line is on screen only in part."""

# Brackets, dots and the like stand too close to their neighbours for a number to fit between them.
TOKEN = re.compile(r"\d+\.\d\w*|\$?\w+(?:\$(?![\w{(]))?|(?<= )[-+*/%=<>!&|^~?:]+(?= )")


class Labels(NamedTuple):
    """Places in one text of a file. The first has the number 1."""

    path: str | None = None
    text: str = ""
    spans: tuple[Span, ...] = ()

    def spans_in(self, document: Document | None) -> tuple[Span, ...]:
        """Where the same places lie in a later text of the file."""
        if not self.spans or document is None or document.path != self.path:
            return ()
        edits = edits_between(self.text, document.text)
        return tuple(_followed(span, edits) for span in self.spans) if edits else self.spans


def token_labels(document: Document, visible: Span) -> Labels:
    """A number for each token on screen. The nearest get the shortest."""
    centre = min(max(document.cursor, visible.start), visible.end)
    start, end = max(visible.start, centre - LONGEST_SCREEN // 2), min(visible.end, centre + LONGEST_SCREEN // 2)
    line = document.line_number(centre)

    def distance(span: Span) -> tuple[int, int]:
        return abs(document.line_number(span.start) - line), max(span.start - centre, centre - span.end)

    spans = (Span(*match.span()) for match in TOKEN.finditer(document.text, start, end))
    return Labels(document.path, document.text, tuple(sorted(spans, key=distance)[:MOST_LABELS]))


def _followed(span: Span, edits: list[Edit]) -> Span:
    """Text that is put just before a token does not become part of it."""
    end = shifted(span.end, edits)
    inserted = sum(len(edit.text) for edit in edits if edit.start == edit.end == span.start)
    return Span(min(shifted(span.start, edits) + inserted, end), end)
