"""Verbs that give a part another name or value."""

import re

from sayso_translators.commands.step import NotNow, Step
from sayso_translators.core.document import Edit, Span
from sayso_translators.formats import arranging, markdown, markup, values
from sayso_translators.formats.acting import Job, is_plain, verb
from sayso_translators.formats.aiming import Aim
from sayso_translators.formats.free_words import is_number, starts_with_article
from sayso_translators.formats.habits import format_of
from sayso_translators.formats.parts import Part, holds
from sayso_translators.placing.tokens import tokens_of
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import parts_of, style_of_name, styled
from sayso_translators.speech.wording import phrase_table

_OPPOSITES = {"true": "false", "yes": "no", "on": "off", "1": "0", "True": "False", "TRUE": "FALSE"}


@verb
def rename(job: Job) -> Step:
    part, words, document = job.aim.part, job.request.get("value"), job.document
    if part.kind == "tag":
        return markup.retagged(job, part, words)
    if document.language.is_prose or not (part.name or job.aim.passage):
        return _changed(job, job.aim._replace(aspect=""))
    span = job.aim.passage or values.inside(document, part.name or part.span)
    old = job.text(span)
    if part.kind == "line":
        style = style_of_name(old)
        new = values.key_of(words, job.aimer.root.inwards(), document)
        new = (
            styled(parts_of(new), style)
            if style != "flat"
            else new
            if words[1:] and not new.isupper()
            else styled(parts_of(new), "snake")
        )
        uses = re.finditer(rf"(?<![\w.]){re.escape(old)}(?!\w)", document.text)
        # A name that is not a line's own, such as a parameter, reaches only as far as its block.
        block = part.span if part.children and span != part.name else Span(0, len(document.text))
        quoted = [Span(*match.span()) for match in re.finditer(r'"[^"$\n]*"', document.text)]
        spans = [Span(*use.span()) for use in uses]
        return job.step.edited(
            Edit(*use, new) for use in spans if holds(block, use) and not any(holds(one, use) for one in quoted)
        )
    new = values.key_of(words, part.siblings, document)
    if job.aim.passage or span != part.name:
        return job.replacing(span, new).costing(weight("files.passage_for_part") * bool(job.aim.passage))
    return job.replacing(span, values.written_key(new, document))


@verb
def change(job: Job) -> Step:
    aim = job.aim
    if not aim.passage and (
        aim.aspect == "name" or (aim.part.kind == "section" and not job.document.language.is_prose)
    ):
        return rename(job)
    step = _changed(job, aim)
    return step.costing(weight("files.no_change") * (step.document.text == job.document.text))


def _changed(job: Job, aim: Aim) -> Step:
    document, part, words = job.document, aim.part, job.request.get("value")
    if document.language.is_prose:
        return markdown.reworded(job, aim, words)
    words = words[starts_with_article(words) :]
    if aim.passage:
        old = job.text(aim.passage)
        if part.kind == "tag" and aim.passage == part.name:
            raise NotNow
        whole = next(
            (span for span in (part.value, part.name) if span and values.inside(document, span) == aim.passage), None
        )
        if whole and whole == part.value:
            return set_value(job, part, words)
        new, lead = values.spelled(words, document), document.text[: aim.passage.start][-80:].split()[-1:]
        new = new.removeprefix(f"{lead[0]} ") if lead else new  # "Return this instead of that."
        new = values.with_amount(old, new, old) or values.like(new, [old])
        # "Change the port to eighty" means the value, and not the word.
        cost = weight("files.name_for_value") * (holds(part.name, aim.passage) and part.kind != "section")
        cost += weight("files.other_type") * (is_number(words) and not values.DIGITS.search(old))
        return job.replacing(aim.passage, new).costing(cost).risky()
    if part.kind == "tag" and not aim.aspect and markup.is_tag_name(job, words):
        return markup.retagged(job, part, words)
    return set_value(job, part, words)


def set_value(job: Job, part: Part, words: tuple[str, ...]) -> Step:
    document, span = job.document, part.value
    if part.kind == "attribute":
        return markup.set_attribute(job, part, words)
    if span and arranging.is_bracketed(document, part) and words in phrase_table("files.constants"):
        return job.replacing(span, values.spelled(words, document)).risky()
    if not span or not is_plain(part):
        raise NotNow
    old, quote = values.unquoted(job.text(span))
    new = values.spelled(words, document).removeprefix(f"{job.text(part.name)} ")
    if new in ("true", "false") or words in phrase_table("files.switches"):
        state = phrase_table("files.switches").get(words, new)
        if (switched := _switched(old, state)) and not (old.isdigit() and len(old) > 1):
            return job.replacing(values.inside(document, span), switched)
    quote = "" if values.CONSTANT.fullmatch(new) and format_of(document.language).is_strict else quote
    if amount := values.with_amount(old, new, job.text(part.span)[:300]):
        text = quote + amount + quote if quote or part.kind in ("line", "tag") else values.literal(amount, document)
        return job.replacing(span, text)
    *lead, last = new.split(" ")
    if (
        part.kind == "line"
        and lead
        and (kind := re.compile(rf"(?i)(\w+) {re.escape(last)}\b").search(document.text, *part.span))
    ):
        # "Make that a left join" changes the word before "join".
        return job.replacing(Span(*kind.span(1)), values.like(" ".join(lead), [kind[1]]))
    is_code = part.kind == "line" and not quote and bool(re.search(r"[(\[]", old))
    new = tokens_of(words, document) if is_code else values.like(new, [old])
    text = new if part.kind in ("line", "tag") and not quote else values.literal(new, document, quote[:1])
    was_number = bool(re.fullmatch(r"\W*\d\S*|true|false", old))
    cost = (
        weight("files.other_type") * (was_number != is_number(words) and not values.CONSTANT.fullmatch(new))
        + weight("files.whole_code") * is_code
    )
    return job.replacing(span, text).costing(cost).risky()


def _switched(old: str, state: str) -> str | None:
    """`state` is true, false or other. The file's own pair of words is kept."""
    for on, off in _OPPOSITES.items():
        if old in (on, off):
            return {"true": on, "false": off}.get(state, on if old == off else off)
    return None


@verb
def switch(job: Job) -> Step:
    """The template is true, false or other. A block is switched by the one switch that it holds."""
    state, document = job.request.template, job.document
    spans = [values.inside(document, part.value) for part in (job.aim.part, *job.aim.part.children) if part.value]
    switches = [(span, new) for span in spans if (new := _switched(job.text(span), state))]
    if len(switches) != 1:
        raise NotNow
    return job.replacing(*switches[0]).costing(weight("files.no_change") * (job.text(switches[0][0]) == switches[0][1]))


@verb
def bump(job: Job) -> Step:
    """The template is the part of a version to raise, counted from 0, or how to change a number."""
    part, way = job.aim.part, job.filled(job.request.get("level"))
    digits = values.DIGITS.search(job.document.text, *(part.value or part.span)) if is_plain(part) else None
    if not digits:
        raise NotNow
    numbers, amount = [int(number) for number in digits[0].split(".")], job.request.get("number")
    if way.isdigit() and int(way) < len(numbers):
        numbers[int(way) :] = [numbers[int(way)] + 1, *[0] * (len(numbers) - int(way) - 1)]
    elif way.isdigit() or (amount and not (by := values.spelled(amount, job.document)).isdigit()):
        raise NotNow
    else:
        size, last = int(by) if amount else 1, numbers[-1]
        numbers[-1] = {"down": last - size, "double": last * 2, "halve": last // 2}.get(way, last + size)
    return job.replacing(Span(*digits.span()), ".".join(map(str, numbers)))
