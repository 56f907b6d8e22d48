"""Asks Jedi what a module or class holds. Jedi is shown no workspace file and may load nothing compiled from one."""

import builtins
import re
import sys
import sysconfig
import time
from collections.abc import Callable
from functools import reduce
from inspect import Parameter
from typing import Any

import jedi

from sayso_translators.names.definitions import either_parameters, guessed
from sayso_translators.names.symbol import Symbol
from sayso_translators.names.type_text import parsed_type, substituted

DETAIL_SECONDS = 5
"""After this much work on one installed module, the rest of its names go without types and parameters."""
STANDARD_FOLDERS = [sysconfig.get_path("stdlib"), sysconfig.get_config_var("DESTSHARED") or f"{sys.base_prefix}/DLLs"]

PLAINER_TYPES = [
    (r"\b(?:Literal|Any)(?:Str)(?:ing)?(?:_co)?\b", "str"),
    (r"\b(_[A-Z]+\d?)_co\b", r"\1"),
    (r"\b_?o?dict_items\[(.*)\]", r"Iterable[tuple[\1]]"),
    (r"\bItemsView\[(.*)\]", r"Iterable[tuple[\1]]"),
    (r"\b_?o?dict_values\[\w+, (.*)\]", r"Iterable[\1]"),
]
TYPING_MODULES = {"_typeshed", "typing", "typing_extensions"}
TYPE_VARIABLE = re.compile(r"\b_[A-Z]+\d?\b")

Values = Callable[[str], list[Any]]
"""What Jedi takes the member with some name to be."""

jedi.settings.auto_import_modules = []


def listing(name: str, packages: tuple[str, ...]) -> tuple[str, tuple[str, ...], list[Symbol]] | None:
    project = jedi.Project(STANDARD_FOLDERS[0], sys_path=[*STANDARD_FOLDERS, *packages], smart_sys_path=False)

    def script(code: str) -> Any:
        return jedi.Script(code, project=project, environment=_Environment())

    parent, _, last = name.rpartition(".")
    importing = f"from {parent} import {last}" if parent else f"import {name}"
    found = script(f"{importing} as it\nit").infer(prefer_stubs=True)
    if not found:
        return None
    is_class = found[0].type == "class"
    prelude = f"{importing} as Class\nit: Class" if is_class else f"{importing} as it"
    completions = script(f"{prelude}\nit.").complete()

    def values(member: str) -> Any:
        return script(f"{prelude}\nit.{member}").infer(prefer_stubs=True)

    deadline = time.process_time() + DETAIL_SECONDS if packages else float("inf")
    wanted = (c for c in completions if not c.name.startswith("_") or c.name.endswith("__"))
    described = (_symbol(name, c, values) if time.process_time() < deadline else guessed(c.name) for c in wanted)
    symbols = list(filter(None, described))
    generics = TYPE_VARIABLE.findall(_plain(found[0].get_line_code())) if is_class else []
    return "class" if is_class else "module", tuple(dict.fromkeys(generics)), symbols


class _Environment(jedi.InterpreterEnvironment):  # type: ignore[misc]
    def get_sys_path(self) -> list[str]:
        """Jedi imports compiled modules from these folders alone."""
        return STANDARD_FOLDERS


def _symbol(owner: str, completion: Any, values: Values) -> Symbol | None:
    try:
        return None if _is_only_in_stub(owner, completion) else _detailed(owner, completion, values)
    except Exception:  # Jedi fails in many ways on unusual code, and the name alone is still worth having.
        return guessed(completion.name)


def _is_only_in_stub(owner: str, completion: Any) -> bool:
    """Whether a stub imports the name for its own annotations, so that the real module lacks it."""
    if owner == "builtins":
        return not hasattr(builtins, completion.name)
    sources = {found.module_name.partition(".")[0] for found in completion.goto(follow_imports=True)}
    is_module_level = completion.parent().type == "module"
    return is_module_level and bool(sources & TYPING_MODULES) and owner not in ("collections.abc", *TYPING_MODULES)


def _detailed(owner: str, completion: Any, values: Values) -> Symbol:
    name, found = completion.name, completion
    annotation = re.search(r"-> (.*):" if found.type == "property" else rf"^\s*{name}: ([^=#]*)", found.get_line_code())
    if found.type == "statement" and not annotation:
        found = next(iter(values(name)), found)
    if found.type in ("module", "namespace"):
        return Symbol(name, "module", f"{owner}.{name}")
    if found.type in ("class", "function"):
        signatures = found.get_signatures()
        parameters = reduce(either_parameters, map(_parameters, signatures), None)
        if found.type == "class":
            return Symbol(name, "class", f"{owner}.{name}", parameters)
        result = next(filter(None, (signature.to_string().partition(") -> ")[2] for signature in signatures)), "")
        return Symbol(name, "function", _findable(_plain(result), found.execute), parameters)
    written = annotation[1].strip() if annotation else found.name if found.type == "instance" else ""
    return Symbol(name, "constant" if name.isupper() else "variable", _findable(_plain(written), lambda: values(name)))


def _findable(written: str, values: Callable[[], list[Any]]) -> str:
    """A type with its class named in full, unless that is built in or a type variable."""
    head = parsed_type(written).name
    if not head or head == "Self" or hasattr(builtins, head) or TYPE_VARIABLE.fullmatch(head):
        return written
    in_full = next((value.full_name for value in values() if value.name == head and value.full_name), head)
    return substituted(written, {head: in_full})


def _parameters(signature: Any) -> tuple[str, ...]:
    stars = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}
    return tuple(stars.get(p.kind, "") + p.name + "=" * ("=" in p.to_string()) for p in signature.params)


def _plain(text: str) -> str:
    for pattern, replacement in PLAINER_TYPES:
        text = re.sub(pattern, replacement, text)
    return text
