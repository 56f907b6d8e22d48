"""The actions that reach beyond the open document: listening, the clipboard, lists, the editor's commands."""

from collections.abc import Awaitable, Callable
from itertools import zip_longest
from typing import Any

from sayso_server.dialogue.history import Change
from sayso_server.dialogue.navigation import STAND_INS
from sayso_server.dialogue.transaction import STILL_TYPING, Menu, Transaction, check_editable, obstacle_in, perform
from sayso_server.editor import Item, Listing, Refusal
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.api.documents import Document, actions
from sayso_translators.api.speech import words_of

REWRITING_COMMANDS = {"format", "organize-imports", "palette", "accept-inline"}

Handler = Callable[[Transaction, int], Awaitable[None]]
_DECIDED_HERE: dict[str, Handler] = {}


def decides(name: str) -> Callable[[Handler], Handler]:
    """Marks the handler of an editor command that the server works out itself. It is given the count."""

    def register(handler: Handler) -> Handler:
        _DECIDED_HERE[name] = handler
        return handler

    return register


@perform.register
async def _sleep(action: actions.Sleep, transaction: Transaction) -> None:
    transaction.dialogue.awake = False


@perform.register
async def _wake(action: actions.Wake, transaction: Transaction) -> None:
    transaction.dialogue.awake = True


@perform.register
async def _copy(action: actions.Copy, transaction: Transaction) -> None:
    transaction.clipboard = action.text
    await transaction.editor.copy(action.text)


@perform.register
async def _learn_name(action: actions.LearnName, transaction: Transaction) -> None:
    await on_translation_thread(transaction.dialogue.knowledge.teach, action.name)
    for listener in transaction.dialogue.on_new_name:
        listener(action.name)
    transaction.message = f"Sayso now knows the name {action.name}."


@perform.register
async def _show_labels(action: actions.ShowLabels, transaction: Transaction) -> None:
    if action.on and transaction.editor.view.visible is None:
        open_document(transaction)
        raise Refusal('This editor does not draw labels. Say "find code" and the words of the place.')
    dialogue = transaction.dialogue
    dialogue.wants_labels = None if action.on == dialogue.settings.labels else action.on
    dialogue.renumber()


@perform.register
async def _select_all(action: actions.SelectAll, transaction: Transaction) -> None:
    document = open_document(transaction)
    if not await transaction.change(document, document.with_cursors(action.spans)):
        raise Refusal(STILL_TYPING)
    transaction.message = (
        f'{len(action.spans)} cursors. Say "one cursor" when you are done.' if action.spans[1:] else ""
    )


@perform.register
async def _show(action: actions.Show, transaction: Transaction) -> None:
    async def choose(transaction: Transaction, index: int) -> None:
        if not action.numbered:
            raise Refusal("There is no numbered list to choose from.")
        await transaction.say(words_of(f"symbol {index + 1}"))

    if action.lines:
        kind = "symbols" if action.numbered else "help"
        items = tuple(Item(*pair) for pair in zip_longest(action.lines, action.details, fillvalue=""))
        transaction.menu = Menu(Listing(kind, action.title, items, reveal=True), choose)
    else:
        transaction.message = action.title


@perform.register
async def _rename(action: actions.Rename, transaction: Transaction) -> None:
    document = open_document(transaction)
    check_editable(transaction.editor.view)
    files = await transaction.editor.renamed(document, action.offset, action.name)
    if not files:
        if action.obstacle:
            raise Refusal(action.obstacle)
        files = [(document, document.edited(action.edits))]
        transaction.message = "Renamed in this file only."
    await transaction.make([Change.between(before, after) for before, after in files])


@perform.register
async def _breakpoint(action: actions.Breakpoint, transaction: Transaction) -> None:
    await run_command(transaction, "breakpoint", line=action.line, change=action.change)


@perform.register
async def _inspect(action: actions.Inspect, transaction: Transaction) -> None:
    await run_command(transaction, "inspect", expression=action.expression)


@perform.register
async def _palette_command(action: actions.PaletteCommand, transaction: Transaction) -> None:
    await run_command(transaction, "palette", title=" ".join(action.words))


@perform.register
async def _editor_command(action: actions.EditorCommand, transaction: Transaction) -> None:
    if action.name in _DECIDED_HERE:
        return await _DECIDED_HERE[action.name](transaction, action.count)
    try:
        await run_command(transaction, action.name, count=action.count)
    except Refusal:
        if action.edits:
            document = open_document(transaction)
            check_editable(transaction.editor.view)
            await transaction.make([Change.between(document, document.edited(action.edits))])
        elif action.name in STAND_INS:
            await STAND_INS[action.name](transaction, action.count)
        else:
            raise


async def run_command(transaction: Transaction, name: str, **arguments: Any) -> dict[str, Any]:
    """Run one of the editor's commands, and pass on what it has to say."""
    before = transaction.editor.view.document
    answer = await transaction.editor.command(name, **arguments)
    transaction.message = answer.get("message") or transaction.message
    after = transaction.editor.view.document
    if name in REWRITING_COMMANDS and before and after and before.path == after.path and before.text != after.text:
        transaction.note(Change.between(before, after))
    return answer


def open_document(transaction: Transaction) -> Document:
    document = transaction.editor.view.document
    if document is None:
        raise Refusal(obstacle_in(transaction.editor.view))
    return document
