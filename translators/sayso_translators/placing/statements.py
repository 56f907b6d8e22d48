"""Puts statements, headers and definitions where the flow of dictation leads."""

import re
from collections.abc import Sequence
from operator import itemgetter

from sayso_translators.core.layout import CLASSES, DEFINITIONS
from sayso_translators.dictation.fragment import HOLE, Part
from sayso_translators.placing.blocks import (
    Block,
    block_before,
    block_on_line,
    blocks_around,
    decorated,
    end_of,
    has_body,
)
from sayso_translators.placing.brackets import statement_start
from sayso_translators.placing.clauses import NoPlaceError, Options, end_block, place_case, place_clause
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.imports import is_import, with_import
from sayso_translators.placing.lines import beyond, comment_line, into, opened, write, write_statement
from sayso_translators.scoring.weights import weight

SECOND_CHOICE_COST = weight("placing.second_choice")
MAX_OPTIONS = 2
DEFINING = ("function", "method", "class", "decorator")
"""The kinds of part that stand beside the function being dictated, and not in it."""

_LEFT_BY_A_JUMP = ("if", "else_if", "else", "for", "while", "try", "catch", "with")
_EMPTY_BRACES = f" {{\n\t{HOLE}\n}}"


def place_parts(draft: Draft, parts: Sequence[Part]) -> Options:
    """The drafts with all the parts in place, best first."""
    options: Options = [(0, draft)]
    for part in parts:
        placed = [(cost + extra, new) for cost, old in options for extra, new in place(old, part)]
        options = sorted(placed, key=itemgetter(0))[:MAX_OPTIONS]
    if braceless := _braceless(draft, parts):
        cost, placed_whole = place_parts(draft, braceless)[0]
        habit = SECOND_CHOICE_COST * draft.style.braceless_ifs
        options = [(cost + SECOND_CHOICE_COST - habit, placed_whole), *((cost + habit, new) for cost, new in options)]
    return options


def place(draft: Draft, part: Part) -> Options:
    if part.kind == "end":
        return [(0, end_block(draft, part.text))]
    if part.kind == "comment":
        return [(0, write(comment_line(draft), f"{draft.language.line_comment} {part.text}"))]
    if part.kind == "import" and (around := next(blocks_around(draft, draft.cursor), None)):
        if not draft.language.indented_blocks:
            return [(0, with_import(draft, part))]
        is_under_way = draft.code(draft.cursor) not in ("", draft.language.empty_body) and draft.cursor > around.body
        if is_under_way and around.kind != "try" and not is_import(draft.code(draft.cursor)):
            return [(0, with_import(draft, part)), (SECOND_CHOICE_COST, write_part(opened(draft), part))]
    if part.kind == "stray" and part.text.endswith(_EMPTY_BRACES) and _is_definition(draft, part):
        outermost = list(blocks_around(draft, draft.cursor))[-1:]
        return [(0, write_statement(beyond(draft, outermost[0]) if outermost else opened(draft), part.text, True))]
    if part.kind in ("statement", "stray") and (function := function_starting(draft)):
        inside: Options = [(0, write_part(into(draft, function), part))]
        may_precede = part.kind == "statement" and (draft.language.indented_blocks or not function.margin)
        above: Options = [(0, write_part(opened(draft), part))] if may_precede else []
        best, *others = above + inside if re.match(r"(\w+ )*[A-Z_]+ =", part.text) else inside + above
        return [best, *((SECOND_CHOICE_COST, placed) for _, placed in others)]
    if part.kind == "field" and (owner := _class_starting(draft)):
        return [(0, write_part(into(draft, owner), part))]
    if part.kind in ("function", "method", "field") and (owner := _class_just_ended(draft)):
        last = draft.code_before(end_of(draft, owner) - 1)
        room = into(draft, owner) if last == owner.body else draft.line_below(last, owner.margin + draft.style.indent)
        return [(0, write_part(room, part))]
    if part.kind == "stray" and _is_among_members(draft):
        raise NoPlaceError("A statement cannot stand directly in a class. Move into a method first.")
    if part.kind == "clause":
        return place_clause(draft, part.text)
    if part.kind == "case":
        return [(0, place_case(draft, part.text))]
    if part.kind == "decorator" and (block := block_on_line(draft, draft.cursor)) and block.kind in DEFINITIONS:
        return [(0, write(draft.line_above(block.start, block.margin), part.text))]
    if part.kind not in (*DEFINING, "field", "unfinished") and (block := decorated(draft)):
        return [(0, write_part(into(draft, block), part))]
    left = _definition_to_leave(draft, part) if part.kind in (*DEFINING, "field") else _block_left_by_jump(draft)
    if left is None:
        return [(0, write_part(opened(draft), part))]
    options: Options = [(0, write_part(beyond(draft, left), part))]
    if part.kind not in DEFINING or draft.layout.nested_functions:
        options.append((SECOND_CHOICE_COST, write_part(opened(draft), part)))
    return options


