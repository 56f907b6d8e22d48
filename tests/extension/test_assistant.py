"""Prompts for a coding assistant, and notebooks, in real VS Code."""

import json
import sys

import pytest
from playwright.sync_api import expect

from sayso_recognizer.parakeet.store import ensure_model
from tests.extension.system import SAYSO, wait_for
from tests.extension.vscode import VSCode, done, refused

SOURCE = "def parse_order_line(text):\n    ‸return text.split()\n"
STAND_IN = f"""#!{sys.executable}
import pathlib
pathlib.Path("ready").touch()
pathlib.Path("sent.txt").write_text(input())
"""


@pytest.fixture(scope="module")
def vscode(tmp_path_factory, vsix):
    settings = {"sayso.path": SAYSO, "sayso.modelFolder": str(ensure_model()), "chat.disableAIFeatures": False}
    with VSCode(tmp_path_factory.mktemp("vscode"), vsix, settings) as vscode:
        yield vscode


def test_a_prompt_arrives_in_the_chat_unsent(window):
    window.open("orders.py", SOURCE)
    box = window.page.locator(".interactive-input-part .view-lines").first
    done(window, "ask the assistant to explain this")
    done(window, "and then delete line two of parse order line")
    done(window, "correct delete to rewrite")
    done(window, "it is wrong")
    done(window, "scratch that")
    expect(box).to_have_text(
        "Explain this (orders.py, line 2) and then rewrite line two of parse_order_line", use_inner_text=True
    )
    expect(window.page.locator(".interactive-request")).to_have_count(0)
    done(window, "clear prompt")
    expect(box).not_to_contain_text("Explain")
    done(window, "focus editor")
    assert window.text() == SOURCE.replace("‸", "")


def test_an_assistant_in_a_terminal_gets_its_prompt_only_on_send_it(window):
    program, sent = window.folder / "aider", window.folder / "sent.txt"
    program.write_text(STAND_IN)
    program.chmod(0o755)
    window.open("orders.py", SOURCE)
    window.run("vscode.window.createTerminal().show()")
    wait_for(lambda: window.run("return Boolean(vscode.window.activeTerminal?.shellIntegration)"))
    window.run("vscode.window.activeTerminal.shellIntegration.executeCommand('./aider')")
    wait_for((window.folder / "ready").exists)
    done(window, "focus editor")
    done(window, "ask the assistant to test parse order line")
    done(window, "and send it to me")
    assert not sent.exists()
    done(window, "send it")
    wait_for(lambda: sent.exists() and sent.read_text())
    assert sent.read_text() == "Test parse_order_line and send it to me"
    window.run("vscode.window.activeTerminal.dispose()")
    wait_for(lambda: window.run("return vscode.window.terminals.length") == 0)


def test_without_a_chat_sayso_says_so(window):
    window.configure("chat.disableAIFeatures", True)
    window.open("orders.py", SOURCE)
    assert "no chat" in refused(window, "ask the assistant to explain this")
    assert window.text() == SOURCE.replace("‸", "")


def test_cells_are_reached_and_added_and_share_their_names(window):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [cell | {"source": [source]} for source in ("msgCnt = 3", "x = 1")]
    notebook = {"cells": cells, "metadata": {"language_info": {"name": "python"}}, "nbformat": 4, "nbformat_minor": 2}
    (window.folder / "study.ipynb").write_text(json.dumps(notebook))
    window.run(
        "await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(args[0]))",
        str(window.folder / "study.ipynb"),
    )
    wait_for(lambda: window.run("return Boolean(vscode.window.activeNotebookEditor)"))
    assert refused(window, "go to cell nine") == "The cells go from 1 to 2."
    done(window, "go to cell two")
    wait_for(lambda: window.run("return vscode.window.activeTextEditor?.document.getText()") == "x = 1")
    done(window, "new cell")
    wait_for(lambda: window.run("return vscode.window.activeTextEditor?.document.getText()") == "")
    done(window, "print message count")
    texts = window.run(
        "return vscode.window.activeNotebookEditor.notebook.getCells().map((cell) => cell.document.getText())"
    )
    assert [text.strip() for text in texts] == ["msgCnt = 3", "x = 1", "print(msgCnt)"]
