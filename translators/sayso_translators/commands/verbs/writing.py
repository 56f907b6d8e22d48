"""Verbs whose words `placing` turns into text."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from sayso_translators import placing
from sayso_translators.commands.step import VERBS, NotNow, Step, Verb, verb
from sayso_translators.commands.targets import resolve
from sayso_translators.commands.values import Command
from sayso_translators.core.actions import Show, Words
from sayso_translators.core.document import Document, Edit, Span, changed_stretch
from sayso_translators.core.errors import CommandError
from sayso_translators.core.language import Language
from sayso_translators.dictation.spoken_grammar import spoken_grammar
from sayso_translators.placing import Placed
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.abbreviations import SHORT_FORMS
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.prose import CONTROL_WORDS
from sayso_translators.speech.spelling import parts_of
from sayso_translators.speech.wording import phrase_list, word_list
from sayso_translators.structure.lines import full_lines

MOST_SYMBOLS = 60
PLACE_WORDS = 5
STEM = 3
"""So many letters of a word are a trace of it."""

_TOKEN = re.compile(r"\w+|[^\w\s,]")


def placed_steps(readings: Sequence[Placed], command: Command, step: Step) -> list[Step]:
    """A step for each reading of a command's words, which are the last of the step's."""
    if not readings:
        raise CommandError(f'"{" ".join(command.words)}" is not code that fits here.')
    lead_in = step.words[: len(step.words) - len(command.words)]
    return [
        replace(
            step.showing(placed.document).remembering(progress=placed.progress),
            cost=step.cost + placed.cost,
            words=lead_in + placed.words,
            goes_on=placed.goes_on,
            failure=placed.failure,
        )
        for placed in readings
    ]


def with_every_word(readings: Sequence[Placed], words: Words, before: Document) -> list[Placed]:
    """A value, a type or a name is short, so a reading that leaves no trace of one of its words is dearer."""
    wording = spoken_grammar(before.language).grammar.words | word_list("requests.function_words")
    names = [word for word in words if word not in wording and not is_number_word(word) and word not in SHORT_FORMS]

    def cost_of(placed: Placed) -> float:
        start, end, text = changed_stretch(before.text, placed.document.text)
        old = before.text[slice(*full_lines(before, Span(start, end)))]
        new = placed.document.text[slice(*full_lines(placed.document, Span(start, start + len(text))))]
        cost = weight("change.dropped_word") * sum(word[:STEM] not in new.lower() for word in names)
        return cost + weight("change.part_of_name") * _is_part_of_name(words, old, new, before.language)

    return [
        placed._replace(cost=placed.cost + cost_of(placed)) if not placed.failure else placed for placed in readings
    ]


def _is_part_of_name(words: Words, old: str, new: str, language: Language) -> bool:
    """Whether all that some lines gain is one name, made of only some of the words: `original` for "keep original"."""
    gained = (Counter(_TOKEN.findall(new)) - Counter(_TOKEN.findall(old))).keys() - language.keywords
    is_plain = set(words).isdisjoint(word_list("requests.function_words") | CONTROL_WORDS | language.keywords)
    return is_plain and len(gained) == 1 and set() < set(parts_of(*gained)) < set(words)


def _writer(write: Callable[..., list[Placed]]) -> Verb:
    def run(command: Command, step: Step) -> list[Step]:
        return placed_steps(write(command.words, step.document, step.scope, step.memory.progress), command, step)

    return run


@verb
def comment(command: Command, step: Step) -> Step | list[Step]:
    """Text that begins by saying where, as in "comment above this …", is more likely a request to add one there."""
    if command.words[:2] in phrase_list("adding.commenting_out"):
        raise NotNow
    says_where = command.words[:1] in phrase_list("adding.comment_places") or "saying" in command.words[:PLACE_WORDS]
    return _writer(placing.comment)(command, step.costing(weight("adding.place_in_comment") * says_where))


WRITERS = {
    "insert": placing.insert,
    "type": placing.type_text,
    "docstring": placing.docstring,
    "dictate": placing.write_prose,
}
VERBS.update({name: _writer(write) for name, write in WRITERS.items()})


@verb
def code(command: Command, step: Step) -> list[Step]:
    """Words with no verb before them. If they are not code either, they are talk."""
    document, progress = step.situation.document, step.memory.progress
    readings = placing.dictate(command.words, document, step.scope, progress) if document else []
    if not readings:
        raise NotNow
    return placed_steps(readings, command, step)


@verb
def start_prose(command: Command, step: Step) -> Step | list[Step]:
    document, written = step.document, step.memory.written
    span = written.span if written and written.text == document.text and not step.memory.prose else None
    step = step.showing(placing.entered(document, step.scope, span)).remembering(prose=True)
    return VERBS["dictate"](command, step) if command.words else step


@verb
def newline(command: Command, step: Step) -> Step:
    return step.showing(placing.newline(step.document))


@verb
def open_line(command: Command, step: Step) -> Step:
    words = ("newline", "above" if command.option == "before" else "below")
    return step.showing(placing.insert(words, step.document, step.scope)[0].document)


@verb
def wait(command: Command, step: Step) -> Step:
    """The next utterance may be the rest of this one."""
    if command.target:
        resolve(command.target, step)
    step = step.remembering(pending=step.words).doing(Show(f"{' '.join(step.words)} …"))
    return replace(step, goes_on=True)


@verb
def slot(command: Command, step: Step) -> Step:
    placed = placing.move_slot(step.document, step.memory.progress, command.count)
    if placed.failure:
        raise CommandError(placed.failure)
    return step.showing(placed.document).remembering(progress=placed.progress)


@verb
def show_symbols(command: Command, step: Step) -> Step:
    nearby = (symbol.name for layer in step.scope.layers if layer.is_own for symbol in layer.table)
    names = tuple(dict.fromkeys(nearby))[:MOST_SYMBOLS]
    if not names:
        raise CommandError("No names are defined here yet.")
    return step.remembering(symbols=names).doing(Show("Symbols", names, numbered=True))


@verb
def symbol(command: Command, step: Step) -> Step:
    names, document = step.memory.symbols, step.document
    if not names:
        raise NotNow
    if command.count > len(names):
        raise CommandError(f"The symbols go from 1 to {len(names)}.")
    start, end = document.selection
    before = document.text[max(start - 1, 0) : start]
    text = " " * (before.isalnum() or before in tuple("_,=+*/%<>")) + names[command.count - 1]
    return step.edited([Edit(start, end, text)], Span(start + len(text), start + len(text)))
