"""Carries out "add …", which puts code where it belongs, wherever the cursor is."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import takewhile

from sayso_translators.core.document import Document, Span
from sayso_translators.dictation import read_code
from sayso_translators.dictation.fragment import Fragment, Part
from sayso_translators.names.scope import Scope
from sayso_translators.placing import texts
from sayso_translators.placing.attachments import ATTACHMENTS, add_modifiers, attach, nearest_of
from sayso_translators.placing.blocks import Block, block_on_line, blocks_around, end_of
from sayso_translators.placing.brackets import closer_of, open_bracket, statement_end, statement_start
from sayso_translators.placing.clauses import NoPlaceError, Options
from sayso_translators.placing.dictating import MAX_FRAGMENTS, NO_PLACE_COST
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.imports import with_import
from sayso_translators.placing.items import LISTS, add_at_cursor, add_item
from sayso_translators.placing.landing import DEFINING, land, write_part
from sayso_translators.placing.layout import CLASSES
from sayso_translators.placing.lines import beyond, opened, write
from sayso_translators.placing.progress import Placed, Progress, Words, ranked
from sayso_translators.placing.templates import said_template, with_slots
from sayso_translators.scoring.weights import weight
from sayso_translators.structure import things

MAX_TYPE_WORDS = 8

_NOUNS: dict[Words, str] = {
    tuple(phrase.split()): kind
    for kind, phrases in {
        "return_type": "return type",
        "return_value": "return value",
        "type_parameter": "type parameter|generic",
        "argument": "argument|arg|keyword argument|named argument",
        "parameter": "parameter|param|keyword parameter|named parameter|positional parameter",
        "element": "element|item",
        "entry": "entry|key value pair|pair",
        "parent": "parent class|parent|extends|base class|superclass|super class",
        "implements": "implements",
        "throws": "throws",
        "type": "type hint|type annotation|type",
        "modifier": "modifier|modifiers",
        "decorator": "decorator|annotation",
        "comment": "comment",
        "docstring": "docstring|doc string|javadoc|java doc",
    }.items()
    for phrase in phrases.split("|")
}
_MEMBER_WORDS = frozenset(["method", "property", "field", "constructor"])


def add(words: Words, document: Document, scope: Scope, progress: Progress | None = None) -> list[Placed]:
    """Carries out the words that follow "add"."""
    document = document.selecting(document.selection.start)
    said = words[1:] if words[:1] in (("a",), ("an",)) and _noun(words[1:]) else words
    if not said:
        return []
    if said in texts.NEW_LINE:
        return ranked([Placed(texts.new_line_beside(document, "below"), 0, words)], progress)
    if said[0] in ("above", "below") or (said[:-1] in texts.NEW_LINE and said[-1] in ("above", "below")):
        return ranked(texts.beside_line(said, document, lambda rest, there: add(rest, there, scope)), progress)
    if document.language.is_text:
        below = (
            texts.new_line_beside(document, "below")
            if document.text[slice(*document.line_at(document.cursor))]
            else document
        )
        return texts.write_prose(words, below, scope, progress)
    try:
        readings = _by_noun(said, document, scope)
    except NoPlaceError as error:
        readings = [Placed(document, NO_PLACE_COST + len(words), said, failure=str(error))]
    if all(placed.failure for placed in readings):
        if said[:2] == ("return", "value") and said[2:]:
            returning = _as_lines(("return", *said[2:]), document, scope, None)
            readings = [
                placed._replace(words=said, cost=placed.cost + weight("adding.return_for_value"))
                for placed in returning
            ]
        readings += [*add_at_cursor(said, document, scope), *_as_lines(said, document, scope, progress)]
    return ranked(readings, progress)


def _noun(words: Words) -> tuple[str, Words] | None:
    return next(((_NOUNS[words[:count]], words[count:]) for count in (3, 2, 1) if words[:count] in _NOUNS), None)


def _by_noun(words: Words, document: Document, scope: Scope) -> list[Placed]:
    """The readings in which the words start by saying what kind of thing is added."""
    modifiers = {modifier for group in Draft.of(document).layout.modifiers for modifier in group}
    typed_parameter = "parameter" in words[1 : MAX_TYPE_WORDS + 1] and not {"with", "taking"} & set(words)
    kind, rest = _noun(words) or ("modifier" if set(words) <= modifiers else "parameter" * typed_parameter, words)
    if kind == "comment":
        readings = texts.comment(rest, document, scope)
    elif kind == "docstring":
        readings = texts.docstring(rest, document, scope)
    elif not kind or not rest:
        readings = []
    elif kind == "modifier":
        readings = (
            [Placed(add_modifiers(rest, document), weight("adding.modifier"), rest)] if set(rest) <= modifiers else []
        )
    elif kind == "decorator":
        readings = list(_as_lines(rest if rest[0] == "at" else ("at", *rest), document, scope, None))
        return [placed._replace(words=words) for placed in readings]
    elif kind in LISTS:
        readings = add_item(kind, rest, document, scope)
    else:
        readings = [
            Placed(attach(kind, fragment.parts[0].text, document), fragment.cost, fragment.words)
            for fragment in read_code(rest, document, scope, {ATTACHMENTS[kind]: 0})[:MAX_FRAGMENTS]
            if fragment.parts[0].kind != "unfinished"
        ]
    return [placed._replace(words=words[: len(words) - len(rest)] + placed.words) for placed in readings]


def _as_lines(words: Words, document: Document, scope: Scope, progress: Progress | None) -> Iterator[Placed]:
    """The readings of the words as statements, definitions, imports or a template."""
    draft = _anchored(Draft.of(document))
    blocks = list(blocks_around(draft, draft.cursor))
    homeless = _MEMBER_WORDS & set(words[:MAX_TYPE_WORDS]) and not any(block.kind in CLASSES for block in blocks)
    if homeless and not said_template(words, draft) and (owner := nearest_of(document, CLASSES)) and owner.name:
        draft = draft.at(owner.name.end)
        blocks = list(blocks_around(draft, draft.cursor))
    starts = _line_rules(draft, blocks)
    if not draft.language.terminator and not _noun(words):
        starts["name"] = weight("adding.bare_name")
    inside = document
    if blocks and document.cursor < blocks[0].body:
        # From a header, the words are read as they would be in its body.
        inside, scope = document.selecting(blocks[0].body), scope.at(blocks[0].body)
    for fragment in read_code(words, inside, scope, starts)[:MAX_FRAGMENTS]:
        if fragment.parts[-1].kind in ("unfinished", "end"):
            continue
        try:
            for cost, placed in _options(draft, document, fragment):
                yield Placed(placed.document(document), fragment.cost + cost, fragment.words)
        except NoPlaceError as error:
            yield Placed(document, fragment.cost + NO_PLACE_COST, fragment.words, failure=str(error))
    # A keyword alone names its template: "add while".
    phrases = [words, *((*words, noun) for noun in ("loop", "statement", "template") if len(words) == 1)]
    template = next(filter(None, (said_template(phrase, draft) for phrase in phrases)), None)
    if template and template[1].kind != "expression":
        cost, part = template
        filled = _options(draft, document, Fragment((part,), cost, words, ""))[0][1]
        yield with_slots(filled, document, progress)._replace(cost=cost, words=words)


def _line_rules(draft: Draft, blocks: list[Block]) -> dict[str, float]:
    cost, in_class = (
        weight("adding.statement_in_list") * _in_literal(draft),
        [block.kind in CLASSES for block in blocks],
    )
    if draft.layout.nested_functions:
        return {"members" if any(in_class) else "statements": cost}
    return {"members" if in_class[0] else "statements": cost} if blocks else {"members": cost, "statements": cost}


def _options(draft: Draft, document: Document, fragment: Fragment) -> Options:
    first, *rest = fragment.parts
    if all(part.kind in ("import", "package") for part in fragment.parts):
        return [(0, reduce(with_import, fragment.parts, draft.at(document.cursor)))]
    if first.kind == "decorator" and not rest and not (draft.is_blank(draft.cursor) and _ends_level(draft)):
        return [(0, _with_decorator(draft, document, first))]
    if first.kind in ("clause", "case"):
        try:
            return land(draft, fragment.parts)
        except NoPlaceError:
            kind = draft.layout.kind_of(first.text.partition("\n")[0])
            heads = [head for head, clauses in draft.layout.clauses.items() if kind in clauses] or ["switch"]
            if not (owner := nearest_of(document, heads)):
                raise
            return land(draft.at(owner.start + 1), fragment.parts)
    if first.kind == "field" and (method := _method_around(draft)):
        return land(write_part(beyond(draft, method), first), rest)
    if first.kind in DEFINING:
        draft = _after_leading_fields(draft)
        # Where classes have no declared fields, the constructor is where they are set up.
        draft = _after_constructors(draft, document) if draft.layout.nested_functions else draft
    elif first.kind != "field" and draft.code(draft.cursor) and not block_on_line(draft, draft.cursor):
        # Unlike dictation, "add" stays in a block that ends in a jump.
        return land(write_part(opened(draft), first), rest)
    return land(draft, fragment.parts)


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


def _method_around(draft: Draft) -> Block | None:
    inner = list(takewhile(lambda block: block.kind not in CLASSES, blocks := list(blocks_around(draft, draft.cursor))))
    return inner[-1] if 0 < len(inner) < len(blocks) else None


def _after_leading_fields(draft: Draft) -> Draft:
    """From a class's header, moves past its fields, which a new method should follow."""
    header = block_on_line(draft, draft.cursor)
    if not header or header.kind not in CLASSES:
        return draft
    end, limit = header.body, end_of(draft, header)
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
