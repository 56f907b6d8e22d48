"""Answers to "what can I say" and "how do I say this", taken from the grammars."""

from collections.abc import Iterator

from sayso_translators import dictation, placing
from sayso_translators.commands.parsing import grammar
from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.targets import extent_of, resolve
from sayso_translators.commands.values import Command, Target
from sayso_translators.core.actions import Show
from sayso_translators.core.errors import CommandError
from sayso_translators.grammar import Choice, Optional, Pattern, Reference
from sayso_translators.reading import Situation
from sayso_translators.speech.spelling import spoken_forms
from sayso_translators.structure import kinds_of, nearest
from sayso_translators.structure.plain import PLAIN_KINDS

LONGEST_SPOKEN = 2000

_PLACEHOLDERS = {
    **dict.fromkeys(("any", "other", "lines", "text", "single"), "target"),
    **dict.fromkeys(("count", "index"), "number"),
    **{
        "heading": "next or previous",
        "addition": "code",
        "block": "if, for, try",
        "phrase": "words",
        "prose": "words",
        "new_name": "name",
        "other_pair": "pair",
    },
}
_IN_PICKER = ("press down", "press enter", "choose two", "cancel")
_IN_CONTROL = {
    "terminal": ("terminal …", "run it", "scratch that", "clear line", "interrupt", "next failure"),
    "commit": ("new paragraph", "scratch that", "clear message", "stage all", "confirm commit"),
    "search": ("next result", "scratch that", "cancel"),
    "find": ("next one", "scratch that", "cancel"),
    "other": ("cancel",),
}
_SPELLED_OUT = ("travel", "bound", "landmark")


def phrases_for(situation: Situation) -> list[str]:
    """A few things worth saying right now, one for each kind of job."""
    document = situation.document
    if situation.asleep:
        return ["wake up"]
    if situation.focus != "editor" and document:
        return [*_IN_CONTROL.get(situation.focus, _IN_PICKER), "focus editor"]
    if situation.memory.prose:
        return ["new paragraph", "symbol …", "scratch that", "end prose"]
    if situation.paused:
        return ["step over", "step into", "step out", "inspect …", "continue", "stop debugging"]
    if document is None:
        return ["open file …", "next tab", "what can I say", "go to sleep"]
    function = nearest(document, "function", document.cursor)
    names = spoken_forms(document.text[slice(*function.name)]) if function and function.name else []
    in_function = [f"go to function {' '.join(names[0])}", "add parameter …"] if names else []
    everywhere = ["find code …", "change … to …", "delete line", "scratch that", "correct that", "save"]
    everywhere += ["quick fix", "run this test", "terminal …", "show changes"]
    return [*in_function, *everywhere, "how do I say this", "what can I say", "go to sleep"]


def _all_phrases(situation: Situation) -> list[str]:
    """One way to say each command, with placeholders for what varies."""
    rules = [rule for rule in grammar().rules["command"] if rule.speakable]
    usable = (rule for rule in rules if situation.paused or rule.tag not in ("debugger", "inspect"))
    phrases = [" ".join(_said(rule.pattern)) for rule in usable if "loose" not in str(rule.pattern)]
    phrases = [phrase for phrase in phrases if not any(f"‹{name}›" in phrase for name in _SPELLED_OUT)]
    moves = [" ".join(_said(r.pattern)) for name in _SPELLED_OUT for r in grammar().rules[name] if r.speakable]
    return list(dict.fromkeys([*phrases[:1], *moves, *phrases[1:]]))


@verb
def help_(command: Command, step: Step) -> Step:
    lines = _all_phrases(step.situation)
    if document := step.situation.document:
        known = kinds_of(document.language) | PLAIN_KINDS
        kinds = [" ".join(_said(rule.pattern)) for rule in grammar().rules["kind"] if rule.template in known]
        templates = [" ".join(phrase) for phrase in placing.template_phrases(document.language)]
        lines += [f"Targets: {', '.join(kinds)}", *([f"Templates: {', '.join(templates)}"] if templates else [])]
        lines.insert(0, 'Any code, as you would read it to a colleague. "how do I say this" reads a line to you.')
    topics = [word[:5] for word in command.words]
    lines = [line for line in lines if not topics or any(topic in line.lower() for topic in topics)]
    if not lines:
        raise CommandError(f'No command has to do with "{" ".join(command.words)}".')
    return step.doing(Show("What you can say", tuple(lines)))


@verb
def pronounce(command: Command, step: Step) -> Step:
    document = step.document
    pointer = step.situation.pointer
    target = command.target or (Target("this") if pointer and pointer.start < pointer.end else None)
    code = document.text[slice(*extent_of(resolve(target, step)))].strip()
    if not code or len(code) > LONGEST_SPOKEN:
        raise CommandError("Put the cursor on a line of code, or select a little, and ask again.")
    spoken = [" ".join(dictation.speak(line.strip(), document.language)) for line in code.splitlines()]
    return step.doing(Show("How to say it", tuple(filter(None, spoken))))


def _said(pattern: Pattern) -> Iterator[str]:
    for item in pattern:
        if isinstance(item, Choice):
            yield from _said(item.options[0])
        elif isinstance(item, Optional):
            yield from _said(item.pattern) if item.said else ()
        elif isinstance(item, Reference):
            yield f"‹{_PLACEHOLDERS.get(item.name, item.name)}›"
        else:
            yield item
