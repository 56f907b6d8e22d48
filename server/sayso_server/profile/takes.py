"""Gets the speech that calibration learns from: read aloud from prompts, or from a folder. It stays in memory."""

import json
import sys
from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files
from itertools import count
from pathlib import Path
from queue import Empty, SimpleQueue
from statistics import median
from subprocess import PIPE, Popen
from threading import Thread

import numpy as np

from sayso_recognizer.audio import RATE, from_pcm, read_audio
from sayso_recognizer.endpointing import Endpointer, Speech
from sayso_recognizer.hmm.corpus import read_manifest, read_text
from sayso_server.capture.microphone import Audio, Event, Fault, Ready
from sayso_translators.api.documents import Words
from sayso_translators.api.speech import words_of

Report = Callable[[str], None]

AUDIO_SUFFIXES = (".wav", ".flac", ".ogg", ".opus")
MOST_RECORDINGS = 500
LONGEST_SECONDS = 25
PAUSE_SECONDS = 1.1
HESITATION_SECONDS = 4
GIVE_UP_SECONDS = 30
TICK_SECONDS = 0.5
QUICKEST_LETTER_SECONDS = 0.03

_NOTICES: dict[str, Callable[..., Event]] = {"ready": Ready, "fault": Fault}


@dataclass(frozen=True, eq=False)
class Take:
    name: str
    words: Words
    speech: Speech


def phrases() -> list[str]:
    """Code and commands that between them hold every sound of English, the letters and the digits."""
    return files(__package__).joinpath("phrases.txt").read_text("utf-8").splitlines()


def from_folder(folder: Path, speaker: str | None, report: Report) -> list[Take]:
    """Takes a manifest, a folder with `manifest.tsv`, or a folder with a `.txt` file beside each recording."""
    manifest = folder / "manifest.tsv" if folder.is_dir() else folder
    if manifest.exists() or not folder.is_dir():
        recordings = read_manifest(manifest, speaker=speaker)
        if len(speakers := {each.speaker for each in recordings}) > 1:
            raise ValueError(f"{manifest} has {len(speakers)} speakers. Choose one with --speaker.")
        texts = {each.path: " ".join(each.words) for each in recordings}
    else:
        paths = sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in AUDIO_SUFFIXES)
        texts = {path: read_text(path.with_suffix(".txt")) for path in paths}
    if len(texts) > MOST_RECORDINGS:
        raise ValueError(f"Calibration takes at most {MOST_RECORDINGS} recordings, and {folder} has {len(texts)}.")
    takes = []
    for path, text in texts.items():
        samples, endpointer = read_audio(path), Endpointer()
        if len(samples) > LONGEST_SECONDS * RATE:
            report(f"{path.name} is longer than {LONGEST_SECONDS} s and is left out.")
            continue
        endpointer.feed(samples)
        if endpointer.in_utterance:
            takes.append(Take(path.name, words_of(text), endpointer.speech()))
        else:
            report(f"{path.name} holds no speech and is left out.")
    return takes


@contextmanager
def microphone(device: str) -> Iterator[Iterator[Event | None]]:
    """The microphone's events, and None for each half second in which it sends nothing because the room is silent.

    It runs as a process, which unlike a thread can be made to let go of the microphone at once.
    """
    events: SimpleQueue[Event] = SimpleQueue()

    def pump(lines: Iterable[bytes]) -> None:
        for sent in map(json.loads, lines):
            kind = sent.pop("event")
            events.put(Audio(b64decode(sent["pcm"]), sent["level"]) if kind == "audio" else _NOTICES[kind](**sent))
        events.put(Fault("The microphone has stopped."))

    def next_event() -> Event | None:
        try:
            return events.get(timeout=TICK_SECONDS)
        except Empty:
            return None

    command = [sys.executable, "-P", "-m", "sayso_server", "capture", f"--device={device}"]
    with Popen(command, stdin=PIPE, stdout=PIPE) as process:
        (reader := Thread(target=pump, args=[process.stdout])).start()
        try:
            yield (next_event() for _ in count())
        finally:
            process.kill()
            reader.join()


def read_aloud(prompts: Sequence[str], events: Iterator[Event | None], report: Report) -> list[Take]:
    """Needs no keys: a pause brings the next prompt, and a long silence ends the reading early."""
    if not isinstance(opening := next(filter(None, events)), Ready):
        raise OSError(opening.message if isinstance(opening, Fault) else "The microphone did not start.")
    report(f'Listening to "{opening.device}". Read each phrase as you would dictate it, then pause.')
    report(f"To stop early, say nothing for {GIVE_UP_SECONDS} seconds.")
    takes: list[Take] = []
    endpointer = Endpointer()
    while len(takes) < len(prompts):
        prompt = prompts[len(takes)]
        report(f"\n{len(takes) + 1} of {len(prompts)}:  {prompt}")
        least = len(prompt) * _least_per_letter(takes)
        speech = _next_speech(endpointer, events, least, report)
        if speech is None:
            break
        if speech.voiced >= least and len(speech.samples) <= LONGEST_SECONDS * RATE:
            takes.append(Take(f'"{prompt}"', words_of(prompt), speech))
        else:
            report("That did not sound like the whole phrase alone. Once more, please.")
    return takes


def _least_per_letter(takes: Sequence[Take]) -> float:
    """In samples. Speech that is over twice as quick as this reader's is only part of a phrase, or a cough."""
    paces = [take.speech.voiced / len(" ".join(take.words)) for take in takes]
    return median(paces) / 2 if len(paces) >= 3 else QUICKEST_LETTER_SECONDS * RATE


def _next_speech(endpointer: Endpointer, events: Iterator[Event | None], least: float, report: Report) -> Speech | None:
    waited = unsent = 0.0
    for event in events:
        if isinstance(event, Audio):
            endpointer.feed(samples := from_pcm(event.pcm))
            waited, unsent = waited + len(samples) / RATE, 0.0
        elif event is None:
            waited, unsent = waited + TICK_SECONDS, unsent + TICK_SECONDS
        elif notice := event.message if isinstance(event, Fault) else event.notice:
            report(notice)
        if not endpointer.in_utterance:
            if waited > GIVE_UP_SECONDS:
                break
        elif (quiet := endpointer.quiet / RATE + unsent) >= PAUSE_SECONDS or endpointer.length > LONGEST_SECONDS * RATE:
            speech = endpointer.speech()
            if speech.voiced >= least or quiet >= HESITATION_SECONDS:
                endpointer.end_utterance()
                return speech
    return None


def loudness(take: Take) -> tuple[float, float]:
    """Of the loudest and of the quietest 32 ms, in decibels below full scale."""
    samples = take.speech.samples
    levels = 20 * np.log10(np.resize(samples, (max(len(samples) // 512, 1), 512)).std(axis=1).clip(min=1e-5))
    return float(levels.max()), float(levels.min())
