from itertools import chain, repeat

import numpy as np
import pytest

from sayso_recognizer.audio import RATE, read_audio
from sayso_server.capture.microphone import Audio, Fault, Ready
from sayso_server.cli import main
from sayso_server.profile import takes
from sayso_translators.speech.pronunciation import pronunciations
from tests.server.profile.voices import record, record_all

FOREIGN = "de+f3"
"""Reads English by the rules of German, which the standard recogniser cannot follow."""
WORDS = "total price count index".split()
READ = [
    f"{one} {sign} {other}" for sign in ("equals", "plus", "times") for one in WORDS for other in WORDS if one != other
]
UNREAD = "count equals price plus index"


def played(path):
    pcm = (read_audio(path) * 32767).astype("<i2").tobytes()
    return [Audio(pcm[start : start + 1024], 0.5) for start in range(0, len(pcm), 1024)]


@pytest.fixture(scope="module")
def recordings(tmp_path_factory):
    return record_all(READ, FOREIGN, tmp_path_factory.mktemp("read"))


@pytest.fixture
def dictate(tmp_path, capsys):
    def run(*options):
        file = tmp_path / "code.py"
        file.write_text("total = price = count = index = 0\n")
        capsys.readouterr()
        main(["say", str(file), "--audio", str(record(UNREAD, FOREIGN, tmp_path / "unread.wav")), *options])
        return capsys.readouterr().out.splitlines()[1:]

    return run


def test_calibration_is_kept_when_it_helps_and_not_replaced_by_its_equal(recordings, profile, dictate, capsys):
    calibrate = ["calibrate", "--recordings", str(recordings[0].parent), "--method", "hmm"]
    assert main(calibrate) == 0
    assert "Sayso now uses an HMM" in capsys.readouterr().out
    assert dictate() == ["count = price + index"]
    written = profile.hmm_file.stat().st_mtime_ns
    assert main(calibrate) == 0
    assert "Nothing was clearly better" in capsys.readouterr().out
    assert (profile.voice().recognizer, profile.hmm_file.stat().st_mtime_ns) == ("hmm", written)
    assert {path.name for path in profile.folder.iterdir()} == {"voice.json", "hmm.npz"}


def test_a_model_trained_on_one_voice_dictates_code(recordings, profile, dictate, tmp_path):
    rows = [f"{path}\t{text}\n" for path, text in zip(recordings, READ, strict=True)]
    (tmp_path / "manifest.tsv").write_text("path\ttext\n" + "".join(rows))
    assert main(["hmm", "train", str(tmp_path / "manifest.tsv"), "--out", str(tmp_path / "model")]) == 0
    assert dictate("--hmm-model", str(tmp_path / "model")) == ["count = price + index"]


def test_too_few_phrases_change_nothing(profile, tmp_path, capsys):
    record_all(READ[:2], FOREIGN, tmp_path / "few")
    assert main(["calibrate", "--recordings", str(tmp_path / "few")]) == 1
    assert "needs 20 different phrases and has 2" in capsys.readouterr().err
    assert not profile.voice_file.exists()


def test_reading_aloud_waits_out_a_hesitation_repeats_a_stumble_and_ends_in_silence(recordings, tmp_path):
    pause, hush = [None] * 2, [None] * 9
    whole = "total equals price plus count times index plus total times price"
    start, rest = (played(record(text, "en", tmp_path / "part.wav")) for text in ("total", whole[6:]))
    events = chain([Ready("desk")], played(recordings[0]), pause, start, hush, start, pause, rest, pause, repeat(None))
    shown = []
    read = takes.read_aloud([READ[0], whole, "never read"], events, shown.append)
    assert [" ".join(take.words) for take in read] == [READ[0], whole]
    assert sum("Once more" in line for line in shown) == 1
    assert max(end - begin for begin, end in read[1].speech.lulls) > 0.8 * RATE


def test_a_missing_microphone_is_named():
    with pytest.raises(OSError, match="unplugged"):
        takes.read_aloud(READ, iter([None, Fault("It is unplugged.")]), print)


def test_the_phrases_hold_every_sound_of_english_several_times():
    phones = [phone for phrase in takes.phrases() for word in phrase.split() for phone in pronunciations(word)[0]]
    names, counts = np.unique(phones, return_counts=True)
    assert len(names) == 39
    assert counts.min() >= 3
