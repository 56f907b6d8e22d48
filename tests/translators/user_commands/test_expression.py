import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.core.errors import CommandError
from sayso_translators.user_commands.expression import evaluate_expression


@pytest.mark.parametrize(
    ("source", "value"),
    [
        (" 7 // 2 + 2 ** 3", "11"),
        ("{'n': 1, 'e': 2}['e']", "2"),
        ("'a-b'.split('-')[-1].upper()[:1]", "B"),
        ("'%03d' % 7", "007"),
        ("'yes' if 1 < 2 <= 2 and not '' else 1 / 0", "yes"),
        ("chr(ord('a') + len([1, 2]))", "c"),
        ("0 or 'b' in 'abc'", "True"),
    ],
)
def test_evaluates(source, value):
    assert evaluate_expression(source, {}) == value


@pytest.mark.parametrize(
    "source",
    ["open('x')", "__import__('os')", "''.__class__", "'{0.real}'.format(1)", "[x for x in 'a']", "(lambda: 1)()", "x"],
)
def test_allows_nothing_but_values(source):
    with pytest.raises(CommandError, match="does not allow"):
        evaluate_expression(source, {})


@pytest.mark.parametrize(
    "source",
    [
        "9 ** 9 ** 9",
        "1 << 10 ** 10",
        "'a' * 10 ** 10",
        "10 ** 10 * ['a']",
        "[['a' * 9000] * 9000]",
        "'a'.zfill(10 ** 10)",
        "('a' * 9000).replace('', 'a' * 9000)",
        "('a' * 9000).join('a' * 9000)",
        "'%9999999999d' % 1",
        "round(1, -10 ** 10)",
    ],
)
def test_refuses_huge_results(source):
    with pytest.raises(CommandError, match="too large"):
        evaluate_expression(source, {})


EXPRESSIONS = st.recursive(
    st.integers(-9, 9).map(repr) | st.sampled_from(["'ab'", "''", "1.5", "[1]"]),
    lambda inner: st.tuples(inner, st.sampled_from(["+", "-", "*", "/", "//", "%", "<", "==", "and", "or"]), inner).map(
        lambda parts: f"({' '.join(parts)})"
    ),
    max_leaves=4,
)


@given(EXPRESSIONS)
def test_agrees_with_python(source):
    try:
        expected = str(eval(source))
    except (TypeError, ZeroDivisionError):
        with pytest.raises(CommandError):
            evaluate_expression(source, {})
    else:
        assert evaluate_expression(source, {}) == expected
