"""Asks Jedi what a module or class holds. Jedi is shown no workspace file and may load nothing compiled from one."""

import builtins
import re
import sys
import sysconfig
import time
from functools import reduce
from inspect import Parameter
from typing import Any

import jedi

from sayso_translators.names.definitions import either_parameters, guessed
from sayso_translators.names.symbol import Symbol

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

jedi.settings.auto_import_modules = []


def listing(name: str, packages: tuple[str, ...]) -> tuple[str, tuple[str, ...], list[Symbol]] | None:
    project = jedi.Project(STANDARD_FOLDERS[0], sys_path=[*STANDARD_FOLDERS, *packages], smart_sys_path=False)

    def script(code: str) -> Any:
        return jedi.Script(code, project=project, environment=_Environment())

    parent, _, last = name.rpartition(".")
    importing = f"from {parent} import {last} as it" if parent else f"import {name} as it"
    found = script(f"{importing}\nit").infer(prefer_stubs=True)
    if not found:
        return None
    is_class = found[0].type == "class"
    if is_class:
        completions = script(f"{importing}\nvalue: it\nvalue.").complete()
    else:
        completions = script(f"{importing}\nit.").complete()
    deadline = time.process_time() + DETAIL_SECONDS if packages else float("inf")
    wanted = (c for c in completions if not c.name.startswith("_") or c.name.endswith("__"))
    described = (_symbol(name, c) if time.process_time() < deadline else guessed(c.name) for c in wanted)
    symbols = list(filter(None, described))
    generics = TYPE_VARIABLE.findall(_plain(found[0].get_line_code())) if is_class else []
    return "class" if is_class else "module", tuple(dict.fromkeys(generics)), symbols


class _Environment(jedi.InterpreterEnvironment):  # type: ignore[misc]
    def get_sys_path(self) -> list[str]:
        """Jedi imports compiled modules from these folders alone."""
        return STANDARD_FOLDERS


def _symbol(owner: str, completion: Any) -> Symbol | None:
    try:
        return None if _is_only_in_stub(owner, completion) else _detailed(owner, completion)
    except Exception:  # Jedi fails in many ways on unusual code, and the name alone is still worth having.
        return guessed(completion.name)


def _is_only_in_stub(owner: str, completion: Any) -> bool:
    """Whether a stub imports the name for its own annotations, so that the real module lacks it."""
    if owner == "builtins":
        return not hasattr(builtins, completion.name)
    sources = {found.module_name.partition(".")[0] for found in completion.goto(follow_imports=True)}
    is_module_level = completion.parent().type == "module"
    return is_module_level and bool(sources & TYPING_MODULES) and owner not in ("collections.abc", *TYPING_MODULES)


def _detailed(owner: str, completion: Any) -> Symbol:
    name, kind = completion.name, completion.type
    if kind in ("module", "namespace"):
        return Symbol(name, "module", f"{owner}.{name}")
    if kind in ("class", "function"):
        signatures = completion.get_signatures()
        parameters = reduce(either_parameters, map(_parameters, signatures), None)
        if kind == "class":
            return Symbol(name, kind, f"{owner}.{name}", parameters)
        results = (signature.to_string().partition(") -> ")[2] for signature in signatures)
        return Symbol(name, kind, _plain(next(filter(None, results), "")), parameters)
    written = re.search(r"-> (.*):" if kind == "property" else rf"^\s*{name}: ([^=#]*)", completion.get_line_code())
    symbol = Symbol(name, type=_plain(written[1].strip()) if written else "")
    return symbol._replace(kind="constant") if name.isupper() else symbol


def _parameters(signature: Any) -> tuple[str, ...]:
    stars = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}
    return tuple(stars.get(p.kind, "") + p.name + "=" * ("=" in p.to_string()) for p in signature.params)


def _plain(text: str) -> str:
    for pattern, replacement in PLAINER_TYPES:
        text = re.sub(pattern, replacement, text)
    return text
