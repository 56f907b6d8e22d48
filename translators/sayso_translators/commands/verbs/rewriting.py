"""Verbs that give a target new text: other brackets, another case."""

import re
from dataclasses import replace

from sayso_translators.commands.step import NotNow, Step, verb
from sayso_translators.commands.targets import describe, resolve, span_of, stretch
from sayso_translators.commands.values import Command, Target
from sayso_translators.core.document import Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.speech import prose
from sayso_translators.speech.signs import TAGS
from sayso_translators.speech.spelling import styled
from sayso_translators.structure.plain import enclosure

_PART = re.compile(r"\d+|[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*")
_QUOTES = "\"'"


@verb
def change_pair(command: Command, step: Step) -> Step:
    opening, closing = _enclosure(command, step)
    text, (opener, closer) = step.document.text, command.other_pair
    old, inner = text[slice(*opening)], text[opening.end : closing.start]
    if old in _QUOTES and opener in _QUOTES and old != opener and not text[: opening.start].endswith(("r", "R")):
        escapes = {f"\\{old}": old, opener: f"\\{opener}"}
        inner = re.sub(r"\\.|['\"]", lambda match: escapes.get(match[0], match[0]), inner)
    return rewritten(Span(opening.start, closing.end), opener + inner + closer, step)


@verb
def unwrap(command: Command, step: Step) -> Step:
    opening, closing = _enclosure(command, step)
    text = step.document.text
    space = " " * bool(
        re.fullmatch(r"\w\w", text[opening.start - 1 : opening.start] + text[opening.end : opening.end + 1])
    )
    return step.edited([Edit(*opening, space), Edit(*closing, "")]).risky()


def _enclosure(command: Command, step: Step) -> tuple[Span, Span]:
    signs = enclosure(step.document, command.pair, step.document.cursor)
    if signs is None:
        raise CommandError(f"There is no {describe(Target('pair', pair=command.pair))}.")
    return signs


@verb
def surround(command: Command, step: Step) -> Step:
    target = command.target or Target("this")
    found = stretch(target, step)
    opener, closer = command.pair
    spans = [thing.span for thing in found] if target.every == 2 else [span_of(found)]
    edits = [Edit(*span, opener + step.document.text[slice(*span)] + closer) for span in spans]
    end = spans[-1].end + len(spans) * len(opener + closer)
    return step.edited(edits, Span(end, end))


@verb
def surround_with_text(command: Command, step: Step) -> Step:
    is_tag = command.words[:1] in TAGS or command.words[-1:] in TAGS
    text = prose.write([word for word in command.words if not (is_tag and (word,) in TAGS)], "tight")
    if not is_tag and len(command.words) > 1 and re.search(r"[^\W\d]{2}", text):
        raise NotNow  # Several words more likely describe a construct.
    if not is_tag and step.situation.document and step.scope.has_heard_of(text):
        raise NotNow  # It is a function to call.
    return surround(replace(command, pair=(f"<{text}>", f"</{text}>") if is_tag else (text, text)), step)


@verb
def style(command: Command, step: Step) -> Step:
    span = span_of(resolve(command.target or Target("that"), step))
    return rewritten(span, _restyled(step.document.text[slice(*span)], command.option), step)


def _restyled(text: str, style: str) -> str:
    if style in ("upper", "lower"):
        return text.upper() if style == "upper" else text.lower()
    if style in ("capital", "title"):
        return re.sub(r"(?<![\w'])[^\W\d]", lambda match: match[0].upper(), text, count=style == "capital")
    # Each run of words becomes one name; signs between the runs stay.
    names = re.compile(r"[^\W_]+(?:[ _-][^\W_]+)*")
    return names.sub(lambda match: styled([part.lower() for part in _PART.findall(match[0])], style), text)


def rewritten(span: Span, text: str, step: Step) -> Step:
    end = span.start + len(text)
    return step.edited([Edit(*span, text)], Span(end, end))
