"""The phrases of Sayso's own format, and the references to their variables in what a command writes."""

import re
from collections import Counter
from collections.abc import Mapping

from sayso_translators import grammar
from sayso_translators.core.errors import CommandError
from sayso_translators.user_commands.command import (
    Body,
    Call,
    Choice,
    Dictation,
    Either,
    Number,
    Part,
    Phrase,
    Reference,
    Variable,
)
from sayso_translators.user_commands.evaluation import STYLES
from sayso_translators.user_commands.pronouncing import ways_to_say

BUILT_IN: dict[str, Variable] = {"number": Number(0, 10**18), "text": Dictation()}

_NAMED = re.compile(r"<(\w+):([^<>]*)>")
_USE = re.compile(r"<(\w+)(?::(\w+))?>")
_RANGE = re.compile(r"([0-9]{1,18})\.\.([0-9]{1,18})")


class Spec:
    """A phrase such as "(go | jump) [to] row <n:1..99>"."""

    def __init__(self, text: str, lists: Mapping[str, Choice]) -> None:
        self._lists = lists
        self._kinds = dict(_NAMED.findall(text))
        self.names: list[str] = []
        """Of the variables, in order. A name may stand in several alternatives."""
        try:
            pattern = grammar.pattern_from(_NAMED.sub(r"<\1>", text))
        except grammar.GrammarError as error:
            raise CommandError(f"in the phrase '{text}', {error}") from None
        self.phrase = self._phrase(pattern)
        if _may_be_empty(self.phrase):
            raise CommandError(f"the phrase '{text}' can be said with no words at all")
        if len(set(self.names)) < len(self.names):
            name, uses = _uses(pattern).most_common(1)[0]
            if uses > 1:
                raise CommandError(f"<{name}> stands twice in the phrase: name them apart, as in <other:{name}>")

    def body(self, text: str, defaults: Mapping[str, str], escape: str = "") -> Body:
        """Text in which <name> stands for what was said. Other text in angle brackets stays as it is."""
        body: list[str | Reference | Call] = []
        done = 0
        for use in _USE.finditer(text):
            name, style = use.groups()
            if name not in self.names:
                continue
            if style and style not in STYLES:
                raise CommandError(f"'{style}' is no style: use one of {', '.join(STYLES)}")
            value: Body = tuple(Reference(index) for index, other in enumerate(self.names) if other == name)
            if name in defaults:
                value = (Call("When", (value, value, (defaults[name],))),)
            for form in filter(None, (style, escape)):
                value = (Call("Format", ((form,), value)),)
            body += [text[done : use.start()], *value]
            done = use.end()
        return (*body, text[done:])

    def _phrase(self, pattern: grammar.Pattern) -> Phrase:
        return tuple(map(self._part, pattern))

    def _part(self, item: grammar.Item) -> Part:
        if isinstance(item, str):
            return item
        if isinstance(item, grammar.Choice):
            return Either(tuple(map(self._phrase, item.options)))
        if isinstance(item, grammar.Optional):
            return Either((self._phrase(item.pattern), ()))
        self.names.append(item.name)
        kind = self._kinds.get(item.name, item.name).strip()
        if ends := _RANGE.fullmatch(kind):
            if int(ends[1]) > int(ends[2]):
                raise CommandError(f"the range {kind} holds no number")
            return Number(int(ends[1]), int(ends[2]))
        if variable := self._lists.get(kind) or BUILT_IN.get(kind):
            return variable
        raise CommandError(f"'{kind}' is not number, text, a range such as 1..9, or one of the [lists]")


def _may_be_empty(phrase: Phrase) -> bool:
    return all(
        any(map(_may_be_empty, part.phrases))
        if isinstance(part, Either)
        else isinstance(part, str) and () in ways_to_say(part)
        for part in phrase
    )


def _uses(pattern: grammar.Pattern) -> Counter[str]:
    """The most times that one utterance can fill each variable."""
    uses: Counter[str] = Counter()
    for item in pattern:
        if isinstance(item, grammar.Reference):
            uses[item.name] += 1
        elif isinstance(item, grammar.Optional):
            uses += _uses(item.pattern)
        elif isinstance(item, grammar.Choice):
            most: Counter[str] = Counter()
            for option in item.options:
                most |= _uses(option)
            uses += most
    return uses
