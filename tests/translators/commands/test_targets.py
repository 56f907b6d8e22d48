import pytest

from tests.translators.commands.saying import check, readings_of

TWO_FUNCTIONS = "def area(w, h):\n    return w * h\n\n\ndef scale(size, factor):\n    return size * factor\n"

SELECTIONS = [
    ("select word", "one t‸wo three", "one ‸two‸ three"),
    ("select next word", "o‸ne two three", "one ‸two‸ three"),
    ("select previous two words", "one two th‸ree", "‸one two‸ three"),
    ("select last word", "‸one two\nthree", "one ‸two‸\nthree"),
    ("select first two words", "one two th‸ree", "‸one two‸ three"),
    ("select last two words", "‸one two three", "one ‸two three‸"),
    ("select words two to three", "‸a b c d", "a ‸b c‸ d"),
    ("select term", "a = b.‸c(d) + e", "a = ‸b.c(d)‸ + e"),
    ("select symbol", "‸a = b", "a ‸=‸ b"),
    ("select letter", "1 + ‸ab", "1 + ‸a‸b"),
    ("select three characters", "a‸bcde", "a‸bcd‸e"),
    ("select character", "‸👍🏽x", "‸👍🏽‸x"),
    ("select block", "a\n\nb\n‸c\n\nd\n", "a\n\n‸b\nc‸\n\nd\n"),
    ("select next paragraph", "‸a\r\n\r\nb\r\nc\r\n", "a\r\n\r\n‸b\r\nc‸\r\n"),
    ("select all", "a\n‸b\n", "‸a\nb\n‸"),
    ("select lines two to three", "a\nb\nc\nd\n", "a\n‸b\nc‸\nd\n"),
    ("select line two through three", "a\nb\nc\nd\n", "a\n‸b\nc‸\nd\n"),
    ("select two lines", "a\n‸b\nc\nd\n", "a\n‸b\nc‸\nd\n"),
    ("select last line", "a\nb\n", "a\n‸b‸\n"),
    ("select to line three", "a\n‸b\nc\nd\n", "a\n‸b\nc‸\nd\n"),
    ("select to end of file", "a\n‸b\nc\n", "a\n‸b\nc\n‸"),
    ("select to phrase gamma", "alpha ‸beta gamma delta", "alpha ‸beta gamma‸ delta"),
    ("select from beta to gamma", "alpha beta gamma delta", "alpha ‸beta gamma‸ delta"),
    ("please select the word bat", "bad = 0\nbat = 0\nbatch = 0\n", "bad = 0\n‸bat‸ = 0\nbatch = 0\n"),
    ("Please select the word went.", "import sys\nwent = 0\n", "import sys\n‸went‸ = 0\n"),
    ("select the word not", "knot = 0\nif not x: y\n", "knot = 0\nif ‸not‸ x: y\n"),
    ("select the word sale", "sail = 0\n", "‸sail‸ = 0\n"),
    ("select the word then", "ten = 0\nthen = 0\n", "ten = 0\n‸then‸ = 0\n"),
    ("can you select max size", "a = max_size\n", "a = ‸max_size‸\n"),
    ("select last argument", "f(‸a, g(b, c), d)", "f(a, g(b, c), ‸d‸)"),
    ("select second argument", "f(a, g(‸b, c), d)", "f(a, g(b, ‸c‸), d)"),
    ("select argument two", "‸f(a, b)", "f(a, ‸b‸)"),
    ("select next argument", "f(‸a, g(b, c), d)", "f(a, ‸g(b, c)‸, d)"),
    ("select next argument; select next argument", "f(‸a, g(b, c), d)", "f(a, g(b, c), ‸d‸)"),
    ("select previous argument", "f(a, g(b, c), ‸d)", "f(a, ‸g(b, c)‸, d)"),
    ("select first to second argument", "f(a, b, ‸c)", "f(‸a, b‸, c)"),
    ("select two arguments", "f(a, ‸b, c, d)", "f(a, ‸b, c‸, d)"),
    ("select argument timeout", "f(a, timeout=3)", "f(a, ‸timeout=3‸)"),
    ("select second parameter of function scale", TWO_FUNCTIONS, TWO_FUNCTIONS.replace("factor)", "‸factor‸)")),
    ("select size in line six", TWO_FUNCTIONS, TWO_FUNCTIONS.replace("size *", "‸size‸ *")),
    (
        "select body of second function",
        TWO_FUNCTIONS,
        TWO_FUNCTIONS.replace("return size * factor", "‸return size * factor‸"),
    ),
    ("select line containing times h", TWO_FUNCTIONS, TWO_FUNCTIONS.replace("return w * h", "‸return w * h‸")),
    (
        "select function",
        "class A:\n    def f(s):\n        ‸x\ndef g(): y\n",
        "class A:\n    ‸def f(s):\n        x‸\ndef g(): y\n",
    ),
    ("select function", "@cache\ndef f():\n    ‸x\n", "‸@cache\ndef f():\n    x‸\n"),
    ("select function get", "def get_all(): x\ndef get(): y\n", "def get_all(): x\n‸def get(): y‸\n"),
    ("select statement", "if a:\n‸    b\n    c\n", "if a:\n    ‸b‸\n    c\n"),
    ("select condition", "if a:\n    x\nwhile b:\n    y\n    ‸z\n", "if a:\n    x\nwhile ‸b‸:\n    y\n    z\n"),
    ("select call print", "f(x)\nprint(y)\n", "f(x)\n‸print(y)‸\n"),
    ("select value", "d = {‸1: 2}\n", "d = {1: ‸2‸}\n"),
    ("select value", "‸total = value + 1\n", "total = ‸value‸ + 1\n"),
    ("select first name", "x = 1\ny = first_name\n", "x = 1\ny = ‸first_name‸\n"),
    ("select arguments", "f(a, b +‸\nx = 1\n", "f(‸a, b +‸\nx = 1\n"),
    ("select decorator list", "@a\n@b\ndef f(): x", "‸@a\n@b‸\ndef f(): x"),
    ("select parameter value", "def f(a=1): x", "def f(a=‸1‸): x"),
    ("select inside parens", 'f(a, ")", ‸b)', 'f(‸a, ")", b‸)'),
    ("select inside quotes", "x = ‸f'ab'", "x = f'‸ab‸'"),
    ("select brackets", "x = a[b[‸0] + 1]", "x = a[b‸[0]‸ + 1]"),
    (
        "select parameter",
        "def f(:\n    pass\n\n\ndef g(total):\n    ‸x\n",
        "def f(:\n    pass\n\n\ndef g(‸total‸):\n    x\n",
    ),
    ("total equals one; select that", "x = 2\n‸", "x = 2\n‸total = 1‸\n"),
]

