"""Verbs that give a part another name or value."""

import re
from collections.abc import Iterator

from sayso_translators.commands.step import NotNow, Step
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Edit, Span
from sayso_translators.formats import arranging, likeness, values
from sayso_translators.formats.free_words import is_number, starts_with_article
from sayso_translators.formats.habits import format_of
from sayso_translators.formats.job import Job, verb
from sayso_translators.formats.parts import Part, field_of, holds, is_plain, text_before
from sayso_translators.formats.scene import Aim
from sayso_translators.formats.verbs import markdown, markup
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import parts_of, style_of_name, styled
from sayso_translators.speech.wording import phrase_table, word_list

LONGEST_CONTEXT = 300


@verb
def rename(job: Job) -> Step | list[Step]:
    aim, words, document = job.aim, job.value, job.document
    part = aim.part
    if part.kind == "tag" and not aim.passage:
        return markup.retagged(job, part, words)
    if (label := field_of(document, part, "name")) and part.kind == "item":
        return set_value(job, label, words)
    if document.language.is_prose or not (part.name or aim.passage) or (aim.by == "value" and part.kind != "line"):
        return _changed(job, aim._replace(aspect=""))
    span = aim.passage or values.inside(document, part.name or part.span)
    if part.kind == "line":
        return _renamed_everywhere(job, part, span)
    if not holds(part.name, span):
        return _changed(job, aim)
    new = values.key_of(words, part.siblings, document)
    if aim.passage or span != part.name:
        return job.replacing(span, new).costing(weight("files.passage_for_part") * bool(aim.passage))
    return job.replacing(span, values.written_key(new, document))


def _renamed_everywhere(job: Job, part: Part, span: Span) -> Step:
    text, old = job.document.text, job.text(span)
    new, style = values.key_of(job.value, job.aimer.root.inwards(), job.document), style_of_name(old)
    if "-" not in new and (style != "flat" or not job.value[1:] or new.isupper()):
        new = styled(parts_of(new), "snake" if style == "flat" else style)
    # A name after a dot is another's member, unless this one follows a dot too, as a class in CSS does.
    lead = r"(?<=\.)" if text[span.start - 1 : span.start] == "." else r"(?<![\w.])"
    uses = (Span(*use.span()) for use in re.finditer(rf"{lead}{re.escape(old)}(?!\w)", text))
    # A name that is not a line's own, such as a parameter, reaches only as far as its block.
    block = part.span if part.children and span != part.name else Span(0, len(text))
    quoted = [Span(*match.span()) for match in re.finditer(r'"[^"$\n]*"', text)]
    spans = [use for use in uses if holds(block, use) and not any(holds(one, use) for one in quoted)]
    if not spans:
        raise NotNow
    return job.step.edited(Edit(*use, new) for use in spans)


@verb
def change(job: Job) -> Step | list[Step]:
    """A template stands for the value. It may also be `other`, which flips a switch."""
    aim, part = job.aim, job.aim.part
    is_only_name = part.kind == "line" and not (part.value or part.children)
    if (
        not aim.passage
        and (aim.aspect in ("name", "heading") or is_only_name)
        and part.name
        and job.request.get("value")
    ):
        return rename(job)
    return _changed(job, aim)


@verb
def change_all(job: Job) -> Step:
    old = job.text(job.aim.passage)
    uses = re.finditer(rf"(?<!\w){re.escape(old)}(?!\w)", job.document.text)
    new = values.like(job.spelled(job.value), [old])
    return job.step.edited(Edit(*use.span(), new) for use in uses).risky()


