"""Verbs that change some text within a part: they wrap it, add to it, or rewrite it by a pattern."""

import re
from collections.abc import Iterator

from sayso_translators.commands.step import NotNow, Step
from sayso_translators.core.document import Edit, Span
from sayso_translators.formats import values
from sayso_translators.formats.habits import format_of
from sayso_translators.formats.job import Job, span_of, verb
from sayso_translators.formats.parts import Part, holds, is_plain
from sayso_translators.formats.verbs import markdown
from sayso_translators.scoring.weights import weight
from sayso_translators.structure.lines import trimmed

MOST_PLACES = 3

_IN_LIST = re.compile(r"(?i)(?:, ?|\w\(|\{ |^select )[^\s,]+$")
_CLOSERS = re.compile(r"(?:\)\]?)?;?$")


@verb
def wrap(job: Job) -> Step:
    """In the template, `…` stands for the text."""
    span, form = _text_span(job), job.filled()
    is_key = job.aim.part.kind == "entry" and holds(job.aim.part.name, span)
    if is_key or (form.startswith("<") and job.aim.part.kind != "tag"):
        raise NotNow
    old = job.bare_text(span) if form[0] in "\"'" else job.text(span)
    return job.replacing(span, form.replace("…", old, 1))


@verb
def recase(job: Job) -> Step:
    """The template is a case or a style of name."""
    span = values.inside(job.document, _text_span(job))
    return job.replacing(span, values.in_case(job.text(span), job.request.template))


def _text_span(job: Job) -> Span:
    aim, selection = job.aim, job.document.selection
    part = aim.part
    if selection.start < selection.end and part is job.aimer.here and not aim.passage:
        return selection
    if aim.passage or aim.aspect == "name":
        return span_of(aim, job.document)
    if job.document.language.is_prose and part.parent:
        return part.name or part.value or part.span
    if not (part.value and is_plain(part)):
        raise NotNow
    return part.value


@verb
def rewrite(job: Job) -> list[Step]:
    """The template is `pattern ⇒ text`. The text replaces the group `it`, or the match. `…` is the group `kept`.

    The pattern is sought in the target. Without one, it is sought around the cursor, and then in the whole file
    unless it is tied to a part's start or end. It may hold `{known}`, for a name that was said.
    """
    pattern, _, template = job.request.template.partition(" ⇒")
    text = job.code(job.request._replace(template=template.removeprefix(" ")))
    if known := dict(job.request.slots).get("known"):
        pattern = pattern.replace("{known}", re.escape(job.tokens(known)))
    if job.request.get("every"):
        return [_every_item_rewritten(job, pattern, text)]
    if (aim := job.target) and aim.passage:
        line = trimmed(job.document.text, job.document.line_at(aim.passage.start))
        edits = _edits(job, pattern, text, line)
        touching = [one for one in edits if one.start <= aim.passage.end and aim.passage.start <= one.end]
        return [job.step.edited([one]) for one in touching]
    for part in [aim.part] if aim else job.aimer.here.outwards():
        if part.parent and (edit := next(_edits(job, pattern, text, part.span), None)):
            return [job.step.edited([edit])]
    regions = [] if aim or re.match(r"\^|(?!\(\?i?m).*\$$", pattern) else job.aimer.regions
    found = [edit for region in regions for edit in _edits(job, pattern, text, region)]
    found.sort(key=lambda edit: abs(edit.start - job.document.cursor))
    return [job.step.edited([one]).costing(job.aimer.distance(Span(one.start, one.end))) for one in found[:MOST_PLACES]]


def _every_item_rewritten(job: Job, pattern: str, text: str) -> Step:
    """`№` in the text counts the items."""
    listed = (
        part
        for part in job.aimer.root.inwards()
        if part.kind == "item" and not job.text(part.span).startswith(text.replace("№", "1"))
    )
    first = min(listed, key=lambda part: abs(part.span.end - job.document.cursor), default=None)
    if not first or not first.parent:
        raise NotNow
    items = enumerate(first.siblings, 1)
    edits = (next(_edits(job, pattern, text.replace("№", str(number)), item.span), None) for number, item in items)
    return job.step.edited(filter(None, edits)).costing(job.aimer.distance(first.span))


def _edits(job: Job, pattern: str, text: str, span: Span) -> Iterator[Edit]:
    for match in re.finditer(pattern, job.text(span)):
        start, end = match.span("it" if "it" in match.groupdict() else 0)
        yield Edit(span.start + start, span.start + end, text.replace("…", match.groupdict().get("kept") or ""))


@verb
def extend(job: Job) -> Step:
    """More words in a line: beside some that it has, or at the end of a value."""
    aim, document, words = job.aim, job.document, job.value
    part, is_before = aim.part, job.side == "before"
    span = aim.passage if aim.passage and aim.by != "lines" else _extensible(job, part)
    span = part.span if job.spelled(words) == ";" and not aim.passage else span
    is_prose = document.language.is_prose or part.kind == "tag"
    text = markdown.written(job, words, "", begins=False) if is_prose else job.spelled(words)
    line = trimmed(document.text, document.line_at(span.start))
    # The comma at the end of a line parts whole lines, and not their last words.
    has_comma = document.text.startswith(", " if span.start > line.start else ",", span.end)
    is_listed = has_comma or _IN_LIST.search(document.text[line.start : span.end])
    gap = ", " if is_listed and part.kind == "line" and text[:1].isalnum() else " " * (text[:1] not in ",.;:!?")
    if gap == ", ":
        text = values.like(job.tokens(words), re.findall(r"\w+", job.text(span))[-1:])
    elif part.kind == "line" and set(words) <= set(format_of(document.language).keywords.split()):
        text = job.tokens(words)
    at = span.start if is_before else span.end
    is_whole = span != aim.passage or span in (line, part.value and values.inside(document, part.value))
    cost = weight("files.extends_whole") * is_whole + weight("files.extends_with_sign") * (not text[:1].isalnum())
    cost += weight("files.extends_name") * (bool(aim.passage) and holds(part.name, span) and part.kind != "line")
    cost += weight("files.extends_list") * (gap == ", ")
    return job.replacing(Span(at, at), text + gap if is_before else gap + text).costing(cost)


def _extensible(job: Job, part: Part) -> Span:
    """Within the quotes or brackets that end it."""
    if part.kind == "line" and not part.children:
        closers = _CLOSERS.search(job.document.text, *part.span)
        return Span(part.span.start, closers.start() if closers else part.span.end)
    span = part.name if part.kind == "section" and job.document.language.is_prose else part.value
    if not span or (part.kind != "section" and not is_plain(part)) or job.text(span)[:1] in "[{":
        raise NotNow
    return values.inside(job.document, span)
