"""Verbs that add entries, items, sections and lines."""

import re

from sayso_translators.commands.step import NotNow, Step
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Span
from sayso_translators.core.style import style_of
from sayso_translators.formats import arranging, values
from sayso_translators.formats.arranging import Spot
from sayso_translators.formats.free_words import is_number
from sayso_translators.formats.habits import format_of
from sayso_translators.formats.job import Job, verb
from sayso_translators.formats.parsing import Request
from sayso_translators.formats.parts import Part, holds, is_plain, text_after, text_before
from sayso_translators.formats.verbs.changing import set_value
from sayso_translators.placing.tokens import tokens_of
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import word_list


@verb
def entry(job: Job) -> Step:
    """A template gives the key, where the wording implies one."""
    document, habits = job.document, format_of(job.document.language)
    spot = _spot(job)
    holder, lead = spot.holder, ""
    if _is_list(job, holder):
        if any(item.children for item in holder.children):
            lead = "" if arranging.is_bracketed(document, holder) else habits.bullet
        if not lead:
            if job.named("place") or not holder.parent or spot.blank:
                raise NotNow
            spot = arranging.beside(holder, "after")
    neighbours = [part for part in spot.holder.children if part.kind == "entry"]
    key = job.filled() or values.key_of(job.request.get("key"), neighbours, document)
    same = next((part for part in neighbours if job.bare_text(part.name) == key), None)
    if same and holder.kind == "item" and not arranging.is_bracketed(document, holder) and "set" not in job.aimer.words:
        spot, lead, same = arranging.beside(holder, "after"), habits.bullet, None  # It begins the next item.
    if same and job.request.get("value"):
        return set_value(job, same, job.value).costing(weight("files.entry_exists"))
    if same:
        raise NotNow
    value = _value(
        job,
        neighbours,
        is_version=bool(job.request.get("version")) or ("version" in parts_of(key) and "point" in job.aimer.words),
    )
    text = habits.entry.format(key=values.written_key(key, document), value=value).rstrip()
    model = next((part for part in neighbours if part.name and part.value and is_plain(part)), None)
    if (
        model
        and model.name
        and model.value
        and (between := job.text(Span(model.name.end, model.value.start))) in ("=", ":")
    ):
        text = text.replace(f" {between} ", between, 1).replace(f"{between} ", between, 1)
    is_elsewhere = job.aimer.is_name(job.request.get("key")) and not (spot.blank or job.named("place", "other_part"))
    cost = weight("files.key_elsewhere") * is_elsewhere + weight("files.spaced_value") * (" " in value)
    cost += weight("files.plain_among_blocks") * (len(neighbours) > 0 and all(part.children for part in neighbours))
    return _added(job, spot, lead + text, "item" if lead else "entry").costing(cost)


@verb
def item(job: Job) -> Step:
    document, spot = job.document, _spot(job)
    if not _is_list(job, spot.holder):
        here = job.aimer.here
        lists = [part for part in here.outwards() if _is_list(job, part)]
        if job.named("place") or not lists or spot.blank:
            raise NotNow
        spot = arranging.end_of(lists[0])
    items = arranging.members(spot.holder)
    bullet = "" if arranging.is_bracketed(document, spot.holder) else format_of(document.language).bullet
    said = _listed(job.request.get("list") or job.value)
    texts = [bullet + _like_neighbours(job, job.spelled(words), items, follows_case=True) for words in said]
    gap = "," * (not bullet) + ("\n" if bullet or any(arranging.stands_alone(document, one) for one in items) else " ")
    step = _added(job, spot, gap.join(texts), "item")
    return step.costing(weight("files.plain_among_blocks") * any(part.children for part in items))


