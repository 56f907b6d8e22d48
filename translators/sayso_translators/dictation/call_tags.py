"""The tags that weigh what is done with a value: calling it, indexing it, looping over it, or reading its member."""

import re

from sayso_translators.dictation.building import Building
from sayso_translators.dictation.code import NEVER, Code
from sayso_translators.dictation.tags import COUNTERS, LITERALS, cost, given, provided, tag
from sayso_translators.names.symbol import Symbol
from sayso_translators.speech.wording import word_list

_PREPOSITIONS = tuple(word_list("words.prepositions_in_names"))
_CHAIN_OF_CALLS = re.compile(r"^[ \t]*[\w.]+\(.*\);?\s*\Z", re.MULTILINE)


@tag
def loop(b: Building, _: str) -> float:
    """One says "for price in prices", and hardly "for prices in prices" or, with nothing more, "for i in range"."""
    variable, iterable = b.values[-2].text, b.values[-1]
    items = iterable.text
    if _awaits_arguments(iterable):
        return cost("loop_over_function")
    return (
        cost("loop_over_itself")
        if variable == items
        else cost("loop_over_plural") * items.endswith((variable + "s", variable + "es"))
    )


@tag
def awaits_arguments(b: Building, _: str) -> float:
    return provided(_awaits_arguments(b.values[-2]))


def _awaits_arguments(value: Code) -> bool:
    """Whether it is the bare name of a function, or of a class that is used like one, that needs arguments."""
    is_bare = value.shape == "name" and value.text.isidentifier() and value.text.islower()
    return bool(is_bare and value.symbol and _required(value.symbol))


def _required(callee: Symbol) -> int:
    return sum(not name.startswith("*") and not name.endswith("=") for name in callee.parameters or ())


@tag
def in_scope(b: Building, _: str) -> float:
    """Without "of", a name from elsewhere is more likely the rest of a member's name than its argument."""
    first = re.match(r"[^\W\d]\w*(?![\w\"'=])", b.values[-1].text)
    if not first or "." not in b.values[0].text or first[0] in b.here.document.language.keywords:
        return 0
    argument, symbol = b.values[-1], b.here.scope.lookup(first[0])
    if symbol:
        return cost("argument_from_afar") * (symbol.kind == "class" and first[0] == argument.text)
    return cost("argument_from_afar") * (argument.shape == "call" or b.here.scope.has_heard_of(first[0]))


@tag
def callable_(b: Building, _: str) -> float:
    """An unknown function that sounds like a class is more likely that class: "list of string names"."""
    callee = b.subject
    is_unknown = callee.symbol is None and callee.text.isalpha() and callee.text.islower()
    return calling_cost(callee) + cost("function_like_class") * bool(
        is_unknown and b.here.scope.suppliers(callee.text.capitalize())
    )


@tag
def surely_callable(b: Building, _: str) -> float:
    callee = b.subject
    if callee.text == "super":
        return 0
    if callee.shape != "name":
        return NEVER
    if callee.symbol and callee.symbol.kind == "function" and callee.text.lower().endswith(_PREPOSITIONS):
        return cost("bare_call_with_preposition")  # "starts with string a" has said its "with".
    return _unannounced_call(b, callee, "bare")


def _unannounced_call(b: Building, callee: Code, how: str) -> float:
    """An imported name may be known only as a variable, so the file's own calls of it count too."""
    kind: str = callee.symbol.kind if callee.symbol else "unknown"
    if kind in ("constant", "module"):
        return NEVER
    if kind in ("unknown", "variable") and b.here.sounds_like_function(callee):
        kind = "verb"
    elif kind == "class" and callee.text.islower():
        kind = "function" if how == "bare" else kind
    is_called = b.here.habits.has(callee.text.rpartition(".")[2] + "(")
    return cost(f"{how}_call_of_{kind}") + cost(f"{how}_call_like_the_file") * is_called


@tag
def indexable(b: Building, _: str) -> float:
    value = b.subject
    if value.shape in ("number", "constant"):
        return NEVER
    return (
        cost("indexes_function") * (value.symbol.kind in ("function", "module"))
        if value.symbol
        else cost("indexes_unknown")
    )


@tag
def receiver(b: Building, _: str) -> float:
    value = b.subject
    if value.shape == "number":
        return NEVER
    is_open_string = value.shape == "string" and value.owed
    return (
        cost("member_of_open_string")
        if is_open_string
        else cost("member_of_counter")
        if value.text in COUNTERS
        else _uncalled(b, value, cost("member_of_function"))
    )


