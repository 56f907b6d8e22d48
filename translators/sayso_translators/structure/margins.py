"""Indents code for another place, and leaves alone the lines that are the inside of a string."""

from bisect import bisect_left

from sayso_translators.core.document import LINE_BREAK, Document, Span
from sayso_translators.core.style import style_of
from sayso_translators.structure.captures import things


def spanning_strings(document: Document, within: Span) -> list[Span]:
    """The strings of several lines. A docstring is none, since its indentation means nothing."""
    found = [
        thing.span for thing in things(document, "string", within) if LINE_BREAK.search(document.text, *thing.span)
    ]
    docstrings = {thing.span for thing in things(document, "docstring", within)} if found else set()
    return [span for span in found if span not in docstrings]


def lines_in_strings(document: Document, within: Span) -> set[int]:
    """The starts of the lines that begin inside a string."""
    starts = document.line_starts
    return {
        start
        for string in spanning_strings(document, within)
        for start in starts[bisect_left(starts, string.start + 1) : bisect_left(starts, string.end)]
    }


def at_margin(document: Document, span: Span, margin: str, newline: str = "") -> str:
    """A span's text as it must be if its first line is indented by `margin`. That line itself is left as it is."""
    old, fixed = len(document.indentation_at(span.start)), lines_in_strings(document, span)
    first, last = map(document.line_number, span)
    lines = [document.text[span.start : min(document.line_span(first).end, span.end)]]
    for number in range(first + 1, last + 1):
        start, end = document.line_span(number)
        line = document.text[start : min(end, span.end)]
        if start not in fixed:
            line = margin + line[min(old, len(document.indentation_at(start))) :] if line.strip() else ""
        lines.append(line)
    return (newline or style_of(document).newline).join(lines)


def lines_at_margin(text: str, margin: str, destination: Document) -> str:
    """Whole lines from anywhere, with the least indented of them at `margin`."""
    source = Document(text, destination.language, path=destination.path)
    fixed = lines_in_strings(source, Span(0, len(text)))
    lines = [(start, text[slice(*source.line_at(start))]) for start in source.line_starts]
    old = min((len(source.indentation_at(at)) for at, line in lines if line.strip() and at not in fixed), default=0)
    moved = (line if at in fixed else margin + line[old:] if line.strip() else "" for at, line in lines)
    return style_of(destination).newline.join(moved)
