"""Adds arguments, parameters, elements, entries and enum constants to their lists."""

import re
from collections.abc import Iterator
from itertools import groupby

from sayso_translators.core.brackets import flattened
from sayso_translators.core.document import Document, Span
from sayso_translators.core.layout import FUNCTIONS
from sayso_translators.core.masking import STRING_END
from sayso_translators.dictation import read_code
from sayso_translators.names.scope import Scope
from sayso_translators.placing.at_cursor import item_rules, write_in_line
from sayso_translators.placing.attachments import nearest_of
from sayso_translators.placing.blocks import block_on_line
from sayso_translators.placing.brackets import closer_of, open_bracket, statement_end, statement_start
from sayso_translators.placing.clauses import NoPlaceError
from sayso_translators.placing.dictating import MAX_FRAGMENTS
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.enums import add_constant
from sayso_translators.placing.imports import is_import, with_name
from sayso_translators.placing.lines import write
from sayso_translators.placing.lists import items_between, with_item
from sayso_translators.placing.neighbours import name_like, string_like
from sayso_translators.placing.progress import Placed, Words
from sayso_translators.placing.spots import NEAR_THE_CURSOR, Spot, index_in
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.wording import word_list

LISTS = {"argument": "argument", "parameter": "parameter", "element": "expression", "entry": "entry"}
"""The kinds of item, with the grammar's start rule for each."""
LONGEST_KEY = 3
_SEVERAL = {"argument": "loose_arguments", "parameter": "loose_parameters", "expression": "loose_elements"}
"""The grammar's rule for several of an item."""


def add_item(kind: str, words: Words, document: Document, scope: Scope, spot: Spot = NEAR_THE_CURSOR) -> list[Placed]:
    """Adds to the list that the spot names, or else to the nearest of a kind."""
    draft = Draft.of(document).at(spot.point(document.cursor))
    if kind in ("element", "entry") and (constants := add_constant(words, document, scope, spot)):
        return constants
    opener = _named_list(draft, spot) if spot.thing else _nearest_list(draft, document, kind)
    if opener is None:
        raise NoPlaceError(f"There is no list here for the {kind}.")
    # People call a parameter an argument, and an entry an item.
    rules = _rules(draft, opener, spot)
    is_as_said = LISTS[kind] in rules or (kind == "parameter" and not spot.thing)
    return _add_between(opener, {LISTS[kind]: 0} if is_as_said else rules, words, document, scope, spot)


def add_to_list(words: Words, document: Document, scope: Scope, spot: Spot) -> list[Placed]:
    """Adds to the list, import or enum that the spot names or the cursor is in, if there is one."""
    draft = Draft.of(document).at(spot.point(document.cursor))
    start = statement_start(draft, draft.cursor)
    if is_import(" ".join((*words, "import"))):
        return []
    if is_import(draft.code(start)) and (spot.thing or " import " in draft.mask[start : draft.cursor]):
        return _add_import(Span(start, statement_end(draft, start)), words, document, scope, spot)
    if constants := add_constant(words, document, scope, spot):
        return constants
    opener = _named_list(draft, spot) if spot.thing else open_bracket(draft, draft.cursor)
    extra = weight("adding.item_in_parentheses") * (opener is None)
    opener = _list_on_line(draft) if opener is None and not spot.thing and not spot.side else opener
    if opener is None:
        return []
    before = draft.mask[draft.line(opener).start : opener]
    if re.search(r"\b(if|while|for|switch)\s*$", before) or (draft.mask[opener] == "[" and before[-1:].isalnum()):
        return []
    rules = _rules(draft, opener, spot)
    if spot.owner and spot.edge and "parameter" in rules:
        return []  # The start of a function is that of its body.
    if spot.owner and "parameter" in rules:
        extra = weight("adding.unsaid_parameter")
    elif not spot.thing and (draft.mask[opener] == "(" or closer_of(draft, opener) is None):
        extra = weight("adding.item_in_parentheses")
    return _add_between(opener, {rule: cost + extra for rule, cost in rules.items()}, words, document, scope, spot)


def _rules(draft: Draft, opener: int, spot: Spot) -> dict[str, float]:
    return {"parameter": 0} if spot.owner and spot.owner.kind in FUNCTIONS else item_rules(draft, opener)


