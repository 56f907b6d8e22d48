import pytest

from sayso_translators.core.document import Document, Span
from sayso_translators.core.registry import language_or_text
from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from tests.translators.commands.saying import TRANSLATOR, check, readings_of

PYTHON = [
    ("delete word", "a ‸b c", "a ‸c"),
    ("delete word", "f(a + ‸b)", "f(a + ‸)"),
    ("delete previous word", "one two‸", "one"),
    ("delete next two words", "a‸ b c d", "a d"),
    ("delete to end of line", "a‸bc\nd", "a‸\nd"),
    ("delete to start of line", "  ab‸c\n", "  ‸c\n"),
    ("backspace two", "abc‸", "a‸"),
    ("delete that", "a ‸bc‸ d", "a ‸ d"),
    ("delete line", "a\n‸b", "a"),
    ("delete lines two to three", "a\nb\nc\nd\n", "a\n‸d\n"),
    ("delete line two times", "‸a\nb\nc\n", "c\n"),
    ("delete line", "if a:\n    ‸b\nc\n", "if a:\n    pass\nc\n"),
    ("delete two lines", "if a:\n    ‸b\nc\nd\n", "if a:\n    pass\nd\n"),
    ("delete two lines", "‸if a:\n    b\nc\n", "c\n"),
    ("delete statement", "if a:\n    ‸b  # why\n", "if a:\n    pass  # why\n"),
    ("delete statement", "if a: ‸b\n", "if a: pass\n"),
    ("delete statement", "‸a; b\n", "b\n"),
    ("delete statement", "a; ‸b\n", "a\n"),
    ("delete body", "def f():\n    ‸a\n    b\n", "def f():\n    pass\n"),
    ("delete if", "‸if a:\n    b\nelse:\n    c\nd\n", "d\n"),
    ("delete else", "if a:\n    b\nelse:\n    c\nd\n", "if a:\n    b\nd\n"),
    ("delete function g", "def f(): a\n\n\ndef g(): b\n\n\ndef h(): c\n", "def f(): a\n\n\ndef h(): c\n"),
    ("delete function g", "def f(): a\n\n\ndef g(): b\n", "def f(): a\n"),
    ("delete method", "class A:\n    def f(s): a\n\n    def g(s): ‸b\n\n\nx\n", "class A:\n    def f(s): a\n\n\nx\n"),
    ("delete method", "class A:\n    @cache\n    def f(s): ‸a\n", "class A:\n    pass\n"),
    ("delete first argument", "f(a, b)", "f(b)"),
    ("delete last argument", "f(a, b)", "f(a)"),
    ("delete last argument", "f(a, b,)", "f(a,)"),
    ("delete argument", "f(a,)", "f()"),
    ("delete second argument", "f(\n    a,  # one\n    b,  # two\n    c,\n)", "f(\n    a,  # one\n    c,\n)"),
    ("delete last argument", "f(\n    a,  # one\n    b\n)", "f(\n    a  # one\n)"),
    ("delete last argument", "f(a,\n  b)", "f(a)"),
    ("delete first argument", "f(a,\n  b)", "f(b)"),
    ("delete first element", "t = (a, b)", "t = (b,)"),
    ("delete last element", "t = (a, b)", "t = (a,)"),
    ("delete entry", "d = {1: 2, ‸3: 4}", "d = {1: 2}"),
    ("delete parameters", "def f(a, b=1): x", "def f(): x"),
    ("delete parent", "class A(B, C): x", "class A(C): x"),
    ("delete parents", "class A(B, C): x", "class A: x"),
    ("delete return type", "def f() -> int: x", "def f(): x"),
    ("delete type", "def f(‸a: int = 1): x", "def f(a = 1): x"),
    ("delete return value", "def f():\n    return 1\n", "def f():\n    return\n"),
    ("delete decorator", "@a\n@b\ndef f(): x\n", "@b\ndef f(): x\n"),
    ("delete comment", "a = 1  # why\n", "a = 1\n"),
    ("delete all comments", "# one\na  # two\nb\n", "a\nb\n"),
    ("delete all calls print", "if a:\n    print(1)\n    print(2)\nprint(3)\nb\n", "if a:\n    pass\nb\n"),
    ("delete plus tax", "total = price + tax‸\n", "total = price\n"),
    ("delete function g", "def f():\n    x = (a,\n\ndef g():\n    y\n\nz\n", "def f():\n    x = (a,\n\nz\n"),
    ("delete second argument", "g(1, 2)\nx = f(a, b‸\ny = 2\n", "g(1, 2)\nx = f(a\ny = 2\n"),
    ("delete statement", "g(1, 2)\nx = f(a, b‸\ny = 2\n", "g(1, 2)\ny = 2\n"),
    ("delete statement", "g(1, 2)\nif x ==‸\ny = 2\n", "g(1, 2)\ny = 2\n"),
    ("delete the print statement", "a = 1\nprint(a)\n", "a = 1\n"),
    ("delete lines two and three", "a\nb\nc\nd\n", "a\nd\n"),
    ("delete the rest of the line", "a‸bc\nd", "a\nd"),
    ("new line above", "a\n‸b\n", "a\n‸\nb\n"),
    ("wrap two lines in if ready", "ready = 1\n‸a\nb\nc\n", "ready = 1\nif ready:\n    a\n    b\nc\n"),
    ("change total to; zero", "x = total\n", "x = 0\n"),
    ("go to line; two", "a\nb\n", "a\n‸b\n"),
    ("go to line; ninety; x equals one", "", "x = 1\n"),
    ("add; delete line", "a\nb\n", "b\n"),
    ("delete parens", "return(‸a)", "return a"),
    ("copy line; paste", "‸a\nb\n", "a\na‸\nb\n"),
    ("copy line one paste above", "a\nif x:\n    ‸b\n", "a\nif x:\n    a‸\n    b\n"),
    ("cut line one; paste", "a\nif x:\n    pass\n", "if x:\n    a‸\n"),
    ("copy word; end of line; paste", "‸ab = ", "ab = ab‸"),
    ("cut first argument paste after last argument", "f(a, b, c)", "f(b, c, a)"),
    (
        "copy if go to last line paste",
        "if a:\r\n    b\r\nwhile c:\r\n    d\r\n",
        "if a:\r\n    b\r\nwhile c:\r\n    d\r\n    if a:\r\n        b\r\n",
    ),
    ("move line one after line three", "a\nb\nc\n", "b\nc\na‸\n"),
    ("move line three to line one", "a\nb\nc\n", "c‸\na\nb\n"),
    ("move last argument before first argument", "f(a, b, c)", "f(c, a, b)"),
    ("move function g above function f", "def f(): a\n\n\ndef g(): b\n", "def g(): b\n\n\ndef f(): a\n"),
    ("duplicate line", "a‸b", "ab\na‸b"),
    ("duplicate line above", "a‸b\n", "a‸b\nab\n"),
    ("duplicate argument", "f(‸a)", "f(a, a)"),
    ("duplicate function", "x\n\n\ndef f(): ‸a\n", "x\n\n\ndef f(): a\n\n\ndef f(): a\n"),
    ("shift line down two", "‸a\nb\nc\n", "b\nc\n‸a\n"),
    ("move line up", "a\r\n‸b", "‸b\r\na"),
    ("shift previous two lines up", "a\nb\nc\n‸d\n", "b\nc\na\nd\n"),
    ("shift argument left", "f(a, bb, ‸c)", "f(a, ‸c, bb)"),
    ("shift argument right two", "f(‸a, bb, c)", "f(bb, c, ‸a)"),
    ("shift word right", "‸one two", "two ‸one"),
    ("shift statement down", "‸a  # why\nif b:\n    c\n", "if b:\n    c\n‸a  # why\n"),
    ("shift function down", "# About f\ndef f(): ‸a\n\n\ndef g(): b\n", "def g(): b\n\n\n# About f\ndef f(): ‸a\n"),
    ("swap first argument with last argument", "f(a, b, cc)", "f(cc, b, a)"),
    ("swap width and height", "f(width, height)", "f(height, width)"),
    ("sort imports", "import c\nimport a\n\nimport z\nimport b\n", "import a\nimport c\n\nimport b\nimport z\n"),
    ("sort functions", "def g(): a\n\n\ndef f(): b\n", "def f(): b\n\n\ndef g(): a\n"),
    ("sort methods", "class A:\n    def g(s): a\n    def f(s): b\n", "class A:\n    def f(s): b\n    def g(s): a\n"),
    ("sort list", "x = [10, 9, 2]", "x = [2, 9, 10]"),
    ("sort lines", "‸b\nC\na\n\n0\n", "a\nb\nC\n\n0\n"),
    ("join lines", "‸a = \n    b\nc\n", "a = b\nc\n"),
    ("join three lines", "‸f(\n    a\n)\n", "f(a)\n"),
    ("indent two lines", "if x:\n\ta\n‸b\nc\n", "if x:\n\ta\n\t‸b\n\tc\n"),
    ("dedent", "if x:\n    a\n    ‸b\n", "if x:\n    a\n‸b\n"),
    ("comment line three", "a\nb\nc\n", "a\nb\n# c\n"),
    ("comment out function", "def f():\n\n    a\n", "# def f():\n\n#     a\n"),
    ("uncomment lines one to two", "# a\n  #b\n", "a\n  b\n"),
    ("change second argument to none", "f(a, b)", "f(a, None‸)"),
    ("change condition to count greater than one", "count = 0\nif ‸x:\n    y\n", "count = 0\nif count > 1:\n    y\n"),
    ("change all left to right", "right = left + left\n", "right = right + right\n"),
    ("change line to return one", "def f():\n    ‸x\n", "def f():\n    return 1\n"),
    ("change two to three", "x = 2\n", "x = 3\n"),
    ("change plus to minus", "x = a + b\n", "x = a - b\n"),
    ("change less than to less than or equal to", "x = a < b\n", "x = a <= b\n"),
    ("replace that with zero", "x = ‸a + b‸\n", "x = 0\n"),
    ("change string text to hello world", "x = 'a'\n", "x = 'hello world'\n"),
    ("change character to capital b", "f‸oo", "fB‸o"),
    ("change parens to brackets", "f(‸a)", "f[a]"),
    ("change quotes to single quotes", 'x = "it\'s \\"a\\""', "x = 'it\\'s \"a\"'"),
    ("surround word with quotes", "f(‸a)", 'f("a"‸)'),
    ("wrap that in brackets", "x = ‸a, b‸", "x = [a, b]"),
    ("surround line with tag div", "‸a\n", "<div>a</div>\n"),
    ("pascal case next two words", "a‸ bar baz\n", "a BarBaz\n"),
    ("underscores next two words", "a‸ bar baz\n", "a bar_baz\n"),
    ("one word next two words", "a‸ bar baz\n", "a barbaz\n"),
    ("snake case word", "‸parseHTTPCafé", "parse_http_café"),
    ("make that camel case", "‸_max_size‸", "_maxSize"),
    ("uppercase line", "‸a b\n", "A B\n"),
]

