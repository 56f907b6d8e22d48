"""Fits `parakeet/code_adapter.npz`, which teaches the speech model the words of code, to folders that speak.py made.

Each recording is heard in several random rooms and microphones, so that the adapter learns words and not voices.
It also counts the model's errors in them, for `confusions.tsv`.
"""

import argparse
import csv
import pickle
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soxr
from scipy.signal import fftconvolve, lfilter

from sayso_recognizer.audio import RATE, Samples, read_audio
from sayso_recognizer.endpointing import LEAD_IN, TAIL
from sayso_recognizer.parakeet.adaptation import Encoded, fit_adapter
from sayso_recognizer.parakeet.adapter import CODE_ADAPTER
from sayso_recognizer.parakeet.model import Parakeet
from sayso_recognizer.parakeet.normalising import POOLED_FRAMES, levelled, log_mels
from sayso_recognizer.parakeet.store import ensure_model
from sayso_recognizer.sounds import Sounds
from sayso_translators.expecting import pronunciations

COPIES = 2
CAUTION = 0.2
BLANK_DISCOUNT = 0.8
STEPS = 20
RANK = 128


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    model = Parakeet(ensure_model())
    phrases = [phrase for folder in parser.parse_args().folders for phrase in encoded(folder, model)]
    Sounds(pronunciations).count_confusions((phrase.words, model.plain_words(-phrase.logits)) for phrase in phrases)
    adapter = fit_adapter(phrases, model.pieces, CAUTION, BLANK_DISCOUNT, STEPS)

    # Only the directions in which the adapter moves the logits most are kept.
    hidden = np.vstack([phrase.hidden for phrase in phrases[::4]])
    mean = hidden.mean(axis=0)
    changes = (hidden - mean) @ adapter.weights
    widening = np.linalg.eigh(changes.T @ changes)[1][:, -RANK:].T
    narrowing = adapter.weights @ widening.T
    bias = adapter.bias + mean @ (adapter.weights - narrowing @ widening)
    np.savez(CODE_ADAPTER, narrowing=narrowing.astype(np.float16), widening=widening.astype(np.float16), bias=bias)


def encoded(folder: Path, model: Parakeet) -> Iterator[Encoded]:
    """The encoder's output is kept beside each recording."""
    with (folder / "manifest.tsv").open(encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        for copy in range(COPIES):
            kept = folder / f"{row['path']}.{copy}.pickle"
            if not kept.exists():
                dice = np.random.default_rng(zlib.crc32(f"{row['speaker']} {kept.name}".encode()))
                samples = recorded(read_audio(folder / row["path"]), dice, is_rough=copy > 0)
                output = model.run(log_mels(levelled(samples), POOLED_FRAMES))
                kept.write_bytes(pickle.dumps([part.astype(np.float16) for part in output]))
            yield Encoded(row["text"].split(), *(part.astype(np.float32) for part in pickle.loads(kept.read_bytes())))


def recorded(samples: Samples, dice: np.random.Generator, is_rough: bool) -> Samples:
    """With the margins that the endpointer leaves. Another speed also gives another pitch and vocal tract."""
    loud = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 30)
    speed = dice.uniform(0.85, 1.15) if is_rough else dice.uniform(0.95, 1.05)
    speech = soxr.resample(samples[loud[0] : loud[-1] + 1], RATE * speed, RATE)
    sound = np.pad(speech, (int(LEAD_IN * dice.uniform(0.5, 1)), TAIL))
    if is_rough and dice.random() < 0.6:
        seconds = np.arange(RATE // 2) / RATE
        room = dice.normal(size=len(seconds)) * 1000 ** (-seconds / dice.uniform(0.2, 0.8))
        sound = sound + _below(fftconvolve(sound, room)[: len(sound)], sound, dice.uniform(3, 15))
    noise = lfilter([1], [1, -dice.uniform(0, 0.98)], dice.normal(size=len(sound)))
    sound = sound + _below(noise, speech, dice.uniform(8, 30) if is_rough else dice.uniform(35, 60))
    if is_rough:
        rate = dice.choice([RATE // 2, RATE, RATE, RATE])
        sound = soxr.resample(soxr.resample(lfilter([1], [1, dice.uniform(-0.7, 0.5)], sound), RATE, rate), rate, RATE)
    return np.asarray(sound, np.float32)


def _below(sound: Samples, reference: Samples, decibels: float) -> Samples:
    return sound * reference.std() / sound.std() / 10 ** (decibels / 20)


if __name__ == "__main__":
    main()