@verb
def section(job: Job) -> Step:
    document, habits = job.document, format_of(job.document.language)
    words, spot = job.request.get("key") or job.request.get("known_key"), _spot(job)
    if not habits.section.startswith("["):
        if _is_list(job, spot.holder):
            raise NotNow
        key = values.written_key(values.key_of(words, spot.holder.children, document), document)
        is_odd = bool(job.named("place")) and any(map(is_plain, spot.holder.children))
        step = _added(job, spot, habits.section.format(key=key), "entry").costing(
            weight("files.block_among_plain") * is_odd
        )
        return step.selecting(step.document.cursor - habits.section.endswith("}}"))
    name = values.key_of(words, [], document)
    if job.request.get("last"):
        spot = arranging.end_of(job.aimer.root, "section")
    elif spot.holder.kind == "section" and not (spot.blank and not spot.following):
        spot = arranging.beside(spot.holder, "after")
    elif spot.following:
        spot = arranging.end_of(job.aimer.root)
    return _added(job, spot, habits.section.format(key=name), "section")


@verb
def fill(job: Job) -> Step:
    """Words said in or after a value, or where one is missing."""
    document, part = job.document, job.aimer.here
    start, end = document.selection
    if part.value and start < end and holds(Span(start, end), values.inside(document, part.value)):
        return set_value(job, part, job.request.get("value"))
    text, before = (
        job.spelled(job.request.get("value")),
        text_before(document, start),
    )
    if re.search(r"(?:[:=]|^\s*-)\s*$", before) and not text_after(document, end).strip(", "):
        return job.replacing(document.selection, " " * (not before.endswith(" ")) + values.literal(text, document))
    if not (part.value and is_plain(part) and holds(values.inside(document, part.value), document.selection)):
        raise NotNow
    is_quoted = values.inside(document, part.value) != part.value
    is_apart = before[-1:].isalnum() and start == end and (text[:1].isalnum() or text.startswith("-"))
    text = " " * is_apart + (values.quoted(text, '"')[1:-1] if is_quoted else text)
    return job.replacing(document.selection, text).costing(weight("files.after_plain_value") * (not is_quoted))


@verb
def line(job: Job) -> Step:
    """A line of its own, which ends as its neighbours do."""
    document, here = job.document, job.document.line_at(job.document.cursor)
    text = job.code(job.request).strip().replace(style_of(document).newline, "\n")
    if not document.language.is_text:
        if job.aimer.here.parent or (document.cursor == here.start < here.end):
            raise NotNow
        lead = "\n" + document.indentation_at(here.start) if job.text(here).strip() else ""
        return job.replacing(Span(here.end, here.end), (lead + text).replace("\n", style_of(document).newline))
    spot = _spot(job)
    model = spot.previous or spot.following
    endings = [job.text(part.span)[-1] for part in model.siblings if not part.children] if model else []
    if endings and set(endings) == {'"'} and not text.endswith('"') and " " not in text:
        text = f'"{text}"'
    if endings.count(";") * 2 > len(endings) and not text.endswith((";", "{", "}")):
        text += ";"
    others = [part for part in model.siblings if not part.children] if model and spot.holder.parent else []
    if others and all(job.text(part.span)[0].isupper() for part in others):
        text = values.in_case(text, "capital")
    is_repeat = any(part.name and text.startswith(job.text(part.name) + sign) for part in others for sign in ":=")
    return _added(job, spot, text, "line").costing(weight("files.line_repeats_name") * is_repeat)


@verb
def tokens(job: Job) -> Step:
    """Names, numbers and signs at the cursor, in a line that has some already."""
    document = job.document
    start, end = document.selection
    before = text_before(document, start) if start == end else ""
    text = job.filled()
    if text.startswith(",") and (closers := len(before) - len(before.rstrip(")]"))):
        return job.replacing(Span(start - closers, start - closers), text)  # It goes on with the list in the brackets.
    is_apart = tokens_of(job.request.get("code") or ("x",), document, before).startswith(" ") and text[:1] not in ",;"
    return job.replacing(document.selection, " " * is_apart + text)


