"""Labels, numbered places and several cursors."""

import asyncio
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_server.dialogue.labels import token_labels
from sayso_translators.core.document import Span
from tests.marked import document_from
from tests.server.talking import User, readings

SHOP = "total = price * 3\n‸\nprint(total, tax)\n"
WIDTHS = "a = width\n‸\nb = width\n"


async def test_the_nearest_tokens_get_the_shortest_numbers():
    user = User("far = 1\n\nnear = f(‸x, 2.5)\nnext_line = 0\n")
    await user.say("show labels")
    assert user.labelled() == ["x", "f", "=", "2.5", "near", "next_line", "=", "0", "1", "=", "far"]
    await user.say("hide labels")
    assert user.labelled() == []


async def test_only_what_is_on_screen_is_labelled():
    user = User("‸" + "x\n" * 100)
    await user.say("show labels")
    assert len(user.labelled()) == 31


async def test_a_label_is_a_target_and_keeps_its_number_while_the_cursor_moves():
    user = User(SHOP)
    await user.say("show labels")
    before = user.labelled()
    await user.say(f"select label {before.index('tax') + 1}")
    assert (user.marked.splitlines()[-1], user.labelled()) == ("print(total, ‸tax‸)", before)


async def test_labels_stay_put_while_the_user_speaks():
    user = User(SHOP)
    await user.say("show labels")
    before, utterance = user.labelled(), user.dialogue.utterance()
    await utterance.act_early(await readings(utterance, "tax equals one"))
    user.dialogue.refresh()
    assert "tax = 1" in user.text
    assert user.labelled() == before
    await utterance.finish(await readings(utterance, f"change label {before.index('3') + 1} to four"))
    assert user.text == "total = price * 4\n\nprint(total, tax)\n"


async def test_a_setting_keeps_labels_on_and_they_follow_the_cursor():
    user = User(SHOP)
    user.dialogue.settings = replace(user.dialogue.settings, labels=True)
    await user.say("go to line three")
    assert user.labelled()[0] == "print"
    await user.say("hide labels")
    assert user.labelled() == []


async def test_places_that_fit_get_numbers_and_a_number_finishes_the_request():
    user = User(WIDTHS)
    assert (await user.mumble("change width to height")).message == "2 places fit. Say a number."
    assert user.labelled() == ["width", "width"]
    start, end = user.buffer.marks.labels[1]
    wanted = user.text[:start] + "height" + user.text[end:]
    await user.say("two")
    assert (user.text, user.labelled()) == (wanted, [])


async def test_readings_that_write_something_else_are_no_places():
    user = User("‸host: a\nport: 80\n", "yaml")
    await user.say("make the port eighty eighty")
    assert (user.text, user.labelled()) == ("host: a\nport: 8080\n", [])


async def test_a_number_moves_a_selection_to_another_place():
    user = User(WIDTHS)
    await user.say("select width")
    second = user.buffer.marks.labels[1]
    await user.say("two")
    assert user.buffer.view.document.selection == second


async def test_a_number_is_code_again_once_the_places_are_gone():
    user = User(WIDTHS)
    await user.say("select width", "one", "change to two")
    assert "= 2" in user.text


def with_cursors(text, word):
    """A user who has selected each occurrence of a word."""
    user = User(text)
    spans = [Span(start, start + len(word)) for start in range(len(text)) if text.startswith(word, start)]
    user.buffer.tabs[user.buffer.active] = user.buffer.view.document.with_cursors(spans)
    return user


@pytest.mark.parametrize(
    ("said", "after"),
    [
        (["size"], "size = 0\nf(size)\ng(size, 1)\n"),
        (["type é"], "size = 0\nf(é)\ng(é, 1)\n"),
        (["delete that", "type b"], "size = 0\nf(b)\ng(b, 1)\n"),
        (["end of line", "dot name"], "size = 0\nf(old).name\ng(old, 1).name\n"),
        (["delete line"], "size = 0\n"),
        (["delete line one"], "f(old)\ng(old, 1)\n"),
        (["save", "size"], "size = 0\nf(size)\ng(size, 1)\n"),
        (["size", "scratch that", "type b"], "size = 0\nf(b)\ng(b, 1)\n"),
        (["one cursor", "size"], "size = 0\nf(size)\ng(old, 1)\n"),
        (["cut that"], "size = 0\nf(old)\ng(old, 1)\n"),
    ],
)
async def test_speech_works_at_every_cursor(said, after):
    user = with_cursors("size = 0\nf(old)\ng(old, 1)\n", "old")
    await user.say(*said)
    assert user.text == after


async def test_select_every_makes_the_cursors():
    user = User("total = 1\nprint(total)‸\n")
    await user.say("select every total", "change to amount")
    assert user.text == "amount = 1\nprint(amount)\n"


async def test_too_many_cursors_are_refused_with_the_way_out():
    user = with_cursors("f(old)\n" * 101, "old")
    assert (await user.say("type b")).message == 'There are 101 cursors, and the limit is 100. Say "one cursor".'


@given(st.lists(st.sampled_from(["old", " + ", "\n", "f", "é"]), max_size=8))
def test_typing_at_every_cursor_is_the_same_as_replacing(pieces):
    async def talk():
        text = "x = old " + " ".join(pieces) + "\n"
        user = with_cursors(text, "old")
        await user.say("type q", "type z")
        assert user.text == text.replace("old", "qz")

    asyncio.run(talk())


@given(st.text("ab1._ =+(\né🎤", max_size=40), st.data())
def test_labels_lie_on_screen_and_never_overlap(text, data):
    start, end, cursor = (data.draw(st.integers(0, len(text))) for _ in range(3))
    visible = Span(*sorted((start, end)))
    spans = sorted(token_labels(document_from(text).selecting(cursor), visible).spans)
    edges = [visible.start, *(edge for span in spans for edge in span), visible.end]
    assert edges == sorted(edges)
