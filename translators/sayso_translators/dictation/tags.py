"""What a rule's tags mean. Each adds a cost, changes the value that is being built, or rejects the reading."""

import re
from collections.abc import Callable

from sayso_translators.core.style import style_of
from sayso_translators.dictation.building import Building
from sayso_translators.dictation.code import CUT, NEVER, Code
from sayso_translators.dictation.fragment import HOLE, Part
from sayso_translators.grammar import Frame
from sayso_translators.names.symbol import Symbol
from sayso_translators.speech.spelling import parts_of, styled

_LITERALS = ("number", "string", "constant")
_SPREAD = {"comparison": 2.5, "identity": 2.5, "logic": 1.2}
_SPREAD_OF_SUM = {"call": 1.5, "index": 1.5, "number": -0.4}
_PREPOSITIONS = ("with", "of", "_at", "charat", "_to")
_BARE_DECLARATION = re.compile(r"[^=(]*[\w>\]] \*?\w+;")
_COUNTERS = ("i", "j", "k", "idx", "index")


Tag = Callable[[Building, str], float]
TAGS: dict[str, Tag] = {}


def tag(function: Tag) -> Tag:
    TAGS[function.__name__.strip("_")] = function
    return function


def _provided(condition: object) -> float:
    return 0.0 if condition else NEVER


TAGS |= {
    "shape": lambda b, shape: b.set(shape=shape),
    "kind": lambda b, kind: b.set(kind=kind),
    "is": lambda b, shape: _provided(b.values[0].shape == shape),
    "has": lambda b, word: _provided(word in b.values[0].text.split()),
    "lacks": lambda b, word: _provided(word not in b.values[0].text.split()),
    "inside": lambda b, node_type: _provided(b.here.innermost_body == node_type),
    "in_class": lambda b, _: _provided(b.here.among_members or _follows_class(b.outer)),
    "outside_class": lambda b, _: _provided(not b.here.among_members and not _follows_class(b.outer)),
    "after": lambda b, word: _provided(word in b.here.lines_above or word in _said_before(b.outer).text),
    "not_after": lambda b, word: _provided(word not in b.here.lines_above and word not in _said_before(b.outer).text),
    "in_body": lambda b, _: _provided(any(HOLE in part.text for part in b.code.before)),
    "verb": lambda b, _: _provided(b.here.sounds_like_function(b.values[-1])),
    "one_character": lambda b, _: _provided(len(b.values[0].text.lstrip("\\")) <= 1),
    "literal_items": lambda b, _: (
        _provided(b.values[0].items > 1 or b.values[0].shape in _LITERALS) + 1.5 * ("(" in b.values[0].text)
    ),
    "first_is_not_repeated": lambda b, _: _provided(not re.match(r"(self|cls)", b.values[1].text)),
    "not_class": lambda b, cost: float(cost) * bool(b.subject.symbol and b.subject.symbol.kind == "class"),
    "usual": lambda b, code: -0.6 * b.here.habits.has(code),
    "instead_of_dot": lambda b, sign: -0.5 if b.here.habits.prefers(b.values[0].text, sign, ".") else 3.0,
    "ends": lambda b, shape: _provided(b.values[-1].shape == shape),
    "once": lambda b, sign: b.set(text=b.code.text.replace(sign * 2, sign)),
    "loop": lambda b, _: _loop_cost(b.values[-2].text, b.values[-1]),
    "has_class": lambda b, _: _provided(b.here.scope.enclosing_class),
    "after_name": lambda b, _: -0.5 if re.fullmatch(r"\s*[\w.]+;?\s*", b.here.line_so_far) else NEVER,
    "same_words": lambda b, _: _provided(parts_of(b.values[0].text) == parts_of(b.values[1].text)),
    "awaits_arguments": lambda b, _: _provided(_awaits_arguments(b.values[-2])),
    "not_literal": lambda b, _: _provided(b.code.shape not in _LITERALS),
    "ends_in_name": lambda b, _: _provided(re.search(r"(?<![\w.])[^\W\d]\w*$", b.values[0].text)),
    "label": lambda b, _: _provided(b.here.habits.has(b.values[0].text + ":")),
    "stray": lambda b, _: b.set(kind="stray" if b.code.kind == "statement" else b.code.kind),
    "continues": lambda b, _: b.set(kind="continuation"),
    "spreads": lambda b, _: b.set(spread=1.2),
    "loose": lambda b, _: b.values[-1].spread,
    "typed": lambda b, _: b.set(symbol=b.values[0].symbol),
    "known": lambda b, _: b.set(symbol=b.here.scope.lookup(b.code.text), shape="constant"),
    "super": lambda b, _: b.set(symbol=b.here.scope.lookup("super"), shape="constant"),
    "last_word": lambda b, _: b.work_out(b.values[0].text.split()[-1]),
}


