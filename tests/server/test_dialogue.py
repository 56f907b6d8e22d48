import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_server import limits
from tests.server.talking import User

PROGRAM = (
    "import os\n\n\ndef area(width, height):\n    size = width * height\n    print(size, 'é🎤')\n    return size\n"
)
AMBIGUOUS = "x equals items at index plus one"
BEFORE_AMBIGUOUS = "items = []\nindex = 0\n"


@pytest.mark.parametrize(
    ("before", "said", "after"),
    [
        ("‸", ["go to sleep", "x equals one", "do not wake up", "wake up", "z equals three"], "z = 3"),
        ("‸", ["x equals one", "y equals two", "scratch that"], "x = 1"),
        ("‸", ["x equals one", "y equals two", "undo", "undo", "redo"], "x = 1"),
        ("‸", ["x equals one", "undo", "y equals two", "redo"], "y = 2"),
        ("a = 1‸", ["x equals one", "go to line one", "scratch that"], "a = 1"),
        ("‸a\nb\nc\nd\n", ["delete line", "again"], "c\nd"),
        ("‸a\nb\nc\nd\n", ["delete line", "again", "undo"], "b\nc\nd"),
        ("‸", ["x equals one", "correct that y equals two"], "y = 2"),
        ("a = 1‸", ["x equals one", "correct that y equals two", "undo"], "a = 1"),
        ("a = 1‸", ["x equals one", "correct that y equals two", "undo", "redo"], "a = 1\ny = 2"),
        ("‸", ["x equals one", "correct that delete line forty"], "x = 1"),
        ("‸a\nb\nc\n", ["delete line one", "correct that delete line two"], "a\nc"),
        ("‸a\nb\n", ["copy line", "go to line two", "paste"], "a\nb\na"),
    ],
)
async def test_what_a_dialogue_leaves(before, said, after):
    user = User(before)
    await user.say(*said)
    assert user.text.strip() == after


PHRASES = [
    *("x equals one", "if size", "return width", "comment all done", "for loop", "add parameter depth"),
    *("delete line", "delete function", "duplicate line", "indent line", "cut word", "paste", "join lines"),
    *("go to line five delete statement", "change size to total", "select line", "hang on a moment", "type a"),
]


@given(st.lists(st.sampled_from(PHRASES), max_size=4), st.integers(0, len(PROGRAM)), st.sampled_from(["\n", "\r\n"]))
def test_undo_and_redo_restore_the_exact_text(phrases, cursor, newline):
    async def talk():
        user = User((PROGRAM[:cursor] + "‸" + PROGRAM[cursor:]).replace("\n", newline))
        texts = [user.text]
        for phrase in phrases:
            if (await user.say(phrase)).outcome == "proposed":
                await user.say("no")  # Otherwise the first "undo" would only drop the proposal.
            texts += [user.text] if user.text != texts[-1] else []
        for wanted in reversed(texts[:-1]):
            await user.say("undo")
            assert user.text == wanted
        for wanted in texts[1:]:
            await user.say("redo")
            assert user.text == wanted

    asyncio.run(talk())


async def test_undo_restores_the_selection():
    user = User("a = ‸1‸\nb = 2\n")
    await user.say("delete line two", "undo")
    assert user.marked == "a = ‸1‸\nb = 2\n"


async def test_undo_and_redo_keep_what_was_typed_in_between():
    user = User("a = 1‸\n")
    await user.say("x equals one")
    user.type("x = 5\n", at=6)
    await user.say("scratch that")
    assert user.text == "a = 1\nx = 5\n"
    user.type("# top\n")
    await user.say("redo")
    assert user.text == "# top\na = 1\nx = 5\nx = 1\n"


async def test_undo_refuses_when_the_user_typed_inside_the_dictated_text():
    user = User("a = 1‸\n")
    await user.say("total equals one")
    user.type("_so_far", at=len("a = 1\ntotal"))
    heard = await user.say("scratch that")
    assert (heard.outcome, user.text) == ("failed", "a = 1\ntotal_so_far = 1\n")


async def test_undo_goes_to_the_file_that_was_edited():
    user = User("a = 1‸\n")
    await user.say("x equals one")
    user.switch_to("/project/second.py", "x = 1\n")
    await user.say("scratch that")
    assert [document.text for document in user.buffer.tabs.values()] == ["a = 1\n", "x = 1\n"]
    assert user.buffer.active == "/project/first.py"


