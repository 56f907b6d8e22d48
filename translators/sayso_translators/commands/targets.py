"""Works out which part of the document a target means."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sayso_translators.commands import counting, pointing, syntax
from sayso_translators.commands.counting import outermost, things_in
from sayso_translators.commands.named import Fit, best_fits, is_plural_of_a_name, named
from sayso_translators.commands.nearness import MOST_CANDIDATES, Candidate, block_at_cursor, overlap, ranked
from sayso_translators.commands.parts import PARTS, VALUES, contents_of, pair_at, part_of
from sayso_translators.commands.qualifying import qualified
from sayso_translators.commands.step import Step
from sayso_translators.commands.values import Target
from sayso_translators.commands.wholes import whole_of, with_empty_call
from sayso_translators.core.document import Document, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.core.memo import Memo
from sayso_translators.dictation.locating import cost_of_fair_match
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import phrase_table
from sayso_translators.structure import Thing
from sayso_translators.structure.lines import full_lines, has_selection
from sayso_translators.structure.plain import any_things
from sayso_translators.structure.statements import extent_of

MOST_PLACES = 6


def resolve(target: Target | None, step: Step, moving: bool = False) -> list[Thing]:
    """The things meant, in order. With no target, the selection, or else the cursor's line."""
    document = step.document
    if target is None:
        selected = has_selection(document)
        return [Thing("selection", *document.selection)] if selected else resolve(Target("line"), step)
    found = candidates(target, step, moving)
    if not found:
        raise CommandError(f"There is no {describe(target)}.")
    return found[min(target.choice, len(found) - 1)].things


def candidates(target: Target, step: Step, moving: bool = False) -> list[Candidate]:
    """What a target may mean, the likeliest first."""
    document, situation = step.document, step.situation
    known = document.derived(_earlier_candidates)
    key = replace(target, choice=0), moving, document.selection, pointing.circumstances(situation)
    if key not in known:
        found = sorted(
            _unbounded(target, step, moving or (target.kind == "this" and bool(target.until))),
            key=lambda candidate: candidate.cost,
        )
        known[key] = [Candidate(cost, _bounded(things, target, step)) for cost, things in found[:MOST_CANDIDATES]]
    return known[key]


def any_candidates(target: Target, step: Step, moving: bool = False) -> list[Candidate]:
    """Like `candidates`, but none where that would say what is wrong."""
    try:
        return candidates(target, step, moving)
    except CommandError:
        return []


def exists(target: Target, step: Step) -> bool:
    is_phrase = target.but(definite=0) == Target("phrase", target.name, loose=True)
    if is_phrase and cost_of_fair_match(target.name, step.document) is not None:
        return True  # There is no need to find and rank all its places.
    return bool(any_candidates(target, step))


def stretch(target: Target | None, step: Step) -> list[Thing]:
    """Like `resolve`, but a mere place ("end of line") stands for the way there from the cursor."""
    if target and target.edge and not target.until:
        target = Target("cursor", until=target)
    return resolve(target, step)


def span_of(found: Sequence[Thing]) -> Span:
    return Span(found[0].start, max(thing.end for thing in found))


def literally(target: Target) -> Target:
    """The words themselves, and not what they head."""
    return replace(target, definite=0) if target.definite == 1 and target.kind == "phrase" else target


def describe(target: Target) -> str:
    kind = {"this": "selection", "that": "selection", "error": "syntax error"}.get(target.kind, target.kind)
    if target.pair:
        kind = "pair of " + "".join(target.pair)
    name = f'"{" ".join(target.name)}"' if target.name else ""
    heading = {1: "next", -1: "previous"}.get(target.step, "")
    number = str(max(target.index, target.last or 0)) if target.index and target.index > 0 else ""
    parts = heading, "match for" if kind == "phrase" else kind.replace("_", " "), name, number
    return " ".join(filter(None, parts)) + (
        f" {target.side or 'in'} {describe(target.within)}" if target.within else ""
    )


def _earlier_candidates(_: Document) -> Memo[object, list[Candidate]]:
    return Memo()


def _bounded(found: list[Thing], target: Target, step: Step) -> list[Thing]:
    if target.entire and found[0].node:
        found = [thing._replace(start=thing.extent.start, end=thing.extent.end) for thing in found]
    if target.contents:
        found = [contents_of(step.document, thing) for thing in found]
    if target.edge:
        point = found[0].start if target.edge == "start" else with_empty_call(step.document, found[-1]).extent.end
        found = [Thing("selection", point, point)]
    if target.also:
        found = outermost(sorted({*found, *_also(found, target.also, step)}, key=lambda thing: thing.span))
    return _range(found, target.until, step) if target.until else found


def _also(found: list[Thing], also: Target, step: Step) -> list[Thing]:
    """In "the loop and the line after it", "it" is the loop. How far "everything after" a word reaches is not clear."""
    if not (also.side and also.within and also.within.kind == "that"):
        return resolve(also, step)
    if also.every and found[0].kind in ("phrase", "word", "operator"):
        raise CommandError("Say where that ends too.")
    return resolve(also, step.selecting(*extent_of(found)))


