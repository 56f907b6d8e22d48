"""Reads the matches of a language's `symbols.scm`. docs/adding-a-language.md lists the capture names."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from tree_sitter import Language as Syntax
from tree_sitter import Node, Query, QueryCursor

from sayso_translators.core.document import Document
from sayso_translators.core.language import Language
from sayso_translators.names.definitions import CALL, EACH, INDEX, Chain, Definition, Region, dotted, guessed
from sayso_translators.names.symbol import Kind, Symbol

COMPOUND = re.compile(r"(?<![\w\\%])(?:_*[^\W\d_]+(?:_[^\W_]+)+_*|[A-Z]?[a-z]+(?:[A-Z]+[a-z]+)+)\b")
LONGEST_NAME = 80
LONGEST_CHAIN = 12

KINDS: dict[str, Kind] = {
    "function": "function",
    "constructor": "function",
    "class": "class",
    "constant": "constant",
    "variable": "variable",
    "attribute": "variable",
    "generic": "class",
    "parameter": "variable",
}
PARAMETER_FORMS = {
    "parameter.rest": "*{}",
    "parameter.keywords": "**{}",
    "parameter.optional": "{}=",
    "parameter": "{}",
}
MEMBER_TOKENS = {".", "->", "?."}
TRANSPARENT_TOKENS = {"(", "new", "await"}

Captures = dict[str, list[Node]]


class Fact(NamedTuple):
    """Something for a surrounding region to take in."""

    role: str
    """definition, attribute, constructor, parameter, generic, property, returned, base, wildcard, package, region."""
    text: str = ""
    definition: Definition | None = None
    region: Region | None = None


@dataclass
class Findings:
    facts: list[tuple[int, Fact]] = field(default_factory=list)
    """Each after its offset."""
    scopes: list[tuple[int, int, str, Fact | None]] = field(default_factory=list)
    """The start, end and kind of each scope, and what it is the inside of."""
    names: set[Symbol] = field(default_factory=set)
    members: set[Symbol] = field(default_factory=set)
    imports: set[str] = field(default_factory=set)


class CaptureReader:
    def __init__(self, document: Document, query: Query) -> None:
        self._source = document.source
        self._cursor = QueryCursor(query)

    def findings(self, node: Node, deep: bool) -> Findings:
        """What the patterns find that start at this node, or with `deep` anywhere in it."""
        found = Findings()
        uses: dict[int, tuple[str, str]] = {}
        declarations: dict[int, Captures] = {}
        for _, captures in self._matches(node, deep):
            label = next(iter(captures), "")
            if label.startswith("use"):
                used = captures[label][0]
                name, labels = uses.get(start := used.start_byte) or (self._source(used), "")
                uses[start] = name, f"{labels}.{label}"
            elif naming := _naming_label(*captures):
                named = captures[naming][0]
                declarations.setdefault(named.start_byte, {}).update(captures, name=[named])
            else:
                self._note(captures, found)
        for captures in declarations.values():
            self._declare(captures, found)
        for name, labels in set(uses.values()):
            if 0 < len(name) <= LONGEST_NAME:
                (found.members if ".member" in labels else found.names).add(_used(name, labels))
        return found

    def _matches(self, node: Node, deep: bool) -> list[tuple[int, Captures]]:
        self._cursor.set_max_start_depth(10_000 if deep else 0)
        return self._cursor.matches(node)

    def _text(self, captures: Captures, label: str) -> str:
        return " ".join(self._source(captures[label][0]).split()) if label in captures else ""

    def _note(self, captures: Captures, found: Findings) -> None:
        for label, nodes in captures.items():
            node = nodes[0]
            if label.startswith("scope."):
                found.scopes.append((node.start_byte, node.end_byte, label.removeprefix("scope."), None))
            elif label in ("package", "property") or label.startswith("base"):
                role, _, fixed = label.partition(".")
                found.facts.append((node.start_byte, Fact(role, fixed or self._text(captures, label))))
            elif label == "returned":
                found.facts.append((node.start_byte, Fact(label, definition=Definition(Symbol(""), self.chain(node)))))
            elif label == "prose":
                found.names.update(guessed(name) for name in COMPOUND.findall(self._source(node)[:5000]))
            elif label in ("import", "import.first", "import.all"):
                found.facts.append((node.start_byte, self._import(label, captures, found)))

    def _import(self, label: str, captures: Captures, found: Findings) -> Fact:
        module, path = dotted_module(self._text(captures, "from")), dotted_module(self._text(captures, label))
        target = module + path if module.endswith(".") else dotted(module, path)
        found.imports.add(target)
        if label == "import.all":
            return Fact("wildcard", target)
        if label == "import.first":
            target = target.partition(".")[0]
        name = self._text(captures, "alias") or target.rpartition(".")[2]
        is_member = "member" in captures
        symbol = guessed(name, Symbol(name, "function") if is_member else None if module else Symbol(name, "module"))
        return Fact("definition", definition=Definition(symbol, imported=target))

    def _declare(self, captures: Captures, found: Findings) -> None:
        name, start = self._text(captures, "name"), captures["name"][0].start_byte
        if not 0 < len(name) <= LONGEST_NAME:
            return
        role, kind, fixed, form, scope = _declaring(*captures)
        if kind == "variable" and len(name) > 1 and name.isupper():
            kind = "constant"
        written = fixed or self._text(captures, "type") + self._text(captures, "dimensions").replace("...", "[]")
        symbol = Symbol(name, kind, name if kind == "class" else written, () if kind == "function" else None)
        value = () if written else self._value(captures)
        definition = Definition(symbol, value, private="private" in captures)
        fact = Fact(role, form.format(name), definition)
        if scope:
            node = captures[scope][0]
            owner = fact._replace(definition=definition._replace(offset=start - node.start_byte))
            found.scopes.append((node.start_byte, node.end_byte, scope.removeprefix("scope."), owner))
        else:
            found.facts.append((start, fact))

    def _value(self, captures: Captures) -> Chain:
        label = next((label for label in ("value.each", "value") if label in captures), None)
        chain = self.chain(captures[label][0]) if label else ()
        if chain and label == "value.each":
            chain += (EACH,)
        if chain and "tuple" in captures and captures["name"][0] in (parts := captures["tuple"][0].named_children):
            chain += (f"#{parts.index(captures['name'][0])}",)
        return chain

    def chain(self, node: Node, depth: int = 0) -> Chain:
        """Follows the tokens that C's descendants share. An operator ends it, so `a + b` is taken to be like `a`."""
        if depth > LONGEST_CHAIN:
            return ()
        if evident := self._evident(node, depth):
            return evident
        if node.child_count == 0:
            is_name = node.type.endswith(("identifier", "this", "super")) and node.end_byte > node.start_byte
            return (self._source(node),) if is_name else ()
        chain: Chain = ()
        after_dot = False
        for child in node.children[:LONGEST_CHAIN]:
            opening = self._source(child)[:1]
            if not chain:
                if child.type not in TRANSPARENT_TOKENS and not (chain := self.chain(child, depth + 1)):
                    break
            elif after_dot:
                chain += ("." + self._source(child),)
            elif opening == "(":
                chain += (CALL,)
            elif opening == "[":
                return chain if ":" in self._source(node)[child.start_byte - node.start_byte :] else (*chain, INDEX)
            elif child.type not in MEMBER_TOKENS:
                break
            after_dot = child.type in MEMBER_TOKENS
        return chain

    def _evident(self, node: Node, depth: int) -> Chain:
        """The value of a node that the query marks as a literal or a collection. The last such pattern decides."""
        for _, captures in sorted(self._matches(node, deep=False), key=lambda match: -match[0]):
            for label, nodes in captures.items():
                role, _, written = label.partition(".")
                if role == "literal":
                    return (":" + (written or self._text(captures, label)),)
                if role in ("item", "items"):
                    item = self.chain(nodes[0], depth + 1) or (":",)
                    return (*item, *[EACH] * (role == "items"), "@" + written)
        return ()


