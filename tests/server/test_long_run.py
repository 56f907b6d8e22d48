"""A long day: utterances mixed with typing and file switches, some of them while an edit is on its way."""

import itertools
import random

import pytest

from tests.server.client import Client

UTTERANCES = 10_000
UTTERANCES_PER_ROUND = 25
NAMES = {"file:///day/a.py": "apple", "file:///day/b.py": "banana", "untitled:Untitled-1": "cherry"}
PHRASES = [
    *("{} equals one", "print {}", "if {}", "comment {}", "type {}", "correct that {} equals two"),
    *("scratch that", "undo", "undo", "redo", "choose two", "go to line one", "end of line", "down two"),
]


@pytest.mark.parametrize("features", [(), ("edit",)], ids=["plain", "rich"])
def test_no_typed_character_is_lost_and_no_edit_lands_in_another_file(features):
    chance, characters = random.Random(len(features)), map(chr, itertools.cycle(range(0x4E00, 0x9FFF)))
    carried_out = 0

    def type_one():
        typed[client.active] += (character := next(characters))
        client.type(character, at=chance.choice([None, chance.randint(0, len(client.text))]))

    def switch():
        client.focus(chance.choice(list(NAMES)))

    with Client(features) as client:
        for _ in range(UTTERANCES // 2 // UTTERANCES_PER_ROUND):
            client.reset()
            client.hides_stale_edits = chance.random() < 0.5
            typed = dict.fromkeys(NAMES, "")
            for uri, name in NAMES.items():
                client.open(uri, f"{name} = 0‸\n")
            for _ in range(UTTERANCES_PER_ROUND):
                for act in chance.choices([type_one, switch], k=chance.choice([0, 0, 1, 2])):
                    act()
                client.interruptions = chance.choices([type_one, type_one, switch], k=chance.choice([0, 0, 0, 1, 2]))
                answer = client.say(chance.choice(PHRASES).format(NAMES[client.active]))
                assert "could not carry" not in answer["message"]
                carried_out += answer["outcome"] == "done"
                for uri, file in client.files.items():
                    assert all(file.text.count(character) == 1 for character in typed[uri])
                    assert not any(name in file.text for other, name in NAMES.items() if other != uri)
    assert carried_out > UTTERANCES // 2 // 2
