"""Takes the cursor into and out of the comment or docstring that prose is dictated in, over several utterances."""

from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.layout import DEFINITIONS
from sayso_translators.core.masking import IN_COMMENT, IN_STRING, STRING_END
from sayso_translators.names.scope import Scope
from sayso_translators.placing.blocks import blocks_around
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.texts import comment, docstring


def entered(document: Document, scope: Scope, written: Span | None) -> Document:
    """Prose never lands among code. It goes on with a docstring just `written`, or else opens one or a comment."""
    if document.language.is_text or not document.language.line_comment:
        return document
    draft, start = Draft.of(document), document.selection.start
    opening, _, closing = draft.layout.docstring.partition("{}")
    closing = closing.strip()
    for end in (start, *([written.end] if written else [])):
        if closing and draft.text.endswith(closing, 0, end) and draft.mask[end - 1] in (STRING_END, IN_COMMENT):
            words_end = len(draft.text[: end - len(closing)].rstrip())
            return document.selecting(words_end + draft.text.endswith(opening, 0, words_end + 1))
    if draft.mask[start - 1 : start] in (IN_COMMENT, IN_STRING):
        return document
    owner = next(iter(blocks_around(draft, draft.cursor)), None)
    is_first = owner and owner.kind in DEFINITIONS and draft.cursor <= draft.code_after(owner.body)
    opens_docstring = is_first and draft.language.indented_blocks
    return (docstring if opens_docstring else comment)((), document, scope)[0].document


def left(document: Document) -> Document:
    """Out of a docstring or block comment, whose end gets a line of its own if it has several."""
    draft, cursor = Draft.of(document), document.cursor
    opening, _, closing = (part.strip() for part in draft.layout.docstring.partition("{}"))
    end = draft.text.find(closing, cursor) if closing else -1
    if end < 0 or draft.mask[cursor - 1 : cursor] not in (IN_COMMENT, IN_STRING) or draft.text[cursor:end].strip():
        return document
    start = draft.text.rfind(opening, 0, cursor)
    document = document.selecting(end + len(closing))
    if 0 <= start < document.line_at(end).start <= cursor:
        margin = draft.style.newline + document.indentation_at(start) + " " * closing.startswith("*")
        return document.edited([Edit(cursor, end, margin)])
    return document
