"""Turns a file's commands into rules for the grammar engine, and matches utterances against them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from sayso_translators import grammar
from sayso_translators.core.actions import Words
from sayso_translators.grammar import Frame, Grammar, Lattice, Match, Pattern, Rule
from sayso_translators.grammar.terminals import whole_numbers
from sayso_translators.scoring.weights import weight
from sayso_translators.user_commands.command import (
    Body,
    Call,
    Choice,
    Command,
    CommandFile,
    Dictation,
    Either,
    Number,
    Option,
    Phrase,
    Reference,
    Variable,
)
from sayso_translators.user_commands.context import Place
from sayso_translators.user_commands.evaluation import Bound, Value
from sayso_translators.user_commands.pronouncing import spelled_out, ways_to_say

# Unlike code, many commands can be equally likely halfway through an utterance, and none may be dropped.
BEAM, WIDTH = 15, 10_000

_AS_PROSE: Body = (Call("Format", (("prose",), (Reference(0),))),)


class Matched(NamedTuple):
    command: Command
    values: tuple[Value, ...]


class Understood(NamedTuple):
    cost: float
    words: Words
    chain: tuple[Matched, ...]


@lru_cache(maxsize=8)
def lattice_of(words: Words) -> Lattice:
    """Phrases hold numbers as words, which another recogniser writes as digits.

    People repeat their own commands on purpose, so no words are taken for a slip.
    """
    spelled = spelled_out(words)
    lattice = Lattice.of(words, [(spelled, weight("own.spelled_number"))] if spelled != words else ())
    arcs, skips = (
        [[arc for arc in node if not arc.taken_back] for node in nodes[:-1]] for nodes in (lattice.arcs, lattice.skips)
    )
    return Lattice(arcs, skips, lattice.spots)


class Matcher:
    def __init__(self, file: CommandFile) -> None:
        self.file = file
        self.terminals: dict[str, Number | Dictation] = {}
        self._rules: list[Rule] = []
        self._names: dict[object, str] = {}
        for command in file.commands:
            pattern, count = self._pattern(command.phrase, 0)
            self._rules.append(Rule("command", pattern, tag="command", payload=(command, count)))
        command_rule, chain_rule = grammar.Reference("command"), grammar.Reference("chain")
        self._rules.append(Rule("chain", (command_rule,), tag="chain"))
        if file.longest_chain > 1:
            self._rules.append(Rule("chain", (chain_rule, command_rule), weight("own.chained"), tag="chain"))
        self._grammar = Grammar(self._rules)
        self._opening = self._grammar.start("chain").lookahead if file.commands else None

    def match(self, words: Words, place: Place) -> list[Understood]:
        lattice, opening = lattice_of(words), self._opening
        if not opening:
            return []
        if not (opening.terminals or lattice.skips[0] or any(arc.word in opening.words for arc in lattice.arcs[0])):
            return []
        parses = grammar.parse(self._grammar, {"chain": 0}, lattice, _Semantics(self, lattice, place), BEAM, WIDTH)
        return [Understood(parse.cost, parse.words, parse.value) for parse in parses]

    def _pattern(self, phrase: Phrase, count: int) -> tuple[Pattern, int]:
        """The pattern, with its variables numbered from `count` on, and the next number."""
        items: list[grammar.Item] = []
        for part in phrase:
            if isinstance(part, str):
                items += _literal(part)
            elif isinstance(part, Either):
                ways = []
                for inner in part.phrases:
                    way, count = self._pattern(inner, count)
                    ways.append(way)
                items.append(grammar.Choice(tuple(ways)))
            else:
                items.append(self._numbered(part, count))
                count += 1
        return tuple(items), count

    def _numbered(self, variable: Variable, number: int) -> grammar.Reference:
        """The engine reports only the references that were said, so each one's name holds its number."""
        inner = self._name(variable)
        name = f"{inner}@{number}"
        if not isinstance(variable, Choice):
            self.terminals[name] = variable
        elif name not in self._names:
            self._names[name] = name
            self._rules.append(Rule(name, (grammar.Reference(inner),), tag="same"))
        return grammar.Reference(name)

    def _name(self, variable: Variable) -> str:
        if variable not in self._names:
            # Groups that are written alike share their rules, and so do the commands that begin with them.
            options = tuple(map(self._option, variable.options)) if isinstance(variable, Choice) else None
            if options is None or options not in self._names:
                name = self._names[options] = str(len(self._names))
                self._rules += [Rule(name, pattern, tag=tag, payload=data) for pattern, tag, data in options or ()]
            self._names[variable] = self._names[options]
        return self._names[variable]

    def _option(self, option: Option) -> tuple[Pattern, str, object]:
        if option.body is not None:
            pattern, count = self._pattern(option.phrase, 0)
            return pattern, "body", (option.body, count)
        # To know what was said, even the optional words have to be variables.
        phrase = tuple(Choice([*map(Option, p.phrases)]) if isinstance(p, Either) else p for p in option.phrase)
        return self._pattern(phrase, 0)[0], "said", tuple(part if isinstance(part, str) else None for part in phrase)


