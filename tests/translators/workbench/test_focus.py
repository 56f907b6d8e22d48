import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.commands.parsing import grammar
from sayso_translators.core.actions import Correct, EditorCommand, Redo, Rename, Undo
from sayso_translators.speech.keys import Key
from sayso_translators.user_commands.steps import NativeCommand
from sayso_translators.workbench.actions import (
    ALONE,
    Erase,
    Filter,
    PressInControl,
    RealKeys,
    RunTests,
    TypeInTerminal,
    WriteMessage,
)
from sayso_translators.workbench.controls import LISTED, TAKING_TEXT
from tests.translators.commands.saying import check, readings_of

TEXT = "myHeight = 1\nprint(myHeight)‸\n"


@pytest.mark.parametrize(
    ("focus", "say", "actions"),
    [
        ("editor", "terminal git status", [TypeInTerminal("git status")]),
        ("editor", "press control shift p", [NativeCommand("workbench.action.showCommands")]),
        ("editor", "press control alt f five", [RealKeys((Key("f5", frozenset({"ctrl", "alt"})),))]),
        ("editor", "commit message add tax", [WriteMessage(("add", "tax"), replaces=True)]),
        ("editor", "go to line; run this test", [RunTests("cursor")]),
        ("terminal", "git status", [TypeInTerminal("git status")]),
        ("terminal", "type print total", [TypeInTerminal("print total")]),
        ("terminal", "press up three times", [PressInControl("up", 3)]),
        ("terminal", "press q", [PressInControl("q")]),
        ("terminal", "scratch that", [Erase()]),
        ("terminal", "delete line", [Erase(everything=True)]),
        ("terminal", "run it", [ALONE["run", "it"]]),
        ("terminal", "rerun failed", [RunTests("failed")]),
        ("terminal", "go to line one", [EditorCommand("focus-editor")]),
        ("commit", "add import os", [WriteMessage(("add", "import", "os"))]),
        ("commit", "open file handles leak", [WriteMessage(("open", "file", "handles", "leak"))]),
        ("commit", "stage all", [EditorCommand("stage-all")]),
        ("search", "my height", [Filter("search", "myHeight")]),
        ("palette", "toggle word wrap", [Filter("palette", "toggle word wrap")]),
        ("files", "test cart dot pie", [Filter("files", "testcart.py")]),
        ("files", "down two", [PressInControl("down", 2)]),
        ("picker", "blue", [RealKeys(("blue",))]),
    ],
)
def test_words_go_to_the_control_that_has_the_focus(focus, say, actions):
    reading = readings_of(say, TEXT, focus=focus)[0]
    assert (reading.failure, list(reading.actions)) == ("", actions)


@pytest.mark.parametrize(
    "say", ["press enter", "press control m", "press shift enter", "please run it", "run it twice"]
)
def test_nothing_but_run_it_submits_a_line(say):
    assert all(reading.failure for reading in readings_of(say, TEXT, focus="terminal"))


@pytest.mark.parametrize(
    ("say", "before", "after"),
    [
        ("press down two times", "‸a\nb\nc\n", "a\nb\n‸c\n"),
        ("press shift end", "‸ab\n", "‸ab‸\n"),
        ("terminal width equals eighty", "‸", "terminal_width = 80\n"),
        ("terminal dot clear", "terminal = 1\n‸", "terminal = 1\nterminal.clear()\n"),
        ("commit message equals none", "‸", "commit_message = None\n"),
        ("press count equals one", "‸", "press_count = 1\n"),
    ],
)
def test_in_the_editor_keys_move_and_names_stay_code(say, before, after):
    check(say, before, after)


WORDS = st.sampled_from(sorted(grammar().words | {"x", "equals", "one", "backspace", "control", "z", "then"}))
PHRASES = st.sampled_from(["delete line", "x equals one", "redo", "rename to y", "format file", "start prose hello"])


@given(st.sampled_from(sorted(LISTED | TAKING_TEXT | {"other"})), st.lists(WORDS | PHRASES, min_size=1, max_size=4))
def test_no_words_change_the_file_from_another_control(focus, words):
    for reading in readings_of(" ".join(words), TEXT, focus=focus):
        assert reading.document is None or reading.document.text == TEXT.replace("‸", "")
        assert not any(isinstance(action, Undo | Redo | Correct | Rename) for action in reading.actions)
        assert EditorCommand("format") not in reading.actions
