"""What a rule's tags mean. Each adds a cost, changes the value that is being built, or rejects the reading."""

import re
from collections.abc import Callable
from functools import lru_cache

from sayso_translators.core.brackets import flattened
from sayso_translators.core.registry import language_ids, language_named
from sayso_translators.core.style import style_of
from sayso_translators.dictation.building import Building
from sayso_translators.dictation.code import CUT, NEVER, Code
from sayso_translators.dictation.fragment import HOLE, Part
from sayso_translators.grammar import Frame
from sayso_translators.scoring.weights import weight, weight_of
from sayso_translators.speech.spelling import parts_of, styled
from sayso_translators.speech.wording import word_list

LITERALS = ("number", "string", "constant")
_BARE_DECLARATION = re.compile(r"[^=(]*[\w>\]] \*?\w+;")
_NAMED_OR_STARRED = re.compile(r"\w+=(?!=)|\*")
COUNTERS = word_list("words.counters")


Tag = Callable[[Building, str], float]


class _Tags(dict[str, Tag]):
    def __missing__(self, name: str) -> Tag:
        """Any grammar may use another language's tag, which is entered when that language loads."""
        for language in language_ids():
            language_named(language)
        if name not in self:
            raise KeyError(name)
        return self[name]


TAGS = _Tags()


def tag(function: Tag) -> Tag:
    TAGS[function.__name__.strip("_")] = function
    return function


def provided(condition: object) -> float:
    return 0 if condition else NEVER


@lru_cache(maxsize=256)
def cost(feature: str) -> float:
    return weight(f"code.{feature}")


def given(name: str, start: str) -> float:
    """A cost that the grammar writes after a tag, which the fit starts from."""
    return weight_of("tag", f"{name} {start}", float(start))


TAGS |= {
    "shape": lambda b, shape: b.set(shape=shape),
    "kind": lambda b, kind: b.set(kind=kind),
    "is": lambda b, shape: provided(b.values[0].shape == shape),
    "has": lambda b, word: provided(word in b.values[0].text.split()),
    "lacks": lambda b, word: provided(word not in b.values[0].text.split()),
    "inside": lambda b, node_type: provided(b.here.innermost_body == node_type),
    "in_class": lambda b, _: provided(b.here.among_members or _follows_class(b.outer)),
    "outside_class": lambda b, _: provided(not b.here.among_members and not _follows_class(b.outer)),
    "after": lambda b, word: provided(word in b.here.lines_above or word in _said_before(b.outer).text),
    "not_after": lambda b, word: provided(word not in b.here.lines_above and word not in _said_before(b.outer).text),
    "in_body": lambda b, _: provided(any(HOLE in part.text for part in b.code.before)),
    "verb": lambda b, _: provided(b.here.sounds_like_function(b.values[-1])),
    "one_character": lambda b, _: provided(len(b.values[0].text.lstrip("\\")) <= 1),
    "literal_items": lambda b, _: (
        provided(b.values[0].items > 1 or b.values[0].shape in LITERALS)
        + cost("call_in_list") * ("(" in b.values[0].text)
    ),
    "not_class": lambda b, start: (
        given("not_class", start) * bool(b.subject.symbol and b.subject.symbol.kind == "class")
    ),
    "usual": lambda b, code: cost("usual_sign") * b.here.habits.has(code),
    "instead_of_dot": lambda b, sign: cost(
        "usual_accessor" if b.here.habits.prefers(b.values[0].text, sign, ".") else "unusual_accessor"
    ),
    "ends": lambda b, shape: provided(b.values[-1].shape == shape),
    "once": lambda b, sign: b.set(text=b.code.text.replace(sign * 2, sign)),
    "has_class": lambda b, _: provided(b.here.scope.enclosing_class),
    "after_name": lambda b, _: cost("after_name") if re.fullmatch(r"\s*[\w.]+;?\s*", b.here.line_so_far) else NEVER,
    "same_words": lambda b, _: provided(_is_said_alike(b.values[0].text, b.values[1].text)),
    "function": lambda b, _: provided(b.values[0].symbol and b.values[0].symbol.kind == "function"),
    "unindented": lambda b, _: provided(not b.here.document.indentation_at(b.here.document.cursor)),
    "encloses_parameters": lambda b, _: provided(b.here.habits.encloses_lone_parameters),
    "literal": lambda b, place: provided(b.values[int(place) - 1].shape in LITERALS),
    "like_the_files_ifs": lambda b, _: cost("usual_bare_if") * b.here.habits.has_bare_ifs,
    "not_literal": lambda b, _: provided(b.code.shape not in LITERALS),
    "ends_in_name": lambda b, _: provided(re.search(r"(?<![\w.])[^\W\d]\w*$", b.values[0].text)),
    "label": lambda b, _: provided(b.here.habits.has(b.values[0].text + ":")),
    "stray": lambda b, _: b.set(kind="stray" if b.code.kind == "statement" else b.code.kind),
    "continues": lambda b, _: b.set(kind="continuation"),
    "spreads": lambda b, _: b.set(spread=cost("spread_comprehension")),
    "loose": lambda b, _: b.values[-1].spread,
    "typed": lambda b, _: b.set(symbol=b.values[0].symbol),
    "known": lambda b, _: b.set(symbol=b.here.scope.lookup(b.code.text), shape="constant"),
    "not_own": lambda b, _: provided(not b.here.scope.is_own(b.values[0].text)),
    "super": lambda b, _: b.set(symbol=b.here.scope.lookup("super"), shape="constant"),
    "last_word": lambda b, _: b.work_out(b.values[0].text.split()[-1]),
}


