import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.reading import Situation
from sayso_translators.user_commands.loading import load
from sayso_translators.user_commands.steps import NativeCommand
from tests.marked import document_from
from tests.translators.user_commands.own import problems_of, reader_of, reading_of, result_of, saved

HEAD = """version = 1
[lists]
level = ["debug", "INFO"]
color = { red = "#f00", "(dark | deep) blue" = 8 }
[[command]]
"""


def file_with(folder, command):
    return saved(folder, HEAD + command.replace(" ; ", "\n"), "own.toml")


@pytest.mark.parametrize(
    ("command", "said", "after"),
    [
        ("phrase = '(sign | mark) [it] off' ; text = 'Me'", "mark off", "Me‸"),
        ("phrase = ['sign off', 'good bye'] ; text = 'Me'", "Good bye, please.", "Me‸"),
        ("phrase = 'write up' ; text = 'Me'", "right up", "Me‸"),
        ("phrase = 'Base64 it' ; text = 'x'", "base sixty four it", "x‸"),
        ("phrase = 'base sixty four' ; text = 'x'", "base 64", "x‸"),
        ("phrase = 'log <level> <text>' ; text = '<level>: <text> <b>'", "log info all done", "INFO: all done <b>‸"),
        ("phrase = 'mix <color> <b:color>' ; text = '<b> <color>'", "mix red deep blue", "8 #f00‸"),
        ("phrase = 'port <number>' ; text = '<number>'", "port eighty eighty", "8080‸"),
        ("phrase = 'pad <n:1..9> | <n:1..9> wide' ; text = '<n>'", "four wide", "4‸"),
        ("phrase = 'pad <n:1..9>' ; text = '<n>'", "pad ten", None),
        ("phrase = 'pad [<n:1..9>]' ; defaults = {n = 2} ; repeat = '<n>' ; text = '-'", "pad", "--‸"),
        ("phrase = 'get <text>' ; text = 'get<text:pascal> <text:caps>'", "get user id", "getUserId USER_ID‸"),
        ("phrase = 'go' ; text = '{Left}$1' ; keys = 'left:2'", "go", "{Left}‸$1"),
        ("phrase = 'go' ; steps = [{text = 'ac'}, {keys = 'left'}, {text = 'b'}]", "go", "ab‸c"),
        ("phrase = 'note <text>' ; template = '<text> ${1:who}'", "note dollar sign foo", "$foo ‸who‸"),
        ("phrase = 'go' ; text = 'x' ; languages = 'java'", "go", None),
        ("phrase = 'go' ; text = 'x' ; languages = ['java', 'python'] ; paths = '*.py'", "go", "x‸"),
        ("phrase = 'go' ; text = 'x' ; paths = 'tests/'", "go", None),
    ],
)
def test_runs(tmp_path, command, said, after):
    assert result_of(reader_of(file_with(tmp_path, command)), said) == after


def test_later_lines_follow_the_file(tmp_path):
    reader = reader_of(file_with(tmp_path, 'phrase = "go" ; text = "a\\n\\nb"'))
    assert result_of(reader, "go", "if x:\r\n  ‸") == "if x:\r\n  a\r\n\r\n  b‸"


def test_dictation_stays_text_in_the_arguments_of_a_command(tmp_path):
    command = "phrase = 'seek <text>' ; editor = 'search' ; arguments = [{query = '<text>'}, 2]"
    [action] = reading_of(reader_of(file_with(tmp_path, command)), "seek backslash quote").actions
    assert action == NativeCommand("search", ({"query": '\\"'}, 2))


