import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.deciding.probabilities import decided, with_probabilities
from sayso_translators.reading import Memory, Reading
from tests.marked import document_from
from tests.server.talking import User
from translators.fitting.traced import features_of, traced_weight

BODY = "def run(rows, row_count, total):\n    ‸\n"


def candidate(cost, text="a", **fields):
    return Reading(("a",), cost, document_from(text), Memory(), **fields)


@given(st.lists(st.tuples(st.floats(-50, 500), st.sampled_from("abc")), min_size=1))
def test_probabilities_add_up_to_one(costs):
    ranked = with_probabilities([candidate(cost, text) for cost, text in costs])
    assert sum(reading.probability for reading in ranked) == pytest.approx(1)
    assert len(ranked) == len({text for _, text in costs})


def test_a_clear_winner_is_sure_and_a_close_one_is_not():
    assert decided([candidate(0), candidate(5, "b")])[0].is_sure
    assert not decided([candidate(0), candidate(0.1, "b")])[0].is_sure


def test_destruction_needs_more():
    assert decided([candidate(0), candidate(0.8, "b")])[0].is_sure
    assert not decided([candidate(0, destructive=True), candidate(0.8, "b")])[0].is_sure


def test_talk_gives_nothing_and_a_request_that_is_not_understood_says_so():
    assert decided([candidate(1), candidate(0, stands_for="talk")]) == []
    assert "request" in decided([candidate(9), candidate(0, stands_for="unknown_request")])[0].failure


@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(-3, 3))))
def test_a_sum_tells_its_features(terms):
    total = sum((traced_weight(name, 2) * count + 1 for name, count in terms), 0)
    counts = {name: sum(count for other, count in terms if other == name) for name in "abc"}
    assert features_of(total + total - total) == {name: count for name, count in counts.items() if count}


@pytest.mark.parametrize("cut", range(1, 7))
async def test_a_pause_anywhere_gives_the_same_line_in_one_undo_step(cut):
    user, words = User(BODY), "total equals row count plus len rows".split()
    await user.say(" ".join(words[:cut]), " ".join(words[cut:]))
    assert user.text == BODY.replace("‸", "total = row_count + len(rows)")
    await user.say("scratch that")
    assert user.marked == BODY


@pytest.mark.parametrize(
    "said",
    [
        "total equals | row count | plus | len rows",
        "set total | to the | row count plus the | length of rows",
        "total | equals row | count plus len | rows",
    ],
)
async def test_several_pauses_give_the_same_line(said):
    user = User(BODY)
    await user.say(*said.split(" | "))
    assert user.text == BODY.replace("‸", "total = row_count + len(rows)")


async def test_a_pause_counts_from_the_last_words_although_they_had_no_effect():
    user = User(BODY)
    await user.say("total equals row count")
    user.seconds += 300
    assert (await user.say("as long as")).outcome in ("ignored", "failed")
    user.seconds += 2
    await user.say("total is less than ten")
    assert "while total < 10:" in user.text


@pytest.mark.parametrize("said", [["return total"], ["return", "total"]], ids=" | ".join)
async def test_later_words_do_not_carry_out_a_command_that_was_only_proposed(said):
    user = User(BODY.replace("‸", "total = 3‸"))
    await user.mumble("delete line")
    await user.say(*said)
    assert user.text == BODY.replace("‸", "total = 3\n    return total")


async def test_the_rest_of_a_name_is_no_command():
    user = User("MESSAGE_TYPE_NUMBER = 1\n‸")
    await user.say("kind equals message", "type number")
    assert user.text == "MESSAGE_TYPE_NUMBER = 1\nkind = MESSAGE_TYPE_NUMBER\n"


async def test_two_statements_stay_two():
    user = User(BODY)
    await user.say("total equals row count", "return total")
    assert user.text == BODY.replace("‸", "total = row_count\n    return total")
