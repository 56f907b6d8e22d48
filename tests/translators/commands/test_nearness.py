"""What is on screen: the things that fit, labels, lines, and what is too far to edit."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.commands.pending import PATIENCE, awaited
from sayso_translators.core.actions import SelectAll
from sayso_translators.core.document import Span
from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from tests.marked import document_from
from tests.translators.commands.saying import TRANSLATOR, check, readings_of

LINE = "x = 1\n"
LABELS = [Span(0, 1), Span(4, 9), Span(12, 18)]


def lines(first, last):
    return Span((first - 1) * len(LINE), last * len(LINE) - 1)


def test_each_thing_that_fits_is_a_reading_and_the_nearest_is_first():
    readings = readings_of("select total", "total = 1\n\nf(total)\n\n‸g(total)\n")
    assert [reading.document.selection.start for reading in readings[:3]] == [23, 13, 0]


def test_each_place_of_a_change_is_a_reading():
    texts = [reading.document.text for reading in readings_of("change width to height", "‸height = f(width, width)\n")]
    assert texts[:2] == ["height = f(height, width)\n", "height = f(width, height)\n"]


def test_what_is_on_screen_comes_before_what_is_nearer():
    text = "total = 1\n\n‸" + LINE * 20 + "\ntotal = 2\n"
    reading = readings_of("select total", text, visible=Span(11, len(text) - 1))[0]
    assert reading.document.selection.start > 11


@given(st.integers(0, 90))
def test_a_thing_with_no_name_is_edited_only_on_screen(distance):
    reading = readings_of("delete comment", "# note\n" + LINE * distance + "‸y = 2\n")[0]
    assert reading.failure == ("There is no comment on screen." if distance >= 30 else "")


def test_a_thing_with_a_name_is_edited_anywhere():
    check("delete function old", "def old(): ...\n" + LINE * 90 + "‸", LINE * 90)


@pytest.mark.parametrize(("say", "line"), [("line eighty four", 284), ("line twelve", 12), ("line two eighty", 280)])
def test_a_line_on_screen_is_known_by_its_last_digits(say, line):
    document = readings_of(say, LINE * 279 + "‸" + LINE * 30, visible=lines(270, 300))[0].document
    assert document.line_number(document.cursor) + 1 == line


@pytest.mark.parametrize(
    ("say", "after"),
    [
        ("select label two", "a = ‸width‸ * height\n"),
        ("select label two to label three", "a = ‸width * height‸\n"),
        ("select labels two through three", "a = ‸width * height‸\n"),
        ("go to the end of label two", "a = width‸ * height\n"),
        ("swap label two and label three", "a = height * width\n"),
        ("change label two to label three", "a = height * height\n"),
        ("change label two to label three plus one", "a = height + 1 * height\n"),
        ("select label four", "The labels go from 1 to 3."),
    ],
)
def test_labels(say, after):
    check(say, "‸a = width * height\n", after, labels=LABELS)


def test_select_every_makes_a_cursor_at_each():
    reading = readings_of("select every total", "total = total + subtotal\n")[0]
    assert reading.actions == (SelectAll((Span(0, 5), Span(8, 13))),)


def test_a_command_cut_short_lapses_with_time_and_with_the_text():
    start = Situation(document_from("x = total\n", "python"))
    waiting = TRANSLATOR.translate(words_of("change total to"), start)[0].after(start)
    assert awaited(waiting) == ("change", "total", "to")
    assert not awaited(replace(waiting, seconds_since_last=PATIENCE + 1))
    assert not awaited(replace(waiting, document=document_from("y = total\n", "python")))
