"""The terminals that are names. Each role weighs known and new names differently."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from sayso_translators.core.language import Language
from sayso_translators.dictation.code import NEVER, Code
from sayso_translators.dictation.spoken_grammar import spoken_grammar
from sayso_translators.grammar import Frame, Lattice, Match
from sayso_translators.names.coining import drafts
from sayso_translators.names.matching import matches
from sayso_translators.names.scope import Scope
from sayso_translators.names.symbol import Kind, Symbol
from sayso_translators.names.table import NameTable
from sayso_translators.names.units import MARK_WORDS, Units
from sayso_translators.speech.signs import SIGNS
from sayso_translators.speech.spelling import parts_of, style_of_name, styled

UNDECLARED_COST = 3.5
"""Of using a name that nothing has declared."""
DECLARING_COST = 1.2
OUT_OF_SCOPE = 1.4
"""Layers from this cost on only know how a name is spelled."""
REPEATED_SHARE = 0.6
RESTYLING_COST = 1.5
SPLIT_BRACKET_COST = 6.0
NAMES_PER_END = 3
NAME_BEAM = 4.5

_SIDES = ("open", "left", "close", "right")

Weigh = Callable[[float, Symbol], float]
"""Turns the cost of a symbol's layer into its cost in a role."""
Layers = Sequence[tuple[float, NameTable]]
Values = tuple[Code, ...]


def _is_capitalised(symbol: Symbol) -> bool:
    return symbol.kind == "class" and symbol.name[0].isupper()


def _as_member(cost: float, symbol: Symbol) -> float:
    return cost + 0.3 * _is_capitalised(symbol)


