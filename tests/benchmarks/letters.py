"""Trains on AN4's training split through the command line, and scores its test split.

python -m tests.benchmarks.letters SPEECH_FOLDER [options of sayso hmm train]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def timed(tool, *arguments):
    started, used = time.perf_counter(), sum(os.times()[2:4])
    command = [sys.executable, "-m", "sayso_server", "hmm", tool, *arguments]
    printed = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    print(f"{tool}: {time.perf_counter() - started:.1f} s, {sum(os.times()[2:4]) - used:.1f} s of CPU time", flush=True)
    return printed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path, help="the folder that holds an4/")
    args, options = parser.parse_known_args()
    manifest, lexicon = args.speech / "an4/manifest.tsv", args.speech / "an4/lexicon.dict"
    with tempfile.TemporaryDirectory() as folder:
        model, heard = Path(folder, "model"), Path(folder, "heard.tsv")
        timed("train", manifest, "--split", "train", "--lexicon", lexicon, "--out", model, *options)
        heard.write_bytes(timed("decode", model, manifest, "--split", "test"))
        print(timed("score", manifest, heard, "--split", "test").decode())


if __name__ == "__main__":
    main()
