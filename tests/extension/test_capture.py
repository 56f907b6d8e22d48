"""`sayso capture` as a real process, on a real sound server."""

import base64
import json
import os
import subprocess
import threading

import numpy as np
import pytest
import scipy.signal
import soundfile

from tests.extension.recordings import recording_of
from tests.extension.system import SAYSO, wait_for

SPEECH = recording_of("my height equals seventy")


class Capture:
    def __init__(self, sound, device):
        command, environment = [SAYSO, "capture", f"--device={device}"], os.environ | sound.environment
        self.process = subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.events = []
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self.events.append(json.loads(line))

    def expect(self, kind, **fields):
        """Wait for such an event, and forget it and all before it. Fields match in part."""

        def found():
            for number, event in enumerate(self.events, 1):
                if event["event"] == kind and all(part in event[field] for field, part in fields.items()):
                    return number

        del self.events[: wait_for(found)]

    def hear(self, sound, name="Headset"):
        """The samples that arrive for a recording."""
        self.events.clear()
        sound.play(SPEECH, name, pause=0.5)
        wait_for(lambda: len(self.events) > 40 and self.events[-1].get("level") == 0)
        return np.frombuffer(b"".join(base64.b64decode(event.get("pcm", "")) for event in self.events), "<i2") / 32768


@pytest.fixture
def capture(sound):
    started = []

    def start(device=""):
        started.append(Capture(sound, device))
        return started[-1]

    yield start
    for each in started:
        each.process.kill()
        each.process.wait()


def likeness(samples):
    """How closely the loudness follows the recording's. A busy machine may drop a few samples, so not the waveform."""
    heard, played = (
        np.abs(signal[: len(signal) // 320 * 320]).reshape(-1, 320).mean(axis=1)
        for signal in (samples, soundfile.read(SPEECH)[0])
    )
    return scipy.signal.correlate(heard, played).max() / np.linalg.norm(heard) / np.linalg.norm(played)


@pytest.mark.parametrize("rate", [8_000, 96_000])
def test_a_microphone_is_chosen_by_name_and_may_have_any_rate(sound, capture, rate):
    sound.plug("Desk", rate)
    desk = capture("desk")
    desk.expect("ready", device="Desk")
    assert likeness(desk.hear(sound, "Desk")) > 0.85


def test_device_0_is_not_the_default(sound, capture):
    sound.plug("Desk")
    sound.pactl("set-default-source", "Desk")
    listing = subprocess.check_output([SAYSO, "capture", "--list"], env=os.environ | sound.environment)
    assert list(map(json.loads, listing.splitlines())) == [
        {"number": 0, "name": "Headset", "default": False},
        {"number": 1, "name": "Desk", "default": True},
    ]
    capture("0").expect("ready", device="Headset")


def test_an_unplugged_microphone_is_waited_for_and_no_other_takes_its_place(sound, capture):
    sound.plug("Desk")
    desk = capture("Desk")
    desk.expect("ready", device="Desk")
    sound.unplug("Desk")
    desk.expect("fault", message='"Desk" is not connected')
    sound.play(SPEECH, "Headset")
    assert desk.events == []
    sound.plug("Desk")
    desk.expect("ready", device="Desk")
    assert likeness(desk.hear(sound, "Desk")) > 0.85


def test_a_replaced_default_is_reported_and_the_loudspeakers_never_stand_in(sound, capture):
    default = capture()
    default.expect("ready", device="Headset")
    sound.plug("Desk")
    sound.unplug("Headset")
    default.expect("ready", notice='changed from "Headset" to "Desk"')
    sound.pactl("load-module", "module-null-sink", "sink_name=Loudspeakers")
    sound.unplug("Desk")
    default.expect("fault", message="No microphone")


def test_a_suspended_microphone_is_reported_until_it_resumes(sound, capture):
    headset = capture()
    headset.expect("ready")
    sound.suspend("Headset", True)
    headset.expect("fault", message="suspended")
    sound.suspend("Headset", False)
    headset.expect("ready", device="Headset")
    assert likeness(headset.hear(sound)) > 0.85


def test_a_microphone_that_gives_only_zeros_is_reported_until_it_gives_more(sound, capture):
    sound.mute("Headset", True)
    headset = capture()
    headset.expect("fault", message="only zeros")
    sound.mute("Headset", False)
    headset.expect("ready", device="Headset")


def test_the_microphone_closes_when_the_editor_has_gone(sound, capture):
    headset = capture()
    headset.expect("ready")
    assert sound.is_recorded()
    headset.process.stdin.close()
    wait_for(sound.is_recorded, False)
