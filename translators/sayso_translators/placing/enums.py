"""Adds a constant to an enum."""

import re

from sayso_translators import structure
from sayso_translators.core.document import Document, Span
from sayso_translators.dictation import read_code
from sayso_translators.names.scope import Scope
from sayso_translators.placing.blocks import Block, blocks_around, end_of
from sayso_translators.placing.brackets import open_bracket
from sayso_translators.placing.dictating import MAX_FRAGMENTS
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.lines import into, write, write_statement
from sayso_translators.placing.lists import items_between, with_item
from sayso_translators.placing.neighbours import name_like, string_like
from sayso_translators.placing.progress import Placed, Words
from sayso_translators.placing.spots import Spot, index_in, room_at
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import parts_of, styled
from sayso_translators.speech.wording import word_list

_ASSIGNED = re.compile(r"^[ \t]+(\w+) = (\w+\(\)|\d+|([\"']).*?\3)", re.MULTILINE)


def add_constant(words: Words, document: Document, scope: Scope, spot: Spot) -> list[Placed]:
    """Adds to the enum at the spot, if there is one."""
    draft = Draft.of(document).at(spot.point(document.cursor))
    enum = _enum_around(draft)
    if not enum:
        return _add_assigned(words, document, scope, spot) if draft.language.indented_blocks else []
    end = enum.body + len(draft.mask[enum.body : end_of(draft, enum) - 1].partition(";")[0])
    spans, readings = items_between(draft, enum.body, end), []
    others, index = [draft.text[slice(*span)] for span in spans], index_in(draft, spans, Span(enum.body - 1, end), spot)
    starts = {"name": weight("adding.enum_name"), "expression": weight("adding.enum_call")}
    for fragment in read_code(words, document, scope, starts)[:MAX_FRAGMENTS]:
        if call := re.fullmatch(r"(\w+)(\(.*\))?", fragment.parts[0].text):
            text = (name_like(call[1], others) if others else styled(parts_of(call[1]), "caps")) + (call[2] or "")
            placed = with_item(draft, spans, index, text) if spans else write(into(draft, enum), text)
            readings.append(Placed(placed.document(document), fragment.cost, fragment.words))
    return readings


def _add_assigned(words: Words, document: Document, scope: Scope, spot: Spot) -> list[Placed]:
    """Where an enum is a class of assignments, the new value follows the pattern of the others."""
    draft, point = Draft.of(document), spot.point(document.cursor)
    enums = structure.around(document, "enum", point) if not structure.around(document, "function", point) else []
    others = list(_ASSIGNED.finditer(draft.text, *enums[0].span)) if enums else []
    if not others or not word_list("adding.after_key").isdisjoint(words):
        return []
    values = [other[2] for other in others]
    if all(map(str.isdigit, values)):
        value = str(max(map(int, values)) + 1)
    elif all(other.endswith(("'", '"')) for other in values):
        value = string_like(words, values, is_key=True)
    elif len(set(values)) == 1 and values[0].endswith("()"):
        value = values[0]
    else:
        return []
    room = (
        room_at(draft, spot, "statement")
        if spot.side
        else draft.line_below(others[-1].end(), draft.margin(others[-1].end()))
    )
    placed = write_statement(room, f"{name_like('_'.join(words), [other[1] for other in others])} = {value}")
    return [Placed(placed.document(document), weight("adding.code_word") * (2 * len(words) - 1), words)]


def _enum_around(draft: Draft) -> Block | None:
    block = next(blocks_around(draft, draft.cursor), None)
    return block if block and block.kind == "enum" and open_bracket(draft, draft.cursor) is None else None
