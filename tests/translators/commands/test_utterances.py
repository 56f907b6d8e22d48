"""Chains, the contest between commands and code, and what is left to the server."""

import pytest

from sayso_translators.core import actions
from sayso_translators.core.actions import EditorCommand
from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from tests.translators.commands.saying import TRANSLATOR, check, readings_of

FUNCTION = 'def scale(size):\n    """Doc."""\n    return size\n'

CHAINS = [
    ("go to line two delete line go to line one delete line", "a\nb\nc\n", "c\n"),
    ("delete line two and then duplicate line one", "a\nb\n", "a\na\n"),
    ("go to end of line one y equals two", "x = 1\nz = 3\n", "x = 1\ny = 2\nz = 3\n"),
    ("end of line plus one", "‸x = 1\n", "x = 1 + 1\n"),
    ("y equals two go to line one", "x = 1\n‸", "‸x = 1\ny = 2\n"),
    ("y equals two then delete line one", "x = 1\n‸", "y = 2\n"),
    ("x equals one newline y equals two", "", "x = 1\ny = 2\n"),
    ("add parameter left add parameter right", "def f():\n    pass\n", "def f(left, right):\n    pass\n"),
    ("select second argument then change to zero", "f(a, b)", "f(a, 0)"),
    ("change a to one go to line two", "x = a\ny\n", "x = 1\n‸y\n"),
    ("go to function scale add parameter offset", FUNCTION, FUNCTION.replace("(size)", "(size, offset)")),
]

CODE = [
    ("copy of rows", "from copy import copy\nrows = []\n‸", "copy(rows)"),
    ("rows equals copy of rows", "from copy import copy\nrows = []\n‸", "rows = copy(rows)"),
    ("type of rows", "rows = []\n‸", "type(rows)"),
    ("delete rows sub zero", "rows = []\nprint(rows[0])\n‸", "del rows[0]"),
    ("continue", "while x:\n    y\n    ‸", "    continue"),
    ("if ready then continue", "ready = 1\nwhile x:\n    ‸", "        continue"),
    ("next line equals one", "a\n‸", "next_line = 1"),
    ("end of line equals five", "end_of_line = 0\n‸", "end_of_line = 5"),
    ("return next line", "def f(next_line):\n    ‸", "    return next_line"),
    ("next line", "next_line = 1\nx = ‸", "x = next_line"),
    ("left", "left = 1\nx = ‸", "x = left"),
    ("forward", "forward = 1\nx = ‸", "x = forward"),
    ("delete widget", "def delete_widget(): ...\n‸", "delete_widget()"),
    ("add item of rows", "def add_item(x): ...\nrows = []\n‸", "add_item(rows)"),
    ("call select line", "def select_line(): ...\n‸", "select_line()"),
    ("x equals select line of one", "def select_line(n): ...\n‸", "x = select_line(1)"),
    ("parser dot add argument of name", "parser = name = 0\n‸", "parser.add_argument(name)"),
    ("comment equals one", "comment = 0\n‸", "comment = 1"),
    ("comment line three is wrong", "a\nb\nc\n‸", "# line three is wrong"),
    ("comment function is slow", "def f(): x\n‸", "# function is slow"),
    ("comment then go to line one", "a\n‸", "# then go to line one"),
    ("print string go to line one", "a\n‸", 'print("go to line one")'),
    ("print string could not delete line", "a\n‸", 'print("could not delete line")'),
    ("add print string could not delete line", "a\n‸", 'print("could not delete line")'),
    ("all caps max size equals one", "a\n‸", "MAX_SIZE = 1"),
    ("open of path", "path = ''\n‸", "open(path)"),
    ("save equals true", "a\n‸", "save = True"),
    ("insert save", "save = 1\nx = ‸", "x = save"),
    ("show symbols; symbol two", "alpha = 1\nbeta = 2\nx = ‸", "x = beta"),
]

ACTIONS = [
    ("save", EditorCommand("save")),
    ("Save the file, please.", EditorCommand("save")),
    ("next tab", EditorCommand("next-tab")),
    ("tab three", EditorCommand("tab", 3)),
    ("scroll down three times", EditorCommand("scroll-down", 3)),
    ("go to definition", EditorCommand("definition")),
    ("find references", EditorCommand("references")),
    ("go back", EditorCommand("back")),
    ("next error", EditorCommand("next-error")),
    ("format file", EditorCommand("format")),
    ("start debugging", EditorCommand("debug-start")),
    ("step over", EditorCommand("step-over")),
    ("editor command toggle word wrap", actions.PaletteCommand(("toggle", "word", "wrap"))),
    ("break at line to", actions.Breakpoint(1)),
    ("break at function scale", actions.Breakpoint(2)),
    ("remove breakpoint", actions.Breakpoint(0, "remove")),
    ("undo three times", actions.Undo(3)),
    ("scratch that", actions.Undo()),
    ("choose to", actions.Choose(2)),
    ("correct that", actions.ShowAlternatives()),
    ("delete line; correct that delete line two", actions.Correct(words_of("delete line two"))),
    ("go to sleep", actions.Sleep()),
    ("new symbol frob count", actions.LearnName("frob_count")),
    ("find code rocket in project", actions.FindInProject(("rocket",))),
    ("x equals left plus one; correct left to right", actions.Correct(words_of("x equals right plus one"))),
    ("x equals size plus two; correct to to three", actions.Correct(words_of("x equals size plus three"))),
    ("cash equals one; spell that c a c h e", actions.Correct(words_of("c a c h e equals one"))),
]


@pytest.mark.parametrize(("say", "before", "after"), CHAINS)
def test_chain(say, before, after):
    check(say, before, after)


