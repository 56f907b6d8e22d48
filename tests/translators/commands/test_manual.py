import re
from pathlib import Path

import pytest

from tests.translators.commands.saying import check, readings_of

DOCS = Path(__file__).parents[3] / "docs"
MANUAL, PLACING = ((DOCS / page).read_text("utf-8") for page in ("commands.md", "placing.md"))
EXAMPLES = re.findall(r"^\| ([^|]+) \| `(.*)` \| `(.*)` \|$", MANUAL + PLACING, re.MULTILINE)
QUOTED = [say for cell in re.findall(r'^\| (".*?") \|', MANUAL, re.MULTILINE) for say in re.findall('"(.*?)"', cell)]


@pytest.mark.parametrize(("say", "before", "after"), EXAMPLES)
def test_example(say, before, after):
    check(say, before.replace("⏎", "\n"), after.replace("⏎", "\n"))


@pytest.mark.parametrize("say", QUOTED)
def test_listed_phrase_is_a_command(say):
    before = "def scale(total, left, right):\n    ‸\n"
    files = ["/p/main.py", "/p/tests/utils.py"]
    reading = readings_of(f"show symbols; return left; {say}", before, paused=True, files=files)[0]
    assert reading.is_command
    assert not reading.failure