MOVES = [
    ("go to line to", "a\n  b\n", "a\n  ‸b\n"),
    ("go to line for", "a\nb\nc\nd\n", "a\nb\nc\n‸d\n"),
    ("Go to line 3.", "a\nb\nc\n", "a\nb\n‸c\n"),
    ("line two", "a\nb\n", "a\n‸b\n"),
    ("next line", "‸a\nb\n", "a\n‸b\n"),
    ("down three", "‸a\nb\nc\nd\n", "a\nb\nc\n‸d\n"),
    ("move down two lines", "‸a\nb\nc\nd\n", "a\nb\n‸c\nd\n"),
    ("up ten", "a\nb\n‸c\n", "‸a\nb\nc\n"),
    ("right", "a‸\r\nb", "a\r\n‸b"),
    ("right two characters", "‸abc", "ab‸c"),
    ("right two words", "‸a b c", "a b ‸c"),
    ("left", "ab‸", "a‸b"),
    ("end of line", "‸ab\r\n", "ab‸\r\n"),
    ("go to the start of the line", "  ab‸\n", "  ‸ab\n"),
    ("go to end of line two", "‸a\nb\n", "a\nb‸\n"),
    ("end of file", "‸a\nb\n", "a\nb\n‸"),
    ("go to top", "a\n‸b\n", "‸a\nb\n"),
    ("go to last character", "‸abc\n", "ab‸c\n"),
    ("go to first line", "a\n‸b\n", "‸a\nb\n"),
    ("before beta", "alpha beta‸ gamma", "alpha ‸beta gamma"),
    ("go to next foo", "a ‸foo b foo", "a foo b ‸foo"),
    ("go to next foo", "a f‸oo b foo", "a foo b ‸foo"),
    ("go to previous foo", "a foo b f‸oo", "a ‸foo b foo"),
    ("go to last foo", "foo foo foo", "foo foo ‸foo"),
    ("next function", "‸" + TWO_FUNCTIONS, TWO_FUNCTIONS.replace("def scale", "‸def scale")),
    ("previous function", TWO_FUNCTIONS + "‸", TWO_FUNCTIONS.replace("def scale", "‸def scale")),
    ("go to function scale", TWO_FUNCTIONS, TWO_FUNCTIONS.replace("def scale", "‸def scale")),
    ("next word two times", "‸a b c", "a b ‸c"),
]

SEARCHES = [
    ("find code total", "total\nx\ny\n‸\ntotal\n", "total\nx\ny\n\n‸total‸\n"),
    ("find code total; next one; next one", "total\ntotal\n", "‸total‸\ntotal\n"),
    ("find code total; previous one", "total\ntotal\ntotal\n", "total\ntotal\n‸total‸\n"),
    ("find code total; find code total", "total\ntotal\n", "total\n‸total‸\n"),
    ("select total; next one", "total\ntotal\n", "total\n‸total‸\n"),
    ("find code rows sub zero dot name", "x = rows[0].name\n", "x = ‸rows[0].name‸\n"),
]

REFUSALS = [
    ("delete line forty", "a\nb\n", "There is no line 40."),
    ("delete third argument", "f(a, b)\n", "There is no argument 3."),
    ("delete third argument", "f(a)  # no third argument\n", "There is no argument 3."),
    ("delete argument offset", "f(a, b)\n", 'There is no argument "offset".'),
    ("delete function size", TWO_FUNCTIONS, 'There is no function "size".'),
    ("go to function launch rocket", TWO_FUNCTIONS, 'There is no function "launch rocket".'),
    ("delete that", "x = 1\n", "Say what to delete"),
    ("select class", "x = 1\n", "There is no class."),
    ("select rocket", "x = 1\n", 'There is no match for "rocket".'),
    ("find code size times factor plus one", TWO_FUNCTIONS, 'There is no match for "size times factor plus one".'),
    ("next one", "x\n", "Nothing has been looked for"),
]


@pytest.mark.parametrize(("say", "before", "after"), SELECTIONS + MOVES + SEARCHES)
def test_target(say, before, after):
    check(say, before, after)


@pytest.mark.parametrize(("say", "before", "message"), REFUSALS)
def test_a_missing_target_changes_nothing(say, before, message):
    reading = readings_of(say, before)[0]
    assert message in reading.failure
    assert (reading.document.text, reading.document.selection, reading.actions) == (before, (0, 0), ())