class Naming:
    def __init__(self, lattice: Lattice, language: Language, scope: Scope) -> None:
        self._units, self._language, self._scope = Units(lattice), language, scope
        self._reserved = spoken_grammar(language).reserved
        self._matches: dict[tuple[NameTable, int], list[Match]] = {}
        self._drafts: dict[int, list[Match]] = {}
        self._written: dict[tuple[int, str], list[Match]] = {}
        self._found: dict[tuple[str, int, object], list[Match]] = {}

    def read(self, terminal: str, node: int, values: Values, outer: Frame | None) -> list[Match]:
        reader, context_of = TERMINALS[terminal]
        key = terminal, node, context_of(values, outer)
        if key not in self._found:
            self._found[key] = _best(map(self._with_split_bracket, reader(self, node, key[2])))
        return self._found[key]

    def _with_split_bracket(self, match: Match) -> Match:
        """The "open" of "open paren" is hardly the end of a name."""
        following = self._units.lattice.arcs[match.end]
        if match.words[-1] in _SIDES and any((match.words[-1], arc.word) in SIGNS for arc in following):
            return match._replace(cost=match.cost + SPLIT_BRACKET_COST)
        return match

    def known_name(self, node: int, _: None) -> Iterator[Match]:
        """A class is less often meant than a variable that sounds the same."""
        return self._known(node, self._layers, lambda cost, symbol: cost + 0.8 * _is_capitalised(symbol))

    def new_name(self, node: int, _: None) -> Iterator[Match]:
        """One that is said twice is probably declared in this very utterance."""
        known = {(match.end, match.value.text): match.cost for match in self.read("known_name", node, (), None)}
        for match in self._coined(node, "variable", UNDECLARED_COST):
            if self._units.lattice.count(match.words) > 1 and self._reserved.keys().isdisjoint(match.words):
                match = match._replace(cost=(match.cost - UNDECLARED_COST) * REPEATED_SHARE)
            if match.cost < known.get((match.end, match.value.text), NEVER) - OUT_OF_SCOPE:
                yield match

    def declared(self, node: int, role: Kind) -> Iterator[Match]:
        """A known name keeps its spelling, but one from far away has to suit the role."""
        usual = self._language.naming.get(role, "snake")

        def weigh(cost: float, symbol: Symbol) -> float:
            style = style_of_name(symbol.name)
            suits = style == usual or (style == "flat" and usual in ("snake", "camel"))
            if (symbol.kind == "class") != (role == "class") and not (suits and cost >= OUT_OF_SCOPE):
                return cost + 5.0
            is_constant = symbol.kind == "constant" or (style == "caps" and cost < OUT_OF_SCOPE)
            if not suits and (is_constant if role == "variable" else symbol.kind != role):
                return cost + (5.0 if len(symbol.name) == 1 else 3.5)
            return min(cost, 3.0) + (0.0 if suits or cost < OUT_OF_SCOPE else 1.0 if cost < 3 else 3.0)

        yield from self._known(node, self._layers, weigh)
        yield from self._known(
            node, self._likely_members, lambda cost, symbol: weigh(cost + OUT_OF_SCOPE, symbol) + 0.5
        )
        yield from self._coined(node, role, DECLARING_COST)
        # A variable is often named after its class: `PluginManager pluginManager`.
        for match in self._known(node, self._layers, lambda cost, symbol: min(cost, 3.0) + RESTYLING_COST):
            name = styled(parts_of(match.value.text), usual)
            if name and name not in self._language.keywords and not any(word in MARK_WORDS for word in match.words):
                yield match._replace(value=Code(name, None, "name"))

    def any_name(self, node: int, _: None) -> Iterator[Match]:
        yield from self._known(node, self._layers, lambda cost, symbol: min(cost, 3.0))
        yield from self._coined(node, "variable", DECLARING_COST)
        yield from self._coined(node, "class", DECLARING_COST + 1)

    def type_name(self, node: int, _: None) -> Iterator[Match]:
        yield from self._known(node, self._layers, _as_type)
        yield from self._coined(node, "class", UNDECLARED_COST + 0.5)

    def known_member(self, node: int, receiver: Code) -> Iterator[Match]:
        members = self._scope.members(receiver.symbol) if receiver.symbol else None
        layers = [(0.0, members)] if members else [(cost + 1.0, table) for cost, table in self._likely_members]
        return self._known(node, layers, lambda cost, symbol: cost, member=True)

    def member(self, node: int, receiver: Code, weigh: Weigh = _as_member) -> Iterator[Match]:
        owner = receiver.symbol
        members = self._scope.members(owner) if owner else None
        # An object's own methods add attributes all the time.
        closed = owner and self._scope.knows_all_members(owner) and receiver.text not in ("self", "cls")
        doubt = 3.0 if closed else 1.0 if members else 0.0
        layers = [
            *([(0.0, members)] if members else []),
            *[(cost + doubt, table) for cost, table in self._likely_members],
            *[(min(cost, 3.0) + 2.5 + doubt, table) for cost, table in self._layers],
        ]
        is_class = owner.kind == "class" if owner else style_of_name(receiver.text) == "pascal"
        if is_class:
            layers[bool(members) :] = [(cost + 0.5, table) for cost, table in layers[bool(members) :]]
        yield from self._known(node, layers, weigh, member=True)
        yield from self._coined(node, "variable", 2.0 + doubt + weigh(0.0, Symbol("")))
        if is_class or (owner and owner.kind == "module"):
            yield from self._coined(node, "constant", (1.7 if is_class else 3.5) + doubt + weigh(0.0, Symbol("")))
            yield from self._coined(node, "class", 3.5 + doubt)

    def type_member(self, node: int, receiver: Code) -> Iterator[Match]:
        yield from self.member(node, receiver, _as_type)
        yield from self._coined(node, "class", UNDECLARED_COST + 1)

    def keyword_name(self, node: int, callee: Symbol | None) -> Iterator[Match]:
        parameters = callee.parameters if callee else None
        if parameters:
            table = NameTable(Symbol(name.rstrip("=")) for name in parameters if not name.startswith("*"))
            yield from self._known(node, [(0.0, table)], lambda cost, symbol: cost)
        doubt = 1.5 if parameters is not None and not any(name.startswith("**") for name in parameters) else 0.0
        yield from (match._replace(cost=match.cost + doubt) for match in self.read("variable_name", node, (), None))

    def module_name(self, node: int, prefix: str) -> Iterator[Match]:
        importable = [(0.0, self._scope.importable(prefix))]
        yield from self._known(node, importable, lambda cost, symbol: 0.0 if symbol.name.islower() else 1.5, True)
        yield from self._known(node, self._layers, lambda cost, symbol: 3.0 if symbol.name.islower() else 9.0)
        yield from self._coined(node, "module", DECLARING_COST + 1)

    def imported(self, node: int, prefix: str, role: Kind) -> Iterator[Match]:
        def weigh(cost: float, symbol: Symbol) -> float:
            return cost + (2.5 if role == "class" and style_of_name(symbol.name) != "pascal" else 0.0)

        layers = [(0.0, self._scope.importable(prefix)), *[(min(cost, 3.0) + 1, table) for cost, table in self._layers]]
        yield from self._known(node, layers, weigh)
        yield from self._coined(node, role, DECLARING_COST + 0.5)
        yield from self._coined(node, "variable" if role == "class" else "class", DECLARING_COST + 2)

    @cached_property
    def _layers(self) -> Layers:
        return self._scope.layers

    @cached_property
    def _likely_members(self) -> Layers:
        return self._scope.likely_members

    def _known(self, node: int, layers: Layers, weigh: Weigh, member: bool = False) -> Iterator[Match]:
        for layer_cost, table in layers:
            if (table, node) not in self._matches:
                self._matches[table, node] = matches(self._units, node, table)
            for end, cost, symbol, words in self._matches[table, node]:
                if symbol.name not in self._language.keywords and (member or symbol.name[0] != "#"):
                    far = layer_cost >= OUT_OF_SCOPE and len(words) == 1 and not member
                    clash = self._reserved.get(words[0], 0.0) / 2 if far else 0.0
                    yield Match(end, cost + clash + weigh(layer_cost, symbol), Code(symbol.name, symbol, "name"), words)

    def _coined(self, node: int, role: Kind, base_cost: float) -> Iterator[Match]:
        style = self._language.naming.get(role, "snake")
        if node not in self._drafts:
            self._drafts[node] = drafts(self._units, node, self._reserved)
        if (node, style) not in self._written:
            self._written[node, style] = [
                Match(end, cost, Code(name, Symbol(name, "constant") if name[1:].isupper() else None, "name"), words)
                for end, cost, draft, words in self._drafts[node]
                if (name := draft.written(style)) not in self._language.keywords
            ]
        return (Match(end, cost + base_cost, code, words) for end, cost, code, words in self._written[node, style])


