"""Elements, attributes and text, in HTML and in JSX."""

import re

from sayso_translators.commands.step import NotNow, Step
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.style import style_of
from sayso_translators.formats import arranging, values
from sayso_translators.formats.free_words import is_number
from sayso_translators.formats.habits import format_of
from sayso_translators.formats.job import Job, verb
from sayso_translators.formats.parsing import Request
from sayso_translators.formats.parts import Part, holds, is_blank_at
from sayso_translators.placing.tokens import tokens_of
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.spelling import parts_of, styled
from sayso_translators.speech.wording import phrase_table, word_list

_DECLARED = r"(?:\b(?:const|let|var|function|import) |[{{(\[,] ?){}\b(?!=[\"{{])"


def is_tag_name(job: Job, words: Words) -> bool:
    name = _tag_name(job, words)
    return name in word_list("markup.tags") or bool(re.search(rf"(?:<|import .*\b){name}\b", job.document.text))


def retagged(job: Job, part: Part, words: Words) -> Step:
    """Both tags change together."""
    if not part.name:
        raise NotNow
    name = _tag_name(job, words)
    step = job.step.edited(Edit(*span, name) for span in (part.name, part.closing_name) if span)
    return step.costing(weight("files.unknown_tag") * (not is_tag_name(job, words)))


def set_attribute(job: Job, part: Part, words: Words) -> Step:
    assert part.name
    name = job.text(part.name)
    value = _attribute_value(job, name, words, old=job.text(part.value))
    return job.replacing(Span(part.name.end, part.span.end), f"={value}").risky()


@verb
def attribute(job: Job) -> Step:
    """On the element that is named, or else on the one at the cursor."""
    document, place = job.document, job.named("place")
    near = (place or job.named("other_part") or job.aim).part
    tag = near if place else next((part for part in near.outwards() if part.kind == "tag"), None)
    if not (tag and tag.name and tag.opening):
        raise NotNow
    said: Request = job.request.get("attribute") or job.request
    name, attributes = _attribute_name(job, said), arranging.members(tag, "attribute")
    words = said.get("value") or said.get("code")
    if same := next((part for part in attributes if job.text(part.name) == name), None):
        if not words:
            raise NotNow
        if name in ("class", "className") and same.value and job.request.template == "further":
            end = values.inside(document, same.value).end
            return job.replacing(Span(end, end), " " + styled(parts_of(job.spelled(words)), "kebab"))
        return set_attribute(job, same, words)
    text, cursor = _attribute(job, said), document.cursor
    if name.lower() in word_list("markup.switches") and words and not said.get("code") and document.language.is_text:
        raise NotNow
    is_here = tag.name.end <= cursor < tag.opening.end
    before = [part for part in attributes if not is_here or part.span.start < cursor]
    if before and arranging.stands_alone(document, before[-1]):
        return job.inserting(arranging.spot_in(tag, document, "attribute"), text, "attribute")
    at = before[-1].span.end if before else tag.name.end
    return job.replacing(Span(at, at), " " + text)


@verb
def element(job: Job) -> Step:
    """A template puts it into a statement."""
    document, text = job.document, _element(job, job.request.get("element"))
    if job.request.template:
        return job.replacing(document.selection, job.request.template.replace("…", text))
    landmark, place = job.named("other_part"), job.named("place")
    holder = place.part if place else arranging.holder_at(job.aimer.root, document)
    if job.request.get("further") and not is_blank_at(document, document.cursor):
        alike = [part for part in job.aimer.root.inwards() if re.match(rf"<{re.escape(job.text(part.name))}[ >]", text)]
        holder = (
            min(alike, key=lambda part: abs(part.span.start - document.cursor)).parent or holder if alike else holder
        )
    if landmark and landmark.part.kind == "tag":
        spot = job.beside(landmark.part)
    elif not holder.closing and (holder.kind == "tag" or not document.language.is_text):
        raise NotNow
    else:
        # From within a line that is one element, the new one follows it.
        is_leaf = (
            not place and holder.parent and holder.value and job.text(holder.value) and not arranging.members(holder)
        )
        spot = arranging.beside(holder, "after") if is_leaf else arranging.spot_in(holder, document)
    after = arranging.inserted(document, spot, text, "tag")
    empty = re.search(r"></\w*>$", text)
    step = job.step.showing(after.selecting(after.cursor - len(empty[0]) + 1) if empty else after)
    is_unannounced = not spot.blank and bool(job.is_dictated) and bool(holder.value and job.text(holder.value))
    return step.costing(
        weight("files.element_in_text") * bool(place and job.text(holder.value) and not arranging.members(holder))
        + weight("files.on_empty_line") * bool(spot.blank)
        + weight("files.unannounced_element") * is_unannounced
    )


