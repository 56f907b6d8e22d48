"""Puts an addition where it was asked for, or else where it belongs, wherever the cursor is."""

from sayso_translators.core.document import Document
from sayso_translators.core.errors import CommandError
from sayso_translators.core.layout import FUNCTIONS
from sayso_translators.dictation import read_code
from sayso_translators.dictation.fragment import Part
from sayso_translators.names.scope import Scope
from sayso_translators.placing import texts
from sayso_translators.placing.attachments import ATTACHMENTS, add_modifiers, attach, with_role
from sayso_translators.placing.clauses import NoPlaceError
from sayso_translators.placing.dictating import MAX_FRAGMENTS
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.enums import add_constant
from sayso_translators.placing.inline import in_condition, in_line, with_prefix, with_sign
from sayso_translators.placing.items import LISTS, add_item, add_to_list
from sayso_translators.placing.neighbours import line_like
from sayso_translators.placing.new_lines import NEXT_PIECE, add_lines, placed_at
from sayso_translators.placing.progress import Placed, Progress, Words, ranked
from sayso_translators.placing.spots import NEAR_THE_CURSOR, Spot, room_at
from sayso_translators.placing.tokens import write_tokens
from sayso_translators.scoring.weights import weight


def add(
    words: Words,
    document: Document,
    scope: Scope,
    progress: Progress | None = None,
    kind: str = "",
    spot: Spot = NEAR_THE_CURSOR,
) -> list[Placed]:
    """Without a kind, the words are lines of code, or an item of the list at the spot."""
    cursor = document.selection.end if spot.side == "after" else document.selection.start
    document = document.selecting(cursor)
    if words in texts.NEW_LINE and not kind:
        side = "above" if spot.side == "before" else "below"
        return ranked([Placed(texts.new_line_beside(document.selecting(spot.point(cursor)), side), 0, words)], progress)
    if document.language.is_text:
        is_empty = not document.text[slice(*document.line_at(cursor))]
        below = document if is_empty else texts.new_line_beside(document, "below")
        return texts.write_prose(words, below, scope) if document.language.is_prose else write_tokens(words, below)
    if not words and kind not in ("docstring", "optional"):
        return []
    if kind and NEXT_PIECE in words:
        return []
    if kind:
        return ranked(_of_kind(kind, words, document, scope, spot), progress)
    if NEXT_PIECE in words:
        return ranked(add_lines(words, document, scope, spot, progress), progress)
    readings = in_line(words, document, scope, spot)
    try:
        items = add_to_list(words, document, scope, spot)
    except NoPlaceError as error:
        items = [refusal(error, words, document)]
    if not (items and spot.owner and spot.owner.kind not in FUNCTIONS):
        extra = weight("adding.statement_beside_item") * bool(items and spot.anchor)
        lines = add_lines(words, document, scope, spot, progress)
        readings += [placed._replace(cost=placed.cost + extra) for placed in lines]
    return ranked([*items, *readings], progress)


def refusal(error: CommandError, words: Words, document: Document) -> Placed:
    """The words were not read, so they cost what code usually does."""
    cost = weight("adding.no_place") + weight("adding.code_word") * len(words)
    return Placed(document, cost, words, failure=str(error))


def _of_kind(kind: str, words: Words, document: Document, scope: Scope, spot: Spot) -> list[Placed]:
    there = document.selecting(spot.point(document.cursor))
    if kind in LISTS:
        return add_item(kind, words, document, scope, spot)
    if kind == "constant":
        return add_constant(words, document, scope, spot)
    if kind == "comment":
        return _comment(words, document, scope, spot)
    if kind == "role":
        return [Placed(with_role(" ".join(words), there), weight("adding.modifier"), words)]
    if kind == "docstring":
        return texts.docstring(words, there, scope)
    if kind == "decorator":
        return list(add_lines(words, there, scope, Spot(owner=spot.thing)))
    if kind == "import":
        words = words if words[0] in ("import", "from") else ("import", *words)
        return [*add_lines(words, document, scope, spot), *_known_imports(words[1:], document, scope, spot)]
    if kind == "known_import":
        return _known_imports(words, document, scope, spot)
    if kind == "condition":
        return in_condition(words, document, scope, spot)
    if kind == "modifier":
        owner = spot.thing if spot.thing and spot.thing.kind not in ("phrase", "line") else None
        return [Placed(add_modifiers(words, document if owner else there, owner), weight("adding.modifier"), words)]
    if kind == "prefix":
        return [Placed(with_prefix(words[0], document, spot), weight("adding.modifier"), words)]
    if kind == "sign":
        return [Placed(with_sign(words, document, spot), weight("adding.modifier"), words)]
    if kind == "alike":
        return _line_like(words, there)
    if kind == "optional":
        return [Placed(attach(kind, "", there), weight("adding.modifier"), words)]
    try:
        return [
            Placed(attach(kind, fragment.parts[0].text, there), fragment.cost, fragment.words)
            for fragment in read_code(words, there, scope, {ATTACHMENTS[kind]: 0})[:MAX_FRAGMENTS]
            if fragment.parts[0].kind != "unfinished"
        ]
    except NoPlaceError:
        if kind != "return_value":
            raise
        returning = add_lines(("return", *words), document, scope, spot)
        return [placed._replace(cost=placed.cost + weight("adding.return_for_value")) for placed in returning]


def _comment(words: Words, document: Document, scope: Scope, spot: Spot) -> list[Placed]:
    """A comment on something stands above it."""
    draft = Draft.of(document).at(spot.point(document.cursor))
    if spot.edge == "end" and (not spot.owner or spot.owner.kind == "line") and draft.code(draft.cursor):
        end = draft.line(draft.cursor).end
        if draft.code_before(end) < len(draft.text[:end].rstrip()):
            raise NoPlaceError("This line ends in a comment already.")
        marked = draft.written(draft.code_before(end), end, f"{draft.layout.comment_gap}{draft.language.line_comment} ")
        return texts.write_prose(words, marked.document(document), scope)
    if spot != NEAR_THE_CURSOR:
        beside = spot if spot.side or spot.edge else Spot(anchor=spot.owner, side="before")
        document = room_at(Draft.of(document), beside, "jump").document(document)
    return texts.comment(words, document, scope)


def _known_imports(words: Words, document: Document, scope: Scope, spot: Spot) -> list[Placed]:
    """The words name something whose module is known."""
    import_line, readings = document.language.import_line, []
    for name in read_code(words, document, scope, {"type": 0, "expression": 0})[:2]:
        for rank, symbol in enumerate(scope.suppliers(name.parts[0].text)[:2]):
            if import_line and symbol.kind != "module":
                fragment = name._replace(parts=(Part("import", import_line(symbol)),), cost=name.cost / 4 + rank)
                readings += placed_at(fragment, Draft.of(document), document, spot, weight("adding.known_import"))
    return readings


def _line_like(words: Words, document: Document) -> list[Placed]:
    draft = Draft.of(document)
    line = line_like(draft.text[slice(*draft.line(draft.cursor))], words, draft.language.naming.get("variable", ""))
    if line is None:
        raise NoPlaceError("This line repeats no name, so it is not clear what should differ in the next.")
    placed = draft.line_below(draft.cursor, line)
    return [Placed(placed.document(document), weight("adding.code_word") * len(words), words)]
