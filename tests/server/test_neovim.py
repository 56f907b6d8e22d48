import json
import os
import subprocess
import sys
from pathlib import Path

from tests.extension.microphone import SoundServer
from tests.extension.recordings import recording_of
from tests.extension.system import require, wait_for

HERE = Path(__file__).parent


def start_neovim(script, file, environment=None):
    arguments = [HERE / script, HERE.parents[1] / "neovim", sys.executable, file]
    environment = os.environ | {"XDG_STATE_HOME": str(file.parent / "state")} | (environment or {})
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
