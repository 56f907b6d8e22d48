"""Runs tests with pytest, in the project's own environment if it has one."""

from sayso_translators.workbench.testing import TestRun

INTERPRETERS = [f"{folder}/{end}" for folder in (".venv", "venv") for end in ("bin/python", "Scripts/python.exe")]


def pytest_command(run: TestRun) -> list[str]:
    own = (path for path in INTERPRETERS if run.exists(f"{run.root}/{path}"))
    command = [next(own, "python" if run.is_on_windows else "python3"), "-m", "pytest", "-q", "--tb=short"]
    if run.only_failed:
        return [*command, "--last-failed"]
    # A path that starts with a dash must not be taken for an option.
    return [*command, "::".join([f"./{run.path}", *run.names])] if run.path else command