def _unbounded(target: Target, step: Step, moving: bool) -> list[Candidate]:
    if pointed := pointing.pointed_at(target, step, moving):
        return pointed
    found = _of_kind(target, step, moving)
    is_described = target.name or target.within
    stand_ins = phrase_table("targets.stand_ins").get((target.kind,), [])
    if is_described:
        stand_ins = phrase_table("targets.named_stand_ins").get((target.kind,), stand_ins)
    for kind in stand_ins:
        # With no name, a keyword can only be looked for as itself: "the if in the comprehension".
        name = target.name or (target.kind,) * (kind == "phrase" and target.kind in step.document.language.keywords)
        if not found and (kind != "phrase" or name):
            found = _costing(weight("target.stand_in"), _of_kind(replace(target, kind=kind, name=name), step, moving))
    return found


def _of_kind(target: Target, step: Step, moving: bool) -> list[Candidate]:
    document = step.document
    if target.qualifier == "other" and target.every:
        return []  # Sayso cannot tell which of them are the extra ones.
    if target.within:
        return _in_place(target, target.within, step, moving)
    if target.pair:
        return _alone(pair_at(document, target.pair))
    if target.kind == "definition" and target.definite and not target.name:
        return _definition_of_this(step)
    if target.qualifier and not target.name:
        return qualified(target, document, step.situation)
    if target.kind == "name" and target.name:
        return _in_region(replace(target, kind="variable"), step, Span(0, len(document.text)), moving)
    if values := _values_of(target, step):
        return values
    if target.name or target.every == 2:
        return _in_region(target, step, Span(0, len(document.text)), moving)
    if target.kind == "type" and target.every:
        return _in_region(target, step, block_at_cursor(document), moving)
    if target.kind in PARTS:
        return _alone(PARTS[target.kind](document))
    found = counting.by_place(target, document, moving)
    return [Candidate(0, found)] if found else []


def _values_of(target: Target, step: Step) -> list[Candidate]:
    """ "The timeout value" is what `timeout` is given, before it is a value with that word in it."""
    if target.kind not in VALUES or not target.name or target.containing or target.every:
        return []
    names = candidates(Target("phrase", target.name, in_code=True), step)
    values = ((cost, part_of(step.document, things[0], Target(target.kind))) for cost, things in names)
    return [Candidate(cost, [value]) for cost, value in values if value]


def _definition_of_this(step: Step) -> list[Candidate]:
    word = resolve(Target("this"), step)[0]
    name = step.document.text[word.start : word.end]
    return candidates(Target("definition", parts_of(name)), step) if name.isidentifier() else []


def _in_place(target: Target, place: Target, step: Step, moving: bool) -> list[Candidate]:
    """A place that was only named by some words may be wider than they are: "the second argument of get"."""
    document, found = step.document, dict[Span, Candidate]()
    places = candidates(literally(place), step)
    if declared := _declarations(target, place, places, step):
        if target.kind == "type":
            # Any other type on a line that uses the name belongs to something else.
            types = ((cost, part_of(document, things[0], target)) for cost, things in declared)
            if typed := [Candidate(cost, [one]) for cost, one in types if one]:
                return typed
            raise CommandError(f'No type is written for "{" ".join(place.name)}".')
        places = declared
    for cost, things in places[:MOST_PLACES]:
        for widening, region in enumerate(_regions(target, things, document)):
            part = part_of(document, things[0], target) if not widening else None
            inside = _alone(part) or _in_region(target, step, region, moving, things[0])
            # How the best place fits always counts, but the others only compete if that one has such a thing too.
            fit = cost if found else places[0].cost + (cost - places[0].cost) / 4
            for candidate in _costing(fit + weight("target.widened") * widening, inside):
                found.setdefault(span_of(candidate.things), candidate)
            if inside:
                break
    return list(found.values())


def _declarations(target: Target, place: Target, uses: list[Candidate], step: Step) -> list[Candidate]:
    """A name has its type, and a function its lines, where it is declared and not where it is used."""
    if place.kind not in ("phrase", "variable") or not (place.name and uses) or target.name or target.side:
        return []
    is_type = target.kind == "type" and not (target.index or target.every)
    if not (is_type or (target.kind == "line" and target.index)):
        return []
    text = step.document.text
    names = {text[slice(*syntax.name_in(step.document, things[0]))] for _, things in uses}
    return [
        found
        for found in candidates(place.but(kind="definition", definite=0), step)
        if (name := found.things[0].name) and text[slice(*name)] in names
        if is_type or found.things[0].kind in syntax.DEFINITIONS
    ]