def _nearest_list(draft: Draft, document: Document, kind: str) -> int | None:
    header = block_on_line(draft, draft.cursor)
    if (
        kind == "argument"
        and header
        and header.kind == "function"
        and draft.line(header.body) == draft.line(draft.cursor)
    ):
        kind = "parameter" if not draft.mask[header.body : draft.line(header.body).end].strip() else kind
    listing = nearest_of(document, [f"{kind}_list"])
    opener = draft.code_before(listing.start) - 1 if listing else open_bracket(draft, draft.cursor)
    if opener is None and kind in ("element", "entry"):
        return _list_on_line(draft)
    if opener is None or draft.mask[opener] not in "([{":
        return None
    return opener if listing or kind == "element" or LISTS[kind] in item_rules(draft, opener) else None


def _list_on_line(draft: Draft) -> int | None:
    """The brackets of the statement at the cursor, unless it opens a block."""
    if not draft.code(draft.cursor) or block_on_line(draft, draft.cursor):
        return None
    start = statement_start(draft, draft.cursor)
    end = statement_end(draft, start)
    last = draft.code_before(end - draft.mask.endswith(";", 0, end))
    return _innermost(draft, open_bracket(draft, last - 1)) if draft.mask[last - 1] in ")]}" else None


def _named_list(draft: Draft, spot: Spot) -> int | None:
    """The brackets around the anchor, or those of the owner."""
    thing = spot.thing
    assert thing
    if spot.anchor or thing.kind.endswith(("_list", "argument", "parameter", "inside")):
        return open_bracket(draft, thing.start)
    if thing.kind == "call":
        return open_bracket(draft, thing.end - 1)
    is_function = thing.kind in FUNCTIONS
    if thing.kind in ("file", "class", "body") or (not is_function and block_on_line(draft, thing.start + 1)):
        return None
    if thing.kind == "phrase" and draft.mask[thing.end - 1] in "([{)]}":
        return open_bracket(draft, thing.end - (draft.mask[thing.end - 1] in ")]}"))
    if thing.kind == "phrase" and draft.char_after(thing.end) not in "(=:[{":
        return None
    start = thing.name.end if thing.name else thing.start
    value = re.compile(r"=\s").search(draft.mask, start, draft.line(start).end) if not is_function else None
    opener = re.compile(r"[(\[{]").search(draft.mask, value.end() if value else start, draft.line(start).end)
    return _innermost(draft, opener.start()) if opener else None


def _innermost(draft: Draft, opener: int | None) -> int | None:
    """The list of `frozenset({a, b})` or `new ArrayList<>(List.of(a, b))` is the inner one."""
    if opener is None or (closer := closer_of(draft, opener)) is None or draft.mask[opener] != "(":
        return opener
    inner = re.compile(r"\s*(?:[\[{]|[A-Z]\w*\.\w+\()").match(draft.mask, opener + 1)
    is_all = inner and closer_of(draft, inner.end() - 1) == draft.code_before(closer) - 1
    return inner.end() - 1 if inner and is_all else opener


def _add_import(statement: Span, words: Words, document: Document, scope: Scope, spot: Spot) -> list[Placed]:
    draft, readings = Draft.of(document), []
    module = re.match(r"from\s+(\S+)", draft.mask[slice(*statement)])
    others = re.findall(r"\w+(?=\s*(?:[,})]|$))", draft.mask[slice(*statement)])
    said = ("from", *module[1].replace(".", " dot ").split(), "import", *words) if module else words
    starts = {"statements" if module else "name": weight("adding.item_in_parentheses") * (not spot.thing)}
    for fragment in read_code(said, document, scope, starts)[:MAX_FRAGMENTS]:
        name = fragment.parts[0].text.rpartition(" import ")[2]
        is_known = scope.lookup(name) or (module and scope.importable(module[1]).get(name))
        if len(fragment.parts) == 1 and fragment.parts[0].kind != "unfinished":
            placed = with_name(draft, statement, name if is_known else name_like(name, others))
            readings.append(Placed(placed.document(document), fragment.cost, words))
    return readings


