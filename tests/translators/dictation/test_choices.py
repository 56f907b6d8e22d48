from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.core.registry import language_named
from sayso_translators.dictation.choices import choices_in, code_tokens, published_spelling
from sayso_translators.scoring.counts import Choice, Counts, published
from translators.fitting.counting import merged

PYTHON, JAVA = language_named("python"), language_named("java")


def outcomes(line, topic):
    return [choice.outcome for choice in choices_in(code_tokens(line), PYTHON) if choice.topic == topic]


def test_arguments_are_counted_for_each_call():
    assert outcomes("f(g(), 'a, b', key=h(1))", "argument count") == ["0", "1", "3"]


def test_joints_are_the_signs_that_may_go_unsaid():
    assert outcomes("row_count = self.rows.get(key, other)", "joint between") == ["inside", ".", ".", "(", ","]


def test_a_narrow_context_overrules_a_wide_one_once_it_is_common():
    counts = Counts({"use\tany\t": 100, "use\tany\t(": 10, "use\tprint\t": 100, "use\tprint\t(": 100})
    wide, narrow = counts.surprises(Choice("use", "(", ("any", "print")))
    assert narrow < 0.2 < 2 < wide
    assert counts.surprises(Choice("use", "(", ("any", "unheard_of"))) == (wide, wide)


def test_the_habit_of_one_package_is_not_kept():
    usual, own = {"spelling\turl\tURL": 1}, {"spelling\tid\tID": 50}
    assert merged([usual, usual, usual | own]).spellings == {"url": "URL"}


def test_published_code_lends_its_spelling():
    assert published_spelling("getjsonarray", JAVA, is_member=True) == "getJSONArray"


@given(st.text("aB_1 .,=()[]{}'\"é", max_size=20))
def test_any_text_has_a_finite_surprise(line):
    for choice in choices_in(code_tokens(line), PYTHON):
        assert all(0 <= surprise < 50 for surprise in published().surprises(choice))
