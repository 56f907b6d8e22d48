"""Where something was asked to go, and room for a line there."""

from typing import NamedTuple

from sayso_translators.core.document import Span
from sayso_translators.core.layout import CLASSES, DEFINITIONS
from sayso_translators.names.definitions import RECEIVERS
from sayso_translators.placing.blocks import Block, block_on_line, blocks_around, end_of, has_body
from sayso_translators.placing.brackets import statement_start
from sayso_translators.placing.clauses import NoPlaceError
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.imports import below_imports
from sayso_translators.placing.lines import after_statement, beyond, into, opened
from sayso_translators.structure import Thing


class Spot(NamedTuple):
    """With nothing set, it is wherever the thing belongs near the cursor."""

    owner: Thing | None = None
    """What it goes into."""
    edge: str = ""
    """The start or the end of the owner."""
    position: int = 0
    """In a list, from 1."""
    anchor: Thing | None = None
    """What it goes beside, if not the cursor."""
    side: str = ""
    """Before or after the anchor."""

    @property
    def thing(self) -> Thing | None:
        return self.anchor or self.owner

    def point(self, cursor: int) -> int:
        """A place from which the named thing is the nearest of its kind."""
        if not self.thing or self.thing.kind == "file":
            return cursor
        return self.thing.name.end if self.thing.name else min(self.thing.start + 1, self.thing.end)


NEAR_THE_CURSOR = Spot()


def room_at(draft: Draft, spot: Spot, kind: str) -> Draft:
    """With the cursor on a blank line for a statement, or for the kind of part that is given."""
    draft = draft.at(spot.point(draft.cursor))
    is_member = kind in ("function", "method", "class", "field")
    if spot.owner and spot.owner.kind == "case" and not (spot.side or draft.language.indented_blocks):
        last = spot.owner.start if spot.edge == "start" else spot.owner.end
        is_jump = kind != "jump" and last > draft.line(spot.owner.start).end and draft.layout.is_jump(draft.code(last))
        return (draft.line_above if is_jump else draft.line_below)(
            last, draft.margin(spot.owner.start) + draft.style.indent
        )
    if not spot.side:
        block = _body_meant(draft, spot, kind)
        return _at_start(draft, block) if spot.edge == "start" else _at_end(draft, block, kind)
    block = method_around(draft) if is_member else None
    block = block or (_outermost_function(draft) if is_member else None) or _block_named(draft, spot.anchor)
    if spot.side == "before":
        return _above(draft, block.start if block else spot.anchor.start if spot.anchor else draft.cursor)
    if block:
        return beyond(draft, block)
    last = spot.anchor.end if spot.anchor else draft.cursor
    if not draft.code(last):
        return opened(draft.at(draft.line(last).end))
    return after_statement(draft.at(draft.code_before(draft.line(last).end)))


def index_in(draft: Draft, spans: list[Span], brackets: Span, spot: Spot) -> int:
    """Of a new item in a list: as the spot says, or else after the item that the cursor has reached, or last."""
    if spot.side:
        point = spot.anchor.start if spot.anchor else draft.cursor
        passed = sum(span.start <= max(point, draft.code_after(draft.line(point).start)) for span in spans)
        return max(passed - (spot.side == "before"), 0)
    if spot.position or spot.edge == "start":
        has_receiver = bool(spans) and draft.text[slice(*spans[0])] in RECEIVERS
        return min(max(spot.position - 1, 0) + has_receiver, len(spans))
    is_inside = brackets.start < draft.cursor <= brackets.end and not (spot.edge or spot.owner)
    return sum(span.start <= draft.cursor for span in spans) if is_inside else len(spans)


def method_around(draft: Draft) -> Block | None:
    """The outermost block around the cursor that is inside a class."""
    blocks = list(blocks_around(draft, draft.cursor))
    depth = next((depth for depth, block in enumerate(blocks) if block.kind in CLASSES), 0)
    return blocks[depth - 1] if depth else None


def _outermost_function(draft: Draft) -> Block | None:
    functions = [block for block in blocks_around(draft, draft.cursor) if block.kind == "function"]
    return functions[-1] if functions else None


def _block_named(draft: Draft, anchor: Thing | None) -> Block | None:
    """A line that opens a block is only that line, but the name of a function is all of it."""
    block = block_on_line(draft, draft.cursor)
    if not (anchor and block):
        return None
    is_its_name = anchor.kind == "phrase" and block.kind in DEFINITIONS
    return block if is_its_name or draft.code_before(anchor.end) > block.body else None


def _above(draft: Draft, offset: int) -> Draft:
    """A definition keeps its decorators and comments."""
    if not draft.code(offset):
        return opened(draft.at(draft.line(offset).start))
    start = statement_start(draft, offset)
    block = block_on_line(draft, start + 1)
    if draft.code(start).startswith("@") or (block and block.kind in DEFINITIONS):
        return draft.line_above(_top_of(draft, start), draft.margin(start))
    closes = draft.mask[start] == "}" or (block is not None and draft.layout.is_clause(block.kind))
    return draft.line_above(start, draft.margin(start) + draft.style.indent * closes)


def _top_of(draft: Draft, start: int) -> int:
    """The start of the first line of the decorators and comments that stand directly above a line."""
    top = draft.line(start).start
    while top and not draft.is_blank(top - 1) and draft.code(statement_start(draft, top - 1))[:1] == "@":
        top = draft.line(statement_start(draft, top - 1)).start
    while top and not draft.is_blank(top - 1) and not draft.code(top - 1):
        top = draft.line(top - 1).start
    return top


def _body_meant(draft: Draft, spot: Spot, kind: str) -> Block | None:
    """None is the file. With no owner, it is the definition around the cursor that such a part can stand in."""
    if spot.owner and spot.owner.kind == "file":
        return None
    if spot.owner and spot.owner.kind == "body":
        draft = draft.at(draft.code_before(spot.owner.start))
    kinds = {"class": (), "function": CLASSES, "method": CLASSES, "field": CLASSES}.get(kind, DEFINITIONS)
    block = next((block for block in blocks_around(draft, draft.cursor) if spot.owner or block.kind in kinds), None)
    if spot.owner and not (block and has_body(draft, block)):
        raise NoPlaceError("That has no body to add to.")
    return block


def _at_start(draft: Draft, block: Block | None) -> Draft:
    return into(draft, block) if block else below_imports(draft)


def _at_end(draft: Draft, block: Block | None, kind: str) -> Draft:
    """Nothing could run after a final `return`, so that stays last."""
    if not block:
        return draft.line_below(len(draft.text.rstrip()), "") if draft.text.strip() else opened(draft)
    end = end_of(draft, block)
    last = draft.code_before(end if draft.language.indented_blocks else end - 1)
    if draft.line(last) == draft.line(block.body):
        return opened(draft.at(last)) if last > block.body else into(draft, block)
    margin, start = draft.margin(draft.code_after(block.body)), statement_start(draft, last)
    if kind != "jump" and draft.margin(start) == margin and draft.layout.is_jump(draft.code(start)):
        return draft.line_above(start, margin)
    return draft.line_below(end if draft.language.indented_blocks else last, margin)
