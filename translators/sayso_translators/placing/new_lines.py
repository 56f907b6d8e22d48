"""Adds statements, clauses, definitions and imports, at a spot or where they belong."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise

from sayso_translators import structure
from sayso_translators.core.document import Document, Span, changed_stretch
from sayso_translators.core.layout import CLASSES
from sayso_translators.dictation import read_code
from sayso_translators.dictation.fragment import HOLE, Fragment, Part
from sayso_translators.names.scope import Scope
from sayso_translators.placing.attachments import nearest_of
from sayso_translators.placing.blocks import Block, block_on_line, blocks_around, end_of
from sayso_translators.placing.brackets import closer_of, open_bracket, statement_end, statement_start
from sayso_translators.placing.clauses import NoPlaceError, Options
from sayso_translators.placing.dictating import MAX_FRAGMENTS
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.imports import with_import
from sayso_translators.placing.lines import beyond, opened, write
from sayso_translators.placing.progress import Placed, Progress, Words
from sayso_translators.placing.spots import NEAR_THE_CURSOR, Spot, method_around, room_at
from sayso_translators.placing.statements import DEFINING, place_parts, write_part
from sayso_translators.placing.templates import said_template, with_slots
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import word_list
from sayso_translators.structure import Thing, things

MAX_TYPE_WORDS = 8
NEXT_PIECE = ";"
"""Among the words, it parts a header from its body, or one statement from the next."""
MOST_PIECES = 2


def add_lines(
    words: Words, document: Document, scope: Scope, spot: Spot, progress: Progress | None = None
) -> Iterator[Placed]:
    """The readings of the words as statements, definitions, imports or a template."""
    draft = Draft.of(document)
    if spot.owner and spot.edge and spot.owner.kind in ("line", "statement"):
        spot = Spot(anchor=spot.owner, side="before" if spot.edge == "start" else "after")
    if spot.owner and words[0] != "at" and (spot.owner.kind == "phrase" or not _has_lines(draft, spot.owner)):
        return
    if spot.owner and (spot.side or (not spot.edge and _is_in_body(draft, spot.owner))):
        spot = spot._replace(owner=None)
    if spot.side or spot.edge:
        try:
            context = room_at(draft, spot, "statement")
        except NoPlaceError:
            return
        point = draft.code_before(changed_stretch(draft.text, context.text).start)
    else:
        draft = context = _in_class(words, _anchored(draft.at(spot.point(draft.cursor))), document)
        block = next(blocks_around(draft, draft.cursor), None)
        # From a header, the words are read as they would be in its body.
        point = max(spot.point(document.cursor), block.body if block else 0)
    starts = _line_rules(context, list(blocks_around(context, context.cursor)), words)
    if not draft.language.terminator and spot == NEAR_THE_CURSOR:
        starts["name"] = weight("adding.bare_name")
    scope = scope if point == document.cursor else scope.at(point)
    for fragment in _fragments(words, document.selecting(point), scope, starts):
        yield from placed_at(fragment, draft, document, spot)
    # A keyword alone names its template: "add while".
    phrases = [words, *((*words, noun) for noun in word_list("adding.template_nouns") if len(words) == 1)]
    template = next(filter(None, (said_template(phrase, draft) for phrase in phrases)), None)
    if template and template[1].kind != "expression":
        cost, part = template
        filled = _options(draft, document, (part,), spot)[0][1]
        yield with_slots(filled, document, progress)._replace(cost=cost, words=words)


def _fragments(words: Words, document: Document, scope: Scope, starts: dict[str, float]) -> list[Fragment]:
    """Dictation may step over words, but not over those that say what kind of code is wanted, or where."""
    cut = words.index(NEXT_PIECE) if NEXT_PIECE in words else len(words)
    first, rest = words[:cut], words[cut + 1 :]
    opens_block = not word_list("adding.headers").isdisjoint(first[: 1 + (first[0] in word_list("adding.articles"))])
    nouns = word_list("adding.members").intersection(first[:-1])
    found = [
        fragment._replace(cost=fragment.cost + weight("adding.noun_in_name") * _has_in_a_name(fragment, nouns))
        for fragment in read_code(first, document, scope, starts)[:MAX_FRAGMENTS]
        if fragment.parts[-1].kind not in ("unfinished", "end") and (HOLE in fragment.parts[0].text or not opens_block)
    ]
    sides = {
        word
        for word, after in pairwise(first)
        if word in word_list("adding.sides") and after in word_list("adding.definite")
    }
    found = [fragment for fragment in found if sides <= set(parts_of(" ".join(part.text for part in fragment.parts)))]
    if not (rest and found):
        return found
    bodies = _fragments(rest, document, scope, {"statements": 0})[:MOST_PIECES]
    return [
        head._replace(parts=head.parts + body.parts, cost=head.cost + body.cost, words=words)
        for head in found[:MOST_PIECES]
        for body in bodies
    ]


def _has_in_a_name(fragment: Fragment, nouns: frozenset[str]) -> bool:
    kind, text = fragment.parts[0]
    return kind != "decorator" and not nouns.isdisjoint(parts_of(text.partition("\n")[0]))


def placed_at(fragment: Fragment, draft: Draft, document: Document, spot: Spot, extra: float = 0) -> list[Placed]:
    cost, words = fragment.cost + extra, fragment.words
    try:
        options = _options(draft, document, fragment.parts, spot)
    except NoPlaceError as error:
        return [Placed(document, cost + weight("adding.no_place"), words, failure=str(error))]
    goes_on = fragment.parts[-1].text.endswith(f" {HOLE}")
    return [Placed(placed.document(document), cost + more, words, goes_on=goes_on) for more, placed in options]


def _has_lines(draft: Draft, owner: Thing) -> bool:
    return owner.kind in ("file", "body", "case") or block_on_line(draft, Spot(owner).point(0)) is not None


def _is_in_body(draft: Draft, owner: Thing) -> bool:
    """Whether the cursor is among the owner's own lines, so that it shows where in the owner is meant."""
    block = next(blocks_around(draft, draft.cursor), None)
    return bool(block and block.body < draft.cursor and block == block_on_line(draft, Spot(owner).point(0)))


