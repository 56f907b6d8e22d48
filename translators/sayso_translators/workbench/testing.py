"""Which tests are meant."""

from collections.abc import Sequence
from typing import NamedTuple

from sayso_translators.core.document import Document
from sayso_translators.structure import around


class TestRun(NamedTuple):
    root: str
    """The workspace folder, in which the command runs."""
    files: Sequence[str]
    path: str = ""
    """From the root; empty for all tests."""
    names: tuple[str, ...] = ()
    """The classes around one test, outermost first, and then the test; empty for the whole file."""
    only_failed: bool = False

    def has(self, name: str) -> bool:
        return f"{self.root}/{name}" in self.files


def names_at_cursor(document: Document) -> tuple[str, ...]:
    """A function inside a test is only a part of it."""
    test = min(around(document, "function", document.cursor), key=lambda function: function.start, default=None)
    if test is None:
        return ()
    classes = sorted(around(document, "class", test.start), key=lambda owner: owner.start)
    return tuple(document.text[slice(*thing.name)] for thing in (*classes, test) if thing.name)
