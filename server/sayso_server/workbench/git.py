"""Changes, staging, the message, and a commit that waits for its confirmation."""

from functools import partial
from pathlib import PurePath
from typing import Any, NamedTuple

from sayso_server.dialogue import Menu, Transaction, perform
from sayso_server.dialogue.describing import named
from sayso_server.dialogue.effects import decides, run_command
from sayso_server.editor import Item, Listing, Refusal
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.api.speech import prose
from sayso_translators.api.translating import mentions_for, placing
from sayso_translators.api.workbench import WriteMessage


class Status(NamedTuple):
    message: str
    changes: list[dict[str, Any]]
    unsaved: list[dict[str, Any]]

    def paths(self, staged: bool) -> list[str]:
        return [change["paths"][0] for change in self.changes if change["staged"] == staged]

    def changed_since_staging(self) -> list[str]:
        changed = {*self.paths(staged=False), *(file["paths"][0] for file in self.unsaved)}
        return [path for path in self.paths(staged=True) if path in changed]


async def _status(transaction: Transaction) -> Status:
    answer = await transaction.editor.command("git-status")
    if "draft" not in answer:
        raise Refusal("Git did not answer in time.")
    changes = [item for item in answer["items"] if not item.get("unsaved")]
    return Status(answer["draft"], changes, [item for item in answer["items"] if item.get("unsaved")])


@decides("show-changes")
async def _show_changes(transaction: Transaction, count: int) -> None:
    status = await _status(transaction)
    changes = status.changes + status.unsaved

    async def choose(transaction: Transaction, index: int) -> None:
        if changes[index] in status.unsaved:
            await transaction.editor.open(changes[index]["paths"][0])
        else:
            await run_command(transaction, "git-diff", paths=changes[index]["paths"])

    items = tuple(Item(change["label"], _state_of(change)) for change in changes)
    transaction.menu = Menu(Listing("changes", "Changes", items), choose)
    transaction.message = "" if changes else "Nothing has changed since the last commit."


def _state_of(change: dict[str, Any]) -> str:
    return "not saved" if change.get("unsaved") else "staged" if change["staged"] else "not staged"


async def _stage(transaction: Transaction, count: int, staged: bool, everything: bool) -> None:
    """The file is saved first, so that what is staged is what the user sees."""
    here = transaction.editor.view.path
    if not (everything or here):
        raise Refusal("No file is open.")
    if staged:
        await run_command(transaction, "save-all" if everything else "save", count=1)
    paths = [path for path in (await _status(transaction)).paths(not staged) if everything or path == here]
    if not paths:
        what = "Nothing" if everything else f"Nothing in {PurePath(here or '').name}"
        raise Refusal(f"{what} is {'left to stage' if staged else 'staged'}.")
    await run_command(transaction, "git-stage", paths=paths, staged=staged)
    transaction.message = f"{'Staged' if staged else 'Unstaged'} {named(paths)}."


decides("stage-file")(partial(_stage, staged=True, everything=False))
decides("stage-all")(partial(_stage, staged=True, everything=True))
decides("unstage-file")(partial(_stage, staged=False, everything=False))
decides("unstage-all")(partial(_stage, staged=False, everything=True))


@perform.register
async def _write_message(action: WriteMessage, transaction: Transaction) -> None:
    status, document = await _status(transaction), transaction.situation().document
    before = "" if action.replaces else status.message

    def write() -> str:
        if document is None:
            return prose.write(action.words, "prose", before)
        scope = transaction.dialogue.knowledge.scope_at(document)
        names = partial(placing.known_name, scope)
        return prose.write(action.words, "prose", before, names, mentions_for(document, scope))

    text = await on_translation_thread(write)
    is_plain_word = not before and text.lower().startswith(action.words[:1])
    await run_command(
        transaction, "git-message", text=before + (text[:1].upper() + text[1:] if is_plain_word else text)
    )
    if action.words:
        transaction.dialogue.workbench.messages.append(status.message)
        transaction.message = (
            _question(status, transaction) if status.paths(staged=True) else 'Nothing is staged yet. Say "stage all".'
        )


async def erase_message(transaction: Transaction, everything: bool) -> None:
    earlier = transaction.dialogue.workbench.messages
    if everything:
        earlier.append((await _status(transaction)).message)
    elif not earlier:
        raise Refusal("Nothing was dictated to this message.")
    await run_command(transaction, "git-message", text="" if everything else earlier.pop())


@decides("ask-commit")
async def _ask(transaction: Transaction, count: int) -> None:
    transaction.message = _question(await _ready_to_commit(transaction), transaction)


async def commit(transaction: Transaction) -> None:
    """Only what is staged is committed. If that is not what the user sees, they are told first."""
    status = await _ready_to_commit(transaction)
    if (stale := status.changed_since_staging()) and transaction.dialogue.workbench.warned_of != stale:
        raise Refusal(_question(status, transaction))
    transaction.dialogue.workbench.warned_of = []
    await run_command(transaction, "git-commit", text=status.message)
    transaction.dialogue.workbench.messages.clear()


async def _ready_to_commit(transaction: Transaction) -> Status:
    status = await _status(transaction)
    if not status.paths(staged=True):
        raise Refusal('Nothing is staged. Say "stage file" or "stage all".')
    if not status.message.strip():
        raise Refusal('The commit has no message. Say "commit message …".')
    return status


def _question(status: Status, transaction: Transaction) -> str:
    stale = transaction.dialogue.workbench.warned_of = status.changed_since_staging()
    if stale:
        return (
            f'{named(stale)} changed after being staged. Say "stage all" to include that, '
            'or "confirm commit" to commit without it.'
        )
    return f'Say "confirm commit" to commit {named(status.paths(staged=True))}.'
