from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.core.actions import Copy
from sayso_translators.core.errors import CommandError
from sayso_translators.reading import Situation
from sayso_translators.speech.keys import MODIFIERS, NAMED_KEYS, Key, read_chords, read_keys
from sayso_translators.user_commands.command import Origin
from sayso_translators.user_commands.playing import play
from tests.marked import document_from, marked

EDITS = [
    ("ab‸c", "{Left_9}x{Right 9}y", "xabcy‸"),
    ("a\r\n‸b", "{Left}x{Del}{Enter}{Backspace}", "ax‸b"),
    ("‸ab‸c", "{Right}x", "abx‸c"),
    ("a‸bc", "{Shift+Right_2}{Shift+Left_3}", "‸a‸bc"),
    ("abc‸\n\nabcd", "{Down_2}", "abc\n\nabc‸d"),
    ("a‸b", "{Up}x{Down}y", "xaby‸"),
    ("    a‸b", "{Home}x{Home}{Home}y", "y‸    xab"),
    ("one two.three‸", "{Ctrl+Left_3}{Ctrl+Shift+Right}", "one ‸two‸.three"),
    ("one two‸", "{Ctrl+Backspace}", "one ‸"),
    ("a\nb‸\nc", "{Ctrl+Home}x{ExtEnd}y{Ctrl+End}z", "xay\nb\ncz‸"),
    ("‸", "if a:{Enter}b{Enter}{Backspace}c", "if a:\n    b\nc‸"),
    ("x:\n\ty‸\r\n", "{Enter}{Tab}z", "x:\n\ty\n\t\tz‸\r\n"),
    ("‸", "a = {{}{Enter}1{Enter}}", "a = {\n    1\n}‸"),
    ("‸", "f(){Left}{Enter}", "f(\n    ‸\n)"),
    ("‸a\nb\n‸c", "{Tab}", "‸    a\n    b\n‸c"),
    ("    a‸", "{Shift+Tab}", "a‸"),
    ("a\nb‸b\nc", "{Ctrl+Shift+K}", "a\n‸c"),
    ("  a‸b", "{Ctrl+Enter}c", "  ab\n  c‸"),
    ("a‸b", "{Ctrl+a}c", "c‸"),
    ("abc‸", "{shift_hold}{left_2}{shift_release}{left}", "a‸bc"),
    ("‸", "{Shift+a}{Shift+1}{NumKey5}{NumKey+}{Space_2}{__2}", "A!5+  __‸"),
]


def played(text, keys, **situation):
    return play(read_keys(keys), Origin(Path("_any.vcl"), 1), Situation(document_from(text), **situation))


@pytest.mark.parametrize(("before", "keys", "after"), EDITS)
def test_keys_edit_the_document(before, keys, after):
    assert marked(played(before, keys).document) == after


def test_cut_and_paste_use_the_clipboard():
    cut = played("a\nb‸\n", "{Ctrl+x}")
    assert (cut.document.text, cut.actions) == ("a\n", (Copy("b\n"),))
    assert marked(played("a‸", "{Ctrl+v}", clipboard="b").document) == "ab‸"


def test_nothing_is_typed_into_a_file_without_the_focus():
    with pytest.raises(CommandError, match="focus"):
        played("‸", "a", focus="terminal")


KEYS = st.builds(
    Key,
    st.sampled_from([*sorted(NAMED_KEYS), *"az0+_:{}/"]),
    st.frozensets(st.sampled_from(MODIFIERS)),
    st.integers(0, 99),
)


@given(st.lists(KEYS))
def test_both_notations_give_back_the_keys(keys):
    assert read_keys("".join(f"{{{key.chord}_{key.count}}}" for key in keys)) == keys
    assert read_chords(" ".join(f"{key.chord}:{key.count}" for key in keys)) == keys


MOVES = ["Left", "Right", "Up", "Down", "Home", "End", "Ctrl+Left", "Ctrl+Right", "PgDn"]
CHANGES = ["Del", "Backspace", "Enter", "Tab", "Shift+Tab", "Ctrl+Del", "Ctrl+Backspace", "Ctrl+Shift+k", "}"]


@given(
    st.lists(st.sampled_from(["a", " ", "\t", "\r\n", "😀"])),
    st.lists(st.sampled_from([*MOVES, *(f"Shift+{move}" for move in MOVES), *CHANGES])),
)
def test_no_keys_split_a_line_break_or_leave_the_text(pieces, chords):
    document = played("a\r\n‸" + "".join(pieces), "".join(f"{{{chord}}}" for chord in chords)).document
    start, end = document.selection
    assert 0 <= start <= end <= len(document.text)
    assert not {"\r", "\n"} & set(marked(document).replace("\r\n", ""))