@verb
def content(job: Job) -> Step:
    """Text, or with a template an expression, between the tags."""
    start, text = job.document.selection.start, job.filled()
    before = job.document.text[start - 1 : start]
    written = " " * (before not in (" ", ">", "\t", "\n", "")) + (
        text if job.request.get("code") else _escaped(job, text)
    )
    is_empty = before == ">" and job.document.text.startswith("</", job.document.selection.end)
    is_in_text = job.document.text[:start].rstrip(" \t")[-1:] not in (">", "\n", "")
    where = "in_empty_element" if is_empty else "in_text" if is_in_text else "among_elements"
    cost = weight(f"files.text_{where}")
    return job.replacing(job.document.selection, written).costing(
        cost + weight("files.sentence_word") * len(job.aimer.words)
    )


@verb
def enclose(job: Job) -> Step:
    document, part = job.document, job.aim.part
    if part.kind != "tag":
        raise NotNow
    opening, _, closing = _element(job, job.request.get("element")).rpartition("</")
    if not opening:
        raise NotNow
    if not arranging.stands_alone(document, part):
        return job.replacing(part.span, f"{opening}{job.text(part.span)}</{closing}")
    margin, style = document.indentation_at(part.span.start), style_of(document)
    rows = [margin + style.indent + row if row else "" for row in arranging.lifted(document, part).split("\n")]
    return job.replacing(part.span, style.newline.join([opening, *rows, f"{margin}</{closing}"]))


def is_in_opening(part: Part, document: Document) -> bool:
    tag = next((outer for outer in part.outwards() if outer.kind == "tag"), None)
    in_value = part.kind == "attribute" and part.value and part.value.start < document.cursor < part.value.end
    return bool(tag and tag.opening and tag.opening.start < document.cursor < tag.opening.end and not in_value)


def is_in_content(root: Part, document: Document) -> bool:
    """In JSX, code in braces is not."""
    if document.language.is_text:
        tag = root.innermost(document.selection)
        return not (tag.opening and holds(Span(tag.opening.start + 1, tag.opening.end - 1), document.selection))
    node = (
        document.tree.root_node.descendant_for_byte_range(document.cursor - 1, document.cursor + 1)
        if document.tree and document.cursor
        else None
    )
    return bool(node and node.type in ("jsx_element", "jsx_text"))


def _element(job: Job, said: Request) -> str:
    """A rule's template gives the name where the wording implies it, and then any attributes."""
    implied, _, fixed = job.filled(said).partition(" ")
    name = implied or _tag_name(job, said.get("tag_name"))
    name = "" if name == "fragment" else name
    details = [detail for detail in _details(said) if detail.verb]
    if sum(detail.verb == "text" for detail in details) > 1:
        raise NotNow
    attributes = [fixed, *(_attribute(job, detail) for detail in details if detail.verb == "attribute")]
    inner = "".join(_inner(job, detail) for detail in details if detail.verb != "attribute")
    if name not in ("a", "link") and (link := next((one for one in attributes if one.startswith("href=")), None)):
        attributes.remove(link)
        inner = f"<a {link}>{inner}</a>"
    opening = " ".join(filter(None, (name, *attributes)))
    is_void = name in word_list("markup.void_tags")
    if is_void or said.get("closed") or (name[:1].isupper() and not inner):
        return (
            f"<{opening}>"
            if is_void and job.document.language.is_text and "/>" not in job.document.text
            else f"<{opening} />"
        )
    return f"<{opening}>{inner}</{name}>"


