"""Whole lines: which ones a span touches, and how they are indented."""

import re

from sayso_translators.core.document import LINE_BREAK, Document, Span


def has_selection(document: Document) -> bool:
    return document.selection.start < document.selection.end


def is_on_blank_line(document: Document) -> bool:
    return not document.text[slice(*document.line_at(document.cursor))].strip()


def nearest_in_code(document: Document, offset: int) -> int:
    """An offset in a line's indentation or trailing space moves to that line's code."""
    code = trimmed(document.text, document.line_at(offset))
    return min(max(offset, code.start), code.end)


def full_lines(document: Document, span: Span) -> Span:
    """From the start of a span's first line to the end of its last, without the line break."""
    end = span.end
    if end > span.start and document.line_at(end).start == end:
        end = end_of_line_before(document, end)
    return Span(document.line_at(span.start).start, document.line_at(end).end)


def start_of_line_after(document: Document, offset: int) -> int:
    line_break = LINE_BREAK.search(document.text, offset)
    return line_break.end() if line_break else len(document.text)


def end_of_line_before(document: Document, offset: int) -> int:
    start = document.line_at(offset).start
    return max(start - (2 if document.text.endswith("\r\n", 0, start) else 1), 0)


def stands_alone(document: Document, span: Span) -> bool:
    """Whether only white space, and perhaps a comment after it, shares a span's lines."""
    lines, marker = full_lines(document, span), document.language.line_comment
    after = document.text[span.end : lines.end].strip()
    return not document.text[lines.start : span.start].strip() and (
        not after or bool(marker and after.startswith(marker))
    )


def blank_lines_beside(document: Document, lines: Span, step: int) -> int:
    """How many blank lines come directly after (1) or before (-1) some lines."""
    first = number = document.line_number(lines.end if step > 0 else lines.start) + step
    while 0 <= number < len(document.line_starts) and not document.text[slice(*document.line_span(number))].strip():
        number += step
    return abs(number - first)


def margin_of(text: str) -> str:
    """The least indentation of the lines that are not blank."""
    return min(re.findall(r"^[ \t]*(?=\S)", text, re.MULTILINE), key=len, default="")


def trimmed(text: str, span: Span) -> Span:
    """Without the white space at its ends."""
    inner = text[span.start : span.end]
    start = span.end - len(inner.lstrip())
    return Span(start, start + len(inner.strip())) if start < span.end else Span(span.start, span.start)
