"""The tags of described code, whose parts come in any order. A number after a tag says which value it is about."""

import re

from sayso_translators.dictation.building import WORKED_OUT, Building
from sayso_translators.dictation.call_tags import calling_cost, misfit
from sayso_translators.dictation.code import NEVER, Code
from sayso_translators.dictation.tags import cost, provided, tag
from sayso_translators.names.symbol import Symbol
from sayso_translators.names.table import NameTable, letters_of
from sayso_translators.speech.spelling import parts_of, styled


def _value(b: Building, number: str) -> Code:
    return b.values[int(number) - 1]


def _namesake(name: str, table: NameTable) -> Symbol | None:
    """A name that was said before its owner may be spelled otherwise there."""
    return table.get(name) or next(iter(table.spelled(letters_of(name))), None)


def _respell(b: Building, old: str, new: str) -> None:
    if old != new and (places := list(re.finditer(rf"(?<!\w){re.escape(old)}(?!\w)", b.code.text))):
        b.set(text=b.code.text[: places[-1].start()] + new + b.code.text[places[-1].end() :])


@tag
def of(b: Building, places: str) -> float:
    """The first value that is named is a member of the second."""
    name, owner = (_value(b, number) for number in places.split("/"))
    if owner.shape == "number":
        return NEVER
    members = b.here.scope.members(owner.symbol) if owner.symbol else None
    symbol = _namesake(name.text, members) if members else None
    _respell(b, name.text, symbol.name if symbol else name.text)
    if symbol:
        return b.set(cost("described_member"), symbol=symbol, shape="name")
    doubt = cost("described_stranger" if members else "described_owner_unknown")
    doubt += cost("described_member_in_scope") * bool(b.here.scope.lookup(name.text))
    return b.set(doubt, symbol=name.symbol, shape="name")


@tag
def symbol_of(b: Building, number: str) -> float:
    value = _value(b, number)
    return b.set(calling_cost(value), symbol=value.symbol)


@tag
def invoked(b: Building, number: str) -> float:
    """The symbol so far is called, with a value as its arguments, or with none for 0."""
    callee, arguments = b.code.symbol, _value(b, number) if number != "0" else Code("", items=0)
    doubt = misfit(callee, arguments) + cost("invokes_field") * bool(callee and callee.kind in ("variable", "constant"))
    return b.set(doubt, symbol=callee and b.here.scope.result(callee), shape="call")


@tag
def element_of(b: Building, number: str) -> float:
    value = _value(b, number)
    return b.set(
        provided(value.shape != "number"), symbol=value.symbol and b.here.scope.element(value.symbol), shape="index"
    )


@tag
def chained(b: Building, _: str) -> float:
    """Only a name, a call or an index can be gone on from with no brackets around it."""
    return provided(b.values[0].shape in ("name", "call", "index"))


@tag
def type_of(b: Building, number: str) -> float:
    """Where the language declares a variable with its type, the value supplies it."""
    value = _value(b, number)
    if WORKED_OUT not in b.code.text:
        return 0
    created = re.match(r"new ([\w.]+)[(<]", value.text)
    known = created[1] if created else value.symbol.type if value.symbol and value.symbol.kind != "class" else ""
    return b.work_out(known) if known and (created or not re.search(r"\b[A-Z]\b", known)) else NEVER


@tag
def type_in(b: Building, number: str) -> float:
    """The same for the variable of a loop."""
    items = _value(b, number).symbol
    if not b.code.text.startswith(f"for ({WORKED_OUT} "):
        return 0
    element = items and b.here.scope.element(items, iterating=True)
    is_known = bool(element and element.type and not re.search(r"\b[A-Z]\b", element.type))
    return b.set(
        cost("loop_of_unknown_type") * (not is_known),
        text=b.code.text.replace(WORKED_OUT, element.type if element and is_known else "var", 1),
    )


@tag
def singular(b: Building, _: str) -> float:
    """A loop whose variable was not said names it after what it runs over."""
    *first, last = parts_of(re.split(r"\W", b.values[0].text)[-1]) or ("",)
    one = last[:-3] + "y" if last.endswith("ies") else re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|(?<!s)s$", "", last)
    name = styled([*first, one], b.here.habits.style_for("variable"))
    return b.work_out(name) + provided(one != last and name not in b.here.document.language.keywords)


@tag
def kept_as_own(b: Building, _: str) -> float:
    """Stored on the object under its own name, or that of the member which sounds the same."""
    name, scope = b.values[0].text, b.here.scope
    owner = scope.enclosing_class
    members = scope.members(scope.value_of(owner.type)) if owner else None
    symbol = _namesake(name, members) if members else None
    return b.work_out(symbol.name if symbol else name) + provided(owner)


@tag
def in_module(b: Building, places: str) -> float:
    """Names that were said before their module are spelled as it spells them."""
    names, module = (_value(b, number) for number in places.split("/"))
    contents = b.here.scope.importable(module.text.strip("\"'"))
    total: float = 0
    for name in names.text.split(", "):
        if symbol := _namesake(name, contents):
            _respell(b, name, symbol.name)
            total += cost("found_in_module")
    return total


@tag
def constant_here(b: Building, _: str) -> float:
    """A new name takes capitals where the last assignment at the same depth has them."""
    document = b.here.document
    above = document.text[max(document.cursor - 1500, 0) : document.cursor]
    margin = document.indentation_at(document.cursor)
    names = re.findall(rf"^{margin}(?:export |const )*(\w+)(?:: [^=\n]+)? = ", above, re.MULTILINE)
    if names and names[-1].isupper():
        return cost("constant_among_constants")
    return cost("constant_at_top") if not margin else cost("constant_in_class") if b.here.among_members else NEVER


@tag
def itself(b: Building, _: str) -> float:
    """What the statement assigns to: "set name to itself plus one"."""
    outer = b.outer
    while outer and not (outer.values and outer.state.captured[0] in ("assignee", "assignees")):
        outer = outer.outer
    return b.set(text=outer.values[0].text, symbol=outer.values[0].symbol, shape="name") if outer else NEVER
