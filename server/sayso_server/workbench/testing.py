"""Runs tests in the editor's terminal."""

import asyncio
import os
from collections import Counter
from collections.abc import Callable

from sayso_server.dialogue import Transaction, perform
from sayso_server.dialogue.effects import open_document, run_command
from sayso_server.editor import Editor, Refusal
from sayso_translators.api.documents import Language, language_of_file
from sayso_translators.api.workbench import RunTests, TestRun, command_in_each_shell, names_at_cursor


@perform.register
async def _run_tests(action: RunTests, transaction: Transaction) -> None:
    workbench = transaction.dialogue.workbench
    language: Language | None
    if action.extent in ("failed", "again") and workbench.tests:
        language, run = workbench.tests
    elif action.extent in ("cursor", "file"):
        language, run = _in_open_file(action.extent, transaction)
    else:
        language, run = _in_workspace(transaction)
    wanted = run._replace(only_failed=action.extent == "failed", exists=_asking(transaction.editor))
    if language and language.test_command and (command := await asyncio.to_thread(language.test_command, wanted)):
        if not "".join(command).isprintable():
            raise Refusal("The test's name or path holds a control character, so it cannot be passed to a shell.")
        lines = command_in_each_shell(command)
        await run_command(transaction, "run-tests", command=list(command), forShell=lines, paths=[run.root])
        workbench.tests = language, run
    else:
        await run_command(transaction, "test-runner", extent=action.extent)


def _in_open_file(extent: str, transaction: Transaction) -> tuple[Language, TestRun]:
    document, root = open_document(transaction), _root_in_view(transaction)
    if root is None:
        raise Refusal("Tests can be run only from a saved file in an open folder.")
    run = TestRun(root, transaction.dialogue.knowledge.files, (document.path or "")[len(root) + 1 :])
    if extent == "cursor" and document.language.test_command:
        run = run._replace(names=names_at_cursor(document))
        if not run.names:
            raise Refusal('The cursor is not in a test. Say "test this file" or "run all tests".')
    return document.language, run


def _in_workspace(transaction: Transaction) -> tuple[Language | None, TestRun]:
    """In the open file's language if Sayso can test that, and otherwise in the one that most of the code is in."""
    document, knowledge = transaction.editor.view.document, transaction.dialogue.knowledge
    root = _root_in_view(transaction) or next(iter(knowledge.roots), None)
    if root is None:
        raise Refusal('No folder is open to run tests in. Say "open folder".')
    run = TestRun(root, knowledge.files)
    if document and document.language.test_command:
        return document.language, run
    suffixes = Counter(os.path.splitext(path)[1] for path in knowledge.files if path.startswith(root + "/"))
    languages = (language_of_file("file" + suffix) for suffix, _ in suffixes.most_common())
    return next((language for language in languages if language and _is_code(language)), None), run


def _is_code(language: Language) -> bool:
    return bool(language.test_command or language.library)


def _root_in_view(transaction: Transaction) -> str | None:
    path = transaction.editor.view.path or ""
    return max(
        (root for root in transaction.dialogue.knowledge.roots if path.startswith(root + "/")), key=len, default=None
    )


def _asking(editor: Editor) -> Callable[[str], bool]:
    """Whether a path exists, for use on another thread. Only the editor can see a remote one."""
    loop = asyncio.get_running_loop()

    def exists(path: str) -> bool:
        if "://" not in path:
            return os.path.exists(path)
        answer = asyncio.run_coroutine_threadsafe(editor.command("exists", paths=[path]), loop).result()
        return bool(answer.get("exists"))

    return exists
