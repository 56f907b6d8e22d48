"""Carries out "add …", which puts code where it belongs, wherever the cursor is."""

import re
from collections.abc import Iterator
from itertools import takewhile

from sayso_translators.dictation import read_code
from sayso_translators.dictation.fragment import Fragment, Part
from sayso_translators.document import Document
from sayso_translators.names.scope import Scope
from sayso_translators.placing import texts
from sayso_translators.placing.attachments import ATTACHMENTS, add_modifiers, attach, nearest_of
from sayso_translators.placing.blocks import Block, block_on_line, blocks_around, end_of
from sayso_translators.placing.brackets import closer_of, open_bracket, statement_end, statement_start
from sayso_translators.placing.clauses import NoPlaceError, Options
from sayso_translators.placing.dictating import MAX_FRAGMENTS, NO_PLACE_COST
from sayso_translators.placing.draft import IN_STRING, Draft
from sayso_translators.placing.items import LISTS, add_at_cursor, add_item
from sayso_translators.placing.landing import DEFINING, land, write_part
from sayso_translators.placing.layout import CLASSES
from sayso_translators.placing.lines import beyond, opened, write
from sayso_translators.placing.progress import Placed, Progress, Words, ranked
from sayso_translators.placing.templates import said_template, with_slots

STATEMENT_IN_LIST_COST = 1.5
BARE_NAME_COST = 4.0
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
ADD_PHRASES = tuple(_NOUNS)
"""What may follow "add" besides code."""


def add(words: Words, document: Document, scope: Scope, progress: Progress | None = None) -> list[Placed]:
    """Carries out the words that follow "add"."""
    document = document.selecting(document.selection.start)
    said = words[1:] if words[:1] in (("a",), ("an",)) and _noun(words[1:]) else words
    if not said:
        return []
    if said in texts.NEW_LINE:
        return ranked([Placed(texts.new_line_beside(document, "below"), 0.0, words)], progress)
    if said[0] in ("above", "below") or (said[:-1] in texts.NEW_LINE and said[-1] in ("above", "below")):
        return ranked(texts.beside_line(said, document, lambda rest, there: add(rest, there, scope)), progress)
    try:
        readings = _by_noun(said, document, scope)
    except NoPlaceError as error:
        readings = [Placed(document, NO_PLACE_COST + len(words), said, failure=str(error))]
    if not any(not placed.failure for placed in readings) or said[:2] == ("return", "value"):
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
        readings = [Placed(add_modifiers(rest, document), 0.5, rest)] if set(rest) <= modifiers else []
    elif kind == "decorator":
        readings = list(_as_lines(rest if rest[0] == "at" else ("at", *rest), document, scope, None))
        return [placed._replace(words=words) for placed in readings]
    elif kind in LISTS:
        readings = add_item(kind, rest, document, scope)
    else:
        readings = [
            Placed(attach(kind, fragment.parts[0].text, document), fragment.cost, fragment.words)
            for fragment in read_code(rest, document, scope, {ATTACHMENTS[kind]: 0.0})[:MAX_FRAGMENTS]
            if fragment.parts[0].kind != "unfinished"
        ]
    return [placed._replace(words=words[: len(words) - len(rest)] + placed.words) for placed in readings]


def _as_lines(words: Words, document: Document, scope: Scope, progress: Progress | None) -> Iterator[Placed]:
    """The readings of the words as statements, definitions, imports or a template."""
    draft = _anchored(Draft.of(document))
    blocks = list(blocks_around(draft, draft.cursor))
    if _MEMBER_WORDS & set(words) and not any(block.kind in CLASSES for block in blocks):
        owner = nearest_of(document, CLASSES) if words[:1] != ("main",) or not draft.layout.nested_functions else None
        if owner and owner.name:
            draft = draft.at(owner.name.end)
            blocks = list(blocks_around(draft, draft.cursor))
    in_class = [block.kind in CLASSES for block in blocks]
    as_member = any(in_class if draft.layout.nested_functions else in_class[:1])
    extra = STATEMENT_IN_LIST_COST * _in_literal(draft)
    # The grammar looks at the cursor, which must be inside the class for a member to be read as one.
    inside = document.selecting(max(draft.cursor, blocks[0].body) if blocks else draft.cursor)
    starts = {"members" if as_member else "statements": extra, "name": extra + BARE_NAME_COST}
    if not blocks and not draft.layout.nested_functions:
        starts["members"] = extra
    for fragment in read_code(words, inside, scope, starts)[:MAX_FRAGMENTS]:
        if fragment.parts[-1].kind in ("unfinished", "end"):
            continue
        if fragment.start == "name":
            fragment = fragment._replace(parts=(Part("statement", fragment.parts[0].text + draft.language.terminator),))
        try:
            for cost, placed in _options(draft, document, fragment):
                yield Placed(placed.document(document), fragment.cost + cost, fragment.words)
        except NoPlaceError as error:
            yield Placed(document, fragment.cost + NO_PLACE_COST, fragment.words, failure=str(error))
    if (template := said_template(words, draft)) and template[1].kind != "expression":
        cost, part = template
        filled = _options(draft, document, Fragment((part,), cost, words, ""))[0][1]
        yield with_slots(filled, document, progress)._replace(cost=cost, words=words)


