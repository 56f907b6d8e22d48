"""The programs that these tests need, and waiting for them."""

import os
import shutil
import sysconfig
import time
from contextlib import suppress

import psutil
import pytest

SAYSO = shutil.which("sayso", path=sysconfig.get_path("scripts"))
PATIENCE_SECONDS = int(os.environ.get("SAYSO_TEST_PATIENCE", 120))


def require(*names):
    """The path of the first of these programs that is installed. Skips the test if none is."""
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


def wait_for(observe, wanted=None, seconds=PATIENCE_SECONDS):
    """Wait until `observe()` equals `wanted`, or without that until it is true, and return it."""
    deadline = time.monotonic() + seconds
    while True:
        seen = observe()
        if seen if wanted is None else seen == wanted:
            return seen
        if time.monotonic() > deadline:
            assert wanted is None or seen == wanted
            raise AssertionError(f"Still {seen!r} after {seconds} s")
        time.sleep(0.1)


def descendants(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).children(recursive=True)
    return []


def kill_tree(pid):
    with suppress(psutil.NoSuchProcess):
        for process in [psutil.Process(pid), *descendants(pid)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
