"""Types and members, within a file and across a workspace."""

import re

import pytest

from sayso_translators.core.document import Document
from sayso_translators.core.registry import language_of_file
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.names.outline import exported
from tests.marked import document_from

KNOWLEDGE = Knowledge()
PEN = "class Pen:\n    def write(self): ...\n"
JAVA_PEN = "import java.util.*; class Pen { void write() {} } "


def members_after(scope, path):
    """Follows a path such as `a.b()[].c`, in which `*` takes each element."""
    first, *steps = re.findall(r"\.?\w+|\(\)|\[\]|\*", path)
    value = scope.lookup(first)
    for step in steps:
        if step == "()":
            value = scope.result(value)
        else:
            value = scope.members(value).get(step[1:]) if step[0] == "." else scope.element(value, step == "*")
    return scope.members(value)


@pytest.mark.parametrize(
    ("text", "path", "member"),
    [
        ("pen = Pen()", "pen", "write"),
        ("pen = None\npen = Pen()", "pen", "write"),
        ("pen = old or Pen()\nold = Pen()", "pen", "write"),
        ("def f(pen: Pen):\n    ", "pen", "write"),
        ("def f(pen: 'Pen | None'):\n    ", "pen", "write"),
        ("import typing as t\ndef f(pens: t.Optional[t.List['Pen']]):\n    ", "pens[]", "write"),
        ("import typing as t\ndef f(pens: t.List[Pen]):\n    ", "pens.pop()", "write"),
        ("from typing import Mapping\ndef f(pens: Mapping[str, Pen]):\n    ", "pens", "items"),
        ("def f(pens: dict[str, Pen]):\n    ", "pens.get()", "write"),
        ("def f(pens: dict[str, Pen]):\n    ", "pens*", "upper"),
        ("def f(pens: dict[str, Pen]):\n    for name, pen in pens.items():\n        ", "pen", "write"),
        ("def f(pens: dict[str, Pen]):\n    for pen in pens.values():\n        ", "pen", "write"),
        ("pens = [Pen()]\nfor n, pen in enumerate(sorted(pens[1:])):\n    ", "pen", "write"),
        ("def f() -> tuple[int, Pen]: ...\nn, pen = f()", "pen", "write"),
        ("def make():\n    pen = Pen()\n    return pen\n", "make()", "write"),
        ("async def make() -> Pen: ...\npen = await make()", "pen", "write"),
        (
            "class A:\n    def __init__(self, pen: Pen):\n        self.p = pen\n    def f(self):\n        ",
            "self.p",
            "write",
        ),
        ("class A:\n    def f(self, x):\n        self.rows = list(x)\na = A()", "a.rows", "append"),
        ("class A(Pen):\n    def f(self):\n        ", "self", "write"),
        ("class A(Pen):\n    def f(self):\n        ", "super()", "write"),
        ("class A:\n    @classmethod\n    def f(cls):\n        ", "cls()", "f"),
        ("class A:\n    class B(Pen): ...\n", "A.B()", "write"),
        ("def f():\n    class A(Pen): ...\n    a = A()\n    ", "a", "write"),
        ("class Box[T]:\n    def get(self) -> T: ...\nbox: Box[Pen]", "box.get()", "write"),
        ("class A(dict): ...\n", "A()", "setdefault"),
        ("name = 'a'.strip().split()[0]", "name", "upper"),
        ("data = b''", "data", "decode"),
        ("def f(*args, **kwargs):\n    ", "kwargs", "setdefault"),
        ("with open(p) as file:\n    ", "file", "readline"),
        ("import os", "os.path", "isdir"),
        ("import os", "os.environ", "get"),
        ("import socket\nlink = socket.socket()", "link", "recv"),
        ("str = str\ntext = ''", "text", "upper"),
        ("import sys", "sys.stdout", "write"),
        ("import re\npattern = re.compile('a')", "pattern.match()", "group"),
        ("import hashlib", "hashlib.sha1()", "hexdigest"),
        ("from pathlib import Path as P\nhome = P('a')", "home.parent.resolve()", "read_text"),
        ("from datetime import datetime", "datetime.now()", "isoformat"),
        ("import logging\nlog = logging.getLogger()", "log", "warning"),
    ],
)
def test_python_members(text, path, member):
    assert member in members_after(KNOWLEDGE.scope_at(document_from(f"{PEN}{text}‸")), path)


