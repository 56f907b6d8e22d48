import platform

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.core.actions import EditorCommand, Sleep
from sayso_translators.user_commands.loading import load
from sayso_translators.user_commands.steps import Pause, Resume, Say
from tests.translators.user_commands.own import problems_of, reader_of, reading_of, result_of, saved

RUNS = [
    ("greet = hello  there ' ' \"it\"\"s\" 'it''s';", "Greet.", "hellothere it\"sit's‸"),
    ("greet = a:b ::c '#' # a comment; with = signs:\n d;", "greet", "a:b::c#d‸"),
    ("nothing = ;", "nothing", "‸"),
    ("count 1..20 = $1;", "count twenty", "20‸"),
    ("count 1..20 = $1;", "count 1", "1‸"),
    ("count 1..20 = $1;", "count twenty one", None),
    ("go [very [much] far] now = x;", "go very far now", "x‸"),
    ("go [very [much] far] now = x;", "go much now", None),
    ("go [1..9] to [1..9] = $1/$2;", "go to two", "/2‸"),
    ("<n> := 1..9; go [<n>] by <n> = $1/$2;", "go by four", "/4‸"),
    ("pick <c> = $1; <c> := Red | 'dark blue' = navy | pale [Sea] green;", "pick red", "Red‸"),
    ("pick <c> = $1; <c> := Red | 'dark blue' = navy | pale [Sea] green;", "pick dark blue", "navy‸"),
    ("pick <c> = $1; <c> := Red | 'dark blue' = navy | pale [Sea] green;", "pick pale sea green", "pale Sea green‸"),
    ("<a> := x = 1; <b> := <a> | (y = 2); pick <b> = $1;", "pick y", "2‸"),
    ("row 1..5 (by 1..5 (a|b) = $2$1 | none) = $1 $2;", "row one by two b", "1b2‸"),
    ("price 1..9 = '\\$$1 \\n $';", "price two", "$2 \\n $‸"),
    ('remark <_anything> = {End} "  # $1";', "remark cap not yet comma sorry", "  # Not yet, sorry‸"),
    ("pair(a, b) := $a $b {Left};\nempty (list = pair('[', ']') | call = pair ('(', ')')) = $1;", "empty call", "(‸)"),
    ("first(a, b) := $a; go = first(x, Repeat(no, y));", "go", "x‸"),
    ("none() := x; one(a) := <$a>; go = none() one('') one(none());", "go", "x<><x>‸"),
    ("stars 0..9 = Repeat($1, *);", "stars three", "***‸"),
    ("go 1..9 = If(Eval($1 > 4), big, small) If(TRUE, !) If(yes, ?);", "go five", "big!‸"),
    ("go [1..9] = When($1, $1, none) When(,x);", "go", "none‸"),
    ("go 1..9 = Eval($1 * 2 % 5);", "go four", "3‸"),
    ("go (a = 07 | b = 7) = Eval($1 * 2);", "go a", "0707‸"),
    ("twice(n) := Eval($n * 2); go = twice(1 2);", "go", "24‸"),
    ("go 1..9 = EvalTemplate('%s * %i + str(%a %% 4)', $1, 02, $1);", "go five", "551‸"),
    ("go <_anything> = Eval($1 '.upper()');", "go quote plus one", '"PLUS ONE‸'),
    ("go = SendKeys('+a^b') SendSystemKeys({Left}, 5) Wait(100) x;", "go", "+a^x‸b"),
    ("go = {{} {Nothing} {Left_0} {x_3} {}};", "go", "{{Nothing}xxx}‸"),
    ("go = { Wait(0) Left};", "go", "{Left}‸"),
    ("a key = a; b key = b;", "a key b key", None),
    ("a key = a; b key = b; $set MaximumCommands 3;", "a key b key a key", "aba‸"),
    ("$set MaximumCommands 2; a key = a;", "a key a key a key", None),
    ("go 0..2 = $1; $set numbers 'nil, ace, deuce, trey';", "go deuce", "2‸"),
    ("go 0..2 = $1; $set numbers 'nil, ace, deuce, trey';", "go trey", None),
    ("press ('!' | page-up = p | 8 | F5) = $1;", "press exclamation mark", "!‸"),
    ("press ('!' | page-up = p | 8 | F5) = $1;", "press eight", "8‸"),
    ("press ('!' | page-up = p | 8 | F5) = $1;", "press f five", "F5‸"),
    ("include me = x;", "include me", "x‸"),
    ("go = café €;", "go", "café€‸"),
    ("ï»¿go = a\r\n  b;\r\n", "go", "ab‸"),
    (".java | .PY:\ngo = x;", "go", "x‸"),
    (".java: go = x;", "go", None),
    (".java: a = b; : go = x;", "go", "x‸"),
    ("main.py - visual # the editor\n| other:\ngo = x;", "go", "x‸"),
    ("main.py  - visual: go = x;", "go", None),
    ("'a=b' | main: go = x;", "go", "x‸"),
    ("go = everywhere; .py: go = here;", "go", "here‸"),
]
FAILS = [
    ("go = x Repeat(many, y);", "whole number"),
    ("go = Repeat(Wait(1), y);", "Wait has no value"),
    ("go = If(HeardWord(a), y);", "HeardWord has no value"),
    ("go = Repeat(999999999, Repeat(999999999,));", "repeats"),
    ("go = {Left_999999};", "limit"),
    ("go = Wait(99999999);", "waits longer"),
    ("go = Eval(1/0);", "ZeroDivisionError"),
    ("go = EvalTemplate('%s %s', a);", "more holes"),
    ("go = x {Alt+f};", "alt+f has no meaning"),
    ("go = {Ctrl+f} needle {Enter};", "not meant for the editor"),
    ("go = x ButtonClick();", "desktop"),
    ("f0(a) := $a $a;" + "".join(f"f{n + 1}(a) := f{n}(f{n}($a));" for n in range(40)) + "go = f40(x);", "too much"),
]
REFUSED = [
    ("a = b", "expected ';'"),
    ("a = b\nc = d;", "missing"),
    ("a b;", "expected '='"),
    (";", "expected a word"),
    ("= b;", "expected a word"),
    ("a = 'b;", "not closed"),
    ("a = else:;", "context cannot hold '='"),
    ("a = b, c;", "found ','"),
    ("a = (b);", "found '('"),
    ("a = 'f'(b);", "found '('"),
    ("[a] [b] = c;", "not optional"),
    ("a [[b]] = c;", "not optional"),
    ("a ([b] | c) = d;", "not optional"),
    ("a [b | c] = d;", "found '|'"),
    ("a [] = d;", "expected a word"),
    ("a (b | ) = c;", "empty"),
    ("a () = c;", "empty"),
    ("<a> := ;", "empty"),
    ("a (b (c | d) | e) = $1;", "must have actions"),
    ("<a> := x; <b> := y <a>;", "must have actions"),
    ("a <b> = c;", "not defined"),
    ("a <b-c> = d;", "no name for a list"),
    ("a := b;", "no name for a list"),
    ("<a> := b; <a> := c;", "already defined"),
    ("<_anything> := b;", "already defined"),
    ("<a> := x | <b>; <b> := (<a>);", "recursive"),
    ("a 1..2 = $2;", "out of range"),
    ("a 1..2 = $0;", "out of range"),
    ("a 1..2 (b = $1) = c;", "out of range"),
    ("f() := $1;", "out of range"),
    ("a = '$b';", "not an argument"),
    ("a = f(); f() := b;", "not defined before"),
    ("f() := f();", "not defined before"),
    ("a = repeat(1, b);", "not defined before"),
    ("f(a) := b; c = f();", "takes 1 argument"),
    ("f() := a; f() := b;", "already defined"),
    ("Eval(a) := b;", "already defined"),
    ("f(a,) := b;", "name of an argument"),
    ("f(a b) := c;", "expected ','"),
    ("f(1) := c;", "cannot be"),
    ("a.b() := c;", "cannot be"),
    ("a = If(b);", "at least 2"),
    ("a = HeardWord(1,2,3,4,5,6,7,8,9);", "at most 8"),
    ("include;", "name of a file"),
    ("include a b;", "expected ';'"),
    ("include missing.vch;", "no file"),
    ("include $SAYSO_NOT_SET;", "not set"),
    ("$set a;", "a value"),
    ("a " + "(" * 500 + "b" + ")" * 500 + " = c;", "deeper"),
]


