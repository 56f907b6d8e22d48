"""What listening costs a real `sayso serve`, with synthetic speech."""

import argparse
import base64
import itertools
import json
import math
import random
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
import soundfile

from sayso_recognizer.audio import RATE, read_audio
from sayso_translators.names.coining import PARTS_TABLE
from tests.server.client import SAYSO, Client

RECORDINGS = [Path(__file__).parents[1] / "extension/recordings", *Path(__file__).parent.glob("recordings/*/")]
CODE = "def subtotal(price, size, factor, total, number):\n    amount = 0\n    ‸\n"
PHRASES = {
    "return-size-times-factor": "return size * factor",
    "total-plus-equals-number": "total += number",
    "return-amount-minus-ten": "return amount - 10",
    "total-equals-price-times-three": "total = price * 3",
    "price-equals-twelve": "price = 12",
    "if-amount-is-greater-than-fifty": "if amount > 50:",
    "return-total": "return total",
    "print-amount": "print(amount)",
}
HARMLESS = {
    "next-tab": "next-tab",
    "scroll-down": "scroll-down",
    "page-up": "page-up",
    "go-to-definition": "definition",
}
FRAME = RATE // 50
PATIENCE_S = 8


def speech(name):
    """A recording, up to its last 10 ms that come within 30 dB of the loudest."""
    samples = read_audio(next(path for folder in RECORDINGS if (path := folder / f"{name}.opus").exists()))
    power = (samples[: len(samples) // 160 * 160].reshape(-1, 160) ** 2).mean(axis=1)
    return samples[: (np.flatnonzero(power > power.max() / 1000)[-1] + 1) * 160]


def room(seconds):
    return np.random.default_rng(0).normal(0, 2e-4, int(seconds * RATE)).astype(np.float32)


class Listener:
    def __init__(self, folder, names=0, features=()):
        parts, chooser = PARTS_TABLE.read_text().split()[::2], random.Random(0)
        for file in range(names // 200):
            lines = ("def get_{}_{}(): pass\n".format(*chooser.sample(parts, 2)) for _ in range(200))
            (folder / f"module{file}.py").write_text("".join(lines))
        self.uri = (folder / "main.py").as_uri()
        started = time.perf_counter()
        self.client = Client(features, root=folder.as_uri())
        self.client.open(self.uri, CODE)
        self.client.request("sayso/listen", {"on": True})
        self.ready_s = time.perf_counter() - started

    def stream(self, samples, real_time=True):
        pcm, start = (samples * 32767).astype("<i2"), time.perf_counter()
        for offset in range(0, len(pcm), FRAME):
            if real_time:
                time.sleep(max(start + (offset + FRAME) / RATE - time.perf_counter(), 0))
            self.client.notify("sayso/audio", {"pcm": base64.b64encode(pcm[offset : offset + FRAME]).decode()})

    def say(self, name, real_time=True):
        """Milliseconds from the end of speech to the right edit. Infinite if that does not come."""
        return self._delay(name, lambda: PHRASES[name] in self.client.text, real_time)

    def command(self, name):
        """Likewise, to the right command for the editor."""
        return self._delay(name, lambda: HARMLESS[name] in [sent["name"] for sent in self.client.sent("sayso/command")])

    def _delay(self, name, is_done, real_time=True):
        client = self.client
        client.reset()
        client.answers["sayso/command"] = lambda params: {}
        client.open(self.uri, CODE)
        self.stream(np.concatenate([room(0.5), speech(name)]), real_time)
        ended, done = time.perf_counter(), math.inf

        def watch(seconds):
            nonlocal done
            deadline = time.perf_counter() + seconds
            while time.perf_counter() < deadline:
                time.sleep(0.001) if client._inbox.empty() else client.receive()
                done = min(done, time.perf_counter()) if is_done() else done

        for frame in np.split(room(1.5), 75):
            self.stream(frame, real_time=False)
            watch(FRAME / RATE * real_time)
        while done == math.inf and time.perf_counter() < ended + PATIENCE_S:
            watch(0.01)
        if done == math.inf:
            print(f"Not carried out: {name}")
        return (done - ended) * 1000

    def total(self, measure):
        server = psutil.Process(self.client.process.pid)
        return sum(map(measure, [server, *server.children(recursive=True)]))

    @property
    def cpu_s(self):
        return self.total(lambda process: sum(process.cpu_times()[:2]))

    @property
    def memory_mb(self):
        return self.total(lambda process: process.memory_info().rss) / 2**20


def delays(folder):
    for names in (200, 20_000):
        listener = Listener(folder, names)
        with listener.client:
            listener.stream(room(6))
            times = [listener.say(name) for name in PHRASES]
            before = listener.cpu_s
            listener.stream(room(10))
            print(
                f"{names:,} names: ready in {listener.ready_s:.1f} s, median delay {statistics.median(times):.0f} ms,"
                f" longest {max(times):.0f} ms, {listener.memory_mb:.0f} MB, idle {(listener.cpu_s - before) / 10:.1%}"
            )


def harmless(folder):
    listener = Listener(folder, features=["command"])
    with listener.client:
        listener.stream(room(6))
        times = [listener.command(name) for name in [*HARMLESS] * 3]
    print(f"Harmless commands: median delay {statistics.median(times):.0f} ms, longest {max(times):.0f} ms")


def growth(folder, minutes):
    listener = Listener(folder)
    with listener.client:
        names, sizes = itertools.cycle(PHRASES), []
        for _ in range(minutes):
            for name in itertools.islice(names, 6):
                listener.stream(room(6), real_time=False)
                listener.say(name, real_time=False)
            sizes.append(listener.memory_mb)
    print(f"Memory after 2 and {minutes} minutes of audio: {sizes[1]:.0f} and {sizes[-1]:.0f} MB")


def large(folder):
    parts, chooser = PARTS_TABLE.read_text().split()[::2], random.Random(0)
    for number in range(50_000):
        file = folder / f"package{number // 100}" / f"module{number}.py"
        file.parent.mkdir(exist_ok=True)
        file.write_text("".join("def {}_{}(value): pass\n".format(*chooser.sample(parts, 2)) for _ in range(20)))
    listener = Listener(folder)
    with listener.client:
        listener.stream(room(30))
        times = [listener.say(name) for name in PHRASES]
        peak = listener.total(peak_mb)
    print(f"50,000 files: median delay {statistics.median(times):.0f} ms, peak {peak:.0f} MB")


def peak_mb(process):
    """On Linux."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


def replay(folder, recordings):
    cases = []
    for number, samples in enumerate(recordings):
        audio = folder / f"{number}.wav"
        soundfile.write(audio, samples, RATE)
        case = {"language": "python", "text": CODE.replace("‸", ""), "selection": [CODE.index("‸")] * 2}
        cases.append(json.dumps(case | {"audio": str(audio)}))
    (folder / "cases.jsonl").write_text("\n".join(cases))
    output = subprocess.run([*SAYSO, "replay", folder / "cases.jsonl"], check=True, stdout=subprocess.PIPE).stdout
    return [json.loads(line) for line in output.splitlines()]


def lengths(folder):
    phrase = np.concatenate([speech("total-equals-price-times-three"), room(0.1)])
    recordings = [np.concatenate([room(0.5), *[phrase] * (seconds * RATE // len(phrase))]) for seconds in (3, 10, 60)]
    for samples, result in list(zip(recordings, replay(folder, recordings), strict=True))[1:]:
        seconds = len(samples) / RATE
        print(f"One utterance of {seconds:.0f} s: {result['ms'] / seconds:.0f} ms for each second")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=4, help="how much audio to watch the memory over")
    parser.add_argument("--only", choices=["delays", "harmless", "growth", "large", "lengths"])
    args = parser.parse_args()
    for part in (delays, harmless, growth, large, lengths):
        if args.only in (None, part.__name__):
            with tempfile.TemporaryDirectory() as folder:
                part(Path(folder), *[args.minutes] * (part is growth))


if __name__ == "__main__":
    main()
