#!/usr/bin/env -S uv run --quiet --script
# /// script
# requires-python = ">=3.11"
# dependencies = ["numpy", "scipy", "soundfile", "faster-whisper"]
# ///
"""Score Sayso from the outside, through `sayso replay` and `sayso serve`. Run it in the project's root."""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True

from audio import RATE, through_microphone  # noqa: E402
from baseline import StockWhisper  # noqa: E402
from latency import measure_latency  # noqa: E402
from score import score  # noqa: E402
from suites import SUITES  # noqa: E402


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("--latency", action="store_true", help="stream the audio in real time and time the reply")
    parser.add_argument("--whisper", type=Path, help="a CTranslate2 Whisper folder to compare with")
    parser.add_argument("--sayso", type=shlex.split, default="uv run --quiet sayso", help="how to start Sayso")
    parser.add_argument("--data", type=Path, default=Path(__file__).parent / "data", help="holds cases/ and speech/")
    parser.add_argument("--gain", type=float, default=0, help="make the microphone this many decibels louder")
    parser.add_argument("--rate", type=int, default=RATE, help="give the microphone this sample rate")
    parser.add_argument("--match", default="", help="only cases whose id contains this")
    parser.add_argument("--limit", type=int, help="only this many cases, evenly spread")
    parser.add_argument("--show", type=int, default=0, help="print this many failures")
    parser.add_argument("--goal", type=float, default=0, help="fail below this percentage or latency ratio")
    parser.add_argument("--most-wrong", type=float, default=100, help="fail above this percentage of wrong edits")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        cases = [case for case in SUITES[args.suite](args.data.resolve(), Path(scratch)) if args.match in case.id]
        if not cases:
            parser.error("no cases match")
        if args.limit and args.limit < len(cases):
            cases = [cases[i * len(cases) // args.limit] for i in range(args.limit)]
        if (args.latency or args.whisper) and any(case.audio is None for case in cases):
            parser.error("--latency and --whisper need a suite with audio")
        if args.latency and args.suite in ("quiet", "noisy-lines", "spoken-remarks", "meetings"):
            parser.error("--latency needs a clear end of speech, which this suite lacks")
        if args.gain or args.rate != RATE:
            for recording in {case.audio for case in cases if case.audio}:
                through_microphone(recording, args.gain, args.rate)
        whisper = StockWhisper(args.whisper) if args.whisper else None
        if args.latency:
            return int(measure_latency(args.suite, cases, args.sayso, whisper, Path(scratch)) < args.goal)
        right, wrong = score(args.suite, cases, args.sayso, whisper, args.show)
    return int(right < args.goal or wrong > args.most_wrong)


if __name__ == "__main__":
    sys.exit(main())
