"""Which names are in scope at the cursor."""

import pytest

from sayso_translators.core.document import Document
from sayso_translators.core.language import Language
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.names.outline import exported
from sayso_translators.scoring.weights import weight
from tests.marked import document_from

KNOWLEDGE = Knowledge()
LONG_BODY = "        pass  # a line that makes this definition too long to read in one piece\n" * 12


def scope_of(text, language="python"):
    return KNOWLEDGE.scope_at(document_from(text, language))


def cost_of(name, layers):
    return min((cost for cost, table in layers if name in table), default=None)


def declared(scope):
    return {symbol.name for layer in scope.layers if layer.is_own for symbol in layer.table}


PYTHON_SCOPES = [
    ("def a():\n    x = 1\n\n\ndef b(y):\n    ‸\n", "a b y", "x"),
    ("def a(x):\n    pass\n    ‸", "x", ""),
    ("def a(x):\n    pass\n‸", "a", "x"),
    ("def a(x):\n    pass\n\n    # note\n\n    ‸\nz = 1", "x z", ""),
    ("def a(x):\n    y = 1\n‸\n    return y", "x y", ""),
    ("def a(x):\r\n\tpass\r\n\t‸\r\n", "x", ""),
    ("def a(x):\n    def b(y):\n        pass\n    ‸", "x b", "y"),
    ("def a(x):\n    def b(y):\n        pass\n        ‸", "x y", ""),
    ("def a():\n    ‸\n    later = 1", "a", "later"),
    ("class A:\n    size = 1\n    def f(self):\n        ‸", "A self", "size f"),
    ("class A:\n    size = 1\n    def f(self): ...\n    ‸", "size f", "self"),
    ("class A:\n    def f(self): ...\nclass B(A):\n    ‸", "f", ""),
    ("def f(a, b=1, *c, d: int, e: int = 1, **g):\n    ‸", "a b c d e g", ""),
    ("a, (b, c), *d = e = x\nfor f, g in x: pass\nwith x as h, x as (i, j): pass\n‸", "a b c d e f g h i j", "x"),
    ("try: pass\nexcept OSError as error: pass\nif (found := 1): pass\n‸", "error found", ""),
    ("match x:\n    case Point(a, y=b) as c:\n        ‸", "a b c", "Point y"),
    ("squares = [n * n for n in x]\n‸", "squares", "n"),
    ("squares = [n‸ for n in x]", "n", ""),
    ("f = lambda item: item‸", "item", ""),
    ("import os.path, json as j\nfrom . import a\nfrom b.c import d as e\n‸", "os j a e", "path json d"),
    ("from math import *\n‸", "sqrt", ""),
    ("café = 1\ndef größe(naïve):\n    x = '🎤'\n    ‸", "café größe naïve x", ""),
    ("def f(:\n    pass\n\n\ndef g(total):\n    ‸\n", "total", ""),
    ("class A:\n    def f(self, a):\n        g(a, ‸\n\n    def h(self, b):\n        pass\n", "self a", "b"),
    ("def f(a):\n    for x in a:\n        if x > ‸\n    return a\n\ndef g(b): pass\n", "a x g", "b"),
]
JAVA_SCOPES = [
    ("class A { int n; void f(int a) { int b; ‸\n int c; } void g(int d) {} }", "A n f g a b", "c d"),
    ("class A { void f() { { int a; } for (int i;;) {} ‸ } }", "f", "a i"),
    ("class A { void f() { for (String s : x) { try (var r = x) {} catch (E e) { ‸ } } } }", "s e", ""),
    ("class A { void f(int a) {}‸ }", "f", "a"),
    ("class A { void f() { x.each((k, v) -> { ‸ }); } }", "k v", ""),
    ("class A { void f(Object o) { if (o instanceof String s) { ‸ } } }", "s", ""),
    ("class A { int n; class B { int m; void f() { ‸ } } }", "n m B", ""),
    ("class A { int n; } class B extends A { void f() { ‸ } }", "n toString", ""),
    ("class A { void f(int a) { new Thread() { void g() { ‸ } }; } }", "a g start", ""),
    ("enum E { ONE, TWO; void f() { ‸ } }", "ONE TWO ordinal", ""),
    ("record P(int x) { void f() { ‸ } }", "x", ""),
    ("import static java.lang.Math.*; import java.util.*; import a.B; class A { ‸ }", "sqrt ArrayList B", ""),
    ("class A {\n int n;\n void f(int a) {\n int b = 1;\n ‸", "n a b", ""),
    ("class A {\n int n;\n void f(int a) {\n if (a > ‸\n }\n void g(int b) {}\n}", "n a g", "b"),
]


