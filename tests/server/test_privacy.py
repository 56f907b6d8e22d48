"""Once set up, Sayso opens no network connection and writes only in its own folders. strace watches every process."""

import base64
import os
import re

import numpy as np

from sayso_recognizer.audio import RATE, read_audio
from sayso_recognizer.parakeet.store import ensure_model
from tests.extension.recordings import recording_of
from tests.extension.system import require
from tests.server import client as wire

WRITING = re.compile(r'openat\([^"]*"(/[^"]*)".*O_CREAT')


def test_listening_and_dictating_in_a_fresh_home_leaves_no_trace(tmp_path, monkeypatch):
    home, project, trace = tmp_path / "home", tmp_path / "project", tmp_path / "trace"
    home.mkdir()
    project.mkdir()
    (project / "other.py").write_text("import json\nother = json.dumps(1)\n")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "ORT_", "CI"))}
    environment |= {"HOME": str(home), "SAYSO_MODEL": str(ensure_model())}
    # Should a library try, its connection is refused here and never leaves the machine.
    calls = ["--trace=socket,connect,openat", "--inject=connect:error=ENETUNREACH"]
    watching = [require("strace"), "--follow-forks", "--seccomp-bpf", "-qq", *calls, "-o", str(trace)]
    monkeypatch.setattr(wire, "SAYSO", [*watching, *wire.SAYSO])
    speech = np.pad(read_audio(recording_of("my height equals seventy")), (RATE // 2, 2 * RATE))

    with wire.Client(root=project.as_uri(), env=environment) as client:
        client.open((project / "main.py").as_uri(), "import json\nmyHeight = 0\n‸")
        client.request("sayso/listen", {"on": True})
        for block in np.array_split((speech * 32767).astype("<i2"), 100):
            client.notify("sayso/audio", {"pcm": base64.b64encode(block.tobytes()).decode()})
        client.wait_until(lambda: "myHeight = 70" in client.text)
        client.say("new symbol zorblat")

    seen = trace.read_text()
    assert "encoder.onnx" in seen
    assert not re.findall(r".*AF_INET.*", seen)
    own = [str(home / folder / "sayso") for folder in (".cache", ".config")]
    written = {path for path in WRITING.findall(seen) if "__pycache__" not in path and os.path.isfile(path)}
    assert [path for path in written if not path.startswith(tuple(own))] == []
    assert {str(path) for path in home.glob("*/*")} == set(own)
    assert os.listdir(project) == ["other.py"]
