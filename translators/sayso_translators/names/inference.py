"""Works out types and members from declarations and simple values."""

from collections.abc import Iterator

from sayso_translators.names.definitions import CALL, EACH, INDEX, RECEIVERS, Chain, dotted, qualified_name
from sayso_translators.names.namespaces import Namespace, Namespaces
from sayso_translators.names.symbol import Symbol
from sayso_translators.names.type_text import ARRAY, names_in, parsed_type, substituted, without_wildcard

MOST_ANCESTORS = 40
DEEPEST_INFERENCE = 20

Bindings = dict[str, str]


class Inference:
    """Answers for one cursor. A symbol with no origin is understood as it would be at that cursor."""

    def __init__(self, namespaces: Namespaces, here: Namespace) -> None:
        self._namespaces, self._here = namespaces, here
        self._catalog, self._library = namespaces.catalog, namespaces.catalog.library
        self._own_classes = {space.name: space for space in here.outwards() if space.name}
        self._members: dict[tuple[Namespace, tuple[str, ...]], dict[str, Symbol]] = {}
        self._lineages: dict[Namespace, list[tuple[Namespace, Bindings]]] = {}
        self._inferring: set[tuple[str, str]] = set()

    def lookup(self, name: str, start: Namespace) -> Symbol | None:
        """What a name means in a namespace, before any type is inferred."""
        if name in (*RECEIVERS, "super") and (owner := enclosing(start, "class")):
            return self._receiver(name, owner)
        for space in start.outwards():
            if space.region.kind == "class" and space is not start:
                continue
            symbol = self._namespaces.defined(space, name)
            if symbol is None and space.region.kind == "class.open":
                symbol = self.members_of(space).get(name)
            if symbol:
                return symbol
        return next((names[name] for names in self.implicit(start) if name in names), None)

    def implicit(self, space: Namespace) -> Iterator[dict[str, Symbol]]:
        """The names that need no import: those of the same package, then the built-in ones."""
        if self._library.declares_packages and space.package is not None:
            yield self._namespaces.contents(space.package, submodules=False)
        if self._library.prelude:
            yield self._namespaces.contents(self._library.prelude, submodules=False)

    def typed(self, symbol: Symbol) -> Symbol:
        """The symbol with the type that its value has, if it declares none."""
        if symbol.name in RECEIVERS and not symbol.type and (owner := enclosing(self._here, "class")):
            return self._receiver(symbol.name, owner)
        key = symbol.origin, symbol.name
        if symbol.type or key in self._inferring or len(self._inferring) > DEEPEST_INFERENCE:
            return symbol
        for space in self.context(symbol.origin).outwards():
            if found := space.region.definitions.get(symbol.name):
                self._inferring.add(key)
                value = self.evaluate(found.value, space)
                self._inferring.remove(key)
                if value is None or value.kind == "function":
                    break
                return symbol._replace(type=value.type, origin=value.origin)
        return symbol

    def members(self, symbol: Symbol) -> dict[str, Symbol] | None:
        if symbol.kind == "function":
            return None
        if symbol.kind == "module":
            return (symbol.type and self._namespaces.contents(symbol.type)) or None
        symbol = self.typed(symbol)
        space = self._class_of(symbol)
        if space and space.region.kind == "module":
            return self._namespaces.contents(space.name)
        return self.members_of(space, self._arguments(symbol.type, self.context(symbol.origin))) if space else None

    def members_of(self, space: Namespace, arguments: tuple[str, ...] = ()) -> dict[str, Symbol]:
        """The members of a class and its ancestors, with type arguments filled in."""
        if (space, arguments) not in self._members:
            self._members[space, arguments] = {}
            given = dict(zip(space.region.generics, map(without_wildcard, arguments), strict=False))
            members: dict[str, Symbol] = {}
            for ancestor, bindings in reversed(self._lineage(space)):
                filled = {name: substituted(text, given) for name, text in bindings.items()}
                members |= self._declared_members(ancestor, given if ancestor is space else filled)
            self._members[space, arguments] = members
        return self._members[space, arguments]

    def may_have_more_members(self, symbol: Symbol) -> bool:
        space = self._class_of(self.typed(symbol))
        if space is None:
            return False
        bases = ((base, ancestor) for ancestor, _ in self._lineage(space) for base in ancestor.region.bases)
        return self._library.catch_all in self.members_of(space) or not all(self._base(*pair) for pair in bases)

    def result(self, symbol: Symbol) -> Symbol | None:
        if symbol.name == "super":
            return self.lookup(symbol.name, self._here)
        if symbol.kind == "class":
            return Symbol("", type=qualified_name(symbol) or symbol.name, origin=symbol.origin)
        symbol = self.typed(symbol)
        known = symbol.kind == "function" and parsed_type(symbol.type).name
        return Symbol("", type=symbol.type, origin=symbol.origin) if known else None

    def element(self, symbol: Symbol, step: str) -> Symbol | None:
        """What a step of indexing, iterating or unpacking gives."""
        if symbol.kind == "class":
            return symbol
        symbol = self.typed(symbol)
        name, arguments = parsed_type(symbol.type)
        short = name.rpartition(".")[2]
        if short in self._library.elements:
            return Symbol("", type=self._library.elements[short].format(*arguments, "Any"), origin=symbol.origin)
        if not arguments and (space := self._class_of(symbol)):
            inherited = (parsed_type(base).arguments for base in space.region.bases)
            arguments, symbol = next(filter(None, inherited), ()), symbol._replace(origin=space.name)
        if short.lower() == "tuple":
            place = int(step[1:]) if step[0] == "#" and "..." not in arguments else 0
            arguments = arguments[place : place + 1]
        if not arguments:
            return None
        return Symbol("", type=without_wildcard(arguments[-1 if step == INDEX else 0]), origin=symbol.origin)

    def evaluate(self, chain: Chain, space: Namespace) -> Symbol | None:
        if not chain:
            return None
        head = chain[0]
        value = Symbol("", type=head[1:], origin=space.name) if head[0] == ":" else self.lookup(head, space)
        if value is None and chain[1:2] == (CALL,) and head[0].isupper():
            value = Symbol(head, "class", head)
        for step in chain[1:]:
            if step[0] == "@":
                item = self.typed(value) if value else Symbol("")
                value = Symbol("", type=step[1:] + (f"[{item.type}]" if item.type else ""), origin=item.origin)
            elif value is None:
                continue
            elif step == CALL:
                value = self.result(value)
            elif step in (INDEX, EACH) or step[0] == "#":
                value = self.element(value, step)
            else:
                value = (self.members(value) or {}).get(step[1:])
        return self.typed(value) if value else None

    def _receiver(self, name: str, owner: Namespace) -> Symbol:
        if name == "super":
            return Symbol(name, type=(*owner.region.bases, self._library.root_class)[0], origin=owner.name)
        key = owner.name or name
        self._own_classes[key] = owner
        return Symbol(name, "class" if name == "cls" else "variable", key, origin=owner.name)

    def _declared_members(self, space: Namespace, bindings: Bindings) -> dict[str, Symbol]:
        symbols = space.symbols()
        if not self._is_in_document(space):
            symbols = {name: symbol for name, symbol in symbols.items() if not space.region.definitions[name].private}
        if space.region.generics:
            symbols = {
                name: symbol._replace(type=substituted(symbol.type, bindings)) if symbol.type else symbol
                for name, symbol in symbols.items()
                if name not in space.region.generics
            }
        return symbols

    def _lineage(self, space: Namespace) -> list[tuple[Namespace, Bindings]]:
        """A class and its ancestors, nearest first, each with its type arguments in terms of the class's own."""
        if space not in self._lineages:
            lineage = self._lineages[space] = [(space, {})]
            for child, bindings in lineage:
                for text in child.region.bases:
                    base = self._base(text, child)
                    if base and len(lineage) < MOST_ANCESTORS and all(base.region is not s.region for s, _ in lineage):
                        arguments = (substituted(argument, bindings) for argument in self._arguments(text, child))
                        lineage.append((base, dict(zip(base.region.generics, arguments, strict=False))))
            if self._library.root_class:
                lineage += [(root, {}) for root in self._namespaces.named(self._library.root_class)]
        return self._lineages[space]

    def _arguments(self, text: str, context: Namespace) -> tuple[str, ...]:
        """A type's arguments, with each class that only another file knows by that name written in full."""
        arguments = parsed_type(text).arguments
        if not arguments or context.package is None or self._is_in_document(context):
            return arguments
        foreign = (name for name in names_in(" ".join(arguments)) if self.lookup(name, self._here) is None)
        in_full = {name: space.name for name in foreign if (space := self._class_named(name, context))}
        return tuple(substituted(argument, in_full) for argument in arguments)

    def _is_in_document(self, space: Namespace) -> bool:
        return self._namespaces.document in space.outwards()

    def _base(self, text: str, child: Namespace) -> Namespace | None:
        name = parsed_type(text).name
        around = child.parent or next(iter(self._namespaces.named(child.name.rpartition(".")[0])), child)
        return self._class_named(name, around) or (self._unimported(name) if child.package is None else None)

    def _class_of(self, symbol: Symbol) -> Namespace | None:
        name = parsed_type(symbol.type).name
        if symbol.kind == "class":
            return self._qualified(name or symbol.name) or self._unimported(name or symbol.name)
        if symbol.name in RECEIVERS and name in self._own_classes:
            return self._own_classes[name]
        context = self.context(symbol.origin)
        if name == "Self":
            return enclosing(context, "class")
        found = self._class_named(name, context) or self._class_named(name, self._here)
        return found or self._unimported(name)

    def _class_named(self, name: str, context: Namespace) -> Namespace | None:
        """The class that a possibly dotted name means in a namespace."""
        if not name or name == ARRAY:
            return next(iter(self._namespaces.named(name)), None) if name else None
        first, _, rest = name.partition(".")
        symbol = self.lookup(first, context)
        if symbol is None and context.package is None:
            symbol = self._namespaces.symbol(dotted(context.name.rpartition(".")[0], first))
        meant = dotted(qualified_name(symbol), rest) if symbol and symbol.kind in ("class", "module") else ""
        if found := self._qualified(meant):
            return found
        return self._qualified(name) if rest else None

    def _qualified(self, name: str) -> Namespace | None:
        """A class by the name in its symbol's type: from within the document, or else absolute."""
        if name in self._own_classes:
            return self._own_classes[name]
        first, *rest = name.split(".")
        for space in self._here.outwards():
            if (found := space.region.definitions.get(first)) and found.body:
                space = space.inside(found.body)
                for part in rest:
                    if not ((found := space.region.definitions.get(part)) and found.body):
                        return None
                    space = space.inside(found.body)
                return self._own_classes.setdefault(name, space)
        return next(iter(self._namespaces.named(self._library.aliases.get(name, name))), None) if name else None

    def _unimported(self, name: str) -> Namespace | None:
        symbols = (*self._catalog.workspace.names.candidates(name), self._catalog.well_known.get(name))
        names = [dotted(symbol.origin, name) for symbol in symbols if symbol and symbol.kind == "class"]
        if name in self._namespaces.contents(self._library.prelude, submodules=False):
            names.insert(0, dotted(self._library.prelude, name))
        return next(filter(None, map(self._qualified, names)), None)

    def context(self, origin: str) -> Namespace:
        """The namespace in which to understand a symbol with this origin."""
        return (self._qualified(origin) if origin else None) or self._here


def enclosing(space: Namespace, kind: str) -> Namespace | None:
    return next((outer for outer in space.outwards() if outer.region.kind.startswith(kind)), None)
