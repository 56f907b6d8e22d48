from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein
from scipy.signal import lfilter
from scipy.special import logsumexp
from scipy.stats import norm

from sayso_recognizer.hmm.cepstra import DIMENSIONS, KINDS, FrontEnd, _all_pole_cepstra
from sayso_recognizer.hmm.corpus import composed, read_lexicon, read_manifest
from sayso_recognizer.hmm.labels import format_labels, read_labels
from sayso_recognizer.hmm.mixtures import Mixtures, moments_of
from sayso_recognizer.hmm.scoring import scored
from sayso_recognizer.hmm.tying import Place, Question, clustered_questions, grow_forest, read_questions, tied_state
from sayso_recognizer.hmm.utterance import Segment
from tests.recognizer.hmm.chords import spoken

WORD = st.text(st.characters(categories=["Ll", "Lo"]), min_size=1, max_size=4).map(composed)
RUN = st.lists(WORD, min_size=1, max_size=3).map(tuple)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    def save(text, encoding="utf-8"):
        path = tmp_path_factory.getbasetemp() / "file"
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("dimensions", DIMENSIONS)
def test_features_ignore_the_level_and_survive_silence(kind, dimensions):
    samples, features = spoken(["mas"], np.random.default_rng(0))[0], FrontEnd(kind, dimensions).features
    assert features(samples).shape == (len(samples) // 160, dimensions)
    assert np.allclose(features(samples), features(samples / 64), atol=1e-3)
    assert np.isfinite(features(np.zeros(800, np.float32))).all()


def test_the_cepstrum_of_one_pole_is_its_power_series():
    spectrum = np.abs(np.fft.rfft(lfilter([1], [1, -0.8], np.eye(1, 512)[0]))) ** 2
    assert _all_pole_cepstra(spectrum[None], 16)[0] == pytest.approx([0.8**n / n for n in range(1, 13)])


def test_mixture_scores_are_log_densities():
    random = np.random.default_rng(0)
    means, variances, frames = random.normal(size=(3, 2)), random.uniform(0.5, 2, (3, 2)), random.normal(size=(5, 2))
    mixtures = Mixtures(np.array([0, 1, 1]), np.array([1, 0.3, 0.7]), means, variances)
    each = norm.logpdf(frames[:, None], means, np.sqrt(variances)).sum(axis=2) + np.log(mixtures.weights)
    expected = np.column_stack([each[:, 0], logsumexp(each[:, 1:], axis=1)])
    assert mixtures.scores(moments_of(frames.astype(np.float32))) == pytest.approx(expected, abs=1e-4)


def test_only_gaussians_with_enough_frames_are_split():
    split = Mixtures.single(np.zeros((2, 1)), np.ones((2, 1))).split(np.array([1000, 5]), most=2)
    assert (split.owners.tolist(), split.weights.tolist()) == ([0, 0, 1], [0.5, 0.5, 1])
    assert split.means.ravel().tolist() == [0.2, -0.2, 0]


def test_an_unseen_triphone_gets_the_state_of_its_class():
    def frames(mean):
        return 500 * np.array([1, mean, mean**2 + 1])

    moments = {Place(left, "a", "t", 0): frames(mean) for left, mean in [("m", 3), ("s", -3), ("t", -3)]}
    questions = [Question("left", frozenset("s")), Question("left", frozenset("mn"))]
    forest, pooled = grow_forest({"a": [0]}, moments, questions, np.ones(1))
    assert [tied_state(forest, Place(left, "a", "k", 0)) for left in "mnst"] == [0, 0, 1, 1]
    assert pooled[:, 0].tolist() == [500, 1000]


def test_clustering_finds_the_units_that_sound_alike():
    sounds = {unit: np.full((3, 2), mean) for unit, mean in {"m": 0, "s": 9, "n": 1, "z": 8}.items()}
    classes = {question.units for question in clustered_questions(sounds) if len(question.units) > 1}
    assert classes == {frozenset("mn"), frozenset("sz")}


def test_the_score_counts_each_kind_of_error():
    score = scored([("abcd", "axd"), ("ab", "abc"), ("ab", "ab"), ("ab", "ba")])
    assert astuple(score) == (7, 2, 1, 2, 4, 3)
    assert "Word error rate: 50.00%\nUtterance error rate: 75.00% (3 of 4)" in str(score)


@given(st.text("abc", max_size=8), st.text("abc", max_size=8))
def test_the_errors_are_the_edit_distance(said, heard):
    score = scored([(said, heard)])
    assert (score.errors, score.words) == (Levenshtein.distance(said, heard), len(said))
    assert score.hits + score.substitutions + score.insertions == len(heard)


@given(st.dictionaries(WORD, st.lists(RUN, min_size=1, max_size=2, unique=True), min_size=1), st.sampled_from(" \t"))
def test_a_lexicon_in_any_script_reads_back(saved, lexicon, gap):
    lines = [f"{word}{gap}{' '.join(units)}\r\n" for word, known in lexicon.items() for units in known]
    assert read_lexicon(saved("".join(lines), "utf-8-sig")) == lexicon


def test_cmudicts_numbering_and_comments(saved):
    lexicon = read_lexicon(saved(";;; notes\nread R IY D\nread(2) R EH D # past\n"))
    assert lexicon == {"read": [("R", "IY", "D"), ("R", "EH", "D")]}


@given(st.lists(st.tuples(WORD, RUN), min_size=1), st.sampled_from(["{}", '"{}"']))
def test_a_manifest_reads_back_with_or_without_quotes(saved, rows, cell):
    lines = [f"{cell.format(' '.join(words))}\t{name}\n" for name, words in rows]
    assert [(each.name, each.words) for each in read_manifest(saved("Text\tPath\n" + "".join(lines)))] == rows


def test_htks_output_symbols_are_no_units(saved):
    assert read_lexicon(saved("yes [YES] Y EH S\nend [] sil\n")) == {"yes": [("Y", "EH", "S")], "end": [("sil",)]}


def test_a_class_may_have_commas(saved):
    assert {question.units for question in read_questions(saved("Nasal: M, N\n"), {"M"})} == {frozenset("MN")}


def test_a_speaker_is_the_same_however_it_is_typed(saved):
    manifest = saved("path\ttext\tspeaker\na\tx\tZoë\nb\tx\tBo\nc\tx\tZOE\u0308\n")
    assert [(each.name, each.speaker) for each in read_manifest(manifest, speaker="Zoë")] == [
        ("a", "zoë"),
        ("c", "zoë"),
    ]


def test_a_split_is_the_same_however_it_is_typed(saved):
    manifest = saved("path\ttext\tsplit\na\tx\tTrain\nb\tx\ttest\nc\tx\ttrain.\n")
    assert [each.name for each in read_manifest(manifest, "train")] == ["a", "c"]


@given(st.lists(st.tuples(st.integers(0, 999), st.integers(1, 99), st.sampled_from(["a", "и", "sil"]))))
def test_labels_read_back(saved, rows):
    segments = [Segment(start, start + length, unit) for start, length, unit in rows]
    assert read_labels(saved(format_labels(segments)), {"a", "и"}) == segments


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_lexicon, "a AH\nb\n", "file:2: “b” has no pronunciation"),
        (read_lexicon, "é EY\n", "not UTF-8"),
        (read_manifest, "path\ttext\na.wav hello\n", "file:2: expected path, text"),
        (read_manifest, 'path\ttext\na.wav\t"hello\nb.wav\tthere\n', "quotation mark"),
        (read_lexicon, "yes,Y EH S\nno,N OW\n", "only spaces or tabs"),
        (read_lexicon, '"yes"\t"Y EH S"\n', "only spaces or tabs"),
        (lambda path: read_questions(path, {"M"}), "Nasal M N\n", "file:1: expected a class"),
        (lambda path: read_questions(path, {"M"}), "Nasal: m n\n", "units, which are M"),
        (lambda path: read_labels(path, {"a"}), "0 900000 b\n", "the unit “b”"),
        (lambda path: read_labels(path, {"a"}), "0.1 0.4 a\n", "units of 100 ns"),
        (lambda path: read_labels(path, {"a"}), "0 3200 a\n", "units of 100 ns"),
    ],
)
def test_faults_in_files_are_named(saved, read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(saved(text, "latin-1"))
