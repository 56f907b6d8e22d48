"""Runs tests in the editor's terminal."""

from sayso_server.dialogue import Turn, perform
from sayso_server.dialogue.effects import open_document, run_command
from sayso_server.editor import Refusal
from sayso_translators.core.language import Language
from sayso_translators.workbench.actions import RunTests
from sayso_translators.workbench.testing import TestRun, names_at_cursor


@perform.register
async def _run_tests(action: RunTests, turn: Turn) -> None:
    surroundings = turn.dialogue.surroundings
    if action.extent in ("failed", "again") and surroundings.tests:
        language, run = surroundings.tests
    else:
        language, run = _chosen(action.extent, turn)
    wanted = run._replace(only_failed=action.extent == "failed")
    if command := language.test_command(wanted) if language.test_command else ():
        await run_command(turn, "run-tests", command=list(command), paths=[run.root])
        surroundings.tests = language, run
    else:
        await run_command(turn, "test-runner", extent=action.extent)


def _chosen(extent: str, turn: Turn) -> tuple[Language, TestRun]:
    document, knowledge = open_document(turn), turn.dialogue.knowledge
    path = document.path or ""
    root = max((root for root in knowledge.roots if path.startswith(root + "/")), key=len, default=None)
    if root is None:
        raise Refusal("Tests can be run only from a saved file in an open folder.")
    run = TestRun(root, knowledge.files, path[len(root) + 1 :] if extent in ("cursor", "file") else "")
    if extent == "cursor" and document.language.test_command:
        run = run._replace(names=names_at_cursor(document))
        if not run.names:
            raise Refusal('The cursor is not in a test. Say "test this file" or "run all tests".')
    return document.language, run
