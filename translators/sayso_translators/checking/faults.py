"""Finds the mistakes in a language's data files that would otherwise show only when some phrase reaches them."""

import re
from collections.abc import Iterator

from tree_sitter import QueryError

from sayso_translators.core.language import Language
from sayso_translators.dictation import literals, naming
from sayso_translators.dictation.spoken_grammar import spoken_grammar
from sayso_translators.dictation.tags import TAGS
from sayso_translators.grammar import Grammar, GrammarError, Reference, Rule
from sayso_translators.grammar.rules import leaves


def faults_in(language: Language) -> Iterator[str]:
    try:
        grammar = spoken_grammar(language).grammar
        for name in _reachable(grammar):
            _ = grammar.start(name).lookahead
            yield from dict.fromkeys(fault for rule in grammar.rules[name] for fault in _faults_of(rule, grammar))
    except GrammarError as error:
        yield str(error)
    for name in ("structure.scm", "symbols.scm"):
        try:
            language.query(name)
        except QueryError as error:
            yield f"{name}: {error}"


def _references(rule: Rule) -> list[str]:
    return [leaf.name for leaf in leaves(rule.pattern) if isinstance(leaf, Reference)]


def _reachable(grammar: Grammar) -> list[str]:
    names = ["statements", "members", "expression"]
    for name in names:
        inner = {other for rule in grammar.rules[name] for other in _references(rule) if other in grammar.rules}
        names += sorted(inner - set(names))
    return names


def _faults_of(rule: Rule, grammar: Grammar) -> Iterator[str]:
    where, references = f"spoken.grammar, rule `{rule.name}`", _references(rule)
    for name in references:
        if name not in grammar.rules and name not in naming.TERMINALS and name not in literals.TERMINALS:
            yield f"{where}: <{name}> is neither a rule nor a terminal."
    for name, _ in rule.payload.tags:
        try:
            TAGS[name]
        except KeyError:
            yield f"{where}: there is no tag @{name}."
    for number in re.findall(r"\$(\d)", rule.template or ""):
        if int(number) > len(references):
            yield f"{where}: the template has ${number}, but the pattern has fewer references."
