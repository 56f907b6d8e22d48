"""Builds commands and targets from the rules that a parse finishes."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from sayso_translators.commands.values import Command, Target
from sayso_translators.core.actions import Words
from sayso_translators.grammar import Frame, Match, Rule
from sayso_translators.speech.wording import word_list

MOST_COUNTED = 20
CLEAR, VAGUE, SENTENCE = "!", "?", "+"
"""The marks that a rule's tag may end in."""

_WHOLE_UTTERANCES = ("utterance", "remarked", "stated")
_COMMAND_RULES = ("command", "statement", "gist", "terse")
_TARGET_RULES = frozenset(
    """target single loose bound loose_bound landmark travel rest paired until within edged owner defined spot height
    end_of_line described described_briefly its_name link""".split()
)
_TARGETS = _TARGET_RULES - {"until", "within", "owner"} | {"any", "point", "lines", "text", "old"}
_FIELDS = {
    **dict.fromkeys(("code", "new_code", "addition", "block", "prose", "new_name", "plain_value", "mode"), "words"),
    **dict.fromkeys(("operation", "moving", "parting"), "verb"),
    **dict.fromkeys(_TARGETS, "target"),
    **dict.fromkeys(("kinds", "part", "parts"), "kind"),
    **dict.fromkeys(("loose_phrase", "exact_phrase", "gist_phrase"), "name"),
    **dict.fromkeys(("owner", "outer_place", "anchor"), "within"),
    **dict.fromkeys(("heading", "way"), "step"),
    "ordinal": "index",
    "last_ordinal": "last",
    "nesting": "depth",
    "vertical": "direction",
    "rest": "until",
    "beside": "side",
    "side": "option",
    "repeat": "times",
    "ordinal_tab": "count",
    "statement": "command",
    "says": "hint",
    "name_style": "style",
}
"""The field that each reference fills, where that is not the field of its own name."""
_KINDS_FOR = {"whole_lines": "requests.kinds_of_whole_lines", "plain_text": "requests.kinds_of_plain_text"}
_PRONOUNS = (None, Target("this"), Target("that"))
_PLAIN, _LOOSE = Target(), Target(loose=True)
_ABOUT_A_TARGET = ("change", "name", "delete", "select", "go", "flip", "change_by")
"""Verbs that take their target from a remark even if they were said with none."""


class Meaning:
    def __init__(self, matches: Callable[[str, int], list[Match]], kinds: frozenset[Words]) -> None:
        self._matches, self._kinds = matches, kinds

    def terminal(self, name: str, node: int, values: tuple[Any, ...], outer: Frame | None) -> Iterable[Match]:
        return self._matches(name, node)

    def reduce(
        self, rule: Rule, names: Words, values: tuple[Any, ...], outer: Frame | None
    ) -> tuple[float, Any] | None:
        settings = settings_of(rule.template or "")
        is_record = rule.name in _TARGET_RULES or rule.name in (*_WHOLE_UTTERANCES, *_COMMAND_RULES) or settings
        if rule.name in ("afterthought", "capital", "unused_target"):
            value: Any = ()
        elif not is_record and len(values) <= 1:
            value = _simple_value(rule, values)
        elif len(values) == 1 and rule.name in _TARGET_RULES and names[0] in _TARGETS and not settings:
            value = values[0].but(vague=True) if VAGUE in rule.payload else values[0]
        else:
            said = {_FIELDS.get(name, name): value for name, value in zip(names, values, strict=True)} | settings
            if rule.name in _WHOLE_UTTERANCES:
                value = _utterance(rule, said)
            else:
                value = self._target(rule, said) if rule.name in _TARGET_RULES else _command(rule, said)
        return None if value is None else (0, value)

    def _target(self, rule: Rule, said: dict[str, Any]) -> Target | None:
        vague = _is_vague(rule, said)
        target: Target = said.pop("target", None) or (_LOOSE if rule.name == "loose" else _PLAIN)
        if target.within and "within" in said:
            said["within"] = placed(target.within, said["within"])
        if "begins" in said:
            said["name"] = (said.pop("begins"), *said.get("name", ()))
        if rule.tag == "all_listed":
            said.pop("count", None)
        is_kind = said.get("kind") == "phrase" and rule.name == "loose" and said["name"] in self._kinds
        target = target.but(**said, vague=vague, exact=target.exact or is_kind)
        if target.count > MOST_COUNTED and target.kind not in ("line", "character", "word"):
            return None
        if rule.tag == "pair_of_lines" and target.last != (target.index or 0) + 1:
            return None
        if target.kind == "if" and target.within and target.within.kind == "condition":
            return None
        if target.kind == "argument" and target.until and target.until.kind == "phrase" and not target.name:
            return None  # "The arguments to print" are no range.
        if target.kind in ("condition", "body") and target.name in self._kinds:
            return None  # "The if condition" is a part of the `if`.
        if rule.tag == "named_for" and target.kind in word_list("requests.kinds_of_part"):
            return None
        if target.kind in ("file", "this", "that") and target.within:
            return None
        if target.kind == "line" and target.within in _PRONOUNS[1:] and not (target.side or target.index):
            return None  # "The line under this" is beside it, and not inside it.
        if rule.name == "owner" and target.kind == "phrase":
            return target.but(in_code=True)
        # A misheard number must not pick some line that happens to hold the word.
        if rule.tag == "quoted" and len(target.name) == 1:
            return None
        if target.kind == "line" and target.name and not target.containing:
            return target.but(containing=2) if rule.name == "loose" else None
        return None if target.kind == "phrase" and not target.name else target


