import codecs
import json
import os
import subprocess
import sys

import pytest

from sayso_server.cli import main


@pytest.fixture
def sayso(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


def test_say_prints_the_file_and_leaves_it_alone(sayso, tmp_path):
    (tmp_path / "a.py").write_text("myHeight = 0\nb = 1\n")
    assert sayso("say", "a.py", "--at", "1:13", "my height equals seventy") == (
        0,
        "myHeight = 0\nmyHeight = 70\nb = 1\n",
        "",
    )
    assert (tmp_path / "a.py").read_text() == "myHeight = 0\nb = 1\n"


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.py", codecs.BOM_UTF8 + "café = 1\r\n".encode(), codecs.BOM_UTF8 + "café = 1\r\ncafé = 2\r\n".encode()),
        ("a.py", b"# coding: latin-1\ncaf\xe9 = 1\n", b"# coding: latin-1\ncaf\xe9 = 1\ncaf\xe9 = 2\n"),
        ("A.java", codecs.BOM_UTF8 + "int café;\r\n".encode(), codecs.BOM_UTF8 + "int café;\r\ncafé = 2;\r\n".encode()),
    ],
)
def test_write_keeps_encoding_line_ends_mode_and_links(sayso, tmp_path, name, before, after):
    file, link = tmp_path / name, tmp_path / f"link-{name}"
    file.write_bytes(before)
    file.chmod(0o750)
    link.symlink_to(file)
    assert sayso("say", link, "cafe equals two", "--write") == (0, "", "")
    assert file.read_bytes().rstrip() == after.rstrip()
    assert (file.stat().st_mode & 0o777, link.is_symlink(), len(list(tmp_path.iterdir()))) == (0o750, True, 2)


@pytest.mark.parametrize(
    ("name", "content", "arguments", "cause"),
    [
        ("a.py", None, ["x equals one"], "No such file"),
        ("a.py", b"a = 1\n", [], "either phrases or --audio"),
        ("a.py", b"a = 1\n", ["--at", "9:1", "x equals one"], "ends on line 2"),
        ("a.py", b"a = 1\n", ["--at", "0", "x equals one"], "LINE:COLUMN"),
        ("a.py", b"a = 1\n", ["--audio", "a.py"], "a.py"),
        ("a.py", b"a = 1\n", ["--audio", "missing.wav"], "missing.wav"),
        ("a.py", b"a = 1\n", ["x equals one", "delete line forty"], "delete line forty"),
        ("a.py", b"caf\xe9 = 1\n", ["x equals one"], "not UTF-8"),
        ("A.java", "int a;".encode("utf-16"), ["x equals one"], "not UTF-8"),
    ],
)
def test_a_fault_is_one_sentence_and_changes_nothing(sayso, tmp_path, name, content, arguments, cause):
    if content:
        (tmp_path / name).write_bytes(content)
    status, _, complaint = sayso("say", name, *arguments, "--write")
    assert (status, complaint.count("\n")) == (1, 1)
    assert cause in complaint
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [content] * bool(content)


def test_write_puts_all_of_the_text_on_disk_before_it_replaces_the_file(sayso, tmp_path, monkeypatch):
    (tmp_path / "a.py").write_text("a = 1\n")
    sizes = []
    monkeypatch.setattr("os.fsync", lambda handle: sizes.append(os.fstat(handle).st_size))
    sayso("say", "a.py", "x equals one", "--write")
    assert sizes[-1] == (tmp_path / "a.py").stat().st_size > 0


def test_write_respects_a_read_only_file(sayso, tmp_path):
    (tmp_path / "a.py").write_text("a = 1\n")
    (tmp_path / "a.py").chmod(0o444)
    assert sayso("say", "a.py", "x equals one", "--write") == (1, "", "sayso: a.py is read-only.\n")


def replay(sayso, tmp_path, *lines):
    text = "\r\n".join(line if isinstance(line, str) else json.dumps(line, ensure_ascii=False) for line in lines)
    (tmp_path / "cases.jsonl").write_text(text + "\r\n\r\n", "utf-8-sig", newline="")
    status, output, complaints = sayso("replay", "cases.jsonl")
    return status, [json.loads(line) for line in output.splitlines()], complaints


def test_each_replayed_case_starts_afresh(sayso, tmp_path):
    case = {"language": "python", "text": 'a = "\u2028"', "selection": [7, 7]}
    first = case | {"id": 1, "say": ["new symbol camel case my height", "x equals one", "undo", "go to sleep"]}
    second = case | {"id": 2, "say": ["redo", "my height equals one"]}
    status, results, _ = replay(sayso, tmp_path, first, second)
    assert status == 0
    assert [(result["id"], result["text"].strip(), result["heard"]) for result in results] == [
        (1, case["text"], first["say"]),
        (2, case["text"] + "\nmy_height = 1", second["say"]),
    ]
    assert results[0]["effects"] >= 2


def test_replay_knows_the_names_of_the_workspace(sayso, tmp_path):
    (tmp_path / "shapes.py").write_text("def polygonArea(): ...\n")
    case = {"language": "python", "text": "import shapes\n", "say": ["call shapes dot polygon area"]}
    _, [result], _ = replay(sayso, tmp_path, case | {"root": str(tmp_path), "path": str(tmp_path / "new.py")})
    assert result["text"].strip() == "import shapes\nshapes.polygonArea()"


def test_replay_finds_code_in_another_file_and_returns_its_own(sayso, tmp_path):
    (tmp_path / "ship.py").write_text("speed = rope * knots\n")
    (tmp_path / "notes.md").write_text("rope * knots\n")
    said = ["find code rope times knots in project", "delete line", "find code rope times knots in project"]
    case = {"language": "python", "text": "a = 1\n", "say": said, "root": str(tmp_path), "path": "main.py"}
    _, [result], _ = replay(sayso, tmp_path, case)
    assert (result["text"], result["messages"]) == ("a = 1\n", ['Nothing in the project matches "rope times knots".'])
    assert (tmp_path / "ship.py").read_text() == "speed = rope * knots\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{not json", "line 1"),
        ("[]", "JSON object"),
        ({"language": "python", "text": "", "say": "x"}, '"say" must be a list'),
        ({"language": "python", "text": "", "say": [], "selection": [0, 9]}, '"selection"'),
    ],
)
def test_a_bad_case_is_named_and_the_others_still_run(sayso, tmp_path, line, cause):
    good = {"language": "python", "text": "", "say": ["x equals one"]}
    status, results, complaints = replay(sayso, tmp_path, line, good)
    assert (status, "error" in results[0], results[1]["text"].strip()) == (1, True, "x = 1")
    assert cause in complaints


def test_typed_use_never_imports_the_recogniser(tmp_path):
    (tmp_path / "a.py").write_text("")
    command = [sys.executable, "-X", "importtime", "-m", "sayso_server", "say", tmp_path / "a.py", "x equals one"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "x = 1"
    assert "sayso_recognizer" not in done.stderr
