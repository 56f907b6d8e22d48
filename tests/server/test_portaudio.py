"""Microphones as on Windows, against a stand-in that behaves as PortAudio documents: its list is made as it starts."""

import sys

import pytest

from sayso_server.capture import default_watch, microphone
from sayso_server.capture.devices import SoundSystem

STAND_IN = """
import threading, types
from pathlib import Path

NAMES = ["Microphone (Desk Studio USB Audio Device)", "Headset"]
PortAudioError, WasapiSettings, default = OSError, dict, types.SimpleNamespace(device=[0, 0])

def _terminate():
    pass

def _initialize():
    global chosen
    chosen = int(Path(__file__).with_name("default").read_text())

def query_hostapis():
    wasapi = {"name": "Windows WASAPI", "devices": [3, 4], "default_input_device": 3 + chosen}
    return [{"name": "MME", "devices": [0, 1, 2]}, wasapi]

def query_devices(index=None, kind=None):
    names = ["Microsoft Sound Mapper - Input", *(name[:31] for name in NAMES), *NAMES]
    found = [dict(name=name, index=at, max_input_channels=2, default_samplerate=48000) for at, name in enumerate(names)]
    return found if index is None else found[index]

class RawInputStream(threading.Thread):
    def __init__(self, samplerate, callback, extra_settings, **others):
        assert extra_settings == {"auto_convert": True}
        super().__init__(daemon=True)
        self.samplerate, self.callback, self.closed = samplerate, callback, threading.Event()
        self.close = self.closed.set

    def run(self):
        while not self.closed.wait(0.03):
            self.callback(b"\\0\\0\\0\\x38\\0\\0\\0\\xb8" * 720)
"""


@pytest.fixture
def default(tmp_path, monkeypatch):
    """The file that holds the number of the system's default microphone."""
    (tmp_path / "sounddevice.py").write_text(STAND_IN)
    (tmp_path / "pulsectl.py").write_text("raise OSError")
    (tmp_path / "default").write_text("0")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(default_watch, "LOOK_SECONDS", 0.1)
    yield tmp_path / "default"
    del sys.modules["sounddevice"]


def test_each_microphone_is_listed_once_and_found_by_a_part_of_its_name(default):
    devices = SoundSystem().devices()
    assert [device.name for device in devices.all] == ["Microphone (Desk Studio USB Audio Device)", "Headset"]
    assert devices.choose("desk") == devices.choose("Microphone (Desk Studio USB Aud") == devices.default


def test_a_new_default_is_followed(default):
    events = microphone.listen()
    assert next(events).device.startswith("Microphone (Desk")
    default.write_text("1")
    assert next(events).notice.endswith('to "Headset".')
    events.close()
