"""Code that is turned into words and dictated back is among the readings."""

import ast
import inspect
from functools import cache
from importlib import import_module

from hypothesis import given, settings
from hypothesis import strategies as st

from sayso_translators.core.registry import language_named
from sayso_translators.dictation import locate, speak_statement, spoken_words
from sayso_translators.dictation.spoken_tokens import sayable_tokens
from tests.marked import MARK, document_from
from tests.translators.dictation.java_programs import LINES
from tests.translators.dictation.reading import FILES, fragments

MODULES = "bisect colorsys contextlib fnmatch graphlib heapq queue sched shlex".split()


@cache
def library_lines():
    """Each statement or header that fills one line, with its file up to there."""
    lines = []
    for module in MODULES:
        source = inspect.getsource(import_module(module))
        rows = source.split("\n")
        for node in ast.walk(ast.parse(source)):
            if not isinstance(node, ast.stmt) or isinstance(getattr(node, "value", None), ast.Constant | ast.JoinedStr):
                continue
            row = rows[node.lineno - 1]
            whole = row.endswith(":") if hasattr(node, "body") else node.lineno == node.end_lineno
            if whole and row[: node.col_offset].isspace() | (node.col_offset == 0) and not set(row) & set("#;\"'"):
                text = "\n".join([*rows[: node.lineno - 1], row[: node.col_offset] + MARK, *rows[node.end_lineno :]])
                lines.append((row.strip(), text))
    return lines


def comes_back(code, language_id, text=None):
    language = language_named(language_id)
    words = speak_statement(code, language)
    assert words, "the grammar cannot say this"
    readings = fragments(" ".join(words), language_id, text)
    written = [
        sayable_tokens(found.parts[0].text.partition("\n")[0], language) for found in readings if len(found.parts) == 1
    ]
    return sayable_tokens(code, language) in written


@settings(max_examples=150)
@given(st.data())
def test_the_standard_library(data):
    code, text = library_lines()[data.draw(st.integers(0, len(library_lines()) - 1))]
    assert comes_back(code, "python", text)


def test_nearly_all_generated_java():
    """The search prunes by what people are likely to say, so it may lose a line that nobody would write."""
    results = {}

    @settings(max_examples=100)
    @given(LINES)
    def dictate(code):
        results[code] = comes_back(code, "java")

    dictate()
    lost = [code for code, came_back in results.items() if not came_back]
    assert len(lost) <= len(results) // 10, lost


@settings(max_examples=120)
@given(st.sampled_from(["python", "java"]), st.data())
def test_garbled_words_give_ranked_readings_or_none(language_id, data):
    vocabulary = sorted({*spoken_words(language_named(language_id)), "items", "name", "7", "é", "cap", "escape"})
    words = data.draw(st.lists(st.sampled_from(vocabulary) | st.text(max_size=6), max_size=25))
    costs = [found.cost for found in fragments(" ".join(words), language_id)]
    assert costs == sorted(costs)
    assert all(start < end for start, end in locate(words, document_from(FILES[language_id], language_id)))


def test_endless_nesting_is_refused():
    assert fragments("return " + "open paren " * 200 + "one") == []
