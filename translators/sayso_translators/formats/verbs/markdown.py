"""Sentences, list items, headings and emphasis."""

import re

from sayso_translators.commands.step import NotNow, Step
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Edit, Span
from sayso_translators.core.style import style_of
from sayso_translators.formats import arranging, likeness, values
from sayso_translators.formats.arranging import Spot
from sayso_translators.formats.free_words import is_number, starts_with_article
from sayso_translators.formats.job import Job, verb
from sayso_translators.formats.parts import Part, outline, text_after, text_before
from sayso_translators.formats.scene import Aim
from sayso_translators.placing.tokens import mentions_for, tokens_of
from sayso_translators.scoring.weights import weight
from sayso_translators.speech import prose
from sayso_translators.speech.wording import phrase_list

_MARKER = re.compile(r"(?:(?P<number>\d+)(?P<stop>[.)])|(?P<bullet>[-*+]))[ \t]+(?P<box>\[[ xX]\] )?")
_FINISHED = re.compile(r"[.?!:][\"')*_`]*\s*$")
_UNFINISHED = re.compile(r"[\w`)\"'*]$")
_ONLY_MARKS = re.compile(r"[\s>#]*(?:(?:[-*+]|\d+[.)]) +(?:\[.\] +)?)?")
LONGEST_LIST = 4000


@verb
def sentence(job: Job) -> Step:
    """It gets a capital if it begins a sentence, and a full stop if it ends a paragraph's line."""
    document, here, words = job.document, job.aimer.here, job.request.get("text")
    if job.request.template:
        words = job.aimer.words  # In a sentence, "only" and "please" are not fillers.
    start, end = document.selection
    line = document.line_at(start)
    before, after = text_before(document, start), text_after(document, end)
    pairs = (words[at : at + count] for at in range(len(words)) for count in (1, 2))
    cost = weight("files.editing_in_prose") * any(pair in phrase_list("files.editing_in_prose") for pair in pairs)
    cost += weight("files.sentence_word") * len(words)
    if start == end and not before.strip() and after.lstrip()[:1] in tuple("#|>-*`"):
        raise NotNow  # It would come before the line's mark.
    if here.kind in ("code", "code_span") and here.span.start < start < here.span.end:
        return job.replacing(document.selection, tokens_of(words, document, before)).costing(cost)
    if not (before + after).strip() and start == end:
        spot = arranging.spot_in(arranging.holder_at(job.aimer.root, document), document)
        if (
            spot.previous
            and spot.previous.kind == "item"
            and document.line_at(spot.previous.span.end).end >= line.start - 2
        ):
            return _item(job, spot, words, "").costing(cost)
    begins = _begins_sentence(before)
    text = written(job, words, before, begins)
    if here.kind == "item":
        is_sentence = _are_sentences(job, [part for part in here.siblings if part is not here]) or bool(
            _FINISHED.search(before)
        )
    else:
        is_sentence = not before.lstrip().startswith(("#", "|")) and not text.startswith(("#", "- "))
    stop = "." * bool(is_sentence and _UNFINISHED.search(text) and (not after.strip() or (begins and start == end)))
    is_closed = bool(before.strip("#| ")) and before.lstrip().startswith(("#", "|")) and start == end
    cost += weight("files.within_sentence") * (not begins) + weight("files.after_heading_or_row") * is_closed
    text = (text + stop + " " * after[:1].isalnum()).replace("\n", style_of(document).newline)
    return job.replacing(document.selection, text).costing(cost)


@verb
def bullet(job: Job) -> Step:
    """A template gives the marker, for a list that has none yet."""
    spot = _spot(job, "item")
    if job.request.get("nested") and spot.previous and spot.previous.kind == "item":
        marker = _MARKER.match(job.document.text, spot.previous.span.start)
        text = " " * (len(marker[0]) - len(marker["box"] or "") if marker else 2) + "- "
        text += written(job, job.request.get("text"), "", begins=True)
        return job.inserting(spot, text, "item")
    step = _item(job, spot, job.request.get("text"), job.request.template)
    has_list = any(part and part.kind == "item" for part in (spot.previous, spot.following))
    return step.costing(weight("files.new_list") * (not (has_list or spot.blank)))


