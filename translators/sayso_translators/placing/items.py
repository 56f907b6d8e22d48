"""Adds arguments, parameters, elements, entries and enum constants to their lists."""

import re

from sayso_translators import structure
from sayso_translators.core.document import Document, Span
from sayso_translators.dictation import read_code
from sayso_translators.names.scope import Scope
from sayso_translators.placing.blocks import Block, blocks_around, end_of
from sayso_translators.placing.brackets import closer_of, open_bracket
from sayso_translators.placing.clauses import NoPlaceError
from sayso_translators.placing.dictating import MAX_FRAGMENTS
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.lines import into, write
from sayso_translators.placing.progress import Placed, Words
from sayso_translators.placing.site import item_rules, write_in_line
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import parts_of, style_of_name, styled
from sayso_translators.structure import lists

LISTS = {"argument": "argument", "parameter": "parameter", "element": "expression", "entry": "entry"}
"""The kinds of item, with the grammar's start rule for each."""

IN_PARENTHESES_COST = weight("adding.item_in_parentheses")
_ITEM = re.compile(r"[^\s,](?:[^,]*[^\s,])?")
_NESTED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[\w\s,.?_]*>")


def add_item(kind: str, words: Words, document: Document, scope: Scope) -> list[Placed]:
    """Adds to the nearest list of a kind."""
    draft = Draft.of(document)
    if kind == "element" and open_bracket(draft, draft.cursor) is None and (enum := _enum_around(draft)):
        return _add_constant(enum, words, document, scope)
    listing = structure.nearest(document, f"{kind}_list", document.cursor)
    opener = draft.code_before(listing.start) - 1 if listing else open_bracket(draft, draft.cursor)
    if opener is None or draft.mask[opener] not in "([{" or not (listing or LISTS[kind] in item_rules(draft, opener)):
        raise NoPlaceError(f"There is no list here for the {kind}.")
    return _add_between(opener, {LISTS[kind]: 0}, words, document, scope)


def add_at_cursor(words: Words, document: Document, scope: Scope) -> list[Placed]:
    """Adds to the list or the enum that the cursor is in, if any."""
    draft = Draft.of(document)
    opener = open_bracket(draft, draft.cursor)
    if opener is None and re.match(r"from\s.*\simport\s", draft.mask[draft.line(draft.cursor).start : draft.cursor]):
        end = draft.code_before(draft.line(draft.cursor).end)
        return [
            Placed(draft.written(end, end, f", {name.parts[0].text}").document(document), name.cost, name.words)
            for name in read_code(words, document, scope, {"name": IN_PARENTHESES_COST})[:MAX_FRAGMENTS]
        ]
    if opener is None:
        enum = _enum_around(draft)
        return _add_constant(enum, words, document, scope) if enum else []
    before = draft.mask[draft.line(opener).start : opener]
    if re.search(r"\b(if|while|for|switch)\s*$", before) or (draft.mask[opener] == "[" and before[-1:].isalnum()):
        return []
    extra = IN_PARENTHESES_COST * (draft.mask[opener] == "(" or closer_of(draft, opener) is None)
    starts = {rule: cost + extra for rule, cost in item_rules(draft, opener).items()}
    return _add_between(opener, starts, words, document, scope)


def _add_between(opener: int, starts: dict[str, float], words: Words, document: Document, scope: Scope) -> list[Placed]:
    draft = Draft.of(document)
    closer = closer_of(draft, opener) or draft.line(draft.cursor).end
    spans, readings = _items(draft, opener + 1, closer), []
    for fragment in read_code(words, document.selecting(opener + 1), scope, starts)[:MAX_FRAGMENTS]:
        kind, text = fragment.parts[0]
        if kind == "unfinished":
            continue
        if not draft.layout.has_commas:
            placed = write_in_line(draft.at(closer), text)
            readings.append(Placed(placed.document(document), fragment.cost, fragment.words))
            continue
        index = _index(draft, spans, opener, closer)
        if fragment.start in ("argument", "parameter"):
            ranks = [_rank(draft.text[slice(*span)], fragment.start) for span in spans]
            index = _in_order(index, ranks, _rank(text, fragment.start))
        elif "import" in draft.mask[draft.line(opener).start : opener]:
            text = _like(text, [draft.text[slice(*span)] for span in spans], scope)
        placed = _inserted(draft, document, spans, index, text) if spans else write(draft.at(opener + 1), text)
        readings.append(Placed(placed.document(document), fragment.cost, fragment.words))
    return readings


