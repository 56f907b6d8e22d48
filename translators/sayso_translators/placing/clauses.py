"""Finds the place of `else`, `catch` and `case`, and of the cursor after "end if"."""

import re
from collections.abc import Iterator
from itertools import chain

from sayso_translators.core.errors import CommandError
from sayso_translators.placing.blocks import Block, block_before, blocks_around, chain_of, end_of, has_body
from sayso_translators.placing.brackets import opens_block
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.lines import beyond, into, opened, without_spare_line, write, write_statement
from sayso_translators.scoring.weights import weight

Options = list[tuple[float, Draft]]
"""The places that something may go, each with its cost."""

FARTHER_COST = weight("placing.farther_block")
LOOP_ELSE_COST = weight("placing.else_of_loop")
REPEATABLE = ("else_if", "catch")
_ENDED_BY = {
    "if": ("if", "else_if", "else"),
    "try": ("try", "catch", "finally"),
    "loop": ("for", "while", "do"),
    "class": ("class", "interface", "enum"),
    **dict.fromkeys(("def", "method", "constructor"), ("function",)),
    "match": ("switch",),
    "except": ("catch",),
    "record": ("class",),
}


class NoPlaceError(CommandError):
    """The words were understood, but there is nowhere to put them."""


def place_clause(draft: Draft, code: str) -> Options:
    kind = draft.layout.kind_of(code.partition("\n")[0])
    options: dict[int, tuple[float, Draft]] = {}
    for block in _blocks_at_hand(draft):
        blocks = chain_of(draft, block)
        head = blocks[0]
        if head.start not in options and (previous := _predecessor(draft, blocks, block, kind)):
            cost = FARTHER_COST * len(options) + LOOP_ELSE_COST * (head.kind in _ENDED_BY["loop"])
            options[head.start] = cost, _attached(draft, previous, code)
    if not options:
        raise NoPlaceError(f"There is no block here that “{re.split(r'[^a-z]', code)[0]}” can follow.")
    cheapest = min(cost for cost, _ in options.values())
    return [(cost - cheapest, placed) for cost, placed in options.values()]


def place_case(draft: Draft, code: str) -> Draft:
    inner = None
    for block in blocks_around(draft, draft.cursor):
        if block.kind == "switch":
            break
        inner = block
    else:
        raise NoPlaceError("There is no block here that takes a case.")
    if inner:
        return write_statement(beyond(draft, inner), code)
    first = draft.code_after(block.body)
    labelled = draft.layout.kind_of(draft.code(first)) == "case"
    if draft.cursor <= block.body:
        return write_statement(_last_case_line(draft, block, first) if labelled else into(draft, block), code)
    draft = opened(draft)
    margin = draft.margin(first) if labelled and first < draft.cursor else draft.margin(draft.cursor)
    return write_statement(draft.written(draft.line(draft.cursor).start, draft.cursor, margin), code)


def end_block(draft: Draft, said: str) -> Draft:
    """Leaves the innermost block of a kind, or of any kind."""
    kinds = _ENDED_BY.get(said, (said,))
    for block in blocks_around(draft, draft.cursor):
        if not said or block.kind in kinds or chain_of(draft, block)[0].kind in kinds:
            if draft.language.indented_blocks:
                return beyond(draft, block)
            draft = without_spare_line(draft, block)
            end = end_of(draft, chain_of(draft, block)[-1])
            # What follows the body of a lambda or a `do` belongs to the same statement.
            return draft.at(
                end if has_body(draft, block) and block.kind not in ("lambda", "do") else draft.line(end).end
            )
    raise NoPlaceError(f"The cursor is in no {said + ' ' if said else ''}block.")


def _last_case_line(draft: Draft, switch: Block, first_case: int) -> Draft:
    """With the cursor on a new line after the other cases, but before the one that catches all."""
    end, margin = end_of(draft, switch), draft.margin(first_case)
    if fallback := re.compile(rf"\n{margin}(?:default\b|case _:)").search(draft.mask, switch.body, end):
        return draft.line_above(fallback.end(), margin)
    return draft.line_below(end, margin) if draft.language.indented_blocks else draft.line_above(end, margin)


def _blocks_at_hand(draft: Draft) -> Iterator[Block]:
    """The block that has just ended, then those around the cursor, as far out as its function."""
    cursor = draft.cursor
    just_ended = block_before(draft, cursor) if not draft.code(cursor) or draft.char_before(cursor) == "}" else None
    for block in chain([just_ended] if just_ended else [], blocks_around(draft, cursor)):
        if block.kind == "function" and block is not just_ended:
            return
        yield block


def _predecessor(draft: Draft, blocks: list[Block], current: Block, kind: str) -> Block | None:
    """The block of a chain that a new clause follows."""
    order = [blocks[0].kind, *draft.layout.clauses.get(blocks[0].kind, ())]
    if kind not in order[1:] or (kind not in REPEATABLE and any(block.kind == kind for block in blocks)):
        return None
    earlier = [block for block in blocks if block.kind in order[: order.index(kind) + 1]]
    just_after = current in earlier and draft.is_blank(draft.cursor) and draft.cursor >= end_of(draft, current)
    return current if just_after else earlier[-1]


def _attached(draft: Draft, block: Block, code: str) -> Draft:
    draft = without_spare_line(draft, block)
    end = end_of(draft, block)
    braced = not draft.language.indented_blocks and opens_block(draft, block.body - 1)
    if not braced:
        return write(draft.line_below(end, block.margin), code)
    own_line = draft.style.clause_on_own_line or draft.style.brace_on_own_line
    return write(draft.written(end, end, draft.style.newline + block.margin if own_line else " "), code, block.margin)
