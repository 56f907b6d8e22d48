"""The real server process, with a client that announces nothing and with one that announces everything."""

import psutil
import pytest

from tests.server.client import NO_ANSWER, Client, RequestError

FIRST, SECOND = "file:///project/first.py", "file:///project/second%20one.py"
FEATURES = ["edit", "display", "command", "clipboard", "files"]


@pytest.fixture(scope="module")
def clients():
    with Client() as plain, Client(FEATURES, "utf-8") as rich:
        yield {"plain": plain, "rich": rich}


@pytest.fixture(params=["plain", "rich"])
def client(request, clients):
    clients[request.param].reset()
    return clients[request.param]


only_plain = pytest.mark.parametrize("client", ["plain"], indirect=True)
only_rich = pytest.mark.parametrize("client", ["rich"], indirect=True)


def test_dictates_and_navigates_among_odd_characters(client):
    client.open(FIRST, 'a = "\f\u2028"\r\nf("🎤é", count)‸\r\n')
    client.say("b equals two", "find code count")
    assert client.marked == 'a = "\f\u2028"\r\nf("🎤é", ‸count‸)\r\nb = 2\r\n'


def test_counts_code_points_if_the_client_does():
    with Client(encoding="utf-32") as client:
        client.open(FIRST, '‸f("🎤", count)\n')
        client.say("change count to total")
        assert client.text == 'f("🎤", total)\n'


@only_plain
def test_sends_only_what_changes(client):
    client.open(FIRST, "‸a = 1\nb = 2\nc = 3\n")
    client.say("delete line two")
    [change] = client.sent("workspace/applyEdit")[0]["edit"]["documentChanges"]
    assert change["edits"] == [{"range": client.range("a = 1\nb = 2\n", 6, 12), "newText": ""}]


@pytest.mark.parametrize("hides_stale_edits", [False, True])
def test_a_stale_edit_is_worked_out_again(client, hides_stale_edits):
    client.open(FIRST, "a = 1‸\n")
    client.hides_stale_edits = hides_stale_edits
    client.interruptions = [lambda: client.type("0"), lambda: client.type("myHeight = 0\n", at=0)]
    client.say("my height equals seventy")
    assert client.text == "myHeight = 0\na = 10\nmyHeight = 70\n"


def test_closing_the_file_in_mid_utterance_edits_no_other(client):
    client.open(SECOND, "b = 1‸\n")
    client.open(FIRST, "a = 1‸\n")
    client.interruptions = [lambda: (client.close(FIRST), client.focus(SECOND))]
    assert client.say("x equals one")["outcome"] == "failed"
    assert client.text == "b = 1\n"


def test_switching_files_in_mid_utterance_leaves_the_user_there(client):
    client.open(SECOND, "b = 1‸\n")
    client.open(FIRST, "a = 1‸\n")
    client.interruptions = [lambda: client.focus(SECOND)]
    client.say("x equals one")
    assert (client.active, client.marked) == (SECOND, "b = 1‸\n")


def test_dictates_into_an_untitled_file(client):
    client.open("untitled:Untitled-1", "a = 1‸\n")
    client.say("b equals a")
    assert client.text == "a = 1\nb = a\n"


@pytest.mark.parametrize(
    ("focus", "cause"), [({"readOnly": True}, "first.py is read-only"), ({"cursors": 3}, "3 cursors")]
)
def test_refuses_to_edit_but_still_moves(client, focus, cause):
    client.open(FIRST, "a = 1\nb = 2‸\n")
    client.focus(FIRST, **focus)
    assert cause in client.say("x equals one")["message"]
    client.say("find code a equals one")
    assert client.marked == "‸a = 1‸\nb = 2\n"


def test_edits_nothing_while_another_control_has_the_focus(client):
    client.open(FIRST, "a = 1‸\n")
    client.focus(FIRST, control="other")
    client.say("x equals one", "delete line")
    assert client.text == "a = 1\n"


@only_plain
def test_says_so_when_the_editor_refuses(client):
    client.open(FIRST, "a = 1‸\n")
    client.files[FIRST].read_only = True
    client.say("x equals one")
    assert "read-only" in client.sent("window/showMessage")[-1]["message"]


def test_says_so_when_no_file_is_open(client):
    message = 'No file is open. Say "open file" and its name, or "new file".'
    assert client.say("x equals one") == {"outcome": "failed", "message": message}


def test_a_malformed_request_is_answered_and_the_server_goes_on(client):
    with pytest.raises(RequestError, match="text"):
        client.request("sayso/say", None)
    client.open(FIRST, "‸")
    assert client.say("x equals one")["outcome"] == "done"


@only_plain
def test_reports_a_wrong_setting(client):
    client.notify("workspace/didChangeConfiguration", {"settings": {"sayso": {"pauseMs": 5}}})
    client.wait_until(lambda: client.sent("window/showMessage"))
    assert "sayso.pauseMs must be between 200 and 3000" in client.sent("window/showMessage")[0]["message"]


def test_typed_use_loads_no_recogniser(client):
    client.open(FIRST, "‸")
    client.say("x equals one")
    assert not [region for region in psutil.Process(client.process.pid).memory_maps() if "onnx" in region.path]


