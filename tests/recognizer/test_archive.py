import os

import numpy as np
import pytest

from sayso_recognizer.archive import Format

TABLE = Format("table", 1)


def content(header, arrays):
    return header["title"], arrays["values"].tolist()


@pytest.fixture
def path(tmp_path):
    TABLE.write(tmp_path / "table", {"title": "é"}, {"values": np.arange(3)})
    return tmp_path / "table"


def test_a_write_that_dies_leaves_the_old_file(path, monkeypatch):
    def fail(descriptor):
        raise OSError("No space left")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space"):
        TABLE.write(path, {"title": "new"}, {"values": np.arange(9)})
    assert TABLE.read(path, content) == ("é", [0, 1, 2])
    assert list(path.parent.iterdir()) == [path]


def test_later_releases_open_it_and_earlier_ones_say_why_not(path):
    assert Format("table", 2).read(path, content) == ("é", [0, 1, 2])
    with pytest.raises(ValueError, match="needs a newer Sayso"):
        Format("table", 0).read(path, content)


def test_a_file_cut_short_anywhere_is_damaged(path):
    whole = path.read_bytes()
    for length in range(0, len(whole), 37):
        path.write_bytes(whole[:length])
        with pytest.raises(ValueError, match="is damaged"):
            TABLE.read(path, content)


def test_pickles_are_refused(path):
    TABLE.write(path, {"title": ""}, {"values": np.array([print], object)})
    with pytest.raises(ValueError, match="is damaged"):
        TABLE.read(path, content)
