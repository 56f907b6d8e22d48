"""The terminal's text, through real shells."""

import json
import os
import shlex
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.names.knowledge import Knowledge
from sayso_translators.speech.words import words_of
from sayso_translators.workbench import shell
from sayso_translators.workbench.quoting import command_in_each_shell, typed_in_each_shell
from tests.extension.system import require

SHELLS = {
    "bash": ("posix", ["--norc"]),
    "zsh": ("posix", ["-f"]),
    "fish": ("fish", ["--no-config"]),
    "pwsh": ("pwsh", ["-NoProfile", "-NonInteractive", "-File"]),
}
ODD = [
    "-Dsurefire.x=y",
    "-Dtest=A$B#c",
    "./a b.py::T::t[1]",
    "don't",
    "it’s",
    "a\\",
    "\\\\'",
    '"q"',
    "$(x);`y`",
    "=a",
    "~",
    "*",
    "a,b",
    "@a",
    "-x:y",
    "%a",
    "{a,b}",
    "é",
]
SPOKEN = {
    "dash m quote don't round quote": ["-m", "don't round"],
    "quote dollar home semicolon backslash": ["$home;\\"],
    "cat it's odd dot txt": ["cat", "it's odd.txt"],
    "dash dash message equals quote fix it": ["--message=fix it"],
}


def arguments_seen(name, folder, lines):
    script = folder / "script.ps1"
    script.write_text("\n".join(lines) + "\n", "utf-8")
    quiet = {"HOME": str(folder), "POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    command = [require(name), *SHELLS[name][1], script]
    output = subprocess.run(command, cwd=folder, env=os.environ | quiet, capture_output=True, check=True).stdout
    return list(map(json.loads, output.splitlines()))


@pytest.mark.parametrize("name", SHELLS)
def test_a_program_gets_exactly_the_words_that_were_meant(name, tmp_path):
    for program in ("show", "show it"):
        (tmp_path / program).write_text(f"#!{sys.executable} -S\nimport json, sys; print(json.dumps(sys.argv[1:]))")
        (tmp_path / program).chmod(0o755)
    knowledge, dialect = Knowledge(), SHELLS[name][0]
    knowledge.set_files(("/p",), ["/p/it's odd.txt"])
    dictated = [shell.line_of(words_of(said), knowledge).text for said in SPOKEN]
    lines = [typed_in_each_shell(f"./show {text}")[dialect] for text in [*dictated, "-Da.b=c"]]
    lines.append(command_in_each_shell(["./show it", *ODD])[dialect])
    assert arguments_seen(name, tmp_path, lines) == [*SPOKEN.values(), ["-Da.b=c"], ODD]


@given(st.lists(st.text(st.characters(categories=["L", "P", "S", "Zs"])), min_size=1))
def test_any_command_survives_a_posix_shell_and_being_written_again(command):
    line = command_in_each_shell(command)["posix"]
    assert shlex.split(line) == shlex.split(typed_in_each_shell(line)["posix"]) == command
