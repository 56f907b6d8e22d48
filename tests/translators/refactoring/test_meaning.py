"""A refactoring is refused, or leaves a function valid and its results as they were."""

import colorsys
import fnmatch
import inspect
import re
import shlex
import statistics
import textwrap
from collections import Counter
from urllib import parse

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from sayso_translators.commands.attempting import attempted
from sayso_translators.commands.step import Step
from sayso_translators.commands.values import Command
from sayso_translators.reading import Situation
from tests.marked import document_from
from tests.translators.commands.saying import TRANSLATOR

REWRITES = """swap_branches merge_ifs split_if else_if drop_else guard to_ternary from_ternary augment spell_out
de_morgan comprehension to_loop for_each drop_parentheses join_declaration split_declaration
chain_comparison""".split()
COMMANDS = [
    *(Command("rewrite", option=name) for name in REWRITES),
    *(Command("extract", option=role, words=("fresh",)) for role in ("variable", "constant", "function")),
    *(Command("tidy", option=option) for option in ("spaces", "indentation")),
    *map(Command, ("inline", "split", "collapse")),
    Command("rename", words=("fresh",)),
]

NAMES = st.sampled_from("abc")
VALUES = st.recursive(
    NAMES | st.sampled_from(["1", "7", "len(log)", "log[-1]"]),
    lambda inner: (
        st.builds("{} {} {}".format, inner, st.sampled_from(["+", "-", "*", "and", "or", "<", "=="]), inner)
        | st.builds("({} if {} else {})".format, inner, inner, inner)
        | st.builds("(not {})".format, inner)
        | st.builds("record(log, {})".format, inner)
    ),
    max_leaves=4,
)
SIMPLE = (
    st.builds("{} = {}".format, NAMES, VALUES)
    | st.builds("{0} = {0} - {1}".format, NAMES, VALUES)
    | st.builds("return {}".format, VALUES)
    | st.builds("record(log, {})".format, VALUES)
)


def _blocks(inner):
    body = st.lists(inner, min_size=1, max_size=2).map(lambda lines: textwrap.indent("\n".join(lines), "    "))
    return (
        st.builds("if {}:\n{}".format, VALUES, body)
        | st.builds("if {}:\n{}\nelse:\n{}".format, VALUES, body, body)
        | st.builds("for step in range(2):\n{}".format, body)
    )


@st.composite
def functions(draw):
    before, after = (draw(st.lists(st.recursive(SIMPLE, _blocks, max_leaves=3), max_size=2)) for _ in range(2))
    lines = [*before, f"once = {draw(VALUES)}", *after, f"c = {draw(VALUES)} * once", "return a, b, c"]
    return "def run(log, a, b, c):\n" + textwrap.indent("\n".join(lines), "    ") + "\n"


def record(log, value):
    log.append(value + len(log))
    return log[-1]


def refactored(command, text, offset, language="python"):
    """None if it is refused."""
    steps = attempted(command, Step(Situation(document_from(text, language).selecting(offset)), TRANSLATOR.knowledge))
    if not steps or steps[0].failure:
        return None
    return steps[0].document.edited(edit for action in steps[0].actions for edit in action.edits).text


def places_in(text):
    return [match.start() for match in re.compile(r"\w+").finditer(text, text.index("\n"))]


def results(text):
    exec(text, names := {"record": record})
    logs = [[0] for _ in range(3)]
    return [
        names["run"](log, *values) for log, values in zip(logs, [(0, 1, 2), (3, 0, 0), (2, 2, 1)], strict=True)
    ], logs


@settings(max_examples=60, deadline=None, derandomize=True)
@given(functions(), st.data())
def test_generated_functions_keep_their_results(text, data):
    expected = results(text)
    for offset in data.draw(st.lists(st.sampled_from(places_in(text)), min_size=2, max_size=2)):
        for command in COMMANDS:
            if after := refactored(command, text, offset):
                note(f"{command.verb} {command.option} at {offset}:\n{after}")
                assert results(after) == expected


COLOURS = [(0.2, 0.4, 0.4), (0.9, 0.1, 0.3), (0.5, 0.5, 0.5), (0.1, 0.8, 0.2)]
LIBRARY = {
    colorsys.rgb_to_hls: COLOURS,
    colorsys.hsv_to_rgb: COLOURS,
    shlex.quote: [("a b",), ("",), ("it's",), ("plain",)],
    statistics.median: [([3, 1, 2],), ([4, 1, 2, 9],)],
    fnmatch.translate: [("*.p[!a-c]?",), ("a**b[",)],
    textwrap.dedent: [("  a\n    b\n",), ("\ta\n  b\n",)],
    parse.urldefrag: [("http://a/b?c#d",), ("a",)],
}


@pytest.mark.parametrize("function", LIBRARY, ids=lambda function: function.__name__)
def test_library_functions_keep_their_results(function):
    text, done = inspect.getsource(function), Counter()
    places = places_in(text)
    for offset in places[:: len(places) // 12 + 1]:
        for command in COMMANDS:
            if after := refactored(command, text, offset):
                exec(after, names := dict(function.__globals__))
                done[command.verb] += 1
                for arguments in LIBRARY[function]:
                    assert names[function.__name__](*arguments) == function(*arguments), after
    assert done["extract"] > 0
