"""Requests to add something. Their single cases are in ../placing/additions.toml."""

import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso_translators.commands.additions.parsing import additions_at
from sayso_translators.commands.attempting import attempted
from sayso_translators.commands.step import Step
from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from tests.marked import document_from
from tests.translators.commands.saying import TRANSLATOR

CODE = """import os
SIZES = [1, 2]


class Cart:
    def total(self, rate):
        for size in SIZES:
            if size:
                show(size)
        return rate
"""
THINGS = """a parameter called limit|an argument rate|three|an else that returns rate|print rate|a comment saying slow|
a method called clear|await|a colon|an import for json|static|and rate|an entry with key a and value two|
a cache decorator|a return type of int|a blank line|a case two|a field called limit|a docstring saying sums"""
PLACES = """|after the loop|before show|at the top|at the end of total|to sizes|to the import|above this|in the if|
as the first parameter|after two|to the class|at the end of this line|at the end of the file|after the missing one"""


def outcomes(say, document):
    step = Step(Situation(document), TRANSLATOR.knowledge)
    return [after for found in additions_at(words_of(say), step, ()) for after in attempted(found.value, step)]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from(THINGS.split("|")), st.sampled_from(PLACES.split("|")), st.integers(0, len(CODE)))
def test_an_addition_leaves_valid_code_and_loses_none(thing, place, cursor):
    for after in outcomes(f"put {thing} {place}", document_from(CODE).selecting(cursor))[:1]:
        ast.parse(after.document.text)
        remaining = iter(after.document.text)
        assert all(character in remaining for character in "".join(CODE.split()))


@pytest.mark.parametrize("say", ["for size in sizes", "item count equals zero", "remove a parameter called rate"])
def test_other_words_are_no_addition(say):
    assert outcomes(say, document_from(CODE + "‸")) == []


def test_a_missing_place_is_named():
    (after, *_) = outcomes("put print rate after the while loop", document_from(CODE))
    assert after.failure.endswith('while loop", so it added nothing.')
