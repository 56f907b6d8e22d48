"""Moves between files and places, with Sayso's own answer where the editor has none."""

import asyncio

from sayso_server.dialogue.turn import Turn, perform
from sayso_server.editor import Refusal
from sayso_translators.commands.verbs.finding import first_match
from sayso_translators.core import actions
from sayso_translators.core.document import Span
from sayso_translators.core.registry import language_of_file

FILES_AT_A_STRETCH = 32


@perform.register
async def _open_file(action: actions.OpenFile, turn: Turn) -> None:
    await turn.editor.open(action.path, action.selection)


@perform.register
async def _find_in_project(action: actions.FindInProject, turn: Turn) -> None:
    here = turn.editor.view.path or ""
    paths = sorted({*turn.dialogue.knowledge.files, here}, reverse=action.backwards)
    after = paths.index(here) + 1
    for number, path in enumerate(paths[after:] + paths[:after], 1):
        document = await turn.editor.document(path) if path == here or language_of_file(path) else None
        if document and (span := first_match(action.words, document, action.backwards)):
            return await turn.editor.open(path, span)
        if number % FILES_AT_A_STRETCH == 0:
            await asyncio.sleep(0)  # Audio keeps arriving during a long search.
    raise Refusal(f'Nothing in the project matches "{" ".join(action.words)}".')


async def go_to_definition(turn: Turn, count: int) -> None:
    document = turn.situation().document
    found = turn.dialogue.knowledge.scope_at(document).definition() if document else None
    if not (document and found):
        raise Refusal("Sayso does not know where that is defined.")
    path, offset = found
    await turn.editor.open(path or document.path or "", Span(offset, offset))


async def go_back(turn: Turn, count: int) -> None:
    await _follow_trail(turn, -count, "There is no earlier place to go back to.")


async def go_forward(turn: Turn, count: int) -> None:
    await _follow_trail(turn, count, "There is no later place to go forward to.")


async def _follow_trail(turn: Turn, steps: int, complaint: str) -> None:
    place = turn.dialogue.trail.step(steps, turn.editor.view.document)
    document = place and await turn.editor.document(place.path or "")
    if not (place and document):
        raise Refusal(complaint)
    await turn.editor.open(place.path or "", place.selection_in(document.text))


STAND_INS = {"definition": go_to_definition, "back": go_back, "forward": go_forward}
"""For the editor's commands of these names."""
