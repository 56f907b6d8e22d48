"""Documents written as text, with one mark for the cursor or two around a selection."""

from sayso_translators.core.document import Document, Span
from sayso_translators.core.registry import language_or_text

MARK = "‸"


def document_from(text, language="python", path=None):
    start = max(text.find(MARK), 0)
    end = max(text.rfind(MARK) - 1, start)
    return Document(text.replace(MARK, ""), language_or_text("", language), Span(start, end), path)


def marked(document):
    start, end = document.selection
    chosen = document.text[start:end] + MARK if end > start else ""
    return document.text[:start] + MARK + chosen + document.text[end:]