@pytest.mark.parametrize(
    ("text", "path", "member"),
    [
        ("Pen pen;", "pen", "write"),
        ("var pen = new Pen();", "pen", "write"),
        ("var pen = (Pen) thing;", "pen", "write"),
        ("Pen[] pens;", "pens", "length"),
        ("Pen pens[];", "pens[]", "write"),
        ("List<? extends Pen> pens;", "pens.get()", "write"),
        ("ArrayList<Pen> pens;", "pens.stream().findFirst().get()", "write"),
        ("Map<String, List<Pen>> pens;", "pens.get()*", "write"),
        ("Map<String, Pen> pens; for (var entry : pens.entrySet()) {", "entry.getValue()", "write"),
        ("Map.Entry<String, Pen> entry;", "entry.getKey()", "length"),
        ('var text = "a".trim();', "text", "isEmpty"),
        ("StringBuilder text;", "text.append()", "setLength"),
        ("java.io.File file;", "file.toPath()", "resolve"),
        ("Matcher unimported;", "unimported", "group"),
        ("", "System.out", "println"),
        ("", "Locale", "ENGLISH"),
        ("", "this", "f"),
        ("", "super", "write"),
        ("try {} catch (IllegalStateException | Error e) {", "e", "getMessage"),
    ],
)
def test_java_members(text, path, member):
    closing = "}" * text.endswith("{")
    document = document_from(f"{JAVA_PEN}class A extends Pen {{ void f() {{ {text} ‸ {closing} }} }}", "java")
    assert member in members_after(KNOWLEDGE.scope_at(document), path)


@pytest.mark.parametrize(
    "text",
    [
        "def f(a):\n    ‸",
        "a = a.b\n‸",
        "a = b\nb = a\n‸",
        "def f(): return f()\na = f()\n‸",
        "import a\n‸",
        "try: pass\nexcept (A, B) as a:\n    ‸",
    ],
)
def test_an_unknown_type_has_no_members(text):
    scope = KNOWLEDGE.scope_at(document_from(text))
    assert scope.members(scope.lookup("a")) is None


def test_an_unknown_ancestor_may_have_more_members():
    scope = KNOWLEDGE.scope_at(document_from(f"{PEN}class A(Pen): ...\nclass B(A, Unknown): ...\nclass C(C): ...\n‸"))
    assert [scope.knows_all_members(scope.lookup(name)) for name in "AB"] == [True, False]
    assert "write" not in scope.members(scope.lookup("C"))


def scope_in(files):
    """The scope in whichever file has the cursor."""
    knowledge = Knowledge()
    knowledge.set_files(("/w",), [f"/w/{name}" for name in files])
    for name, text in files.items():
        language = language_of_file(name)
        if "‸" in text:
            document = document_from(text, language.id, f"/w/{name}")
        else:
            knowledge.put(language, f"/w/{name}", exported(Document(text, language)))
    return knowledge.scope_at(document)


PYTHON_PROJECT = {
    "src/shop/__init__.py": "from .tools import Pen as Biro\nfrom .desk import *",
    "src/shop/tools.py": f"import lxml.etree\n{PEN}",
    "src/shop/desk.py": "from . import tools\nclass Desk:\n    pens: list[tools.Pen]\nDESK = Desk()",
    "scripts/helper.py": PEN,
}


@pytest.mark.parametrize(
    ("name", "text", "path"),
    [
        ("src/shop/main.py", "from .tools import Pen\nclass A(Pen):\n    def f(self):\n        ‸", "self"),
        ("src/shop/main.py", "from .desk import DESK\n‸", "DESK.pens[]"),
        ("src/shop/sub/main.py", "from .. import tools\n‸", "tools.Pen()"),
        ("main.py", "import shop.desk\n‸", "shop.desk.Desk().pens.pop()"),
        ("main.py", "from shop import Biro\n‸", "Biro()"),
        ("main.py", "from shop import Desk\n‸", "Desk().pens*"),
        ("scripts/main.py", "import helper\n‸", "helper.Pen"),
    ],
)
def test_python_members_from_other_files(name, text, path):
    assert "write" in members_after(scope_in({**PYTHON_PROJECT, name: text}), path)


def test_python_workspace_names_can_be_imported():
    scope = scope_in({**PYTHON_PROJECT, "src/shop/main.py": "‸"})
    assert next(layer.table for layer in scope.layers if layer.kind == "in_workspace").get("Desk").origin == "shop.desk"
    for prefix, name in [("", "shop"), ("", "lxml"), ("lxml", "etree"), (".", "tools"), (".tools", "Pen")]:
        assert name in scope.importable(prefix)