def _spot(job: Job) -> Spot:
    document, place = job.document, job.named("place")
    if landmark := job.named("other_part"):
        if not landmark.part.parent:
            raise NotNow
        # In "a step after checkout", the landmark only lies within a step.
        member = next((part for part in landmark.part.outwards() if not place or part.parent is place.part), None)
        if not member:
            raise NotNow
        return job.beside(member)
    holder = place.part if place else arranging.holder_at(job.aimer.root, document)
    if job.request.get("first"):
        return Spot(holder, None, next(iter(arranging.members(holder)), None))
    if job.request.get("last"):
        return arranging.end_of(holder)
    if (
        not place
        and holder.kind == "file"
        and len(holder.children) == 1
        and arranging.is_bracketed(document, holder.children[0])
    ):
        holder = holder.children[0]
    spot = arranging.spot_in(holder, document)
    if place and not spot.blank and word_list("files.at_cursor").isdisjoint(job.aimer.words):
        return arranging.end_of(holder)
    if spot.blank or holder.span.start < document.cursor < holder.span.end:
        return spot
    on_line = [part for part in arranging.members(holder) if part.span.start <= document.cursor]
    return arranging.beside(on_line[-1], "after") if on_line else spot


def _is_list(job: Job, part: Part) -> bool:
    if part.children:
        return part.children[0].kind == "item" and (
            part.kind != "file" or not arranging.is_bracketed(job.document, part.children[0])
        )
    is_open = not part.value and part.kind == "entry" and job.request.verb == "item"
    return is_open or job.text(part.value).startswith("[")


def _value(job: Job, neighbours: list[Part], is_version: bool) -> str:
    document, request = job.document, job.request
    if listed := request.get("list"):
        return "[" + ", ".join(values.literal(job.spelled(words), document) for words in _listed(listed)) + "]"
    if sentence := request.get("text"):
        words, case = values.without_case(sentence)
        text = values.in_case(job.spelled(words), case)
        return values.literal(values.like(text, _texts(job, neighbours)) if not case else text, document)
    words = job.value
    text = job.spelled(words)
    if is_version and is_number(words) and format_of(document.language).quotes_strings:
        return values.literal(text, document, '"')
    return _like_neighbours(job, text, neighbours, follows_case=len(neighbours) > 1)


def _listed(request: Request | Words) -> list[Words]:
    if not isinstance(request, Request):
        return [request]
    return [words for _, slot in request.slots for words in _listed(slot)]


def _texts(job: Job, parts: list[Part]) -> list[str]:
    return [job.bare_text(part.value) for part in parts if is_plain(part)]


def _like_neighbours(job: Job, text: str, parts: list[Part], follows_case: bool) -> str:
    """A string among strings that are all quoted is quoted too, and so is a number among quoted numbers."""
    plain = [values.unquoted(job.text(part.value)) for part in parts if is_plain(part)]
    is_number = bool(values.NUMBER.fullmatch(text))
    alike = [
        quote for old, quote in plain if quote or not (values.NUMBER.fullmatch(old) or values.CONSTANT.fullmatch(old))
    ]
    if is_number:
        alike = [quote if re.fullmatch(r"\W*\d[\d.:]*", old) else "" for old, quote in plain]
    quote = alike[0][:1] if alike and all(alike) and not values.CONSTANT.fullmatch(text) else ""
    models = [old for old, _ in plain]
    if follows_case and ((parts[:1] and parts[0].kind == "item") or all(old[:1].isupper() for old in models)):
        text = values.like(text, models)
    return values.literal(text, job.document, quote)


def _added(job: Job, spot: Spot, text: str, kind: str) -> Step:
    is_unplaced = not (spot.blank or job.named("place", "other_part", "first", "last"))
    step = job.inserting(spot, text, kind)
    return step.costing(weight("files.unplaced") * is_unplaced + weight("files.on_empty_line") * bool(spot.blank))
