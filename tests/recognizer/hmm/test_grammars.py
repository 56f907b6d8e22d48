import re
from contextlib import suppress
from itertools import product
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_recognizer.acoustic import Inventory
from sayso_recognizer.hmm.ebnf import grammar_graph
from sayso_recognizer.search import EPSILON, Lexicon

MODEL = SimpleNamespace(inventory=Inventory([]), spellings=lambda word: [(0,)] if word in ("a", "b", "é") else [])


def accepted(grammar):
    """The sentences of up to four one-letter words."""
    lexicon = Lexicon(MODEL)
    graph = grammar_graph(grammar, lexicon, "g")

    def after(states, word):
        return {target for source, label, target, _ in graph.arcs.tolist() if source in states and label == word}

    def closed(states):
        return states if after(states, EPSILON) <= states else closed(states | after(states, EPSILON))

    def sentences(said, states):
        found = {said} if 1 in states else set()
        for word in "abé" if states and len(said) < 4 else "":
            found |= sentences(said + word, closed(after(states, lexicon.id(word))))
        return found

    return sentences("", closed({0}))


def joined(pattern, expression):
    return lambda parts: (pattern.format(*(part[0] for part in parts)), expression.format(*(part[1] for part in parts)))


RULES = [("{} {}", "{}{}"), ("({}|{})", "({}|{})"), ("[{}]", "({})?"), ("<{}>", "({})+"), ("{{{}|{}}}", "({}|{})*")]
GRAMMARS = st.recursive(
    st.sampled_from([("a", "a"), ("b", "b")]),
    lambda inner: st.one_of(st.tuples(inner, inner).map(joined(*rule)) for rule in RULES),
    max_leaves=6,
)


@given(GRAMMARS)
def test_a_grammar_allows_what_the_same_regular_expression_does(pair):
    grammar, expression = pair
    sentences = ("".join(words) for length in range(5) for words in product("ab", repeat=length))
    assert accepted(grammar) == {sentence for sentence in sentences if re.fullmatch(expression, sentence)}


def test_variables_comments_accents_and_htks_sentence_marks():
    grammar = "/* two\nlines */ $x = a | e\u0301;\n$y=$x b;( SENT-START $y [$x] SENT-END )"
    assert accepted(grammar) == {"ab", "éb", "aba", "abé", "éba", "ébé"}


@pytest.mark.parametrize(
    ("grammar", "cause"),
    [
        ("$x = a;\n( $y )", r"g:2: \$y is not defined"),
        ("$x = a $x; $x", r"g:1: \$x is not defined"),
        ("( a\n\nc )", "g:3: the dictionary lacks “c”"),
        ("( a ]", "expected “\\)” but found “]”"),
        ("a | | b", "expected a word before “|”"),
        ("$x = a;", "expected a word before the end of the file"),
        ("a /* b", "never closed"),
        ("(" * 5000, "nest more than"),
        ("$x = a a;" + "$x = $x $x;" * 60 + "$x", "more than 200,000 words"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named_with_their_line(grammar, cause):
    with pytest.raises(ValueError, match=cause):
        accepted(grammar)


@given(st.text("ab $=;|()[]<>{}/*\\\n", max_size=12))
def test_any_text_is_a_grammar_or_a_value_error(text):
    with suppress(ValueError):
        assert len(grammar_graph(text, Lexicon(MODEL), "g").arcs)