async def test_one_undo_covers_every_file_of_a_chain():
    user = User("‸a\nb\n")
    user.switch_to("/project/second.py", "‸c\nd\n")
    await user.say("delete line next tab delete line")
    assert [document.text for document in user.buffer.tabs.values()] == ["b\n", "d\n"]
    await user.say("scratch that")
    assert [document.text for document in user.buffer.tabs.values()] == ["a\nb\n", "c\nd\n"]


async def test_a_chain_that_fails_late_changes_nothing():
    user = User("‸a\nb\n")
    heard = await user.say("delete line save delete line forty")
    assert (heard.outcome, user.marked) == ("failed", "‸a\nb\n")
    assert (await user.say("undo")).message == "There is nothing to undo."


async def test_choosing_replaces_the_utterance_in_one_step_and_keeps_typing():
    user = User(BEFORE_AMBIGUOUS + "‸")
    await user.say(AMBIGUOUS)
    first, second = user.text, user.dialogue.alternatives[0].document.text
    assert user.dialogue.menu.listing.items[1].label == second.removeprefix(BEFORE_AMBIGUOUS).strip()
    user.type("# top\n")
    await user.say("choose two")
    assert user.text == "# top\n" + second != "# top\n" + first
    await user.say("choose one")
    assert user.text == "# top\n" + first
    await user.say("undo")
    assert user.text == "# top\n" + BEFORE_AMBIGUOUS


async def test_an_alternative_can_be_chosen_after_scratch_that():
    user = User(BEFORE_AMBIGUOUS + "‸")
    await user.say(AMBIGUOUS)
    second = user.dialogue.alternatives[0].document.text
    await user.say("scratch that", "choose two")
    assert user.text == second


async def test_alternatives_never_land_in_another_file():
    user = User(BEFORE_AMBIGUOUS + "‸")
    await user.say(AMBIGUOUS)
    user.switch_to("/project/second.py", BEFORE_AMBIGUOUS)
    heard = await user.say("choose two")
    assert (heard.outcome, user.text) == ("failed", BEFORE_AMBIGUOUS)


async def test_choosing_takes_a_numbered_symbol():
    user = User("total = 1\nprint(‸)\n")
    await user.say("show symbols")
    name = user.dialogue.menu.listing.items[0].label
    await user.say("choose one")
    assert user.text == f"total = 1\nprint({name})\n"


async def test_going_back_and_forward_follows_jumps_over_later_edits():
    user = User("a = ‸1\nb = 2\nc = 3\n")
    await user.say("find code b", "find code c")
    user.type("# top\n")
    await user.say("go back", "go back")
    assert user.marked == "# top\na = ‸1\nb = 2\nc = 3\n"
    assert (await user.say("go back")).outcome == "failed"
    await user.say("go forward")
    assert user.marked == "# top\na = 1\n‸b‸ = 2\nc = 3\n"


async def test_goes_to_a_definition_without_the_editors_help():
    user = User("def area(): ...\n\n\nprint(ar‸ea())\n")
    await user.say("go to definition")
    assert user.marked == "def ‸area(): ...\n\n\nprint(area())\n"


async def test_slots_survive_typing():
    user = User("class A {\n    void f(int n) {\n        ‸\n    }\n}\n", "java")
    await user.say("for loop", "int i equals zero")
    user.type("// typed\n")
    await user.say("next slot", "i less than n", "next slot", "i plus plus")
    assert "for (int i = 0; i < n; i++) {" in user.text


@pytest.mark.parametrize(
    ("text", "said", "cause"),
    [
        ("‸", "x equals " + "one plus " * limits.MOST_WORDS, "the limit is 300"),
        ("‸", "x equals " + "open paren " * 30 + "one", "at most 20 deep"),
        ("#" * limits.MOST_CHARACTERS + "\n‸", "x equals one", "the limit is 2,000,000"),
        ("x = " + "[" * 300 + "a‸" + "]" * 300, "plus one", "more than 250 levels"),
    ],
    ids=["words", "brackets", "size", "nesting"],
)
async def test_limits_are_refused_with_their_cause(text, said, cause):
    user = User(text)
    heard = await user.say(said)
    assert (heard.outcome, user.marked) == ("failed", text)
    assert cause in heard.message
    assert (await user.say("go to sleep")).outcome == "done"
