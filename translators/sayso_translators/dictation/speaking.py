"""Says code aloud. The spoken grammar runs backwards: templates are matched, and patterns are said."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from sayso_translators.core.language import Language
from sayso_translators.dictation import naming
from sayso_translators.dictation.spoken_grammar import spoken_grammar
from sayso_translators.dictation.spoken_tokens import TEXT, name_words, sayable_tokens, text_words, token_words
from sayso_translators.grammar import Choice, Frame, Grammar, Lattice, Match, Optional, Pattern, Reference, Rule, parse
from sayso_translators.grammar.lattice import Words
from sayso_translators.grammar.rules import leaves
from sayso_translators.speech.numbers import spoken_digits

STARTS = {"statement": 0, "member_declaration": 0.5, "expression": 1}
RULE_COST = 0.01
"""Of two ways to read the same signs, such as `**` and `* *`, this prefers the simpler."""

_ROLES = {"variable_name": "variable", "function_name": "function", "class_name": "class", "constant_name": "constant"}


def speak(code: str, language: Language) -> Words:
    """Words that dictate the code. A line that is no whole statement or header is read out sign by sign."""
    lines = [line for line in code.splitlines() if line.strip()]
    whole = speak_statement(" ".join(lines), language) if len(lines) > 1 else None
    spoken = [whole] if whole else [speak_statement(line, language) or _read_out(line, language) for line in lines]
    return tuple(word for number, words in enumerate(spoken) for word in ("then",) * bool(number) + words)


def speak_statement(code: str, language: Language) -> Words | None:
    """The words for one statement, header or expression. None if the grammar has no rule for it."""
    lattice = Lattice.exactly(sayable_tokens(code, language))
    parses = parse(_backwards(language), STARTS, lattice, _Speaker(lattice, language), beam=8, width=24)
    if not parses:
        return None
    words: Words = parses[0].value
    while words[-2:] in (("close", "paren"), ("close", "bracket")) and words[-3:-2] not in (("paren",), ("bracket",)):
        words = words[:-2]
    return words


def spoken_words(language: Language) -> frozenset[str]:
    """Every word that has a meaning in the language's grammar."""
    return spoken_grammar(language).grammar.words


def _read_out(line: str, language: Language) -> Words:
    return tuple(word for token in sayable_tokens(line, language) for word in token_words(token))


@cache
def _backwards(language: Language) -> Grammar:
    rules = [
        backward for rule in spoken_grammar(language).rules if rule.speakable for backward in _reversed(rule, language)
    ]
    # A rule whose every alternative is shorthand, or leads only to such rules, cannot be said.
    defined = {rule.name for rule in spoken_grammar(language).rules}
    while unsayable := defined - {rule.name for rule in rules if rule.pattern[:1] != (Reference(rule.name),)}:
        rules = [rule for rule in rules if not any(Reference(name) in rule.pattern for name in unsayable)]
        defined -= unsayable
    return Grammar(rules)


def _reversed(rule: Rule, language: Language) -> Iterator[Rule]:
    """The rule with its template as the pattern. The payload says which reference each value belongs to."""
    references = [leaf for leaf in leaves(rule.pattern) if isinstance(leaf, Reference)]
    if rule.template is None and len(references) != 1:
        return
    template = "$1" if rule.template is None else rule.template.partition("\\n")[0].replace("$0", "")
    pattern: list[str | Reference] = []
    order: list[int] = []
    for index, piece in enumerate(re.split(r"\$(\d)", template.replace("$_", ""))):
        if index % 2:
            order.append(int(piece) - 1)
            pattern.append(references[order[-1]])
        else:
            pattern += sayable_tokens(piece, language, fragment=True)
    yield Rule(rule.name, tuple(pattern), max(rule.cost, 0) + RULE_COST, payload=(rule, order))


class _Speaker:
    def __init__(self, lattice: Lattice, language: Language) -> None:
        self._lattice, self._language = lattice, language

    def terminal(self, name: str, node: int, values: tuple[Words, ...], outer: Frame | None) -> Iterable[Match]:
        token = self._lattice.arcs[node][0].word
        words = self._say_token(name, token)
        return [Match(node + 1, 0, words, ())] if words else []

    def reduce(self, rule: Rule, names: Words, values: tuple[Words, ...], outer: Frame | None) -> tuple[float, Words]:
        original, order = rule.payload
        said = dict(zip(order, values, strict=True))
        references = (leaf for leaf in leaves(original.pattern) if isinstance(leaf, Reference))
        inserted = [
            said[index] if index in said else self._say_rule(leaf.name) for index, leaf in enumerate(references)
        ]
        return 0, tuple(_say(original.pattern, iter(inserted)))

    def _say_rule(self, name: str) -> Words:
        """The words of a rule that writes nothing."""
        return tuple(_say(spoken_grammar(self._language).grammar.rules[name][0].pattern, iter(())))

    def _say_token(self, terminal: str, token: str) -> Words | None:
        if terminal in naming.TERMINALS:
            if not token.isidentifier() or token in self._language.keywords:
                return None
            return name_words(token, self._language.naming.get(_ROLES.get(terminal, "")))
        if terminal in ("text", "formatted_text", "tight_text"):
            return text_words(token[1:]) if token.startswith(TEXT) else None
        if terminal == "hex_digits" and re.fullmatch("[0-9a-fA-F]+", token):
            return tuple(spoken_digits(char)[0] if char.isdigit() else char.lower() for char in token)
        if terminal in ("digits", "fraction", "binary_digits") and token.isdigit():
            groups = [token] if terminal == "digits" else list(token)
            return tuple(word for group in groups for word in spoken_digits(group))
        return None


def _say(pattern: Pattern, inserted: Iterator[Words]) -> Iterator[str]:
    for item in pattern:
        if isinstance(item, str):
            yield item
        elif isinstance(item, Reference):
            yield from next(inserted)
        elif isinstance(item, Choice):
            yield from _say(item.options[0], inserted)
        elif isinstance(item, Optional) and item.said:
            yield from _say(item.pattern, inserted)
