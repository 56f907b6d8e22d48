"""Numbers the readings of an utterance, and carries out the one that the user takes or corrects it to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sayso_server.dialogue.describing import item_for, place_of, preview_of, spoken, writes_the_same
from sayso_server.dialogue.guard import Unsure
from sayso_server.dialogue.history import Change, UndoStep
from sayso_server.dialogue.labels import Labels
from sayso_server.dialogue.transaction import STILL_TYPING, Menu, Transaction, perform
from sayso_server.editor import Listing, Refusal
from sayso_translators.api.documents import Choose, Correct, Decline, Document, Repeat, ShowAlternatives, Span
from sayso_translators.api.translating import Reading
from sayso_translators.api.workbench import Erase, TypeInTerminal, WriteMessage

TITLES = {"alternatives": "Alternatives", "places": "Places that fit", "proposals": "Did you mean"}


@perform.register
async def _choose(action: Choose, transaction: Transaction) -> None:
    menu = transaction.dialogue.menu
    if menu is None:
        raise Refusal('There is no numbered list to choose from. Say "show labels" to number the text.')
    if not 1 <= action.number <= len(menu.listing.items):
        raise Refusal(f"The list goes from 1 to {len(menu.listing.items)}.")
    await menu.choose(transaction, action.number - 1)


@perform.register
async def _decline(action: Decline, transaction: Transaction) -> None:
    transaction.dialogue.show_menu(None)
    transaction.dialogue.alternatives, transaction.message = [], "Nothing was changed."


@perform.register
async def _repeat(action: Repeat, transaction: Transaction) -> None:
    for _ in range(action.times):
        await transaction.say(action.words)
    transaction.dialogue.memory = replace(transaction.dialogue.memory, last_words=action.words)


@perform.register
async def _show_alternatives(action: ShowAlternatives, transaction: Transaction) -> None:
    menu = transaction.dialogue.menu if transaction.dialogue.is_asking else transaction.dialogue.alternatives_menu
    if menu is None:
        raise Refusal('The last utterance had no other reading. Say "correct that" and the right words.')
    transaction.menu = menu._replace(listing=menu.listing._replace(reveal=True))


@perform.register
async def _correct(action: Correct, transaction: Transaction) -> None:
    transaction.record()
    dialogue, situation = transaction.dialogue, transaction.situation()
    # A proposal changed nothing, so its correction takes nothing back.
    means_proposal = dialogue.is_asking and not action.is_reworded
    if situation.focus != "editor" and not means_proposal:
        await perform(Erase(), transaction)
    if situation.document is None or situation.focus != "editor" or means_proposal:
        dialogue.show_menu(None)
        return await transaction.say(action.words)
    step = dialogue.last
    start, memory = _without(step, situation.document, transaction), step.memory_before if step else dialogue.memory
    readings = await transaction.sound_readings(action.words, replace(situation, document=start, memory=memory))
    try:
        new_step = await _replace(step, readings, situation.document, start, transaction)
    except Unsure as unsure:
        propose(unsure, transaction, step)
    else:
        offer_alternatives(readings, start, new_step, transaction)
        transaction.message = transaction.message or (f'Replaced "{" ".join(step.words)}".' if step else "")


def offer_alternatives(
    readings: Sequence[Reading], origin: Document | None, step: UndoStep | None, transaction: Transaction
) -> None:
    """Number the readings of an utterance that began in `origin`, and whose best reading made `step`."""
    offered, places = _worth_offering(readings, origin, transaction)
    dialogue, choices = transaction.dialogue, _Choices(offered, origin, step, taken=0)
    dialogue.alternatives = offered[1:]
    dialogue.alternatives_menu = choices.menu("alternatives") if len(offered) > 1 else None
    dialogue.show_menu(choices.menu("places", places) if places else dialogue.alternatives_menu)


def propose(unsure: Unsure, transaction: Transaction, step: UndoStep | None = None) -> None:
    """Ask which reading was meant. The one that is taken replaces `step`."""
    offered, places = _worth_offering(unsure.readings, unsure.origin, transaction)
    dialogue, words = transaction.dialogue, spoken(offered[0])
    dialogue.alternatives, dialogue.alternatives_menu = offered, None
    transaction.menu = _Choices(offered, unsure.origin, step).menu("proposals", places)
    if places:
        question = f"{len(places)} places fit. Say a number."
    else:
        answers = '"yes", a number' if offered[1:] else '"yes"'
        question = f'Did you mean "{" ".join(words)}"? Say {answers} or "no".'
    transaction.message = f"{unsure.warning} {question}".strip()


def _worth_offering(
    readings: Sequence[Reading], origin: Document | None, transaction: Transaction
) -> tuple[list[Reading], list[Span]]:
    """The distinct readings. If the best one's words fit several places on screen, those lead, with their places."""
    distinct: dict[object, Reading] = {}
    for reading in readings:
        if not (reading.failure or transaction.lacks_clipboard(reading)):
            distinct.setdefault(_effect_of(reading, origin), reading)
    offered, best, visible = list(distinct.values()) or [readings[0]], readings[0], transaction.editor.view.visible
    placed: dict[int, tuple[Span, Reading]] = {}
    for reading in offered if best.is_command and offered[1:] else ():
        is_alike = reading.is_command and reading.words == best.words and writes_the_same(reading, best, origin)
        place = place_of(reading, origin) if is_alike else None
        if place and (reading is best or not visible or visible.start <= place.start <= visible.end):
            placed.setdefault(place.start, (place, reading))
    if len(placed) > 1 and next(iter(placed.values()))[1] is best:
        return [reading for _, reading in placed.values()], [place for place, _ in placed.values()]
    return offered[: transaction.dialogue.settings.alternatives], []


