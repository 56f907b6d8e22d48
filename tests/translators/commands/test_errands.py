"""Everyday wording for the editor, the tests, git and the debugger."""

import pytest

from sayso_translators.core.actions import Breakpoint, EditorCommand, Inspect
from sayso_translators.workbench.actions import Filter, RunTests
from tests.translators.commands.saying import readings_of

TEXT = "sub_total = 1\n‸print(sub_total)\n"


@pytest.mark.parametrize(
    ("say", "action"),
    [
        ("let's save everything", EditorCommand("save-all")),
        ("save and close", EditorCommand("save-and-close")),
        ("switch to the second tab", EditorCommand("tab", 2)),
        ("scroll down a bit", EditorCommand("scroll-down")),
        ("who uses this", EditorCommand("references")),
        ("take me to the next error", EditorCommand("next-error")),
        ("search the codebase for sub total", Filter("search", "sub_total")),
        ("bring up the terminal", EditorCommand("focus-terminal")),
        ("stop the tests", EditorCommand("interrupt")),
        ("could you run the failing test again", RunTests("failed")),
        ("run all the tests in this file", RunTests("file")),
        ("let's see if the tests still pass", RunTests("all")),
        ("why did it fail", EditorCommand("show-error")),
        ("show me the diff", EditorCommand("show-changes")),
        ("stage all my changes", EditorCommand("stage-all")),
        ("put a breakpoint on line one", Breakpoint(0)),
        ("fire up the debugger", EditorCommand("debug-start")),
    ],
)
def test_errand(say, action):
    assert readings_of(say, TEXT)[0].actions == (action,)


@pytest.mark.parametrize(
    ("say", "action"),
    [("keep going", EditorCommand("debug-continue")), ("what's the value of sub total", Inspect("sub_total"))],
)
def test_some_words_are_for_the_debugger_only_while_it_is_paused(say, action):
    assert readings_of(say, TEXT, paused=True)[0].actions == (action,)
    assert all(action not in reading.actions for reading in readings_of(say, TEXT))
