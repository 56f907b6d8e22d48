"""The tags that only Java's grammar uses."""

import re

from sayso_translators.dictation.building import Building
from sayso_translators.dictation.call_tags import takes_types
from sayso_translators.dictation.code import NEVER
from sayso_translators.dictation.tags import cost, provided, tag
from sayso_translators.speech.spelling import parts_of, styled


@tag
def type_count(b: Building, _: str) -> float:
    """A class whose type reads `Map<K, V>` wants two type arguments."""
    declared = b.values[0].symbol.type if b.values[0].symbol else ""
    return (
        0
        if "<" not in declared
        else cost("right_type_count" if declared.count(",") + 1 == b.values[-1].items else "wrong_type_count")
    )


@tag
def diamond(b: Building, _: str) -> float:
    return b.work_out("<>" if takes_types(b, "<") else "") + b.set(symbol=b.values[0].symbol)


@tag
def element_type(b: Building, unknown: str) -> float:
    items = b.values[-1].symbol
    element = items and b.here.scope.element(items, iterating=True)
    variables = re.findall(r"\b[A-Z]\b", element.type) if element else []
    # A library's own type variables mean nothing here: `Map.Entry<K, V>` of a map whose types are unknown.
    is_known = all(re.search(rf"[<,] ?{name}\b", b.here.document.text) for name in variables)
    return b.work_out(element.type if element and element.type and is_known else unknown)


@tag
def strings(b: Building, _: str) -> float:
    """Whether every value is known to be a string."""
    return provided(all(one.shape == "string" or (one.symbol and one.symbol.type == "String") for one in b.values))


@tag
def bodiless(b: Building, _: str) -> float:
    """An abstract method, or one in an interface, ends in a semicolon."""
    header = b.code.text.partition(" {\n")[0]
    in_interface = b.here.innermost_body == "interface_body" and not re.search(r"\b(default|static) ", header)
    return b.set(text=f"{header};") if in_interface or "abstract" in header.split() else 0


@tag
def qualified(b: Building, _: str) -> float:
    """People leave out the "com" of a package, and all of the package of a class that is well known."""
    path = b.code.text
    if "." in path:
        return b.set(text=b.here.habits.completed(path))
    origins = [symbol.origin for symbol in b.here.scope.suppliers(path)]
    return b.set(text=f"{origins[0]}.{path}") if origins else NEVER


@tag
def member_of_class(b: Building, _: str) -> float:
    """Whether a static import names a member that some known class has."""
    name = b.code.text.rstrip(";").rpartition(".")[2]
    return cost("found_in_module") * any(symbol.kind != "class" for symbol in b.here.scope.suppliers(name))


@tag
def named_after_class(b: Building, _: str) -> float:
    """A parameter that is said by its class alone: "takes a context"."""
    name = b.values[0].text
    is_known = name[:1].isupper() and b.here.scope.has_heard_of(name)
    return b.work_out(styled(parts_of(name), "camel")) + provided(is_known)


@tag
def once_each(b: Building, _: str) -> float:
    """A second access modifier corrects the first."""
    words = b.code.text.split()
    return provided(len(set(words)) == len(words) and len({"public", "private", "protected"}.intersection(words)) < 2)


@tag
def char_literal(b: Building, _: str) -> float:
    """A `char` takes single quotes, however its value was said."""
    return b.set(text=re.sub(r"""(\bchar \w+ = )"([^'"\\]|\\.)"$""", r"\1'\2'", b.code.text))


@tag
def annotated_once(b: Building, _: str) -> float:
    """The annotation that a method begins with may have been dictated already."""
    annotation, _, method = b.code.text.partition("\n")
    return b.set(text=method) if annotation in b.here.lines_above else 0


@tag
def styled_as_constant(b: Building, _: str) -> float:
    """What is static and final has a name in capitals."""
    *modifiers, name = b.code.text.partition(" = ")[0].split()
    return cost("constant_in_lower_case") * ({"static", "final"} <= set(modifiers) and not name.isupper())
