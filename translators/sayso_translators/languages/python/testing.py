"""Runs tests with pytest, in the project's own environment if it has one."""

import os
from pathlib import Path

from sayso_translators.workbench.testing import TestRun

INTERPRETERS = [f"{folder}/{end}" for folder in (".venv", "venv") for end in ("bin/python", "Scripts/python.exe")]


def pytest_command(run: TestRun) -> list[str]:
    own = (os.path.normpath(path) for path in INTERPRETERS if Path(run.root, path).exists())
    command = [next(own, "python" if os.name == "nt" else "python3"), "-m", "pytest", "-q", "--tb=short"]
    if run.only_failed:
        return [*command, "--last-failed"]
    # A path that starts with a dash must not be taken for an option.
    return [*command, "::".join([f"./{run.path}", *run.names])] if run.path else command