def _in_class(words: Words, draft: Draft, document: Document) -> Draft:
    """A member that is said outside any class is for the nearest."""
    is_member = word_list("adding.members") & set(words[:MAX_TYPE_WORDS]) and not said_template(words, draft)
    if not is_member or any(block.kind in CLASSES for block in blocks_around(draft, draft.cursor)):
        return draft
    owner = nearest_of(document, CLASSES)
    return draft.at(owner.name.end) if owner and owner.name else draft


def _line_rules(draft: Draft, blocks: list[Block], words: Words) -> dict[str, float]:
    cost = weight("adding.statement_in_list") * _in_literal(draft)
    in_class = [block.kind in CLASSES for block in blocks]
    if draft.layout.nested_functions or (any(in_class) and words[0] in word_list("adding.members")):
        return {"members" if any(in_class) else "statements": cost}
    return {"members" if in_class[0] else "statements": cost} if blocks else {"members": cost, "statements": cost}


def _options(draft: Draft, document: Document, parts: tuple[Part, ...], spot: Spot) -> Options:
    first, *rest = parts
    if first.kind == "field" and draft.layout.nested_functions and _is_in_constructor(document, spot):
        # Where classes have no declared fields, a constructor sets them.
        first = Part("statement", draft.layout.prefixes["receiver"] + first.text)
        parts = (first, *rest)
    if all(part.kind in ("import", "package") for part in parts) and not spot.side:
        return [(0, reduce(with_import, parts, draft.at(document.cursor)))]
    if spot != NEAR_THE_CURSOR and first.kind in ("decorator", "clause", "case"):
        draft = _anchored(draft.at(spot.point(draft.cursor)))
        if first.kind == "case" and (room := _room_for_case(draft, document, spot)):
            return place_parts(write_part(room, first), rest)
    elif spot != NEAR_THE_CURSOR and (spot.side or spot.edge or first.kind != "field"):
        if first.kind == "stray":
            raise NoPlaceError("A statement cannot stand directly in a class.")
        room = room_at(draft, spot, "jump" if draft.layout.is_jump(first.text) else first.kind)
        return place_parts(write_part(room, first), rest)
    if first.kind == "decorator" and not rest and not (draft.is_blank(draft.cursor) and _ends_level(draft)):
        return [(0, _with_decorator(draft, document.selecting(spot.point(document.cursor)), first))]
    if first.kind in ("clause", "case"):
        try:
            return place_parts(draft, parts)
        except NoPlaceError:
            kind = draft.layout.kind_of(first.text.partition("\n")[0])
            heads = [head for head, clauses in draft.layout.clauses.items() if kind in clauses] or ["switch"]
            if not (owner := nearest_of(document, heads)):
                raise
            return place_parts(draft.at(owner.start + 1), parts)
    if first.kind == "field" and (method := method_around(draft)):
        return place_parts(write_part(beyond(draft, method), first), rest)
    if first.kind == "field" and spot.owner:
        draft = _after_leading_fields(draft)
    if first.kind in DEFINING:
        draft = _after_leading_fields(draft)
        # Where classes have no declared fields, the constructor is where they are set up.
        draft = _after_constructors(draft, document) if draft.layout.nested_functions else draft
    elif first.kind != "field" and draft.code(draft.cursor) and not block_on_line(draft, draft.cursor):
        # Unlike dictation, "add" stays in a block that ends in a jump.
        return place_parts(write_part(opened(draft), first), rest)
    return place_parts(draft, parts)


