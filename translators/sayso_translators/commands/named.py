"""The things that some words of the text pick out, each with the cost of how well they fit it."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from sayso_translators.commands import syntax
from sayso_translators.commands.carriers import stems, without_ending
from sayso_translators.commands.values import Target
from sayso_translators.commands.wholes import name_at
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Span
from sayso_translators.dictation.locating import TIER, Located, matches, with_closers
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.wording import word_list
from sayso_translators.structure import Thing
from sayso_translators.structure.captures import in_order
from sayso_translators.structure.lists import is_item
from sayso_translators.structure.plain import WITHIN_A_LINE, any_things

FEW_MATCHES = 6
POORER_MATCHES = 3
"""Matches that cost this much more than the best are left out."""
GIST = 2
_TYPE_ARGUMENTS = re.compile(r"\w<")

Fit = tuple[float, Thing]


def named(target: Target, document: Document, region: Span) -> list[Fit]:
    """In the order of the text."""
    found = _located(target.name, document, region)
    if target.containing == GIST and not found:
        return _by_gist(target, document, region)
    if target.kind == "phrase":
        return list(_phrases(target, document, found))
    if target.kind in ("variable", "definition"):
        return _declared(target.kind, document, found)
    fits = _holding(target.kind, document, found, by_name_only=not target.containing)
    return [(cost, _only_name(document, thing, found)) for cost, thing in fits] if target.kind == "import" else fits


def best_fits(fits: list[Fit]) -> list[Thing]:
    limit = min((cost for cost, _ in fits), default=0) + TIER
    return [thing for cost, thing in fits if cost < limit]


def is_plural_of_a_name(words: Words, document: Document) -> bool:
    """Whether the words are in the text only without their ending, as "prints" is."""
    return bool(words) and words[-1].endswith("s") and not matches(words, document)


def _located(words: Words, document: Document, region: Span) -> list[Located]:
    found = [match for match in matches(words, document) if region.start <= match.span.start < region.end]
    for plain in without_ending(words, document) if not found else ():
        held = (match for match in matches(plain, document) if region.start <= match.span.start < region.end)
        found = found or [Located(span, cost + weight("target.singular")) for span, cost in held]
    opening = 2 if words[1:2] == ("of",) else int(not document.language.keywords.isdisjoint(words[:1]))
    if 0 < opening < len(words):
        # "Return total" and "type of total" mean more than a `total` that has no such thing beside it.
        bare = {match.span for match in matches(words[opening:], document)}
        found = [Located(span, cost + weight("target.absent_opening") * (span in bare)) for span, cost in found]
    limit = min((match.cost for match in found), default=0) + POORER_MATCHES
    return [match for match in found if match.cost < limit]


def _phrases(target: Target, document: Document, found: list[Located]) -> Iterator[Fit]:
    counts_them = target.every or target.index or target.step
    for span, cost in found:
        is_inside = syntax.is_inside_token(document, span)
        if (is_inside and (target.exact or target.in_code)) or (target.exact and cost >= TIER):
            continue
        phrase = Thing("phrase", *with_closers(document.text, _with_angles(document.text, span)))
        is_wordy = document.text[span.start].isalnum()
        yield cost + weight("target.inside_token") * (is_inside and not (counts_them and is_wordy)), phrase


def _with_angles(text: str, span: Span) -> Span:
    """ "List of string" ends in a bracket that nobody says."""
    unclosed = len(_TYPE_ARGUMENTS.findall(text, *span)) - text.count(">", *span)
    is_closed = unclosed > 0 and text.startswith(">" * unclosed, span.end)
    return Span(span.start, span.end + unclosed) if is_closed else span


def _declared(kind: str, document: Document, found: list[Located]) -> list[Fit]:
    """A variable is any use of its name. Its definition is the first place that gives it a meaning in each scope."""
    if kind == "variable":
        names = (match for match in found if not syntax.is_inside_token(document, match.span))
        return [(cost, Thing("phrase", *span)) for span, cost in names]
    fits: dict[object, Fit] = {}
    for span, cost in found:
        if (node := name_at(document, span)) and syntax.may_be_declared(node):
            name = Span(*node.byte_range)
            functions = [other.span for other in any_things(document, "function", name) if other.name != name]
            key = document.source(node), *functions
            if key not in fits and (thing := syntax.declaration_of(document, name)) and thing.name:
                fits[key] = cost, thing
    return list(fits.values())


def _holding(kind: str, document: Document, found: list[Located], by_name_only: bool) -> list[Fit]:
    """The things that have a match as their name, or failing that in their name, first line or text."""
    if not found:
        return []
    spans = [match.span for match in found]
    searched = spans if len(spans) <= FEW_MATCHES or kind in WITHIN_A_LINE else [Span(spans[0].start, spans[-1].end)]
    pool = sorted({thing for span in searched for thing in any_things(document, kind, span)}, key=in_order)
    starts, fits = [span.start for span in spans], []
    for thing in pool:
        held = found[bisect_left(starts, thing.start) : bisect_left(starts, thing.end)]
        # A function is known by its name, never by what it happens to contain.
        last = thing.name.end if thing.name and by_name_only else thing.extent.end
        first = thing.name.start if thing.name and by_name_only and kind != "call" else thing.start
        costs = [cost + _misfit(document, thing, span) for span, cost in held if first < span.end <= last]
        fits += [(min(costs), thing)] if costs else []
    return fits


def _misfit(document: Document, thing: Thing, match: Span) -> float:
    name = thing.name or thing.span
    if match == name or (thing.name is None and match.start == thing.start):
        return 0
    if thing.name and name.start < match.end <= name.end:
        return weight("target.part_of_name")
    is_stray = thing.kind not in ("comment", "string", "docstring") and syntax.is_inside_token(document, match)
    where = "in_first_line" if match.start <= document.line_at(thing.start).end else "in_body"
    return weight(f"target.{where}") + weight("target.inside_token") * is_stray


def _only_name(document: Document, statement: Thing, found: list[Located]) -> Thing:
    """Of an import of several names, the one that was said."""
    nodes = (syntax.exact_node(document, span) for span, _ in found if statement.start <= span.start < statement.end)
    listed = (syntax.thing_of("phrase", syntax.with_receiver(node)) for node in nodes if node)
    return next(filter(is_item, listed), statement)


def _by_gist(target: Target, document: Document, region: Span) -> list[Fit]:
    """The things that hold most of a description's words: "the line where we flush the stream"."""
    telling = [word for word in target.name if word not in word_list("targets.not_in_gist")]
    costs: dict[Thing, list[float]] = {}
    for word in telling:
        found = sorted(match for stem in stems(word) for match in _located((stem,), document, region))
        for cost, thing in _holding(target.kind, document, found, by_name_only=False):
            costs.setdefault(thing, []).append(cost)
    most = max(map(len, costs.values()), default=0)
    if 2 * most < len(telling):
        return []
    missing = weight("target.missing_from_gist") * (len(telling) - most)
    fits = [(missing + min(found), thing) for thing, found in costs.items() if len(found) == most]
    return sorted(fits, key=lambda fit: in_order(fit[1]))
