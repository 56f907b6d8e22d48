"""Verbs that go to, remove, move and mark the parts that a file has."""

from dataclasses import replace

from sayso_translators.commands.attempting import attempted
from sayso_translators.commands.step import NotNow, Step
from sayso_translators.commands.values import Command
from sayso_translators.core.document import Edit, Span, changed_stretch, shifted
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.formats import arranging, markdown, values
from sayso_translators.formats.acting import Job, is_plain, span_of, verb
from sayso_translators.formats.aiming import Aim
from sayso_translators.formats.arranging import Spot
from sayso_translators.formats.parts import Part, outline
from sayso_translators.scoring.weights import weight


@verb
def go(job: Job) -> Step:
    span = span_of(job.aim, job.document)
    return job.step.selecting(span.end if job.request.template == "end" else span.start)


@verb
def select(job: Job) -> Step:
    return job.step.selecting(*span_of(job.aim, job.document))


@verb
def general(job: Job) -> Step:
    """A command of every language, which the template names."""
    span = span_of(job.aim, job.document)
    steps = attempted(Command(job.request.template), job.step.selecting(*span))
    if not steps:
        raise NotNow
    return (
        steps[0]
        .selecting(steps[0].document.selection.start)
        .costing(weight("files.passage_for_part") * bool(job.aim.passage))
    )


@verb
def delete(job: Job) -> Step:
    aim, document = job.aim, job.document
    part, span = aim.part, span_of(aim, document)
    if aim.aspect in ("value", "text") and part.value and part.name:
        span = values.inside(document, part.value)
        return job.replacing(span, "").risky()
    if aim.passage and not (part.kind == "item" and span == values.inside(document, part.value or part.span)):
        span = Span(span.start - (document.text[span.start - 1 : span.start] in tuple("!$@#")), span.end)
        has_space = document.text[span.start - 1 : span.start] == " "
        is_last = not document.text[span.end : span.end + 1].isspace() or span.end == document.line_at(span.end).end
        span = Span(span.start - (has_space and is_last), span.end + (not is_last))
        return job.replacing(span, "").costing(weight("files.passage_for_part")).risky()
    if aim.aspect == "heading" and document.language.is_prose:
        part = replace(part, span=span, parent=None)
    elif not part.parent:
        raise NotNow
    edits = arranging.removal(document, part)
    start = shifted(edits[-1].start, edits)
    return markdown.renumbered(job.step.edited(edits, Span(start, start)), part).risky()


@verb
def duplicate(job: Job) -> Step:
    part = _whole(job.aim)
    text = arranging.lifted(job.document, part)
    return markdown.renumbered(
        job.step.showing(arranging.inserted(job.document, arranging.beside(part, "after"), text, part.kind)), part
    )


@verb
def affix(job: Job) -> Step:
    """In the template, `…` stands for the whole part, and `…name` or `…value` for that side of it."""
    part, (before, _, after) = _whole(job.aim), job.request.template.partition("…")
    side = next((side for side in ("name", "value") if after.startswith(side)), "")
    span = {"name": part.name, "value": part.value}.get(side, part.span)
    if not span or (side == "value" and not is_plain(part)):
        raise NotNow
    if side == "value":
        text = values.unquoted(job.text(span))[0]
        return job.replacing(span, values.quoted(text, before) if before else text)
    return job.step.edited([Edit(span.start, span.start, before), Edit(span.end, span.end, after.removeprefix(side))])


@verb
def remark(job: Job) -> Step:
    """A comment on a line of its own, above a part."""
    language, start = job.document.language, job.document.line_at(job.aim.part.span.start).start
    opener, closer = language.comment_pair or (language.line_comment, "")
    if not opener or not language.is_text:
        raise NotNow
    comment = f"{job.document.indentation_at(start)}{opener} {job.filled()} {closer}".rstrip()
    return job.step.edited([Edit(start, start, comment + style_of(job.document).newline)])


@verb
def swap(job: Job) -> Step:
    first, second = _whole(job.aim), _whole(job.request.get("other_part"))
    if first.parent is not second.parent or first is second:
        raise NotNow
    edits = [Edit(*one.span, job.text(other.span)) for one, other in ((first, second), (second, first))]
    return markdown.renumbered(job.step.edited(edits), first)


@verb
def move(job: Job) -> Step:
    """The copy is put in first, and then the part is found again and taken out."""
    document, part = job.document, _whole(job.aim)
    spot = _destination(job, part)
    if part in (spot.previous, spot.following):
        raise CommandError("It is there already.")
    if part in spot.holder.outwards():
        raise NotNow
    comment = arranging.trailing_comment(document, part)
    after = job.text(Span(len(document.text[: comment.start].rstrip(" \t")), comment.end)) if comment else ""
    copied = arranging.inserted(document, spot, arranging.lifted(document, part), part.kind, after)
    growth = (len(copied.text) - len(document.text)) * (_start_of(spot) <= part.span.start)
    start = part.span.start + growth
    root = outline(copied, [Span(max(start - 200, 0), part.span.end + growth + 200)])
    again = next((one for one in root.inwards() if one.span.start == start and one.kind == part.kind), None)
    if again is None or changed_stretch(document.text, copied.text).text == "":
        raise NotNow
    moved = job.step.showing(copied.edited(arranging.removal(copied, again, keeps_comment=False)))
    return markdown.renumbered(moved, part).costing(weight("files.moved_out") * (spot.holder is not part.parent))


def _start_of(spot: Spot) -> int:
    return spot.previous.span.end if spot.previous else (spot.following or spot.holder).span.start


def _destination(job: Job, part: Part) -> Spot:
    way, landmark = job.filled(job.request.get("way")), job.named("other_part", "place")
    assert part.parent
    if way in ("before", "after"):
        other = _whole(landmark) if landmark else job.aimer.here
        other = next((outer for outer in other.outwards() if outer.kind == part.kind), other)
        if not other.parent:
            raise NotNow
        return arranging.beside(other, way)
    if way in ("up", "down"):
        if not (neighbour := part.neighbour(-1 if way == "up" else 1)):
            raise CommandError(f"It is the {'first' if way == 'up' else 'last'} already.")
        return arranging.beside(neighbour, "before" if way == "up" else "after")
    holder = landmark.part if landmark else part.parent
    first = next(iter(arranging.members(holder, part.kind)), None)
    return Spot(holder, None, first) if way == "first" else arranging.end_of(holder, part.kind)


def _whole(aim: Aim | None) -> Part:
    if not aim or not aim.part.parent:
        raise NotNow
    return aim.part
