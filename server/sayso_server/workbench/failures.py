"""Takes the user through the failures that the terminal's last command printed, and through their frames."""

from functools import partial
from pathlib import PurePath

from sayso_server.dialogue import Dialogue, Menu, Transaction, perform
from sayso_server.dialogue.effects import decides, run_command
from sayso_server.editor import Heard, Item, Listing, Refusal
from sayso_translators.api.documents import Show, Span
from sayso_translators.api.workbench import Failure, failures_in, within

MOST_MESSAGE_LINES = 30


def note_output(dialogue: Dialogue, output: str, folder: str, exit_code: int | None, are_tests: bool) -> None:
    """A command that printed no failure leaves the earlier ones, unless it ran the tests."""
    workbench = dialogue.workbench
    printed = [] if exit_code == 0 else failures_in(output)
    failures = [within(failure, folder, dialogue.knowledge.files) for failure in printed]
    if not are_tests:
        workbench.typed.clear()
        if not failures:
            return
    workbench.failures, workbench.failure = failures, None
    if failures:
        count = "1 failure" if len(failures) == 1 else f"{len(failures)} failures"
        news = f'{count}. Say "next failure". {_summary(failures[0])}'
    else:
        news = "The tests passed." if exit_code == 0 else "The tests did not run to their end. The terminal says why."
    if dialogue.menu and dialogue.menu.listing.kind == "frames":
        dialogue.show_menu(None)
    dialogue.editor.display(Heard("", "done", news))


async def _to_failure(transaction: Transaction, count: int, direction: int) -> None:
    workbench = transaction.dialogue.workbench
    _current(transaction)
    start = workbench.failure if workbench.failure is not None else -1 if direction > 0 else 0
    workbench.failure = (start + direction * count) % len(workbench.failures)
    failure = _current(transaction)
    if failure.frames:
        await _to_frame(transaction, 1)
    transaction.message = f"{workbench.failure + 1} of {len(workbench.failures)}. {_summary(failure)}"


@decides("frame")
async def _to_frame(transaction: Transaction, number: int) -> None:
    frames = _current(transaction).frames
    if not 1 <= number <= len(frames):
        raise Refusal(f"The frames go from 1 to {len(frames)}." if frames else "No frame lies in the workspace.")
    frame, workbench = frames[number - 1], transaction.dialogue.workbench
    document = await transaction.editor.document(frame.path)
    if document is None:
        raise Refusal(f"{PurePath(frame.path).name} cannot be opened.")
    start = document.line_starts[min(max(frame.line, 1), len(document.line_starts)) - 1]
    start += len(document.indentation_at(start))
    await transaction.editor.open(frame.path, Span(start, start))
    workbench.failure, workbench.frame = workbench.failure or 0, number

    async def choose(transaction: Transaction, index: int) -> None:
        await _to_frame(transaction, index + 1)

    items = tuple(Item(f"{PurePath(path).name}:{line}", function) for path, line, function in frames)
    transaction.menu = Menu(Listing("frames", "Frames", items), choose)
    transaction.message = f"Frame {number} of {len(frames)}."


async def _along_frames(transaction: Transaction, count: int, direction: int) -> None:
    workbench = transaction.dialogue.workbench
    await _to_frame(transaction, (0 if workbench.failure is None else workbench.frame) + direction * count)


for way, direction in (("next", 1), ("previous", -1)):
    decides(f"{way}-failure")(partial(_to_failure, direction=direction))
    decides(f"{way}-frame")(partial(_along_frames, direction=direction))


@decides("show-error")
async def _show_error(transaction: Transaction, count: int) -> None:
    """Without a failure, the editor may know of a problem at the cursor."""
    if not transaction.dialogue.workbench.failures:
        await run_command(transaction, "problem")
        return
    failure = _current(transaction)
    await perform(Show(failure.title, failure.message[:MOST_MESSAGE_LINES]), transaction)
    transaction.message = _summary(failure)


def _current(transaction: Transaction) -> Failure:
    workbench = transaction.dialogue.workbench
    if not workbench.failures:
        raise Refusal('Sayso has seen no failure. Say "run this test" or "run all tests".')
    return workbench.failures[workbench.failure or 0]


def _summary(failure: Failure) -> str:
    first = failure.message[0] if failure.message else ""
    return first if failure.title in first else f"{failure.title}: {first}"
