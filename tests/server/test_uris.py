"""One file has one path, however an editor writes its URI."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_server.lsp.positions import path_of, uri_of
from tests.server.client import Client

NAMES = st.lists(st.text("aé %#?+23F'", min_size=1), min_size=1).map("/".join)


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///home/zo%C3%AB/a%20b%23.py", "/home/zoë/a b#.py"),
        ("file:/home/a.py", "/home/a.py"),
        ("file:///c%3A/Users/A/a.py", "c:/Users/A/a.py"),
        ("file:///C:/Users/A/a.py", "c:/Users/A/a.py"),
        ("file://server/share/a.py", "//server/share/a.py"),
        ("vscode-remote://ssh-remote%2Bbox/w/price%20list.py", "vscode-remote://ssh-remote+box/w/price list.py"),
        ("vscode-remote://box/C%3A/w/c%23.py", "vscode-remote://box/c:/w/c%23.py"),
        ("vscode-notebook-cell://box/a%20b.ipynb#W0s", "vscode-notebook-cell://box/a b.ipynb#W0s"),
        ("untitled:Untitled-1", "untitled:Untitled-1"),
    ],
)
def test_a_uri_gives_its_path_and_the_path_leads_back(uri, path):
    assert path_of(uri) == path
    assert path_of(uri_of(path)) == path


@given(st.sampled_from(["/", "c:/", "//server/"]), NAMES)
def test_any_path_survives_its_uri(start, name):
    assert path_of(uri_of(start + name)) == start + name


@pytest.mark.parametrize(
    ("root", "respelt"),
    [
        ("file:///c%3A/my%20shop", "file:///C:/my%20shop"),
        ("vscode-remote://ssh-remote%2Bbox/my%20shop", "vscode-remote://ssh-remote+box/my%20shop"),
    ],
)
def test_the_server_works_in_windows_and_remote_folders(root, respelt):
    with Client(["files"], root=root) as client:
        client.answers["sayso/findFiles"] = lambda params: {"uris": []}
        client.open(f"{root}/price%20list.py", "total = 1\n‸")
        selection = client.range(client.text, 10, 10)
        client.notify("sayso/focus", {"uri": f"{respelt}/price%20list.py", "selection": selection})
        client.say("print total")
        assert client.text.split() == ["total", "=", "1", "print(total)"]


def test_a_remote_file_is_opened_by_its_spoken_name():
    root = "vscode-remote://box/w"
    wanted = f"{root}/caf%C3%A9%20menu.py"
    with Client(["files"], root=root) as client:
        client.answers["sayso/findFiles"] = lambda params: {"uris": [wanted, f"{root}/main.py"]}
        client.answers["sayso/readFiles"] = lambda params: {"texts": ["" for _ in params["uris"]]}
        client.open(wanted, "")
        client.open(f"{root}/main.py", "")
        client.say("open file café menu")
        assert client.active == wanted
