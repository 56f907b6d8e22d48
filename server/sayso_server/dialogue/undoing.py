"""Undo and redo, by utterance and in every file that it touched."""

from dataclasses import replace

from sayso_server.dialogue.describing import named
from sayso_server.dialogue.history import Change, History, UndoStep, planned, utterances_in
from sayso_server.dialogue.transaction import Transaction, perform
from sayso_server.editor import Refusal
from sayso_translators.api.documents import Decline, Redo, Undo
from sayso_translators.api.translating import Memory


@perform.register
async def _undo(action: Undo, transaction: Transaction) -> None:
    dialogue, here = transaction.dialogue, transaction.editor.view.path
    if dialogue.is_asking:
        return await perform(Decline(), transaction)
    transaction.record()
    if not dialogue.history.done:
        raise Refusal("There is nothing to undo.")
    utterances, has_changed = utterances_in(dialogue.history.done)[-action.count :], False
    for step in reversed([step for steps in utterances for step in steps]):
        done, undone = dialogue.history
        was_there = await _replay(step.inverse_changes(), transaction)
        dialogue.history = History(done[:-1], (*undone, step) if was_there else undone)
        dialogue.memory, has_changed = _recalled(step.memory_before, dialogue.memory), has_changed or was_there
    what = _described(utterances, here)
    transaction.message = f"Took back {what}." if has_changed else f"{what} had already been taken back."
    dialogue.last = None
    transaction.leave_unrecorded()


@perform.register
async def _redo(action: Redo, transaction: Transaction) -> None:
    dialogue, here = transaction.dialogue, transaction.editor.view.path
    transaction.record()
    if not dialogue.history.undone:
        raise Refusal("There is nothing to redo.")
    utterances = utterances_in(dialogue.history.undone[::-1])[: action.count]
    for step in (step for steps in utterances for step in steps):
        await _replay(list(step.changes), transaction)
        done, undone = dialogue.history
        dialogue.history, dialogue.last = History((*done, step), undone[:-1]), step
        dialogue.memory = _recalled(step.memory_after, dialogue.memory)
    transaction.message = f"Put back {_described(utterances, here)}."
    transaction.leave_unrecorded()


def _described(utterances: list[list[UndoStep]], here: str | None) -> str:
    """The words, and the files if they are not just the one that the user was in."""
    quoted = [f'"{" ".join(steps[-1].words)}"' for steps in utterances]
    what = quoted[0] if len(quoted) == 1 else f"{len(quoted)} utterances, from {quoted[0]} to {quoted[-1]}"
    changes = (change for steps in utterances for step in steps for change in step.changes)
    paths = list(dict.fromkeys(change.before.path or "" for change in changes))
    return what if paths == [here] else f"{what} in {named(paths)}"


def _recalled(earlier: Memory, now: Memory) -> Memory:
    """Slots and unfinished phrases go back with the text. The mode, the search and what "again" repeats do not."""
    return replace(now, progress=earlier.progress, said=earlier.said, written=earlier.written)


async def _replay(changes: list[Change], transaction: Transaction) -> bool:
    """Make the changes where the user sees them. False if there was nothing left to change."""
    changes = [change for change in changes if await transaction.editor.document(change.before.path or "")]
    plan = await planned(changes, transaction.editor)
    edited = [path for path, (current, wanted) in plan.items() if current.text != wanted.text]
    if edited and transaction.editor.view.path not in edited:
        await transaction.editor.open(edited[-1])
    if edited:
        await transaction.make(changes)
    return bool(edited)