def _as_type(cost: float, symbol: Symbol) -> float:
    if (
        symbol.kind == "class"
        or style_of_name(symbol.name) == "pascal"
        or (symbol.kind == "constant" and len(symbol.name) < 3)
    ):
        return min(cost, 2.8)
    return cost + {"module": 0.5, "constant": 3.0}.get(symbol.kind, 5.0)


def _best(found: Iterable[Match]) -> list[Match]:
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


def _nothing(values: Values, outer: Frame | None) -> None:
    return None


def _receiver(values: Values, outer: Frame | None) -> Code:
    return Code(values[0].text if values[0].shape == "name" else "", values[0].symbol)


def _callee(values: Values, outer: Frame | None) -> Symbol | None:
    while outer and not (outer.state.captured[-1].endswith("arguments") and outer.values):
        outer = outer.outer
    while outer and outer.state.name.endswith("arguments"):
        outer = outer.outer
    return outer.values[0].symbol if outer and outer.values else None


def _module(values: Values, outer: Frame | None) -> str:
    """The dotted name so far, or the module of the `from` that the name is imported from."""
    while not values and outer and outer.state.captured[0] != "source_module":
        outer = outer.outer
    known = values or (outer.values if outer else ())
    return known[0].text if known else ""


TERMINALS: dict[str, tuple[Callable[..., Iterable[Match]], Callable[[Values, Frame | None], object]]] = {
    "known_name": (Naming.known_name, _nothing),
    "new_name": (Naming.new_name, _nothing),
    "any_name": (Naming.any_name, _nothing),
    "type_name": (Naming.type_name, _nothing),
    "variable_name": (Naming.declared, lambda values, outer: "variable"),
    "function_name": (Naming.declared, lambda values, outer: "function"),
    "class_name": (Naming.declared, lambda values, outer: "class"),
    "constant_name": (Naming.declared, lambda values, outer: "constant"),
    "member": (Naming.member, _receiver),
    "known_member": (Naming.known_member, _receiver),
    "type_member": (Naming.type_member, _receiver),
    "keyword_name": (Naming.keyword_name, _callee),
    "module_name": (Naming.module_name, _module),
    "imported_name": (lambda naming, node, prefix: naming.imported(node, prefix, "function"), _module),
    "imported_class": (lambda naming, node, prefix: naming.imported(node, prefix, "class"), _module),
}
"""For each terminal, its reader and the part of the parse that the reader depends on."""
