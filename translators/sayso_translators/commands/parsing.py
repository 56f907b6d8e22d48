"""Reads the commands that some words begin with."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from sayso_translators.commands.values import Command, Target
from sayso_translators.core.actions import Words
from sayso_translators.grammar import (
    Choice,
    Frame,
    Grammar,
    Lattice,
    Match,
    Optional,
    Parse,
    Pattern,
    Rule,
    parse,
    rules_from,
)
from sayso_translators.grammar.terminals import whole_numbers
from sayso_translators.speech import signs
from sayso_translators.speech.numbers import ordinal

START = "utterance"
NUMBERS = ("count", "index", "last", "repeat")
LONGEST = {
    "name": 8,
    "new_name": 12,
    "phrase": 24,
    "exact_phrase": 24,
    "loose_phrase": 12,
    "code": 1000,
    "addition": 1000,
    "block": 1000,
}
"""The terminals that take any words, with how many. `prose` takes all that are left."""
WORD_COST = 0.05
MOST_REPEATS = 100

JOINERS = frozenset("of dot equals equal gets sub parens".split())
"""Words that make code of whatever stands before them: "copy of rows"."""
CONNECTIVES = JOINERS | {"plus", "minus", "times", "comma"}
ADDITIONS = frozenset(
    "parameter argument import else elif except catch finally method function class decorator".split()
)

_OPENINGS = {"addition": ADDITIONS, "block": frozenset("if for while try with do synchronized".split())}
_TARGET_RULES = frozenset("target single loose bound loose_bound landmark travel rest".split())
_TARGETS = _TARGET_RULES | {"any", "point", "lines", "text"}
_FIELDS = {
    **dict.fromkeys(("code", "addition", "block", "prose", "new_name"), "words"),
    **dict.fromkeys(_TARGETS, "target"),
    **{"kinds": "kind", "ordinal": "index", "last_ordinal": "last", "heading": "step", "loose_phrase": "name"},
    **{"rest": "until", "exact_phrase": "name", "side": "option", "style": "option", "repeat": "times"},
}
_WHOLE_LINES = frozenset("line block statement function method class if for while loop this that file cursor".split())
_PLAIN_TEXT = frozenset("character letter word term phrase line sentence this that cursor".split())


@cache
def grammar() -> Grammar:
    files = sorted(Path(__file__).with_name("grammars").glob("*.grammar"))
    rules = rules_from("\n".join(file.read_text("utf-8") for file in files), "commands")
    rules += [replace(rule, name="kinds", pattern=_plural(rule.pattern)) for rule in rules if rule.name == "kind"]
    rules += [Rule("pair", phrase, payload=pair) for phrase, pair in signs.PAIRS.items()]
    styles = signs.WORD_CASES | signs.CODE_CASE_STYLES
    return Grammar(rules + [Rule("style", phrase, payload=style) for phrase, style in styles.items()])


@lru_cache(maxsize=512)
def commands_at(words: Words) -> list[Parse]:
    """Each way to read a command at the start of the words, cheapest first. Its value is a `Command`."""
    lattice = Lattice.of(words)
    return parse(grammar(), {START: 0.0}, lattice, _Meaning(lattice), prefixes=True)


class _Meaning:
    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice

    def terminal(self, name: str, node: int, values: tuple[Any, ...], outer: Frame | None) -> Iterable[Match]:
        if name in NUMBERS:
            most = MOST_REPEATS if name == "repeat" else 10**7
            return [match for match in whole_numbers(self.lattice, node) if 0 < match.value <= most]
        if name == "nth":
            arcs = self.lattice.arcs[node]
            return [Match(arc.end, arc.cost, number, (arc.word,)) for arc in arcs if (number := ordinal(arc.word))]
        return self._free_words(name, node)

    def _free_words(self, name: str, node: int) -> Iterator[Match]:
        first = self.lattice.arcs[node][0].word
        if (name in ("name", "loose_phrase") and first in JOINERS) or first not in _OPENINGS.get(name, (first,)):
            return
        for end, cost, words in self.lattice.stretches(node):
            if name != "prose" and len(words) > LONGEST[name]:
                return
            if name != "prose" or end == self.lattice.end:
                yield Match(end, cost + WORD_COST * min(len(words), 4), words, words)

    def reduce(
        self, rule: Rule, names: Words, values: tuple[Any, ...], outer: Frame | None
    ) -> tuple[float, Any] | None:
        if rule.name not in _TARGET_RULES and rule.name not in (START, "command"):
            value = _simple_value(rule, values)
            return None if value is None else (0.0, value)
        fields = {_FIELDS.get(name, name): value for name, value in zip(names, values, strict=True)}
        fields |= _settings(rule.template or "")
        if rule.name == "command":
            return 0.0, Command(rule.tag, **fields)
        if rule.name == START:
            command: Command = fields.pop("command")
            return None if fields and command.words else (0.0, replace(command, **fields))
        target: Target = fields.pop("target", Target(loose=rule.name == "loose"))
        target = replace(target, **fields)
        if rule.tag == "pair_of_lines" and target.last != (target.index or 0) + 1:
            return None
        # A misheard number must not pick some line that happens to hold the word.
        misnamed = not target.name if target.kind == "phrase" else target.kind == "line" and target.name
        return None if misnamed and not target.containing else (0.0, target)


def _simple_value(rule: Rule, values: tuple[Any, ...]) -> Any:
    if not values:
        return rule.payload or _constant(rule.template or "")
    if rule.tag == "from_end":
        return -values[0]
    kinds = {"whole_lines": _WHOLE_LINES, "plain_text": _PLAIN_TEXT}.get(rule.tag)
    if kinds and (values[0].kind not in kinds or values[0].edge):
        return None
    return values[0]


@cache
def _settings(template: str) -> dict[str, str | int]:
    return {field: _constant(value) for field, value in re.findall(r"(\w+)=(\S+)", template)}


def _constant(text: str) -> str | int:
    return int(text) if text.lstrip("-").isdigit() else text


def _plural(pattern: Pattern) -> Pattern:
    *head, last = pattern
    if isinstance(last, Choice):
        return (*head, Choice(tuple(map(_plural, last.options))))
    if isinstance(last, Optional):
        return (Choice((_plural(tuple(head)), _plural((*head, *last.pattern)))),)
    word = re.sub("(?<=[^aeiou])y$", "ie", str(last))
    return (*head, word + ("es" if word.endswith(("s", "ch")) else "s"))
