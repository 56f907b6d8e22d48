"""Reads words as a request about the file, with the grammars that its format names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from sayso_translators.commands.carriers import Dictated
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Span
from sayso_translators.core.language import Language
from sayso_translators.formats.aiming import RIVALS, Aimer
from sayso_translators.formats.free_words import FreeWords, splits_number
from sayso_translators.formats.habits import format_of
from sayso_translators.formats.parts import field_of, holds, is_plain
from sayso_translators.formats.scene import Aim
from sayso_translators.grammar import Frame, Grammar, Lattice, Match, Parse, Rule, parse, rules_from
from sayso_translators.scoring.weights import weight
from sayso_translators.structure.lines import trimmed

BEAM, WIDTH, RIVALS_PER_STACK = 16, 160, 6
TARGETS = ("target", "passage", "part", "setting")

_WORD = re.compile(r"[\w'’]+")


class Request(NamedTuple):
    """What one rule has read. A slot holds words, an `Aim`, or another rule's `Request`."""

    verb: str
    template: str
    slots: tuple[tuple[str, Any], ...]

    def get(self, name: str) -> Any:
        """A slot of its own, or of a rule within it that has no verb. `way_into` is a kind of `way`."""
        for key, value in self.slots:
            if key == name or key.startswith(f"{name}_"):
                return value
            if isinstance(value, Request) and not value.verb and (inner := value.get(name)) is not None:
                return inner
        return None


def requests(aimer: Aimer, starts: Mapping[str, float], lattice: Lattice) -> list[Parse]:
    found = parse(
        _grammar(aimer.document.language),
        starts,
        lattice,
        _Meaning(aimer),
        BEAM,
        WIDTH,
        rivals_per_stack=RIVALS_PER_STACK,
    )
    return [one for one in found if isinstance(one.value, Request) and one.value.verb]


@cache
def _grammar(language: Language) -> Grammar:
    files = (
        Path(__file__).with_name("wording") / f"{name}.grammar" for name in ("shared", *format_of(language).wording)
    )
    shared = "\n".join(file.read_text("utf-8") for file in files)
    return Grammar([rule.fitted() for rule in rules_from(language.data("phrases.grammar"), language.id, shared)])


class _Meaning:
    def __init__(self, aimer: Aimer) -> None:
        self.aimer, self.free_words = aimer, FreeWords(aimer.words, aimer.document)
        self._known: dict[tuple[str, int], list[Match]] = {}

    def terminal(self, name: str, node: int, values: tuple[Any, ...], outer: Frame | None) -> Iterable[Match]:
        key = name.removeprefix("other_"), node
        if key not in self._known:
            self._known[key] = [
                Match(end, cost, value, tuple(map(Dictated if name == "text" else str, self.aimer.words[node:end])))
                for end, cost, value in self._readings(*key)
                if not splits_number(self.aimer.words, end)
            ]
        request = values[0] if name == "holder" and values and isinstance(values[0], Request) else None
        # Those that cannot hold the target would crowd out the others.
        return [one for one in self._known[key] if not request or _is_within(request, one.value)]

    def _readings(self, name: str, node: int) -> Iterator[tuple[int, float, Any]]:
        if name == "passage":
            return self.aimer.passages(node)
        if name not in ("part", "holder", "place", "setting"):
            return self.free_words.readings(name, node)
        found = _few_for_each_end(option for option in self.aimer.parts(node) if self._suits(name, option[2]))
        if name == "holder":
            return (
                (end, cost + weight("files.holder_by_value") * (aim.by == "value"), aim) for end, cost, aim in found
            )
        named = self.aimer.passages(node) if name == "setting" else ()
        return chain(found, (one for one in named if one[2].passage and self.aimer.value_after(one[2].passage)))

    def _suits(self, name: str, aim: Aim) -> bool:
        """A place holds other parts, and a setting has a name and a plain value."""
        part, document = aim.part, self.aimer.document
        is_empty_holder = not part.value or document.text[slice(*part.value)] in ("[]", "{}")
        is_holder = part.kind in ("tag", "section") or any(child.kind != "sentence" for child in part.children)
        if name == "place":
            return is_holder or is_empty_holder
        if name != "setting":
            return True
        has_value = is_plain(part) or field_of(document, part, "value")
        return bool(part.name and aim.by == "name" and has_value) and (
            part.kind == "row" or not document.language.is_prose
        )

    def reduce(
        self, rule: Rule, names: Words, values: tuple[Any, ...], outer: Frame | None
    ) -> tuple[float, Any] | None:
        if rule.name == "target" and rule.tag:
            aim = self._narrowed(rule.tag, *values)
            return (0, aim) if aim else None
        slots = tuple(zip(names, values, strict=True))
        inner = [value for value in values if isinstance(value, Request) and value.verb]
        if rule.tag or rule.template is not None or 1 not in (len(values), len(inner)):
            return 0, Request(rule.tag, rule.template or "", slots)
        if len(values) == 1:
            return 0, values[0]
        # A rule without a verb hands its slots to the one within it.
        request = inner[0]._replace(slots=inner[0].slots + tuple(slot for slot in slots if slot[1] is not inner[0]))
        return (0, request) if _is_within(request, request.get("holder")) else None

    def _narrowed(self, way: str, *aims: Aim) -> Aim | None:
        document = self.aimer.document
        if way == "word_at_cursor":
            words = _WORD.finditer(document.text, *document.line_at(document.cursor))
            span = next((Span(*word.span()) for word in words if word.end() >= document.cursor), None)
            return span and Aim(self.aimer.root.innermost(span), passage=span)
        if way == "first":
            return aims[0]
        first, last = (aim.passage or aim.part.span for aim in (aims[0], aims[-1]))
        if way == "range":
            return aims[0]._replace(passage=Span(first.start, last.end)) if first.end <= last.start else None
        if way == "within":
            return aims[0] if holds(last, first) else None
        if way == "both" and aims[1].part not in (aims[0].part.neighbour(1), aims[0].part.neighbour(-1)):
            return None
        if way == "both" and document.line_at(first.start) == document.line_at(last.start):
            return aims[0]._replace(passage=Span(min(first.start, last.start), max(first.end, last.end)), by="passage")
        lines = Span(
            document.line_at(min(first.start, last.start)).start, document.line_at(max(first.end, last.end)).end
        )
        if way == "both" and (mark := document.language.line_comment) and mark in document.text[slice(*lines)]:
            return None
        return aims[0]._replace(passage=trimmed(document.text, lines), by="lines")


def _is_within(request: Request, holder: Aim | None) -> bool:
    aim = next(filter(None, map(request.get, TARGETS)), None)
    return not (holder and aim) or (
        holder.part in aim.part.outwards() and bool(aim.passage or aim.part is not holder.part)
    )


def _few_for_each_end(options: Iterable[tuple[int, float, Aim]]) -> Iterator[tuple[int, float, Aim]]:
    counts = Counter[int]()
    for option in options:
        counts[option[0]] += 1
        if counts[option[0]] <= RIVALS:
            yield option
