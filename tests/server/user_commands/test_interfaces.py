"""Own commands through real processes: `sayso commands`, `sayso say` and `sayso serve`."""

import os
import subprocess

import pytest

from sayso_server.cli import main
from tests.server.client import SAYSO, Client

SIGN_OFF = "version = 1\n[[command]]\nphrase = 'sign off'\ntext = '{}'\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The user's commands folder."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (folder := tmp_path / "sayso/commands").mkdir(parents=True)
    return folder


def test_check_names_file_line_and_cause(folder, capsys):
    assert main(["commands", "new"]) == 0
    (folder / "_desktop.vcl").write_text("click = ButtonClick();")
    assert main(["commands", "check"]) == 0
    (wrong := folder / "_wrong.vcl").write_text("fine = x;\nwrong = $1;")
    capsys.readouterr()
    assert main(["commands", "check", str(wrong), str(folder / "missing.toml")]) == 1
    assert capsys.readouterr().err.splitlines() == [
        f"{wrong}:2: error: $1 is out of range: the phrase has 0 variable parts",
        f"{folder / 'missing.toml'}:1: error: there is no file {folder / 'missing.toml'}",
    ]


def test_say_reports_a_broken_file_and_uses_the_others(folder, tmp_path):
    (folder / "own.toml").write_text(SIGN_OFF.format("Me"))
    (folder / "_wrong.vcl").write_text("wrong = $1;")
    (file := tmp_path / "a.py").write_text("# ")
    result = subprocess.run([*SAYSO, "say", file, "sign off"], capture_output=True, text=True)
    assert result.stdout == "# Me" and "_wrong.vcl:1" in result.stderr


def test_serve_reloads_shows_diagnostics_and_waits_for_trust(folder, tmp_path):
    def diagnostics():
        return [params["diagnostics"] for params in client.sent("textDocument/publishDiagnostics")]

    (own := folder / "own.toml").write_text(SIGN_OFF.format("mine "))
    (team := tmp_path / "project/.sayso/commands").mkdir(parents=True)
    (team / "team.toml").write_text(SIGN_OFF.format("ours "))
    with Client(root=(tmp_path / "project").as_uri(), env=os.environ) as client:
        client.open((tmp_path / "project/a.py").as_uri(), "# ‸")
        client.say("sign off")
        own.write_text(SIGN_OFF.format("x").replace("text", "txet"))
        client.wait_until(diagnostics)
        assert client.sent("textDocument/publishDiagnostics")[0]["uri"] == own.as_uri()
        assert diagnostics()[0][0]["range"]["start"]["line"] == 3
        own.write_text(SIGN_OFF.format("mended "))
        client.say("sign off")
        client.notify("sayso/context", {"trusted": True})
        client.say("sign off")
        assert client.text == "# mine mended ours "
        assert diagnostics()[-1] == []
