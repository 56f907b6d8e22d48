"""What a verb is given, and the table of verbs."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from string import Formatter
from typing import Any, TypeVar

from sayso_translators.commands.step import Step
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.style import SAMPLE, style_of
from sayso_translators.formats import arranging, values
from sayso_translators.formats.aiming import Aimer
from sayso_translators.formats.arranging import Spot
from sayso_translators.formats.habits import format_of
from sayso_translators.formats.parsing import TARGETS, Request
from sayso_translators.formats.parts import Part, text_of
from sayso_translators.formats.scene import Aim
from sayso_translators.names.mentions import table_of
from sayso_translators.placing.tokens import mentions_for, tokens_of
from sayso_translators.speech import prose
from sayso_translators.speech.spelling import parts_of, styled


@dataclass(frozen=True)
class Job:
    request: Request
    aimer: Aimer
    step: Step
    is_dictated: bool
    """Whether it was said with no verb."""

    @property
    def document(self) -> Document:
        return self.step.document

    @property
    def target(self) -> Aim | None:
        return self.named(*TARGETS, "holder")

    @property
    def aim(self) -> Aim:
        """What was named, or else the part at the cursor."""
        return self.target or Aim(self.aimer.here)

    @property
    def value(self) -> Words:
        """As it was said, or as a template has it."""
        said = self.request.get("value") or self.request
        return (self.filled(said),) if isinstance(said, Request) else said

    @property
    def side(self) -> str:
        """Either "before" or "after"."""
        return self.filled(self.request.get("side"))

    def spelled(self, words: Words) -> str:
        return values.spelled(words, self.document)

    def tokens(self, words: Words) -> str:
        keywords = table_of(_keywords(self.document))
        return format_of(self.document.language).tidied(tokens_of(words, self.document, known=(keywords,)))

    def named(self, *slots: str) -> Aim | None:
        return next(filter(None, map(self.request.get, slots)), None)

    def text(self, span: Span | None) -> str:
        return text_of(self.document, span)

    def bare_text(self, span: Span | None) -> str:
        return values.bare_text(self.document, span)

    def beside(self, landmark: Part) -> Spot:
        """On the side that was said."""
        return arranging.beside(landmark, self.side)

    def inserting(self, spot: Spot, text: str, kind: str = "") -> Step:
        return self.step.showing(arranging.inserted(self.document, spot, text, kind))

    def replacing(self, span: Span, text: str) -> Step:
        end = span.start + len(text)
        return self.step.edited([Edit(*span, text)], Span(end, end))

    def filled(self, request: Request | None = None) -> str:
        """A rule's template, with its slots written out."""
        request = request or self.request
        return _Templates(self).vformat(request.template, (), dict(request.slots))

    def code(self, request: Request) -> str:
        """The same, with keywords in the file's case, and `⏎` and `⇥` as its line break and indentation."""
        keywords, style = {keyword.upper(): keyword for keyword in _keywords(self.document)}, style_of(self.document)
        text = re.sub(r"\w+", lambda word: keywords.get(word[0], word[0]), self.filled(request))
        return text.replace("⏎", style.newline).replace("⇥", style.indent)


Verb = Callable[[Job], Step | list[Step]]
"""Raises `NotNow` if the words cannot mean this, and `CommandError` if they do and it cannot be done."""
V = TypeVar("V", bound=Verb)

VERBS: dict[str, Verb] = {}


def verb(function: V) -> V:
    VERBS[function.__name__] = function
    return function


def span_of(aim: Aim, document: Document) -> Span:
    part = aim.part
    if aim.passage:
        return aim.passage
    if aim.aspect == "number" and (digits := values.DIGITS.search(document.text, *(part.value or part.span))):
        return Span(*digits.span())
    if aim.aspect == "text" and part.value and part.kind != "link":
        return values.inside(document, part.value)
    if aim.aspect in ("value", "number", "address") and part.value:
        return part.value
    if aim.aspect in ("name", "text") and part.name:
        return values.inside(document, part.name)
    if aim.aspect == "heading":
        return Span(part.span.start, min(document.line_at(part.span.start).end, part.span.end + 1))
    return part.span


class _Templates(Formatter):
    """`{slot}` is written as a value. `format_field` has the other ways, such as `{slot:code}` and `{slot:snake}`."""

    def __init__(self, job: Job) -> None:
        self.job = job

    def get_value(self, key: int | str, args: Any, kwargs: Any) -> Any:
        return kwargs.get(key, ())

    def format_field(self, value: Any, format_spec: str) -> str:
        document = self.job.document
        if isinstance(value, Request):
            return self.job.filled(value)
        if isinstance(value, Aim):
            return self.job.bare_text(value.passage or value.part.name)
        if not value or not format_spec:
            return self.job.spelled(value) if value else ""
        if format_spec == "code":
            return self.job.tokens(value)
        if format_spec in ("text", "title"):
            words, case = values.without_case(value)
            text = prose.write(words, "prose", "", mentions=mentions_for(document, self.job.step.scope))
            is_name = not text.lower().startswith(words[0]) or text.split()[0] != text.split()[0].lower()
            return values.in_case(text, case or ("capital" if format_spec == "title" and not is_name else ""))
        if format_spec == "listed":
            return json.dumps(self.job.spelled(value).split())
        if format_spec == "literal":
            return values.literal(self.job.spelled(value), document)
        if format_spec == "key":
            return values.key_of(
                value, [part for part in self.job.aimer.root.inwards() if "=" in self._head(part)], document
            )
        return styled(parts_of(self.job.spelled(value)), format_spec)

    def _head(self, part: Part) -> str:
        return self.job.text(Span(part.name.end, part.value.start)) if part.name and part.value else ""


def _keywords(document: Document) -> list[str]:
    keywords = format_of(document.language).keywords.split()
    words = document.text[:SAMPLE].split()
    is_lower = sum(word in keywords for word in words) > sum(
        word.isupper() and word.lower() in keywords for word in words
    )
    return keywords if is_lower else [keyword.upper() for keyword in keywords]