def _options(draft: Draft, document: Document, fragment: Fragment) -> Options:
    first, *rest = fragment.parts
    if first.kind in ("import", "package") and not rest:
        return [(0.0, _with_import(draft, document.cursor, first))]
    if first.kind == "decorator" and not rest and not draft.is_blank(draft.cursor):
        return [(0.0, _with_decorator(draft, document, first))]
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
    elif first.kind != "field" and draft.code(draft.cursor) and not block_on_line(draft, draft.cursor):
        # Unlike dictation, "add" stays in a block that ends in a jump.
        return land(write_part(opened(draft), first), rest)
    return land(draft, fragment.parts)


def _anchored(draft: Draft) -> Draft:
    """What is added follows the statement that the cursor is in, even if the cursor is at its start."""
    start = draft.code_after(draft.line(draft.cursor).start)
    if not draft.code(draft.cursor):
        return draft if draft.is_blank(draft.cursor) else draft.at(draft.line(draft.cursor).end)
    return draft.at(start + 1) if draft.cursor <= start and draft.mask[start] != "}" else draft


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


def _with_decorator(draft: Draft, document: Document, part: Part) -> Draft:
    kinds = ("function", *CLASSES) if draft.layout.nested_functions else ("function", "property", *CLASSES)
    owner = nearest_of(document, kinds)
    if not owner:
        return write_part(opened(draft), part)
    header = statement_start(draft, owner.name.start if owner.name else owner.start)
    return write(draft.line_above(header, draft.margin(header)), part.text)


def _with_import(draft: Draft, cursor: int, part: Part) -> Draft:
    """Among the imports at the top of the file. The cursor stays with the code that needed it."""
    original, end, last_import = draft, 0, False
    while (start := draft.code_after(end)) < len(draft.mask):
        is_import = bool(re.match(r"import\b|from\s.*\bimport\b|#\s*include\b", draft.code(start)))
        is_preamble = draft.mask[start] == IN_STRING or draft.code(start).startswith("package ")
        if part.kind == "package" or not (is_import or is_preamble):
            break
        end, last_import = max(statement_end(draft, start), start + 1), is_import
        if draft.text[start:end] == part.text:
            raise NoPlaceError("The file has that import already.")
    is_first = part.text.startswith("from __future__")
    if end and not (is_first and last_import):
        draft = draft.line_below(end, "") if last_import else draft.line_below(end, "").line_below(end + 1, "")
    elif draft.code_after(0) == len(draft.mask):
        return write(opened(draft.at(len(draft.text))), part.text)
    else:
        draft = draft.line_above(_top_of_code(draft), "")
    draft = write(draft, part.text)
    below = draft.line(draft.cursor).end + len(draft.style.newline)
    if not last_import and below < len(draft.text) and not draft.is_blank(below):
        draft = draft.replaced(below, below, draft.style.newline)
    stays = cursor > original.line(end).end
    return draft.at(cursor + len(draft.text) - len(original.text)) if stays else draft


def _top_of_code(draft: Draft) -> int:
    """The first code, with the comments directly above it unless they open the file."""
    top = first = draft.line(draft.code_after(0)).start
    while top and not draft.is_blank(top - 1):
        top = draft.line(top - 1).start
    return top if top or draft.text.startswith("/**") else first
