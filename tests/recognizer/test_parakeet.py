"""`transformers-output.npz` holds what `transformers` computes in float32 for the synthetic recording beside it."""

from pathlib import Path

import numpy as np
import pytest
from scipy.special import log_softmax

from sayso_recognizer.archive import Format
from sayso_recognizer.audio import RATE, read_audio
from sayso_recognizer.parakeet.adapter import load_adapter
from sayso_recognizer.parakeet.layout import GRAPH_FILE, PIECES_FILE
from sayso_recognizer.parakeet.model import TRUST, Parakeet
from sayso_recognizer.parakeet.normalising import POOLED_FRAMES, levelled, log_mels
from sayso_recognizer.parakeet.store import ensure_model

SPEECH = read_audio(Path(__file__).with_name("my-height-equals-seventy.opus"))
REFERENCE = np.load(Path(__file__).with_name("transformers-output.npz"))


@pytest.fixture(scope="module")
def model():
    return Parakeet(ensure_model())


def test_features_agree_with_transformers():
    features = log_mels(SPEECH)
    np.testing.assert_allclose(features, REFERENCE["features"][: len(features)], atol=0.02)


def test_the_graph_agrees_with_transformers(model):
    ours = log_softmax(model.run(log_mels(SPEECH))[1], axis=1)
    theirs = REFERENCE["log_probabilities"][: len(ours)].astype(float)
    divergence = (np.exp(theirs) * (theirs - ours)).sum(axis=1)
    # Eight bits can move a piece to the next frame, so most frames agree closely and the words exactly.
    assert np.median(divergence) < 0.002
    assert model.plain_words(-ours) == model.plain_words(-theirs)


@pytest.mark.parametrize("gain", [0.01, 1, 10])
def test_the_level_does_not_matter(model, gain):
    assert model.plain_words(model.costs(SPEECH * gain)) == ("my", "height", "equals", "seventy")


def test_no_audio_gives_finite_costs(model):
    assert np.isfinite(model.costs(np.zeros(0, np.float32))).all()


def test_too_much_audio_is_refused(model):
    with pytest.raises(ValueError, match="at most 30 s"):
        model.costs(np.zeros(31 * RATE, np.float32))


def test_a_damaged_model_is_named(tmp_path):
    for name in (GRAPH_FILE, PIECES_FILE):
        (tmp_path / name).write_text("nonsense")
    with pytest.raises(OSError, match="is damaged"):
        Parakeet(tmp_path)


def test_an_adapter_of_version_1_gets_the_model_that_it_was_fitted_to(model, tmp_path, monkeypatch):
    hidden, logits = model.run(log_mels(levelled(SPEECH)))
    no_change = {"weights": np.zeros((hidden.shape[1], logits.shape[1]), np.float32), "bias": np.zeros_like(logits[0])}
    Format("Sayso adapter for parakeet-ctc-0.6b", 1).write(tmp_path / "adapter", {}, no_change)
    monkeypatch.setattr(model, "adapter", load_adapter(tmp_path / "adapter"))
    np.testing.assert_allclose(model.costs(SPEECH), (logits.max(axis=1, keepdims=True) - logits) * TRUST, atol=1e-4)


def test_running_speech_counts_for_more_in_a_short_utterance():
    def shift(samples):
        return np.abs(log_mels(samples, POOLED_FRAMES) - log_mels(samples)).mean()

    assert shift(SPEECH) > 2 * shift(np.tile(SPEECH, 8)) > 0
