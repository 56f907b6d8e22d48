"""Places words that are not code: comments, docstrings, prose, the insides of strings, and "type …"."""

import re
import textwrap
from collections.abc import Callable
from functools import partial
from typing import Literal

from sayso_translators.core.document import Document, Span, changed_stretch
from sayso_translators.core.layout import DEFINITIONS
from sayso_translators.core.masking import IN_COMMENT, IN_STRING, STRING_END
from sayso_translators.names.matching import best_matches
from sayso_translators.names.scope import Scope
from sayso_translators.placing.blocks import blocks_around, decorated
from sayso_translators.placing.brackets import opens_block
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.lines import after_statement, comment_line, into, opened, write, write_statement
from sayso_translators.placing.progress import Placed, Progress, Words, ranked
from sayso_translators.placing.tokens import mentions_for
from sayso_translators.scoring.weights import weight
from sayso_translators.speech import prose
from sayso_translators.speech.wording import phrase_list

WIDTH = 88
MAX_SYMBOL_WORDS = 6
MAX_SYMBOL_COST = 4
"""How far from the spelling of a name one word may be. Several must be nearer."""
WORD_COST = weight("placing.text_word")

NEW_LINE = phrase_list("texts.blank_line")
_NEW_PARAGRAPH = re.compile(r"\n[ \t]*(\S{1,2})\r?\n[ \t]*\1 \Z")


def text_around(document: Document) -> Literal["string", "comment", ""]:
    """What the selection is inside. The end of a comment that has some words counts as outside it."""
    mask, (start, end) = Draft.of(document).mask, document.selection
    if mask[start - 1 : start] == IN_STRING:
        return "string"
    marker_length = len(document.language.line_comment) or 1
    if not mask[:start].endswith(IN_COMMENT * marker_length):
        return ""
    is_empty = document.text[:start].rstrip(" ").endswith(document.language.line_comment)
    return "comment" if mask[start : start + 1] == IN_COMMENT or start < end or is_empty else ""


def write_prose(words: Words, document: Document, scope: Scope, progress: Progress | None = None) -> list[Placed]:
    """Sentences at the cursor. In a comment or docstring, new lines begin as the current one does."""
    start, end = document.selection
    draft, line = Draft.of(document), document.line_at(start)
    before, inside = document.text[line.start : start], draft.mask[start - 1 : start]
    context = document.text[max(start - 200, 0) : start]
    opens_docstring = before.strip() == draft.layout.docstring.partition("{}")[0].strip()
    if inside in (IN_COMMENT, IN_STRING) and (opens_docstring or _NEW_PARAGRAPH.search(context)):
        context = ". "
    text = prose.write(words, "prose", context, partial(known_name, scope), mentions_for(document, scope))
    if inside == IN_STRING:
        quote = _quote_around(draft, start)
        text = _escaped(text, quote)
        if len(quote) == 1:
            return _only(_typed(document, text.replace("\n", "\\n")), words, progress)
    lead = _line_lead(draft, before) if inside in (IN_COMMENT, IN_STRING) else document.indentation_at(start)
    if inside == IN_COMMENT and not lead.strip().startswith(document.language.line_comment):
        text = text.replace("*/", "* /")
    if inside in (IN_COMMENT, IN_STRING):
        text = _wrapped(text, len(before), len(lead))
    first, *rest = text.split("\n")
    lines = [lead + row if row else lead.rstrip() for row in rest[:-1]] + [lead + row for row in rest[-1:]]
    space = " " if document.text[end : end + 1].isalnum() and text[-1:].strip() else ""
    return _only(_typed(document, draft.style.newline.join([first, *lines]) + space), words, progress)


