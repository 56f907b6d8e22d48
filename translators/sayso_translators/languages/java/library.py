"""The classes of the JDK and JUnit, from the tables that `translators/tables` writes, and of a project's JARs."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from sayso_translators.languages.java.dependencies import build_files, jars_of
from sayso_translators.languages.java.jars import Jars
from sayso_translators.names.definitions import Definition, Region
from sayso_translators.names.library import Library
from sayso_translators.names.rows import class_in_row, read_rows, region_in_row
from sayso_translators.names.symbol import Symbol

JDK_TABLE, JUNIT_TABLE = Path(__file__).with_name("jdk.tsv"), Path(__file__).with_name("junit.tsv")
ARRAY = "\t\t\tlength:int\tclone():"
STATICALLY_IMPORTED = "org.junit.jupiter.api.Assertions"

Children = dict[str, dict[str, None]]


class JavaLibrary(Library):
    prelude = "java.lang"
    root_class = "java.lang.Object"
    common_types = ("java.lang.String", "java.util.List", "java.util.Map", "[]", "java.lang.Exception")
    declares_packages = True

    def installed(self, roots: tuple[str, ...]) -> tuple[str, ...]:
        return build_files(roots)

    def describe(self, name: str, installed: tuple[str, ...]) -> Region | None:
        jars, children = _project(installed)
        inner = [_symbol(name, last, jars) for last in children.get(name, ())]
        definitions = {symbol.name: Definition(symbol) for symbol in inner}
        if name in jars.entries:
            region = jars.region(name)
            return region and replace(region, definitions={**definitions, **region.definitions}, owner=None)
        if name not in _rows():
            return Region("module", definitions) if definitions else None
        return region_in_row("class.open", _rows()[name], inner) if _rows()[name] else None

    def well_known(self) -> Iterable[Symbol]:
        assertions = self.describe(STATICALLY_IMPORTED, ())
        yield from assertions.symbols(STATICALLY_IMPORTED).values() if assertions else ()
        common = [name.rpartition(".") for name, row in _rows().items() if row and name[-1] != "]"]
        # The commonest come last, and so win a name that two classes share.
        yield from (_symbol(parent, last, Jars(())) for parent, _, last in reversed(common) if parent not in _rows())


def import_line(symbol: Symbol) -> str:
    return f"import {'static ' * (symbol.kind != 'class')}{symbol.origin}.{symbol.name};"


@cache
def _rows() -> dict[str, str]:
    return {"[]": ARRAY} | read_rows(JDK_TABLE, JUNIT_TABLE)


@lru_cache(maxsize=4)
def _project(installed: tuple[str, ...]) -> tuple[Jars, Children]:
    """With what each package or class holds, whether from the tables or the JARs."""
    jars, children = Jars(jars_of(installed)), Children()
    for name in (*_rows(), *jars.entries):
        while name:
            name, _, last = name.rpartition(".")
            children.setdefault(name, {})[last] = None
    return jars, children


def _symbol(parent: str, last: str, jars: Jars) -> Symbol:
    name = f"{parent}.{last}".lstrip(".")
    if name not in _rows():
        return Symbol(last, "class" if name in jars.entries else "module", name, origin=parent)
    return class_in_row(name, _rows()[name])
