"""Loads a language's spoken grammar, on top of the rules that all languages share."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sayso_translators.core.language import Language
from sayso_translators.dictation.forms import DEFINITION, Forms, forms_in, usable, with_forms
from sayso_translators.dictation.fragment import HOLE
from sayso_translators.grammar import Grammar, GrammarError, Optional, Reference, Rule, rules_from
from sayso_translators.grammar.rules import leaves
from sayso_translators.scoring.weights import weight

UNCLOSED_COST = weight("code.unclosed")
UNMATCHED_COST = weight("code.unmatched")
KEYWORD_COST = 2
"""Of a keyword inside a new name, unless the list `reserved` says otherwise."""
WORD_LISTS = ("reserved", "verb", "connective", "opener")

TERMINALS = frozenset(
    {
        "variable_name",
        "function_name",
        "class_name",
        "constant_name",
        "known_name",
        "member",
        "loose_member",
        "keyword_name",
        "open_text",
    }
)
"""Those that described code uses."""

_INCLUDE = re.compile(r"^include (\w+)$", re.MULTILINE)
_TEMPLATE_PIECE = re.compile(r"\$\d|\$_|\\[nt]|[{}]")
_PLAIN_PIECES = {"$_": HOLE, "\\n": "\n", "\\t": "\t", "{": "{{", "}": "}}"}


class Recipe(NamedTuple):
    """How to build a rule's value."""

    layout: str | None
    """For `str.format`; field 0 is what a tag works out. None passes the first value on."""
    tags: tuple[tuple[str, str], ...]
    owes: float
    ends_open: bool
    """Whether the rule ends in a reference, whose open brackets are then its own."""
    passes_on: bool = False
    """Whether a lone value comes out as it went in, as it does in most rules that finish."""


@dataclass(frozen=True)
class SpokenGrammar:
    rules: tuple[Rule, ...]
    """As they were written."""
    grammar: Grammar
    """For parsing. Each rule's payload is its recipe."""
    reserved: dict[str, float]
    verbs: frozenset[str]
    connectives: frozenset[str]
    openers: frozenset[str]


@cache
def spoken_grammar(language: Language) -> SpokenGrammar:
    own = language.data("spoken.grammar")
    shared = "".join(_shared(name) for name in dict.fromkeys(["shared", *_INCLUDE.findall(own)]))
    forms, shared, own = forms_in(f"{shared}\n{own}"), DEFINITION.sub("", shared), DEFINITION.sub("", own)
    rules = list(with_forms(rules_from(_INCLUDE.sub("", own), f"{language.id}/spoken.grammar", prelude=shared), forms))
    described = _described(forms, f"{shared}\n{own}", rules)
    lists = Grammar(rule for rule in rules if rule.name in WORD_LISTS)
    rules = [rule for rule in rules if rule.name not in WORD_LISTS]
    reserved: dict[str, float] = {keyword.lower(): KEYWORD_COST for keyword in language.keywords}
    reserved |= {str(word): rule.cost for rule in lists.rules["reserved"] for word in leaves(rule.pattern)}
    grammar = Grammar(variant for rule in (*rules, *described) for variant in _variants(rule.fitted()))
    return SpokenGrammar(tuple(rules), grammar, reserved, *map(lists.words_in, WORD_LISTS[1:]))


def _described(forms: Forms, text: str, rules: list[Rule]) -> list[Rule]:
    """The constructions that all languages share, as far as this one has their forms and their parts."""
    macros = "\n".join(line for line in text.splitlines() if line.startswith("$"))
    constructions = with_forms(rules_from(_shared("described"), "described.grammar", prelude=macros), forms)
    return usable(list(constructions), rules, TERMINALS) if forms else []


def _shared(name: str) -> str:
    path = Path(__file__).with_name(f"{name}.grammar")
    if not path.exists():
        raise GrammarError(f"There is no shared grammar named {name}.")
    return path.read_text(encoding="utf-8")


def _variants(rule: Rule) -> Iterator[Rule]:
    """A rule with an optional ending becomes two, because only the one without it leaves a bracket open."""
    tags = [tag.partition(":")[::2] for tag in rule.tag.split(",") if tag]
    owes = UNMATCHED_COST if ("unmatched", "") in tags else UNCLOSED_COST if ("unclosed", "") in tags else 0
    checks = tuple((name, argument) for name, argument in tags if name not in ("unmatched", "unclosed"))
    layout = None if rule.template in (None, "$1") else _TEMPLATE_PIECE.sub(_format_piece, rule.template or "")
    pattern = rule.pattern
    if pattern and isinstance(ending := pattern[-1], Optional):
        yield replace(rule, pattern=pattern[:-1] + ending.pattern, payload=Recipe(layout, checks, 0, False))
        pattern = pattern[:-1]
        if "close" in leaves(ending.pattern):
            owes = owes or (UNMATCHED_COST if ending.said else UNCLOSED_COST)
    ends_open = bool(pattern) and isinstance(pattern[-1], Reference)
    passes_on = ends_open and layout is None and not checks and not owes
    yield replace(rule, pattern=pattern, payload=Recipe(layout, checks, owes, ends_open, passes_on))


def _format_piece(match: re.Match[str]) -> str:
    return _PLAIN_PIECES.get(match[0]) or f"{{{match[0][1]}}}"