def write_in_text(words: Words, document: Document, scope: Scope, mode: prose.Mode | None = None) -> Placed:
    """Words said inside a comment or a string. "end string" leaves the string."""
    draft, (start, end) = Draft.of(document), document.selection
    if not mode and (text_around(document) == "comment" or len(_quote_around(draft, start)) > 1):
        return write_prose(words, document, scope)[0]
    ending = next((ending for ending in phrase_list("texts.string_ends") if words[-len(ending) :] == ending), ())
    said, quote = words[: len(words) - len(ending)], _quote_around(draft, start)
    before = document.text[len(draft.mask[:start].rstrip(IN_STRING)) + len(quote) : start]
    text = prose.write(said, mode or "string", before).replace("\n", "\\n")
    space = " " if document.text[end : end + 1].isalnum() and text[-1:].isalnum() else ""
    written = _typed(document, _escaped(text, quote) + space)
    if ending and (closer := draft.mask.find(STRING_END, end, draft.line(end).end)) >= 0:
        written = written.selecting(closer + 1 + len(written.text) - len(document.text))
    return Placed(written, WORD_COST * len(words), words)


def comment(words: Words, document: Document, scope: Scope, progress: Progress | None = None) -> list[Placed]:
    """On the blank line at the cursor or the next one; from inside a statement, above it."""
    draft, marker = Draft.of(document), document.language.line_comment
    if not marker and (pair := document.language.comment_pair) and text_around(document) != "comment":
        text = prose.write(words, "string").replace(pair[1], " ".join(pair[1]))
        return _only(write(comment_line(draft), f"{pair[0]} {text} {pair[1]}").document(document), words, progress)
    if not marker or text_around(document) == "comment":
        return write_prose(words, document, scope, progress)
    return write_prose(words, write(comment_line(draft), marker + " ").document(document), scope, progress)


def docstring(words: Words, document: Document, scope: Scope, progress: Progress | None = None) -> list[Placed]:
    """For the definition around the cursor, or the one that starts below it. One that exists is added to."""
    if document.language.is_text:
        return write_prose(words, document, scope, progress)
    draft = Draft.of(document)
    opening, _, closing = draft.layout.docstring.partition("{}")
    is_string = opening[0] in "\"'"
    around = (block for block in blocks_around(draft, draft.cursor) if block.kind in DEFINITIONS)
    owner = decorated(draft) or next(around, None)
    if is_string:
        first = draft.code_after(owner.body if owner else 0)
        existing = draft.line(first) if draft.text.startswith(opening, first) else None
        draft = into(draft, owner) if owner else draft.line_above(first, "") if draft.text.strip() else opened(draft)
    elif draft.is_blank(draft.cursor) and (not owner or owner.kind != "function"):
        existing, draft = None, opened(draft)
    else:
        top = owner.start if owner and owner.kind == "function" else draft.cursor
        while (above := next(draft.lines_above(top), None)) and draft.code(above).startswith("@"):
            top = above
        existing = draft.line(max(draft.line(top).start - 1, 0))
        existing = existing if draft.text[slice(*existing)].lstrip().startswith(opening.strip()) else None
        draft = draft.line_above(top, draft.margin(top))
    if existing:
        inside = document.selecting(len(document.text[: document.text.rfind(closing.strip(), *existing)].rstrip()))
    else:
        draft = write_statement(draft, opening + closing)
        inside = draft.at(draft.cursor - len(closing)).document(document)
    if not words:
        return _only(inside, words, progress)
    written = write_prose(words, inside, scope)[0].document
    # Dictation goes on where it was, unless it had got no further than the docstring.
    changed = changed_stretch(document.text, written.text)
    if Draft.of(document).mask[changed.end : document.cursor].strip(" \t\r\n" + IN_STRING + STRING_END):
        after = document.cursor + len(written.text) - len(document.text)
    else:
        after = written.text.index(closing.strip(), written.cursor) + len(closing.strip())
    return _only(written.selecting(after), words, progress)


def type_text(words: Words, document: Document, scope: Scope, progress: Progress | None = None) -> list[Placed]:
    """Exactly these words and signs at the cursor."""

    def typed(words: Words, document: Document) -> list[Placed]:
        text = prose.write(words, "tight").replace("\n", Draft.of(document).style.newline)
        return _only(_typed(document, text), words, progress)

    return beside_line(words, document, typed)