def _loop_cost(variable: str, iterable: Code) -> float:
    """One says "for price in prices", and hardly "for prices in prices" or, with nothing more, "for i in range"."""
    items = iterable.text
    if _awaits_arguments(iterable):
        return 12.0
    return 5.0 if variable == items else -2.5 if items.endswith((variable + "s", variable + "es")) else 0.0


def _awaits_arguments(value: Code) -> bool:
    """Whether it is the bare name of a function, or of a class that is used like one, that needs arguments."""
    is_bare = value.shape == "name" and value.text.isidentifier() and value.text.islower()
    return bool(is_bare and value.symbol and _required(value.symbol))


def _required(callee: Symbol) -> int:
    return sum(not name.startswith("*") and not name.endswith("=") for name in callee.parameters or ())


def _said_before(outer: Frame | None) -> Code:
    """The previous statement of this utterance."""
    while outer and not (outer.values and outer.state.name in ("statements", "members")):
        outer = outer.outer
    return outer.values[0] if outer else Code("")


def _follows_class(outer: Frame | None) -> bool:
    return _said_before(outer).kind == "class"


@tag
def sequence(b: Building, _: str) -> float:
    earlier, last = b.values[0], b.values[-1]
    b.code = last._replace(before=(*earlier.before, Part(earlier.kind, earlier.text)))
    return -earlier.owed


@tag
def unspoken_break(b: Building, _: str) -> float:
    """A body follows its header without a word more readily than a statement follows another."""
    costs = {"decorator": 0.3, "end": 0.3, "function": 4.0, "class": 4.0}
    if not b.subject.before and re.match(r"(break|continue)\b", b.subject.text):
        return NEVER
    if _BARE_DECLARATION.fullmatch(b.subject.text):
        return 7.5  # The next word is more likely part of the name that is being declared.
    return costs.get(b.subject.kind, 2.2 if HOLE in b.subject.text else 5.0)


@tag
def list_(b: Building, _: str) -> float:
    first, last = b.values[0], b.values[-1]
    return b.set(items=first.items + 1, spread=first.spread + last.spread)


@tag
def binary(b: Building, _: str) -> float:
    left, operator, right = b.values
    cost = 4.0 * (operator.shape == "identity" and right.shape in ("number", "string"))
    cost += 2.0 * (operator.shape == left.shape == "comparison")
    is_fallback = operator.shape == "logic" and right.shape in (*_LITERALS, "group")
    spread = 0.0 if is_fallback else _SPREAD.get(operator.shape, _SPREAD_OF_SUM.get(right.shape, 0.0))
    return b.set(cost, shape=operator.shape, spread=left.spread + spread)


@tag
def effective(b: Building, cost: str) -> float:
    """An expression that does nothing is an unlikely statement. What is cut short at a dot may yet be a call."""
    return 0.0 if b.code.shape in ("call", "update") or b.code.text.endswith("." + CUT) else float(cost)


@tag
def not_idle(b: Building, _: str) -> float:
    """Talk is full of sums and comparisons that do nothing. One of the file's names makes a sum possible code."""
    if b.code.shape not in ("number", "sum", "comparison", "identity", "logic"):
        return 0.0
    is_test = b.code.shape in ("comparison", "identity") or (b.code.shape == "logic" and "(" not in b.code.text)
    return _provided(b.here.mentions_own_name(b.code.text)) + 6.0 * is_test


@tag
def undeclared(b: Building, _: str) -> float:
    """A known class and a letter declare a variable, and are not one name: `Matcher m`."""
    parts = parts_of(b.code.text) if b.code.text.isidentifier() and not b.code.symbol else ()
    declares = len(parts) > 1 and len(parts[-1]) == 1 and b.here.scope.has_heard_of(styled(parts[:-1], "pascal"))
    return 4.0 * declares


@tag
def in_scope(b: Building, _: str) -> float:
    """Without "of", a name from elsewhere is more likely the rest of a member's name than its argument."""
    first = re.match(r"[^\W\d]\w*(?![\w\"'=])", b.values[-1].text)
    if not first or "." not in b.values[0].text or first[0] in b.here.document.language.keywords:
        return 0.0
    argument, symbol = b.values[-1], b.here.scope.lookup(first[0])
    if symbol:
        return 3.5 * (symbol.kind == "class" and first[0] == argument.text)
    return 3.5 * (argument.shape == "call" or b.here.scope.has_heard_of(first[0]))