@only_rich
def test_shows_what_was_heard_the_alternatives_and_the_history(client):
    client.open(FIRST, "items = []\nindex = 0\n‸")
    client.say("x equals items at index plus one")
    assert client.sent("sayso/heard") == [
        {"text": "x equals items at index plus one", "outcome": "done", "message": ""}
    ]
    labels = [item["label"] for item in client.sent("sayso/list")[-1]["items"]]
    assert {"x = items[index + 1]", "x = items[index] + 1"} <= set(labels)
    client.say("undo")
    assert client.sent("sayso/history")[-1]["entries"][-1] == {
        "text": "x equals items at index plus one",
        "undone": True,
    }


@only_rich
def test_a_chain_is_one_undo_step_of_the_editor(client):
    client.answers["sayso/command"] = lambda params: {}
    client.open(FIRST, "‸a\nb\nc\nd\n")
    client.say("delete line scroll down delete line", "delete line")
    assert [edit["merge"] for edit in client.sent("sayso/edit")] == [False, True, False]


@only_rich
def test_speech_goes_on_while_a_command_waits_for_a_dialog(client):
    client.answers["sayso/command"] = lambda params: NO_ANSWER
    client.open("untitled:Untitled-1", "a = 1‸\n")
    client.say("save", "b equals two")
    assert client.text == "a = 1\nb = 2\n"


@only_plain
def test_an_edit_stands_even_if_the_client_cannot_select(client):
    client.answers["window/showDocument"] = lambda params: None
    client.open(FIRST, "a = 1‸\n")
    client.say("b equals two", "c equals three", "scratch that")
    assert client.text == "a = 1\nb = 2\n"


@only_rich
def test_reads_a_remote_workspace_through_the_editor(client):
    root, texts = "vscode-remote://box/project", {"vscode-remote://box/project/shapes.py": "def polygonArea(): ...\n"}
    client.answers["sayso/findFiles"] = lambda params: {"uris": list(texts)}
    client.answers["sayso/readFiles"] = lambda params: {"texts": list(map(texts.get, params["uris"]))}
    client.open(f"{root}/main.py", "import shapes‸\n")
    folders = [{"uri": root, "name": "project"}]
    client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": folders, "removed": []}})
    client.wait_until(lambda: client.sent("sayso/readFiles"))
    client.say("call shapes dot polygon area")
    client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": folders}})
    assert client.text.endswith("shapes.polygonArea()\n")


@only_rich
def test_passes_commands_to_the_debugger(client):
    client.answers["sayso/command"] = lambda params: {"message": "total = 3"} if params["name"] == "inspect" else {}
    client.open(FIRST, "‸total = 3\nprint(total)\n")
    client.notify("sayso/context", {"debugger": "paused"})
    assert client.say("break at line two", "continue", "inspect total")["message"] == "total = 3"
    client.notify("sayso/context", {"debugger": "off"})
    assert [(command["name"], command["arguments"]) for command in client.sent("sayso/command")] == [
        ("breakpoint", {"uri": FIRST, "line": 1, "change": "add"}),
        ("debug-continue", {"uri": FIRST, "count": 1}),
        ("inspect", {"uri": FIRST, "expression": "total"}),
    ]


@only_rich
def test_reads_the_clipboard_only_to_paste(client):
    client.answers["sayso/clipboard"] = lambda params: {"text": "from_elsewhere"}
    client.open(FIRST, "f(‸)\n")
    client.say("go to line one", "end of line")
    assert not client.sent("sayso/clipboard")
    client.focus(FIRST, (2, 2))
    client.say("paste")
    assert client.text == "f(from_elsewhere)\n"


def test_pastes_where_the_pointer_clicked(client):
    client.answers["sayso/clipboard"] = lambda params: {"text": "total"}
    client.open(FIRST, "total = 1\nf(‸)\n")
    client.focus(FIRST, (12, 12), clicked=True)
    client.type("# typed\n", at=0)
    client.say("find code total", "copy", "paste here")
    assert client.text == "# typed\ntotal = 1\nf(total)\n"


@only_rich
def test_scratch_that_reverses_a_rename_in_every_file(client, tmp_path):
    closed = tmp_path / "closed.py"
    closed.write_text("print(size)\n")
    edits = {
        FIRST: [{"range": client.range("size", 0, 4), "newText": "area"}],
        closed.as_uri(): [{"range": client.range("print(size)", 6, 10), "newText": "area"}],
    }
    client.answers["sayso/command"] = lambda params: {"changes": edits}
    client.open(FIRST, "‸size = 1\n")
    client.say("rename size to area")
    assert (client.active, [file.text for file in client.files.values()]) == (FIRST, ["area = 1\n", "print(area)\n"])
    client.say("scratch that")
    assert [file.text for file in client.files.values()] == ["size = 1\n", "print(size)\n"]


@only_plain
def test_renames_in_the_file_when_the_editor_cannot(client):
    client.open(FIRST, "‸size = 1\nprint(size)\n")
    client.say("rename size to area")
    assert client.text == "area = 1\nprint(area)\n"
