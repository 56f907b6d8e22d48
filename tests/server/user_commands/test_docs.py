"""Runs the examples of docs/own-commands.md."""

import re
from pathlib import Path

import pytest

from sayso_translators.core.registry import language_of_file

PAGE = (Path(__file__).parents[3] / "docs/own-commands.md").read_text("utf-8")
EXAMPLES = re.findall(r"^```\w+ (\S+)\n(.*?)^```$(.*?)(?=^##)", PAGE, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(("name", "source", "prose"), EXAMPLES, ids=[name for name, _, _ in EXAMPLES])
async def test_example(owner, request, name, source, prose):
    if name.endswith(".py"):
        request.getfixturevalue("dragonfly")
    await owner.save(name, source)
    assert not owner.commands.problems
    rows = re.findall(r"^\| `(.*)` \| `(.*)` \| (.*) \| `(.*)` \|$", prose, re.MULTILINE)
    assert rows
    for file, before, said, after in rows:
        owner.open(before.replace("⏎", "\n"), language_of_file(file).id, f"/project/{file}")
        assert await owner.say(said) == after.replace("⏎", "\n")