def test_files_that_import_each_other_do_not_loop():
    scope = scope_in(
        {
            "a.py": "from b import *\nfrom b import x\ny = 1",
            "b.py": "from a import *\nfrom a import x",
            "c.py": "from b import x, y\n‸",
        }
    )
    assert scope.members(scope.lookup("x")) is None
    assert scope.lookup("y").type == "int"


JAVA_PROJECT = {
    "x/Pen.java": "package shop.tools; public class Pen { public void write() {} }",
    "x/Base.java": """package shop; import shop.tools.Pen; import android.view.KeyEvent;
        public class Base<T> { protected T item; private int secret; private Pen pen; public Pen pen() {}
            public static final Pen SPARE = null; public enum Status { OK, FAILED } }""",
}


@pytest.mark.parametrize(
    ("header", "path", "member"),
    [
        ("package shop; class A extends Base<String>", "item", "length"),
        ("package shop; class A extends Base<String>", "pen()", "write"),
        ("package shop; class A extends Base<String>", "Status.OK", "ordinal"),
        ("package shop; class A", "Base.SPARE", "write"),
        ("package other; import shop.Base; class A", "Base.Status", "FAILED"),
        ("package other; import shop.Base.Status; class A", "Status", "FAILED"),
        ("package other; import shop.tools.*; class A", "Pen()", "write"),
        ("package other; import static shop.Base.SPARE; class A", "SPARE", "write"),
    ],
)
def test_java_members_from_other_files(header, path, member):
    assert member in members_after(scope_in({**JAVA_PROJECT, "A.java": header + " { void f() { ‸ } }"}), path)


def test_java_workspace_names_can_be_imported_but_private_ones_are_hidden():
    scope = scope_in({**JAVA_PROJECT, "A.java": "package shop; class A extends Base { ‸ }"})
    assert scope.lookup("secret") is None
    assert scope.lookup("Pen") is None
    workspace = next(layer.table for layer in scope.layers if layer.kind == "in_workspace")
    assert [workspace.get(name).origin for name in ("Pen", "KeyEvent")] == ["shop.tools", "android.view"]
    for prefix, name in [("", "android"), ("android.view", "KeyEvent"), ("shop", "tools"), ("shop.tools", "Pen")]:
        assert name in scope.importable(prefix)


@pytest.mark.parametrize(
    ("name", "text", "file", "there"),
    [
        ("main.py", "size = 0\ndef f(size):\n    return si‸ze", "main.py", "size):"),
        ("main.py", "class A:\n    f = 1\n    def g(self): f‸()\ndef f(): ...", "main.py", "f(): ..."),
        ("main.py", "class A:\n  def f(self):\n    if x: self.n = 1\n  def g(self): self.‸n", "main.py", "n = 1"),
        ("main.py", "x = 0\nclass A:\n    class B:\n        def f(self): ...\nA.B().‸f()", "main.py", "f(self)"),
        ("main.py", "from shop.tools import Pen as P\n‸P", "src/shop/tools.py", "Pen:"),
        ("main.py", "from shop.desk import DESK\nDESK.pens[0].‸write", "src/shop/tools.py", "write(self)"),
        ("main.py", "from shop import tools\n‸tools", "src/shop/tools.py", "import lxml"),
        ("A.java", "package shop; class A extends Base { void f() { pen().‸write(); } }", "x/Pen.java", "write() {"),
        ("A.java", "package shop; class A extends Base { void f() { ‸item = 1; } }", "x/Base.java", "item;"),
        ("A.java", "package shop; class A { ‸Base b; }", "x/Base.java", "Base<T>"),
        ("A.java", "package shop; class A { int a = Base.Status.‸FAILED; }", "x/Base.java", "FAILED }"),
        ("A.java", "class A { int n; void f() { { int n = 1; ‸n++; } } }", "A.java", "n = 1"),
    ],
)
def test_where_a_name_is_defined(name, text, file, there):
    files = {**PYTHON_PROJECT, **JAVA_PROJECT, name: text}
    path, offset = scope_in(files).definition()
    assert path == f"/w/{file}"
    assert files[file].replace("‸", "")[offset:].startswith(there)


@pytest.mark.parametrize("text", ["‸len", "‸unknown", "x = 1\nunknown.‸x", "‸", "import os\nos.‸path"])
def test_unknown_and_library_names_are_defined_nowhere(text):
    assert scope_in({"main.py": text}).definition() is None
