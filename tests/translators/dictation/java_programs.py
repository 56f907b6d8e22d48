"""Generates lines of Java that use the names in `reading.FILES`."""

from hypothesis import strategies as st


def written(layout, *parts):
    return st.tuples(*parts).map(lambda values: layout.format(*values))


def one_of(words):
    return st.sampled_from(words.split())


NUMBERS = st.integers(0, 99_999).map(str) | one_of("0.5 3.14 10L 2f 0x1F")
STRINGS = st.sampled_from(['""', '"done"', '"Hello, world"', '"a-b"', "'x'"])
VARIABLES = one_of("name count total ready")
NEW_NAMES = one_of("result lineWidth x firstItem")
TYPES = st.recursive(
    one_of("String Integer Object"),
    lambda inner: written("List<{}>", inner) | written("Map<String, {}>", inner),
    max_leaves=2,
) | one_of("int boolean double[] String[]")
OPERATORS = one_of("+ - * / % == != < <= > >= && || & | ^ << >>")
EXPRESSIONS = st.recursive(
    VARIABLES | NUMBERS | STRINGS | one_of("true false null this items.size() rows.length"),
    lambda inner: st.one_of(
        written("{} {} {}", inner, OPERATORS, inner),
        written("Math.max({}, {})", inner, inner),
        written("items.contains({})", inner),
        written("rows[{}]", inner),
        written("!({})", inner),
        written("new StringBuilder({})", inner),
        written("(long) {}", VARIABLES),
        written("ready ? {} : {}", VARIABLES, VARIABLES),
    ),
    max_leaves=4,
)
MODIFIERS = st.sampled_from(["public", "private static", "protected final"])
LINES = st.one_of(
    written("{} = {};", VARIABLES, EXPRESSIONS),
    written("total {}= {};", one_of("+ - * / % | &"), EXPRESSIONS),
    written("{} {} = {};", TYPES, NEW_NAMES, EXPRESSIONS),
    written("return {};", EXPRESSIONS),
    written("{} ({}) {{", one_of("if while switch"), EXPRESSIONS),
    written("for ({} {} : items) {{", TYPES, NEW_NAMES),
    written("for (int i = 0; i < {}; i++) {{", EXPRESSIONS),
    written("throw new IllegalStateException({});", EXPRESSIONS),
    written("items.removeIf(item -> {});", EXPRESSIONS),
    written("{} {} {}({} {}) {{", MODIFIERS, TYPES, one_of("compute findAll"), TYPES, NEW_NAMES),
    written("{} class {} extends Thread {{", MODIFIERS, one_of("Worker LineReader")),
)