@pytest.mark.parametrize(
    ("language", "text", "present", "absent"),
    [("python", *case) for case in PYTHON_SCOPES] + [("java", *case) for case in JAVA_SCOPES],
)
def test_names_in_scope(language, text, present, absent):
    names = declared(scope_of(text, language))
    assert set(present.split()) <= names
    assert not set(absent.split()) & names


def test_nearer_names_cost_less():
    far = "def other():\n    distant = 1\n" + "\n" * 2000
    layers = scope_of(far + "top = 1\ndef f(outer):\n    def g(local):\n        ‸\n        below = 1").layers
    costs = [cost_of(name, layers) for name in ("local", "outer", "top", "len", "below", "distant", "Path")]
    assert costs == sorted(set(costs))
    assert costs[-3:] == [weight(f"layer.{kind}") for kind in ("nearby", "in_file", "importable")]
    assert [cost for cost, _ in layers] == sorted(cost for cost, _ in layers)


@pytest.mark.parametrize(
    ("language", "text", "name", "kind", "parameters"),
    [
        ("python", "def f(a, b=1, *c, d: int = 1, **e): ...", "f", "function", ("a", "b=", "*c", "d=", "**e")),
        ("python", "class A:\n    def __init__(self, a, b=1): ...", "A", "class", ("a", "b=")),
        ("python", "LIMIT = 1", "LIMIT", "constant", None),
        ("python", "import os", "os", "module", None),
        ("python", "from os import path as p", "p", "module", None),
        ("python", "from os.path import isdir", "isdir", "function", ("s",)),
        ("python", "", "len", "function", ("obj",)),
        ("java", "class A { A(int a) {} A(int a, int b) {} }", "A", "class", ("a", "b=")),
        ("java", "class A { void f() {} void f(int a, int... b) {} ‸ }", "f", "function", ("a=", "*b")),
        ("java", "class A { private int size; public int size() {} ‸ }", "size", "variable", None),
        ("java", "record P(int x, int y) {}", "P", "class", ("x", "y")),
    ],
)
def test_kinds_and_parameters(language, text, name, kind, parameters):
    symbol = scope_of(text, language).lookup(name)
    assert (symbol.kind, symbol.parameters) == (kind, parameters)


@pytest.mark.parametrize("body", ["", LONG_BODY])
def test_a_property_is_a_variable(body):
    scope = scope_of(f"class A:\n    @property\n    def size(self) -> int:\n{body}        return 1\n‸")
    assert scope.members(scope.lookup("A")).get("size")[:4] == ("size", "variable", "int", None)


def test_use_tells_the_kind_of_an_undeclared_name():
    scope = scope_of("class A { void f() { Widget w = make(it.size(), it.length, MAX); ‸ } }", "java")
    names, members = next(layer.table for layer in scope.layers if layer.kind == "in_file"), scope.likely_members[0][1]
    assert [names.get(name).kind for name in ("Widget", "make", "it", "MAX")] == [
        "class",
        "function",
        "variable",
        "constant",
    ]
    assert [members.get(name).kind for name in ("size", "length")] == ["function", "variable"]
    assert scope.lookup("make") is None


def test_likely_members_begin_with_the_file_and_end_with_common_types():
    layers = scope_of("x.frobnicate()\n‸").likely_members
    assert cost_of("frobnicate", layers) < cost_of("startswith", layers) == cost_of("append", layers)