@verb
def prefer(job: Job) -> list[Step]:
    """No target was said, but the value has a counterpart in the file: "use a left join"."""
    if job.is_dictated and job.document.language.is_prose:
        raise NotNow
    parts = [part for part in job.aimer.root.inwards() if part.parent and not part.children]
    words = job.value[starts_with_article(job.value) :]
    if values.DIGITS.search(job.spelled(words)):
        # Any number would do for a number, so the cursor must say which. Other words may be a new key.
        is_new = job.request.get("lead") and word_list("files.instead").isdisjoint(job.aimer.words)
        parts = [part for part in parts if part is job.aimer.here and not is_new]
    return [
        step.costing(
            weight("files.counterpart_elsewhere") * (part is not job.aimer.here) + job.aimer.distance(part.span)
        )
        for part in parts
        for inner, span, _ in _values_of(job, Aim(part))
        if (step := _piece_replaced(job, inner, span, words))
    ]


def _changed(job: Job, aim: Aim) -> list[Step]:
    """The new value may be meant for the target itself, or for a value that it holds or names."""
    if job.document.language.is_prose and aim.part.kind != "row":
        return [markdown.reworded(job, aim, job.value)] if job.request.get("value") else []
    if not aim.passage and aim.part.kind == "item":
        aim = aim._replace(part=field_of(job.document, aim.part, "value") or aim.part)
    words, is_implied = job.value[starts_with_article(job.value) :], not job.request.get("value")
    steps = []
    for part, span, cost in _values_of(job, aim):
        if step := _piece_replaced(job, part, span, words):
            steps.append(step.costing(cost))
    if not is_implied:
        extra = weight("files.whole_for_piece") * bool(steps)
        steps += [step.costing(extra) for step in _wholly_replaced(job, aim, words)]
    return steps


def _values_of(job: Job, aim: Aim) -> Iterator[tuple[Part, Span, float]]:
    """Where a number, a switch or a word of the same family may be, and the cost of looking there."""
    part = aim.part
    if aim.passage:
        if not holds(part.name, aim.passage) or part.kind == "line":
            yield part, aim.passage, weight("files.piece_of_name") * bool(job.aimer.value_after(aim.passage))
        if following := job.aimer.value_after(aim.passage):
            yield part, following, weight("files.value_after_passage")
        return
    if part.kind == "line" and not (part.value and is_plain(part) and job.text(part.value)[:1].isdigit()):
        yield part, Span(part.span.start, min(part.span.end, job.document.line_at(part.span.start).end)), 0
    elif part.value and is_plain(part):
        yield part, part.value, 0
    for inner in part.inwards():
        if inner is not part and inner.value and is_plain(inner):
            yield inner, inner.value, weight("files.inner_value") + weight("files.level") * (inner.parent is not part)


def _piece_replaced(job: Job, part: Part, span: Span, words: Words) -> Step | None:
    """Only what is of the new value's kind changes: `node:18-alpine` and "twenty", or "slim"."""
    document, holder = job.document, part.parent if part.kind == "attribute" and part.parent else part
    context = job.text(holder.span)[:LONGEST_CONTEXT] + " " + job.text((holder.parent or holder).name)
    inner = values.inside(document, span)
    new = likeness.with_piece(job.text(inner), phrase_table("files.switches").get(words) or job.spelled(words), context)
    if new is None or new == job.text(inner) or span.end - span.start > LONGEST_CONTEXT:
        return None
    if inner == span == part.value and part.kind in ("entry", "item"):
        new = values.literal(new, document)
    has_several = len(job.text(inner).split()) > 1 and len(values.DIGITS.findall(job.text(inner))) > 1
    return job.replacing(inner, new).costing(
        weight("files.same_kind") + weight("files.one_of_several_numbers") * (has_several and is_number(words))
    )


