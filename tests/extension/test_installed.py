"""Sayso as users get it: from a wheel or a git URL, far from the checkout, and through `sayso setup`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
import soundfile
import soxr

from sayso_recognizer.parakeet.store import ensure_model
from tests.extension.recordings import recording_of
from tests.extension.system import SAYSO, require

CHECKOUT = Path(__file__).parents[2]
JAVA = "class Person {\n    int myHeight;\n\n    void grow() {\n        ‸\n    }\n}\n"


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def succeed(*command, **options):
    result = run(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(folder, requirement):
    """With an npm that only fails, as users may have none."""
    uv, environment = require("uv"), folder / "environment"
    (folder / "npm").symlink_to(require("false"))
    without_npm = os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    succeed(uv, "venv", "--python", sys.executable, environment, cwd=folder)
    succeed(uv, "pip", "install", "--python", environment, requirement, cwd=folder, env=without_npm)
    return shutil.which("sayso", path=environment / "bin")


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    succeed(require("uv"), "build", "--wheel", "--out-dir", folder, CHECKOUT)
    [wheel] = folder.glob("*.whl")
    assert not [name for name in ZipFile(wheel).namelist() if "node_modules" in name]
    return install(folder, wheel)


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    folder = tmp_path_factory.mktemp("git")
    repository = folder / "sayso.git"
    succeed(require("git"), "init", "--bare", repository)
    git = ["git", "--git-dir", repository, "--work-tree", CHECKOUT, "-c", "user.name=test", "-c", "user.email=test"]
    succeed(*git, "add", "--all", cwd=CHECKOUT)
    succeed(*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "The checkout as it is now", cwd=CHECKOUT)
    return install(folder, f"git+{repository.as_uri()}")


@pytest.mark.parametrize(
    ("installation", "file", "text", "code", "recording", "rate", "channels"),
    [
        ("from_wheel", "person.py", "myHeight = 0\n‸\n", "myHeight = 70", "said.wav", 44_100, 2),
        ("from_wheel", "Person.java", JAVA, "myHeight = 70;", "said.flac", 8_000, 1),
        ("from_git", "person.py", "myHeight = 0\n‸\n", "myHeight = 70", "said.ogg", 48_000, 2),
        ("from_git", "Person.java", JAVA, "myHeight = 70;", "said.wav", 22_050, 1),
    ],
    ids=["wheel-python", "wheel-java", "git-python", "git-java"],
)
def test_a_recording_becomes_code(request, tmp_path, installation, file, text, code, recording, rate, channels):
    samples, original_rate = soundfile.read(recording_of("my height equals seventy"))
    soundfile.write(tmp_path / recording, np.tile(soxr.resample(samples, original_rate, rate), (channels, 1)).T, rate)
    (tmp_path / file).write_text(text.replace("‸", ""))
    above = text.partition("‸")[0].split("\n")
    say = [request.getfixturevalue(installation), "say", file, "--at", f"{len(above)}:{len(above[-1]) + 1}"]
    assert succeed(*say, "--audio", recording, cwd=tmp_path) == text.replace("‸", code)


def test_a_third_party_language_is_installed_and_dictated(from_git, tmp_path):
    python = Path(from_git).with_name("python")
    succeed(require("uv"), "pip", "install", "--python", python, CHECKOUT / "docs/examples/scheme", cwd=tmp_path)
    (tmp_path / "square.scm").touch()
    recording = recording_of("define function square taking x as x times x")
    assert (
        succeed(from_git, "say", "square.scm", "--audio", recording, cwd=tmp_path)
        == "(define (square x)\n    (* x x))\n"
    )


def test_setup_installs_the_extension_and_dictates_and_then_the_doctor_is_content(from_wheel, sound, tmp_path):
    """A script called `code` hands on to code-server, so that the user's own VS Code is left alone."""
    require("npm")
    code_server, code = require("code-server"), tmp_path / "code"
    options = f"--config '{tmp_path}/config' --user-data-dir '{tmp_path}/data' --extensions-dir '{tmp_path}/extensions'"
    code.write_text(f"#!/bin/sh\nPATH='{Path(code_server).parent}':$PATH exec '{code_server}' {options} \"$@\"\n")
    code.chmod(0o755)
    environment = os.environ | sound.environment | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}

    output = succeed(from_wheel, "setup", cwd=tmp_path, env=environment)
    assert "myHeight = 70" in output
    assert "FIX" not in output
    [record] = tmp_path.glob("extensions/sayso.sayso-*/program.txt")
    assert record.read_text() == from_wheel
    assert '"Headset" gives sound' in succeed(from_wheel, "doctor", cwd=tmp_path, env=environment)


@pytest.mark.skipif(sys.platform != "linux", reason="VS Code is also looked for outside the PATH")
def test_setup_and_the_doctor_name_what_is_missing_with_its_cure(tmp_path):
    environment = os.environ | {"PATH": str(tmp_path), "SAYSO_MODEL": str(ensure_model())}
    setup = succeed(SAYSO, "setup", env=environment)
    assert "FIX  VS Code: VS Code was not found. Get it from" in setup
    assert "myHeight = 70" in setup

    environment |= {"SAYSO_MODEL": "", "XDG_CACHE_HOME": str(tmp_path)}
    doctor = run(SAYSO, "doctor", "--device", "no such device", env=environment)
    assert doctor.returncode == 1
    assert 'FIX  Speech model: It has not been downloaded. Run "sayso setup".' in doctor.stdout
    assert "FIX  Microphone" in doctor.stdout
