"""Reads the commands that some words begin with."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from sayso_translators.commands.carriers import UnknownWord, heard_path, with_carriers, with_unknown_words
from sayso_translators.commands.values import Command, Rivals, Target
from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document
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
from sayso_translators.scoring.weights import weight
from sayso_translators.speech import signs
from sayso_translators.speech.numbers import ordinal
from sayso_translators.speech.wording import word_list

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
MOST_REPEATS = 100
BEAM, WIDTH = 10, 40
CLEAR, VAGUE = "!", "?"
"""The marks that a rule's tag may end in."""

JOINERS = word_list("requests.joiners")
CONNECTIVES = JOINERS | word_list("requests.operators")
ADDITIONS = word_list("requests.additions")

_OPENINGS = {"addition": ADDITIONS, "block": word_list("requests.block_openers")}
_TARGET_RULES = frozenset("target single loose bound loose_bound landmark travel rest".split())
_TARGETS = _TARGET_RULES | {"any", "point", "lines", "text"}
_FIELDS = {
    **dict.fromkeys(("code", "addition", "block", "prose", "new_name"), "words"),
    **dict.fromkeys(_TARGETS, "target"),
    **{"kinds": "kind", "ordinal": "index", "last_ordinal": "last", "heading": "step", "loose_phrase": "name"},
    **{"rest": "until", "exact_phrase": "name", "side": "option", "style": "option", "repeat": "times"},
}
_WHOLE_LINES = word_list("requests.kinds_of_whole_lines")
_PLAIN_TEXT = word_list("requests.kinds_of_plain_text")
_COMMAND_FIELDS = frozenset(field.name for field in fields(Command))


@cache
def grammar() -> Grammar:
    files = sorted(Path(__file__).with_name("grammars").glob("*.grammar"))
    written = rules_from("\n".join(file.read_text("utf-8") for file in files), "commands")
    rules = [_with_mark(rule.fitted()) for rule in written]
    rules += [replace(rule, name="kinds", pattern=_plural(rule.pattern)) for rule in rules if rule.name == "kind"]
    rules += [Rule("pair", phrase, payload=pair) for phrase, pair in signs.PAIRS.items()]
    styles = signs.WORD_CASES | signs.CODE_CASE_STYLES
    return Grammar(rules + [Rule("style", phrase, payload=style) for phrase, style in styles.items()])


def _with_mark(rule: Rule) -> Rule:
    """Moves a mark from the tag to the payload."""
    return replace(rule, tag=rule.tag[:-1], payload=rule.tag[-1]) if rule.tag.endswith((CLEAR, VAGUE)) else rule


@lru_cache(maxsize=512)
def commands_at(words: Words) -> list[Parse]:
    """Each way to read a command at the start of the words, cheapest first. Its value is a `Command`."""
    return _parsed(with_carriers(Lattice.of(words)), None)


def requests_at(words: Words, document: Document | None, rivals: Rivals = ()) -> list[Parse]:
    """Like `commands_at`, but with the help of the document and the rivals, and stepping over unknown words."""
    found = _parsed(with_unknown_words(with_carriers(Lattice.of(words, rivals)), document), document)
    return [parse for parse in found if parse.end == len(words) or not parse.value.guessed]


def targets_at(words: Words, document: Document | None) -> list[Parse]:
    """Each way to read a target at the start of the words, cheapest first. Its value is a `Target`."""
    return _parsed(with_carriers(Lattice.of(words)), document, "any")


@lru_cache(maxsize=512)
def targets_in(words: Words) -> list[tuple[float, Target]]:
    """Each way to read all the words as a target, with its cost, cheapest first."""
    return [(parse.cost, parse.value) for parse in targets_at(words, None) if parse.end == len(words)]


def _parsed(lattice: Lattice, document: Document | None, start: str = START) -> list[Parse]:
    positions = {node: position for position, node in enumerate(heard_path(lattice))}
    found = parse(grammar(), {start: 0}, lattice, _Meaning(lattice, document), BEAM, WIDTH, prefixes=True)
    return [_finished(parse, positions[parse.end]) for parse in found if parse.end in positions]


def _finished(found: Parse, end: int) -> Parse:
    command = found.value
    if any(isinstance(word, UnknownWord) for word in found.words):
        command = replace(command, guessed=True, clear=False, vague=True)
    return found._replace(value=command, words=tuple(" ".join(found.words).split()), end=end)


class _Meaning:
    def __init__(self, lattice: Lattice, document: Document | None) -> None:
        self.lattice, self.document = lattice, document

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
                yield Match(end, cost + weight("requests.free_word") * min(len(words), 4), words, words)

    def reduce(
        self, rule: Rule, names: Words, values: tuple[Any, ...], outer: Frame | None
    ) -> tuple[float, Any] | None:
        said = {_FIELDS.get(name, name): value for name, value in zip(names, values, strict=True)}
        said |= _settings(rule.template or "")
        if rule.name == START:
            value: Any = _utterance(said)
        elif rule.name in _TARGET_RULES:
            value = _target(rule, said)
        elif rule.name == "command" or len(values) > 1 or _settings(rule.template or ""):
            value = _command(rule, said)
        else:
            value = _simple_value(rule, values)
        return None if value is None else (0, value)


def _utterance(said: dict[str, Any]) -> Command | None:
    command: Command = said.pop("command")
    return None if said and command.words else replace(command, **said)


def _command(rule: Rule, said: dict[str, Any]) -> Command:
    known = {name: value for name, value in said.items() if name in _COMMAND_FIELDS}
    extras = tuple(item for item in said.items() if item[0] not in known)
    vague = _is_vague(rule, said)
    return Command(rule.tag, **known, extras=extras, clear=rule.payload == CLEAR and not vague, vague=vague)


def _target(rule: Rule, said: dict[str, Any]) -> Target | None:
    vague = _is_vague(rule, said)
    target: Target = said.pop("target", Target(loose=rule.name == "loose"))
    target = replace(target, **said, vague=vague)
    if rule.tag == "pair_of_lines" and target.last != (target.index or 0) + 1:
        return None
    # A misheard number must not pick some line that happens to hold the word.
    misnamed = not target.name if target.kind == "phrase" else target.kind == "line" and target.name
    return None if misnamed and not target.containing else target


def _is_vague(rule: Rule, said: dict[str, Any]) -> bool:
    return rule.payload == VAGUE or any(isinstance(value, Target) and value.vague for value in said.values())


def _simple_value(rule: Rule, values: tuple[Any, ...]) -> Any:
    if not values:
        return _constant(rule.template) if rule.template else rule.payload or ""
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
