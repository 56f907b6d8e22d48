import ast

from hypothesis import given, settings
from hypothesis import strategies as st

from sayso_translators import placing
from sayso_translators.core.document import Span
from sayso_translators.placing.draft import Draft
from sayso_translators.speech import prose
from tests.marked import document_from
from tests.translators.commands.saying import TRANSLATOR
from tests.translators.placing.speaking import after_saying

PYTHON = '''"""Shapes (some) of them."""
import os


class Box(Base):
    size = {"a": 1}  # a ( bracket

    @cached
    def area(self, scale=2, *rest, **more):
        """One line.

        Another: with a colon:
        """
        for side in sorted(
            self.sides,
            key=len,
        ):
            if side and scale: continue
            try:
                total(x for x in side)
            except OSError:
                pass

        return max(scale, os.sep)
'''
JAVA = """package shapes;

/** A box { */
class Box<T> {
    int area(Map<String, T> sides, int... rest) {
        int[] sizes = {1, 2};
        if (sides.isEmpty()) return 0; // }
        for (int size : sizes) {
            run(size, () -> {
                log("}");
            });
        }
        try { load(); } catch (Exception e) {}
        return sides.keySet()
            .size();
    }
}
"""
ADDITIONS = ["argument two", "argument max of one and two", "if true", "while true", "return", "else", "comment hi"]
PYTHON_ADDITIONS = ["parameter depth", "parameter depth equals one", "argument depth equals one", "method volume"]
JAVA_ADDITIONS = ["parameter int depth", "int depth equals one", "void method grow", "finally"]
WORDS = st.lists(st.sampled_from([*sorted(prose.CONTROL_WORDS), "x", "two", "if", "else", "don't"]), max_size=6)


@settings(max_examples=300)
@given(st.integers(0, len(PYTHON)), st.sampled_from(ADDITIONS + PYTHON_ADDITIONS))
def test_adding_leaves_python_that_parses(cursor, addition):
    ast.parse(after_saying([f"add {addition}"], document_from(PYTHON).selecting(cursor)).text)


@settings(max_examples=300)
@given(st.integers(JAVA.index("int area"), JAVA.index(".size")), st.sampled_from(ADDITIONS + JAVA_ADDITIONS))
def test_adding_leaves_java_that_parses(cursor, addition):
    after = after_saying([f"add {addition}"], document_from(JAVA, "java").selecting(cursor))
    assert not after.tree.root_node.has_error, after.text


@settings(max_examples=200)
@given(st.sampled_from(["python", "java"]), st.text("x :;,.{}()[]\"'#/*@\\\n\r\t", max_size=25), st.data())
def test_any_words_in_any_text_give_a_valid_selection(language, text, data):
    ends = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
    document = document_from(text, language).selecting(*data.draw(st.sampled_from([ends, ends[:1]])))
    words = tuple(data.draw(WORDS | st.sampled_from([*ADDITIONS, "end block", "for loop", "import os"]).map(str.split)))
    scope = TRANSLATOR.knowledge.scope_at(document)
    verbs = placing.dictate, placing.add, placing.insert, placing.comment, placing.docstring, placing.write_prose
    readings = [placed for verb in verbs for placed in verb(words, document, scope)]
    for placed in [*readings, *placing.replace(words, document, scope, Span(*ends))]:
        assert 0 <= placed.document.selection.start <= placed.document.selection.end <= len(placed.document.text)


@given(WORDS, st.sampled_from(['"', "'", '"""']))
def test_words_said_in_a_string_stay_in_it(words, quote):
    document = document_from(f"s = {quote}‸{quote}\n")
    for placed in placing.dictate(tuple(words), document, TRANSLATOR.knowledge.scope_at(document)):
        (statement,) = ast.parse(placed.document.text).body
        assert isinstance(statement.value, ast.Constant)


@settings(max_examples=300, deadline=None)
@given(
    st.sampled_from([("python", PYTHON), ("java", JAVA), ("python", PYTHON.replace("\n", "\r\n"))]),
    st.lists(st.tuples(st.integers(0, 400), st.integers(0, 9), st.text("x\n\r#/*'\"\\", max_size=4)), max_size=6),
)
def test_a_mask_that_follows_edits_is_the_same_as_a_fresh_one(sample, edits):
    language, text = sample
    document = document_from(text, language)
    for start, length, new in edits:
        assert Draft.of(document).mask
        document = document.with_text(document.text[:start] + new + document.text[start + length :], Span(0, 0))
        assert Draft.of(document).mask == Draft.of(document_from(document.text, language)).mask


def test_nothing_is_added_to_a_list_far_from_the_cursor():
    text = "sizes = (1, 2)\n" + "pass\n" * 60
    assert after_saying(["add element three"], document_from(text + "‸")).text == text