@tag
def member(b: Building, _: str) -> float:
    """Constants are read from a class or a module more than from an object."""
    owner, name = b.values[0].symbol, b.values[-1].symbol
    odd = owner and name and (owner.kind, name.kind) == ("variable", "constant") and owner.name not in ("self", "cls")
    is_action = name and name.kind == "constant" and not name.type and b.here.sounds_like_function(b.values[-1])
    doubt = cost("constant_of_object") * bool(odd) + cost("constant_like_function") * bool(is_action)
    return b.set(doubt, symbol=name, shape="name")


@tag
def uncalled(b: Building, start: str) -> float:
    return _uncalled(b, b.code, given("uncalled", start))


@tag
def after_call(b: Building, _: str) -> float:
    """Where statements have a terminator, a chain of calls that is a whole statement goes on with a call."""
    document = b.here.document
    before = document.text[max(document.cursor - 200, 0) : document.cursor]
    is_idle = b.code.shape == "name" and document.language.terminator and _CHAIN_OF_CALLS.search(before)
    return cost("chain_ends_idle") * bool(is_idle)


@tag
def call(b: Building, _: str) -> float:
    callee = b.values[0]
    judged = len(b.values) > 1 and b.names[1] in ("callable", "unspoken_of")
    doubt = misfit(callee.symbol, _arguments(b)) + (0 if judged else calling_cost(callee))
    return b.set(doubt, symbol=callee.symbol and b.here.scope.result(callee.symbol), shape="call")


@tag
def implied_call(b: Building, _: str) -> float:
    """A function that was only named."""
    callee = b.values[0]
    if callee.shape != "name":
        return NEVER
    doubt = cost("implied_call_of_field") * b.here.is_never_called(callee) + _unannounced_call(b, callee, "implied")
    return doubt if doubt == NEVER else doubt + call(b, "")


@tag
def instance(b: Building, _: str) -> float:
    created = b.values[0]
    return b.set(misfit(created.symbol, _arguments(b)) / 2, symbol=b.here.scope.value_of(created.text), shape="call")


@tag
def index(b: Building, _: str) -> float:
    value = b.values[0].symbol
    return b.set(symbol=value and b.here.scope.element(value), shape="index")


@tag
def generic(b: Building, _: str) -> float:
    """Type arguments need a type that takes them."""
    owner = b.values[0]
    if owner.shape != "name" or (owner.symbol and owner.symbol.kind == "function"):
        return NEVER
    return (
        cost("generic_as_index") * (b.code.shape == "index")
        if takes_types(b, b.code.text[len(owner.text)])
        else cost("not_generic")
    )


def calling_cost(callee: Code) -> float:
    if callee.shape != "name":
        return (
            0 if callee.text in ("super", "this") else NEVER if callee.shape in LITERALS else cost("calls_expression")
        )
    if not callee.symbol:
        return cost("calls_unknown")
    return cost(f"calls_{callee.symbol.kind}")


def _uncalled(b: Building, value: Code, of_function: float) -> float:
    """The cost of naming a function without calling it."""
    if value.shape != "name" or b.here.is_never_called(value):
        return 0
    if value.symbol:
        return of_function if value.symbol.kind == "function" else 0
    return of_function / 3 if b.here.sounds_like_function(value) else 0


def _arguments(b: Building) -> Code:
    return b.values[-1] if b.names[-1].endswith("arguments") else Code("", items=0)


def misfit(callee: Symbol | None, arguments: Code) -> float:
    """The cost of a call with the wrong number of arguments."""
    if not callee or callee.parameters is None or "*" in arguments.text:
        return 0
    most = NEVER if any(name.startswith("*") for name in callee.parameters) else len(callee.parameters)
    return cost("right_argument_count" if _required(callee) <= arguments.items <= most else "wrong_argument_count")


def takes_types(b: Building, bracket: str) -> bool:
    owner = b.values[0]
    if owner.symbol and owner.symbol.kind == "class" and bracket in owner.symbol.type:
        return True
    is_value = owner.text.rpartition(".")[2][:1].islower() and not (owner.symbol and owner.symbol.kind == "class")
    return not is_value and b.here.habits.has(owner.text + bracket)