JAVA = [
    ("delete statement", "{\n  ‸a();\n  b();\n}\n", "{\n  ‸b();\n}\n"),
    ("delete return", "{\n  if (a) ‸return;\n  b();\n}\n", "{\n  if (a) {}\n  b();\n}\n"),
    ("delete assignment", "{\n  ‸a = 1;\n  b();\n}\n", "{\n  b();\n}\n"),
    ("delete call", "{\n  ‸a();\n  b();\n}\n", "{\n  b();\n}\n"),
    ("delete else", "{\n  if (a) {\n  } else {\n    b();\n  }\n}\n", "{\n  if (a) {\n  }\n}\n"),
    ("delete else if", "{ if (a) {} else if (b) {} else {} }", "{ if (a) {} else {} }"),
    ("delete if", "{\n  if (a) {} else if (‸b) {}\n}\n", "{\n}\n"),
    ("delete catch", "{ try {} catch (E e) {} finally {} }", "{ try {} finally {} }"),
    ("delete method g", "class A {\n  void f() {\n  int g() {\n  }\n}\n", "class A {\n  void f() {\n}\n"),
    ("surround with while true", "{\n  ‸a();\n}\n", "{\n  while (true) {\n    a();\n  }\n}\n"),
    ("delete modifier", "class A { public ‸static int a; }", "class A { public int a; }"),
    ("delete implements", "class A implements B {}", "class A {}"),
    ("delete implements", "class A implements B, C {}", "class A implements C {}"),
    ("delete implements list", "class A implements B, C {}", "class A {}"),
    ("delete type parameter", "class A<T> {}", "class A {}"),
    ("delete value", "class A { int a = 1; }", "class A { int a; }"),
    ("delete last element", "enum A {\n  B,\n  C\n}\n", "enum A {\n  B\n}\n"),
    ("duplicate assignment", "{\n  ‸a = 1;\n}\n", "{\n  a = 1;\n  a = 1;\n}\n"),
    ("shift assignment down", "{\n  ‸a = 1;\n  b();\n}\n", "{\n  b();\n  a = 1;\n}\n"),
    ("copy line one go to line two paste", "a();\nif (b) {\n  c();\n}\n", "a();\nif (b) {\n  a();\n  c();\n}\n"),
    ("comment this line", "{\n  ‸a();\n}\n", "{\n  // a();\n}\n"),
    ("change return type to string", "class A { void f() {} }", "class A { String f() {} }"),
]


@pytest.mark.parametrize(("say", "before", "after"), PYTHON)
def test_python(say, before, after):
    check(say, before, after)


@pytest.mark.parametrize(("say", "before", "after"), JAVA)
def test_java(say, before, after):
    check(say, before, after, "java")


def test_a_lone_statement_has_nothing_to_trade_places_with():
    assert readings_of("shift statement down", "if a:\n    ‸b\nc\n")[0].failure == "It cannot move any further."


def test_text_commands_need_no_parser():
    plain = language_or_text("notes.txt")
    document = Document("One (two) three. Four five.\n", plain)
    for say in "delete parens", "shift sentence down", "capitalize five":
        document = TRANSLATOR.translate(words_of(say), Situation(document))[0].document
    assert document.text == "Four Five. One two three.\n"


def test_this_and_here_are_where_the_pointer_clicked():
    assert readings_of("copy this", "‸alpha = beta", pointer=Span(9, 9))[0].actions[0].text == "beta"
    check("paste here", "‸f()", "f(beta‸)", pointer=Span(2, 2), clipboard="beta")