@verb
def heading(job: Job) -> Step:
    document, level = job.document, job.request.get("level")
    around = [part for part in arranging.holder_at(job.aimer.root, document).outwards() if part.kind == "section"]
    current = _level(job, around[0]) if around else 0
    marks = job.filled(level) if level else "#" * max(current, 1 + bool(current))
    marks = "#" * min(current + 1, 6) if marks == "deeper" else marks
    names = [job.text(part.name) for part in job.aimer.root.inwards() if part.kind == "section"]
    text = written(job, job.request.get("text"), "", begins=True)
    long_names = [name for name in names[1:] if " " in name]
    text = values.in_case(text, "title" if long_names and all(map(str.istitle, long_names)) else "")
    spot = _spot(job, "section")
    return job.inserting(spot, f"{marks} {text}", "section")


@verb
def block(job: Job) -> Step:
    """The template, as a paragraph of its own."""
    text = job.filled().replace("\\n", "\n")
    if job.request.get("text") and _UNFINISHED.search(text):
        text += "."
    return job.inserting(_spot(job, "paragraph"), text, "paragraph")


@verb
def inline(job: Job) -> Step:
    before = job.document.text[: job.document.selection.start][-1:]
    return job.replacing(job.document.selection, " " * bool(before.strip()) + job.filled())


@verb
def row(job: Job) -> Step:
    """It must have as many cells as the others."""
    rows = [part for part in job.aimer.root.inwards() if part.kind == "row"]
    last = min(rows, key=lambda part: abs(part.span.start - job.document.cursor), default=None)
    cells, models = job.filled().split(" | "), job.text(last.span if last else None).strip("| ").split("|")
    if not last or len(cells) != len(models):
        raise NotNow
    text = "".join(f"| {values.like(cell, [model.strip()])} " for cell, model in zip(cells, models, strict=True)) + "|"
    landmark = job.named("other_part")
    last = last if last is job.aimer.here and not job.request.get("last") else last.siblings[-1]
    spot = job.beside(landmark.part) if landmark else None
    return job.inserting(spot or arranging.beside(last, "after"), text)


def reworded(job: Job, aim: Aim, words: Words) -> Step:
    """New words for old, with the same capital and the same ending."""
    part = aim.part
    is_address = aim.aspect != "text" and (aim.aspect == "address" or re.search("[./]", job.spelled(words)))
    name = None if part.kind == "link" and is_address else part.name
    span = aim.passage or name or part.value or part.span
    old = job.text(span)
    if part.kind in ("code", "code_span") or (part.kind == "link" and span == part.value):
        new = job.spelled(words)
    elif values.DIGITS.search(old) and (amount := likeness.with_piece(old, job.spelled(words), old)):
        new = amount
    else:
        before = text_before(job.document, span.start)
        begins = _begins_sentence(before) or (old.istitle() and len(words) == 1)
        new = written(job, words, "", begins and not old[:1].islower())
        if not aim.passage and old.endswith((".", "?", "!")) and _UNFINISHED.search(new):
            new += old[-1]
    is_whole = not aim.passage and part.kind in ("sentence", "paragraph", "item")
    had_article, has_article = (starts_with_article(tuple(text.lower().split())) for text in (old, new))
    cost = weight("files.part_for_passage") * is_whole
    cost += weight("files.words_for_number") * (bool(values.DIGITS.fullmatch(old)) and not is_number(words))
    cost += weight("files.number_for_words") * (is_number(words) and not aim.passage and not values.DIGITS.search(old))
    cost += weight("files.drops_article") * (bool(aim.passage) and had_article and not has_article)
    return job.replacing(span, new).costing(cost).risky()


