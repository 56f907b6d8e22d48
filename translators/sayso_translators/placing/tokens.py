"""Writes words in a file that has no grammar: as its own names, numbers and signs, spaced as it spaces them."""

import re
from functools import partial

from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.names.mentions import (
    REACH,
    Source,
    file_names,
    mentions_in_code,
    mentions_in_prose,
    own_words,
    quoted_names,
)
from sayso_translators.names.scope import Scope
from sayso_translators.names.table import NameTable
from sayso_translators.placing.progress import Placed, Words
from sayso_translators.scoring.weights import weight
from sayso_translators.speech import prose

_JOINS_BOTH = frozenset((".", "::", "_", "/", "\\", "(", "[", "\n", "\t"))
_JOINS_LEFT = frozenset((",", ";", ":", ")", "]", "?", "%"))
_JOINS_RIGHT = frozenset(("$", "@", "#", "!", "&", "~", "^", "--"))


def write_tokens(words: Words, document: Document) -> list[Placed]:
    """In the place of the selection, or at the cursor."""
    start, end = document.selection
    before = document.text[document.line_at(start).start : start] if start == end else ""
    text = tokens_of(words, document, before)
    after = document.edited([Edit(start, end, text)], Span(start + len(text), start + len(text)))
    return [Placed(after, weight("placing.text_word") * len(words), words)]


def tokens_of(words: Words, document: Document, before: str = "", known: tuple[NameTable, ...] = ()) -> str:
    """`known` are further names, which the file's own outrank."""
    nearby = document.text[max(document.cursor - REACH, 0) : document.cursor + REACH]
    names = mentions_in_code([own_words(document), *known])

    def mentions(words: Words, at: int) -> tuple[str, int] | None:
        name, sign = names(words, at), prose.control_at(words, at)
        return name if name and name[1] > sign else None

    text = prose.write(words, "tight", before, mentions=mentions, spacing=partial(_spacing, nearby))
    return text.replace("\n", "\r\n" if "\r\n" in nearby else "\n")


def mentions_for(document: Document, scope: Scope, is_about_code: bool = False) -> prose.Mentions:
    """The names of the file and of the workspace that prose may mention."""
    sources = [Source(table) for table in scope.workspace_tables]
    if document.language.is_prose:
        sources += quoted_names(document)
    elif not document.language.is_text:
        sources += [Source(layer.table, weight("mentions.in_this_file")) for layer in scope.layers if layer.is_own]
    return mentions_in_prose([*sources, file_names(scope.files)], is_about_code)


def _spacing(nearby: str, sign: str, before: str) -> tuple[bool, bool]:
    """What the file mostly does with a sign, or else what most languages do."""
    if sign == ":" and before == ":":
        return True, True
    if sign == "-":
        return before.endswith("-"), " - " not in nearby
    uses = re.findall(rf"(?<=\S)( ?)(?<![^\w\s\"')\]]){re.escape(sign)}( ?)(?=[\w\"'($])", nearby)
    if uses and sign not in _JOINS_BOTH | _JOINS_RIGHT:
        left, right = max(uses, key=uses.count)
        return not left, not right
    return sign in _JOINS_BOTH | _JOINS_LEFT, sign in _JOINS_BOTH | _JOINS_RIGHT
