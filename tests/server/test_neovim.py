import json
import os
import subprocess
import sys
from pathlib import Path

from sayso_server.cli import main, toggle
from tests.extension.microphone import SoundServer
from tests.extension.recordings import recording_of
from tests.extension.system import require, wait_for

HERE = Path(__file__).parent


def private_to(folder):
    return {"XDG_STATE_HOME": str(folder / "state"), "SAYSO_TOGGLE_FILE": str(folder / "toggle")}


def start_neovim(script, file, environment=None):
    arguments = [HERE / script, HERE.parents[1] / "neovim", sys.executable, file]
    environment = os.environ | private_to(file.parent) | (environment or {})
    command = [require("nvim"), "--headless", "--clean", "-n", "-l", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, env=environment)


def test_neovim_dictates_navigates_undoes_and_saves(tmp_path):
    file, start = tmp_path / "demo.py", ["myHeight = 0", 'print("🎤é", count)']
    file.write_text("\n".join([*start, ""]), "utf-8")
    output, _ = start_neovim("neovim_typing.lua", file).communicate()
    dictated, found, deleted, undone = map(json.loads, output.splitlines())
    assert dictated["lines"] == [*start, "myHeight = 70 + 1"]
    assert found["selected"] == ["count"]
    assert deleted["lines"] == ["myHeight = 70 + 1"]
    assert undone["lines"] == dictated["lines"]
    assert file.read_text("utf-8").splitlines() == ["# typed", *start, "myHeight = 80 + 1"]


def test_neovim_hears_the_microphone(tmp_path):
    file = tmp_path / "demo.py"
    file.write_text("myHeight = 0\n")
    with SoundServer() as sound, start_neovim("neovim_speaking.lua", file, sound.environment):
        wait_for(sound.is_recorded)
        sound.play(recording_of("my height equals seventy"), pause=1)
    assert file.read_text() == "myHeight = 0\nmyHeight = 70\n"


def test_neovim_draws_labels_and_proposals_and_obeys_the_pedal(tmp_path):
    file = tmp_path / "demo.py"
    file.write_text('é = f("🎤", count)\nb = 2\n', "utf-8")
    output, _ = start_neovim("neovim_pointing.lua", file).communicate()
    labelled, selected, proposed, taken, pedal = map(json.loads, output.splitlines())
    assert sorted(map(int, labelled["drawn"])) == [1, 2, 3, 4, 5, 6, 7]
    assert selected["selected"] == ["count"]
    assert proposed["lines"][1] == "b = 2"
    assert "".join(proposed["drawn"]).strip() == "b = 3"
    assert (taken["lines"], taken["drawn"]) == (["b = 3"], [])
    assert pedal == {"status": 0, "listens": True}


def test_a_toggle_that_no_editor_takes_is_withdrawn(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("SAYSO_TOGGLE_FILE", str(tmp_path / "toggle"))
    monkeypatch.setattr(toggle, "PATIENCE_SECONDS", 0)
    assert main(["toggle", "on"]) == 1
    assert "No editor answered" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
