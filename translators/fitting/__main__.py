"""Fits the networks and the weights, and reports on the speakers and projects that each fit left out.

Run `python -m translators.fitting` in the project's root.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

from sayso_translators.scoring import weights
from translators.fitting.traced import traced_weight

STEPS = ("align", "networks", "counts", "read", "weights")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--also", type=Path, action="append", default=[], help="a folder with more cases")
    parser.add_argument("--work", type=Path, default=Path(".fitting_cache"), help="where the steps keep their results")
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS, help="only these")
    parser.add_argument("--suites", nargs="+", help="read only these again")
    parser.add_argument("--every", type=int, default=1, help="take only every so-manyth case")
    parser.add_argument("--only-unaligned", action="store_true", help="keep the lines that were aligned last time")
    args = parser.parse_args()
    if len(args.steps) > 1:
        # Tracing is slow and cannot be switched off, so each step has a process of its own.
        for step in args.steps:
            subprocess.run([sys.executable, "-m", __package__, *sys.argv[1:], "--steps", step], check=True)
        return
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if args.steps[0] == "read":
        weights.use_numbers(traced_weight)
    from translators.fitting.steps import Fit  # The weights are read on import.

    started = time.monotonic()
    getattr(Fit(args), args.steps[0])()
    print(f"{args.steps[0]}: {time.monotonic() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main()