def _regions(target: Target, place: list[Thing], document: Document) -> Iterator[Span]:
    extent, first = extent_of(place), place[0]
    if target.side and target.every and first.node and first.node.parent:
        yield Span(extent.end, first.node.parent.end_byte)
        return
    if target.side:
        yield Span(extent.end, len(document.text)) if target.side == "after" else Span(0, extent.start)
        return
    if target.kind == "line" and target.index and first.node:
        extent = contents_of(document, first).span
    yield extent
    if first.kind == "phrase":
        yield whole_of(document, first).extent
    if first.kind in ("phrase", "word", "written") or (first.kind == "call" and target.kind == "phrase"):
        yield full_lines(document, extent)


def _in_region(target: Target, step: Step, region: Span, moving: bool, place: Thing | None = None) -> list[Candidate]:
    document = step.document
    if target.pair:
        return _alone(pair_at(document, target.pair, region, backwards=target.side == "before"))
    fits: list[Fit] = named(target, document, region) if target.name else []
    if not target.name:
        fits = [(0, thing) for thing in _pool(target, document, region, place)]
    if not fits:
        return []
    if target.loose and not (moving or target.every or target.index) and is_plural_of_a_name(target.name, document):
        block = block_at_cursor(document)
        fits, target = [fit for fit in fits if overlap(fit[1].span, block)] or fits[:1], replace(target, every=1)
    chosen = _counted(best_fits(fits), target, document, moving, place)
    if chosen is None:
        found = ranked(_towards_definitions(fits, target, document, moving), document, step.situation)
        pool = [thing for _, thing in fits]
        if target.count > 1:
            found = [Candidate(cost, outermost(pool[pool.index(one) :])[: target.count]) for cost, (one,) in found]
    else:
        found = [Candidate(min(cost for cost, _ in fits), chosen)] if chosen else []
    if target.definite and found and found[0].things[0].kind == "phrase":
        return [Candidate(cost, [whole_of(document, thing) for thing in things]) for cost, things in found]
    return found


def _pool(target: Target, document: Document, region: Span, place: Thing | None) -> list[Thing]:
    """A thing's own parts come before those of the things inside it: "the body of the loop"."""
    if target.kind == "line" and target.side:
        pool = any_things(document, "line", region)
        return pool[1:] if target.side == "after" else pool[:-1]
    pool = things_in(document, target.kind, region)
    if place and place.node and len(pool) > 1:
        pool = [thing for thing in pool if thing.span != place.extent]
    owned = [thing for thing in pool if not thing.stands_by_itself]
    if place is None or target.side or (target.every == 2 and target.kind in ("call", "string")) or not owned:
        return pool
    if place.kind in ("line", "file", "selection") and not target.index:
        return pool
    owner = max((thing.owner for thing in owned if thing.owner), key=lambda span: span.end - span.start)
    return [thing for thing in owned if thing.owner == owner]


def _counted(
    pool: list[Thing], target: Target, document: Document, moving: bool, place: Thing | None
) -> list[Thing] | None:
    """None if the target does not say which of them it means."""
    if target.every:
        return outermost(pool)
    if target.step:
        return counting.beyond(pool, target, document, moving)
    if target.index:
        return counting.numbered(pool if place else counting.nearest_few(pool, document, target), target)
    if place and 1 < target.count == len(outermost(pool)):
        return outermost(pool)
    if target.side:
        return outermost(pool)[: target.count] if target.side == "after" else outermost(pool)[-target.count :]
    if place and target.kind == "line" and not target.name:
        return pool[:1]
    return None


def _towards_definitions(fits: list[Fit], target: Target, document: Document, moving: bool) -> list[Fit]:
    """Whoever says "go to parse" wants the function, and not the nearest call of it."""
    if moving and not target.edge:
        here = document.line_at(document.cursor)
        fits = [
            (cost + weight("target.already_there") * (one.kind == "line" and one.end == here.end), one)
            for cost, one in fits
        ]
    if not (moving and target.loose and target.kind == "phrase") or target.edge:
        return fits
    definitions = [syntax.definition_named(document, thing.span) for _, thing in fits]
    if not any(definitions):
        return fits
    return [
        (cost, definition) if definition else (cost + weight("target.not_the_definition"), thing)
        for (cost, thing), definition in zip(fits, definitions, strict=True)
    ]


def _alone(thing: Thing | None) -> list[Candidate]:
    return [Candidate(0, [thing])] if thing else []


def _costing(extra: float, found: list[Candidate]) -> list[Candidate]:
    return [Candidate(cost + extra, things) for cost, things in found]


def _range(found: list[Thing], until: Target, step: Step) -> list[Thing]:
    document, first = step.document, found[0]
    ends = resolve(until, step.selecting(first.start) if until.name and first.kind != "selection" else step)
    span = Span(min(first.start, ends[0].start), max(found[-1].extent.end, ends[-1].extent.end))
    if first.kind == ends[0].kind and first.kind not in ("selection", "phrase"):
        return outermost(things_in(document, first.kind, span)) or [Thing("selection", *span)]
    if until.kind == "line" and not until.edge and first.kind == "selection":
        return any_things(document, "line", span)
    return [Thing("selection", *span)]
