import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim 0.11 or later on the PATH")
def test_neovim_dictates_navigates_undoes_and_saves(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    file, start = tmp_path / "demo.py", ["myHeight = 0", 'print("🎤é", count)']
    file.write_text("\n".join([*start, ""]), "utf-8")
    script = [HERE / "neovim_user.lua", HERE.parents[1] / "neovim", sys.executable, file]
    done = subprocess.run(["nvim", "--headless", "--clean", "-n", "-l", *script], capture_output=True, timeout=180)
    assert done.returncode == 0, done.stderr
    dictated, found, deleted, undone = map(json.loads, done.stdout.splitlines())
    assert dictated["lines"] == [*start, "myHeight = 70 + 1"]
    assert found["selected"] == ["count"]
    assert deleted["lines"] == ["myHeight = 70 + 1"]
    assert undone["lines"] == dictated["lines"]
    assert file.read_text("utf-8").splitlines() == ["# typed", *start, "myHeight = 80 + 1"]
