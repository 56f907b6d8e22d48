"""Renaming a symbol, and naming a new one."""

import re

from sayso_translators import dictation
from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.targets import resolve
from sayso_translators.commands.values import Command, Target
from sayso_translators.core.actions import LearnName, Rename, Words
from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.speech.prose import CONTROL_WORDS
from sayso_translators.speech.spelling import parts_of, style_of_name, styled
from sayso_translators.structure import Thing, around, things
from sayso_translators.structure.plain import any_things


@verb
def rename(command: Command, step: Step) -> Step:
    document = step.document
    span = _name_in(document, resolve(command.target or Target("this"), step)[0])
    old, new = document.text[slice(*span)], _spoken_name(command.words, step)
    if style_of_name(old) != "flat" and CONTROL_WORDS.isdisjoint(command.words) and new.isascii():
        new = styled(parts_of(new), style_of_name(old))
    if new in document.language.keywords:
        raise CommandError(f"{new} is a keyword.")
    edits = tuple(Edit(*place, new) for place in _occurrences(document, span))
    return step.doing(Rename(span.start, new, edits)).risky()


@verb
def learn(command: Command, step: Step) -> Step:
    return step.doing(LearnName(_spoken_name(command.words, step)))


def _spoken_name(words: Words, step: Step) -> str:
    fragments = dictation.read_code(words, step.document, step.scope, {"name": 0.0})
    if not fragments:
        raise CommandError(f'"{" ".join(words)}" is not a name.')
    return fragments[0].parts[0].text


def _name_in(document: Document, thing: Thing) -> Span:
    span = thing.name or thing.span
    declared = [name.span for name in things(document, "name", span) if span.start <= name.start < span.end]
    words = [
        word.span for word in any_things(document, "word", span) if word.start < span.end and span.start < word.end
    ]
    words = [word for word in words if document.text[slice(*word)] not in document.language.keywords]
    name = next((word for word in words if thing.node and word in declared), words[0] if words else None)
    if name is None or document.text[name.start].isdigit():
        raise CommandError("There is no name there to rename.")
    return name


def _occurrences(document: Document, span: Span) -> list[Span]:
    """The places where a name means the same, as far as this file's functions show."""
    name = document.text[slice(*span)]
    places = [Span(*match.span()) for match in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", document.text)]
    places = [place for place in places if _is_identifier(document, place)]
    home = _home(document, span, places)
    defines_member = any(
        thing.name == span for kind in ("method", "property") for thing in things(document, kind, span)
    )
    if home is None and (defines_member or _follows_dot(document, span)):
        return [place for place in places if _home(document, place, places) is None]
    return [place for place in places if not _follows_dot(document, place) and _home(document, place, places) == home]


def _is_identifier(document: Document, place: Span) -> bool:
    node = document.tree.root_node.descendant_for_byte_range(*place) if document.tree else None
    if node is None:
        return True
    is_label = any(thing.name == place for thing in things(document, "keyword_argument", place))
    return node.byte_range == place and "identifier" in node.type and not is_label


def _follows_dot(document: Document, place: Span) -> bool:
    return document.text.endswith(".", 0, place.start)


def _home(document: Document, place: Span, places: list[Span]) -> Span | None:
    """The innermost function around a place that has its own variable of that name."""
    for function in [] if _follows_dot(document, place) else around(document, "function", place.start):
        inner = (other for other in places if function.start <= other.start < function.end and other != function.name)
        if place != function.name and any(_binds(document, other) for other in inner):
            return function.span
    return None


def _binds(document: Document, place: Span) -> bool:
    return any(thing.span == place for thing in things(document, "local", place))