@pytest.mark.parametrize(("source", "said", "after"), RUNS)
def test_runs(tmp_path, source, said, after):
    assert result_of(reader_of(saved(tmp_path, source)), said) == after


@pytest.mark.parametrize(("source", "cause"), FAILS)
def test_a_failure_names_the_file_and_the_cause(tmp_path, source, cause):
    failure = reading_of(reader_of(saved(tmp_path, source)), "go").failure
    assert "_any.vcl, line 1" in failure and cause in failure


@pytest.mark.parametrize(("source", "cause"), REFUSED)
def test_refuses_the_whole_file(tmp_path, source, cause):
    path = saved(tmp_path, "fine = x;\n" + source)
    line, message = problems_of(path)[0]
    assert cause in message and line == 2 + source.count("\n")
    assert not load(path).file.commands


def test_reports_each_wrong_statement(tmp_path):
    path = saved(tmp_path, "a = $1;\nfine = x;\n\nb =\n  f();")
    assert [line for line, _ in problems_of(path)] == [1, 5]


def test_the_desktop_disables_only_what_needs_it(tmp_path):
    source = "click() := ButtonClick();\none = click();\ntwo = Clipboard.Get();\nsay (no = MenuPick(x) | yes) = $1;"
    path = saved(tmp_path, source + "\nmenu = {Alt+f};")
    assert [line for line, _ in problems_of(path, errors=False)] == [2, 3, 4, 5]
    assert result_of(reader_of(path), "say yes") == "yes‸"
    assert "MenuPick" in result_of(reader_of(path), "say no")


