import codecs
import json
import re
import unicodedata

import numpy as np
import pytest
import soundfile

from sayso_recognizer.hmm import tying
from sayso_recognizer.hmm.storage import load_model
from sayso_server.cli import main
from tests.recognizer.hmm.chords import write_corpus

TRAIN = "train manifest.tsv --split train --lexicon lexicon.dict"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chords")
    truth = write_corpus(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        assert main(f"hmm {TRAIN} --out model".split()) == 0
    return folder, truth


@pytest.fixture
def hmm(corpus, monkeypatch, capsys):
    monkeypatch.chdir(corpus[0])

    def run(arguments, status=0):
        returned, printed = main(["hmm", *arguments.split()]), capsys.readouterr()
        assert returned == status, printed.err
        return printed

    return run


@pytest.fixture
def errors(hmm, corpus):
    def count(model, split="test"):
        (corpus[0] / "heard.tsv").write_text(hmm(f"decode {model} manifest.tsv --split {split}").out, "utf-8")
        return float(re.search(r"Word error rate: (.*)%", hmm("score manifest.tsv heard.tsv").out)[1])

    return count


def test_decode_prints_each_path_and_its_words_with_accents_kept_apart(hmm, corpus):
    expected = [f"{name}\t{' '.join(words)}" for name, (words, _) in corpus[1].items() if name.startswith("test")]
    assert hmm("decode model manifest.tsv --split test").out.splitlines() == expected


@pytest.mark.parametrize(
    "options", ["--features plp --dimensions 24", "--features lpc --dimensions 36", "--monophones --states 2"]
)
def test_other_recipes_learn_too(hmm, errors, options):
    assert "pass 1 of" in hmm(f"{TRAIN} --out other --mixtures 1 {options}").err
    assert errors("other") < 10


def test_questions_from_a_file_are_the_only_ones_asked(hmm, corpus, monkeypatch):
    # Chords do not colour their neighbours, so no split gains much.
    monkeypatch.setattr(tying, "_LEAST_GAIN", 1)
    monkeypatch.setattr(tying, "_LEAST_FRAMES", 10)
    (corpus[0] / "questions").write_text('Vowel: a ɛ и\nQS "L_Hiss" { s-* }\n', "utf-8")
    hmm(f"{TRAIN} --out asked --mixtures 1 --questions questions")
    forest = json.loads(np.load("asked")["header"].tobytes())["forest"]
    asked = set(re.findall(r"\['(left|right)', (\[.*?\])", str(forest)))
    assert asked
    assert asked <= {("left", "['a', 'ɛ', 'и']"), ("right", "['a', 'ɛ', 'и']"), ("left", "['s']")}


def test_align_finds_the_boundaries_and_its_labels_start_a_model(hmm, corpus, errors):
    folder, truth = corpus
    hmm("align model manifest.tsv --split train --out labels")
    rows = [line.split() for line in (folder / "labels/train/0.lab").read_text("utf-8").splitlines()]
    words, starts = truth["train/0.wav"]
    assert [row[3] for row in rows if len(row) == 4] == words
    assert [(row[2], int(row[0]) / 1e7) for row in rows if row[2] != "sil"] == [
        (unit, pytest.approx(start, abs=0.06)) for unit, start in starts
    ]
    assert "labels of 40 recordings" in hmm(f"{TRAIN} --out labelled --mixtures 1 --labels labels").err
    assert errors("labelled") == 0


@pytest.mark.parametrize("method", ["mllr", "map", "both"])
def test_adapting_removes_errors_in_another_voice(hmm, errors, method):
    hmm(f"adapt model manifest.tsv --split adapt --method {method} --out adapted")
    assert errors("adapted", "high") < errors("model", "high") / 2


def test_a_grammar_and_further_words_bound_what_is_heard(hmm, corpus):
    (corpus[0] / "more.dict").write_text("tam t a m\n")
    (corpus[0] / "grammar").write_text("$word = ta | tam;\n( mas < $word > )")
    printed = hmm("decode model manifest.tsv --split test --grammar grammar --lexicon more.dict").out
    assert re.fullmatch(r"(\S+\tmas( tam?)+\n){8}", printed)


def test_files_as_windows_and_macos_save_them_give_the_same_model(hmm, corpus):
    for name in "manifest.tsv", "lexicon.dict":
        text = (corpus[0] / name).read_text("utf-8").replace("\n", " \r\n\r\n")
        (corpus[0] / f"saved-{name}").write_bytes(codecs.BOM_UTF8 + unicodedata.normalize("NFD", text).encode())
    hmm("train saved-manifest.tsv --split train --lexicon saved-lexicon.dict --out saved")
    saved, clean = load_model(corpus[0] / "saved"), load_model(corpus[0] / "model")
    assert saved.lexicon == clean.lexicon
    assert np.allclose(saved.mixtures.means, clean.mixtures.means)


def test_a_missing_word_and_a_short_recording_are_named(hmm, corpus):
    manifest = (corpus[0] / "manifest.tsv").read_text("utf-8")
    soundfile.write("short.wav", np.zeros(800), 16_000)
    (corpus[0] / "odd.tsv").write_text(f"{manifest}short.wav\t1\tmas mas\ttrain\nshort.wav\t1\tmàs\tnew\n", "utf-8")
    assert "lacks “màs” (in short.wav)" in hmm("train odd.tsv --lexicon lexicon.dict --out odd", status=1).err
    warned = hmm("train odd.tsv --split train --lexicon lexicon.dict --mixtures 1 --out odd").err
    assert "short.wav is too short for its text" in warned


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("decode lexicon.dict manifest.tsv", "lexicon.dict is damaged, or is not a Sayso HMM"),
        ("decode model manifest.tsv --split tset", "It has: adapt, high, test, train"),
        ("decode model lexicon.dict", "It lacks: path"),
        ("decode model manifest.tsv --lexicon manifest.tsv", "units that the model was not trained with"),
        (f"{TRAIN} --out manifest.tsv", "would overwrite manifest.tsv"),
        (f"{TRAIN} --out other --labels nowhere", "holds labels for none"),
        ("score manifest.tsv lexicon.dict", "not among the chosen recordings"),
    ],
)
def test_mistakes_are_explained(hmm, arguments, cause):
    assert cause in hmm(arguments, status=1).err
