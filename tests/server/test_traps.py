import tomllib
from pathlib import Path

import pytest

from tests.marked import MARK
from tests.server.talking import User

KINDS = tomllib.loads((Path(__file__).parents[1] / "benchmarks/suites/data/cases/traps.toml").read_text("utf-8"))
TRAPS = {f"{kind}.{name}": trap for kind, traps in KINDS.items() for name, trap in traps.items()}


@pytest.mark.parametrize("trap", TRAPS.values(), ids=TRAPS)
async def test_trap(trap):
    user = User(trap["before"], trap.get("language", "python"))
    await user.say(*([trap["say"]] if isinstance(trap["say"], str) else trap["say"]))
    result = user.marked if MARK in trap["after"] else user.text
    if trap.get("exact"):
        assert result == trap["after"]
    else:
        assert _code_lines(result) == _code_lines(trap["after"])


def _code_lines(text):
    return [line.rstrip() for line in text.split("\n") if line.strip()]
