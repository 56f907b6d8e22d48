"""`sayso listen` against a real terminal, on an X server of the test's own."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from importlib.util import find_spec

import pytest

from tests.extension.recordings import recording_of
from tests.server.client import SAYSO, Client

pytestmark = [
    pytest.mark.skipif(not all(map(shutil.which, ["Xvfb", "xterm", "xdotool"])), reason="needs X11 tools"),
    pytest.mark.skipif(not find_spec("pynput"), reason='needs the extra "desktop", which needs a C compiler'),
]

COMMANDS = """\
greet <_anything> = "Hello, $1!?" {Backspace} {Enter};
order some (lemons | pears) = "Ordered $1" {Enter};
start over = junk {Ctrl+u} Wait(10) {shift_hold} a {shift_release} b {Enter};
accents = "é Ñ € ß ÷ © é" {Enter};
notes:
which window = Notes {Enter};
browser:
which window = Browser {Enter};
"""


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def screen(tmp_path):
    """The display's environment, and what gives the lines that its terminal has received, once there are enough."""
    received = tmp_path / "received"
    received.touch()
    with running(
        "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", stdout=subprocess.PIPE, text=True
    ) as server:
        env = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "XDG_CONFIG_HOME": str(tmp_path)}
        with running("xterm", "-title", "My Notes", "-e", "tee", received, env=env | {"LC_ALL": "C.UTF-8"}):
            focus = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "My Notes", "windowfocus", "--sync"]
            subprocess.run(focus, env=env, check=True, timeout=60)

            def typed(lines):
                deadline = time.monotonic() + 20
                while received.read_text().count("\n") < lines and time.monotonic() < deadline:
                    time.sleep(0.05)
                return received.read_text().splitlines()

            yield env, typed


@pytest.fixture
def terminal(screen):
    env, typed = screen

    def listen(*arguments, lines):
        subprocess.run([*SAYSO, "listen", *arguments], env=env, check=True, timeout=300)
        return typed(lines)

    return listen


def test_the_server_presses_real_keys_once_it_is_allowed_to(screen):
    env, typed = screen
    with Client(options={"settings": {"sendKeys": True}}, env=env) as client:
        client.open("file:///project/first.py", "‸")
        client.focus(client.active, control="other")
        client.say("total equals one", "type navy blue", "press enter")
        assert (typed(1), client.text) == (["navy blue"], "")


def test_types_into_the_focused_window(terminal, tmp_path):
    (commands := tmp_path / "_any.vcl").write_text(COMMANDS, "windows-1252")
    said = ["greet big world", "total equals one", "go to sleep", "greet nobody", "wake up", "start over", "accents"]
    arguments = [f"--say={text}" for text in [*said, "dictate cap my space", "which window"]]
    received = terminal("--commands", commands, *arguments, lines=4)
    assert received == ["Hello, big world!", "Ab", "é Ñ € ß ÷ © é", "My Notes"]


def test_types_what_it_hears(terminal, tmp_path):
    (commands := tmp_path / "_any.vcl").write_text(COMMANDS, "windows-1252")
    assert terminal("--commands", commands, "--audio", recording_of("order some lemons"), lines=1) == ["Ordered lemons"]


def test_says_why_it_cannot_type():
    result = subprocess.run([*SAYSO, "listen"], env=os.environ | {"DISPLAY": ""}, capture_output=True, text=True)
    assert result.returncode == 1 and "DISPLAY" in result.stderr
