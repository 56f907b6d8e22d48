"""The tags that only Python's grammar uses."""

import re

from sayso_translators.dictation.building import Building
from sayso_translators.dictation.tags import TAGS, provided, tag


@tag
def first_is_not_repeated(b: Building, _: str) -> float:
    return provided(not re.match(r"(self|cls)", b.values[1].text))


@tag
def with_receiver(b: Building, _: str) -> float:
    """A method whose `self` went unsaid gets it."""
    head, _, rest = b.code.text.partition("(")
    is_method = not TAGS["in_class"](b, "") and not TAGS["not_after"](b, "staticmethod")
    if not is_method or re.match(r"(self|cls|mcs)\b", rest):
        return 0
    receiver = "self" if TAGS["after"](b, "classmethod") else "cls"
    return b.set(text=f"{head}({receiver}{'' if rest.startswith(')') else ', '}{rest}")
