"""The tags that only JavaScript's grammar uses."""

import re

from sayso_translators.dictation.building import Building
from sayso_translators.dictation.tags import cost, provided, tag


@tag
def lower_case(b: Building, sign: str) -> float:
    """In a path, what stands before a slash or a dash has no capital, unless the file has it so."""
    last = re.split(r"\W", b.code.text.rpartition(sign)[0])[-1]
    return cost("capital_in_path") * (last[:1].isupper() and not b.here.habits.has(f"/{last}{sign}"))


@tag
def package(b: Building, _: str) -> float:
    """The name of a package, `name` or `@scope/name`, is in lower case."""
    name = re.match(r"(@[^/]*/)?[^/]*", path := b.code.text)
    if not name or b.here.habits.has(name[0] + "/"):
        return 0
    return b.set(text=name[0].lower() + path[name.end() :])


@tag
def accessor(b: Building, _: str) -> float:
    """A spoken "get" starts a method's name, unless there are no parameters and the file has getters."""
    return provided(b.values[1].text.startswith("()")) + cost(
        "usual_getter" if b.here.habits.has_getters else "unusual_getter"
    )


@tag
def as_method(b: Building, _: str) -> float:
    """In a class, a function is written without the word."""
    return b.set(text=b.code.text.replace("function ", "", 1)) if b.here.among_members else 0
