"""Adds to a line that is there: more of a condition, a link of a chain, a word in front, or a missing sign."""

import re

from sayso_translators import structure
from sayso_translators.core.brackets import flattened
from sayso_translators.core.document import Document, Span
from sayso_translators.core.layout import CLASSES, FUNCTIONS
from sayso_translators.dictation import read_code
from sayso_translators.names.scope import Scope
from sayso_translators.placing.attachments import nearest_of
from sayso_translators.placing.blocks import blocks_around
from sayso_translators.placing.brackets import closer_of
from sayso_translators.placing.clauses import NoPlaceError
from sayso_translators.placing.dictating import MAX_FRAGMENTS
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.progress import Placed, Words
from sayso_translators.placing.spots import Spot
from sayso_translators.scoring.weights import weight
from sayso_translators.speech import prose
from sayso_translators.speech.wording import word_list
from sayso_translators.structure import Thing

_PREFIXED = {"await": "call", "new": "call", "not": "condition", "f": "string", "r": "string"}
"""What a prefix goes before, if nothing else is named. Any other goes before the line."""
_LINK = re.compile(r"\.(\w+)(?=\()")


def in_condition(words: Words, document: Document, scope: Scope, spot: Spot) -> list[Placed]:
    """A further part, joined by "and" unless the words say otherwise."""
    draft, condition = Draft.of(document), _condition_at(document, spot.point(document.cursor))
    if not condition:
        raise NoPlaceError("There is no condition here.")
    words = words if words[0] in word_list("adding.junctions") else ("and", *words)
    needs_brackets = words[0] == "and" and re.search(r"\bor\b|\|\|", flattened(draft.mask[slice(*condition.span)]))
    old = draft.text[slice(*condition.span)]
    return [
        Placed(
            draft.written(*condition.span, (f"({old})" if needs_brackets else old) + text).document(document),
            cost,
            words,
        )
        for cost, text in _continuations(words, document, scope, condition.end)
    ]


def _condition_at(document: Document, point: int) -> Thing | None:
    """Outside any `if` or loop, the value that the line returns or assigns."""
    line, draft = document.line_at(point), Draft.of(document)
    if not any(block.kind in ("if", "else_if", "while") for block in blocks_around(draft, point)):
        values = (
            value for kind in ("return_value", "assignment_value") for value in structure.things(document, kind, line)
        )
        if value := next((value for value in values if line.start <= value.start <= line.end), None):
            return value
    return nearest_of(document.selecting(point), ["condition"])


def _first_in_condition(words: Words, document: Document, scope: Scope, anchor: Thing) -> list[Placed]:
    """The words end in the "and" or "or" that joins them to what follows."""
    draft, readings = Draft.of(document), []
    for cost, text in _continuations((words[-1], *words[:-1]), document, scope, anchor.end):
        junction, _, code = text.strip().partition(" ")
        start = _chain_start(draft, anchor.start)
        readings.append(Placed(draft.written(start, start, f"{code} {junction} ").document(document), cost, words))
    return readings


def _chain_start(draft: Draft, offset: int) -> int:
    """Of `a.b.c`, from any of its names."""
    line = draft.line(offset).start
    return line + len(re.sub(r"[\w.]+\.$", "", draft.mask[line:offset]))


