"""Describes what can be said to the loaded grammars, as JSON.

A phrase is a list of items: written words, null for dictation, or [number of a choice, whether it is optional].
A choice is a list of phrases, and comes after those that it uses.
"""

import re
from collections.abc import Iterator
from typing import Any

import dragonfly
from dragonfly.grammar import context as contexts

from .engine import DESKTOP_ACTIONS, Engine

Phrase = list[Any]


def describe(engine: Engine) -> dict[str, Any]:
    source = engine.path.read_text("utf-8", "replace")
    describer, lines = _Describer(), _lines_of_texts(source)
    conditions: list[Any] = []
    commands = []
    for grammar in engine.grammars:
        for rule in grammar.rules:
            if not (grammar.enabled and rule.enabled and rule.exported and rule.element):
                continue
            conditions.append(["all", [_context(grammar._context), _context(rule._context)]])
            is_mapping = isinstance(rule, dragonfly.MappingRule)
            for element in rule.element.children if is_mapping else [rule.element]:
                desktop = next(_desktop_actions(element._value), None) if is_mapping else None
                commands.append(
                    {
                        "phrase": describer.phrase(element),
                        "context": len(conditions) - 1,
                        "line": lines.get(getattr(element, "_spec", ""), 1),
                        "disabled": f"{desktop} controls the desktop" if desktop else "",
                    }
                )
    return {"choices": describer.choices, "contexts": conditions, "commands": commands}


class _Describer:
    def __init__(self) -> None:
        self.choices: list[list[Phrase]] = []
        self._phrases: dict[int, Phrase] = {}

    def phrase(self, element: Any) -> Phrase:
        if id(element) not in self._phrases:
            self._phrases[id(element)] = self._new_phrase(element)
        return self._phrases[id(element)]

    def _new_phrase(self, element: Any) -> Phrase:
        if isinstance(element, dragonfly.Literal):
            return list(element.words)
        if isinstance(element, dragonfly.Dictation):
            return [None]
        if isinstance(element, dragonfly.RuleRef) and element.rule.element:
            return self.phrase(element.rule.element)
        if isinstance(element, dragonfly.ListRef):
            return self._choice([item.split() for item in element.list.get_list_items()])
        if isinstance(element, dragonfly.Sequence):
            return [item for child in element.children for item in self.phrase(child)]
        if isinstance(element, dragonfly.Optional):
            return self._choice([self.phrase(element.children[0])], is_optional=True)
        if isinstance(element, dragonfly.Alternative):
            phrases = [self.phrase(child) for child in element.children]
            return phrases[0] if len(phrases) == 1 else self._choice(phrases)
        return [] if isinstance(element, dragonfly.Empty) else self._choice([])

    def _choice(self, phrases: list[Phrase], is_optional: bool = False) -> Phrase:
        self.choices.append(phrases)
        return [[len(self.choices) - 1, is_optional]]


def _context(context: Any) -> list[Any]:
    """A context that is Python code is taken to hold. The module tests it again when it hears the words."""
    return _known_context(context) or ["all", []]


def _known_context(context: Any) -> list[Any] | None:
    kind = {contexts.LogicAndContext: "all", contexts.LogicOrContext: "any", contexts.LogicNotContext: "not"}
    if type(context) in kind:
        children = [context._child] if kind[type(context)] == "not" else context._children
        inner = [_known_context(child) for child in children]
        return [kind[type(context)], inner] if all(inner) else None
    if type(context) is not dragonfly.AppContext or context._kwargs:
        return None
    tests = [test for test in (["program part", context._executable], ["title", context._title]) if test[1]]
    return ["not" if context._exclude else "all", tests]


def _desktop_actions(action: Any) -> Iterator[str]:
    if isinstance(action, DESKTOP_ACTIONS):
        yield type(action).__name__
    for inner in [*getattr(action, "_actions", ()), getattr(action, "_action", None)]:
        if isinstance(inner, dragonfly.ActionBase):
            yield from _desktop_actions(inner)


def _lines_of_texts(source: str) -> dict[str, int]:
    """The line of each quoted text, among which are the specs."""
    numbered = reversed(list(enumerate(source.split("\n"), 1)))
    return {found[2]: number for number, line in numbered for found in re.finditer(r"""(["'])(.*?)\1""", line)}