def _details(said: Request) -> list[Request]:
    inner = [slot for _, slot in said.slots if isinstance(slot, Request)]
    return [detail for slot in inner for detail in ([slot] if slot.verb else _details(slot))]


def _inner(job: Job, detail: Request) -> str:
    if detail.verb == "child":
        return _element(job, detail.get("element"))
    return job.filled(detail) if detail.get("code") else _escaped(job, job.filled(detail))


def _attribute(job: Job, said: Request) -> str:
    name = _attribute_name(job, said)
    if code := said.get("code") or dict(said.slots).get("known"):
        return f"{name}={{{tokens_of(code, job.document)}}}"
    if words := said.get("value"):
        return f"{name}={_attribute_value(job, name, words)}"
    if name.lower() not in word_list("markup.switches") and said.get("known_key"):
        raise NotNow
    return name


def _attribute_name(job: Job, said: Request) -> str:
    if "=" in said.template:
        return said.template
    is_jsx = not job.document.language.is_text
    parts = parts_of(said.template or job.spelled(said.get("key") or said.get("known")))
    name = styled(parts, "camel" if is_jsx and parts[:1] not in (("data",), ("aria",)) else "kebab")
    known = format_of(job.document.language).known_keys.spelled("".join(parts))
    name = known[0].name if known else name
    return str(phrase_table("markup.jsx_attributes" if is_jsx else "markup.html_attributes").get((name,), name))


def _attribute_value(job: Job, name: str, words: Words, old: str = "") -> str:
    """In JSX, a number, a handler and a name that the file declares go in braces."""
    document = job.document
    text, code = values.unquoted(job.spelled(words))[0], tokens_of(words, document)
    head = re.match(r"!?([\w$]+)(?:[.(\[].*)?$", code)
    is_declared = bool(head and re.search(_DECLARED.format(re.escape(head[1])), document.text))
    is_text = name in word_list("markup.text_attributes") and "." not in code
    is_code = (
        is_number(words)
        or values.CONSTANT.fullmatch(text)
        or re.match("on[A-Z]", name)
        or (is_declared and not is_text)
    )
    if not document.language.is_text and (old.startswith("{") or (is_code and not old)):
        code = code if head else styled(parts_of(code), "camel") if code.replace(" ", "").isalnum() else code
        return f"{{{code}}}"
    if name in ("class", "className", "id") and not old.count(" "):
        text = text.replace(" ", "-")
    quote = old[0] if old[:1] in ("'", '"') else "'" if document.text.count("='") > document.text.count('="') else '"'
    text = values.in_case(text, "capital") if name in word_list("markup.sentence_attributes") and not old else text
    return quote + values.like(text, [old.strip("\"'")]).replace(quote, "&quot;" if quote == '"' else "&#39;") + quote


def _tag_name(job: Job, words: Words) -> str:
    words = words[1:] if words[0] in word_list("prose.articles") and words[1:] else words
    words = words[:-1] if words[-1] in word_list("markup.element_nouns") and words[1:] else words
    parts = parts_of(job.spelled(words))
    pascal, flat = styled(parts, "pascal"), styled(parts, "flat")
    name = phrase_table("markup.tag_names").get(words) or flat
    is_plain = name in word_list("markup.tags")
    if job.document.language.is_text:
        return name if is_plain else styled(parts, "kebab")
    is_component = "component" in job.aimer.words or re.search(rf"(?:<|import .*\b){pascal}\b", job.document.text)
    return name if is_plain and not is_component else pascal


def _escaped(job: Job, text: str) -> str:
    signs = "&<>" if job.document.language.is_text else "<>{}"
    return "".join(f"&#{ord(char)};" if char in signs else char for char in text)
