import pytest

from tests.server.talking import User

PASSAGE = ["start prose", "adds symbol tax rate period", "new paragraph", "delete line", "end prose"]


@pytest.mark.parametrize(
    ("language", "before", "opening", "after"),
    [
        (
            "python",
            "def f(tax_rate):‸\n    return 1\n",
            [],
            'def f(tax_rate):\n    """Adds tax_rate.\n\n    Delete line\n    """\n    return 1\n',
        ),
        (
            "python",
            "def f(tax_rate):\n    return 1‸\n",
            ["docstring first period"],
            'def f(tax_rate):\n    """First. Adds tax_rate.\n\n    Delete line\n    """\n    return 1\n',
        ),
        ("python", "tax_rate = 1‸\n", [], "tax_rate = 1\n# adds tax_rate.\n#\n# Delete line\n"),
        (
            "java",
            "class A {\n  int taxRate;\n  void f() {‸}\n}\n",
            ["docstring"],
            "class A {\n  int taxRate;\n  /** Adds taxRate.\n   *\n   * Delete line\n   */\n  void f() {}\n}\n",
        ),
    ],
)
async def test_prose_goes_on_across_pauses_and_never_among_code(language, before, opening, after):
    user = User(before, language)
    await user.say(*opening, *PASSAGE)
    assert user.text == after


@pytest.mark.parametrize(
    ("language", "before", "say", "line"),
    [
        ("python", "x = 1\n‸", "root equals math dot sqrt of x", "import math"),
        ("python", "x = 1  # aftermath\n‸", "root equals math dot sqrt of x", "import math"),
        ("python", "x = 1\n‸", "counts equals default dict of int", "from collections import defaultdict"),
        (
            "java",
            "class A {\n  void f() {\n    ‸\n  }\n}\n",
            "list of string names equals null",
            "import java.util.List;",
        ),
    ],
)
async def test_a_name_that_needs_an_import_is_offered_one(language, before, say, line):
    user = User(before, language)
    assert (await user.say(say)).message == f'Say "import that" to add: {line}'
    written = user.text
    await user.say("import that")
    assert user.text == f"{line}\n\n{written}"


async def test_a_name_in_scope_is_offered_no_import():
    assert (await User("import math\n‸").say("root equals math dot sqrt of two")).message == ""
