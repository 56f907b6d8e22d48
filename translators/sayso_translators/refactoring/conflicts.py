"""The conflicts that a merge leaves in a file."""

import re

from sayso_translators.core.document import Document
from sayso_translators.core.errors import CommandError

_CONFLICT = re.compile(
    r"^<{7}(?: [^\n]*)?\r?\n(?P<current>(?:(?!<{7}).*\n)*?)(?:\|{7}.*\n(?:(?!<{7}).*\n)*?)?"
    r"={7}\r?\n(?P<incoming>(?:(?!<{7}).*\n)*?)>{7}.*\n?",
    re.MULTILINE,
)


def conflicts_in(document: Document) -> list[re.Match[str]]:
    """Each has the groups `current` and `incoming`."""
    found = list(_CONFLICT.finditer(document.text))
    if not found:
        raise CommandError("This file has no merge conflict.")
    return found
