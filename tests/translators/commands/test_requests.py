"""Requests to move, select, delete, change and rename, in everyday words."""

import pytest

from sayso_translators.core.actions import Rename, Undo
from sayso_translators.core.document import applied
from tests.translators.commands.saying import check, readings_of

FETCH = "def fetch(url, retries=2):\n    ‸log(url)\n    print(url)\n    return get(url, timeout=10)\n"
PLAIN = FETCH.replace("‸", "")
LOOPS = "‸for row in rows:\n    for cell in row:\n        show(cell)\n"


def marking(text, part):
    """The text with its first copy of a part marked as the part is."""
    return text.replace("‸", "").replace(part.replace("‸", ""), part, 1)


PLACES = [
    ("go up to the if statement", "if a:\n    f()\ng()\nh()‸\nif b:\n    f()\n", "‸if a"),
    ("go to line two at the end", "‸a = 1\nb = 2\n", "2‸"),
    ("down to the end of the else line", "‸if a:\n    f()\nelse:\n    g()\n", "else:‸"),
    ("put the cursor inside the empty list", "‸a = 1\nb = []\n", "[‸]"),
    ("select outer value", "‸x = f(1)\ny = outer_value\n", "‸outer_value‸"),
    ("select the first argument no the second", "‸f(a, b)\n", "‸b‸"),
    ("select the arguments to print", FETCH, "print(‸url‸)"),
    ("select the word i'm on", "x = si‸ze\n", "‸size‸"),
    ("select the if condition", "if a:\n    ‸f()\n", "‸a‸"),
    ("select the timeout's value", "‸x = dict(size=1, timeout=2)\n", "‸2‸"),
    ("select everything after the word return", FETCH, "‸get(url, timeout=10)‸"),
    ("go to the setter", "‸def get_a(): ...\ndef set_a(): ...\n", "‸def set_a"),
    ("jump to where rows is initialized", "rows = {}\n‸rows[1] = 2\n", "‸rows = {}"),
    ("could you take me to the fetch function please", FETCH, "‸def fetch"),
    ("jump to fetch", "def fetch(): ...\n‸x = fetch()\n", "‸def fetch"),
    ("show me where limit is defined", "limit = 1\n‸print(limit)\n", "‸limit = 1"),
    ("go to the line where we are printing", FETCH, "‸print"),
    ("put the cursor inside the parentheses after beep", "‸f(1)\nbeep()\n", "beep(‸)"),
    ("go back up to the outer loop", "for a in b:\n    for c in a:\n        ‸f(c)\n", "‸for a"),
    ("go to the inner loop", LOOPS, "‸for cell"),
    ("highlight what we're returning", FETCH, "‸get(url, timeout=10)‸"),
    ("select the second argument of get", FETCH, "‸timeout=10‸"),
    ("select the default value of retries", FETCH, "‸2‸"),
    ("select the outer loop's body", LOOPS, "‸for cell in row:\n        show(cell)‸"),
    ("select the print", FETCH, "‸print‸"),
    ("select process", "‸x = _process\n", "‸_process‸"),
    ("select now", "‸x = now\n", "‸now‸"),
    ("select or in line two", "‸x = 1\ny = f(a, b or c)\n", "b ‸or‸"),
    ("the print call you highlight", FETCH, "‸print(url)‸"),
]