@pytest.mark.parametrize(("say", "before", "line"), CODE)
def test_code_that_sounds_like_a_command(say, before, line):
    document = readings_of(say, before)[0].document
    assert document.text.rstrip().split("\n")[-1] == line
    assert document.text.startswith(before[: before.rindex("\n")])


@pytest.mark.parametrize(("say", "action"), ACTIONS)
def test_action(say, action):
    reading = readings_of(say, FUNCTION)[0]
    assert reading.actions == (action,)
    assert not reading.may_act_early


def test_a_chain_that_fails_changes_nothing_and_names_the_part():
    reading = readings_of("delete line go to line nine delete line", "a\nb\n")[0]
    assert reading.failure == 'Nothing was changed, because of "go to line nine". There is no line 9.'
    assert reading.document.text == "a\nb\n"


def test_words_after_an_action_wait_for_it():
    reading = readings_of("delete line save file then go to line nine", "a\nb\n")[0]
    assert (reading.document.text, reading.actions) == ("b\n", (EditorCommand("save"),))
    assert reading.rest == words_of("go to line nine")


def test_code_then_save():
    reading = readings_of("x equals one and save")[0]
    assert (reading.document.text.strip(), reading.actions) == ("x = 1", (EditorCommand("save"),))


def test_the_loser_is_an_alternative():
    command, code, *_ = readings_of("continue", "while x:\n    y\n    ‸", paused=True)
    assert command.actions == (EditorCommand("debug-continue"),)
    assert code.document.text.split()[-1] == "continue"


def test_command_forces_a_command():
    check("command next line", "next_line = 1\nx = ‸\ny\n", "next_line = 1\nx = \n‸y\n")


def test_inspect():
    assert readings_of("inspect total", "total = 1\n", paused=True)[0].actions == (actions.Inspect("total"),)
    assert "paused" in readings_of("inspect total", "total = 1\n")[0].failure


@pytest.mark.parametrize(
    ("say", "path"),
    [
        ("open file main", "/p/main.py"),
        ("open file main dot java", "/p/src/Main.java"),
        ("open file http client dot pie", "/p/net/http_client.py"),
        ("open file tests slash utils", "/p/tests/utils.py"),
        ("open file net utils", "/p/net/utils.py"),
    ],
)
def test_files_by_spoken_name(say, path):
    files = ["/p/main.py", "/p/src/Main.java", "/p/net/http_client.py", "/p/net/utils.py", "/p/tests/utils.py"]
    assert readings_of(say, files=files)[0].actions == (actions.OpenFile(path),)


def test_prose_mode_takes_commands_as_words():
    reading = readings_of("comment first; start prose; delete line one; end prose", "‸")[0]
    assert reading.document.text == "# first delete line one\n"
    assert not reading.memory.prose
    assert readings_of("start prose; scratch that")[0].actions == (actions.Undo(),)


def test_asleep_only_wake_up_counts():
    assert readings_of("delete line", "a\n", asleep=True) == readings_of("i wake up early", asleep=True) == []
    assert readings_of("wake up", asleep=True)[0].actions == (actions.Wake(),)


def test_type_declares_a_type_only_where_a_statement_can_begin_so():
    check("type info equals string", "‸", "type Info = string;\n", "typescript")
    check("type info equals string", "‸", "info=string")


def test_an_unknown_function_gives_way_to_a_class_that_sounds_the_same():
    check("list of string names", "void f() {\n  ‸\n}", "void f() {\n  List<String> names;\n}", "java")


def test_the_rest_of_a_phrase_is_no_less_sure_for_being_poor_code_by_itself():
    at_once = readings_of("five two five five five", "value = ‸")[0]
    after_pause = readings_of("five; two five five five", "value = ‸")[0]
    assert after_pause.document.text == at_once.document.text and after_pause.is_sure


def test_what_is_said_at_a_decorator_goes_into_its_function():
    before = 'class A:\n    """An A."""\n\n    @cache‸\n    @other(1)\n    def size(self):\n        pass\n'
    after = before.replace("‸", "").replace("pass", '"""In bytes"""\n        return 1')
    check("docstring in bytes; return one", before, after)
    check("return one", before, before.replace("‸", "").replace("pass", "return 1"))


def test_a_loop_never_borrows_a_librarys_type_variables():
    before = "import java.util.*;\nclass A {\n  void f(Map m) {\n    ‸\n  }\n}\n"
    assert "for (var entry : " in readings_of("for each entry in m dot entry set", before, "java")[0].document.text


def test_a_version_in_a_string_is_all_digits():
    check("v equals string sixteen dot eighteen dot one", "‸", 'v = "16.18.1"\n')


def test_another_control_with_the_focus_is_never_an_edit():
    for say in ("delete word", "x equals one"):
        assert "focus" in readings_of(say, "a\n", focus="terminal")[0].failure
    assert readings_of("focus editor", focus="terminal")[0].actions == (EditorCommand("focus-editor"),)


def test_without_a_file():
    assert TRANSLATOR.translate(("delete", "line"), Situation(None))[0].failure == "No file is open."
    assert TRANSLATOR.translate(("next", "tab"), Situation(None))[0].actions


def test_a_deletion_waits_for_its_number():
    waiting = [not readings_of(say, "a\n" * 50)[0].may_act_early for say in ("delete line", "delete line forty")]
    assert all(waiting)
    assert readings_of("delete line forty two", "a\n" * 50)[0].may_act_early


def test_how_do_i_say_this_can_be_said_back():
    before = "rows = size = 0\n"
    (spoken,) = readings_of("how do i say this", before + "size = rows[0] + 1‸\n")[0].actions[0].lines
    check(spoken, before + "‸", before + "size = rows[0] + 1\n")


def test_a_bare_underscore_is_a_name():
    check("for underscore in range ten", "‸", "for _ in range(10):\n    pass\n")
