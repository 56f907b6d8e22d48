"""Where a command applies."""

from __future__ import annotations

from functools import lru_cache
from typing import Literal, NamedTuple

from pathspec import GitIgnoreSpec


class Place(NamedTuple):
    """Where the user is speaking."""

    program: str = ""
    title: str = ""
    language: str = ""
    path: str = ""
    """Relative to the workspace, if it lies in one."""


class Context(NamedTuple):
    """Either values, of which one must match, or "all", "any" or "not" over inner contexts."""

    kind: Literal["all", "any", "not", "program", "program part", "title", "language", "path"]
    values: tuple[str, ...] = ()
    inner: tuple[Context, ...] = ()

    @property
    def conditions(self) -> int:
        """Of two commands with the same phrase, the one with more conditions wins."""
        return bool(self.values) + sum(context.conditions for context in self.inner)

    def holds(self, place: Place) -> bool:
        match self.kind:
            case "all":
                return all(context.holds(place) for context in self.inner)
            case "any":
                return any(context.holds(place) for context in self.inner)
            case "not":
                return not any(context.holds(place) for context in self.inner)
            case "program":
                return any(value.lower() == place.program.lower() for value in self.values)
            case "program part":
                return any(value.lower() in place.program.lower() for value in self.values)
            case "title":
                return any(value.lower() in place.title.lower() for value in self.values)
            case "language":
                return any(value.lower() == place.language for value in self.values)
            case "path":
                return bool(place.path) and path_patterns(self.values).match_file(place.path)


EVERYWHERE = Context("all")


@lru_cache(maxsize=1024)
def path_patterns(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(patterns)
