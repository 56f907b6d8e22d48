"""Which tests are meant."""

import os
import re
from collections.abc import Callable, Sequence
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
    exists: Callable[[str], bool] = os.path.exists
    """Asks the workspace's own machine, also about paths that `files` leaves out."""

    @property
    def is_on_windows(self) -> bool:
        """Of the workspace's machine, which in a remote window is not the user's."""
        return bool(re.match(r"(?:[\w-]+://[^/]*/)?[A-Za-z]:(?:/|$)|//", self.root))

    def has(self, name: str) -> bool:
        return f"{self.root}/{name}" in self.files


def names_at_cursor(document: Document) -> tuple[str, ...]:
    """A function inside a test is only a part of it."""
    test = min(around(document, "function", document.cursor), key=lambda function: function.start, default=None)
    if test is None:
        return ()
    classes = sorted(around(document, "class", test.start), key=lambda owner: owner.start)
    return tuple(document.text[slice(*thing.name)] for thing in (*classes, test) if thing.name)
