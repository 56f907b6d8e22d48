import pytest

from tests.translators.commands.saying import readings_of


def renamed(say, before, language):
    reading = readings_of(say, before, language)[0]
    if reading.failure:
        return reading.failure
    return reading.actions[0].obstacle or reading.document.edited(reading.actions[0].edits).text


# Each `old` that must be renamed is written as OLD.
@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", 'old = 0\ndef f(OLD):\n    g(a.old, old=OLD)  # old\n    return f"{‸OLD} old"\n'),
        ("python", "‸OLD = 0\ndef f(old): return old\ndef g(): return OLD\n"),
        ("python", "‸OLD = 1\ndef f():\n    global OLD\n    OLD = 2\n"),
        ("python", "def f():\n    ‸OLD = 1\n    def g():\n        nonlocal OLD\n        OLD += 1\nold = 3\n"),
        ("python", "def f(‸OLD): return OLD\nf(OLD=1)\ng(old=2)\n"),
        ("python", "class A:\n    def __init__(self, ‸OLD): self.old = OLD\nA(OLD=1)\n"),
        ("python", "‸OLD = [1]\nrows = [old for old in OLD]\ndef f(old=OLD): return old\n"),
        ("python", "import os\nclass A:\n    def ‸OLD(self): return os.environ.old(self.OLD())\nA().OLD()\n"),
        ("python", "class A:\n    def ‸OLD(self): pass\nclass B(A):\n    def OLD(self): pass\nclass C:\n    old = 1\n"),
        ("python", "class A:\n    def f(self, old): self.‸OLD = old\na = A()\nprint(a.OLD)\n"),
        (
            "java",
            "class A { int ‸OLD() { int old = OLD(); return old; } int g(A a, List b) { return a.OLD() + b.old(); } }",
        ),
        ("java", "class A { int ‸OLD; A(int old) { this.OLD = old; } int f() { return OLD; } }"),
        ("java", "class A { void f() { for (int ‸OLD : a) g(OLD); for (int old : b) g(old); } }"),
        ("java", "class ‸OLD { OLD() {} OLD copy() { return new OLD(); } }"),
        ("typescript", "function f(‸OLD: number) { return { old: OLD, b: a.old }; }"),
        ("javascript", "function f() { if (a) { var ‸OLD = 1; } return OLD; }\nold();"),
        ("c", "int old;\nint f(int ‸OLD) { return OLD + a->old; }"),
    ],
)
def test_only_the_same_symbol_is_renamed(language, code):
    expected = code.replace("OLD", "fresh").replace("‸", "")
    assert renamed("rename this to fresh", code.replace("OLD", "old"), language) == expected


@pytest.mark.parametrize(
    ("language", "before", "after"),
    [
        ("python", "from shop import old\nprint(‸old)\n", "from shop import old as fresh\nprint(fresh)\n"),
        ("python", "‸MAX = 0\n", "FRESH = 0\n"),
        ("javascript", "const ‸old = 1;\nf({ old });", "const fresh = 1;\nf({ old: fresh });"),
        ("javascript", "let ‸old;\nexport { old };", "let fresh;\nexport { fresh as old };"),
        ("python", "‸old = 1\nfresh = 2\n", "fresh already means something else here, so nothing was changed."),
        ("python", "def f(‸old): return fresh\n", "fresh already means something else here, so nothing was changed."),
        (
            "python",
            "class A:\n    def ‸old(self, other): return other.old()\n",
            "Sayso cannot tell whose old is meant on line 2, so nothing was changed.",
        ),
    ],
)
def test_other_code_keeps_its_meaning(language, before, after):
    assert renamed("rename this to fresh", before, language) == after


def test_a_new_name_is_not_taken_for_an_abbreviation():
    assert renamed("rename this to amount", "‸amt = 1\n", "python") == "amount = 1\n"