def _is_said_alike(first: str, second: str) -> bool:
    return parts_of(first) == parts_of(second) and first.startswith("_") == second.startswith("_")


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
    if not b.subject.before and re.match(r"(break|continue)\b", b.subject.text):
        return NEVER
    if _BARE_DECLARATION.fullmatch(b.subject.text):
        return cost("break_after_declaration")  # The next word is more likely part of the name that is being declared.
    if b.subject.kind in ("decorator", "end"):
        return cost("break_after_mark")
    is_definition = b.subject.kind in ("function", "class")
    return cost(
        "break_after_definition" if is_definition else "break_after_header" if HOLE in b.subject.text else "break"
    )


@tag
def list_(b: Building, _: str) -> float:
    first, last = b.values[0], b.values[-1]
    is_misplaced = not _NAMED_OR_STARRED.match(last.text) and _has_named_item(first)
    return b.set(cost("plain_after_named") * is_misplaced, items=first.items + 1, spread=first.spread + last.spread)


def _has_named_item(items: Code) -> bool:
    return "=" in items.text and bool(re.search(r"(?:^|, )\w+=(?!=)", flattened(items.text)))


@tag
def binary(b: Building, _: str) -> float:
    left, operator, right = b.values
    doubt = cost("identity_with_literal") * (operator.shape == "identity" and right.shape in ("number", "string"))
    doubt += cost("chained_comparison") * (operator.shape == left.shape == "comparison")
    if operator.shape == "logic":
        spread = 0 if right.shape in (*LITERALS, "group") else cost("spread_logic")
    elif operator.shape in ("comparison", "identity"):
        spread = cost("spread_comparison")
    else:
        spread = cost("spread_sum_of_calls") * (right.shape in ("call", "index"))
        spread += cost("spread_sum_with_number") * (right.shape == "number")
    doubt += weight_of("operands", f"{left.shape} {operator.text} {right.shape}")
    return b.set(doubt, shape=operator.shape, spread=left.spread + spread)


@tag
def effective(b: Building, start: str) -> float:
    """An expression that does nothing is an unlikely statement. What is cut short at a dot may yet be a call."""
    return 0 if b.code.shape in ("call", "update") or b.code.text.endswith("." + CUT) else given("effective", start)


@tag
def not_idle(b: Building, _: str) -> float:
    """Talk is full of sums and comparisons that do nothing. One of the file's names makes a sum possible code."""
    if b.code.shape not in ("number", "sum", "comparison", "identity", "logic"):
        return 0
    is_test = b.code.shape in ("comparison", "identity") or (b.code.shape == "logic" and "(" not in b.code.text)
    return provided(b.here.mentions_own_name(b.code.text)) + cost("idle_test") * is_test


@tag
def undeclared(b: Building, _: str) -> float:
    """A known class and a letter declare a variable, and are not one name: `Matcher m`."""
    parts = parts_of(b.code.text) if b.code.text.isidentifier() and not b.code.symbol else ()
    declares = len(parts) > 1 and len(parts[-1]) == 1 and b.here.scope.has_heard_of(styled(parts[:-1], "pascal"))
    return cost("hidden_declaration") * declares


@tag
def loop_variable(b: Building, _: str) -> float:
    """Whether "for" and a name, with nothing more, are the start of a loop and not "for sure"."""
    name, scope = b.values[0].text, b.here.scope
    return provided("," in name or name in COUNTERS or scope.is_own(name + "s") or scope.is_own(name + "es"))


@tag
def assignable(b: Building, _: str) -> float:
    target = b.values[0]
    if target.shape not in ("name", "index"):
        return NEVER
    return cost("assigns_to_definition") * bool(target.symbol and target.symbol.kind in ("class", "function"))


@tag
def own_class(b: Building, _: str) -> float:
    owner = b.here.scope.enclosing_class
    if owner and owner.name == b.values[0].text:
        return cost("own_constructor")
    return cost("other_constructor") + provided(not owner or _follows_class(b.outer))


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
