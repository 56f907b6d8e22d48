"""A fixed sample of each typed suite, so that a change which lowers accuracy fails. Each floor allows one more miss."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

RUN = Path(__file__).parent / "benchmarks/suites/run.py"


@pytest.mark.parametrize(
    ("suite", "limit", "least_right", "most_wrong"),
    [
        ("natural-lines", 120, 83, 3),
        ("lines", 60, 88, 4),
        ("paused-lines", 40, 90, 8),
        ("requests", 230, 93, 2),
        ("remarks", 100, 99, 1),
        ("other-files", 170, 93, 2),
        ("faults", 57, 89, 6),
    ],
)
def test_accuracy_holds(suite, limit, least_right, most_wrong):
    floors = f"--limit {limit} --goal {least_right} --most-wrong {most_wrong} --show 40".split()
    sayso = shlex.join([sys.executable, "-m", "sayso_server"])
    result = subprocess.run([sys.executable, RUN, suite, "--sayso", sayso, *floors], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
