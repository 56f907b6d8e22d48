"""Shows the problems of command files in those files."""

from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types

from sayso_server.lsp.connection import Connection
from sayso_server.lsp.positions import Json
from sayso_translators.api.user_commands import Problem

MOST_IN_A_FILE = 200


class Diagnostics:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._shown: dict[Path, list[Problem]] = {}

    def show(self, problems: Sequence[Problem]) -> None:
        by_file: dict[Path, list[Problem]] = {path: [] for path in self._shown}
        for problem in sorted(problems, key=lambda problem: not problem.is_error):
            by_file.setdefault(problem.origin.path, []).append(problem)
        for path, found in by_file.items():
            earlier = self._shown.get(path, [])
            if found == earlier:
                continue
            diagnostics = [_diagnostic(problem) for problem in found[:MOST_IN_A_FILE]]
            self._connection.notify(
                types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, {"uri": path.absolute().as_uri(), "diagnostics": diagnostics}
            )
            # The file may not be open, and then nobody would see why its commands have gone.
            if found and found[0].is_error and not (earlier and earlier[0].is_error):
                self._connection.tell(f"{path.name}, line {found[0].origin.line}: {found[0].message}.")
        self._shown = by_file


def _diagnostic(problem: Problem) -> Json:
    line = problem.origin.line - 1
    severity = types.DiagnosticSeverity.Error if problem.is_error else types.DiagnosticSeverity.Warning
    return {
        "range": {"start": {"line": line, "character": 0}, "end": {"line": line + 1, "character": 0}},
        "severity": severity.value,
        "source": "sayso",
        "message": problem.message,
    }
