"""The knowledge of names is not safe to share, so the event loop must leave it alone."""

import threading

from sayso_server import workbench  # noqa: F401  It registers the handlers of its actions.
from sayso_server.lsp.documents import Documents
from sayso_server.lsp.notebooks import SCHEME, share_cell_names
from sayso_server.translation_thread import on_translation_thread
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.names.live import LiveTable
from tests.server.talking import User


def threads_that_call(owner, method, monkeypatch):
    threads, original = set(), getattr(owner, method)

    def noted(*arguments):
        threads.add(threading.current_thread())
        return original(*arguments)

    monkeypatch.setattr(owner, method, noted)
    return threads


async def test_a_prompt_is_spelled_on_it(monkeypatch):
    user, threads = User("total = 1‸\n"), threads_that_call(Knowledge, "scope_at", monkeypatch)
    user.buffer.answers |= {"assistant-open": {}, "assistant-type": {}}
    await user.say("ask the assistant why total is wrong")
    assert "assistant-type" in user.buffer.commands
    assert threads == {await on_translation_thread(threading.current_thread)}


async def test_the_names_of_other_cells_are_added_on_it(monkeypatch):
    documents, knowledge = Documents(), Knowledge()
    for number, text in enumerate(["total = 1\n", ""]):
        uri = f"{SCHEME}/notes.ipynb#{number}"
        documents.opened({"textDocument": {"uri": uri, "version": 1, "text": text, "languageId": "python"}})
    documents.focused({"uri": uri})
    threads = threads_that_call(LiveTable, "add", monkeypatch)
    share_cell_names(documents, knowledge)
    translation_thread = await on_translation_thread(threading.current_thread)
    assert threads == {translation_thread}
    assert [symbol.name for symbol in knowledge.cell_names] == ["total"]
