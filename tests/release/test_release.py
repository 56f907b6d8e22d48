"""What users made with version 0.1.0 still works. That version wrote `data/`, which must never be made again."""

import lzma
import shutil
from pathlib import Path

import numpy as np
import pytest

from sayso_recognizer.parakeet.adapter import load_adapter
from sayso_server.cli import main
from sayso_translators.checking import faults_in, verdicts
from sayso_translators.core import registry
from tests.recognizer.hmm.chords import write_corpus
from tests.server.profile.voices import record

DATA = Path(__file__).with_name("data")


@pytest.fixture
def say(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("SAYSO_PROFILE", str(shutil.copytree(DATA / "profile", tmp_path / "profile")))

    def say(text, *arguments):
        (tmp_path / "a.py").write_text(text)
        assert main(["say", str(tmp_path / "a.py"), *map(str, arguments)]) == 0
        return capsys.readouterr().out.splitlines()[-1]

    return say


def test_the_profile_hears_its_synthetic_voice(say, tmp_path):
    recording = record("count equals price plus index", "de+f3", tmp_path / "said.wav")
    assert say("total = price = count = index = 0\n", "--audio", recording) == "count = price + index"


def test_the_profile_knows_its_taught_names(say):
    assert say("", "tool equals cube cuttle") == "tool = kubectl"


def test_an_adapter_is_read_whole(tmp_path):
    (tmp_path / "adapter.npz").write_bytes(lzma.decompress((DATA / "adapter.npz.xz").read_bytes()))
    adapter = load_adapter(tmp_path / "adapter.npz")
    assert np.array_equal(adapter.weights, np.eye(1024, 1025))
    assert np.array_equal(adapter.bias, np.arange(1025))


def test_an_hmm_decodes(tmp_path, capsys):
    truth = write_corpus(tmp_path)
    assert main(["hmm", "decode", str(DATA / "chords.model"), str(tmp_path / "manifest.tsv"), "--split", "test"]) == 0
    expected = [f"{name}\t{' '.join(words)}" for name, (words, _) in truth.items() if name.startswith("test")]
    assert capsys.readouterr().out.splitlines() == expected


@pytest.mark.parametrize(
    ("name", "phrase", "result"),
    [
        ("commands.toml", "log info all done", 'logger.info("all done")'),
        ("_any.vcl", "ruler three", "------"),
        ("_fruit.py", "order some lemons", "500"),
    ],
)
def test_a_command_file_works(say, name, phrase, result):
    assert say("", "--commands", DATA / "commands" / name, phrase) == result


@pytest.mark.parametrize("name", ["cool", "scheme", "titanium"])
def test_a_plug_in_passes_its_cases(name):
    language = registry.language_in(DATA / "languages" / name)
    assert list(faults_in(language)) == []
    assert [verdict for verdict in verdicts(language) if verdict.result in ("missing", "failed")] == []
