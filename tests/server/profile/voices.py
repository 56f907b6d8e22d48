"""Synthetic readers, made by espeak-ng."""

import subprocess

import numpy as np
import soundfile

from sayso_recognizer.audio import RATE, read_audio


def record(text, voice, path):
    """Saves the speech, with half a second of a quiet room at each end, and its text beside it."""
    subprocess.run(["espeak-ng", "-v", voice, "-s", "160", "-w", path, "--stdin"], input=text.encode(), check=True)
    samples = np.pad(read_audio(path), RATE // 2) / 2
    soundfile.write(path, samples + np.random.default_rng(len(samples)).normal(0, 3e-4, len(samples)), RATE)
    path.with_suffix(".txt").write_text(text)
    return path


def record_all(texts, voice, folder):
    folder.mkdir(exist_ok=True)
    return [record(text, voice, folder / f"{number:03}.wav") for number, text in enumerate(texts)]
