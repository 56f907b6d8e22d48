"""An endless stream from one microphone, which reports every fault and resumes once the fault is over."""

import sys
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from sayso_server.capture.default_watch import DefaultWatch
from sayso_server.capture.devices import BLOCK_SECONDS, Device, MicrophoneError, SoundSystem
from sayso_server.capture.gate import Gate

STALL_SECONDS = 3
MOST_ZEROS = round(5 / BLOCK_SECONDS)
CHECK_SECONDS = 1
DOZE_SECONDS = 0.15
"""In a silent room, blocks are looked at in batches, as waking up costs more than looking. None is lost."""
ONLY_ZEROS = 'The microphone "{}" gives only zeros. Unmute it, and check that the system lets this program use it.'


@dataclass(frozen=True)
class Audio:
    pcm: bytes
    """16 kHz mono signed 16-bit little-endian samples."""
    level: float
    """From 0 to 1, and 0 in the last block before a silence."""


@dataclass(frozen=True)
class Ready:
    device: str
    notice: str = ""


@dataclass(frozen=True)
class Fault:
    message: str


Event = Audio | Ready | Fault


def listen(wanted: str = "") -> Generator[Event]:
    """Events from the microphone with this name, or from the default one. A lasting fault is reported once."""
    reported: Fault | None = None
    last_heard: str | None = None
    while True:
        try:
            with closing(SoundSystem()) as system:
                device = system.devices().choose(wanted)
                is_new = last_heard is not None and last_heard != device.name
                notice = f'The microphone changed from "{last_heard}" to "{device.name}".' if is_new else ""
                for event in _stream(system, wanted, device, notice):
                    reported, last_heard = None, device.name
                    yield event
        except MicrophoneError as error:
            if reported != (reported := Fault(str(error))):
                yield reported
            time.sleep(CHECK_SECONDS)


def probe(wanted: str) -> Device:
    """The microphone with this name, once it has given a sound. Raises the fault if it gives none."""
    blocks: SimpleQueue[bytes] = SimpleQueue()
    with closing(SoundSystem()) as system:
        device = system.devices().choose(wanted)
        with closing(system.open(device, blocks.put)):
            if not any(any(_next_block(blocks, device)) for _ in range(MOST_ZEROS)):
                raise MicrophoneError(ONLY_ZEROS.format(device.name))
    return device


def _stream(system: SoundSystem, wanted: str, device: Device, notice: str) -> Iterator[Event]:
    """Ends when another device has taken this one's place, which a sound server does without a word."""
    blocks: SimpleQueue[bytes] = SimpleQueue()
    with closing(system.open(device, blocks.put)) as stream, ExitStack() as cleanup:
        # On Linux the sound server tells, and without one the default is a single device whatever it stands for.
        is_watched = not wanted and sys.platform != "linux"
        watch = cleanup.enter_context(closing(DefaultWatch(device.name))) if is_watched else None
        gate = Gate(stream.samplerate)
        block = _next_block(blocks, device)
        yield Ready(device.name, notice)
        zeros = 0
        checked_at = time.monotonic()
        while True:
            pcm = gate.push(block)
            if gate.power and zeros >= MOST_ZEROS:
                yield Ready(device.name)
            zeros = 0 if gate.power else zeros + 1
            if zeros == MOST_ZEROS:
                yield Fault(ONLY_ZEROS.format(device.name))
            if pcm:
                yield Audio(pcm, gate.level if gate.is_open else 0)
            if time.monotonic() - checked_at > CHECK_SECONDS:
                if system.devices().choose(wanted) != device or (watch and watch.has_changed and not gate.is_open):
                    return
                checked_at = time.monotonic()
            if not gate.is_open and blocks.empty():
                time.sleep(DOZE_SECONDS)
            block = _next_block(blocks, device)


def _next_block(blocks: SimpleQueue[bytes], device: Device) -> bytes:
    """A lost device raises no error in PortAudio. Its blocks just stop."""
    try:
        return blocks.get(timeout=STALL_SECONDS)
    except Empty:
        raise MicrophoneError(
            f'The microphone "{device.name}" has stopped. It may be suspended or unplugged.'
        ) from None