EDITS = [
    ("replace is none with less than zero", "if a is None:‸\n    f()\n", "if a < 0:\n    f()\n"),
    ("replace it with name", 'name = 1\nf(‸"/")\n', "name = 1\nf(name)\n"),
    ("make total start at one", "total = 0‸\n", "total = 1\n"),
    ("sizes should be a set", "sizes = [1, 2]‸\n", "sizes = {1, 2}\n"),
    ("make that an empty dict", "a = []‸\n", "a = {}\n"),
    ("call find by id instead of get", "a = b.get(id)‸\n", "a = b.find_by_id(id)\n"),
    (
        "derive from point mass instead of body",
        "class A(Body):‸\n    mass = 1\n",
        "class A(PointMass):\n    mass = 1\n",
    ),
    ("set the size constant to five", "SIZE = 1\nf(size=SIZE)‸\n", "SIZE = 5\nf(size=SIZE)\n"),
    ("remove the if night block", "‸a = 1\nif night:\n    f()\n", "a = 1\n"),
    ("swap low and high", "f(low, high)\n‸\nwhile low:\n    g()\n", "f(high, low)\n\nwhile low:\n    g()\n"),
    ("store this in a variable called page", "render(a)‸\n", "page = render(a)\n"),
    ("pull the condition out into a variable called old", "if ‸a > 3:\n    f()\n", "old = a > 3\nif old:\n    f()\n"),
    ("this line is commented make it active again", "# f(a)‸\n", "f(a)\n"),
    ("add a comment above this saying round to tuples", "f((1, 2))‸\n", "# round to tuples\nf((1, 2))\n"),
    ("after the loop print total", "for a in b:\n    total = a‸\n", "for a in b:\n    total = a\nprint(total)\n"),
    ("drop the length check", "‸if a and len(a) < 9:\n    f()\n", "if a:\n    f()\n"),
    ("remove the call to abs", "x = Math.abs(a)\n", "x = a\n"),
    ("knock four off the timeout", FETCH, PLAIN.replace("10", "6")),
    ("make it ten seconds", "‸sleep(5)\n", "sleep(10)\n"),
    ("make that a key error", 'raise ValueError("a")‸\n', 'raise KeyError("a")\n'),
    ("use poll instead", "task = queue.take()‸\n", "task = queue.poll()\n"),
    ("loop over keys instead", "keys = 1\nfor a in b:‸\n    f(a)\n", "keys = 1\nfor a in keys:\n    f(a)\n"),
    ("turn the list into a tuple", "‸x = [1]\n", "x = (1,)\n"),
    ("turn the list into a set", "‸x = []\n", "x = set()\n"),
    ("add as e to the except", "try: f()\n‸except OSError: g()\n", "try: f()\nexcept OSError as e: g()\n"),
    ("get rid of the print", FETCH, PLAIN.replace("    print(url)\n", "")),
    ("would you mind deleting the line below", FETCH, PLAIN.replace("    print(url)\n", "")),
    ("stop passing timeout", FETCH, PLAIN.replace(", timeout=10", "")),
    ("retries is never used so take it out", FETCH, PLAIN.replace(", retries=2", "")),
    ("take gif out of the list", 'x = ["png", "gif"]\n', 'x = ["png"]\n'),
    ("lose the strip call", "x = line.strip().lower()\n", "x = line.lower()\n"),
    ("remove the call to int", "x = int(text)\n", "x = text\n"),
    ("drop the pinned part", "if old and not a.pinned:\n    f()\n", "if old:\n    f()\n"),
    ("remove the not", "x = not a and b\n", "x = a and b\n"),
    ("remove the await", "await f()\n", "f()\n"),
    ("remove the sleep import", "from time import sleep, time\n", "from time import time\n"),
    ("remove the unused import", "import os\nimport re\nos.f()\n", "import os\nos.f()\n"),
    ("delete previous space", 's = "a ‸b"\n', 's = "ab"\n'),
    ("bump the timeout up to thirty", FETCH, PLAIN.replace("10", "30")),
    ("retries should default to five", FETCH, PLAIN.replace("=2", "=5")),
    ("increase the timeout by five", FETCH, PLAIN.replace("10", "15")),
    ("make that false", "‸f(1, wait=True)\n", "f(1, wait=False)\n"),
    ("turn wait off", "‸f(1, wait=True)\n", "f(1, wait=False)\n"),
    ("that should be less than or equal", "‸x = a + 1 < b\n", "x = a + 1 <= b\n"),
    ("use or instead of and", "‸x = a and b\n", "x = a or b\n"),
    ("price should be a float", "‸def f(price: int): ...\n", "def f(price: float): ...\n"),
    ("change the message to say not found", '‸fail("oops")\n', 'fail("not found")\n'),
    ("change the color to green", '‸bar(color="blue")\n', 'bar(color="green")\n'),
    ("turn this if into a while", "‸if a:\n    f()\n", "while a:\n    f()\n"),
    ("return one instead of zero", "‸x = 0\nif x:\n    return 0\n", "x = 0\nif x:\n    return 1\n"),
    ("change minus to plus in line three", "# one-line\n‸a = 1\nb = a - 2\n", "# one-line\na = 1\nb = a + 2\n"),
    ("change second string to c", 'a = "x", "y"\nc = 1\n‸b = "" or " "\n', 'a = "x", "y"\nc = 1\nb = "" or c\n'),
    ("delete line; print a", "def f(a):\n    g()\n    ‸h()\n\nx = 1\n", "def f(a):\n    g()\n    print(a)\n\nx = 1\n"),
]

