"""Dragonfly's own Python environment. It pins an old `lark`, which must not meet other packages."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_data_path

# The host replaces private methods of Dragonfly, so the version is exact.
REQUIREMENT = "dragonfly2==0.35.0"


def interpreter() -> Path:
    chosen = os.environ.get("SAYSO_DRAGONFLY_PYTHON")
    return Path(chosen) if chosen else _interpreter_in(_folder())


def install() -> Path:
    folder = _folder()
    python = _interpreter_in(folder)
    commands: list[list[str | Path]]
    if uv := shutil.which("uv"):
        commands = [
            [uv, "venv", "--allow-existing", "--python", sys.executable, folder],
            [uv, "pip", "install", "--python", python, REQUIREMENT],
        ]
    else:
        commands = [[sys.executable, "-m", "venv", folder], [python, "-m", "pip", "install", REQUIREMENT]]
    folder.parent.mkdir(parents=True, exist_ok=True)
    for command in commands:
        # The current folder may be a stranger's project, whose files could name another index or stand in for pip.
        if subprocess.run(command, cwd=folder.parent).returncode:
            raise OSError(f"Dragonfly could not be installed in {folder}, for the reason above.")
    return python


def _folder() -> Path:
    return user_data_path("sayso", appauthor=False) / "dragonfly"


def _interpreter_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
