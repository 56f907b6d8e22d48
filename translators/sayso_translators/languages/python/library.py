"""Python's built-in names, standard library and installed packages, as Jedi reads them from stubs and sources."""

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from sayso_translators.languages.python import arrays
from sayso_translators.names.definitions import Definition, Region, guessed
from sayso_translators.names.library import Library
from sayso_translators.names.symbol import Symbol

CACHE_FORMAT = 6
ENVIRONMENTS = ("*/lib/python*/site-packages", "*/Lib/site-packages")

OFTEN_IMPORTED = {
    "abc": "ABC abstractmethod",
    "argparse": "ArgumentParser Namespace",
    "collections": "Counter OrderedDict defaultdict deque namedtuple",
    "collections.abc": "Awaitable Callable Collection Generator Iterable Iterator Mapping MutableMapping Sequence",
    "concurrent.futures": "ProcessPoolExecutor ThreadPoolExecutor",
    "contextlib": "ExitStack contextmanager suppress",
    "copy": "deepcopy",
    "dataclasses": "asdict dataclass field",
    "datetime": "timedelta timezone",
    "decimal": "Decimal",
    "enum": "Enum IntEnum StrEnum",
    "fractions": "Fraction",
    "functools": "cached_property lru_cache partial reduce wraps",
    "io": "BufferedReader BytesIO StringIO TextIOWrapper",
    "itertools": "chain combinations groupby islice permutations",
    "json": "JSONDecodeError",
    "logging": "Logger getLogger",
    "math": "ceil floor sqrt",
    "operator": "attrgetter itemgetter",
    "os": "PathLike getenv",
    "os.path": "basename dirname",
    "pathlib": "Path PurePath",
    "random": "randint shuffle",
    "re": "Match Pattern",
    "sys": "getsizeof",
    "threading": "Lock Thread",
    "time": "perf_counter sleep",
    "typing": """Annotated Any AnyStr BinaryIO ClassVar Dict Final Generic IO List Literal NamedTuple NoReturn Optional
        Protocol Self Set TYPE_CHECKING TextIO Tuple Type TypeVar TypedDict Union cast overload""",
    "unittest": "TestCase",
    "urllib.parse": "urlencode urljoin urlparse",
}
SPECIAL_NAMES = """abs add aenter aexit aiter all and anext await bool bytes call class class_getitem contains copy
deepcopy del delattr delitem dict dir doc enter eq exit file float floordiv format fspath future ge get getattr
getattribute getitem getstate gt hash iadd index init init_subclass int invert iter le len lt main matmul missing mod
module mul name ne neg new next or post_init pow qualname radd reduce repr reversed rmul set set_name setattr
setitem setstate slots str sub truediv version xor"""
CUSTOMARY_NAMES = "args kwargs"
ELEMENTS = {"bytes": "int", "enumerate": "tuple[int, {}]", "range": "int", "str": "str", "TextIOWrapper": "str"}
ALIASES = {f"typing.{name}": f"builtins.{name.lower()}" for name in ("Dict", "FrozenSet", "List", "Set", "Tuple")} | {
    "typing.DefaultDict": "collections.defaultdict",
    "numpy.typing.NDArray": "numpy.ndarray",
    "typing.Deque": "collections.deque",
}


class PythonLibrary(Library):
    prelude = "builtins"
    root_class = "builtins.object"
    common_types = ("builtins.str", "builtins.list", "builtins.dict", "builtins.set", "io.TextIOWrapper")
    elements = ELEMENTS | arrays.ELEMENTS
    aliases = ALIASES
    catch_all = "__getattr__"
    package_file = "__init__"
    slow = True

    def installed(self, roots: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(
            sorted(str(found) for root in roots for pattern in ENVIRONMENTS for found in Path(root).glob(pattern))
        )

    def describe(self, name: str, installed: tuple[str, ...]) -> Region | None:
        if not name:
            packages = {path.name.removesuffix(".py") for folder in installed for path in Path(folder).glob("*")}
            names = sorted(
                filter(str.isidentifier, {*packages, *arrays.MODULES, *sys.stdlib_module_names, "__future__"})
            )
            return Region("module", {name: Definition(Symbol(name, "module", name)) for name in names})
        if not all(part.isidentifier() for part in name.split(".")):
            return None
        if region := arrays.described(name):
            return region
        listing = _standard(name) if name.partition(".")[0] in sys.stdlib_module_names else _ask_jedi(name, installed)
        if listing is None:
            return None
        kind, generics, symbols = listing
        return Region(kind, {symbol.name: Definition(symbol) for symbol in symbols}, generics=generics)

    def well_known(self) -> Iterable[Symbol]:
        yield from (Symbol(name, "module", name) for name in sorted(sys.stdlib_module_names) if name[0] != "_")
        yield from (Symbol(f"__{name}__", "function") for name in SPECIAL_NAMES.split())
        yield from map(Symbol, CUSTOMARY_NAMES.split())
        for module, names in OFTEN_IMPORTED.items():
            for name in names.split():
                kind = guessed(name, Symbol(name, "function")).kind
                yield Symbol(name, kind, f"{module}.{name}" if kind == "class" else "", origin=module)


Listing = tuple[str, tuple[str, ...], list[Symbol]]
"""Whether it is a module or a class, its type variables, and what it holds."""


def cache_folder() -> Path:
    return user_cache_path("sayso", appauthor=False)


def _standard(name: str) -> Listing | None:
    """Jedi takes seconds over the standard library, which never changes, so its answers are kept on disk."""
    folder = f"python{sys.version_info[0]}.{sys.version_info[1]}-jedi{version('jedi')}-{CACHE_FORMAT}"
    # The hexadecimal mask of capitals keeps `Counter` and `counter` apart on disks that ignore case.
    capitals = sum(1 << place for place, letter in enumerate(name) if letter.isupper())
    path = cache_folder() / "names" / folder / f"{name}.{capitals:x}.json"
    with suppress(OSError, TypeError, ValueError):
        kind, generics, rows = json.loads(path.read_bytes())
        return kind, tuple(generics), [Symbol(n, k, t, None if p is None else tuple(p)) for n, k, t, p, *_ in rows]
    if listing := _ask_jedi(name, ()):
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(listing), "utf-8")
    return listing


def _ask_jedi(name: str, packages: tuple[str, ...]) -> Listing | None:
    from sayso_translators.languages.python.jedi_listing import listing  # Jedi takes 0.2 s and 20 MB to import.

    return listing(name, packages)
