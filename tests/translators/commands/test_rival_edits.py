"""Requests whose words also fit some other edit, which would be wrong."""

import pytest

from sayso_translators.core.actions import OpenFile
from tests.translators.commands.saying import check, readings_of

WIDE = "def slug(\n" + "".join(f"    option_number_{n}: int = 0,\n" for n in range(20)) + ") -> str"

PYTHON = [
    ("turn this into an if condition", "‸ready()\n", "if ready():\n    pass\n"),
    (
        "go to the last line of slug",
        "def slug(a):\n    b = a\n    return b\n\n\n‸slug(1)\n",
        "def slug(a):\n    b = a\n    ‸return b\n\n\nslug(1)\n",
    ),
    (
        "add a docstring saying keep the first words",
        f"{WIDE}‸:\n    return 1\n",
        f'{WIDE}:\n    """Keep the first words"""\n    return 1\n',
    ),
    ("new line below return x", "def f(x):\n    ‸g(x)\n", "def f(x):\n    g(x)\n    return x\n"),
    ("new line above y equals two", "x = 1‸\n", "y = 2\nx = 1\n"),
    (
        "move this line into the finally block",
        "try:\n    g()\nfinally:\n    pass\n‸s.close()\n",
        "try:\n    g()\nfinally:\n    s.close()\n",
    ),
    ("remove dot lower", "t = s.strip().lower()\nf(t)‸\n", "t = s.strip()\nf(t)\n"),
    ("delete the line self dot dirty equals true", "‸a = 1\nself.dirty = True\nb = 2\n", "a = 1\nb = 2\n"),
    ("scratch that line", "a = 1\nb = 2‸\n", "a = 1\n"),
    ("use integer division here", "mid = total / 2‸\n", "mid = total // 2\n"),
    ("no delete that line", "a = 1\nb = 2‸\n", "a = 1\n"),
    ("go to that blank line", "a = 1\n\nb = 2‸\n", "a = 1\n‸\nb = 2\n"),
    ("change assert true to assert false", "‸self.assertTrue(a)\n", "self.assertFalse(a)\n"),
    ("add dot strip after read text", "‸t = p.read_text(a)\n", "t = p.read_text(a).strip()\n"),
    ("add await before self dot link dot receive", "‸a = self.link.receive()\n", "a = await self.link.receive()\n"),
    ("stick dot lower on the end of that", "a = b.strip()‸\nf(a)\n", "a = b.strip().lower()\nf(a)\n"),
    ("the branches of the ternary are backwards", "‸a = 1 if b else 2\n", "a = 2 if b else 1\n"),
]

MEMBERS = [
    (
        "change the type of context to context",
        "long f(int context) {\n    File file = context.path();\n    return file.length();‸\n}\nContext other;",
        "long f(Context context) {\n    File file = context.path();\n    return file.length();\n}\nContext other;",
    ),
    (
        "use buffer size here",
        "static final int BUFFER_SIZE = 1024;\nvoid f() {\n    byte[] buffer = new byte[‸1024];\n}",
        "static final int BUFFER_SIZE = 1024;\nvoid f() {\n    byte[] buffer = new byte[BUFFER_SIZE];\n}",
    ),
    (
        "add a java doc comment saying returns the size in bytes",
        "long f() {\n    return 1;‸\n}",
        "/** Returns the size in bytes */\nlong f() {\n    return 1;\n}",
    ),
]

STATEMENTS = [
    ("turn this line into an if condition", "‸files.remove(name);", "if (files.remove(name)) {\n    ‸\n}"),
    (
        "after the loop return deleted",
        "int deleted = 0;\nfor (String name : names) {\n    deleted++;‸\n}",
        "int deleted = 0;\nfor (String name : names) {\n    deleted++;\n}\nreturn deleted;",
    ),
    (
        "move this line into the finally block",
        "try {\n    g();\n} finally {\n    \n}\n‸out.close();",
        "try {\n    g();\n} finally {\n    out.close();\n}",
    ),
    ("delete dot trim", "‸return s.trim().strip();", "return s.strip();"),
    (
        "delete dot to lower case locale dot root",
        "return s‸\n    .toLowerCase(Locale.ROOT)\n    .strip();",
        "return s\n    .strip();",
    ),
    ("delete or name dot is blank", "boolean a = name == null || name.isBlank();‸", "boolean a = name == null;"),
    ("put the cursor after dot distinct", "‸return s.distinct().count();", "return s.distinct()‸.count();"),
    ("add dot distinct before dot count", "return s.stream().count();‸", "return s.stream().distinct().count();"),
    ("change optional dot of to optional dot of nullable", "‸return Optional.of(a);", "return Optional.ofNullable(a);"),
    ("change new hash map to new linked hash map", "‸return new HashMap<>();", "return new LinkedHashMap<>();"),
    ("make it equals ignore case", "return a.equals(b);‸", "return a.equalsIgnoreCase(b);"),
]


def inside(header, code):
    return f"{header} {{\n" + "\n".join(f"    {line}" for line in code.split("\n")) + "\n}"


def in_method(code):
    return inside("int f()", code)


CASES = [
    *((*case, "python") for case in PYTHON),
    *(
        (say, inside("class B", before) + "\n", inside("class B", after) + "\n", "java")
        for say, before, after in (*MEMBERS, *((say, in_method(old), in_method(new)) for say, old, new in STATEMENTS))
    ),
]


@pytest.mark.parametrize(("say", "before", "after", "language"), CASES)
def test_request(say, before, after, language):
    check(say, before, after, language)


@pytest.mark.parametrize(
    ("say", "before"),
    [
        ("turn this line into an if condition", "‸total = f(1)\n"),
        ("change the type of size to float", "def f(size):\n    ‸total: int = size\n"),
        ("lose the or and everything after it in the condition", "if a or b:‸\n    f()\ng()\n"),
    ],
)
def test_nothing_else_is_lost(say, before):
    kept = before.replace("‸", "").split("\n")[-2].strip()
    for reading in readings_of(say, before):
        assert not (reading.is_sure and reading.does_something) or kept in reading.document.text


@pytest.mark.parametrize(
    ("say", "path"), [("open constants", "/p/Constants.java"), ("open storage test", "/p/StorageTest.java")]
)
def test_open_takes_a_bare_name_for_a_file(say, path):
    before = "class Storage {\n    static final int A = 1;\n    void f() {\n        while (a < A) g();‸\n    }\n}\n"
    files = ["/p/Constants.java", "/p/Storage.java", "/p/StorageTest.java"]
    reading = readings_of(say, before, "java", files=files)[0]
    assert reading.is_sure
    assert reading.actions == (OpenFile(path),)


def test_a_type_goes_with_its_closing_bracket():
    before = "class B {\n    ‸<T extends Comparable<T>> void f(T a) {}\n}\n"
    check("delete extends comparable of t", before, "class B {\n    <T> void f(T a) {}\n}\n", "java")


@pytest.mark.parametrize("say", ["double the variable", "toggle the variable"])
def test_a_verb_with_no_new_value_may_take_the_variable(say):
    assert readings_of(say, "‸size = 2\n")


def test_a_literal_does_not_replace_a_line_that_has_no_value():
    reading = readings_of("start it off as true", "class B {\n    boolean running;‸\n}\n", "java")[0]
    assert "boolean running" in reading.document.text


def test_a_header_is_not_shifted_as_a_line_unless_that_was_said():
    readings = readings_of("shift statements down two", "‸if a:\n    b = 1\nelse:\n    b = 2\n")
    assert not any(reading.does_something for reading in readings)