@cache
def symbols_query(language: Language, syntax: Syntax | None) -> Query | None:
    if syntax is None or syntax is language.syntax:
        return language.query("symbols.scm")
    return Query(syntax, language.data("symbols.scm"))


def identifiers(language: Language, text: str) -> list[str]:
    return [match[0] for match in re.finditer(language.name_pattern, text)]


@cache
def _naming_label(*labels: str) -> str | None:
    return next((label for label in labels if label.split(".")[0] in KINDS), None)


@cache
def _declaring(*labels: str) -> tuple[str, Kind, str, str, str | None]:
    """What a declaration's labels say: its role, kind, fixed type, form as a parameter, and scope."""
    heads = {label.split(".")[0] for label in labels}
    return (
        next((role for role in ("constructor", "attribute", "parameter", "generic") if role in heads), "definition"),
        next(KINDS[head] for head in KINDS if head in heads),
        next((label.removeprefix("type.") for label in labels if label.startswith("type.")), ""),
        next((form for label, form in PARAMETER_FORMS.items() if label in labels), "{}"),
        next((label for label in labels if label.startswith("scope.")), None),
    )


@lru_cache(maxsize=1 << 12)
def _used(name: str, labels: str) -> Symbol:
    if ".type" in labels:
        return Symbol(name, "class")
    return guessed(name, Symbol(name, "function")) if ".call" in labels else guessed(name)


def dotted_module(text: str) -> str:
    """A dotted name for a module as imports write it, be that `..a.b` or `"../a/b"`."""
    text = text.strip("\"'<>").replace(" ", "")
    if "/" not in text:
        return text
    rest = text.lstrip("./")
    return "." * (text.startswith(".") + text.count("../")) + rest.split(".")[0].replace("/", ".")
