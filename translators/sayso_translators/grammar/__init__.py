"""The one grammar engine, for code, commands and users' own phrases."""

from sayso_translators.grammar.automaton import Grammar, State
from sayso_translators.grammar.lattice import Arc, Lattice
from sayso_translators.grammar.notation import GrammarError, pattern_from, rules_from
from sayso_translators.grammar.parser import Frame, Guide, Match, Parse, Semantics, parse
from sayso_translators.grammar.rules import Choice, Item, Optional, Pattern, Reference, Rule

__all__ = [
    "Arc",
    "Choice",
    "Frame",
    "Grammar",
    "GrammarError",
    "Guide",
    "Item",
    "Lattice",
    "Match",
    "Optional",
    "Parse",
    "Pattern",
    "Reference",
    "Rule",
    "Semantics",
    "State",
    "parse",
    "pattern_from",
    "rules_from",
]
