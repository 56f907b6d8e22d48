"""Undo and redo, by utterance and in every file that it touched."""

from dataclasses import replace

from sayso_server.dialogue.history import Change, History, planned
from sayso_server.dialogue.turn import Turn, perform
from sayso_server.editor import Refusal
from sayso_translators.core.actions import Redo, Undo
from sayso_translators.reading import Memory


@perform.register
async def _undo(action: Undo, turn: Turn) -> None:
    dialogue = turn.dialogue
    turn.record()
    if not dialogue.history.done:
        raise Refusal("There is nothing to undo.")
    for step in reversed(dialogue.history.done[-action.count :]):
        done, undone = dialogue.history
        if await _replay(step.inverse_changes(), turn):
            dialogue.history = History(done[:-1], (*undone, step))
        else:
            dialogue.history = History(done[:-1], undone)
            turn.message = f'"{" ".join(step.words)}" had already been taken back.'
        dialogue.memory = _recalled(step.memory_before, dialogue.memory)
    dialogue.last = None
    turn.leave_unrecorded()


@perform.register
async def _redo(action: Redo, turn: Turn) -> None:
    dialogue = turn.dialogue
    turn.record()
    if not dialogue.history.undone:
        raise Refusal("There is nothing to redo.")
    for step in reversed(dialogue.history.undone[-action.count :]):
        await _replay(list(step.changes), turn)
        done, undone = dialogue.history
        dialogue.history, dialogue.last = History((*done, step), undone[:-1]), step
        dialogue.memory = _recalled(step.memory_after, dialogue.memory)
    turn.leave_unrecorded()


def _recalled(earlier: Memory, now: Memory) -> Memory:
    """Slots and unfinished phrases go back with the text. The mode, the search and what "again" repeats do not."""
    return replace(now, progress=earlier.progress, written=earlier.written)


async def _replay(changes: list[Change], turn: Turn) -> bool:
    """Make the changes where the user sees them. False if there was nothing left to change."""
    changes = [change for change in changes if await turn.editor.document(change.before.path or "")]
    plan = await planned(changes, turn.editor)
    edited = [path for path, (current, wanted) in plan.items() if current.text != wanted.text]
    if edited and turn.editor.view.path not in edited:
        await turn.editor.open(edited[-1])
    if edited:
        await turn.make(changes)
    return bool(edited)
