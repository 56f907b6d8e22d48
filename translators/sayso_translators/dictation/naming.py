"""The terminals that are names. Each weighs known and new names differently."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from sayso_translators.core.language import Language
from sayso_translators.dictation.afterthoughts import recased_names
from sayso_translators.dictation.code import Code
from sayso_translators.dictation.habits import Habits
from sayso_translators.dictation.name_finder import NameFinder, best_few, cost
from sayso_translators.dictation.roles import Roles
from sayso_translators.grammar import Frame, Match
from sayso_translators.names.layers import Layer
from sayso_translators.names.scope import Scope
from sayso_translators.names.symbol import Kind, Symbol
from sayso_translators.names.table import NameTable
from sayso_translators.names.units import MARK_WORDS
from sayso_translators.speech.spelling import parts_of, style_of_name, styled

Values = tuple[Code, ...]


class Naming:
    def __init__(self, roles: Roles, language: Language, scope: Scope, habits: Habits) -> None:
        self._roles, self._language, self._scope, self._habits = roles, language, scope, habits
        self._finder = NameFinder(roles, language, habits)
        self._found: dict[tuple[str, int, object], list[Match]] = {}

    def read(self, terminal: str, node: int, values: Values, outer: Frame | None) -> list[Match]:
        reader, context_of = TERMINALS[terminal]
        key = terminal, node, context_of(values, outer)
        if key not in self._found:
            found = list(reader(self, terminal, node, key[2]))
            opening = self._roles.opening("name", terminal, node)
            best = best_few([*found, *recased_names(best_few(found), self._finder.units.lattice)])
            self._found[key] = [match._replace(cost=match.cost + opening) for match in best]
        return self._found[key]

    def known_name(self, terminal: str, node: int, _: None) -> Iterator[Match]:
        return self._finder.known(terminal, node, self._layers, _as_value)

    def new_name(self, terminal: str, node: int, _: None) -> Iterator[Match]:
        """One that is said twice is probably declared in this very utterance."""
        for match in self._finder.coined(terminal, node, "variable", cost("undeclared")):
            is_repeated = self._finder.units.lattice.count(match.words) > 1 and self._finder.reserved.keys().isdisjoint(
                match.words
            )
            if not self._scope.lookup(match.value.text):
                yield match._replace(cost=match.cost + cost("said_twice") * is_repeated)

    def declared(self, terminal: str, node: int, role: Kind) -> Iterator[Match]:
        """A known name keeps its spelling, but one from far away has to suit the role."""
        usual = self._habits.style_for(role)

        def weigh(symbol: Symbol, layer: Layer) -> float:
            style = style_of_name(symbol.name)
            suits = style == usual or (style == "flat" and usual in ("snake", "camel"))
            if (symbol.kind == "class") != (role == "class") and not (suits and not layer.in_scope):
                return layer.cost + cost("declares_other_kind")
            is_constant = symbol.kind == "constant" or (style == "caps" and layer.in_scope)
            if not suits and (is_constant if role == "variable" else symbol.kind != role):
                return layer.cost + cost("declares_other_letter" if len(symbol.name) == 1 else "declares_other_style")
            return _spelling_cost(layer) + cost("declares_far_style") * (not suits and not layer.in_scope)

        yield from self._finder.known(terminal, node, self._layers, weigh)
        yield from self._finder.known(
            terminal, node, self._likely_members, lambda symbol, layer: weigh(symbol, layer) + cost("declares_member")
        )
        yield from self._finder.coined(terminal, node, role, cost("declaring"))
        if role == "function":
            yield from (
                one
                for one in self._finder.published(node, cost("published_method"), True)
                if one.value.text[0].islower()
            )
        # A variable is often named after its class: `PluginManager pluginManager`.
        for match in self._finder.known(
            terminal, node, self._layers, lambda _, layer: _spelling_cost(layer) + cost("restyled")
        ):
            name = styled(parts_of(match.value.text), usual)
            if name and name not in self._language.keywords and not any(word in MARK_WORDS for word in match.words):
                yield match._replace(value=Code(name, None, "name"))

    def any_name(self, terminal: str, node: int, _: None) -> Iterator[Match]:
        yield from self._finder.known(terminal, node, self._layers, lambda _, layer: _spelling_cost(layer))
        yield from self._finder.coined(terminal, node, "variable", cost("declaring"))
        yield from self._finder.coined(terminal, node, "class", cost("declaring") + cost("second_style"))

    def type_name(self, terminal: str, node: int, _: None) -> Iterator[Match]:
        yield from self._finder.known(terminal, node, self._layers, _as_type)
        yield from self._finder.coined(terminal, node, "class", cost("undeclared_type"))
        yield from (
            match for match in self._finder.published(node, cost("published_type")) if match.value.text[0].isupper()
        )

    def known_member(self, terminal: str, node: int, receiver: Code) -> Iterator[Match]:
        """With no spoken dot before it, a name must be known as a member."""
        members = self._scope.members(receiver.symbol) if receiver.symbol else None
        doubt = cost("not_of_its_type" if members else "of_unknown_type")
        yield from self._finder.known(terminal, node, _exactly(members), _as_member, member=True)
        yield from self._finder.known(
            terminal, node, self._likely_members, lambda _, layer: layer.cost + doubt, member=True
        )

    def member(self, terminal: str, node: int, receiver: Code) -> Iterator[Match]:
        owner, weigh = receiver.symbol, _as_type if terminal == "type_member" else _as_member
        members = self._scope.members(owner) if owner else None
        # An object's own methods add attributes all the time.
        closed = owner and self._scope.knows_all_members(owner) and receiver.text not in ("self", "cls")
        is_class = owner.kind == "class" if owner and owner.type else receiver.text.rpartition(".")[2][:1].isupper()
        doubt = cost("beyond_all_members") if closed else cost("beyond_known_members") if members else 0
        stranger = doubt + cost("stranger_in_class") * is_class

        def as_likely(symbol: Symbol, layer: Layer) -> float:
            return weigh(symbol, layer) + stranger

        def as_spelling(symbol: Symbol, layer: Layer) -> float:
            return weigh(symbol, layer) - layer.cost + _spelling_cost(layer) + cost("no_member") + stranger

        yield from self._finder.known(terminal, node, _exactly(members), weigh, member=True)
        yield from self._finder.known(terminal, node, self._likely_members, as_likely, member=True)
        yield from self._finder.known(terminal, node, self._layers, as_spelling, member=True)
        as_value = doubt + cost("variable_as_type") * (terminal == "type_member")
        yield from self._finder.coined(terminal, node, "variable", cost("new_member") + as_value)
        if is_class or (owner and owner.kind == "module"):
            constant = cost("new_constant_of_class" if is_class else "new_constant_of_module")
            yield from self._finder.coined(terminal, node, "constant", constant + as_value)
            yield from self._finder.coined(terminal, node, "class", cost("new_inner_class") + doubt)
        elif terminal == "type_member":
            yield from self._finder.coined(terminal, node, "class", cost("undeclared_type"))
        styles = self._habits.member_styles(receiver.text) if receiver.text not in ("self", "this") else ()
        if "caps" in styles:
            yield from self._finder.coined(terminal, node, "constant", cost("new_member_like_the_others") + as_value)
        if "pascal" in styles:
            yield from self._finder.coined(terminal, node, "class", cost("new_member_like_the_others") + doubt)
        yield from self._finder.published(node, cost("published_member") + doubt, is_member=True)

    def keyword_name(self, terminal: str, node: int, callee: Symbol | None) -> Iterator[Match]:
        parameters = callee.parameters if callee else None
        if parameters:
            table = NameTable(Symbol(name.rstrip("=")) for name in parameters if not name.startswith("*"))
            yield from self._finder.known(terminal, node, _exactly(table), _as_member)
        is_closed = parameters is not None and not any(name.startswith("**") for name in parameters)
        for match in self.declared(terminal, node, "variable"):
            yield match._replace(cost=match.cost + cost("beyond_all_parameters") * is_closed)

    def module_name(self, terminal: str, node: int, prefix: str) -> Iterator[Match]:
        def as_spelling(symbol: Symbol, _: Layer) -> float:
            return cost("module_like_name" if symbol.name.islower() else "module_like_class")

        def as_module(symbol: Symbol, _: Layer) -> float:
            return cost("module_with_capital") * (not symbol.name.islower())

        yield from self._finder.known(terminal, node, _exactly(self._scope.importable(prefix)), as_module, member=True)
        yield from self._finder.known(terminal, node, self._layers, as_spelling)
        yield from self._finder.coined(terminal, node, "module", cost("new_module"))

    def imported(self, terminal: str, node: int, prefix: str) -> Iterator[Match]:
        is_class = terminal == "imported_class"

        def misfit(symbol: Symbol) -> float:
            return cost("imports_no_class") * (is_class and style_of_name(symbol.name) != "pascal")

        def as_spelling(symbol: Symbol, layer: Layer) -> float:
            return _spelling_cost(layer) + cost("not_in_module") + misfit(symbol)

        yield from self._finder.known(
            terminal, node, _exactly(self._scope.importable(prefix)), lambda name, _: misfit(name)
        )
        yield from self._finder.known(terminal, node, self._layers, as_spelling)
        yield from self._finder.coined(terminal, node, "class" if is_class else "function", cost("new_import"))
        yield from self._finder.coined(
            terminal, node, "variable" if is_class else "class", cost("new_import_other_style")
        )

    @cached_property
    def _layers(self) -> Sequence[Layer]:
        return self._scope.layers

    @cached_property
    def _likely_members(self) -> Sequence[Layer]:
        return self._scope.likely_members


def _exactly(table: NameTable | None) -> list[Layer]:
    """A table that holds just what can stand here, such as the members of a known type."""
    return [Layer("local", table)] if table else []  # type: ignore[arg-type]


def _spelling_cost(layer: Layer) -> float:
    """Where a name only lends its spelling, it matters little how far away it is."""
    return min(layer.cost, cost("far_spelling"))


def _is_capitalised(symbol: Symbol) -> bool:
    return symbol.kind == "class" and symbol.name[0].isupper()


def _as_value(symbol: Symbol, layer: Layer) -> float:
    return layer.cost + cost("class_as_value") * _is_capitalised(symbol)


def _as_member(symbol: Symbol, layer: Layer) -> float:
    return layer.cost + cost("class_as_member") * _is_capitalised(symbol)


def _as_type(symbol: Symbol, layer: Layer) -> float:
    is_type_variable = symbol.kind == "constant" and len(symbol.name) < 3
    if symbol.kind == "class" or style_of_name(symbol.name) == "pascal" or is_type_variable:
        return _spelling_cost(layer)
    return layer.cost + cost(f"{'variable' if symbol.kind == 'function' else symbol.kind}_as_type")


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
    "loose_member": (Naming.member, lambda values, outer: Code("")),
    "known_member": (Naming.known_member, _receiver),
    "type_member": (Naming.member, _receiver),
    "keyword_name": (Naming.keyword_name, _callee),
    "module_name": (Naming.module_name, _module),
    "imported_name": (Naming.imported, _module),
    "imported_class": (Naming.imported, _module),
}
"""For each terminal, its reader and the part of the parse that the reader depends on."""
