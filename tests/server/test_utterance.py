"""Edits that are shown while the user still speaks."""

import asyncio

from hypothesis import given
from hypothesis import strategies as st

from tests.server.talking import User, readings

START = "price = tax = 1\n"


async def begun():
    user = User(START + "‸")
    utterance = user.dialogue.utterance()
    await utterance.act_early(await readings(utterance, "total equals price"))
    assert user.text.strip() == START + "total = price"
    return user, utterance


async def test_a_revised_edit_is_one_step():
    user, utterance = await begun()
    await utterance.act_early(await readings(utterance, "total equals price plus tax"))
    await utterance.finish(await readings(utterance, "total equals price minus tax"))
    assert user.text.strip() == START + "total = price - tax"
    await user.say("undo")
    assert user.marked == START + "‸"


async def test_what_turns_out_to_be_talk_is_taken_back():
    user, utterance = await begun()
    heard = await utterance.finish([], "total equals price is what he said")
    assert (heard.outcome, user.marked, user.dialogue.history.done) == ("ignored", START + "‸", ())


async def test_actions_wait_for_the_end():
    user = User("‸")
    utterance = user.dialogue.utterance()
    await utterance.act_early(await readings(utterance, "go to sleep"))
    assert user.dialogue.awake
    await utterance.finish(await readings(utterance, "go to sleep"))
    assert not user.dialogue.awake


async def test_readings_made_before_the_user_typed_are_made_again():
    user, utterance = await begun()
    stale = await readings(utterance, "total equals price plus tax")
    user.type("# typed\n")
    await utterance.finish(stale)
    assert user.text.strip() == "# typed\n" + START + "total = price + tax"
    await user.say("undo")
    assert user.text == "# typed\n" + START


async def test_typing_inside_a_shown_edit_keeps_both():
    user, utterance = await begun()
    user.type("_due", at=len(START + "total"))
    await utterance.finish(await readings(utterance, "total equals price plus tax"))
    assert user.text.strip() == START + "total_due = price"


async def test_an_edit_stays_if_the_user_leaves_after_the_last_word():
    user, utterance = await begun()
    user.switch_to("/project/second.py")
    await utterance.finish(await readings(utterance, "total equals price"))
    assert [tab.text.strip() for tab in user.buffer.tabs.values()] == [START + "total = price", ""]


async def test_alternatives_made_before_the_user_typed_are_not_offered():
    user = User("items = []\nindex = 0\n‸")
    utterance = user.dialogue.utterance()
    stale = await readings(utterance, "x equals items at index plus one")
    user.type("# one\n")
    await utterance.act_early(stale)
    user.type("# two\n")
    await utterance.finish(stale)
    await user.say("choose two")
    assert user.text.startswith("# two\n# one\n")


async def test_leaving_in_mid_utterance_changes_neither_file():
    user, utterance = await begun()
    user.switch_to("/project/second.py")
    heard = await utterance.finish(await readings(utterance, "total equals price plus tax"))
    assert heard.outcome == "failed"
    assert [tab.text for tab in user.buffer.tabs.values()] == [START, ""]


async def test_an_utterance_follows_the_one_before_it_to_another_file():
    user = User("‸")
    user.switch_to("/project/second.py")
    first, second = user.dialogue.utterance(), user.dialogue.utterance()
    await first.finish(await readings(first, "next tab"))
    await second.finish(await readings(second, "x equals one"))
    assert [tab.text.strip() for tab in user.buffer.tabs.values()] == ["x = 1", ""]


SO_FAR = ["total equals price", "total equals price plus tax", "if price", "go to line one", "delete line forty", ""]


@given(st.lists(st.tuples(st.sampled_from(SO_FAR), st.none() | st.floats(0, 1)), min_size=1, max_size=4))
def test_no_revision_loses_a_character_typed_during_speech(events):
    async def talk():
        user, typed = User(START + "‸"), ""
        utterance = user.dialogue.utterance()
        for number, (words, place) in enumerate(events, 1):
            found = await readings(utterance, words)
            if place is not None:
                typed += chr(0x4E00 + number)
                user.type(typed[-1], at=int(place * len(user.text)))
            await (utterance.finish if number == len(events) else utterance.act_early)(found)
        await user.say("scratch that")
        assert all(user.text.count(character) == 1 for character in typed)
        assert typed or user.text == START

    asyncio.run(talk())