def _is_in_constructor(document: Document, spot: Spot) -> bool:
    return bool(structure.around(document, "constructor", spot.point(document.cursor)))


def _anchored(draft: Draft) -> Draft:
    """What is added follows the statement that the cursor is in, even if the cursor is at its start."""
    while draft.code(draft.cursor).startswith("@") and not block_on_line(draft, draft.cursor):
        decorator = statement_start(draft, draft.cursor)
        below = draft.code_after(max(statement_end(draft, decorator), draft.line(draft.cursor).end))
        if below == len(draft.mask) or draft.margin(below) != draft.margin(decorator):
            break
        draft = draft.at(below)
    start = draft.code_after(draft.line(draft.cursor).start)
    if not draft.code(draft.cursor):
        return draft if draft.is_blank(draft.cursor) else draft.at(draft.line(draft.cursor).end)
    return draft.at(start + 1) if draft.cursor <= start and draft.mask[start] != "}" else draft


def _ends_level(draft: Draft) -> bool:
    """Whether nothing follows at the cursor's level, so that a decorator must be for what is said next."""
    below = draft.code_after(draft.cursor)
    return below == len(draft.mask) or len(draft.margin(below)) < len(draft.margin(draft.cursor))


def _in_literal(draft: Draft) -> bool:
    opener = open_bracket(draft, draft.cursor)
    return opener is not None and draft.mask[opener] != "(" and closer_of(draft, opener) is not None


def _room_for_case(draft: Draft, document: Document, spot: Spot) -> Draft | None:
    """Beside the case that the spot is in, or at an edge of its switch."""
    cases = structure.around(document, "case", draft.cursor) if spot.side else []
    if spot.edge and (switch := structure.nearest(document, "switch", draft.cursor)):
        cases = [case for case in things(document, "case", switch.span) if case.start > switch.start]
        last = [case for case in cases[-1:] if "default" not in draft.code(case.start)]
        cases = cases[:1] if spot.edge == "start" else last
    if not cases:
        return None
    start, end = cases[0].span
    is_above = spot.side == "before" or spot.edge == "start"
    return draft.line_above(start, draft.margin(start)) if is_above else draft.line_below(end, draft.margin(start))


def _after_leading_fields(draft: Draft) -> Draft:
    """From a class's header or one of its fields, moves past the fields, which a new method should follow."""
    owner = next(blocks_around(draft, draft.cursor), None)
    if not owner or owner.kind not in CLASSES or draft.is_blank(draft.cursor):
        return draft
    end, limit = max(owner.body, statement_end(draft, statement_start(draft, draft.cursor))), end_of(draft, owner)
    while (start := draft.code_after(end)) < limit and draft.mask[start] not in "}@":
        is_field = not re.match(r"[^=]*\(", draft.code(start)) and not block_on_line(draft, start + 1)
        if not is_field or draft.code(start) == draft.language.empty_body:
            break
        end = max(statement_end(draft, start), start + 1)
    return draft.at(end)


def _after_constructors(draft: Draft, document: Document) -> Draft:
    """From among a class's fields, moves past its constructors. A blank line was chosen on purpose."""
    owner = next(blocks_around(draft, draft.cursor), None)
    if not owner or owner.kind not in CLASSES or draft.is_blank(draft.cursor):
        return draft
    rest = Span(draft.cursor, end_of(draft, owner))
    for constructor in reversed(things(document, "constructor", rest)):
        if constructor.name and rest.start <= constructor.start < rest.end:
            blocks = list(blocks_around(draft, constructor.name.end))
            if blocks[1:2] == [owner]:
                return draft.at(end_of(draft, blocks[0]))
    return draft


def _with_decorator(draft: Draft, document: Document, part: Part) -> Draft:
    kinds = ("function", *CLASSES) if draft.layout.nested_functions else ("function", "property", *CLASSES)
    owner = nearest_of(document, kinds)
    if not owner:
        raise NoPlaceError("There is no definition here to decorate.")
    header = statement_start(draft, owner.name.start if owner.name else owner.start)
    return write(draft.line_above(header, draft.margin(header)), part.text)