def test_edits_after_an_action_wait_for_it(tmp_path):
    reader = reader_of(saved(tmp_path, "go = a {Ctrl+s} Wait(5) HeardWord(next, Tab) b GoToSleep();"))
    reading = reading_of(reader, "go")
    origin = reading.actions[-1].origin
    assert reading.document.text == "a"
    waiting = Resume(("b", Sleep()), origin)
    assert reading.actions == (EditorCommand("save"), Pause(5), Say(("next", "tab"), origin), waiting)


def test_includes_once_from_the_including_file(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_PARTS", "parts")
    saved(tmp_path, "include B.vch; include ..\\_any.vcl; .java:", "parts/a.vch")
    saved(tmp_path, "f() := x; go = f();", "parts/b.vch")
    reader = reader_of(saved(tmp_path, "include $SAYSO_PARTS\\a.vch; include 'parts/b.vch'; later = f();"))
    assert (result_of(reader, "go"), result_of(reader, "later")) == ("x‸", None)
    assert result_of(reader, "later", path="A.java") == "x‸"


def test_an_error_in_an_include_is_reported_there(tmp_path):
    part = saved(tmp_path, "\na = $1;", "part.vch")
    assert [problem.origin for problem in load(saved(tmp_path, "include part.vch;")).file.problems] == [(part, 2)]


@pytest.mark.parametrize(
    ("name", "applies"),
    [("Code", True), ("code_any", True), ("emacs", False), ("_a@elsewhere", False), ("_a@here", True)],
)
def test_the_name_limits_a_file(tmp_path, monkeypatch, name, applies):
    monkeypatch.setattr(platform, "node", lambda: "HERE.example")
    assert bool(result_of(reader_of(saved(tmp_path, "go = x;", name + ".vcl")), "go")) == applies


PIECES = [*"()[]|,;=:'\"#\n\\", *":= go <a> <_anything> 1..3 $1 $a f Repeat Eval {Left} $set include".split()]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12), min_size=10, max_size=10))
def test_any_source_is_read_or_refused_with_a_line(tmp_path, sources):
    for pieces in sources:
        source = " ".join(pieces)
        file = load(saved(tmp_path, source)).file
        assert all(1 <= problem.origin.line <= source.count("\n") + 1 for problem in file.problems)
        assert not (file.has_errors and file.commands)


@given(st.text(st.sampled_from("ab '\"$#;:=()[]|,é1")), st.sampled_from("'\""))
def test_quoted_text_is_typed_as_written(tmp_path, text, quote):
    written = text.replace(quote, quote * 2).replace("$", "\\$")
    assert result_of(reader_of(saved(tmp_path, f"go = {quote}{written}{quote};")), "go") == text + "‸"
