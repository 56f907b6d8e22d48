"""Verbs that go to, remove, move and mark the parts that a file has."""

from dataclasses import replace

from sayso_translators.commands.attempting import attempted
from sayso_translators.commands.step import NotNow, Step
from sayso_translators.commands.values import Command
from sayso_translators.core.document import Edit, Span, shifted
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.formats import arranging, values
from sayso_translators.formats.arranging import Spot
from sayso_translators.formats.job import Job, span_of, verb
from sayso_translators.formats.parts import Part
from sayso_translators.formats.scene import Aim
from sayso_translators.formats.verbs import markdown
from sayso_translators.scoring.weights import weight


@verb
def go(job: Job) -> Step:
    """The template says where: by default to its start, or else to its `end` or `inside` it."""
    aim, way = job.aim, job.request.template
    span = span_of(aim, job.document)
    if way == "inside" and (inner := _contents(job, aim.part)):
        return job.step.selecting(inner.start)
    end = job.document.line_at(span.start).end if aim.aspect == "line" else span.end
    return job.step.selecting(end if way == "end" else span.start)


@verb
def select(job: Job) -> Step:
    inner = _contents(job, job.aim.part) if job.request.template == "inside" else None
    return job.step.selecting(*inner or span_of(job.aim, job.document))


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
    if aim.by == "lines":
        part = Part("line", span)
    elif aim.aspect in ("value", "text") and part.value and part.name and not aim.passage:
        return clear(job)
    elif aim.passage and not _is_all_of_item(job, part, span):
        return job.replacing(_with_its_gap(job, span, part), "").costing(weight("files.passage_for_part")).risky()
    elif aim.aspect == "heading" and document.language.is_prose:
        part = replace(part, span=span, parent=None)
    elif not part.parent:
        raise NotNow
    edits = arranging.removal(document, part)
    start = shifted(edits[-1].start, edits)
    return markdown.renumbered(job.step.edited(edits, Span(start, start)), part).risky()


def _is_all_of_item(job: Job, part: Part, span: Span) -> bool:
    """Together with any value that it names, as in `click>=8`."""
    whole = Span(span.start, (job.aimer.value_after(span) or span).end)
    return part.kind == "item" and values.inside(job.document, part.value or part.span) in (span, whole)


def _with_its_gap(job: Job, span: Span, part: Part) -> Span:
    """With any sign that marks it, and the space or comma that parts it from its neighbours."""
    line = job.document.line_at(span.start)
    before, after = job.text(Span(line.start, span.start)).rstrip("!$@#"), job.text(Span(span.end, line.end))
    start = line.start + len(before)
    for gap in (", ", " ") if part.kind in ("line", "item") and not job.document.language.is_prose else (" ",):
        if after.startswith(gap) and not before[-1:].isalnum():
            return Span(start, span.end + len(gap))
        if before.endswith(gap) and before.strip():
            return Span(start - len(gap), span.end)
    return Span(start, span.end)


@verb
def clear(job: Job) -> Step:
    if not (inner := _contents(job, job.aim.part)):
        raise NotNow
    return job.replacing(inner, "").risky()


def _contents(job: Job, part: Part) -> Span | None:
    if part.value and arranging.is_bracketed(job.document, part):
        return Span(part.value.start + 1, part.value.end - 1)
    return part.value and values.inside(job.document, part.value)


@verb
def sort(job: Job) -> Step:
    parts = arranging.members(job.aim.part) or job.aim.part.siblings
    texts = sorted((job.text(part.span) for part in parts), key=lambda text: text.strip("\"'").lower())
    if any(arranging.trailing_comment(job.document, part) for part in parts):
        raise CommandError("Sorting would part the comments from their lines.")
    return job.step.edited(Edit(*part.span, text) for part, text in zip(parts, texts, strict=True))


@verb
def duplicate(job: Job) -> Step:
    part = _whole(job.aim)
    text = arranging.lifted(job.document, part)
    return markdown.renumbered(job.inserting(arranging.beside(part, "after"), text, part.kind), part)


@verb
def remark(job: Job) -> Step:
    """A comment on a line of its own above a part, or with `side` after it on its line."""
    language, start = job.document.language, job.document.line_at(job.aim.part.span.start).start
    opener, closer = language.comment_pair or (language.line_comment, "")
    if not opener or not language.is_text:
        raise NotNow
    comment, end = f"{opener} {job.filled()} {closer}".rstrip(), job.document.line_at(start).end
    if job.request.get("side"):
        return job.step.edited([Edit(end, end, f" {comment}")])
    row = job.document.indentation_at(start) + comment + style_of(job.document).newline
    return job.step.edited([Edit(start, start, row)])


@verb
def swap(job: Job) -> Step:
    """Without a second part, it is the next one."""
    first, other = _whole(job.aim), job.request.get("other_part")
    second = _whole(other) if other else first.neighbour(1) or first
    if first.parent is not second.parent or first is second:
        raise NotNow
    edits = [Edit(*one.span, job.text(other.span)) for one, other in ((first, second), (second, first))]
    return markdown.renumbered(job.step.edited(edits), first)


@verb
def move(job: Job) -> Step:
    document, part = job.document, _whole(job.aim)
    spot = _destination(job, part)
    if part in (spot.previous, spot.following):
        raise CommandError("It is there already.")
    if part in spot.holder.outwards():
        raise NotNow
    comment = arranging.trailing_comment(document, part)
    after = job.text(Span(len(document.text[: comment.start].rstrip(" \t")), comment.end)) if comment else ""
    text, removal = arranging.lifted(document, part), arranging.removal(document, part, keeps_comment=False)
    moved = job.step.showing(arranging.inserted(document, spot, text, part.kind, after, removal))
    return markdown.renumbered(moved, part).costing(weight("files.moved_out") * (spot.holder is not part.parent))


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
