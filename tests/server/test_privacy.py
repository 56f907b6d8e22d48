"""Once set up, Sayso opens no network connection and writes only in its own folders. strace watches every process."""

import base64
import json
import os
import re
import subprocess

import numpy as np

from sayso_recognizer.audio import RATE, read_audio
from sayso_recognizer.parakeet.store import ensure_model
from tests.extension.microphone import SoundServer
from tests.extension.recordings import recording_of
from tests.extension.system import require
from tests.server import client as wire

WRITING = re.compile(r'openat\([^"]*"(/[^"]*)".*O_CREAT')


class Watched:
    """A fresh home folder, and the start of a command line that notes what a program does."""

    def __init__(self, folder):
        self.home, self._trace = folder / "home", folder / "trace"
        self.home.mkdir()
        self.environment = {
            name: os.environ[name] for name in os.environ if not name.startswith(("XDG_", "ORT_", "CI"))
        }
        self.environment |= {"HOME": str(self.home), "SAYSO_MODEL": str(ensure_model())}
        self.strace = [require("strace"), "--follow-forks", "--seccomp-bpf", "-qq", "-o", str(self._trace)]
        # Should a library try the network, it is refused here and nothing leaves the machine.
        self.strace += ["--trace=socket,connect,openat", "--inject=connect:error=ENETUNREACH"]

    def check(self, opened):
        seen = self._trace.read_text()
        assert opened in seen
        assert not re.findall(r".*AF_INET.*", seen)
        own = tuple(str(self.home / folder / "sayso") for folder in (".cache", ".config"))
        written = {path for path in WRITING.findall(seen) if "__pycache__" not in path and os.path.isfile(path)}
        # The system's PortAudio starts JACK's library, which keeps its own state in shared memory.
        assert [path for path in written if not path.startswith((*own, "/dev/shm/jack"))] == []
        assert {str(path) for path in self.home.glob("*/*")} <= set(own)


def test_listening_and_dictating_in_a_fresh_home_leaves_no_trace(tmp_path, monkeypatch):
    watched, project = Watched(tmp_path), tmp_path / "project"
    project.mkdir()
    (project / "other.py").write_text("import json\nother = json.dumps(1)\n")
    monkeypatch.setattr(wire, "SAYSO", [*watched.strace, *wire.SAYSO])
    speech = np.pad(read_audio(recording_of("my height equals seventy")), (RATE // 2, 2 * RATE))

    with wire.Client(root=project.as_uri(), env=watched.environment) as client:
        client.open((project / "main.py").as_uri(), "import json\nmyHeight = 0\n‸")
        client.request("sayso/listen", {"on": True})
        for block in np.array_split((speech * 32767).astype("<i2"), 100):
            client.notify("sayso/audio", {"pcm": base64.b64encode(block.tobytes()).decode()})
        client.wait_until(lambda: "myHeight = 70" in client.text)
        client.say("new symbol zorblat")

    watched.check("encoder.onnx")
    assert os.listdir(project) == ["other.py"]


def test_the_microphones_process_leaves_no_trace(tmp_path):
    watched = Watched(tmp_path)
    with SoundServer() as sound:
        # The sound server is reached by `connect` too, so that has to be let through.
        command = [*watched.strace[:-1], *wire.SAYSO, "capture"]
        environment = watched.environment | sound.environment
        with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as capture:
            assert json.loads(capture.stdout.readline())["device"] == "Headset"
    watched.check("libportaudio")
