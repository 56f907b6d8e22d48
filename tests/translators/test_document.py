import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.core.document import Span, applied, changed_stretch
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.structure import things
from tests.marked import document_from

SOURCES = st.lists(st.sampled_from(["x = 1\n", "def é(a):\r\n    return '🎤'\r\n", "\f\n", "y = [1, 2]\r"])).map(
    "".join
)


@given(st.text("ab\n"), st.text("ab\n"))
def test_the_changed_stretch_gives_the_new_text(before, after):
    assert applied(before, [changed_stretch(before, after)]) == after


@given(SOURCES, SOURCES)
def test_a_reused_tree_equals_a_fresh_one(before, after):
    document = document_from(before)
    assert document.tree
    assert str(document.with_text(after, Span(0, 0)).tree.root_node) == str(document_from(after).tree.root_node)


def test_nodes_count_code_points():
    document = document_from("f('🎤', café)")
    assert document.source(document.tree.root_node.named_descendant_for_byte_range(8, 8)) == "café"


@pytest.mark.parametrize(("path", "value", "tags"), [("a.ts", "<T>x", 0), ("a.tsx", "<T>x</T>", 1)])
def test_angle_brackets_are_a_cast_or_a_tag_by_the_extension(path, value, tags):
    document = document_from(f"function f(x) {{\n  return {value};\n}}\n‸", "typescript", path)
    assert not document.tree.root_node.has_error
    assert [len(things(document, kind)) for kind in ("function", "tag")] == [1, tags]
    assert Knowledge().scope_at(document).lookup("f").parameters == ("x",)