def _literal(text: str) -> Pattern:
    ways = ways_to_say(text)
    return ways[0] if len(ways) == 1 else (grammar.Choice(ways),)


class _Semantics:
    def __init__(self, matcher: Matcher, lattice: Lattice, place: Place) -> None:
        self._matcher, self._lattice, self._place = matcher, lattice, place
        self._dictated: dict[int, list[Match]] = {}

    def terminal(self, name: str, node: int, values: tuple[Any, ...], outer: Frame | None) -> Iterable[Match]:
        match self._matcher.terminals.get(name):
            case Number() as number:
                return self._numbers(number, node)
            case Dictation():
                return self._dictations(node)
        return ()

    def _dictations(self, node: int) -> list[Match]:
        if node not in self._dictated:
            self._dictated[node] = [
                Match(end, cost + weight("own.dictated_word") * len(words), Bound(_AS_PROSE, (" ".join(words),)), words)
                for end, cost, words in self._lattice.stretches(node)
            ]
        return self._dictated[node]

    def _numbers(self, number: Number, node: int) -> Iterator[Match]:
        for match in whole_numbers(self._lattice, node):
            if number.low <= match.value <= number.high:
                yield match._replace(value=str(match.value))
        own_words = {
            way: str(value)
            for value, spoken in enumerate(number.spoken)
            if number.low <= value <= number.high
            for way in ways_to_say(spoken)
        }
        for end, cost, words in self._lattice.stretches(node) if own_words else ():
            if words in own_words:
                yield Match(end, cost + weight("own.condition"), own_words[words], words)

    def reduce(
        self, rule: Rule, captured: tuple[str, ...], values: tuple[Any, ...], outer: Frame | None
    ) -> tuple[float, Any] | None:
        match rule.tag, rule.payload:
            case "command", (Command(context=context) as command, count):
                if not context.holds(self._place):
                    return None
                return weight("own.condition") * context.conditions, Matched(
                    command, _by_number(captured, values, count)
                )
            case "chain", _:
                chain = (*values[0], values[1]) if len(values) == 2 else values
                return (0, chain) if len(chain) <= self._matcher.file.longest_chain else None
            case "body", (body, count):
                return 0, Bound(body, _by_number(captured, values, count))
            case "said", parts:
                remaining = iter(values)
                return 0, _with_spaces([next(remaining) if part is None else part for part in parts])
        return 0, values[0]


def _by_number(captured: tuple[str, ...], values: tuple[Value, ...], count: int) -> tuple[Value, ...]:
    said = {int(name.partition("@")[2]): value for name, value in zip(captured, values, strict=True)}
    return tuple(said.get(number, "") for number in range(count))


def _with_spaces(values: list[Value]) -> Value:
    said = tuple(filter(None, values))
    if all(isinstance(value, str) for value in said):
        return " ".join(map(str, said))
    body: Body = tuple(item for index in range(len(said)) for item in (" ", Reference(index)))
    return Bound(body[1:], said)
