"""Opens folders, names files, and closes a changed file with a list in place of a dialog."""

from pathlib import PurePath

from rapidfuzz import fuzz

from sayso_server.dialogue import Menu, Transaction, perform
from sayso_server.dialogue.effects import decides, run_command
from sayso_server.editor import Item, Listing, Refusal
from sayso_translators.api.names import letters_of
from sayso_translators.api.translating import LEAST_LIKENESS, letters_of_path
from sayso_translators.api.workbench import NameFile, OpenFolder

MOST_FOLDERS = 15


@perform.register
async def _open_folder(action: OpenFolder, transaction: Transaction) -> None:
    """Only a name that fits exactly one folder replaces the window at once."""
    found = (await transaction.editor.command("folders", onlyRecent=action.only_recent)).get("items", ())
    folders = {folder["paths"][0]: Item(folder["label"], folder["detail"]) for folder in reversed(found)}
    spoken = letters_of_path(action.words)
    likeness = {path: fuzz.ratio(spoken, letters_of(item.label)) for path, item in reversed(folders.items())}
    fitting = [
        path for path, score in likeness.items() if score >= LEAST_LIKENESS or spoken in letters_of(folders[path].label)
    ]
    paths = sorted(fitting, key=lambda path: -likeness[path])[:MOST_FOLDERS]
    if not paths:
        called = f' is called "{" ".join(action.words)}"' if action.words else " was found"
        raise Refusal(f"No {'recent' if action.only_recent else 'recent or nearby'} folder{called}.")

    async def choose(transaction: Transaction, index: int) -> None:
        await run_command(transaction, "open-folder", paths=[paths[index]])

    if [likeness[path] for path in paths].count(100) == 1:
        await choose(transaction, 0)
    else:
        transaction.menu = Menu(Listing("folders", "Folders", tuple(folders[path] for path in paths)), choose)


@perform.register
async def _name_file(action: NameFile, transaction: Transaction) -> None:
    await run_command(transaction, action.command, file=action.name)


@decides("close-tab")
async def _close_tab(transaction: Transaction, count: int) -> None:
    path = transaction.editor.view.path
    if not (await run_command(transaction, "close-tab", count=count)).get("unsaved"):
        return

    async def choose(transaction: Transaction, index: int) -> None:
        if transaction.editor.view.path != path:
            raise Refusal("That question was about another file.")
        if command := ("save-and-close", "discard-tab", "")[index]:
            await run_command(transaction, command, count=1)
        transaction.dialogue.show_menu(None)

    title = f"{PurePath(path or 'This tab').name} has unsaved changes"
    answers = Item("Save and close"), Item("Close without saving"), Item("Keep it open")
    transaction.menu = Menu(Listing("question", title, answers), choose)
    transaction.message = f'{title}. Say "choose one" to save it.'
