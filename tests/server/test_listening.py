"""Real audio through real servers, one for each window."""

import base64
import time
from pathlib import Path

import psutil
import pytest

from sayso_recognizer.audio import RATE, read_audio
from tests.server.client import Client, RequestError

RECORDINGS = Path(__file__).parents[1] / "extension/recordings"
FILE = "file:///project/shop.py"


def speak(client, phrase):
    samples = read_audio(RECORDINGS / f"{phrase.replace(' ', '-')}.opus")
    pcm = (samples.clip(-1, 1) * 32767).astype("<i2").tobytes() + bytes(2 * RATE)
    client.notify("sayso/audio", {"pcm": base64.b64encode(pcm).decode()})


def speak_and_wait(client, phrase):
    client.received.clear()
    speak(client, phrase)
    client.wait_until(lambda: any(heard["outcome"] != "partial" for heard in client.sent("sayso/heard")))


def megabytes(client):
    return psutil.Process(client.process.pid).memory_info().rss / 1e6


def test_only_the_focused_window_listens_and_holds_the_model():
    with Client(["display"]) as first, Client(["display"]) as second:
        for client in (first, second):
            client.open(FILE, "basket = []‸\n")
        first.request("sayso/listen", {"on": True})
        speak_and_wait(first, "basket dot append forty")
        with_model = megabytes(first)

        first.notify("sayso/context", {"windowFocused": False})
        speak(first, "basket dot append forty")
        second.request("sayso/listen", {"on": True})
        deadline = time.monotonic() + 60
        while megabytes(first) > with_model - 400 and time.monotonic() < deadline:
            time.sleep(0.1)
        assert megabytes(first) < with_model - 400

        first.notify("sayso/context", {"windowFocused": True})
        first.wait_until(
            lambda: [state["state"] for state in first.sent("sayso/state")] == ["off", "loading", "listening"]
        )
        speak_and_wait(first, "basket dot append twenty")
        assert first.text == "basket = []\nbasket.append(40)\nbasket.append(20)\n"


def test_a_missing_model_is_one_sentence_and_typing_still_works(tmp_path):
    (tmp_path / "file").touch()
    with Client(options={"settings": {"modelFolder": str(tmp_path / "file")}}) as client:
        with pytest.raises(RequestError, match=str(tmp_path / "file")):
            client.request("sayso/listen", {"on": True})
        client.open(FILE, "‸")
        assert client.say("x equals one")["outcome"] == "done"