def _wholly_replaced(job: Job, aim: Aim, words: Words) -> Iterator[Step]:
    document, part, passage = job.document, aim.part, aim.passage
    following = passage and job.aimer.value_after(passage)
    if passage and not (part.value and values.inside(document, part.value) == passage):
        if not (part.kind == "tag" and holds(part.name, passage)):
            is_block = part.kind == "section" or (part.kind == "entry" and bool(part.children))
            is_name = (holds(part.name, passage) and not is_block) or bool(following)
            cost = weight("files.name_for_value") * is_name
            yield _passage_replaced(job, part, passage, words).costing(cost)
        if following and following != part.value:
            yield _passage_replaced(job, part, following, words).costing(weight("files.word_after_passage"))
    elif (
        part.kind == "tag"
        and not aim.aspect
        and (markup.is_tag_name(job, words) or words[-1] in word_list("markup.element_nouns"))
    ):
        yield markup.retagged(job, part, words)
    elif part.kind == "section":
        new = job.replacing(part.name or part.span, values.key_of(words, [], document))
        yield new.costing(weight("files.name_for_value") * (aim.by != "name"))
    elif part.value and arranging.is_bracketed(document, part):
        if job.spelled(words)[:1] in ("[", "{") or job.spelled(words) == "null":
            yield job.replacing(part.value, job.spelled(words)).risky()
    elif part.kind == "attribute" and not part.value and job.spelled(words) in word_list("markup.switches"):
        yield job.replacing(part.span, job.spelled(words))
    elif is_plain(part) or part.kind == "attribute":
        names_record = part.parent and part.parent.name == part.value and field_of(document, part.parent, "value")
        yield _value_replaced(job, part, words).costing(weight("files.name_for_value") * bool(names_record))


def _passage_replaced(job: Job, part: Part, span: Span, words: Words) -> Step:
    old, new = job.text(span), job.spelled(words)
    before = text_before(job.document, span.start)
    new = new.removeprefix(f"{before.split()[-1]} ") if before.strip() else new  # "Return this instead of that."
    is_name = part.kind == "line" and old.isidentifier() and not before.count('"') % 2
    if is_name and style_of_name(old) not in ("flat", "caps") and new.replace(" ", "").isalnum():
        new = styled(parts_of(new), style_of_name(old))
    return job.replacing(span, values.like(new, [old])).costing(likeness.cost_of_swap(old, new)).risky()


def set_value(job: Job, part: Part, words: Words) -> Step:
    piece = _piece_replaced(job, part, part.value, words) if part.value and is_plain(part) else None
    if not (step := piece or next(_wholly_replaced(job, Aim(part, "value"), words), None)):
        raise NotNow
    return step


def _value_replaced(job: Job, part: Part, words: Words) -> Step:
    document, (old, quote) = job.document, values.unquoted(job.text(part.value))
    new = job.spelled(words).removeprefix(f"{job.text(part.name)} ")
    cost = likeness.cost_of_swap(old, new)
    if part.kind == "attribute" or not part.value:
        return markup.set_attribute(job, part, words).costing(cost)
    quote = "" if values.CONSTANT.fullmatch(new) and format_of(document.language).is_strict else quote
    is_code = part.kind == "line" and not quote and bool(re.search(r"\w[(\[]", old)) and "(" not in new
    new = job.tokens(words) if is_code else values.like(new, [old])
    text = new if part.kind in ("line", "tag", "row") and not quote else values.literal(new, document, quote[:1])
    return job.replacing(part.value, text).costing(cost + weight("files.whole_code") * is_code).risky()


@verb
def bump(job: Job) -> Step:
    """The template is the part of a version to raise, counted from 0, or how to change a number."""
    part, way = job.aim.part, job.filled(job.request.get("level"))
    if way.isdigit() and not job.target:
        part = next((one for one in job.aimer.root.inwards() if job.text(one.name).strip('"') == "version"), part)
    digits = values.DIGITS.search(job.document.text, *(part.value or part.span)) if is_plain(part) else None
    if not digits:
        raise NotNow
    numbers, amount = [int(number) for number in digits[0].split(".")], job.request.get("number")
    if way.isdigit() and int(way) < len(numbers):
        numbers[int(way) :] = [numbers[int(way)] + 1, *[0] * (len(numbers) - int(way) - 1)]
    elif way.isdigit() or (amount and not (by := job.spelled(amount)).isdigit()):
        raise NotNow
    else:
        size, last = int(by) if amount else 1, numbers[-1]
        numbers[-1] = {"down": last - size, "double": last * 2, "halve": last // 2}.get(way, last + size)
    return job.replacing(Span(*digits.span()), ".".join(map(str, numbers)))