def renumbered(step: Step, changed: Part) -> Step:
    """Numbers the items of a changed list again, if they counted up."""
    before = [part.span.start for part in changed.siblings]
    document = step.document
    if changed.kind != "item" or not document.language.is_prose:
        return step
    root = outline(document, [Span(before[0], before[-1] + LONGEST_LIST)])
    first = next((part for part in root.inwards() if part.kind == "item" and part.span.start >= before[0]), None)
    markers: list[re.Match[str]] = []
    for part in first.parent.children[first.parent.children.index(first) :] if first and first.parent else ():
        marker = _MARKER.match(document.text, part.span.start) if part.kind == "item" else None
        if not marker or not marker["number"]:
            break
        markers.append(marker)
    numbers = [int(marker["number"]) for marker in markers]
    if len(set(numbers)) < 2:
        return step
    start = min(*numbers, 1) if min(numbers) <= 2 else min(numbers)
    return step.edited(Edit(*marker.span("number"), str(number)) for number, marker in enumerate(markers, start))


def _item(job: Job, spot: Spot, words: Words, default: str) -> Step:
    model = next((part for part in (spot.previous, spot.following) if part and part.kind == "item"), None)
    found = _MARKER.match(job.document.text, model.span.start) if model else None
    marker = (default or "-") + " "
    if found and model:
        counts = (
            sum(job.text(part.span).startswith(f"{found['number']}{found['stop']}") for part in model.siblings) == 1
        )
        number = found["number"] and f"{int(found['number']) + (counts and model is spot.previous)}{found['stop']}"
        marker = f"{number or found['bullet']} " + "[ ] " * bool(found["box"] or default.endswith("]"))
    items = model.siblings if model else []
    is_lower = bool(items) and all(job.text(part.value)[:1].islower() for part in items)
    text = written(job, words, "", begins=not is_lower)
    text += "." * bool(_are_sentences(job, items) and _UNFINISHED.search(text))
    step = job.inserting(spot, marker + text, "item")
    return renumbered(step, model) if model else step


def _spot(job: Job, kind: str) -> Spot:
    document = job.document
    if (landmark := job.named("other_part")) and landmark.part.parent:
        if landmark.part.kind in arranging.IN_LINE:
            raise NotNow
        return job.beside(landmark.part)
    place = job.named("place")
    holder = place.part if place else arranging.holder_at(job.aimer.root, document)
    spot = arranging.spot_in(holder, document)
    is_here = holder.span.start <= document.cursor <= holder.span.end and not (place or job.request.get("last"))
    if job.request.get("first") and (items := arranging.members(holder, kind)):
        return arranging.beside(items[0], "before")
    if spot.blank or (is_here and spot.previous and spot.previous.kind == kind):
        return spot
    if kind == "item" and arranging.members(holder, kind):
        return arranging.end_of(holder, kind)
    if kind == "section" and holder.kind == "section":
        return arranging.beside(holder, "after")
    return spot


def written(job: Job, words: Words, before: str, begins: bool) -> str:
    words, case = values.without_case(words)
    mentions = mentions_for(job.document, job.step.scope)
    text = prose.write(words, "prose", before, mentions=mentions)
    is_plain = not mentions(words, 0) and text.lstrip().startswith(words[0])
    lead = len(text) - len(text.lstrip())
    return text[:lead] + values.in_case(text[lead:], case or ("capital" if begins and is_plain else ""))


def _begins_sentence(before: str) -> bool:
    return bool(_FINISHED.search(before) or _ONLY_MARKS.fullmatch(before))


def _are_sentences(job: Job, items: list[Part]) -> bool:
    return sum(job.text(part.value).endswith(".") for part in items) * 2 > len(items)


def _level(job: Job, part: Part) -> int:
    text = job.text(part.span)[:6]
    return len(text) - len(text.lstrip("#"))
