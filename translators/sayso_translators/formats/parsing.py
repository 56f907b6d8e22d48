"""Reads words as a request about the file, with the grammars that its format names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from sayso_translators.commands.carriers import with_carriers
from sayso_translators.core.actions import Words
from sayso_translators.core.language import Language
from sayso_translators.formats.aiming import RIVALS, Aim, Aimer
from sayso_translators.formats.free_words import FreeWords, splits_number
from sayso_translators.formats.habits import format_of
from sayso_translators.formats.parts import holds
from sayso_translators.grammar import Frame, Grammar, Lattice, Match, Parse, Rule, parse, rules_from
from sayso_translators.scoring.weights import weight

BEAM, WIDTH = 22, 160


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


def requests(aimer: Aimer, starts: Mapping[str, float]) -> list[Parse]:
    lattice = with_carriers(Lattice.of(aimer.words))
    found = parse(_grammar(aimer.document.language), starts, lattice, _Meaning(aimer), BEAM, WIDTH)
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
                Match(end, cost, value, self.aimer.words[node:end])
                for end, cost, value in self._readings(*key)
                if not splits_number(self.aimer.words, end)
            ]
        return self._known[key]

    def _readings(self, name: str, node: int) -> Iterator[tuple[int, float, Any]]:
        if name == "passage":
            return self.aimer.passages(node)
        if name not in ("part", "place", "setting"):
            return self.free_words.readings(name, node)
        return _few_for_each_end(option for option in self.aimer.parts(node) if self._suits(name, option[2]))

    def _suits(self, name: str, aim: Aim) -> bool:
        """A place holds other parts, and a setting has a plain value."""
        part, text = aim.part, self.aimer.document.text
        is_empty_holder = not part.value or text[slice(*part.value)] in ("[]", "{}")
        is_holder = part.kind in ("tag", "section") or any(child.kind != "sentence" for child in part.children)
        if name == "place":
            return is_holder or is_empty_holder
        return name == "part" or (bool(part.value) and not part.children)

    def reduce(
        self, rule: Rule, names: Words, values: tuple[Any, ...], outer: Frame | None
    ) -> tuple[float, Any] | None:
        if rule.tag == "within":
            passage, around = values
            return (weight("files.placed_passage"), passage) if holds(around.part.span, passage.passage) else None
        is_wrapper = len(values) == 1 or (values and isinstance(values[0], Request) and values[0].verb)
        if is_wrapper and not rule.tag and rule.template is None:
            return 0, values[0]
        return 0, Request(rule.tag, rule.template or "", tuple(zip(names, values, strict=True)))


def _few_for_each_end(options: Iterable[tuple[int, float, Aim]]) -> Iterator[tuple[int, float, Aim]]:
    counts = Counter[int]()
    for option in options:
        counts[option[0]] += 1
        if counts[option[0]] <= RIVALS:
            yield option
