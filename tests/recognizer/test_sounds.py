from hypothesis import given
from hypothesis import strategies as st

from sayso_recognizer.search import Lexicon, WordGraph, search
from sayso_recognizer.sounds import Sounds, WrittenWord
from sayso_translators.speech.pronunciation import pronunciations

SOUNDS = Sounds(pronunciations)
WORDS = "auth poll cygwin comma data import total".split()


def heard(written, confidence=0.5):
    lexicon = Lexicon(SOUNDS)
    any_words = WordGraph.of([(0, lexicon.id(word), 0, 0) for word in WORDS], {0: 0})
    return search(SOUNDS.costs(WrittenWord(word, confidence) for word in written.split()), lexicon, any_words)[0]


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6))
def test_words_that_were_written_right_cost_nothing(words):
    found = heard(" ".join(words))
    assert (found.words, found.acoustic) == (tuple(words), 0)


def test_words_that_were_spelled_by_ear_are_found():
    assert heard("orth paul sigwin in port").words == ("auth", "poll", "cygwin", "import")


def test_an_error_is_likelier_where_the_model_doubted():
    assert heard("paul", confidence=0.2).acoustic < heard("paul", confidence=1).acoustic
