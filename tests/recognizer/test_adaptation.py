import numpy as np

from sayso_recognizer.parakeet.adaptation import Encoded, fit_adapter
from sayso_recognizer.parakeet.adapter import load_adapter, save_adapter

PIECES = ["▁a", "▁b", "c", "▁ac", ""]
BLANK = 4


def misheard(words, random):
    """The encoder tells "a" from "b", but the output layer writes "b" for both."""
    columns = [column for word in words for column in (PIECES.index(f"▁{word}"), BLANK)]
    hidden = np.eye(8)[columns] + random.normal(0, 0.05, (len(columns), 8))
    logits = 6 * np.eye(len(PIECES))[[column or 1 for column in columns]]
    return Encoded(words, hidden.astype(np.float32), logits.astype(np.float32))


def test_a_steady_confusion_is_unlearned_and_a_phrase_that_cannot_fit_does_no_harm(tmp_path):
    random = np.random.default_rng(0)
    phrases = [misheard(list(random.choice(["a", "b", "ac"], 3)), random) for _ in range(12)]
    phrases.append(misheard(["a"], random)._replace(words=["b"] * 9))
    save_adapter(fit_adapter(phrases, PIECES), tmp_path / "adapter")
    _, hidden, logits = misheard(["b", "a", "a", "ac"], random)
    best = load_adapter(tmp_path / "adapter")(hidden, logits).argmax(axis=1)
    assert "".join(PIECES[column] for column in best) == "▁b▁a▁a▁ac"
