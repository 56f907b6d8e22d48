"""A manifest, however a spreadsheet saves it."""

import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_recognizer.hmm.corpus import read_manifest

TEXTS = st.lists(st.text('aé,;"', min_size=1), min_size=1, max_size=3).map(tuple)


@given(
    st.lists(TEXTS, min_size=1, max_size=3),
    st.sampled_from("\t,;"),
    st.sampled_from(["utf-8", "utf-8-sig"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([[], [["Recordings, by path"], []]]),
)
def test_every_way_of_saving_gives_the_same_recordings(tmp_path_factory, texts, separator, encoding, quoting, title):
    path = tmp_path_factory.getbasetemp() / "manifest.csv"
    rows = [*title, ["Text", "Path"], *([" ".join(words), "takes\\a.wav"] for words in texts)]
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator, quoting=quoting).writerows(rows)
    assert [(each.path, each.words) for each in read_manifest(path)] == [
        (path.parent / "takes/a.wav", words) for words in texts
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("path\ttext\na.wav\tmás\n".encode("windows-1252"), "Save it as UTF-8"),
        ("path\ttext\na.wav\tone\n".encode("utf-16"), "CSV UTF-8"),
        (b"Title\npath,text\na.wav,one, two\n", "csv:3: expected path, text"),
        (b"path\ttext\ttext\na.wav\ta\tb\n", "two columns named text"),
        (b"path\ttext\na.wav\t\n", "nothing in its column text"),
    ],
)
def test_a_doubtful_manifest_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "manifest.csv").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        read_manifest(tmp_path / "manifest.csv")
