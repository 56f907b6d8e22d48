"""Builds the VS Code extension and installs it."""

import shutil
import subprocess
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

EXTENSION_ID = "sayso.sayso"
EDITORS = {
    "code": "Visual Studio Code",
    "code-insiders": "Visual Studio Code - Insiders",
    "cursor": "Cursor",
    "windsurf": "Windsurf",
    "codium": "VSCodium",
    "code-server": "code-server",
}
"""Each one's command, and its application, which on macOS holds the command and leaves it off the PATH."""


def find_editor(chosen: str = "") -> str:
    """The first that is installed, unless the user has named one."""
    for name in [chosen] if chosen else EDITORS:
        bundles = [
            Path(folder, f"{EDITORS.get(name)}.app") for folder in ("/Applications", Path.home() / "Applications")
        ]
        for place in (name, *(f"{bundle}/Contents/Resources/app/bin/{name}" for bundle in bundles)):
            if path := shutil.which(place):
                return path
    if chosen:
        raise OSError(f'There is no editor "{chosen}" on the PATH.')
    raise OSError(
        'VS Code was not found. Get it from https://code.visualstudio.com, put "code" on the PATH, '
        'and run "sayso setup" again. Cursor, Windsurf and VSCodium serve too.'
    )


def is_installed(editor: str) -> bool:
    return EXTENSION_ID in _run(editor, "--list-extensions").split()


def install(editor: str) -> None:
    """Install an extension that uses this very `sayso`, so that no second environment is built."""
    npm, program = shutil.which("npm"), shutil.which("sayso", path=sysconfig.get_path("scripts"))
    if npm is None:
        raise OSError(
            'Building the extension needs npm. Install Node.js from https://nodejs.org and run "sayso setup" again.'
        )
    with TemporaryDirectory() as scratch:
        source, vsix = Path(scratch, "extension"), Path(scratch, "sayso.vsix")
        shutil.copytree(_source(), source, ignore=shutil.ignore_patterns("node_modules", "dist"))
        _run(npm, "ci", "--ignore-scripts", "--no-audit", folder=source)
        _run(npm, "run", "vsix", "--", "--out", str(vsix), folder=source)
        with ZipFile(vsix, "a") as archive:
            archive.writestr("extension/program.txt", program or shutil.which("sayso") or "")
        _run(editor, "--install-extension", str(vsix), "--force")


def _source() -> Path:
    in_wheel = Path(__file__).with_name("vscode-extension")
    return in_wheel if in_wheel.is_dir() else Path(__file__).parents[3] / "vscode-extension"


def _run(*command: str, folder: Path | None = None) -> str:
    result = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
    if result.returncode:
        complaint = (result.stderr or result.stdout).strip()
        raise OSError(f'"{Path(command[0]).name} {command[1]}" failed:\n{complaint}')
    return result.stdout
