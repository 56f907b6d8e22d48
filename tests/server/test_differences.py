import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_server.lsp.positions import CODECS, Positions
from sayso_translators.core.differences import carried_over, edits_between
from sayso_translators.core.document import Edit, applied

texts = st.lists(st.sampled_from(["a", "bc", " ", "(", "\n", "\r\n", "\f", "é", "🎤", "\u2028"]), max_size=30).map(
    "".join
)


def splits_a_line_break(text, offset):
    return offset > 0 and text[offset - 1 : offset + 1] == "\r\n"


@given(texts, texts)
def test_edits_give_the_new_text_and_keep_line_breaks_whole(before, after):
    edits = edits_between(before, after)
    assert applied(before, edits) == after
    assert not any(splits_a_line_break(before, offset) for edit in edits for offset in edit[:2])


@pytest.mark.parametrize(
    ("before", "after", "edits"),
    [
        ("a = 1\nb = 2\nc = 3\n", "z = 1\nb = 2\nc = 4\n", [Edit(0, 1, "z"), Edit(16, 17, "4")]),
        ("x = 1\n", "x = 5\nx = 1\n", [Edit(0, 0, "x = 5\n")]),
        ("f(a, a)\n", "f(b, b)\n", [Edit(2, 3, "b"), Edit(5, 6, "b")]),
    ],
)
def test_edits_are_small(before, after, edits):
    assert edits_between(before, after) == edits


@given(texts, texts, st.data())
def test_a_change_carried_over_never_loses_what_was_typed(before, after, data):
    at = data.draw(st.integers(0, len(before)))
    current = before[:at] + "§" + before[at:]
    edits = carried_over(before, after, current)
    assert edits is None or "§" in applied(current, edits)


def test_a_change_that_is_already_made_is_not_made_twice():
    assert carried_over("a\nb\n", "a\nx\nb\n", "a\nx\nb\ntyped\n") == []


@given(texts, st.sampled_from(list(CODECS)))
def test_positions_convert_both_ways(text, encoding):
    positions = Positions(text, encoding)
    offsets = [offset for offset in range(len(text) + 1) if not splits_a_line_break(text, offset)]
    assert [positions.offset(positions.position(offset)) for offset in offsets] == offsets


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 7), ("utf-16", 4), ("utf-32", 3)])
def test_columns_count_the_clients_units(encoding, column):
    assert Positions("a\ré🎤\fx", encoding).position(5) == {"line": 1, "character": column}


def test_a_position_past_the_end_means_the_end():
    positions = Positions("ab\r\nc", "utf-16")
    assert positions.offset({"line": 0, "character": 99}) == 2
    assert positions.offset({"line": 9, "character": 0}) == 5
