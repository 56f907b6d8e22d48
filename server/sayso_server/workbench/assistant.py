"""Keeps the prompt that is being dictated, and has the editor show it in the assistant's box."""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from sayso_server.dialogue import Dialogue, Turn, perform
from sayso_server.dialogue.effects import run_command
from sayso_server.editor import Refusal
from sayso_translators.commands.verbs.asking import WritePrompt
from sayso_translators.core.actions import Words
from sayso_translators.core.document import changed_stretch
from sayso_translators.speech.wording import phrase_list
from sayso_translators.workbench import assistant
from sayso_translators.workbench.assistant import CorrectPrompt, ErasePrompt, SendPrompt


@dataclass(frozen=True)
class Prompt:
    passages: tuple[Words, ...] = ()
    """What each utterance added."""
    text: str = ""
    """What Sayso has put in the box."""
    place: str = ""
    """What was selected when the user first said "this"."""
    lead: str = ""
    """A space, if the box may still hold an earlier prompt."""
    earlier: "Prompt | None" = None


_prompts: WeakKeyDictionary[Dialogue, Prompt] = WeakKeyDictionary()


@perform.register
async def _write(action: WritePrompt, turn: Turn) -> None:
    prompt = await _current(turn)
    await _show(turn, prompt, (*prompt.passages, action.words), earlier=prompt)


@perform.register
async def _correct(action: CorrectPrompt, turn: Turn) -> None:
    """If the prompt lacks the words to correct, the sentence was meant for the assistant."""
    prompt = await _current(turn)
    passages = assistant.corrected(prompt.passages, action.words) or (*prompt.passages, turn.words)
    await _show(turn, prompt, passages, earlier=prompt)


@perform.register
async def _erase(action: ErasePrompt, turn: Turn) -> None:
    prompt = await _current(turn)
    if not prompt.earlier:
        raise Refusal("Nothing was dictated to this prompt.")
    if action.everything:
        await _show(turn, prompt, (), earlier=prompt)
    else:
        await _show(turn, prompt, prompt.earlier.passages, earlier=prompt.earlier.earlier)


@perform.register
async def _send(action: SendPrompt, turn: Turn) -> None:
    if turn.words not in phrase_list("assistant.sending"):
        raise Refusal('Say "send it" with no other words.')
    await run_command(turn, "assistant-send")
    _prompts.pop(turn.dialogue, None)


async def _current(turn: Turn) -> Prompt:
    """Once the user has left the box, what Sayso wrote there can no longer be revised."""
    answer = await run_command(turn, "assistant-open")
    last = _prompts.get(turn.dialogue, Prompt())
    return last if answer.get("hadFocus") else Prompt(lead=" " * bool(last.text))


async def _show(turn: Turn, prompt: Prompt, passages: Sequence[Words], earlier: Prompt | None) -> None:
    """Only the end that differs is typed again, so that whatever else the box holds stays."""
    document, knowledge = turn.editor.view.document, turn.dialogue.knowledge
    place = (prompt.place or assistant.place_of(document, knowledge)) * any(map(assistant.points, passages))
    text = prompt.lead + assistant.prompt_text(passages, place, document, knowledge)
    kept = changed_stretch(prompt.text, text).start
    await run_command(turn, "assistant-type", erase=len(prompt.text) - kept, text=text[kept:])
    _prompts[turn.dialogue] = Prompt(tuple(passages), text, place, prompt.lead, earlier)
    turn.message = 'Go on, or say "send it". "focus editor" leaves it unsent.'