JAVA_EDITS = [
    ("type of count must be double", "class A { int count; }", "class A { double count; }"),
    ("it doesn't need to implement runnable", "class A implements Runnable {}", "class A {}"),
    ("there are two semicolons leave only one", "f();;", "f();"),
    ("make count a long", "class A { int count; }", "class A { long count; }"),
    ("get rid of that cast", "x = (double) sum / n;", "x = sum / n;"),
    ("use a tree map instead of a hash map", "m = new HashMap<>();", "m = new TreeMap<>();"),
    ("use dot equals instead of double equals", "x = a == b;", "x = a.equals(b);"),
    ("change and to or", "x = a && b;", "x = a || b;"),
]

RENAMES = [
    ("call this function download", "fetch", "download"),
    ("url should be called address", "url", "address"),
    ("retries is a poor name let's call it attempts", "retries", "attempts"),
    ("change url to address everywhere", "url", "address"),
    ("change the name of this function to download", "fetch", "download"),
    ("rename retries to full count", "retries", "full_count"),
    ("the first parameter should have the name address", "url", "address"),
    ("rename url with the name address", "url", "address"),
    ("prefix fetch with try", "fetch", "try_fetch"),
]


@pytest.mark.parametrize(("say", "before", "place"), PLACES)
def test_place(say, before, place):
    check(say, before, marking(before, place))


@pytest.mark.parametrize(("say", "before", "after"), EDITS)
def test_edit(say, before, after):
    check(say, before, after)


@pytest.mark.parametrize(("say", "before", "after"), JAVA_EDITS)
def test_edit_in_java(say, before, after):
    check(say, before, after, "java")


@pytest.mark.parametrize(("say", "old", "new"), RENAMES)
def test_rename(say, old, new):
    (action,) = readings_of(say, FETCH)[0].actions
    assert isinstance(action, Rename)
    assert applied(PLAIN, action.edits) == PLAIN.replace(old, new)


@pytest.mark.parametrize(
    ("say", "before"),
    [
        ("delete else", "‸x = 1\nif x:\n    y = 2\n"),
        ("delete case", "‸x = name.lower_case()\n"),
        ("delete the rocket function", FETCH),
        ("line one four", "‸x = 1\n"),
        ("delete third argument", "‸f(a)  # no third argument\n"),
        ("don't delete the print", FETCH),
        ("delete the if but keep going", "‸if a:\n    f()\n"),
    ],
)
def test_nothing_else_goes_in_place_of_what_was_asked_for(say, before):
    acted_on = [reading for reading in readings_of(say, before)[:1] if reading.is_sure]
    assert all(reading.document.text == before.replace("‸", "") for reading in acted_on)


@pytest.mark.parametrize(
    ("say", "before", "after"),
    [
        (
            "rename value to item in this function",
            "‸def f(value):\n    return g(value)\n",
            "def f(item):\n    return g(item)\n",
        ),
        ("rename this function to grow", "def f(): a\n‸def f(): a\nf()\n", "def f(): a\ndef grow(): a\nf()\n"),
    ],
)
def test_which_name_is_renamed(say, before, after):
    (action,) = readings_of(say, before)[0].actions
    assert applied(before.replace("‸", ""), action.edits) == after


