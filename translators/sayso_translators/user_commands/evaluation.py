"""Evaluates a command's body into steps. Nothing happens yet, so a failure leaves no half-done command."""

from __future__ import annotations

import json
import re
from typing import NamedTuple

from sayso_translators import placing
from sayso_translators.core.actions import Sleep, Wake
from sayso_translators.core.errors import CommandError
from sayso_translators.speech import prose
from sayso_translators.speech.keys import Key, read_chords, read_keys
from sayso_translators.speech.spelling import styled
from sayso_translators.speech.words import words_of
from sayso_translators.user_commands.command import MAX_NESTING, Body, Call, Origin, Reference
from sayso_translators.user_commands.expression import evaluate_expression
from sayso_translators.user_commands.steps import NativeCommand, Pause, RunRule, Say, Step, Template

MAX_WORK = 20_000
MAX_TEXT = 200_000
MAX_KEY_PRESSES = 5_000
MAX_PAUSE_MS = 10_000
EXPRESSION_WORK = 50
STYLES = ("snake", "camel", "pascal", "caps", "kebab", "flat")


class Bound(NamedTuple):
    """A body with the values of its references. It is evaluated only where it is used, as Vocola demands."""

    body: Body
    values: tuple[Value, ...]


Value = str | Bound


def steps_of(bound: Bound, origin: Origin) -> list[Step]:
    evaluation = _Evaluation(origin)
    evaluation.run(bound, evaluation.pending_keys)
    evaluation.add()
    return within_limits(evaluation.steps)


def within_limits(steps: list[Step]) -> list[Step]:
    if sum(step.count if isinstance(step, Key) else 1 for step in steps) > MAX_KEY_PRESSES:
        raise CommandError(f"it has more steps and key presses than the limit of {MAX_KEY_PRESSES}")
    if sum(step.milliseconds for step in steps if isinstance(step, Pause)) > MAX_PAUSE_MS:
        raise CommandError(f"it waits longer than the limit of {MAX_PAUSE_MS // 1000} seconds")
    return steps


class _Evaluation:
    def __init__(self, origin: Origin) -> None:
        self.steps: list[Step] = []
        self.pending_keys: list[str] = []
        self._origin = origin
        self._work = self._length = self._depth = 0

    def add(self, *steps: Step) -> None:
        """Add steps, after the keys that have gathered so far."""
        self.steps += [*read_keys("".join(self.pending_keys)), *steps]
        self.pending_keys.clear()

    def run(self, value: Value, output: list[str]) -> None:
        self._work += 1
        if self._work > MAX_WORK or self._depth > 4 * MAX_NESTING:
            raise CommandError("it repeats or nests too much")
        if isinstance(value, str):
            self._length += len(value)
            if self._length > MAX_TEXT:
                raise CommandError(f"it makes more text than the limit of {MAX_TEXT} characters")
            output.append(value)
            return
        self._depth += 1
        for item in value.body:
            if isinstance(item, Call):
                self._call(item, value.values, output)
            else:
                self.run(value.values[item.index] if isinstance(item, Reference) else item, output)
        self._depth -= 1

    def _text(self, value: Value) -> str:
        pieces: list[str] = []
        self.run(value, pieces)
        return "".join(pieces)

    def _call(self, call: Call, values: tuple[Value, ...], output: list[str]) -> None:
        arguments = [Bound(body, values) for body in call.arguments]
        match call.function, arguments:
            case tuple(body), _:
                self.run(Bound(body, tuple(arguments)), output)
            case "Repeat", [count, repeated]:
                for _ in range(_integer(self._text(count))):
                    self.run(repeated, output)
            case "If", [condition, yes, *no]:
                self.run(yes if self._text(condition).strip().lower() == "true" else (*no, "")[0], output)
            case "When", [condition, yes, *no]:
                self.run(yes if self._text(condition) else (*no, "")[0], output)
            case "Eval", [Bound(body)]:
                template = "".join(item.replace("%", "%%") if isinstance(item, str) else "%a" for item in body)
                holes = [Bound((item,), values) for item in body if not isinstance(item, str)]
                self.run(self._expression(template, holes), output)
            case "EvalTemplate", [first, *holes]:
                self.run(self._expression(self._text(first), holes), output)
            case "Format", [form, text]:
                self.run(_formatted(self._text(text), self._text(form)), output)
            case str(name), _ if output is self.pending_keys:
                self.add(*self._effect(name, [self._text(argument) for argument in arguments]))
            case name, _:
                raise CommandError(f"{name} has no value, but one is needed here")

    def _expression(self, template: str, holes: list[Bound]) -> str:
        self._work += EXPRESSION_WORK
        texts = [self._text(hole) for hole in holes]
        values: dict[str, int | str] = {}

        def name_for(hole: re.Match[str]) -> str:
            if hole[1] == "%":
                return "%"
            if len(values) == len(texts):
                raise CommandError("EvalTemplate has more holes than arguments")
            name, text = f"_v{len(values)}", texts[len(values)]
            is_integer = hole[1] == "i" or (hole[1] == "a" and re.fullmatch(r"0|-?[1-9][0-9]{0,99}", text))
            values[name] = _integer(text) if is_integer else text
            return name

        return evaluate_expression(re.sub(r"%([sia%])", name_for, template), values)

    def _effect(self, function: str, texts: list[str]) -> list[Step]:
        match function:
            case "SendKeys" | "SendDragonKeys" | "SendSystemKeys":
                return [*read_keys(texts[0])]
            case "Wait":
                return [Pause(max(_integer(texts[0]), 0))]
            case "HeardWord":
                return [Say(words_of(" ".join(map(spoken_side, texts))), self._origin)]
            case "GoToSleep":
                return [Sleep()]
            case "WakeUp":
                return [Wake()]
            case "Beep":
                return []
            case "text":
                return [texts[0]]
            case "template":
                return [Template(texts[0])]
            case "keys":
                return [*read_chords(texts[0])]
            case "say":
                return [Say(words_of(texts[0]), self._origin)]
            case "editor":
                return [NativeCommand(texts[0], tuple(json.loads(texts[1])))]
            case "dragonfly":
                return [RunRule(texts[0], self._origin)]
        raise CommandError(f"{function} has no meaning in Sayso")


def spoken_side(word: str) -> str:
    """Dragon writes a word that is not said as it is spelled as `written\\spoken`."""
    written, _, spoken = word.rpartition("\\")
    return spoken if written and spoken else word


def _formatted(text: str, form: str) -> str:
    """Spoken words as prose, text in a case style, or text escaped for a template or a JSON string."""
    if form == "prose":
        return prose.write(text.split(), "prose")
    if form == "template":
        return placing.escaped(text)
    if form == "json":
        return json.dumps(text)[1:-1]
    return styled(re.findall(r"[^\W_]+", text.lower().replace("'", "")), form)


def _integer(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise CommandError(f"a whole number is needed, not '{text[:40]}'") from None