def in_line(words: Words, document: Document, scope: Scope, spot: Spot) -> list[Placed]:
    """The readings in which the words go on with the code at the spot."""
    thing, draft = spot.thing, Draft.of(document)
    if words[0] in word_list("adding.junctions") or (spot.owner and spot.owner.kind == "condition"):
        return in_condition(words, document, scope, spot)
    is_unnamed = not thing and spot.edge == "end" and bool(draft.code(draft.cursor))
    if is_unnamed:  # "On the end" may be that of the line, as well as of the block.
        line = draft.line(draft.cursor)
        thing = Thing("line", line.start, draft.code_before(line.end))
    if not thing or thing.kind in (*FUNCTIONS, *CLASSES, "file") or spot.edge == "start":
        return []
    if spot.side == "before" and words[1:] and words[-1] in word_list("adding.junctions"):
        return _first_in_condition(words, document, scope, thing)
    if (link := _link(draft, thing.name or thing.span)) and spot.side:
        point, is_link = link.start if spot.side == "before" else link.end, True
    elif spot.side == "before":
        return []
    else:
        point, is_link = draft.code_before(thing.end - draft.mask.endswith((";", ":"), 0, thing.end)), False
        if draft.mask.startswith("(", point) and (closer := closer_of(draft, point)):
            point = closer + 1  # Nothing goes between a name and its arguments.
            is_link = words[0] == "dot"
    is_chained = is_link and (spot.side == "before" or draft.char_after(point) == "." or words[0] == "dot")
    said = ("dot", *words) if is_chained and words[0] != "dot" else words
    said += ("parens",) * (is_chained and word_list("adding.before_arguments").isdisjoint(words))
    extra = weight("adding.continuation_beside") * bool(spot.side and not (is_link and draft.char_after(point) == "."))
    extra += weight("adding.link_of_chain") * is_chained + weight("adding.end_of_unnamed_line") * is_unnamed
    readings = []
    for cost, text in _continuations(said, document, scope, point):
        if is_chained and not text.endswith(")"):
            continue
        if is_chained and (own_line := re.search(r"\r?\n\s*$", draft.text[: link.start] if link else "")):
            text = text + own_line[0] if spot.side == "before" else own_line[0] + text
        readings.append(Placed(draft.written(point, point, text).document(document), cost + extra, words))
    return readings


def _link(draft: Draft, named: Span) -> Span | None:
    """The `.name(…)` of a chain that some text ends in, if more than one call is chained."""
    links = _LINK.finditer(draft.mask, draft.line(named.start).start, draft.line(named.end).end)
    found = next(
        (link for link in reversed(list(links)) if link.start(1) < named.end and link.end() > named.start), None
    )
    closer = closer_of(draft, found.end()) if found else None
    if not (found and closer) or not (draft.char_before(found.start()) == ")" or draft.char_after(closer + 1) == "."):
        return None
    return Span(found.start(), closer + 1)


def _continuations(words: Words, document: Document, scope: Scope, point: int) -> list[tuple[float, str]]:
    point = Draft.of(document).code_before(point)
    fragments = read_code(words, document.selecting(point), scope.at(point), {"continuation": 0})[:MAX_FRAGMENTS]
    return [(found.cost, found.parts[0].text) for found in fragments if found.parts[-1].kind != "unfinished"]


def with_prefix(word: str, document: Document, spot: Spot) -> Document:
    """Before the thing that is named, or else the one on the cursor's line that takes such a prefix."""
    draft, thing = Draft.of(document).at(spot.point(document.cursor)), spot.thing
    line, kind = draft.line(draft.cursor), _PREFIXED.get(word)
    if kind and not (thing and thing.kind in (kind, "phrase") and kind != "string"):
        found = structure.things(document, kind, line)
        thing = next((thing for thing in found if line.start <= thing.start <= line.end), None)
        if not thing:
            raise NoPlaceError(f"There is no {kind} on this line.")
    start, end = thing.span if thing else (line.start, line.end)
    start = draft.code_after(start)
    if kind:
        start = _chain_start(draft, start)
    prefix = draft.layout.prefixes[word]
    if draft.text.endswith(prefix, 0, start) or draft.text.startswith(prefix, start):
        raise NoPlaceError(f'It has "{prefix.strip()}" already.')
    code = draft.text[start:end]
    if thing and thing.kind == "condition" and " " in flattened(draft.mask[start:end]):
        code = f"({code})"
    is_receiver = word == "await" and thing and thing.kind == "call" and draft.mask.startswith((".", "["), end)
    return draft.written(start, end, f"({prefix}{code})" if is_receiver else prefix + code).document(document)


def with_sign(words: Words, document: Document, spot: Spot) -> Document:
    """Beside the anchor, or else at the end of the line. A bracket or quote goes before the sign that ends a line."""
    draft, sign = Draft.of(document), prose.write(words, "tight").strip()
    if spot.anchor and spot.anchor.kind != "line":
        point = spot.anchor.start if spot.side == "before" else spot.anchor.end
    else:
        line = draft.line(spot.thing.start if spot.thing else draft.cursor)
        point = draft.code_before(line.end)
        if point <= line.start or (sign in ":;," and draft.text[point - 1] == sign):
            raise NoPlaceError(f'This line does not lack a "{sign}".')
        point = draft.code_before(point - 1) if sign not in ":;," and draft.text[point - 1] in ":;{" else point
    return draft.written(point, point, sign).document(document)
