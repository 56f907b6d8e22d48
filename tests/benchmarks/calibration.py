"""Errors of the whole product on a synthetic voice, before and after `sayso calibrate`.

python -m tests.benchmarks.calibration SPEECH_FOLDER [--voice VOICE] [--count N]

An espeak-ng voice reads the calibration phrases. It then dictates Python lines from lines/, which calibration never
heard, each into a file that defines the names of all of them. An edit is right if typing the words gives the same file.
"""

import argparse
import asyncio
import os
import tempfile
from collections import Counter
from pathlib import Path

from sayso_recognizer.hmm.corpus import read_manifest
from sayso_recognizer.hmm.scoring import scored
from sayso_server.assembly import Assembly
from sayso_server.buffer import Buffer
from sayso_server.cli import main as sayso
from sayso_server.profile import Profile
from sayso_server.profile.takes import phrases
from sayso_server.settings import Settings
from sayso_translators.core.document import Document
from sayso_translators.core.registry import language_named
from sayso_translators.dictation import spoken_words
from sayso_translators.speech.numbers import is_number_word
from sayso_translators.speech.words import words_of
from tests.server.profile.voices import record_all

LONGEST_LINE = 12


def file_for(lines):
    python = language_named("python")
    words = {word for line in lines for word in line} - spoken_words(python)
    text = "".join(f"{word} = load()\n" for word in sorted(words) if len(word) > 1 and not is_number_word(word))
    return Document(text, python).selecting(len(text))


async def dictate(lines, recordings):
    document, pairs, edits = file_for(lines), [], Counter()
    with Assembly(waits=True) as assembly:
        assembly.personalise(Settings(), print)
        for line, recording in zip(lines, recordings, strict=True):
            typed, spoken = Buffer(document), Buffer(document)
            await assembly.converse(typed, None, [" ".join(line)])
            await assembly.converse(spoken, None, recording)
            pairs.append((line, [word for heard in spoken.heard for word in words_of(heard.text)]))
            text = spoken.view.document.text
            edits["missed" if text == document.text else "right" if text == typed.view.document.text else "wrong"] += 1
            edits["typed"] += typed.view.document.text != document.text
    return scored(pairs), edits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path, help="the folder that holds lines/")
    parser.add_argument("--voice", default="en-gb-scotland+m3")
    parser.add_argument("--count", type=int, default=50, help="how many lines to dictate")
    args = parser.parse_args()
    # The other third of the lines served to choose the constants of calibration.
    manifest = [each for n, each in enumerate(read_manifest(args.speech / "lines/manifest.tsv")) if n % 3 != 1]
    lines = [each.words for each in manifest if "python" in each.name and len(each.words) <= LONGEST_LINE][: args.count]
    with tempfile.TemporaryDirectory() as name:
        folder, rows = Path(name), {}
        record_all(phrases(), args.voice, folder / "read")
        recordings = record_all(map(" ".join, lines), args.voice, folder / "dictated")
        for method in ("none", "adapt", "hmm"):
            os.environ["SAYSO_PROFILE"] = str(folder / method)
            if method != "none":
                sayso(["calibrate", "--recordings", str(folder / "read"), "--method", method])
            rows[method, Profile().voice().recognizer] = asyncio.run(dictate(lines, recordings))
    print(f"| Calibration | Recogniser | Word errors | Removed | Right | Wrong | Missed |\n|{' --- |' * 7}")
    for (method, recognizer), (score, edits) in rows.items():
        removed = 1 - score.errors / max(rows["none", "standard"][0].errors, 1)
        counts = " | ".join(str(edits[kind]) for kind in ("right", "wrong", "missed"))
        print(f"| {method} | {recognizer} | {score.errors} of {score.words} | {removed:.0%} | {counts} |")
    print(f"Typed, {edits['typed']} of the {len(lines)} lines make an edit.")


if __name__ == "__main__":
    main()
