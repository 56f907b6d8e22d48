"""Keeps what was found in a text, since each utterance is read in many ways that ask the same of it."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar

from sayso_translators.core.document import Document
from sayso_translators.core.memo import Memo

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


def once_per_text(find: Callable[[K, Document], V]) -> Callable[[K, Document], V]:
    """For a function whose result does not depend on the selection."""

    def earlier(_: Document) -> Memo[K, V]:
        return Memo()

    @wraps(find)
    def remembering(key: K, document: Document) -> V:
        known = document.derived(earlier)
        try:
            return known[key]
        except KeyError:
            pass
        known[key] = result = find(key, document)
        return result

    return remembering
