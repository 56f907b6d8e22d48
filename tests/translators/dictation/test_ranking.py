import pytest

from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from tests.marked import document_from
from tests.translators.commands.saying import TRANSLATOR, readings_of
from tests.translators.dictation.reading import best, first_lines, fragments


@pytest.mark.parametrize(
    ("before", "say", "code"),
    [
        ("class Context: ...\ndef f(ctx):\n    ‸", "return context", "return ctx"),
        ("class Context: ...\ndef f(ctx):\n    ‸", "return capital context", "return Context"),
        ("class Command: ...\n‸", "command equals one", "command = 1"),
        ("def f(dlg):\n    ‸", "return dialog", "return dlg"),
        ("def f(blk_sz):\n    ‸", "return block size", "return blk_sz"),
        ("count = 1\n‸", "counter equals two", "counter = 2"),
        ("_next = next_ = 1\n‸", "print underscore next", "print(_next)"),
        ("def valid(a): ...\ndef f(a, b):\n    ‸", "if valid of a and b", "if valid(a) and b:"),
        ("def valid(a, b): ...\ndef f(a, b):\n    ‸", "if valid of a and b", "if valid(a, b):"),
        ("def fib(n):\n    ‸", "return fib of n minus one plus fib of n minus two", "return fib(n - 1) + fib(n - 2)"),
        ("def f(g, data):\n    ‸", "return dict of data or empty dict", "return dict(data or {})"),
        ("h = 'Content-Type'\n‸", "print string content type", "print('Content-Type')"),
        ("mask = 0xff\n‸", "mask equals hex a b", "mask = 0xab"),
        ("x = 1\n‸", "x equals string don't", 'x = "don\'t"'),
        ("x = 'a'\n‸", "x equals string don't", 'x = "don\'t"'),
        ("‸", "x equals string backslash", 'x = "\\\\"'),
        ("def f(rows, items):\n    ‸", "for key comma value in rows dot items", "for key, value in rows.items():"),
        ("def f(name):\n    ‸", "if name dot ends with string a", 'if name.endswith("a"):'),
        ("def f(a, b):\n    ‸", "return list of zip of a and b", "return list(zip(a, b))"),
        ("def f(prices):\n    ‸", "for price in prices", "for price in prices:"),
        ("def f(table):\n    ‸", "table dot read c s v", "table.read_csv()"),
        ("‸", "print string the cat and the hat", 'print("the cat and the hat")'),
        ("‸", "print string please wait", 'print("please wait")'),
        ("‸", "print string you did what we said so that is it", 'print("you did what we said so that is it")'),
        ("‸", "foo bar equals one", "foo_bar = 1"),
        ("‸", "assert x equals five", "assert x == 5"),
        ("‸", "a comma b equals b comma a", "a, b = b, a"),
        ("‸", "x equals list of one comma two", "x = [1, 2]"),
        ("‸", "sub total equals one", "subtotal = 1"),
        ("sub_total = 0\n‸", "sub total equals one", "sub_total = 1"),
        ("F = 1\n‸", "def wrap taking f", "def wrap(f):"),
        (
            "option_parser = 1\n‸",
            "from optparse import option parser as option parser",
            "from optparse import OptionParser as OptionParser",
        ),
        ("count = 1\n‸", "count plus one", "count + 1"),
        ("‸", "call start over", "start_over()"),
        ("def start_over(): ...\n‸", "start over", "start_over()"),
        ("‸", "def is prime", "def is_prime():"),
        ("‸", "define class is authenticated", "class IsAuthenticated:"),
        ("‸", "set the total to zero", "total = 0"),
    ],
)
def test_python(before, say, code):
    assert best(say, text=before) == code


@pytest.mark.parametrize(
    ("say", "code"),
    [
        ("map of string comma string a equals b plus c", "Map<String, String> a = b + c;"),
        (
            "map from string to list of integer index equals new hash map",
            "Map<String, List<Integer>> index = new HashMap<>();",
        ),
        ("string builder string builder equals null", "StringBuilder stringBuilder = null;"),
        ("if name dot length greater than rows dot length", "if (name.length() > rows.length) {"),
        ("char c equals name dot char at zero", "char c = name.charAt(0);"),
        ("four int eye equals zero eye less than count eye plus plus", "for (int i = 0; i < count; i++) {"),
        ("file f equals new file of name", "File f = new File(name);"),
        ("int sub total equals one", "int subtotal = 1;"),
        ("int x semicolon int y", "int x; ⏎ int y;"),
        ("string launch u r l name equals null", "String launchUrlName = null;"),
        ("items dot add foo", "items.add(foo);"),
        ("name equals string index dot h t m l", 'name = "index.html";'),
    ],
)
def test_java(say, code):
    assert best(say, "java") == code


@pytest.mark.parametrize(
    ("above", "code"),
    [
        ("", "def area(self, scale):"),
        ("@staticmethod\n    ", "def area(scale):"),
        ("@classmethod\n    ", "def area(cls, scale):"),
    ],
)
def test_a_method_gets_its_receiver(above, code):
    assert best("define method area taking scale", text=f"class Shape:\n    {above}‸", start="members") == code


@pytest.mark.parametrize("language", ["python", "java"])
@pytest.mark.parametrize(
    "say",
    [
        "hang on i think someone is at the door",
        "what do you want for lunch today",
        "yeah that sounds good to me",
        "can you close the window please",
        "let me think about it for a second",
        "thank you",
        "if you say so",
        "call me later",
        "start over",
        "class is over",
        "at the end of the day",
        "two plus two is four",
        "set the table please",
        "dinner is ready",
        "return the book",
        "one two three",
        "for sure",
    ],
)
def test_talk_is_no_code(say, language):
    before = {"python": "def f(items):\n    ‸", "java": "class A {\n    void f() {\n        ‸\n    }\n}\n"}[language]
    readings = TRANSLATOR.translate(words_of(say), Situation(document_from(before, language)))
    assert not any(reading.is_sure and reading.document.text != before.replace("‸", "") for reading in readings)


@pytest.mark.parametrize(
    ("above", "say", "code"),
    [
        ("import java.util.regex.Matcher;", "matcher m equals null", "Matcher m = null;"),
        (
            "class B { Object outputStream; void f() { a.create(); } }",
            "a dot create output stream",
            "a.createOutputStream();",
        ),
    ],
)
def test_java_among_other_names(above, say, code):
    assert best(say, "java", f"{above}\nclass A {{\n    void run(Foo a) {{\n        ‸\n    }}\n}}\n") == code


def test_runners_up_are_kept():
    assert [first_lines(found) for found in fragments("return rows at count plus one")[:2]] == [
        "return rows[count + 1]",
        "return rows[count] + 1",
    ]


def test_a_phrase_cut_short_is_unfinished():
    assert fragments("set total to")[0].parts == (("unfinished", "total = "),)


@pytest.mark.parametrize(
    ("language", "text", "say", "line"),
    [
        (
            "java",
            "class Menu {\n  void show(int key) {\n    switch (key) {\n      ‸\n    }\n  }\n}\n",
            "case seven",
            "case 7:",
        ),
        ("python", "import os\n\n‸\n" + "\nos.sync()\n" * 50, "constant line limit equals ten", "LINE_LIMIT = 10"),
    ],
)
def test_a_plain_line_is_written_unasked(language, text, say, line):
    reading = readings_of(say, text, language)[0]
    assert reading.is_sure
    assert line in reading.document.text
