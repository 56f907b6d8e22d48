"""Finds brackets and the ends of statements. Where brackets do not pair up, indentation decides."""

import re

from sayso_translators.core.brackets import closer_after, opener_before
from sayso_translators.placing.draft import Draft

REACH = 4000
"""How far back, in characters, an open bracket is looked for."""

_BRACE = re.compile(r"[{}]")
_BEFORE_LITERAL = re.compile(r"(?:[=(,\[\]?]|\b(?:return|import|export|const|let|var)|\w:)$")
_LABEL = re.compile(r"\w+\s*:")
_TYPE_ALIAS = re.compile(r"(?:export\s+)?type\s+\w.*[=&|]$")
_RETURNS_ARRAY = re.compile(r"\):.*\]$")


def open_bracket(draft: Draft, offset: int) -> int | None:
    """The innermost bracket that is open at an offset, unless that is the brace of a block."""
    opener = opener_before(draft.mask, offset, start=max(offset - REACH, 0))
    return opener if opener is not None and not opens_block(draft, opener) and _reaches(draft, opener, offset) else None


def opens_block(draft: Draft, offset: int) -> bool:
    """Whether a character is the colon or brace that a body follows."""
    if draft.language.indented_blocks:
        ends_line = draft.mask[offset] == ":" and not draft.mask[offset + 1 : draft.line(offset).end].strip()
        return ends_line and open_bracket(draft, offset) is None
    if draft.mask[offset] != "{":
        return False
    end = draft.code_before(offset)
    before = draft.mask[draft.line(end).start : end].strip()
    if _TYPE_ALIAS.match(before):
        return True
    if before.endswith("{") or _LABEL.fullmatch(before):
        # `name: {` is a labelled block among statements, and an entry inside a literal.
        return open_bracket(draft, offset) is None
    return not _BEFORE_LITERAL.search(before[-8:]) or before.startswith("case ") or bool(_RETURNS_ARRAY.search(before))


def closer_of(draft: Draft, opener: int) -> int | None:
    return closer_after(draft.mask, opener)


def open_brace(draft: Draft, offset: int) -> int | None:
    return opener_before(draft.mask, offset, "{")


def statement_start(draft: Draft, offset: int) -> int:
    """Where the code begins on the first line of the statement that has a line at an offset."""
    start = draft.code_after(draft.line(offset).start)
    while (opener := open_bracket(draft, min(start, offset))) is not None:
        start = offset = draft.code_after(draft.line(opener).start)
    for above in draft.lines_above(start):
        last = draft.mask[above - 1]
        if draft.language.indented_blocks and last != "\\":
            break
        if last in ";{}:" or draft.code(above).startswith("@"):
            break
        if len(draft.margin(above)) < len(draft.margin(start)) or draft.mask[start : start + 1] == "{":
            return statement_start(draft, above)
    return start


def statement_end(draft: Draft, start: int) -> int:
    """Where the code of a statement ends. For one with a body, that is just after the colon or brace."""
    depth, offset = len(draft.margin(start)), start
    while True:
        line_end = draft.line(offset).end
        for brace in _BRACE.finditer(draft.mask, offset, line_end):
            if opens_block(draft, brace.start()) and open_bracket(draft, brace.start()) is None:
                return brace.end()
        end = max(draft.code_before(line_end), offset)
        following = draft.code_after(line_end)
        if following == len(draft.mask) or (draft.mask[end - 1 : end] == ":" and open_bracket(draft, end) is None):
            return end
        if draft.mask[end - 1 : end] == "{" and opens_block(draft, end - 1):
            # The body of a lambda among the arguments.
            offset = closer_of(draft, end - 1) or following
            continue
        first, margin = draft.mask[following], len(draft.margin(following))
        bracketed = open_bracket(draft, following) is not None
        own_brace = first == "{" and not draft.language.indented_blocks and draft.mask[end - 1] not in ";}"
        ended = draft.mask[end - 1] == ";" or draft.language.indented_blocks
        open_ended = not ended or draft.mask[end - 1] == "\\"
        if not (bracketed or own_brace or (margin > depth and open_ended)):
            return end
        offset = following


def _reaches(draft: Draft, opener: int, offset: int) -> bool:
    """A bracket that was never closed ends at the first line that is not indented under it."""
    shallow = re.compile(rf"\n[ \t]{{0,{len(draft.margin(opener))}}}[^\s)\]}}]")
    return not shallow.search(draft.mask, opener, draft.line(offset).end) or closer_of(draft, opener) is not None
