import pytest

from sayso_translators.core.style import Style, style_of
from sayso_translators.speech import prose
from tests.marked import document_from


@pytest.mark.parametrize(
    ("mode", "said", "written"),
    [
        ("prose", "wait comma then retry period it's fine", "wait, then retry. It's fine"),
        ("prose", "wait for a period of time", "wait for a period of time"),
        ("prose", "so i said quote no quote open paren twice close paren", 'so I said "no" (twice)'),
        ("prose", "two or numeral twenty two", "two or 22"),
        ("prose", "write escape comma here", "write comma here"),
        ("prose", "free disk space first", "free disk space first"),
        ("prose", "see camel case max size comma too", "see maxSize, too"),
        ("string", "all caps u r l is bad period", "URL is bad."),
        ("string", "u t f dash eight", "utf-8"),
        ("string", "cap name colon space", "Name: "),
        ("string", "index dot h t m l", "index.html"),
        ("string", "dunder main", "__main__"),
        ("string", "pascal case out of range", "OutOfRange"),
        ("string", "done new line", "done\\n"),
        ("tight", "total plus equals max of two point five", "total+=max(2.5)"),
        ("tight", "pascal case base sixty four reader", "Base64Reader"),
        ("tight", "in quotes cap hi end quotes comma x", '"Hi",x'),
        ("tight", "alpha bravo", "ab"),
    ],
)
def test_write(mode, said, written):
    assert prose.write(said.split(), mode) == written


def test_text_goes_on_from_what_is_before_it():
    assert [prose.write(["next"], "prose", before) for before in ("", "It", "It. ", "(")] == [
        "next",
        " next",
        "Next",
        "next",
    ]


@pytest.mark.parametrize(
    ("language", "text", "habits"),
    [
        ("python", "", {}),
        ("python", 'if a:\r\n\tb = \'x\'  # it\'s "so" "so"\r\n', {"indent": "\t", "newline": "\r\n", "quote": "'"}),
        ("python", "def f(a,\n      b):\n  if a:\n    pass\n", {"indent": "  "}),
        ("java", "/**\n * Hi\n */\nclass A\n{\n  int x;\n}\n", {"indent": "  ", "brace_on_own_line": True}),
        ("java", "if (a) b();\n", {"braceless_ifs": True}),
    ],
)
def test_style(language, text, habits):
    assert style_of(document_from(text, language)) == Style(**habits)
