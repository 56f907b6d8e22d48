"""Renaming a symbol, and naming a new one."""

from sayso_translators import dictation
from sayso_translators.commands.step import Step, verb
from sayso_translators.commands.targets import resolve
from sayso_translators.commands.values import Command, Target
from sayso_translators.core.actions import LearnName, Rename, Words
from sayso_translators.core.document import Document, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.names.units import MARKS
from sayso_translators.refactoring.renaming import UncertainError, renaming
from sayso_translators.refactoring.templates import dialect_of
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.prose import CONTROL_WORDS
from sayso_translators.speech.signs import CODE_CASE_STYLES
from sayso_translators.speech.spelling import name_style, parts_of, style_of_name, styled
from sayso_translators.speech.wording import phrase_list
from sayso_translators.structure import Thing, things
from sayso_translators.structure.plain import any_things

_STYLING = frozenset(word for phrase in (*MARKS, *CODE_CASE_STYLES) for word in phrase)


@verb
def rename(command: Command, step: Step) -> Step:
    """`option` is a style for the new name. With no words, the old name is only restyled."""
    document = step.document
    span = _name_in(document, resolve(command.target or Target("this"), step)[0])
    old = document.text[slice(*span)]
    new = spoken_name(command.words, step) if command.words else old
    underscores, style = new[: len(new) - len(new.lstrip("_"))], name_style(command.option)
    is_unstyled = CONTROL_WORDS.isdisjoint(command.words) or parts_of(new) == command.words
    if style:
        new = underscores + styled(parts_of(new), style)
    elif style_of_name(old) != "flat" and is_unstyled and new.isascii():
        new = underscores + styled(parts_of(new), style_of_name(old))
    if new in document.language.keywords:
        raise CommandError(f"{new} is a keyword.")
    try:
        action = Rename(span.start, new, tuple(renaming(document, step.knowledge, span, new)))
    except UncertainError as doubt:
        action = Rename(span.start, new, obstacle=str(doubt))
    return step.doing(action).risky()


@verb
def learn(command: Command, step: Step) -> Step:
    return step.doing(LearnName(spoken_name(command.words, step)))


def spoken_name(words: Words, step: Step) -> str:
    """A new name, as it was said. The file's names are kept out of it, or "amount" would be the `amt` that it has."""
    if words[1:2] == ("dot",) and words[0] in dialect_of(step.document.language).selves:
        words = words[2:]
    empty = Document("", step.document.language)
    names = [
        each.parts[0].text for each in dictation.read_code(words, empty, step.knowledge.scope_at(empty), {"name": 0})
    ]
    is_plain = all(word.isalpha() and len(word) > 1 and not is_number_word(word) for word in words)
    is_repaired = any((word,) in phrase_list("words.repair_cues") for word in words[1:-1])
    if is_plain and ((_STYLING.isdisjoint(words[:-1]) and not is_repaired) or not names):
        return styled(words, empty.language.naming.get("variable", "snake"))
    if not names:
        raise CommandError(f'"{" ".join(words)}" is not a name.')
    return names[0]


def _name_in(document: Document, thing: Thing) -> Span:
    span = thing.name or thing.span
    declared = [name.span for name in things(document, "name", span) if span.start <= name.start < span.end]
    words = [
        word.span for word in any_things(document, "word", span) if word.start < span.end and span.start < word.end
    ]
    words = [word for word in words if document.text[slice(*word)] not in document.language.keywords]
    name = next((word for word in words if thing.node and word in declared), words[0] if words else None)
    if name is None or document.text[name.start].isdigit():
        raise CommandError("There is no name there to rename.")
    return name
