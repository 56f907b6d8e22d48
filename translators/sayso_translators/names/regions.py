"""Sorts the facts that a query found into the scopes that they lie in."""

from bisect import bisect_left
from collections import defaultdict
from operator import itemgetter

from sayso_translators.names.captures import Fact, Findings
from sayso_translators.names.definitions import RECEIVERS, Chain, Definition, Region, either_parameters, generic, merged
from sayso_translators.names.symbol import Symbol

Facts = list[tuple[int, Fact]]
Roles = dict[str, list[Fact]]


def nested(found: Findings) -> Facts:
    """The facts that are left when each scope, the smallest first, has taken in those that lie within it."""
    facts = sorted(found.facts, key=itemgetter(0))
    for start, end, kind, owner in sorted(found.scopes, key=lambda scope: scope[1] - scope[0]):
        first, last = bisect_left(facts, start, key=itemgetter(0)), bisect_left(facts, end, key=itemgetter(0))
        region, outward = region_of(kind, start, end, facts[first:last], owner)
        facts[first:last] = [(start, fact) for fact in (*outward, Fact("region", region=region))]
        if region.is_class:
            found.members.update(Symbol(name, member.symbol.kind) for name, member in region.definitions.items())
    return facts


def region_of(kind: str, start: int, end: int, facts: Facts, owner: Fact | None = None) -> tuple[Region, list[Fact]]:
    """A region made of the facts within it, and the facts that it hands on to the region around it."""
    is_class = kind.startswith("class")
    roles: Roles = defaultdict(list)
    for _, fact in facts:
        roles[fact.role].append(fact)
    definitions = _definitions(kind, start, facts, owner.text if owner and is_class else "")
    for name in _texts(roles["property"]) if is_class else ():
        if found := definitions.get(name):
            definitions[name] = found._replace(symbol=found.symbol._replace(kind="variable", parameters=None))

    handed_on = () if is_class else ("attribute", "property", "returned" if kind == "block" else "")
    outward = [_outside(fact, offset - start, definitions) for offset, fact in facts if fact.role in handed_on]
    defined = owner.definition if owner else None
    if defined:
        defined = _completed_class(defined, roles) if is_class else _completed_function(defined, roles, definitions)
    region = Region(
        kind,
        definitions,
        owner=defined.symbol if defined else None,
        owner_offset=defined.offset if defined else 0,
        bases=_texts(roles["base"]),
        generics=_texts(roles["generic"]),
        wildcards=_texts(roles["wildcard"]),
        length=end - start,
        inner=tuple([(offset - start, fact.region) for offset, fact in facts if fact.region]),
    )
    if owner and defined:
        outward.append(owner._replace(definition=defined._replace(body=region if is_class else None)))
    return region, outward


def _definitions(kind: str, start: int, facts: Facts, class_name: str) -> dict[str, Definition]:
    definitions: dict[str, Definition] = {}
    passing = ("returned",) if kind.startswith("class") else ("returned", "attribute")
    for offset, (role, name, new, _) in facts:
        if new and role not in passing and not (role == "constructor" and name == class_name):
            name = new.symbol.name
            new = new._replace(offset=offset - start + new.offset)
            definitions[name] = merged(definitions[name], new) if name in definitions else new
    return definitions


def _outside(fact: Fact, offset: int, local_names: dict[str, Definition]) -> Fact:
    """A fact at some offset in a region, as seen from the region's start."""
    if (found := fact.definition) is None:
        return fact
    value = _without_locals(found.value, local_names)
    return fact._replace(definition=found._replace(value=value, offset=found.offset + offset))


def _texts(facts: list[Fact]) -> tuple[str, ...]:
    return tuple(fact.text for fact in facts)


def _completed_class(defined: Definition, roles: Roles) -> Definition:
    parameters = _texts(roles["parameter"]) or None
    for constructor in roles["constructor"]:
        if constructor.definition:
            parameters = either_parameters(parameters, constructor.definition.symbol.parameters)
    written = generic(defined.symbol.name, _texts(roles["generic"]))
    return defined._replace(symbol=defined.symbol._replace(type=written, parameters=parameters))


def _completed_function(defined: Definition, roles: Roles, local_names: dict[str, Definition]) -> Definition:
    parameters = tuple(name for name in _texts(roles["parameter"]) if name not in RECEIVERS)
    results = (_without_locals(fact.definition.value, local_names) for fact in roles["returned"] if fact.definition)
    return defined._replace(
        symbol=defined.symbol._replace(parameters=parameters), value=next(filter(None, results), ())
    )


def _without_locals(value: Chain, local_names: dict[str, Definition]) -> Chain:
    """A value in terms that still hold outside the region."""
    seen = set()
    while value and value[0] not in RECEIVERS and (local := local_names.get(value[0])):
        is_typed = local.symbol.type and local.symbol.kind != "function"
        head = () if value[0] in seen else (":" + local.symbol.type,) if is_typed else local.value
        seen.add(value[0])
        if not head and not any(step[0] == "@" for step in value):
            return ()
        value = (head or (":",)) + value[1:]
    return value
