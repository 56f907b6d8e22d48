"""The names that come with a language."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from sayso_translators.names.definitions import Region
from sayso_translators.names.symbol import Symbol


class Library:
    """Knows nothing. A language overrides what it has."""

    prelude = ""
    """The module whose names need no import."""
    root_class = ""
    """The class from which all others inherit."""
    common_types: tuple[str, ...] = ()
    """The types that a value of unknown type most often has."""
    elements: Mapping[str, str] = MappingProxyType({})
    """What indexing or iterating gives, where that is not simply a type argument. `{}` stands for the first."""
    aliases: Mapping[str, str] = MappingProxyType({})
    """Classes that only stand for others, by their dotted names."""
    catch_all = ""
    """The member by which a class answers to any name."""
    package_file = ""
    """The stem of the file that stands for its folder, such as `__init__`."""
    declares_packages = False
    """Whether a file names its own package, and sees the rest of that package without imports."""
    slow = False
    """Whether `describe` takes so long that it belongs in the worker process."""

    def installed(self, roots: tuple[str, ...]) -> tuple[str, ...]:
        """The folders or files, within the workspace, that hold or list other people's packages."""
        return ()

    def describe(self, name: str, installed: tuple[str, ...]) -> Region | None:
        """What a module or class holds, by its dotted name; "" holds the top-level modules.

        A class or module among the definitions has its own dotted name as its type. `installed` is an answer of
        the method of that name. Nothing in it may be run.
        """
        return None

    def well_known(self) -> Iterable[Symbol]:
        """The names that people use first and import afterwards. Each has the origin to import it from."""
        return ()