def write_part(draft: Draft, part: Part) -> Draft:
    """Fills the blank line at the cursor."""
    spaced = part.kind in DEFINING and not part.text.endswith(draft.language.terminator or "\n")
    return write_statement(draft, part.text, is_definition=spaced)


def function_starting(draft: Draft) -> Block | None:
    """The function that the cursor is just before, as it is after "go to function …". The top of a file is not that."""
    start = draft.code_after(draft.line(draft.cursor).start)
    if not draft.cursor or draft.cursor != start or start == len(draft.mask):
        return None
    block = decorated(draft) or block_on_line(draft, start)
    return block if block and block.kind == "function" and has_body(draft, block) else None


def _class_starting(draft: Draft) -> Block | None:
    """The outermost class, if the cursor is in its header. No field can stand above it."""
    block = block_on_line(draft, draft.cursor)
    return block if block and block.kind in CLASSES and not block.margin and has_body(draft, block) else None


def _class_just_ended(draft: Draft) -> Block | None:
    """The class that the cursor is after, if a member cannot stand out there."""
    if draft.layout.free_functions or any(blocks_around(draft, draft.cursor)):
        return None
    block = block_before(draft, draft.cursor)
    return block if block and block.kind in CLASSES and has_body(draft, block) else None


def _is_definition(draft: Draft, part: Part) -> bool:
    return draft.layout.kind_of(part.text.partition("\n")[0]) in DEFINITIONS


def _is_among_members(draft: Draft) -> bool:
    block = next(blocks_around(draft, draft.cursor), None)
    return block is not None and block.kind in CLASSES


def _definition_to_leave(draft: Draft, part: Part) -> Block | None:
    """The function or class that a new definition follows instead of standing in it."""
    nests = draft.layout.nested_functions
    on_purpose = draft.is_blank(draft.cursor) or draft.code(draft.cursor).startswith("@")
    if nests and (on_purpose or part.kind == "field" or not draft.text[draft.line(draft.cursor).start : draft.cursor]):
        return None
    if draft.layout.local_functions and draft.is_blank(draft.cursor) and draft.char_after(draft.cursor) not in "}":
        return None
    left = None
    for block in blocks_around(draft, draft.cursor):
        if block.kind in CLASSES and not (nests and part.kind == "class"):
            break
        if block.kind in DEFINITIONS:
            left = block
    return left


def _block_left_by_jump(draft: Draft) -> Block | None:
    """Nothing can run after a `return`, so the next statement belongs after its block."""
    if not draft.mask[draft.line(draft.cursor).start : draft.cursor].strip():
        return None
    if not re.compile(draft.layout.jump).match(draft.mask, statement_start(draft, draft.cursor)):
        return None
    block = next(blocks_around(draft, draft.cursor), None)
    return block if block and block.kind in _LEFT_BY_A_JUMP and has_body(draft, block) else None


def _braceless(draft: Draft, parts: Sequence[Part]) -> list[Part] | None:
    """The parts with a last `if` and its one statement on a single line."""
    if len(parts) < 2 or parts[-1].kind != "statement" or "\n" in parts[-1].text:
        return None
    header = parts[-2].text
    if not header.endswith(_EMPTY_BRACES) or draft.layout.kind_of(header) != "if":
        return None
    return [*parts[:-2], Part("statement", f"{header.removesuffix(_EMPTY_BRACES)} {parts[-1].text}")]