def _effect_of(reading: Reading, origin: Document | None) -> object:
    """Edits that differ only in where they leave the cursor count as one."""
    result = reading.document
    is_move = result and origin and result.text == origin.text
    return result and (result.selection if is_move else result.text), repr(reading.actions), reading.rest


@dataclass(frozen=True)
class _Choices:
    """The readings of an utterance that began in `origin`."""

    readings: list[Reading]
    origin: Document | None
    step: UndoStep | None
    """What a choice takes the place of."""
    taken: int | None = None
    """The index of the reading in effect. None while all of them are only proposed."""

    def menu(self, kind: str, places: Sequence[Span] = ()) -> Menu:
        origin, items = self.origin, tuple(item_for(reading, self.origin) for reading in self.readings)
        chosen, is_needed = 0 if self.taken is None else self.taken + 1, kind == "proposals" and len(items) > 1
        listing = Listing(kind, TITLES[kind], items, chosen, reveal=is_needed and not places, in_text=bool(places))
        labels = Labels(origin.path, origin.text, tuple(places)) if origin else Labels()
        is_previewed = self.taken is None and self.step is None
        preview = preview_of(self.readings[0], origin) if is_previewed else ()
        reversible = (index for index, reading in enumerate(self.readings) if not (reading.actions or reading.rest))
        is_in_file = not any(map(_is_outside_the_file, self.readings))
        return Menu(listing, self._choose, labels, preview, frozenset(reversible if is_in_file else ()))

    async def _choose(self, transaction: Transaction, index: int) -> None:
        reading = replace(self.readings[index], probability=1)
        current, origin, step = transaction.situation().document, self.origin, self.step
        if self.taken is None:
            transaction.confirm(reading)
            transaction.dialogue.show_menu(None)
        elif _is_outside_the_file(self.readings[self.taken]):
            await perform(Erase(), transaction)
        if origin is None or reading.document is None or _is_outside_the_file(reading):
            await transaction.adopt(reading, None)
            await transaction.follow(reading)
        elif current is None or current.path != origin.path:
            raise Refusal('Those alternatives belong to another file. Say "go back".')
        else:
            start = _without(step, current, transaction)
            reading = replace(reading, document=Change.between(origin, reading.document).made_in(start))
            step = await _replace(step, [reading], current, start, transaction)
        choices = replace(self, step=step, taken=index)
        transaction.dialogue.alternatives = [other for other in self.readings if other is not self.readings[index]]
        transaction.dialogue.alternatives_menu = choices.menu("alternatives") if self.readings[1:] else None
        transaction.dialogue.show_menu(transaction.dialogue.alternatives_menu)


def _is_outside_the_file(reading: Reading) -> bool:
    return any(isinstance(action, TypeInTerminal | WriteMessage) for action in reading.actions)


def _without(step: UndoStep | None, current: Document, transaction: Transaction) -> Document:
    """The open document as it would be had a step not been made."""
    if step is None or step in transaction.dialogue.history.undone:
        return current
    if step.edits_text and all(change.before.path != current.path for change in step.changes):
        raise Refusal('The last utterance was in another file. Say "scratch that" to take it back there.')
    for change in step.inverse_changes():
        if change.before.path == current.path:
            current = change.made_in(current)
    return current


async def _replace(
    step: UndoStep | None, readings: Sequence[Reading], current: Document, start: Document, transaction: Transaction
) -> UndoStep | None:
    """Carry out the first reading in place of a step, so that one undo leads back to before both."""
    dialogue, reading = transaction.dialogue, readings[0]
    if not await transaction.adopt(reading, current, start, readings[1:]):
        raise Refusal(STILL_TYPING)
    if step:
        if step.edits_text and step not in dialogue.history.undone:
            await transaction.make([change for change in step.inverse_changes() if change.before.path != current.path])
        dialogue.history, dialogue.memory = dialogue.history.without(step), step.memory_before
    transaction.leave_unrecorded()
    transaction.record_as_from(start, reading)
    await transaction.follow(reading)
    if step:
        for listener in dialogue.on_correction:
            listener(step.words, reading.words)
    return transaction.record()
