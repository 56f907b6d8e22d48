"""`sayso toggle`: turn listening on or off in the editor, from a foot pedal or a global key."""

import argparse
import os
import time
from pathlib import Path

from sayso_server.editor import Refusal

PATIENCE_SECONDS = 3
LOOK_EVERY_SECONDS = 0.02


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("state", nargs="?", choices=("on", "off"), help="the state to go to (default: the other one)")


def run(args: argparse.Namespace) -> int:
    """The editor that takes the request deletes it. One that nobody takes must not open a microphone later."""
    request = request_file()
    request.parent.mkdir(parents=True, exist_ok=True)
    draft = request.with_suffix(f".{os.getpid()}")
    draft.write_text(args.state or "toggle")
    draft.replace(request)
    deadline = time.monotonic() + PATIENCE_SECONDS
    try:
        while request.exists():
            if time.monotonic() > deadline:
                raise Refusal("No editor answered. Open VS Code with the Sayso extension, or Neovim with the plug-in.")
            time.sleep(LOOK_EVERY_SECONDS)
    finally:
        request.unlink(missing_ok=True)
    return 0


def request_file() -> Path:
    """The same on every system, since each editor must find it without running Sayso."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("SAYSO_TOGGLE_FILE") or cache / "sayso" / "toggle")
