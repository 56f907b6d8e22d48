"""Requests in data, Markdown, markup and files that have no grammar."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from sayso_translators.core.registry import language_or_text
from tests.translators.commands.saying import check, readings_of

GROUPS = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))
CASES = [pytest.param(*case, id=f"{group}.{name}") for group in GROUPS for name, case in GROUPS[group].items()]


@pytest.mark.parametrize(("language", "before", "say", "after"), CASES)
def test_case(language, before, say, after):
    check(say, before, after, language)
    reading = readings_of(say, before, language)[0]
    assert reading.is_sure or reading.failure


@pytest.mark.parametrize(("language", "before", "say", "after"), [case for case in CASES if "\n" in case.values[1]])
def test_case_with_windows_line_ends(language, before, say, after):
    check(say, before.replace("\n", "\r\n"), after.replace("\n", "\r\n"), language)


@pytest.mark.parametrize("language", ["json", "yaml", "toml", "css", "shellscript"])
@pytest.mark.parametrize(
    "remark", ["i think we should get some lunch", "no that is not what i meant", "did you see that"]
)
def test_talk_changes_nothing(language, remark):
    before = '{\n  "a": 1\n  ‸\n}' if language == "json" else "‸\n"
    assert not any(reading.is_sure and not reading.failure for reading in readings_of(remark, before, language))


@pytest.mark.parametrize(
    ("path", "id", "expected"),
    [
        ("a/Dockerfile.dev", "", "dockerfile"),
        ("tsconfig.json", "", "jsonc"),
        ("compose.yml", "dockercompose", "yaml"),
        ("Cargo.toml", "plaintext", "toml"),
        ("notes.txt", "", "plaintext"),
        ("LICENSE", "", "plaintext"),
        ("main.nim", "nim", "unknown"),
    ],
)
def test_the_kind_of_a_file(path, id, expected):
    assert language_or_text(path, id).id == expected


@pytest.mark.parametrize("language", ["json", "yaml", "toml", "markdown", "html", "css", "plaintext", "sql"])
@pytest.mark.parametrize(
    "say", ["add blue to the tags", "delete this", "sort this", "make it bold", "add a row a and b"]
)
def test_an_empty_file_is_no_fault(language, say):
    assert all(reading.document for reading in readings_of(say, "‸", language))


def test_an_empty_heading_is_no_fault():
    assert all(reading.document for reading in readings_of("make this one an h three", "## Usage\n\n‸## ", "markdown"))


def test_yaml_that_is_too_long_to_be_checked_takes_only_keystrokes():
    start = "host: a" + "\n" * 33_000
    assert "32,767 lines" in readings_of("make the port ninety", f"{start}user: b‸\nport: 80\n", "yaml")[0].failure
    check("backspace", f"{start}port: 80‸\n", f"{start}port: 8‸\n", "yaml")


def test_no_parser_of_data_or_markup_is_loaded_for_code():
    program = """import sys, sayso_translators.translator
from sayso_translators.core.registry import language_or_text
language_or_text("a.py"), language_or_text("a.go")
print(*sys.modules)"""
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {f"tree_sitter_{name}" for name in ("json", "yaml", "toml", "markdown", "html")} & set(loaded)
