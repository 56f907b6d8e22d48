"""Prompts for the user's own coding assistant. Sayso only writes them, and sends one only on a lone "send it"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

from sayso_translators.commands.parsing import commands_at
from sayso_translators.commands.step import Step
from sayso_translators.commands.values import Command
from sayso_translators.commands.verbs.asking import WritePrompt, ask
from sayso_translators.core.actions import Action, Words
from sayso_translators.core.document import Document
from sayso_translators.core.text import PROSE
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.placing.texts import known_name
from sayso_translators.placing.tokens import mentions_for
from sayso_translators.speech import prose
from sayso_translators.speech.wording import phrase_list, word_list
from sayso_translators.structure.lines import full_lines

CONTROL = "assistant"
"""What editors call the chat box, or a terminal in which an assistant runs."""
LONGEST_LEAD_IN = 4


@dataclass(frozen=True)
class CorrectPrompt(Action):
    """The words are "X to Y". Only the prompt can tell which "to" divides them."""

    words: Words


@dataclass(frozen=True)
class ErasePrompt(Action):
    everything: bool = False


@dataclass(frozen=True)
class SendPrompt(Action):
    pass


def addressed(words: Words, start: Step) -> Step | None:
    """The one reading of words that are for the assistant. Whatever a prompt says, none of it is a command."""
    said = replace(start, words=words)
    if word_list("assistant.asking").intersection(words[:LONGEST_LEAD_IN]):
        # Only the opening is parsed, since a parse may step over words that look like slips of the tongue.
        for end in range(2, min(len(words), 2 * LONGEST_LEAD_IN) + 1):
            if any(parse.end == end and parse.value.verb == "ask" for parse in commands_at(words[:end])):
                return ask(Command("ask", words=words[end:]), said)
    if start.situation.focus != CONTROL or words in phrase_list("assistant.commands"):
        return None
    if words in phrase_list("assistant.sending"):
        return said.doing(SendPrompt()).risky()
    if words in phrase_list("assistant.taking_back") | phrase_list("assistant.clearing"):
        return said.doing(ErasePrompt(everything=words in phrase_list("assistant.clearing")))
    is_correction = words[0] in word_list("assistant.correcting") and "to" in words[2:-1]
    return said.doing(CorrectPrompt(words[1:]) if is_correction else WritePrompt(words))


def corrected(passages: Sequence[Words], correction: Words) -> list[Words] | None:
    """The passages with the last X in them made Y, or None if they have no X."""
    for split in reversed([at for at, word in enumerate(correction[:-1]) if at and word == "to"]):
        old, new = correction[:split], correction[split + 1 :]
        for index, words in reversed(list(enumerate(passages))):
            for at in reversed(range(len(words))):
                if words[at : at + len(old)] == old:
                    return [*passages[:index], words[:at] + new + words[at + len(old) :], *passages[index + 1 :]]
    return None


def prompt_text(passages: Sequence[Words], place: str, document: Document | None, knowledge: Knowledge) -> str:
    """One line, with the workspace's names as they are spelled. `place` follows the first passage that points."""
    here = document or Document("", PROSE)
    scope = knowledge.scope_at(here)
    mentions, text = mentions_for(here, scope, is_about_code=True), ""
    for words in filter(None, passages):
        written = prose.write(words, "prose", text, partial(known_name, scope), mentions)
        is_first_word = not text and written.startswith(words[0]) and not mentions(words, 0)
        text += written[0].upper() + written[1:] if is_first_word else written
        if place and points(words):
            text, place = f"{text} ({place})", ""
    return " ".join(text.split())


def points(words: Words) -> bool:
    return bool(word_list("assistant.pointers").intersection(words))


def place_of(document: Document | None, knowledge: Knowledge) -> str:
    """The file and the lines that are selected."""
    if not document or not document.path:
        return ""
    path = PurePath(document.path.partition("#")[0])
    root = next((root for root in knowledge.roots if path.is_relative_to(root)), None)
    first, last = (document.line_number(offset) + 1 for offset in full_lines(document, document.selection))
    name = path.relative_to(root).as_posix() if root else path.name
    return f"{name}, line {first}" if first == last else f"{name}, lines {first}-{last}"
