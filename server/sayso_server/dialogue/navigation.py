"""Moves between files and places, with Sayso's own answer where the editor has none."""

from sayso_server.dialogue.transaction import Transaction, perform
from sayso_server.editor import Refusal
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.api.documents import Span, actions, language_of_file
from sayso_translators.api.translating import first_match


@perform.register
async def _open_file(action: actions.OpenFile, transaction: Transaction) -> None:
    await transaction.editor.open(action.path, action.selection)


@perform.register
async def _find_in_project(action: actions.FindInProject, transaction: Transaction) -> None:
    here = transaction.editor.view.path or ""
    paths = sorted({*transaction.dialogue.knowledge.files, here}, reverse=action.backwards)
    after = paths.index(here) + 1
    for path in paths[after:] + paths[:after]:
        document = await transaction.editor.document(path) if path == here or language_of_file(path) else None
        if document and (span := await on_translation_thread(first_match, action.words, document, action.backwards)):
            return await transaction.editor.open(path, span)
    raise Refusal(f'Nothing in the project matches "{" ".join(action.words)}".')


async def go_to_definition(transaction: Transaction, count: int) -> None:
    document, knowledge = transaction.situation().document, transaction.dialogue.knowledge
    found = await on_translation_thread(lambda: knowledge.scope_at(document).definition()) if document else None
    if not (document and found):
        raise Refusal('Sayso does not know where that is defined. Say "search project for" and the name.')
    path, offset = found
    await transaction.editor.open(path or document.path or "", Span(offset, offset))


async def go_back(transaction: Transaction, count: int) -> None:
    await _retrace(transaction, -count, "There is no earlier place to go back to.")


async def go_forward(transaction: Transaction, count: int) -> None:
    await _retrace(transaction, count, "There is no later place to go forward to.")


async def _retrace(transaction: Transaction, steps: int, complaint: str) -> None:
    place = transaction.dialogue.jumps.step(steps, transaction.editor.view.document)
    document = place and await transaction.editor.document(place.path or "")
    if not (place and document):
        raise Refusal(complaint)
    await transaction.editor.open(place.path or "", place.selection_in(document.text))


STAND_INS = {"definition": go_to_definition, "back": go_back, "forward": go_forward}
"""For the editor's commands of these names."""
