"""The actions that go back on earlier utterances: undo, redo, "choose two" and "correct that"."""

from dataclasses import replace

from sayso_server.dialogue.history import Change, History, Step, planned
from sayso_server.dialogue.turn import STILL_TYPING, Menu, Turn, perform
from sayso_server.editor import Item, Listing, Refusal
from sayso_translators.actions import Choose, Correct, Redo, ShowAlternatives, Sleep, Undo, Wake
from sayso_translators.differences import edits_between
from sayso_translators.document import Document
from sayso_translators.reading import Reading

LOOKS_BACK = (Choose, Correct, Redo, ShowAlternatives, Sleep, Undo, Wake)
"""These leave the last utterance's alternatives on offer."""

LONGEST_LABEL = 120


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
        dialogue.memory = replace(step.memory_before, prose=dialogue.memory.prose)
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
        dialogue.memory = replace(step.memory_after, prose=dialogue.memory.prose)
    turn.leave_unrecorded()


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


@perform.register
async def _choose(action: Choose, turn: Turn) -> None:
    menu = turn.dialogue.menu
    if menu is None:
        raise Refusal("There is no numbered list to choose from.")
    if not 1 <= action.number <= len(menu.listing.items):
        raise Refusal(f"The list goes from 1 to {len(menu.listing.items)}.")
    await menu.choose(turn, action.number - 1)


@perform.register
async def _show_alternatives(action: ShowAlternatives, turn: Turn) -> None:
    turn.menu = turn.dialogue.alternatives_menu
    if turn.menu is None:
        raise Refusal("The last utterance had no other reading.")


@perform.register
async def _correct(action: Correct, turn: Turn) -> None:
    turn.record()
    dialogue, situation = turn.dialogue, turn.situation()
    step = dialogue.last
    if step is None or situation.document is None:
        return await turn.say(action.words)
    start = await _without(step, situation.document, turn)
    reading = await turn.best_reading(action.words, replace(situation, document=start, memory=step.memory_before))
    await _replace(step, reading, situation.document, start, turn)
    dialogue.alternatives, dialogue.alternatives_menu = [], None
    dialogue.show_menu(None)


def alternatives_menu(readings: list[Reading], origin: Document | None, step: Step | None) -> Menu:
    """The readings of an utterance that began in `origin` and made `step`."""

    async def choose(turn: Turn, index: int) -> None:
        nonlocal step
        reading, current = readings[index], turn.situation().document
        if origin is None or reading.document is None:
            return await turn.follow(reading)
        if current is None or current.path != origin.path:
            raise Refusal("Those alternatives belong to another file.")
        start = await _without(step, current, turn)
        reading = replace(reading, document=Change.between(origin, reading.document).made_in(start))
        step = await _replace(step, reading, current, start, turn)

    items = tuple(_item_for(reading, origin) for reading in readings)
    return Menu(Listing("alternatives", "Alternatives", items), choose)


async def _without(step: Step | None, current: Document, turn: Turn) -> Document:
    """The open document as it would be had a step not been made."""
    if step is None or step in turn.dialogue.history.undone:
        return current
    if all(change.before.path != current.path for change in step.changes):
        raise Refusal("The last utterance was in another file.")
    for change in step.inverse_changes():
        if change.before.path == current.path:
            current = change.made_in(current)
    return current


async def _replace(step: Step | None, reading: Reading, current: Document, start: Document, turn: Turn) -> Step | None:
    """Carry out a reading in place of a step, so that one undo leads back to before both."""
    dialogue = turn.dialogue
    if step:
        if step not in dialogue.history.undone:
            await turn.make([change for change in step.inverse_changes() if change.before.path != current.path])
        dialogue.history, dialogue.memory = dialogue.history.without(step), step.memory_before
    turn.leave_unrecorded()
    if not await turn.adopt(reading, current):
        raise Refusal(STILL_TYPING)
    turn.record_as_from(start, reading)
    await turn.follow(reading)
    if step:
        for listener in dialogue.on_correction:
            listener(step.words, reading.words)
    return turn.record()


def _item_for(reading: Reading, origin: Document | None) -> Item:
    """The lines that a reading writes, with its words beside them."""
    words, result = " ".join(reading.words), reading.document
    edits = edits_between(result.text, origin.text) if result and origin else []
    if not result or not any(edit.end > edit.start for edit in edits):
        return Item(words, "command" if reading.is_command else "")
    changed = result.text[edits[0].start : edits[-1].end]
    first, last = edits[-1].end - len(changed.lstrip()), edits[0].start + len(changed.rstrip())
    lines = result.text[result.line_at(min(first, last)).start : result.line_at(last).end]
    return Item(" ".join(lines.split())[:LONGEST_LABEL], words)
