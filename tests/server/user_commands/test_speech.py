"""The examples of the manual, from synthetic speech."""

import pytest

from sayso_server.hearing import Hearing
from tests.extension.recordings import recording_of
from tests.marked import marked
from tests.server.user_commands.test_docs import EXAMPLES

SOURCES = {name: source for name, source, _ in EXAMPLES}


@pytest.mark.parametrize(
    ("name", "before", "said", "after"),
    [
        ("commands.toml", "ink = ‸", "paint it navy blue", 'ink = "#008"‸'),
        ("commands.toml", "‸\n", "tool equals cube control", "tool = kubectl‸\n"),
        ("_any.vcl", "one two three‸", "hop back two", "one ‸two three"),
        ("_fruit.py", "total‸", "nudge left three", "to‸tal"),
        ("_fruit.py", "cost = ‸", "order some lemons", "cost = 500‸"),
    ],
)
async def test_is_heard_once_it_is_saved(owner, request, name, before, said, after):
    if name.endswith(".py"):
        request.getfixturevalue("dragonfly")
    owner.open(before)
    hearing = Hearing(owner.dialogue)
    await hearing.play(recording_of("go to line one"))
    owner.buffer.tabs[owner.buffer.active] = owner.buffer.view.document.selecting(before.index("‸"))
    await owner.save(name, SOURCES[name])
    await hearing.play(recording_of(said))
    assert marked(owner.buffer.view.document) == after
