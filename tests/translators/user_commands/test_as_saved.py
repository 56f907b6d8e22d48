"""Command files as people write and save them."""

import sys

import pytest

from sayso_translators.core.actions import EditorCommand
from tests.translators.user_commands.own import problems_of, reader_of, reading_of, result_of, saved


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-8", "utf-8-sig"])
def test_vocola_is_read_in_either_encoding(tmp_path, encoding):
    (path := tmp_path / "_any.vcl").write_text("sign\xa0off = Zoë;", encoding)
    assert result_of(reader_of(path), "sign off") == "Zoë‸"


def test_a_no_break_space_in_toml_is_named(tmp_path):
    (path := tmp_path / "own.toml").write_text("version =\xa01\n", "utf-8")
    assert "no-break space" in problems_of(path)[0][1]


def test_vocola_in_utf_16_is_refused_by_name(tmp_path):
    (path := tmp_path / "_any.vcl").write_text("sign off = Zoë;", "utf-16")
    assert problems_of(path) == [(1, "_any.vcl must be saved as Windows-1252 or UTF-8")]


def test_a_mistaken_chord_is_reported_and_never_typed(tmp_path):
    path = saved(tmp_path, "fold all = {Ctrl+k+0};")
    assert "'{Ctrl+k+0}' is not a key" in problems_of(path, errors=False)[0][1]
    assert "is not a key" in result_of(reader_of(path), "fold all")


def test_the_keys_that_go_to_a_line_do_so(tmp_path):
    path = saved(tmp_path, "line 1..99 = {Ctrl+g} Wait(50) $1 {Enter} {End};")
    assert problems_of(path, errors=False) == []
    assert result_of(reader_of(path), "line two", "‸a\nb\nc\n") == "a\nb‸\nc\n"


def test_keys_for_a_box_are_reported_whatever_is_said_and_give_way(tmp_path):
    path = saved(tmp_path, "seek <_anything> = {Ctrl+f} $1 {Enter};\nsay <_anything> = $1;")
    assert [line for line, _ in problems_of(path, errors=False)] == [1]
    assert reading_of(reader_of(path), "seek it").cost > 0 > reading_of(reader_of(path), "say it").cost


def test_command_is_ctrl_on_macos(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    reader = reader_of(saved(tmp_path, "keep it = {Cmd+s};"))
    assert reading_of(reader, "keep it").actions == (EditorCommand("save"),)
