"""Harmless commands, which act in a lull as an edit does, and are taken back if the speech goes on."""

from contextlib import suppress

from sayso_server.dialogue.history import Snapshot
from sayso_server.dialogue.transaction import Menu, Transaction
from sayso_server.editor import Refusal
from sayso_translators.api.documents import Action, Choose, EditorCommand
from sayso_translators.api.translating import Reading

_PAIRS = {
    "next-tab": "previous-tab",
    "scroll-down": "scroll-up",
    "page-down": "page-up",
    "panel-down": "panel-up",
    "fold": "unfold",
    "back": "forward",
}
OPPOSITES = _PAIRS | {second: first for first, second in _PAIRS.items()}
JUMPS = {
    "first-tab",
    "last-tab",
    "tab",
    "center",
    "definition",
    "implementation",
    "hover",
    "next-error",
    "previous-error",
}
"""These are taken back by returning to the earlier place."""


def is_harmless(reading: Reading, menu: Menu | None) -> bool:
    def is_reversible(action: Action) -> bool:
        if isinstance(action, Choose):
            return menu is not None and action.number - 1 in menu.reversible
        return isinstance(action, EditorCommand) and (action.name in OPPOSITES or action.name in JUMPS)

    is_whole = not (reading.rest or reading.failure or reading.goes_on)
    return is_whole and len(reading.actions) == 1 and is_reversible(reading.actions[0])


class EarlyCommand:
    """Made just before a harmless reading's action is carried out, so that it knows what to return to."""

    def __init__(self, reading: Reading, transaction: Transaction) -> None:
        self.reading, self._transaction = reading, transaction
        dialogue, document = transaction.dialogue, transaction.editor.view.document
        self._place = Snapshot.of(document) if document else None
        self._lists = dialogue.menu, dialogue.alternatives_menu, dialogue.alternatives

    def stands_for(self, reading: Reading) -> bool:
        """Whether another reading would do just the same."""
        first, second = (one.document and Snapshot.of(one.document) for one in (self.reading, reading))
        return (first, self.reading.actions, ()) == (second, reading.actions, reading.rest) and not reading.failure

    async def take_back(self) -> None:
        """The edits are left to the transaction, which takes back its own."""
        dialogue, editor, [action] = self._transaction.dialogue, self._transaction.editor, self.reading.actions
        menu, dialogue.alternatives_menu, dialogue.alternatives = self._lists
        dialogue.show_menu(menu)
        if not isinstance(action, EditorCommand):
            return
        if action.name in OPPOSITES:
            with suppress(Refusal):  # Returning to the place is then all that can be done.
                await editor.command(OPPOSITES[action.name], count=action.count)
        place, now = self._place, editor.view.document
        if (
            place
            and (now is None or Snapshot.of(now) != place)
            and (document := await editor.document(place.path or ""))
        ):
            await editor.open(place.path or "", place.selection_in(document.text))
