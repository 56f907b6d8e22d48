"""What the server decides for the terminal, git and real keys, over LSP."""

import pytest

from tests.server.client import Client

URI = "file:///project/first.py"


@pytest.fixture(scope="module")
def connected():
    with Client(["edit", "command", "display"]) as client:
        yield client


@pytest.fixture
def client(connected):
    connected.reset()
    connected.open(URI, "x = 1‸\n")
    connected.commands, connected.status = [], {"draft": "", "items": []}

    def answer(params):
        connected.commands.append((params["name"], params["arguments"].get("text")))
        return connected.status if params["name"] == "git-status" else {}

    connected.answers["sayso/command"] = answer
    return connected


def test_a_line_runs_only_from_the_terminal_and_only_on_run_it(client):
    assert "focus terminal" in client.say("run it")["message"]
    client.focus(URI, control="terminal")
    client.say("git log", "dash dash oneline", "focus terminal then run it", "run it", "again")
    typed = [("terminal-type", "git log"), ("terminal-type", " --oneline")]
    assert client.commands[:4] == [*typed, ("focus-terminal", None), ("terminal-run", None)]
    assert client.commands.count(("terminal-run", None)) == 1


def test_a_commit_needs_staged_changes_a_message_and_a_confirmation(client):
    assert "Nothing is staged" in client.say("confirm commit")["message"]
    client.status["items"] = [{"label": "first.py", "uris": [URI], "staged": True}]
    assert "no message" in client.say("confirm commit")["message"]
    client.status["draft"] = "Fix it"
    assert client.say("commit")["message"] == 'Say "confirm commit" to commit first.py.'
    client.say("save then confirm commit")
    assert ("git-commit", "Fix it") not in client.commands
    client.say("confirm commit")
    assert client.commands[-1] == ("git-commit", "Fix it")


def test_a_message_that_was_typed_comes_back_with_scratch_that(client):
    client.status["draft"] = "Typed by hand"
    client.say("commit message fix the total")
    client.focus(URI, control="commit")
    client.say("scratch that")
    assert [text for name, text in client.commands if name == "git-message"] == ["Fix the total", "Typed by hand"]


def test_real_keys_are_not_sent_by_default(client):
    client.focus(URI, control="other")
    assert "sayso.sendKeys" in client.say("press enter")["message"]


@pytest.mark.parametrize("since", [{"staged": False}, {"staged": False, "unsaved": True}])
def test_a_commit_of_less_than_the_user_sees_is_confirmed_twice(client, since):
    file = {"label": "first.py", "uris": [URI]}
    client.status |= {"draft": "Fix it", "items": [file | {"staged": True}, file | since]}
    assert "first.py changed after being staged" in client.say("confirm commit")["message"]
    assert ("git-commit", "Fix it") not in client.commands
    client.say("confirm commit")
    assert client.commands[-1] == ("git-commit", "Fix it")


def test_unsaved_edits_are_among_the_changes(client):
    client.status["items"] = [{"label": "first.py", "uris": [URI], "staged": False, "unsaved": True}]
    assert "Nothing has changed" not in client.say("show changes")["message"]
    assert client.sent("sayso/list")[-1]["items"][0]["detail"] == "not saved"


def test_all_tests_run_from_any_file_with_the_remote_environment():
    root, ran = "vscode-remote://box/my%20shop", []

    def answer(params):
        arguments = params["arguments"]
        ran.extend([(arguments["forShell"]["posix"], *arguments["uris"])] if params["name"] == "run-tests" else [])
        return {"exists": arguments.get("uris") == [f"{root}/venv/bin/python"]}

    with Client(["command", "files"], root=root) as client:
        client.answers = {
            "sayso/command": answer,
            "sayso/findFiles": lambda params: {"uris": [f"{root}/{name}" for name in ("a.md", "b.md", "test_a.py")]},
            "sayso/readFiles": lambda params: {"texts": [""] * len(params["uris"])},
        }
        client.open(f"{root}/a.md", "", "markdown")
        client.say("run all tests")
    assert ran == [("venv/bin/python -m pytest -q --tb=short", root)]
