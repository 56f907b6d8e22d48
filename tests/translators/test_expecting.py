import math
from collections import defaultdict

from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.commands.parsing import grammar
from sayso_translators.core import registry
from sayso_translators.dictation.spoken_grammar import spoken_grammar
from sayso_translators.expecting import NO_WORD, Place, nearby_arcs, phrasing_arcs, weight
from sayso_translators.expecting.phrasing import START, backed_off_arcs, word_pairs
from sayso_translators.grammar import rules_from

JAVA = registry.language_or_text("", "java")


def test_every_word_of_the_grammars_can_be_said_anywhere():
    anywhere = {word for source, word, _, _ in phrasing_arcs(JAVA) if source == Place.ANYWHERE}
    assert anywhere >= grammar().words | spoken_grammar(JAVA).grammar.words


def test_a_rule_gives_the_pairs_of_its_own_words():
    [rule] = rules_from("command:\n    (hop | skip) [over] it <count> times\n", "test")
    pairs = {pair for pair in word_pairs([rule.pattern]) if pair[0]}
    after_verb = {(verb, word) for verb in ("hop", "skip") for word in ("over", "it")}
    assert pairs == {(START, "hop"), (START, "skip"), ("over", "it"), *after_verb}


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abcd")), min_size=1))
def test_the_words_after_any_history_have_a_probability_of_one(pairs):
    counts = defaultdict(lambda: defaultdict(float))
    for before, word in pairs:
        counts[before,][word] += 1
        counts[()][word] += 1
    after = defaultdict(dict)
    for source, word, _, cost in backed_off_arcs(counts, "model"):
        after[source][word] = math.exp(-cost / weight("expecting.improbability"))
    lowest = after.pop(Place.ANYWHERE)
    del after[Place.END]
    for words in after.values():
        total = sum(words.get(word, words[NO_WORD] * lowest[word]) for word in counts[()])
        assert math.isclose(total, 1)


def test_the_nearer_name_and_the_member_that_was_used_are_cheaper():
    text = "far = cart.total\n" + "\n" * 2000 + "near = box.width\n"
    arcs = list(nearby_arcs(text, len(text), ()))
    names = {word: cost for source, word, to, cost in arcs if (source, to) == (Place.NAME, Place.AFTER_NAME)}
    assert names["near"] < names["far"]
    assert [word for source, word, _, _ in arcs if source == ("member of", "cart") and word] == ["total"]