def placed(target: Target, place: Target) -> Target:
    """A target that is inside a place, as well as inside whatever it was in already."""
    if place.kind in ("this", "that"):
        return target
    return target.but(within=placed(target.within, place) if target.within else place)


def _utterance(rule: Rule, said: dict[str, Any]) -> Command | None:
    command: Command = said["command"]
    target, is_about_it = command.target, command.target in _PRONOUNS
    if "times" in said:
        return None if command.words else replace(command, times=said["times"])
    if len(said) > 1 and target is None and command.verb not in _ABOUT_A_TARGET and "afterthought" not in said:
        return None
    if "afterthought" in said and command.verb in ("add", "insert", "wait"):
        return None
    if topic := said.get("topic"):
        if (topic in _PRONOUNS and rule.tag != "copula") or (target is None and command.verb != "name"):
            return None
        if len(topic.name) == 1 and topic.name[0] in word_list("requests.function_words"):
            return None
        if target and target == Target(target.kind) and topic.kind == "phrase" and not is_about_it:
            topic = replace(topic, kind=target.kind, definite=0)  # "I don't use json, so remove that import."
        elif not is_about_it:
            return None
        return replace(command, target=topic, clear=False, vague=True, extras=(*command.extras, ("remarked", 1)))
    if scope := said.get("scope"):
        is_here = scope.kind in ("this", "that") or scope == Target("line") or command.verb == "name"
        if is_about_it:
            return command if is_here else replace(command, target=scope)
        return replace(command, target=target and placed(target, scope))
    if "aside" in said:
        # After a remark, "it" is more likely something in the remark than the thing at the cursor.
        return (
            None
            if command.verb == "delete" and not (target and (target.name or target.index))
            else replace(command, clear=False)
        )
    return command


def _command(rule: Rule, said: dict[str, Any]) -> Command | None:
    vague, verb = _is_vague(rule, said), said.pop("verb", rule.tag)
    if rule.name == "terse" and verb != "name" and said.get("target") in (*_PRONOUNS[1:], Target("file")):
        return None
    if rule.name == "gist":
        return _gist(verb, said) if rule.tag != "named" or said["target"].name else None
    if isinstance(said.get("target"), str):
        said["target"] = Target(said["target"], definite=said["target"] == "definition")
    if isinstance(said.get("context"), str):
        said["context"] = Target(said["context"])
    if "context" in said and said.get("target"):
        said["target"] = placed(said["target"], said.pop("context"))
    if (phrase := said.get("phrase")) and rule.tag == "change":
        said["target"] = Target("phrase", phrase)
    if rule.tag == "go" and said["target"].until:
        return None
    if "style" in said and rule.tag != "name":
        said["option"] = said.pop("style")
    if rule.name == "terse":
        said["terse"] = 1
    marks = {"clear": CLEAR in rule.payload and not vague, "vague": vague, "is_sentence": SENTENCE in rule.payload}
    return Command.of(verb, {name: value for name, value in said.items() if not name.startswith("unused_")} | marks)


def _gist(verb: str, said: dict[str, Any]) -> Command | None:
    """With so little to go on, the target must be something in the code, and never the whole file."""
    target: Target | None = said.get("target")
    if (topic := said.get("topic")) and topic.kind != "phrase":
        return None
    target = replace(topic, kind=said.get("kind", "phrase"), definite=0) if topic else target
    place = said.get("context") or said.get("particle")
    if target and (target.until or target in _PRONOUNS) and verb == "go":
        return None
    if target and target.side and target.within and target.within.kind == "that" and verb == "delete":
        return None  # "It" may be something in the words that were not read.
    if target and target.kind == "file" and verb not in ("go", "select"):
        return None
    if target and target.kind == "phrase":
        if word_list("requests.function_words").issuperset(target.name) and not target.definite:
            return None
        target = replace(target, exact=verb in ("delete", "name") and not target.definite)
    if target and place:
        target = placed(target, place)
    extras: tuple[tuple[str, Any], ...] = tuple(
        (name, said[name]) for name in ("hint", "style", "capital") if name in said
    )
    extras += (("unannounced", 1),) * (verb == "name" and "words" in said)
    words, option = said.get("words", ()), said.get("option", "")
    return Command(verb, target, words=words, option=option, extras=extras, vague=True, is_sentence=True, guessed=True)


def _is_vague(rule: Rule, said: dict[str, Any]) -> bool:
    return VAGUE in rule.payload or any(isinstance(value, Target) and value.vague for value in said.values())


def _simple_value(rule: Rule, values: tuple[Any, ...]) -> Any:
    if rule.tag == "signs":
        return tuple((rule.template or "").split())
    if not values:
        return _constant(rule.template) if rule.template else rule.payload or ""
    if rule.tag == "from_end":
        return -values[0]
    if rule.tag in _KINDS_FOR and (values[0].kind not in word_list(_KINDS_FOR[rule.tag]) or values[0].edge):
        return None
    return values[0]


@cache
def settings_of(template: str) -> dict[str, str | int]:
    return {field: _constant(value) for field, value in re.findall(r"(\w+)=(\S+)", template)}


def _constant(text: str) -> str | int:
    return int(text) if text.lstrip("-").isdigit() else text