def _add_between(
    opener: int, starts: dict[str, float], words: Words, document: Document, scope: Scope, spot: Spot
) -> list[Placed]:
    draft = Draft.of(document)
    closer = closer_of(draft, opener) or draft.line(draft.cursor).end
    spans, readings = items_between(draft, opener + 1, closer), []
    others, inside = [draft.text[slice(*span)] for span in spans], document.selecting(opener + 1)
    scope = scope.at(opener + 1) if spot.thing else scope
    if "entry" in starts and any(":" in flattened(draft.mask[slice(*span)]) for span in spans):
        starts = {"entry": starts["entry"]}
    for cost, rule, text in _items_said(words, inside, scope, starts, spans):
        index = index_in(draft, spans, Span(opener, closer), spot)
        if rule in ("argument", "parameter"):
            index = _in_order(index, [_rank(other, rule) for other in others], _rank(text, rule))
        elif "import" in draft.mask[draft.line(opener).start : opener] and not scope.lookup(text):
            text = name_like(text, others)
        if not draft.layout.has_commas:
            placed = write_in_line(draft.at(closer), text)
        else:
            placed = with_item(draft, spans, index, text) if spans else write(draft.at(opener + 1), text)
        readings.append(Placed(placed.document(document), cost, words))
    return readings


def _items_said(
    words: Words, document: Document, scope: Scope, starts: dict[str, float], spans: list[Span]
) -> Iterator[tuple[float, str, str]]:
    """Each reading's cost, rule and text. Where the other items are strings, nobody announces one."""
    single = {_SEVERAL[rule]: rule for rule in starts.keys() & _SEVERAL.keys() if _parted(words)[1:]}
    several = {rule: starts[one] + weight("adding.several_items") for rule, one in single.items()}
    for fragment in read_code(words, document, scope, starts | several)[:MAX_FRAGMENTS]:
        if fragment.parts[0].kind != "unfinished":
            yield fragment.cost, single.get(fragment.start, fragment.start), fragment.parts[0].text
    if "entry" in starts:
        yield from ((cost + starts["entry"], "entry", text) for cost, text in _entries(words, document, scope, spans))
    elif "parameter" not in starts and (len(spans) > 1 or "argument" not in starts):
        yield from (
            (cost + min(starts.values()), "expression", text) for cost, text in _as_string(words, document, spans)
        )


def _entries(words: Words, document: Document, scope: Scope, spans: list[Span]) -> Iterator[tuple[float, str]]:
    """With a key and a value like the others. Nothing need be said between the two."""
    draft = Draft.of(document)
    colons = [(span, draft.mask.find(":", *span)) for span in spans if ":" in draft.mask[slice(*span)]]
    keys = [Span(span.start, colon) for span, colon in colons]
    values = [Span(draft.code_after(colon + 1), span.end) for span, colon in colons]
    said = [(cut, cut + 1) for cut in range(1, len(words) - 1) if words[cut] in word_list("adding.after_key")]
    for end, start in said[:1] or [(cut, cut) for cut in range(1, min(len(words), LONGEST_KEY + 1))]:
        named = [(cost / 2, text) for cost, text in _as_string(words[:end], document, keys, is_key=True)]
        if not named and (spans or not draft.language.indented_blocks):
            rule = "expression" if draft.language.indented_blocks else "name"
            named = [(found.cost, found.parts[0].text) for found in read_code(words[:end], document, scope, {rule: 0})]
        elif not named:
            named = [(weight("adding.unsaid_quotes_word"), string_like(words[:end], [draft.style.quote * 2], True))]
        for key_cost, key in named[:1]:
            for cost, _, value in _items_said(words[start:], document, scope, {"expression": 0}, values):
                yield key_cost + cost + weight("adding.unsaid_colon") * (end == start), f"{key}: {value}"


def _as_string(
    words: Words, document: Document, spans: list[Span], is_key: bool = False
) -> Iterator[tuple[float, str]]:
    mask = Draft.of(document).mask
    if (
        spans
        and words[0] not in word_list("adding.string_openers")
        and all(mask[end - 1] == STRING_END for _, end in spans)
    ):
        others = [document.text[slice(*span)] for span in spans]
        text = ", ".join(string_like(part, others, is_key) for part in ([words] if is_key else _parted(words)))
        yield weight("adding.unsaid_quotes") + weight("adding.unsaid_quotes_word") * len(words), text


def _parted(words: Words) -> list[Words]:
    runs = groupby(words, word_list("adding.between_items").__contains__)
    return [tuple(run) for is_between, run in runs if not is_between] or [words]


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
