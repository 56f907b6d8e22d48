import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.speech.numbers import digits_of, ordinal, spoken_digits
from sayso_translators.speech.pronunciation import homophones, pronunciations
from sayso_translators.speech.spelling import parts_of, spoken_forms, styled
from sayso_translators.speech.words import words_of


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Count equals count plus 25.", "count equals count plus 25"),
        ("Self.editor = 1,000, um, or -2.5!", "self dot editor equals 1000 or minus 2.5"),
        ("User’s cafe\u0301", "user's café"),
    ],
)
def test_another_recogniser_s_text(text, words):
    assert words_of(text) == tuple(words.split())


@pytest.mark.parametrize(
    ("words", "digits"),
    [
        ("four thousand two hundred and six", "4206"),
        ("twenty oh nine", "2009"),
        ("two forty", "240"),
        ("a hundred", "100"),
        ("nineteen hundred", "1900"),
        ("5 thousand", "5000"),
        ("one million five", "1000005"),
        ("one and two", None),
        ("a", None),
    ],
)
def test_numbers(words, digits):
    assert digits_of(words.split()) == digits


@given(st.text("0123456789", min_size=1, max_size=18))
def test_digits_survive_being_said(digits):
    assert digits_of(spoken_digits(digits)) == digits


def test_ordinals():
    assert [ordinal(word) for word in ("third", "twentieth", "21st", "three")] == [3, 20, 21, None]


def test_sounds():
    assert {"too", "two"} <= set(homophones("to"))
    assert pronunciations("blick") == (("B", "L", "IH", "K"),)
    assert pronunciations("xml") == pronunciations("xml")[:1] == (("EH", "K", "S", "EH", "M", "EH", "L"),)


@given(st.lists(st.from_regex("[a-z]{2,6}", fullmatch=True), min_size=1, max_size=4), st.data())
def test_a_styled_name_splits_into_its_parts(parts, data):
    assert parts_of(styled(parts, data.draw(st.sampled_from(["snake", "camel", "pascal", "caps"])))) == tuple(parts)


def test_ways_to_say_a_name():
    assert spoken_forms("msg_cnt") == [tuple("msgcnt"), ("message", "count")]
    assert spoken_forms("sha256")[0] == ("sha", "two", "fifty", "six")