@tag
def lower_case(b: Building, sign: str) -> float:
    """In a path, what stands before a slash or a dash has no capital, unless the file has it so."""
    last = re.split(r"\W", b.code.text.rpartition(sign)[0])[-1]
    return 5.0 * (last[:1].isupper() and not b.here.habits.has(f"/{last}{sign}"))


@tag
def package(b: Building, _: str) -> float:
    """The name of a package, `name` or `@scope/name`, is in lower case."""
    name = re.match(r"(@[^/]*/)?[^/]*", path := b.code.text)
    if not name or b.here.habits.has(name[0] + "/"):
        return 0.0
    return b.set(text=name[0].lower() + path[name.end() :])


@tag
def accessor(b: Building, _: str) -> float:
    """A spoken "get" starts a method's name, unless there are no parameters and the file has getters."""
    return _provided(b.values[1].text.startswith("()")) + (0.5 if b.here.habits.has_getters else 3.0)


@tag
def loop_variable(b: Building, _: str) -> float:
    """Whether "for" and a name, with nothing more, are the start of a loop and not "for sure"."""
    name, scope = b.values[0].text, b.here.scope
    return _provided("," in name or name in _COUNTERS or scope.is_own(name + "s") or scope.is_own(name + "es"))


@tag
def assignable(b: Building, _: str) -> float:
    target = b.values[0]
    if target.shape not in ("name", "index"):
        return NEVER
    return 3.0 if target.symbol and target.symbol.kind in ("class", "function") else 0.0


@tag
def callable_(b: Building, _: str) -> float:
    """An unknown function that sounds like a class is more likely that class: "list of string names"."""
    callee = b.subject
    is_unknown = callee.symbol is None and callee.text.isalpha() and callee.text.islower()
    return _calling_cost(callee) + 2.0 * bool(is_unknown and b.here.scope.suppliers(callee.text.capitalize()))


@tag
def surely_callable(b: Building, _: str) -> float:
    callee = b.subject
    if callee.text == "super":
        return 0.0
    if callee.shape != "name":
        return NEVER
    if callee.symbol and callee.symbol.kind == "function" and callee.text.lower().endswith(_PREPOSITIONS):
        return -2.3  # "starts with string a" has said its "with".
    if callee.symbol:
        return {"function": 0.0, "class": 3.0 * callee.text[0].isupper()}.get(callee.symbol.kind, NEVER)
    return 1.0 if b.here.sounds_like_function(callee) else 4.0


@tag
def indexable(b: Building, _: str) -> float:
    value = b.subject
    if value.shape in ("number", "constant"):
        return NEVER
    return {"function": 4.0, "module": 4.0}.get(value.symbol.kind, 0.0) if value.symbol else 0.3


@tag
def receiver(b: Building, _: str) -> float:
    value = b.subject
    if value.shape == "number":
        return NEVER
    is_open_string = value.shape == "string" and value.owed
    return 3.0 if is_open_string else 2.5 if value.text in _COUNTERS else _uncalled(b, value, 4.0)


@tag
def member(b: Building, _: str) -> float:
    """Constants are read from a class or a module more than from an object."""
    owner, name = b.values[0].symbol, b.values[-1].symbol
    odd = owner and name and (owner.kind, name.kind) == ("variable", "constant") and owner.name not in ("self", "cls")
    return b.set(1.5 * bool(odd), symbol=name, shape="name")


@tag
def uncalled(b: Building, cost: str) -> float:
    return _uncalled(b, b.code, float(cost))


@tag
def call(b: Building, _: str) -> float:
    callee = b.values[0]
    judged = len(b.values) > 1 and b.names[1] in ("callable", "unspoken_of")
    cost = _misfit(callee.symbol, b) + (0.0 if judged else _calling_cost(callee))
    return b.set(cost, symbol=callee.symbol and b.here.scope.result(callee.symbol), shape="call")


@tag
def implied_call(b: Building, _: str) -> float:
    """A function that was only named."""
    callee = b.values[0]
    if callee.shape != "name" or (callee.symbol and callee.symbol.kind not in ("function", "class")):
        return NEVER
    if b.here.is_never_called(callee):
        return call(b, "") + 3.0
    if callee.symbol:
        return call(b, "") + (0.5 if callee.symbol.kind == "function" else 4.5)
    return call(b, "") + (0.5 if b.here.sounds_like_function(callee) else 3.0)


@tag
def instance(b: Building, _: str) -> float:
    created = b.values[0]
    return b.set(_misfit(created.symbol, b) / 2, symbol=b.here.scope.value_of(created.text), shape="call")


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
    return -1.2 * (b.code.shape == "index") if _takes_types(b, b.code.text[len(owner.text)]) else 3.5