def beside_line(words: Words, document: Document, act: Callable[[Words, Document], list[Placed]]) -> list[Placed]:
    """Carries out some words at the cursor, or on a new line if they start or end with "above" or "below"."""
    side = next((word for word in (*words[:1], *words[-1:]) if word in ("above", "below")), None)
    if not side:
        return (
            [Placed(newline(document), 0, words)] if words in phrase_list("texts.line_break") else act(words, document)
        )
    rest = words[1:] if words[0] == side else words[:-1]
    there = new_line_beside(document, side)
    if not rest or rest in NEW_LINE:
        return [Placed(there, 0, words)]
    return [placed._replace(words=words) for placed in act(rest, there)]


def new_line_beside(document: Document, side: str) -> Document:
    draft = Draft.of(document)
    if side == "above":
        return draft.line_above(draft.cursor, draft.margin(draft.cursor)).document(document)
    end = draft.code_before(draft.line(draft.cursor).end)
    deeper = bool(draft.code(draft.cursor)) and opens_block(draft, end - 1)
    return draft.line_below(draft.cursor, draft.margin(draft.cursor) + draft.style.indent * deeper).document(document)


def newline(document: Document) -> Document:
    """As the Enter key does in an editor."""
    draft = Draft.of(document).written(*document.selection, "")
    cursor, margin = draft.cursor, document.indentation_at(document.selection.start)
    before = draft.mask[draft.line(cursor).start : cursor].rstrip()
    if before.endswith("{") and draft.text[cursor : cursor + 1] == "}" and opens_block(draft, cursor - 1):
        return after_statement(draft).document(document)
    deeper = before.endswith(("(", "[", "{")) or (before.endswith(":") and draft.language.indented_blocks)
    margin = margin[: cursor - document.line_at(cursor).start]
    return _typed(document, draft.style.newline + margin + draft.style.indent * deeper)


def _typed(document: Document, text: str) -> Document:
    start, end = document.selection
    return document.with_text(document.text[:start] + text + document.text[end:], Span(*[start + len(text)] * 2))


def _only(document: Document, words: Words, progress: Progress | None) -> list[Placed]:
    return ranked([Placed(document, WORD_COST * len(words), words)], progress)


def _quote_around(draft: Draft, offset: int) -> str:
    start = len(draft.mask[:offset].rstrip(IN_STRING))
    return next((quote for quote in draft.layout.quotes if draft.text.startswith(quote, start)), '"')


def _escaped(text: str, quote: str) -> str:
    """Text that cannot end the string that it is put in."""
    text = re.sub(r"\\(?![a-z])", r"\\\\", text)
    ends_early = quote if len(quote) == 1 else f"{quote}|{quote[0]}$"
    return re.sub(ends_early, lambda match: "".join("\\" + char for char in match[0]), text)


def _line_lead(draft: Draft, before: str) -> str:
    """How a line begins that goes on with the comment or docstring in this one."""
    margin = before[: len(before) - len(before.lstrip())]
    marker, is_comment = draft.language.line_comment, draft.mask[draft.cursor - 1] == IN_COMMENT
    if is_comment and before.lstrip().startswith(("/*", "*")):
        return margin + (" * " if "/*" in before else "* ")
    return margin + marker + " " if is_comment and marker in before else margin


def _wrapped(text: str, used: int, lead: int) -> str:
    rows = []
    for index, paragraph in enumerate(text.split("\n")):
        filled = "\0" * max(used - lead, 0) * (index == 0) + paragraph
        rows += textwrap.wrap(filled, max(WIDTH - lead, 40), break_long_words=False, break_on_hyphens=False) or [""]
    wrapped = "\n".join(rows).replace("\0", "")
    return wrapped if "\n" in wrapped.replace(text, "") else text


def known_name(scope: Scope, words: Words) -> tuple[str, int] | None:
    """The name in the code that the most words from the start may mean."""
    for count in range(min(len(words), MAX_SYMBOL_WORDS), 0, -1):
        found = [
            (cost + layer_cost / 4, symbol.name)
            for layer_cost, table in (*scope.layers, *scope.likely_members)
            for cost, symbol in best_matches(words[:count], table)[:1]
        ]
        if found and min(found)[0] <= (MAX_SYMBOL_COST if count == 1 else MAX_SYMBOL_COST / 2):
            return min(found)[1], count
    return None
