"""Asks Jedi what a module or class holds. Jedi is shown no workspace file and may load nothing compiled from one."""

import builtins
import gc
import pickle
import re
import shutil
import sys
import sysconfig
import warnings
from collections.abc import Callable
from functools import reduce
from inspect import Parameter
from pathlib import Path
from typing import Any, NamedTuple

import jedi
from filelock import FileLock
from parso.cache import parser_cache

from sayso_translators.languages.python.library import OFTEN_IMPORTED, Listing, cache_folder
from sayso_translators.names.definitions import either_parameters, guessed
from sayso_translators.names.symbol import Symbol
from sayso_translators.names.type_text import parsed_type, substituted

MOST_DETAILED = 300
"""An installed module with more names than this goes without types and parameters, which take 10 ms a name."""
MOST_PARSED_LINES = 45_000
STANDARD_FOLDERS = [sysconfig.get_path("stdlib"), sysconfig.get_config_var("DESTSHARED") or f"{sys.base_prefix}/DLLs"]
STANDARD_STUBS = Path(jedi.__file__).parent / "third_party" / "typeshed" / "stdlib"

PLAINER_TYPES = [
    (r"\b(?:LiteralString|AnyStr(?:_co)?)\b", "str"),
    (r"\b(_[A-Z]+\d?)_co\b", r"\1"),
    (r"\b_?o?dict_items\[(.*)\]", r"Iterable[tuple[\1]]"),
    (r"\bItemsView\[(.*)\]", r"Iterable[tuple[\1]]"),
    (r"\b_?o?dict_values\[\w+, (.*)\]", r"Iterable[\1]"),
]
TYPING_MODULES = {"_typeshed", "typing", "typing_extensions"}
PRIVATE_BASE = re.compile(r"[(,] ?(_[\w.]+)")
TYPE_VARIABLE = re.compile(r"\b_[A-Z]+\d?\b")

DAMAGED_CACHE = (pickle.UnpicklingError, EOFError)

jedi.settings.auto_import_modules = []
jedi.settings.cache_directory = str(cache_folder() / "jedi")
warnings.filterwarnings("ignore", module="jedi")


class _Owner(NamedTuple):
    """The module or class being listed."""

    name: str
    familiar: set[str]
    """The names of the classes that can be found from it."""
    values: Callable[[str], list[Any]]
    """What Jedi takes the member with some name to be."""
    in_detail: bool


def listing(name: str, packages: tuple[str, ...]) -> Listing | None:
    # Each window has a process of its own, and Jedi would read a file of the cache while another one writes it.
    with FileLock(f"{jedi.settings.cache_directory}.lock"):
        try:
            return _listing(name, packages)
        except DAMAGED_CACHE:
            shutil.rmtree(jedi.settings.cache_directory, ignore_errors=True)
            return _listing(name, packages)
        finally:
            _forget_trees()


def _listing(name: str, packages: tuple[str, ...]) -> Listing | None:
    project = jedi.Project(STANDARD_FOLDERS[0], sys_path=[*STANDARD_FOLDERS, *packages], smart_sys_path=False)

    def script(code: str, path: Path | None = None) -> Any:
        return jedi.Script(code, path=path, project=project, environment=_Environment())

    parent, _, last = name.rpartition(".")
    importing = f"from {parent} import {last}" if parent else f"import {name}"
    found = next(iter(script(f"{importing} as it\nit").infer(prefer_stubs=True)), None)
    if found is None:
        return None
    header = found.get_line_code() if found.type == "class" else ""
    opening = f"{importing} as Class\nit: Class" if header else f"{importing} as it"
    completions = script(f"{opening}\nit.").complete()
    # Jedi loses what a class inherits from a compiled one, as `socket.socket` does from `_socket.socket`.
    if (base := PRIVATE_BASE.search(header)) and (stub := STANDARD_STUBS / f"_{parent}.pyi").exists():
        completions = (
            script(f"{stub.read_text('utf-8')}\nit: {base[1].rpartition('.')[2]}\nit.", stub).complete() + completions
        )
    completions = [c for c in completions if c.name[0] != "_" or c.name.endswith("__")]
    owner = _Owner(
        name,
        {last, *(c.name for c in completions), *" ".join(OFTEN_IMPORTED.values()).split(), *dir(builtins), "Self"},
        lambda member: script(f"{opening}\nit.{member}").infer(prefer_stubs=True),
        in_detail=not packages or len(completions) <= MOST_DETAILED,
    )
    symbols = {symbol.name: symbol for c in completions if (symbol := _symbol(owner, c))}
    generics = tuple(dict.fromkeys(TYPE_VARIABLE.findall(_plain(header))))
    return "class" if header else "module", generics, list(symbols.values())


