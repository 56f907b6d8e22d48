"""Text and keys for the terminal, search boxes and pickers."""

from dataclasses import replace
from functools import partial

from sayso_server.desktop.keyboard import SendKeys
from sayso_server.dialogue import Transaction, perform
from sayso_server.dialogue.effects import decides, run_command
from sayso_server.editor import Refusal
from sayso_server.workbench import git
from sayso_translators.api.workbench import (
    FILTERED,
    Confirmed,
    Erase,
    Filter,
    PressInControl,
    RealKeys,
    TypeInTerminal,
    typed_in_each_shell,
)

NO_REAL_KEYS = "The editor gives Sayso no way to do that here. The setting sayso.sendKeys lets it press real keys."


@perform.register
async def _type_in_terminal(action: TypeInTerminal, transaction: Transaction) -> None:
    typed = transaction.dialogue.workbench.typed
    is_open = not typed or action.joins or typed[-1].endswith(tuple("/=-_"))
    text = action.text if is_open else " " + action.text
    answer = await run_command(transaction, "terminal-type", text=text, forShell=typed_in_each_shell(text))
    typed.append(answer.get("typed", text))
    transaction.message = 'Say "run it" to run the line.'


@perform.register
async def _confirmed(action: Confirmed, transaction: Transaction) -> None:
    if transaction.words != action.words:
        raise Refusal(f'Say "{" ".join(action.words)}" with no other words.')
    if action.name == "commit":
        return await git.commit(transaction)
    if transaction.editor.view.control != "terminal":
        raise Refusal('The terminal does not have the focus. Say "focus terminal", and check its line first.')
    await run_command(transaction, "terminal-run")
    transaction.dialogue.workbench.typed.clear()


async def _leave_line(transaction: Transaction, count: int, name: str) -> None:
    await run_command(transaction, name)
    transaction.dialogue.workbench.typed.clear()


for name in ("interrupt", "new-terminal", "next-terminal", "previous-terminal"):
    decides(name)(partial(_leave_line, name=name))


@decides("cancel")
async def _cancel(transaction: Transaction, count: int) -> None:
    """What Sayso itself shows or waits for goes too, also in an editor that has nothing of its own to close."""
    dialogue = transaction.dialogue
    drops_something = dialogue.memory.pending or dialogue.menu or dialogue.wants_labels
    dialogue.memory, dialogue.wants_labels = replace(dialogue.memory, pending=()), None
    dialogue.show_menu(None)
    try:
        await run_command(transaction, "cancel")
    except Refusal:
        if not drops_something:
            raise


@perform.register
async def _filter(action: Filter, transaction: Transaction) -> None:
    await run_command(transaction, "filter", box=action.box, text=action.text)


@perform.register
async def _erase(action: Erase, transaction: Transaction) -> None:
    control, typed = transaction.editor.view.control, transaction.dialogue.workbench.typed
    if control == "commit":
        await git.erase_message(transaction, action.everything)
    elif control in FILTERED:
        await perform(Filter(control, ""), transaction)
    elif control != "terminal":
        raise Refusal("The editor gives Sayso no way to clear this box.")
    elif action.everything:
        await run_command(transaction, "terminal-clear")
        typed.clear()
    elif typed and typed[-1]:
        await run_command(transaction, "press", chord="backspace", count=len(typed.pop()))
    else:
        raise Refusal('Nothing was dictated to this line. Say "clear line", or "focus editor" to undo an edit.')


@perform.register
async def _press(action: PressInControl, transaction: Transaction) -> None:
    await run_command(transaction, "press", chord=action.chord, count=action.count)
    if transaction.editor.view.control == "terminal":
        # The key may have changed the line or moved in it, so earlier words can no longer be taken back.
        is_empty = action.chord in ("ctrl+c", "ctrl+u")
        transaction.dialogue.workbench.typed[:] = [] if is_empty else [""]


@perform.register
async def _real_keys(action: RealKeys, transaction: Transaction) -> None:
    if not transaction.dialogue.settings.send_keys:
        raise Refusal(NO_REAL_KEYS)
    await perform(SendKeys(action.strokes), transaction)
