"""`transformers-output.npz` holds what `transformers` computes in float32 for the synthetic recording beside it."""

from pathlib import Path

import numpy as np
import pytest
from scipy.special import log_softmax

from sayso_recognizer.audio import RATE, read_audio
from sayso_recognizer.parakeet.layout import GRAPH_FILE, PIECES_FILE
from sayso_recognizer.parakeet.model import Parakeet
from sayso_recognizer.parakeet.normalising import log_mels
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