@pytest.mark.parametrize(
    ("command", "line", "cause"),
    [
        ("text = 'x'", 5, "no 'phrase'"),
        ("phrase = 'go'", 5, "does nothing"),
        ("phrase = 'go' ; txet = 'x'", 7, "did you mean 'text'"),
        ("text = 'x' ; phrase = 'go (on'", 7, "missing"),
        ("phrase = '[go]' ; text = 'x'", 6, "no words"),
        ("phrase = 'go <nowhere>' ; text = 'x'", 6, "'nowhere' is not"),
        ("phrase = 'go <n:9..1>' ; text = 'x'", 6, "holds no number"),
        ("phrase = 'go <number> <number>' ; text = 'x'", 6, "twice"),
        ("phrase = 'go <text>' ; text = '<text:shout>'", 7, "no style"),
        ("phrase = 'go' ; text = 3", 7, "must be text"),
        ("phrase = 'go' ; keys = 'ctrl+banana'", 7, "not a key"),
        ("phrase = 'go' ; steps = ['x']", 7, "is a table"),
        ("phrase = 'go' ; text = 'x' ; defaults = {n = 1}", 8, "no <n>"),
    ],
)
def test_a_wrong_command_is_reported_and_the_next_works(tmp_path, command, line, cause):
    path = file_with(tmp_path, command + "\n[[command]] ; phrase = 'fine' ; text = 'y'")
    [(found_line, message)] = problems_of(path)
    assert found_line == line and cause in message
    assert [command.phrase for command in load(path).file.commands] == [("fine",)]


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("[[command]]", 1, "version = 1"),
        ("\nversion = 2", 2, "reads version 1"),
        ("version = 1\n\na = 'b", 3, "not valid TOML"),
        ("version = 1\n[command]", 2, "[[command]]"),
        ("version = 1\n[lists]\na = ['b']\nc = []", 4, "empty"),
        ("version = 1\n[vocabulary]\nnp.array = 'num array'", 3, "quotes"),
        ("version = 1\na = " + "[" * 5000, 1, "too deeply"),
    ],
)
def test_refuses(tmp_path, source, line, cause):
    [(found_line, message)] = problems_of(saved(tmp_path, source, "own.toml"))
    assert found_line == line and cause in message


def test_reads_a_file_from_notepad(tmp_path):
    source = "\ufeff" + (HEAD + 'phrase = "go"\ntext = """é\nb"""').replace("\n", "\r\n")
    assert result_of(reader_of(saved(tmp_path, source, "own.toml")), "go") == "é\nb‸"


def test_the_recogniser_is_given_what_can_be_said_here(tmp_path):
    commands = "phrase = 'paint [it] <color> by <number> steps' ; text = 'x' ; [[command]] ; phrase = 'only java'"
    reader = reader_of(file_with(tmp_path, commands + " ; text = 'x' ; languages = 'java'"))
    phrases = reader.phrases(Situation(document_from("", "python", "a.py")))
    assert {("paint", "it", "deep", "blue", "by"), ("steps",)} <= set(phrases)
    assert ("only", "java") not in phrases
    assert reader.phrases(Situation(document_from("x", "python", "b.py"))) is phrases
    assert ("only", "java") in reader.phrases(Situation(document_from("", "java")))


def test_many_commands_may_begin_alike(tmp_path):
    source = "".join(f"(go | move{n}) item {n} = {n};" for n in range(300))
    assert result_of(reader_of(saved(tmp_path, source)), "go item 299") == "299‸"


PHRASES = st.recursive(
    st.sampled_from(["red", "lamp", "stone"]).map(lambda word: (word, word)),
    lambda inner: st.one_of(
        st.tuples(inner, inner).map(lambda two: (f"{two[0][0]} {two[1][0]}", f"{two[0][1]} {two[1][1]}")),
        st.tuples(inner, inner, st.booleans()).map(lambda two: (f"({two[0][0]} | {two[1][0]})", two[two[2]][1])),
        st.tuples(inner, st.booleans()).map(lambda one: (f"[{one[0][0]}]", one[0][1] * one[1])),
    ),
    max_leaves=8,
)


@given(PHRASES)
def test_a_phrase_matches_what_it_describes(tmp_path, example):
    reader = reader_of(file_with(tmp_path, f"phrase = 'go {example[0]}' ; text = 'x'"))
    assert result_of(reader, f"go {example[1]}") == "x‸"
    assert result_of(reader, f"go {example[1]} window") is None


VALUES = st.sampled_from([1, True, 1.5, "", "go <text>", "<(", "!", "\\", [], ["a"], [1], [[]]])
KEYS = "phrase text template keys say editor arguments repeat steps defaults languages paths".split()


@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=3))
def test_any_command_is_read_or_reported(tmp_path, table):
    lines = [f"{key} = {json.dumps(value)}" for key, value in ({"phrase": "go", "text": "x"} | table).items()]
    file = load(file_with(tmp_path, "\n".join(lines))).file
    assert bool(file.commands) != file.has_errors
