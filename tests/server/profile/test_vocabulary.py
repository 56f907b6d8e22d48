import json

import pytest

from sayso_server.cli import main
from sayso_server.profile import Profile
from sayso_server.profile.store import Voice
from sayso_server.profile.vocabulary import lessons, stored_names
from sayso_server.settings import Settings


@pytest.fixture
def say(profile, tmp_path, capsys):
    """Each call is a new process, as far as names go."""

    def run(*phrases):
        (tmp_path / "code.py").write_text("")
        main(["say", str(tmp_path / "code.py"), *phrases])
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("understood", "meant", "learned"),
    [
        ("print colonel", "print kernel", {"kernel": [("colonel",)]}),
        ("import numb pie", "import n u m p y", {"numpy": [("numb", "pie")]}),
        ("print pie", "print papa yankee", {"py": [("pie",)]}),
        ("print for", "print fore", {"fore": []}),
        ("print left", "print margin", {}),
        ("print fore", "print for", {}),
        ("print total", "print total plus tax", {}),
    ],
)
def test_only_a_mishearing_teaches_and_never_takes_over_a_keyword(understood, meant, learned):
    assert dict(lessons(tuple(understood.split()), tuple(meant.split()), {"print", "for"}.__contains__)) == learned


def test_a_new_symbol_lasts_until_the_profile_is_deleted(say, profile):
    untaught = say("print zorble frotz").out
    say("new symbol pascal case zorble frotz")
    assert say("print zorble frotz").out.strip() == "print(ZorbleFrotz)"
    assert main(["calibrate", "--delete"]) == 0
    assert not profile.folder.exists()
    assert say("print zorble frotz").out.endswith(untaught)


def test_a_correction_is_needed_only_once_and_stores_no_utterance(say, profile):
    say("print cube cuttle", "correct cube cuttle to kubectl")
    assert say("print cube cuttle").out.strip() == "print(kubectl)"
    assert json.loads(profile.vocabulary_file.read_text()) == {"version": 1, "names": {"kubectl": ["cube cuttle"]}}


def test_replay_neither_reads_nor_writes_the_profile(say, profile, tmp_path, capsys):
    say("new symbol pascal case zorble frotz")
    case = {"language": "python", "text": "", "say": ["new symbol quux", "print zorble frotz"]}
    (tmp_path / "cases").write_text(json.dumps(case))
    main(["replay", str(tmp_path / "cases")])
    assert "ZorbleFrotz" not in json.loads(capsys.readouterr().out)["text"]
    assert stored_names(profile) == {"ZorbleFrotz": []}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"version": 1, "na', "damaged"),
        ('{"version": 2}', "newer Sayso"),
        ('{"version": "1"}', "without quotes"),
        ('{"version": 1}', "lacks 'names'"),
        ('{"version": 1, "names": {"kubectl": "cube control"}}', "needs a list"),
    ],
)
def test_a_vocabulary_that_cannot_be_read_is_reported_and_left_alone(say, profile, content, cause):
    profile.folder.mkdir()
    profile.vocabulary_file.write_text(content)
    printed = say("new symbol pascal case zorble frotz", "print zorble frotz")
    assert cause in printed.err
    assert printed.out.strip() == "print(ZorbleFrotz)"
    assert profile.vocabulary_file.read_text() == content


def test_a_form_that_was_typed_in_is_read_as_speech(profile):
    profile.folder.mkdir()
    profile.vocabulary_file.write_text('{"version": 1, "names": {"kubectl": ["Cube Control.", " "]}}', "utf-8-sig")
    assert stored_names(profile) == {"kubectl": [("cube", "control")]}


def test_calibration_replaces_defaults_but_not_the_users_choices(profile):
    profile.save_voice(Voice(pause_ms=900, most_gain_db=12))
    assert Profile().applied(Settings(pause_ms=250)) == Settings(pause_ms=250, most_gain_db=12)
    assert Profile().applied(Settings()).pause_ms == 900


def test_deleting_spares_other_files_in_the_folder(profile):
    profile.save_voice(Voice())
    (profile.folder / "notes.txt").write_text("mine")
    assert profile.delete()
    assert [path.name for path in profile.folder.iterdir()] == ["notes.txt"]
