"""The parts of capture that need no sound system."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_server.capture.devices import BLOCK_SECONDS, Device, Devices, MicrophoneError
from sayso_server.capture.gate import RATE, TAIL_SECONDS, Gate


def through_gate(samples, rate):
    gate, size = Gate(rate), round(rate * BLOCK_SECONDS)
    blocks = samples[: len(samples) // size * size].astype(np.float32).reshape(-1, size)
    return np.frombuffer(b"".join(gate.push(block.tobytes()) for block in blocks), "<i2") / 32768


def hiss(seconds, rate, loudness):
    return np.random.default_rng(0).normal(0, loudness, seconds * rate)


@pytest.mark.parametrize("loudness", [0, 0.0001, 0.05])
def test_a_steady_room_sends_nothing(loudness):
    assert len(through_gate(hiss(10, 48_000, loudness) + 0.1, 48_000)) == 0


@given(
    rate=st.sampled_from([8_000, 11_025, 16_000, 22_050, 44_100, 48_000, 96_000]),
    start=st.floats(0.5, 2),
    loudness=st.floats(0.005, 0.9),
)
def test_a_sound_arrives_whole_at_its_own_pitch_after_a_third_of_a_second_of_lead_in(rate, start, loudness):
    samples = hiss(5, rate, loudness / 50)
    samples[round(start * rate) :][:rate] += loudness * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    sent = through_gate(samples, rate)
    loud = np.flatnonzero(np.abs(sent) > loudness / 2) / RATE
    assert 1 / 3 <= loud[0] < 0.42
    assert loud[-1] - loud[0] == pytest.approx(1, abs=0.01)
    assert len(sent) / RATE - loud[-1] == pytest.approx(TAIL_SECONDS, abs=0.06)
    assert np.abs(np.fft.rfft(sent)).argmax() * RATE / len(sent) == pytest.approx(440, abs=1)


DEVICES = Devices([Device("USB Audio 1", 0), Device("USB Audio", 1), Device("Café", 2)], Device("Café", 2))


@pytest.mark.parametrize(("wanted", "address"), [("", 2), ("0", 0), ("1", 1), ("USB Audio", 1), ("CAFÉ", 2)])
def test_a_device_is_chosen_by_name_or_number(wanted, address):
    assert DEVICES.choose(wanted).address == address


@pytest.mark.parametrize(("wanted", "cause"), [("usb", "more of the name"), ("3", "not connected"), ("x", "not conn")])
def test_a_name_that_fits_no_device_or_several_is_refused(wanted, cause):
    with pytest.raises(MicrophoneError, match=cause):
        DEVICES.choose(wanted)
