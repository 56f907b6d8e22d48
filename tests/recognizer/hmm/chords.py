"""A toy language whose sounds are chords, so that a model trains on it in a moment."""

import numpy as np
import soundfile

from sayso_recognizer.audio import RATE

SOUNDS = {"a": (700, 1200), "ɛ": (550, 1900), "и": (300, 2400), "m": (250, 900), "s": (4500, 5600), "t": (1500, 3500)}
LEXICON = {
    "mas": ["m a s"],
    "más": ["m ɛ s"],
    "тим": ["t и m"],
    "sat": ["s a t", "s и t"],
    "ta": ["t a"],
}
WORDS = list(LEXICON)


def spoken(words, random, pitch=1.0):
    """The samples, and the second at which each unit starts."""
    parts, starts = [np.zeros(RATE // 5)], []
    for word in words:
        for unit in random.choice(LEXICON[word]).split():
            starts.append((unit, sum(map(len, parts)) / RATE))
            seconds = np.arange(random.integers(RATE // 12, RATE // 7)) / RATE
            tones = [np.sin(2 * np.pi * hz * pitch * random.normal(1, 0.015) * seconds) for hz in SOUNDS[unit]]
            parts.append(0.2 * sum(tones))
        parts.append(np.zeros(random.choice([0, RATE // 8])))
    samples = np.concatenate([*parts, np.zeros(RATE // 5)])
    return (samples + random.normal(0, 0.01, len(samples))).astype(np.float32), starts


def write_corpus(folder):
    """Gives each recording's words and unit starts. The splits `adapt` and `high` are in a higher voice."""
    random, truth, rows = np.random.default_rng(1), {}, ["path\tspeaker\ttext\tsplit"]
    for split, count, pitch in ("train", 40, 1), ("test", 8, 1), ("adapt", 15, 1.3), ("high", 8, 1.3):
        (folder / split).mkdir()
        for number in range(count):
            name, words = f"{split}/{number}.wav", [str(word) for word in random.choice(WORDS, random.integers(2, 5))]
            samples, starts = spoken(words, random, pitch)
            soundfile.write(folder / name, samples, RATE)
            truth[name] = words, starts
            rows.append(f"{name}\t{pitch}\t{' '.join(words)}\t{split}")
    (folder / "manifest.tsv").write_text("\n".join(rows) + "\n", "utf-8")
    lines = [f"{word}\t{units}\n" for word, known in LEXICON.items() for units in known]
    (folder / "lexicon.dict").write_text("".join(lines), "utf-8")
    return truth
