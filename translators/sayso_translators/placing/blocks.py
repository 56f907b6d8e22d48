"""Finds the blocks around a place, and chains of them such as `if`, `elif` and `else`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sayso_translators.placing.brackets import (
    closer_of,
    open_brace,
    opens_block,
    statement_end,
    statement_start,
)
from sayso_translators.placing.draft import Draft

_MAY_LACK_BRACES = ("if", "else_if", "else", "for", "while")


class Block(NamedTuple):
    kind: str
    start: int
    """Of the header."""
    body: int
    """Just after the colon or brace. If the body is one statement with neither, just after that."""
    margin: str


def block_at(draft: Draft, start: int) -> Block | None:
    """The block whose header begins at an offset."""
    end = statement_end(draft, start)
    kind = draft.layout.kind_of(draft.mask[start:end])
    if end > start and (opens_block(draft, end - 1) or kind in _MAY_LACK_BRACES):
        return Block(kind, start, end, draft.margin(start))
    return None


def has_body(draft: Draft, block: Block) -> bool:
    """False for `if (done) return;`, which has no room for more statements."""
    return opens_block(draft, block.body - 1)


def block_on_line(draft: Draft, offset: int) -> Block | None:
    """The block in whose header an offset lies."""
    if not draft.code(offset):
        return None
    start = statement_start(draft, offset)
    if draft.mask[start] == "}":
        if offset <= start or draft.code(start) == "}":
            return None
        start = draft.code_after(start + 1)
    block = block_at(draft, start) if start < len(draft.mask) else None
    return block if block and (offset < end_of(draft, block) or draft.char_before(offset) != "}") else None


def blocks_around(draft: Draft, offset: int) -> Iterator[Block]:
    """Innermost first. A header counts as part of its block."""
    if own := block_on_line(draft, offset):
        yield own
        offset = own.start
    if draft.language.indented_blocks:
        start = statement_start(draft, offset) if draft.code(offset) else offset
        yield from _indented_around(draft, start, len(draft.margin(start)))
        return
    while (opener := open_brace(draft, offset)) is not None:
        offset = opener
        if opens_block(draft, opener):
            yield _braced(draft, opener)


def decorated(draft: Draft) -> Block | None:
    """The function whose decorator is on the cursor's line."""
    offset = draft.cursor
    while offset < len(draft.mask) and draft.code(offset).startswith("@") and not block_on_line(draft, offset):
        offset = draft.code_after(statement_end(draft, draft.code_after(draft.line(offset).start)))
        if offset <= draft.cursor:
            return None
    block = block_on_line(draft, offset) if draft.cursor < offset < len(draft.mask) else None
    return block if block and block.kind == "function" else None


def end_of(draft: Draft, block: Block) -> int:
    """Just after the closing brace, or the end of the body's last line."""
    if not has_body(draft, block):
        return block.body
    if not draft.language.indented_blocks and (closer := closer_of(draft, block.body - 1)):
        return closer + 1
    outside = re.compile(rf"\n[ \t]{{0,{len(block.margin)}}}[^\s)\]}}]").search(draft.mask, block.body)
    limit = outside.start() if outside else len(draft.mask)
    end = draft.line(draft.code_before(limit)).end
    for comment in re.compile(r"\n([ \t]*)\v").finditer(draft.mask, end, limit):
        if len(comment[1]) <= len(block.margin):
            break
        end = draft.line(comment.end()).end
    return end


def block_before(draft: Draft, offset: int) -> Block | None:
    """The block that ends just before an offset, at its own level."""
    end = draft.code_before(offset)
    if not end:
        return None
    if not draft.language.indented_blocks:
        opener = open_brace(draft, end - 1) if draft.mask[end - 1] == "}" else None
        if opener is not None:
            return _braced(draft, opener) if opens_block(draft, opener) else None
        block = block_on_line(draft, end)
        return block if block and not has_body(draft, block) else None
    depth = len(draft.margin(offset))
    if draft.line(end) == draft.line(offset) or len(draft.margin(end)) < depth:
        return None
    if len(draft.margin(statement_start(draft, end))) == depth:
        return block_on_line(draft, end)
    block = next((block for block in blocks_around(draft, end) if len(block.margin) <= depth), None)
    return block if block and len(block.margin) == depth else None


def chain_of(draft: Draft, block: Block) -> list[Block]:
    """A block with the clauses before and after it."""
    chain = [block]
    while draft.layout.is_clause(chain[0].kind) and (earlier := block_before(draft, chain[0].start)):
        if earlier.start >= chain[0].start:
            break
        chain.insert(0, earlier)
    while (start := draft.code_after(end_of(draft, chain[-1]))) < len(draft.mask):
        if not draft.layout.is_clause(draft.layout.kind_of(draft.mask[start : draft.line(start).end])):
            break
        later = block_at(draft, start)
        if (
            not later
            or later.start <= chain[-1].start
            or (draft.language.indented_blocks and later.margin != block.margin)
        ):
            break
        chain.append(later)
    return chain


def _braced(draft: Draft, opener: int) -> Block:
    start = min(statement_start(draft, opener), opener)
    margin = draft.margin(start)
    start = draft.code_after(max(start, *(draft.mask.rfind(brace, start, opener) + 1 for brace in "{}")))
    return Block(draft.layout.kind_of(draft.mask[start : opener + 1]), start, opener + 1, margin)


def _indented_around(draft: Draft, offset: int, depth: int) -> Iterator[Block]:
    while depth:
        # Searching the reversed text finds the nearest shallower line without a step for each line between.
        shallower = re.compile(rf"[^\s)\]}}][ \t]{{0,{depth - 1}}}(?:\n|$)")
        found = shallower.search(draft.mask[: draft.line(offset).start][::-1])
        if not found:
            return
        offset = statement_start(draft, draft.line(offset).start - found.start() - 1)
        depth = min(depth - 1, len(draft.margin(offset)))
        if block := block_at(draft, offset):
            yield block