def test_names_in_comments_and_strings_count_if_they_look_like_code():
    layers = scope_of("# see retry_limit and maxDepth here\n‸").layers
    assert [cost_of(name, layers) is not None for name in ("retry_limit", "maxDepth", "see")] == [True, True, False]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("python", "class A:\n    def f(self):\n        g(lambda: ‸)", ("A", "f", False)),
        ("python", "class A:\n    def f(self):\n        pass\n    ‸", ("A", None, True)),
        ("python", "class A:\n    pass\n‸", (None, None, False)),
        ("java", "class A { class B { B() { if (x) { ‸ } } } }", ("B", "B", False)),
        ("java", "class A { void f() {}\n ‸", ("A", None, True)),
    ],
)
def test_surroundings(language, text, expected):
    scope = scope_of(text, language)
    names = [symbol and symbol.name for symbol in (scope.enclosing_class, scope.enclosing_function)]
    assert (*names, scope.in_class_body) == expected


@pytest.mark.parametrize(
    ("language", "name", "origin"),
    [("python", "Path", "pathlib"), ("python", "json", ""), ("java", "List", "java.util"), ("java", "File", "java.io")],
)
def test_a_well_known_name_says_where_to_import_it_from(language, name, origin):
    scope = scope_of("‸", language)
    assert scope.lookup(name) is None
    assert next(layer.table for layer in scope.layers if layer.kind == "importable").get(name).origin == origin


@pytest.mark.parametrize(
    ("language", "prefix", "names"),
    [
        ("python", "", "contextlib urllib thirdparty"),
        ("python", "urllib", "parse"),
        ("python", "urllib.parse", "urlencode"),
        ("python", "thirdparty", "sub"),
        ("java", "", "java thirdparty"),
        ("java", "java.util", "zip HashMap"),
        ("java", "java.util.zip", "GZIPOutputStream"),
        ("java", "java.lang.Math", "sqrt"),
    ],
)
def test_importable(language, prefix, names):
    table = scope_of("import thirdparty.sub.thing;\n‸", language).importable(prefix)
    assert all(name in table for name in names.split())


def test_a_stub_does_not_leak_its_own_imports():
    scope = scope_of("import os\n‸")
    assert scope.lookup("Iterable") is None
    assert "Iterable" not in scope.members(scope.lookup("os"))


def test_a_language_without_a_parser_knows_the_identifiers_in_its_text():
    language = Language("cool", (".cl",), (), keywords=frozenset({"class"}))
    layers = Knowledge().scope_at(Document("class Main { out_string(größe) }", language)).layers
    assert {symbol.name for _, table in layers for symbol in table} == {"Main", "out_string", "größe"}


def test_taught_names_and_vocabulary_are_known_everywhere_until_withdrawn():
    knowledge, document = Knowledge(), document_from("‸", "java")
    knowledge.teach("fooBar")
    knowledge.set_vocabulary({"kubectl": [("cube", "control")]})
    assert declared(knowledge.scope_at(document)) == {"fooBar", "kubectl"}
    knowledge.forget_taught()
    assert declared(knowledge.scope_at(document)) == {"kubectl"}
    knowledge.set_vocabulary({})
    assert declared(knowledge.scope_at(document)) == set()


def test_a_language_says_what_its_names_look_like():
    language = Language("lisp", (".lisp",), (), name_pattern=r"[a-z][a-z?-]*")
    layers = Knowledge().scope_at(Document("(empty-list? 1)", language)).layers
    assert cost_of("empty-list?", layers) == weight("layer.nearby")


def test_a_folder_offers_its_files_to_an_import():
    knowledge, document = Knowledge(), document_from("", "typescript", "/p/app/main.ts")
    paths = ["/p/app/main.ts", "/p/app/views/BigList.ts", "/p/setup.ts"]
    knowledge.set_files(("/p",), paths)
    for path in paths:
        knowledge.put(document.language, path, exported(document))
    assert "BigList" in knowledge.scope_at(document).importable("./views/")
    assert "setup" in knowledge.scope_at(document).importable("../")
