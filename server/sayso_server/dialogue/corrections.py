"""Puts another reading in place of the last utterance: "choose two" and "correct that"."""

from dataclasses import replace

from sayso_server.dialogue.history import Change, Step
from sayso_server.dialogue.turn import STILL_TYPING, Menu, Turn, perform
from sayso_server.editor import Item, Listing, Refusal
from sayso_translators.core.actions import Choose, Correct, Redo, ShowAlternatives, Sleep, Undo, Wake
from sayso_translators.core.differences import edits_between
from sayso_translators.core.document import Document
from sayso_translators.reading import Reading
from sayso_translators.workbench.actions import TypeInTerminal, WriteMessage

LOOKS_BACK = (Choose, Correct, Redo, ShowAlternatives, Sleep, Undo, Wake)
"""These leave the last utterance's alternatives on offer."""

LONGEST_LABEL = 120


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
    if situation.document is None:
        return await turn.say(action.words)
    start, memory = _without(step, situation.document, turn), step.memory_before if step else dialogue.memory
    readings = await turn.sound_readings(action.words, replace(situation, document=start, memory=memory))
    offer_alternatives(readings, start, await _replace(step, readings[0], situation.document, start, turn), turn)


def offer_alternatives(readings: list[Reading], origin: Document | None, step: Step | None, turn: Turn) -> None:
    """Number the readings of an utterance that began in `origin` and made `step`."""
    distinct: dict[object, Reading] = {}
    for reading in readings:
        if not (reading.failure or turn.lacks_clipboard(reading)):
            distinct.setdefault(_effect_of(reading, origin), reading)
    dialogue = turn.dialogue
    # Text outside the file has no step to take back, so another reading would be added to it.
    is_outside = any(isinstance(action, TypeInTerminal | WriteMessage) for action in readings[0].actions)
    offered = list(distinct.values())[: 1 if is_outside else dialogue.settings.alternatives]
    dialogue.alternatives = offered[1:]
    dialogue.alternatives_menu = _menu_of(offered, origin, step) if len(offered) > 1 else None
    dialogue.show_menu(dialogue.alternatives_menu)


def _effect_of(reading: Reading, origin: Document | None) -> object:
    """Edits that differ only in where they leave the cursor count as one."""
    result = reading.document
    is_move = result and origin and result.text == origin.text
    return result and (result.selection if is_move else result.text), repr(reading.actions), reading.rest


def _menu_of(readings: list[Reading], origin: Document | None, step: Step | None) -> Menu:
    async def choose(turn: Turn, index: int) -> None:
        nonlocal step
        reading, current = readings[index], turn.situation().document
        if origin is None or reading.document is None:
            return await turn.follow(reading)
        if current is None or current.path != origin.path:
            raise Refusal("Those alternatives belong to another file.")
        start = _without(step, current, turn)
        reading = replace(reading, document=Change.between(origin, reading.document).made_in(start))
        step = await _replace(step, reading, current, start, turn)

    items = tuple(_item_for(reading, origin) for reading in readings)
    return Menu(Listing("alternatives", "Alternatives", items), choose)


def _without(step: Step | None, current: Document, turn: Turn) -> Document:
    """The open document as it would be had a step not been made."""
    if step is None or step in turn.dialogue.history.undone:
        return current
    if step.edits_text and all(change.before.path != current.path for change in step.changes):
        raise Refusal("The last utterance was in another file.")
    for change in step.inverse_changes():
        if change.before.path == current.path:
            current = change.made_in(current)
    return current


async def _replace(step: Step | None, reading: Reading, current: Document, start: Document, turn: Turn) -> Step | None:
    """Carry out a reading in place of a step, so that one undo leads back to before both."""
    dialogue = turn.dialogue
    if step:
        if step.edits_text and step not in dialogue.history.undone:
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
