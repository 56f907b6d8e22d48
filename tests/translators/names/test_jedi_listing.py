"""Jedi runs nothing of a workspace's packages, and survives its own cache."""

import importlib
import sys

import jedi
import pytest
from filelock import FileLock, Timeout
from parso.cache import parser_cache

from sayso_translators.languages.python import jedi_listing
from sayso_translators.languages.python.jedi_listing import listing


def names_in(module, folder):
    return {symbol.name for symbol in listing(module, (str(folder),))[2]}


def test_an_import_hook_of_saysos_environment_runs_nothing_from_the_workspace(tmp_path, monkeypatch):
    class LikeSetuptools:
        @staticmethod
        def find_spec(name, path=None, target=None):
            if name == "oldtools":
                importlib.import_module("newtools")

    (tmp_path / "newtools.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "vendor.py").write_text("from oldtools import *\ndef connect(): ...")
    monkeypatch.setattr(sys, "meta_path", [LikeSetuptools, *sys.meta_path])
    assert "connect" in names_in("vendor", tmp_path)
    assert not (tmp_path / "ran").exists()


def test_other_threads_could_import_as_usual_all_the_while(tmp_path, monkeypatch):
    seen = []

    class Watcher:
        @staticmethod
        def find_spec(name, path=None, target=None):
            seen.append(set(sys.path))

    (tmp_path / "space").mkdir()
    (tmp_path / "space/inner.py").write_text("import _lsprof\nfrom math import floor\ndef connect(): ...")
    monkeypatch.setattr(sys, "meta_path", [Watcher, *sys.meta_path])
    assert {"connect", "floor"} <= names_in("space.inner", tmp_path)
    assert seen
    assert all(folders >= set(sys.path) and str(tmp_path) not in folders for folders in seen)


def test_a_truncated_cache_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr(jedi.settings, "cache_directory", str(tmp_path / "cache"))
    (tmp_path / "vendor.py").write_text("def connect(): ...")
    assert "connect" in names_in("vendor", tmp_path)
    pickles = list(tmp_path.glob("cache/*/*.pkl"))
    assert pickles
    for path in pickles:
        path.write_bytes(path.read_bytes()[:50])
    parser_cache.clear()
    assert "connect" in names_in("vendor", tmp_path)


def test_another_window_cannot_use_the_cache_while_it_is_written(tmp_path, monkeypatch):
    def as_another_window(name, packages):
        FileLock(tmp_path / "cache.lock").acquire(blocking=False)

    monkeypatch.setattr(jedi.settings, "cache_directory", str(tmp_path / "cache"))
    monkeypatch.setattr(jedi_listing, "_listing", as_another_window)
    with pytest.raises(Timeout):
        listing("json", ())
