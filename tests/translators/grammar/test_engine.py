from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.grammar import Grammar, GrammarError, Lattice, Rule, parse, pattern_from
from sayso_translators.grammar.rules import phrases


class Bracketing:
    def terminal(self, name, node, values, outer):
        return ()

    def reduce(self, rule, names, values, outer):
        return 0.0, rule.tag or f"({' '.join(values)})"


def values(text, lattice, **options):
    return [
        (found.cost, found.value)
        for found in parse(Grammar.from_text(text), {"s": 0}, lattice, Bracketing(), **options)
    ]


SUMS = "s:\n  <n>\n  1 <s> plus <n>\nn:\n  @1 one\n  @2 two\n  2 @II two"


def test_readings_are_ranked():
    assert values(SUMS, Lattice.exactly(["one", "plus", "two"])) == [(1, "((1) 2)"), (3, "((1) II)")]


def test_homophones_and_fillers_cost_extra():
    costs = [values(SUMS, Lattice.of(say.split())) for say in ("one", "won", "please won")]
    assert [value for ((_, value),) in costs] == ["(1)"] * 3
    assert costs[0] < costs[1] < costs[2]


def test_beginnings_are_read_on_request():
    assert values(SUMS, Lattice.exactly(["one", "more"]), prefixes=True) == [(0, "(1)")]


@pytest.mark.parametrize("rival", ["one plus one", "one", "one plus two plus one"])
def test_a_rival_is_a_path_at_its_cost(rival):
    lattice = Lattice.of(["one", "plus", "zebra"], [(rival.split(), 4.0)])
    assert values(SUMS, lattice)[0] == (4 + rival.count("plus"), values(SUMS, Lattice.exactly(rival.split()))[0][1])


def test_a_later_rule_can_replace_an_earlier():
    assert values("s:\n  @old a\ns: replace\n  @new a", Lattice.exactly(["a"])) == [(0, "new")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("s:\n  (a | b", r"line 2: `\)` is missing"),
        ("s:\n  a ]", "line 2: `]` is out of place"),
        ("s:\n  $missing", r"\$missing is not defined"),
        ("$a = $a\ns:\n  $a", "nested"),
        ("a b", "line 1: expected"),
        ("s:\n  <t> a\nt:\n  <s> b", "begins with itself"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(GrammarError, match=message):
        values(text, Lattice.exactly(["a"]))


PATTERNS = st.recursive(
    st.sampled_from("abc"),
    lambda inner: st.builds(str.format, st.sampled_from(["{} {}", "({} | {})", "[{}] {}"]), inner, inner),
    max_leaves=6,
)


@given(PATTERNS, st.lists(st.sampled_from("abc"), min_size=1, max_size=4))
def test_exactly_the_phrases_of_a_pattern_parse(text, words):
    pattern = pattern_from(text)
    grammar, accepted = Grammar([Rule("s", pattern)]), set(phrases(pattern))
    for phrase in {tuple(words), *accepted}:
        assert bool(parse(grammar, {"s": 0}, Lattice.exactly(phrase), Bracketing())) == (phrase in accepted)


@given(st.text("ab$<>()[]{}|:=~@1. \n", max_size=40))
def test_any_text_is_rules_or_a_grammar_error(text):
    with suppress(GrammarError):
        assert all(rule.name == name for name, rules in Grammar.from_text(text).rules.items() for rule in rules)