def _items(draft: Draft, start: int, end: int) -> list[Span]:
    """What lies between the commas of a stretch. It is read from the text, since the list may not parse yet."""
    flat = re.sub(r"\blambda\b[^:]*:|\bfor\b.*?\bin\b", lambda names: "_" * len(names[0]), _flat(draft.mask[start:end]))
    return [Span(start + item.start(), start + item.end()) for item in _ITEM.finditer(flat)]


def _flat(code: str) -> str:
    """With filler in the place of whatever is bracketed."""
    count = 1
    while count:
        code, count = _NESTED.subn(lambda nested: "_" * len(nested[0]), code)
    return code


def _index(draft: Draft, spans: list[Span], opener: int, closer: int) -> int:
    """After the item that the cursor is in or has passed; last if the cursor is outside the list."""
    return sum(span.start <= draft.cursor for span in spans) if opener < draft.cursor <= closer else len(spans)


def _rank(item: str, rule: str) -> int:
    """Items must stand in the order of their ranks: plain, then named or with a default, then catch-alls."""
    if item.startswith("**") or "..." in item.partition("=")[0] * (rule == "parameter"):
        return 3
    if item.startswith("*") and rule == "parameter":
        return 2
    return int(bool(re.match(r"\w+\s*(:[^=]*)?=(?![=>])", item)))


def _in_order(index: int, ranks: list[int], rank: int) -> int:
    keyword_only = ranks.index(2) if 2 in ranks and rank < 2 else len(ranks)
    if rank == 1 and index > keyword_only:
        return min(index, len(ranks) - ranks.count(3))
    earliest = max((place + 1 for place, other in enumerate(ranks[:keyword_only]) if other < rank), default=0)
    latest = next((place for place, other in enumerate(ranks) if other > rank), len(ranks))
    return min(max(index, earliest), latest)


def _inserted(draft: Draft, document: Document, spans: list[Span], index: int, text: str) -> Draft:
    if re.search(r"\sfor\s", _flat(draft.mask[slice(*spans[0])])):
        # A generator needs brackets of its own once it is not the only item.
        start, end = spans[0]
        draft, spans = draft.replaced(start, end, f"({draft.text[start:end]})"), [Span(start, end + 2)]
    if index < len(spans):
        start = spans[index].start
        return write(draft.replaced(start, start, lists.separator_at(document, spans[index])).at(start), text)
    last, separator = spans[-1], lists.separator_at(document, spans[-1])
    rest = draft.mask[last.end : draft.line(last.end).end]
    if "\n" not in separator or rest.strip() not in ("", ","):
        return write(draft.written(last.end, last.end, separator), text)
    # A comment after the last item stays with it, and so does the habit of a final comma.
    draft = draft if "," in rest else draft.replaced(last.end, last.end, ",")
    placed = write(draft.line_below(last.end, draft.margin(last.start)), text)
    return placed.replaced(placed.cursor, placed.cursor, rest.strip())


def _enum_around(draft: Draft) -> Block | None:
    block = next(blocks_around(draft, draft.cursor), None)
    return block if block and block.kind == "enum" else None


def _add_constant(enum: Block, words: Words, document: Document, scope: Scope) -> list[Placed]:
    draft = Draft.of(document)
    end = end_of(draft, enum) - 1
    end = enum.body + len(draft.mask[enum.body : end].partition(";")[0])
    spans, readings = _items(draft, enum.body, end), []
    others = [draft.text[slice(*span)] for span in spans]
    for fragment in read_code(
        words, document, scope, {"name": weight("adding.enum_name"), "expression": weight("adding.enum_call")}
    )[:MAX_FRAGMENTS]:
        if call := re.fullmatch(r"(\w+)(\(.*\))?", fragment.parts[0].text):
            name = _like(call[1], others, None) if others else styled(parts_of(call[1]), "caps")
            text, index = name + (call[2] or ""), _index(draft, spans, enum.body - 1, end)
            placed = _inserted(draft, document, spans, index, text) if spans else write(into(draft, enum), text)
            readings.append(Placed(placed.document(document), fragment.cost, fragment.words))
    return readings


def _like(name: str, others: list[str], scope: Scope | None) -> str:
    """A name that is not known, in the style that all the others have."""
    styles = {style_of_name(re.split(r"\W", other)[0]) for other in others}
    if len(styles) != 1 or styles == {"flat"} or not name.isidentifier() or (scope and scope.lookup(name)):
        return name
    return styled(parts_of(name), styles.pop())
