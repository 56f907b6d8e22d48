import pytest

from sayso_translators.dictation import locate
from sayso_translators.dictation.locating import with_closers
from sayso_translators.speech.words import words_of
from tests.marked import document_from


def found(say, text, language="python"):
    return [text[start:end] for start, end in locate(words_of(say), document_from(text, language))]


@pytest.mark.parametrize(
    ("say", "text", "matches"),
    [
        ("size times factor", "return size * factor", ["size * factor"]),
        ("set total to ten", "total = 10", ["total = 10"]),
        ("count equals zero", "if count == 0: count = 0", ["count == 0", "count = 0"]),
        ("rows at zero dot name", "x = rows[0].name", ["rows[0].name"]),
        ("define function area", "def area(): return area", ["def area"]),
        ("message count", "print(msg_cnt)", ["msg_cnt"]),
        ("string space end string dot join", 'x = " ".join(a)', ['" ".join']),
        ("cafe", "café = 1", ["café"]),
        ("size", "max_size = size", ["size"]),
        ("size", "maxSize = 1", ["Size"]),
        ("size", "resized = 1", []),
        ("wait", "weight = 1", ["weight"]),
        ("wait", "weight = wait", ["wait"]),
        ("return total", "total = 1", []),
    ],
)
def test_matches(say, text, matches):
    assert found(say, text) == matches


def test_operators_are_the_language_s_own():
    assert found("ready and not done", "if (ready && !done) {}", "java") == ["ready && !done"]


def test_a_match_can_take_in_its_closing_brackets():
    text = "x = max(a, len(b)) + 1"
    (span,) = locate(words_of("max of a and len of b"), document_from(text, "python"))
    assert text[slice(*with_closers(text, span))] == "max(a, len(b))"
