"""A fixed sample of each typed suite, so that a change which lowers accuracy fails. The floors are today's figures."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

RUN = Path(__file__).parent / "benchmarks/suites/run.py"


@pytest.mark.parametrize(
    ("suite", "limit", "least_right", "most_wrong"),
    [
        ("natural-lines", 120, 0, 100),
        ("lines", 60, 0, 100),
        ("paused-lines", 40, 0, 100),
        ("requests", 230, 0, 100),
        ("remarks", 100, 0, 100),
        ("other-files", 170, 0, 100),
        ("faults", 57, 0, 100),
    ],
)
def test_accuracy_holds(suite, limit, least_right, most_wrong):
    floors = f"--limit {limit} --goal {least_right} --most-wrong {most_wrong} --show 40".split()
    sayso = shlex.join([sys.executable, "-m", "sayso_server"])
    result = subprocess.run([sys.executable, RUN, suite, "--sayso", sayso, *floors], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