def _forget_trees() -> None:
    """Jedi would keep every file that it has parsed, which soon takes hundreds of megabytes."""
    if sum(len(tree.lines) for trees in parser_cache.values() for tree in trees.values()) <= MOST_PARSED_LINES:
        return
    for trees in parser_cache.values():
        for path in [path for path in trees if not (path and path.stem in ("builtins", "typing"))]:
            del trees[path]
    jedi.cache.clear_time_caches()
    gc.collect()


class _Environment(jedi.InterpreterEnvironment):  # type: ignore[misc]
    def get_sys_path(self) -> list[str]:
        """Jedi imports compiled modules from these folders alone."""
        return STANDARD_FOLDERS

    def get_inference_state_subprocess(self, inference_state: Any) -> Any:
        """Jedi would put the workspace's packages on `sys.path` for a moment, where hooks and threads import from."""
        process = super().get_inference_state_subprocess(inference_state)
        find, load = process.get_module_info, process.load_module

        def find_in_folders(sys_path: list[str] | None = None, path: list[str] | None = None, **module: Any) -> Any:
            return find(path=path if sys_path is None else sys_path, **module)

        def load_if_standard(dotted_name: str, sys_path: list[str]) -> Any:
            is_standard = dotted_name.partition(".")[0] in sys.stdlib_module_names
            return load(dotted_name=dotted_name, sys_path=[*STANDARD_FOLDERS, *sys.path]) if is_standard else None

        process.get_module_info, process.load_module = find_in_folders, load_if_standard
        return process


def _symbol(owner: _Owner, completion: Any) -> Symbol | None:
    try:
        return None if _is_only_in_stub(owner.name, completion) else _detailed(owner, completion)
    except DAMAGED_CACHE:
        raise
    except Exception:  # Jedi fails in many ways on unusual code, and the name alone is still worth having.
        return guessed(completion.name)


def _is_only_in_stub(owner: str, completion: Any) -> bool:
    """Whether a stub imports the name for its own annotations, so that the real module lacks it."""
    if owner == "builtins":
        return not hasattr(builtins, completion.name)
    sources = {found.module_name.partition(".")[0] for found in completion.goto(follow_imports=True)}
    is_module_level = completion.parent().type == "module"
    return is_module_level and bool(sources & TYPING_MODULES) and owner not in ("collections.abc", *TYPING_MODULES)


def _detailed(owner: _Owner, found: Any) -> Symbol:
    name = found.name
    annotation = re.search(r"-> (.*):" if found.type == "property" else rf"^\s*{name}: ([^=#]*)", found.get_line_code())
    if found.type == "statement" and not annotation and owner.in_detail and not name.isupper() and name[0] != "_":
        found = next(iter(owner.values(name)), found)
    if found.type in ("module", "namespace"):
        return Symbol(name, "module", f"{owner.name}.{name}")
    if found.type in ("class", "function"):
        signatures = found.get_signatures() if owner.in_detail else []
        parameters = reduce(either_parameters, map(_parameters, signatures), None)
        if found.type == "class":
            return Symbol(name, "class", f"{owner.name}.{name}", parameters)
        result = next(filter(None, (signature.to_string().partition(") -> ")[2] for signature in signatures)), "")
        return Symbol(name, "function", _findable(result, owner, found.execute), parameters)
    if name.isupper() or name[0] == "_" or not owner.in_detail:
        return Symbol(name, "constant" if name.isupper() else "variable", _plain(annotation[1]) if annotation else "")
    written = annotation[1] if annotation else found.name if found.type == "instance" else ""
    return Symbol(name, type=_findable(written, owner, lambda: owner.values(name)))


def _findable(written: str, owner: _Owner, values: Callable[[], list[Any]]) -> str:
    """A type with its class named in full, unless the short name is enough to find it."""
    written = _plain(written)
    head = parsed_type(written).name
    if not head or head in owner.familiar or TYPE_VARIABLE.fullmatch(head):
        return written
    in_full = next((value.full_name for value in values() if value.name == head and value.full_name), head)
    return substituted(written, {head: in_full})


def _parameters(signature: Any) -> tuple[str, ...]:
    stars = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}
    return tuple(stars.get(p.kind, "") + p.name + "=" * ("=" in p.to_string()) for p in signature.params)


def _plain(text: str) -> str:
    for pattern, replacement in PLAINER_TYPES:
        text = re.sub(pattern, replacement, text)
    return text.strip()
