"""Keeps the prompt that is being dictated, and has the editor show it in the assistant's box."""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from sayso_server.dialogue import Dialogue, Transaction, perform
from sayso_server.dialogue.effects import run_command
from sayso_server.editor import Refusal
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.api.documents import Words, changed_stretch
from sayso_translators.api.speech import phrase_list
from sayso_translators.api.translating import WritePrompt
from sayso_translators.api.workbench import CorrectPrompt, ErasePrompt, SendPrompt, assistant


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
async def _write(action: WritePrompt, transaction: Transaction) -> None:
    prompt = await _current(transaction)
    await _show(transaction, prompt, (*prompt.passages, action.words), earlier=prompt)


@perform.register
async def _correct(action: CorrectPrompt, transaction: Transaction) -> None:
    """If the prompt lacks the words to correct, the sentence was meant for the assistant."""
    prompt = await _current(transaction)
    passages = assistant.corrected(prompt.passages, action.words) or (*prompt.passages, transaction.words)
    await _show(transaction, prompt, passages, earlier=prompt)


@perform.register
async def _erase(action: ErasePrompt, transaction: Transaction) -> None:
    prompt = await _current(transaction)
    if not prompt.earlier:
        raise Refusal("Nothing was dictated to this prompt.")
    if action.everything:
        await _show(transaction, prompt, (), earlier=prompt)
    else:
        await _show(transaction, prompt, prompt.earlier.passages, earlier=prompt.earlier.earlier)


@perform.register
async def _send(action: SendPrompt, transaction: Transaction) -> None:
    if transaction.words not in phrase_list("assistant.sending"):
        raise Refusal('Say "send it" with no other words.')
    await run_command(transaction, "assistant-send")
    _prompts.pop(transaction.dialogue, None)


async def _current(transaction: Transaction) -> Prompt:
    """Once the user has left the box, what Sayso wrote there can no longer be revised."""
    answer = await run_command(transaction, "assistant-open")
    last = _prompts.get(transaction.dialogue, Prompt())
    return last if answer.get("hadFocus") else Prompt(lead=" " * bool(last.text))


async def _show(transaction: Transaction, prompt: Prompt, passages: Sequence[Words], earlier: Prompt | None) -> None:
    """Only the end that differs is typed again, so that whatever else the box holds stays."""
    document, knowledge = transaction.editor.view.document, transaction.dialogue.knowledge
    place = (prompt.place or assistant.place_of(document, knowledge)) * any(map(assistant.points, passages))
    text = prompt.lead + await on_translation_thread(assistant.prompt_text, passages, place, document, knowledge)
    kept = changed_stretch(prompt.text, text).start
    await run_command(transaction, "assistant-type", erase=len(prompt.text) - kept, text=text[kept:])
    _prompts[transaction.dialogue] = Prompt(tuple(passages), text, place, prompt.lead, earlier)
    transaction.message = 'Go on, or say "send it". "focus editor" leaves it unsent.'
