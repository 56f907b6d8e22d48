"""Finds the names that the words from some node may spell: known ones, new ones, and those of published code."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache

from sayso_translators.core.language import Language
from sayso_translators.dictation.choices import published_spelling
from sayso_translators.dictation.code import Code
from sayso_translators.dictation.habits import Habits
from sayso_translators.dictation.roles import Roles
from sayso_translators.dictation.spoken_grammar import spoken_grammar
from sayso_translators.grammar import Match
from sayso_translators.grammar.lattice import Words
from sayso_translators.names.coining import Draft, drafts
from sayso_translators.names.layers import Layer
from sayso_translators.names.matching import matches
from sayso_translators.names.symbol import Kind, Symbol
from sayso_translators.names.table import NameTable
from sayso_translators.names.units import MARK_WORDS, Units
from sayso_translators.scoring.weights import weight, weight_of

NAMES_PER_END = 3
NAME_BEAM = 6

_BEFORE_DIGITS = re.compile(r"(?<=[^\W\d_]{3})(?=\d)")

Weigh = Callable[[Symbol, Layer], float]
"""What a known name costs in a terminal."""


@lru_cache(maxsize=256)
def cost(feature: str) -> float:
    return weight(f"naming.{feature}")


class NameFinder:
    """Its results are kept, since many terminals ask at each node."""

    def __init__(self, roles: Roles, language: Language, habits: Habits) -> None:
        self._roles, self._language, self._habits = roles, language, habits
        self.units, self.reserved = Units(roles.view("name")), spoken_grammar(language).reserved
        self._matches: dict[tuple[NameTable, int], list[Match]] = {}
        self._drafts = cache(lambda node: drafts(self.units, node, self.reserved))
        self._written: dict[tuple[int, str], list[Match]] = {}

    def known(
        self, terminal: str, node: int, layers: Sequence[Layer], weigh: Weigh, member: bool = False
    ) -> Iterator[Match]:
        for layer in layers:
            if (layer.table, node) not in self._matches:
                credit = self._roles.opening("name", "known_name", node)
                self._matches[layer.table, node] = matches(self.units, node, layer.table, -min(credit, 0))
            for end, total, symbol, words in self._matches[layer.table, node]:
                if symbol.name not in self._language.keywords and (member or symbol.name[0] != "#"):
                    total += weigh(symbol, layer) + _known_cost(terminal, layer.kind, symbol.kind, min(len(words), 3))
                    if not layer.in_scope and len(words) == 1 and not member:
                        total += cost("far_reserved_word") * self.reserved.get(words[0], 0)
                    yield Match(end, total, Code(symbol.name, symbol, "name"), words)

    def coined(self, terminal: str, node: int, role: Kind, base_cost: float) -> Iterator[Match]:
        style = self._habits.style_for(role)
        if (node, style) not in self._written:
            self._written[node, style] = [
                Match(end, total + extra, _new(name), words)
                for end, total, draft, words in self._drafts(node)
                for extra, name in self._spellings(draft, words, style)
                if name not in self._language.keywords
            ]
        for end, total, code, words in self._written[node, style]:
            yield Match(
                end, total + base_cost + weight_of("new name", f"{terminal} {role} {min(len(words), 4)}"), code, words
            )

    def published(self, node: int, base_cost: float, is_member: bool = False) -> Iterator[Match]:
        """Names that the project does not have, as other projects spell them: `getJSONArray`, `gethostbyname`."""
        for end, total, draft, words in self._drafts(node):
            name = published_spelling("".join(draft.parts), self._language, is_member)
            if name[:1].isalpha() and MARK_WORDS.isdisjoint(words):
                yield Match(end, total + base_cost, _new(name), words)

    def _spellings(self, draft: Draft, words: Words, style: str) -> Iterator[tuple[float, str]]:
        yield 0, (name := draft.written(style))
        if style in ("snake", "caps") and (apart := _BEFORE_DIGITS.sub("_", name)) != name:
            yield cost("digits_apart"), apart
        for letters, capitals in draft.with_initials(words, style):
            extra = cost(f"initials_in_{style}") + cost("usual_initials") * self._habits.has_initials(letters)
            yield extra, capitals.written(style)


def _new(name: str) -> Code:
    return Code(name, Symbol(name, "constant") if name[1:].isupper() else None, "name")


@lru_cache(maxsize=1 << 12)
def _known_cost(terminal: str, layer: str, kind: str, length: int) -> float:
    """What the fit has found beyond the named features."""
    members = f"{terminal} {layer}", f"{terminal} {kind}", f"{layer} {length}"
    return sum(weight_of("known name", member) for member in members)


def best_few(found: Iterable[Match]) -> list[Match]:
    """The best few for each end. A name keeps its lowest cost, and the first symbol that was found for it."""
    by_name: dict[tuple[int, str], Match] = {}
    for match in found:
        first = by_name.setdefault((match.end, match.value.text), match)
        if match.cost < first.cost:
            by_name[match.end, match.value.text] = match._replace(value=first.value)
    by_end: dict[int, list[Match]] = {}
    for match in sorted(by_name.values(), key=lambda match: match.cost):
        rivals = by_end.setdefault(match.end, [])
        if not rivals or (len(rivals) < NAMES_PER_END and match.cost <= rivals[0].cost + NAME_BEAM):
            rivals.append(match)
    return [match for rivals in by_end.values() for match in rivals]
