"""The editor's completions and quick fixes, as the numbered list."""

from typing import Any

from rapidfuzz import fuzz

from sayso_server.dialogue import Menu, Transaction, perform
from sayso_server.dialogue.effects import decides, open_document, run_command
from sayso_server.dialogue.history import Change
from sayso_server.dialogue.transaction import check_editable
from sayso_server.editor import Item, Listing, Refusal
from sayso_translators.api.names import letters_of
from sayso_translators.api.workbench import ListOffers

MOST_OFFERS = 12
LEAST_LIKENESS = 80
TITLES = {"completions": "Suggestions", "fixes": "Quick fixes"}


@perform.register
async def _list_offers(action: ListOffers, transaction: Transaction) -> None:
    open_document(transaction)
    offered = list(enumerate((await transaction.editor.command(action.kind)).get("items", ())))
    if spoken := "".join(action.words):
        likeness = {number: _likeness(spoken, offer["label"]) for number, offer in offered}
        offered = [entry for entry in offered if likeness[entry[0]] >= LEAST_LIKENESS]
        offered.sort(key=lambda entry: -likeness[entry[0]])
    if not offered:
        like = f' like "{" ".join(action.words)}"' if action.words else ""
        raise Refusal(f"The editor has no {TITLES[action.kind].lower()}{like} here.")

    async def choose(transaction: Transaction, index: int) -> None:
        await _take(*offered[index], transaction)

    items = tuple(Item(offer["label"], offer.get("detail", "")) for _, offer in offered[:MOST_OFFERS])
    transaction.menu = Menu(Listing("offers", TITLES[action.kind], items), choose)
    if len(offered) > MOST_OFFERS and action.kind == "completions":
        transaction.message = f'These are {MOST_OFFERS} of {len(offered)}. Say "suggest" and part of a name for others.'


@decides("accept")
async def _accept(transaction: Transaction, count: int) -> None:
    """The grey text at the cursor, or else the first on the list."""
    check_editable(transaction.editor.view)
    menu = transaction.dialogue.menu
    try:
        await run_command(transaction, "accept-inline")
    except Refusal:
        if not menu or menu.listing.kind != "offers":
            raise
        await menu.choose(transaction, 0)


async def _take(number: int, offer: dict[str, Any], transaction: Transaction) -> None:
    """The editor makes the edits. They are noted in every file, so that "scratch that" reverses them."""
    editor = transaction.editor
    check_editable(editor.view)
    paths = dict.fromkeys([editor.view.path or "", *offer["paths"]])
    earlier = {path: await editor.document(path) for path in paths}
    await run_command(transaction, "take-offer", index=number)
    for path, before in earlier.items():
        if before and (after := await editor.document(path)) and after.text != before.text:
            transaction.note(Change.between(before, after))
    transaction.dialogue.show_menu(None)


def _likeness(spoken: str, label: str) -> float:
    letters = letters_of(label)
    return fuzz.partial_ratio(spoken, letters) * (len(letters) >= len(spoken) - 2) + fuzz.ratio(spoken, letters) / 10