@tag
def type_count(b: Building, _: str) -> float:
    """A class whose type reads `Map<K, V>` wants two type arguments."""
    declared = b.values[0].symbol.type if b.values[0].symbol else ""
    return 0.0 if "<" not in declared else -0.5 if declared.count(",") + 1 == b.values[-1].items else 3.0


@tag
def diamond(b: Building, _: str) -> float:
    return b.work_out("<>" if _takes_types(b, "<") else "") + b.set(symbol=b.values[0].symbol)


@tag
def element_type(b: Building, unknown: str) -> float:
    items = b.values[-1].symbol
    element = items and b.here.scope.element(items, iterating=True)
    variables = re.findall(r"\b[A-Z]\b", element.type) if element else []
    # A library's own type variables mean nothing here: `Map.Entry<K, V>` of a map whose types are unknown.
    is_known = all(re.search(rf"[<,] ?{name}\b", b.here.document.text) for name in variables)
    return b.work_out(element.type if element and element.type and is_known else unknown)


@tag
def own_class(b: Building, _: str) -> float:
    owner = b.here.scope.enclosing_class
    if owner and owner.name == b.values[0].text:
        return -1.0
    return 6.0 + _provided(not owner or _follows_class(b.outer))


@tag
def enclosing_class(b: Building, _: str) -> float:
    owner = b.here.scope.enclosing_class
    return b.set(text=owner.name) if owner else NEVER


@tag
def previous_value(b: Building, _: str) -> float:
    """The dotted name before the cursor, which "dot …" goes on from."""
    scope = b.here.scope
    dotted = re.search(r"(?<![\w.])(\w+(?:\.\w+)*);?$", b.here.line_so_far)
    first, *rest = dotted[1].split(".") if dotted else [""]
    symbol = scope.lookup(first)
    for name in rest:
        members = symbol and scope.members(symbol)
        symbol = members.get(name) if members else None
    return b.set(symbol=symbol)


@tag
def quoted(b: Building, _: str) -> float:
    """Use the file's quotes, and keep the text from ending its string."""
    document = b.here.document
    quote = style_of(document).quote if style_of(document).quote in document.language.string_quotes else '"'
    prefix, _, rest = b.code.text.partition('"')
    inside = rest[:-1]
    if quote in inside:
        quote = next((other for other in document.language.string_quotes if other not in inside), quote)
    inside += "\\" * ((len(inside) - len(inside.rstrip("\\"))) % 2)
    return b.set(text=prefix + quote + inside.replace(quote, "\\" + quote) + quote)


@tag
def spaced(b: Building, _: str) -> float:
    """Words keep a space from the placeholders beside them."""
    text = b.values[0].text
    for value in b.values[1:]:
        touches = bool(re.search(r"\w[,:]?$", text) or (text.endswith("}") and value.text[:1].isalnum()))
        text += " " * touches + value.text
    return b.set(text=text)


def _calling_cost(callee: Code) -> float:
    if callee.shape != "name":
        return 0.0 if callee.text in ("super", "this") else NEVER if callee.shape in _LITERALS else 4.0
    if not callee.symbol:
        return 0.3
    return {"function": 0.0, "class": 0.0, "variable": 2.0}.get(callee.symbol.kind, 4.0)


def _uncalled(b: Building, value: Code, cost: float) -> float:
    """The cost of naming a function without calling it."""
    if value.shape != "name" or b.here.is_never_called(value):
        return 0.0
    if value.symbol:
        return cost if value.symbol.kind == "function" else 0.0
    return cost / 3 if b.here.sounds_like_function(value) else 0.0


def _misfit(callee: Symbol | None, b: Building) -> float:
    """The cost of a call with the wrong number of arguments."""
    arguments = b.values[-1] if b.names[-1].endswith("arguments") else Code("", items=0)
    if not callee or callee.parameters is None or "*" in arguments.text:
        return 0.0
    most = NEVER if any(name.startswith("*") for name in callee.parameters) else len(callee.parameters)
    return 0.0 if _required(callee) <= arguments.items <= most else 3.0


def _takes_types(b: Building, bracket: str) -> bool:
    owner = b.values[0]
    if owner.symbol and owner.symbol.kind == "class" and bracket in owner.symbol.type:
        return True
    is_value = owner.text.rpartition(".")[2][:1].islower() and not (owner.symbol and owner.symbol.kind == "class")
    return not is_value and b.here.habits.has(owner.text + bracket)
