"""A private PulseAudio daemon with virtual microphones. Programs that get its `environment` hear what is played."""

import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import soundfile

from tests.extension.system import require, wait_for

ROOM_VOLUME = 6000
"""About -65 dB. A real microphone always hisses, and exact zeros are a fault."""


class SoundServer:
    """Starts with one microphone, "Headset", which is the default."""

    def __enter__(self):
        pulseaudio = require("pulseaudio")
        require("pactl")
        self._folder = tempfile.TemporaryDirectory()
        folder = self._folder.name
        self.environment = {"PULSE_SERVER": f"unix:{folder}/native", "PULSE_COOKIE": f"{folder}/cookie"}
        self._daemon = subprocess.Popen(
            [pulseaudio, "-n", "--exit-idle-time=-1", "-L", "module-native-protocol-unix auth-anonymous=1"],
            env=os.environ | {"PULSE_RUNTIME_PATH": folder, "PULSE_STATE_PATH": folder},
            stderr=subprocess.DEVNULL,
        )
        self._modules, self._rooms = {}, {}
        wait_for(Path(folder, "native").exists)
        self.plug("Headset")
        self.pactl("set-default-source", "Headset")
        return self

    def __exit__(self, *exception):
        for process in [*self._rooms.values(), self._daemon]:
            process.kill()
            process.wait()
        self._folder.cleanup()

    def pactl(self, *arguments):
        return subprocess.check_output(["pactl", *arguments], env=os.environ | self.environment, text=True).strip()

    def plug(self, name, rate=48_000):
        sink = [f"sink_name={name}_air", f"rate={rate}", "channels=1", "norewinds=1"]
        source = [f"master={name}_air.monitor", f"source_name={name}", f"source_properties=device.description={name}"]
        self._modules[name] = [
            self.pactl("load-module", "module-null-sink", *sink),
            self.pactl("load-module", "module-remap-source", *source),
        ]
        hiss = [f"--volume={ROOM_VOLUME}", "--latency-msec=200", "/dev/urandom"]
        self._rooms[name] = subprocess.Popen(self._player(name, rate) + hiss, env=os.environ | self.environment)

    def unplug(self, name):
        room = self._rooms.pop(name)
        room.kill()
        room.wait()
        for module in reversed(self._modules.pop(name)):
            self.pactl("unload-module", module)

    def suspend(self, name, on):
        self.pactl("suspend-sink", f"{name}_air", str(int(on)))

    def mute(self, name, on):
        self.pactl("set-source-mute", name, str(int(on)))

    def is_recorded(self):
        """Whether any program has a microphone open."""
        return "protocol-native" in self.pactl("list", "short", "source-outputs")

    def play(self, path, name="Headset", pause=0.0):
        """Returns when the recording, and `pause` seconds of silence after it, have been played."""
        samples, rate = soundfile.read(path, dtype="int16")
        pcm = np.pad(samples, (0, round(pause * rate))).tobytes()
        subprocess.run(self._player(name, rate), input=pcm, env=os.environ | self.environment, check=True, timeout=120)

    @staticmethod
    def _player(name, rate):
        return ["pacat", f"--device={name}_air", "--raw", "--format=s16le", "--channels=1", f"--rate={rate}"]