def test_a_word_that_the_code_needs_is_not_dropped():
    readings = readings_of("drop the boolean", "class A { void f(boolean a) {‸} }", "java")
    assert not any(reading.does_something and reading.is_sure for reading in readings)


def test_pasting_above_needs_a_clipboard():
    assert readings_of("paste above", FETCH)[0].failure == "The clipboard is empty."


def test_an_item_of_a_yaml_block_is_moved_without_a_comma():
    readings = readings_of("move the lint step above npm test", "- run: npm test\n- run: npm run lint‸\n", "yaml")
    assert readings[0].document.text == "- run: npm run lint\n- run: npm test\n"
    assert not any("," in reading.document.text for reading in readings)


def test_several_changes_are_undone():
    assert readings_of("undo the last two changes", FETCH)[0].actions == (Undo(2),)


def test_a_word_beside_dictation_is_dictated():
    check("comment just the old way", "‸", "# just the old way\n")


@pytest.mark.parametrize(
    ("say", "before", "after"),
    [
        ("workers sixteen", "‸run(workers=4, queue=8)\n", "run(workers=16, queue=8)\n"),
        ("verbose off", "‸run(verbose=True)\n", "run(verbose=False)\n"),
        ("nuke prints", "def f():\n    ‸print(1)\n    g()\n    print(2)\n", "def f():\n    g()\n"),
        ("comma new line", "x = [\n    1‸\n]\n", "x = [\n    1,\n    \n]\n"),
    ],
)
def test_few_words(say, before, after):
    check(say, before, after)


@pytest.mark.parametrize(
    "say",
    [
        "comment out the border",
        "indent the border",
        "wrap the border in a try",
        "extract the border into a variable called edge",
        "rename factor to ratio",
        "give log a default of zero",
        "insert a space between log and its opening parenthesis and so on",
    ],
)
def test_what_is_absent_or_odd_is_not_done_at_the_cursor(say):
    assert not any(reading.does_something and reading.is_sure for reading in readings_of(say, FETCH))


@pytest.mark.parametrize("say", ["change assignment value to zero", "delete else if", "change argument to zero"])
def test_the_word_for_a_kind_names_nothing_off_screen(say):
    before = "‸" + "f()\n" * 100 + "from a import Argument\nvalue = 1\nif __name__:\n    f()\nelse:\n    g()\n"
    assert not any(reading.does_something and reading.is_sure for reading in readings_of(say, before))


def test_a_command_that_finds_nothing_is_not_jammed_into_the_line():
    readings = readings_of("delete element", "from a import delete, get, ‸put\n")
    assert not any(reading.is_sure and reading.does_something and not reading.is_command for reading in readings)


JAVA = [
    (
        "add a getter for this",
        "private int size;‸",
        "private int size;\n\n    public int getSize() {\n        return size;\n    }",
    ),
    ("make names final", "List<A> names = f(names.size());‸", "final List<A> names = f(names.size());"),
    ("use the diamond operator", "List<A> a = new ArrayList<A>();‸", "List<A> a = new ArrayList<>();"),
    ("change the visibility to private", "public static int a;‸", "private static int a;"),
    ("a shouldn't be static", "‸public static int a;", "public int a;"),
]


@pytest.mark.parametrize(("say", "before", "after"), JAVA)
def test_request_in_java(say, before, after):
    check(say, f"class B {{\n    {before}\n}}\n", f"class B {{\n    {after}\n}}\n", "java")


@pytest.mark.parametrize(("step", "is_done"), [("g(i);", True), ("if (i > 1) continue;", False)])
def test_a_counting_loop_becomes_a_while_unless_it_skips_its_end(step, is_done):
    loop = f"‸for (int i = 0; i < 9; i++) {{\n            {step}\n        }}"
    reading = readings_of(
        "convert this to a while loop", f"class B {{\n    void f() {{\n        {loop}\n    }}\n}}\n", "java"
    )[0]
    wanted = f"int i = 0;\n        while (i < 9) {{\n            {step}\n            i++;\n        }}"
    assert wanted in reading.document.text if is_done else "skip its own end" in reading.failure
