import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.dictation.forms import forms_in, with_forms
from sayso_translators.dictation.strings import spellings
from sayso_translators.grammar import Lattice, rules_from
from sayso_translators.speech.repairs import repairs
from sayso_translators.speech.words import joined_endings, split_endings, words_of
from tests.translators.commands.saying import readings_of
from tests.translators.dictation.reading import best

SCRIPT = "function run(items, name, total) {\n  const limit = 1;\n  ‸\n}\n"
WORDS = st.lists(st.sampled_from(["x", "y", "no", "wait", "sorry", "dot", "self's", "it's"]), max_size=9)


@pytest.mark.parametrize(
    ("language", "say", "code"),
    [
        ("python", "append name to items", "items.append(name)"),
        ("python", "check if name is an instance of str", "if isinstance(name, str):"),
        ("python", "call join on name with items and return the result", "return name.join(items)"),
        ("python", "loop over rows with row as the variable", "for row in rows:"),
        ("python", "name equals the string done in capitals", 'name = "DONE"'),
        ("java", "call add on items with name", "items.add(name);"),
        ("java", "subtract count from total", "total -= count;"),
        ("javascript", "give back total", "return total;"),
        ("javascript", "check whether items contains name", "if (items.includes(name)) {"),
    ],
)
def test_one_construction_serves_each_language(language, say, code):
    assert best(say, language, SCRIPT if language == "javascript" else None) == code


@pytest.mark.parametrize(
    ("language", "say", "code"),
    [
        ("python", "set both count and total to zero", "count = total = 0"),
        ("python", "check whether name is callable", "if callable(name):"),
        ("python", "return name encoded with the string ascii", 'return name.encode("ascii")'),
        ("python", "return self dot underline size", "return self._size"),
        ("python", "def area open bracket width close bracket colon", "def area(width):"),
        ("python", "define area with width and height both defaulting to none", "def area(width=None, height=None):"),
        ("python", "class x m l reader", "class XMLReader:"),
        ("python", "call write on rows with i total count and name", "rows.write(i, total, count, name)"),
        ("python", "if count is negative", "if count < 0:"),
        ("python", "sort rows by name", "rows.sort(key=lambda item: item.name)"),
        ("python", "write a test called keeps the order", "def test_keeps_the_order():"),
        ("python", "from six import underscore thread as thread", "from six import _thread as thread"),
        ("java", "check whether name is equal to the string done", 'if (name.equals("done")) {'),
        ("java", "if name is not equal to the string done", 'if (!name.equals("done")) {'),
        ("java", "if name equals equals the string done", 'if (name == "done") {'),
        ("java", "if count is equal to total", "if (count == total) {"),
        ("java", "char separator equals the string slash", "char separator = '/';"),
        ("java", "if name is null return on the same line", "if (name == null) return;"),
        ("java", "create a byte array called buffer of size count", "byte[] buffer = new byte[count];"),
        ("java", "declare a list of strings called names", "List<String> names;"),
        ("java", "call the superclass constructor with name", "super(name);"),
    ],
)
def test_loose_wording_is_understood(language, say, code):
    assert best(say, language) == code


def test_a_constant_is_read_from_the_class_and_not_from_its_namesake():
    text = "import android.content.Intent;\nclass A {\n    void f(Intent intent) {\n        ‸\n    }\n}\n"
    assert (
        best("intent dot set action of intent dot action view", "java", text) == "intent.setAction(Intent.ACTION_VIEW);"
    )


def test_a_new_member_is_styled_like_the_others_of_its_owner():
    text = "from conf import settings\n\n\ndef run():\n    print(settings.SITE_ID)\n    ‸\n"
    assert best("return settings dot time format", text=text) == "return settings.TIME_FORMAT"


def test_an_article_may_stand_inside_a_known_name():
    text = "class A {\n    void f(Exception e) {\n        ‸\n    }\n}\n"
    assert best("print the stack trace on e", "java", text) == "e.printStackTrace();"


@pytest.mark.parametrize(
    ("say", "text"),
    [
        ("h two", "h2"),
        ("backslash x zero zero", r"\x00"),
        ("not an r s a key", "Not an RSA key"),
        ("bad json in capitals data", "bad JSON data"),
        ("got percent s in single quotes", "got '%s'"),
        ("c d space braces", "cd {}"),
        ("content hyphen type", "Content-Type"),
        ("cap big cap box", "Big Box"),
        ("cap big cap box", "BigBox"),
        ("capital c cancelling job", "Cancelling job"),
        ("five dashes begin", "-----begin"),
    ],
)
def test_a_string_may_be_spelled_in_ways_that_went_unsaid(say, text):
    assert text in [spelling for _, spelling in spellings(words_of(say))]


@given(
    st.lists(st.sampled_from("a b two in caps single quotes point less than sign key".split()), min_size=1, max_size=8)
)
def test_a_string_has_distinct_spellings_and_one_is_free(words):
    costs, texts = zip(*spellings(tuple(words)), strict=True)
    assert len(set(texts)) == len(texts)
    assert 0 in costs


def test_a_file_without_semicolons_gets_none():
    text = "import a from 'a'\nconst b = a()\nconst c = a()\nfunction run(total) {\n  ‸\n}\n"
    assert best("return total", "javascript", text) == "return total"


def test_never_mind_drops_the_utterance():
    assert readings_of("delete line never mind", "a = 1‸\n") == []


@pytest.mark.parametrize(
    ("typed", "spoken"),
    [("if count != 0", "if count not equals 0"), ("a -= f(b, c)", "a minus equals f open paren b comma c close paren")],
)
def test_typed_signs_keep_their_meaning(typed, spoken):
    assert words_of(typed) == tuple(spoken.split())


def test_forms_nest_and_bring_their_tags():
    forms = forms_in("&call = @shape:call $1($2)\n&member = $1.$2\n&gone = x\n&gone = none")
    rules = rules_from("s:\n  @own <a> <b> => &call(&member($2, $1), )\n  <a> => &gone($1)\n  <a> => &$1")
    assert [(rule.tag, rule.template) for rule in with_forms(rules, forms)] == [
        ("own,shape:call", "$2.$1()"),
        ("", "&$1"),
    ]


@given(WORDS)
def test_a_repair_leaves_words_to_go_on_with(words):
    assert all(0 <= start < end < len(words) for start, end, _ in repairs(words, with_restarts=True))


@given(WORDS.filter(bool), WORDS.filter(bool))
def test_the_words_as_heard_come_first_and_cost_nothing(words, rival):
    lattice, node, path = Lattice.of(words, [(rival, 1)]), 0, []
    while node < lattice.end:
        word, node, cost, *_ = lattice.arcs[node][0]
        path.append((word, cost))
    assert path == [(word, 0) for word in words]


@given(WORDS)
def test_endings_come_off_and_go_back_on(words):
    assert joined_endings(split_endings(words)) == tuple(words)
