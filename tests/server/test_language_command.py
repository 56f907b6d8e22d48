import re
import shlex
from pathlib import Path

from sayso_server.cli import main

GUIDE = (Path(__file__).parents[2] / "docs/adding-a-language.md").read_text("utf-8")


def test_the_guide(tmp_path, monkeypatch, capsys):
    """Runs each command of "A first plug-in" and makes each addition, in order."""
    monkeypatch.chdir(tmp_path)
    section = GUIDE.partition("## A first plug-in")[2].partition("\n## ")[0]
    blocks = re.findall(r"(?:Add to `(.*?)`:\n\n)?```\w+\n((?s:.*?))```", section)
    assert len(blocks) == 4
    for file, block in blocks:
        if file:
            Path(file).write_text(Path(file).read_text("utf-8") + "\n" + block, "utf-8")
        for command, output in re.findall(r"^\$ sayso (.*)\n([^$]*)", block, re.MULTILINE):
            assert main(shlex.split(command)) == 0
            assert capsys.readouterr().out == output


def test_a_failing_case_fails_the_check(tmp_path, capsys):
    main(["language", "new", "toy", "--in", str(tmp_path)])
    (tmp_path / "toy/commands.toml").write_text('"x equals one" = ["", "x := 1\\n"]')
    assert main(["language", "check", str(tmp_path / "toy")]) == 1
    assert "failed: \"x equals one\". It gave 'x = 1\\n'." in capsys.readouterr().out


def test_nothing_is_overwritten(tmp_path, capsys):
    (tmp_path / "toy").mkdir()
    assert main(["language", "new", "toy", "--in", str(tmp_path)]) == 1
    assert "File exists" in capsys.readouterr().err
    assert not list((tmp_path / "toy").iterdir())
