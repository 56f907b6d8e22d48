"""What must hold for any text, edit and order of events."""

from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.core.document import Document, Edit
from sayso_translators.core.registry import language_named
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.names.live import LiveTable, Tally
from sayso_translators.names.outline import Outliner, exported
from sayso_translators.names.symbol import Symbol
from sayso_translators.names.type_text import ARRAY, parsed_type

KNOWLEDGE = Knowledge(fetch=lambda language, name, installed: None)
PYTHON_CLASS = """class Shelf{n}(Base):
    def __init__(self, size: int, *books):
        self.books{n} = [book for book in books if book.größe < size]

    @property
    def first{n}(self) -> "Book":
        for place, book in enumerate(self.books{n}):
            return book

"""
JAVA_MEMBERS = """    private final Map<String, List<T>> shelf{n} = new HashMap<>();
    T first{n}(String key, int... places) {{
        for (var book : shelf{n}.get(key)) {{ run(() -> {{ int größe = book.size(); }}); }}
    }}
"""
SAMPLES = {
    "python": "from . import a as Base\n" + "".join(PYTHON_CLASS.format(n=n) for n in range(5)),
    "java": "package a;\nclass A<T> extends B {\n" + "".join(JAVA_MEMBERS.format(n=n) for n in range(5)) + "}\n",
}
SCRAPS = [*"(){}[]<>:;.,=@\"'#\n\r\t *", "    ", "def ", "class ", "import ", "self", "int ", "é", "🎤", "x", "A"]

scraps = st.lists(st.sampled_from(SCRAPS), max_size=6).map("".join)
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 60), scraps), min_size=1, max_size=4)
languages = st.sampled_from(sorted(SAMPLES))


def versions(language, changes):
    document = Document(SAMPLES[language], language_named(language))
    yield document
    for where, length, text in changes:
        start = int(where * len(document.text))
        document = document.edited([Edit(start, min(start + length, len(document.text)), text)])
        yield document.selecting(start + len(text))


@given(languages, edits)
def test_an_outline_kept_up_through_edits_equals_a_fresh_one(language, changes):
    outliner = Outliner(language_named(language))
    for document in versions(language, changes):
        assert outliner.outline(document) == Outliner(document.language).outline(document)


@given(languages, edits)
def test_any_question_about_broken_code_has_an_answer(language, changes):
    for document in versions(language, changes):
        scope = KNOWLEDGE.scope_at(document)
        for symbol in [symbol for cost, table in scope.layers[:3] for symbol in table]:
            assert symbol.name in document.text or symbol.origin
            for value in filter(None, (symbol, scope.result(symbol), scope.element(symbol))):
                assert scope.members(value) is not None or not scope.knows_all_members(value)


@given(st.lists(st.tuples(st.integers(0, 2), st.none() | st.integers(0, 3)), max_size=10))
def test_the_index_depends_on_its_files_and_not_on_their_history(events):
    python = language_named("python")
    texts = ["import a.b\nx = 1", "def x(y): y.z()", "class x:\n    z = 1", "from m0 import x as y"]
    outlines = [exported(Document(text, python)) for text in texts]

    def known_after(events):
        knowledge = Knowledge(fetch=lambda language, name, installed: None)
        for file, text in events:
            knowledge.put(python, f"/w/m{file}.py", None if text is None else outlines[text])
        scope = knowledge.scope_at(Document("", python))
        return [set(table) for _, table in (*scope.layers, *scope.likely_members)], set(scope.importable(""))

    assert known_after(events) == known_after(sorted(dict(events).items()))


symbols = st.builds(Symbol, st.sampled_from("abcd"), st.sampled_from(["variable", "function"]))


@given(st.lists(st.frozensets(symbols), min_size=1, max_size=6))
def test_a_copy_that_follows_the_journal_stays_equal(generations):
    tally, copy, version = Tally(), set(), 0
    for generation in generations:
        table = tally.holding(generation)
        changed, version = table.changed_since(version), table.version
        copy = (copy - changed) | {name for name in changed if name in table}
        assert copy == {symbol.name for symbol in generation}


def test_the_journal_admits_when_it_has_forgotten():
    table = LiveTable()
    for number in range(20_000):
        table.add(Symbol(f"name{number}"))
    assert table.changed_since(0) is None
    assert table.changed_since(table.version - 1) == {"name19999"}


def written(brackets):
    def generic(inner):
        return st.lists(inner, min_size=1, max_size=3).map(
            lambda args: "Map" + brackets[0] + ", ".join(args) + brackets[1]
        )

    return st.recursive(st.sampled_from(["int", "a.B", "Größe"]), generic, max_leaves=6)


@given(st.data(), st.sampled_from(["[]", "<>"]))
def test_a_written_type_gives_back_its_arguments(data, brackets):
    arguments = data.draw(st.lists(written(brackets), min_size=1, max_size=3))
    text = "x.Box" + brackets[0] + ", ".join(arguments) + brackets[1]
    assert parsed_type(text) == parsed_type(f'Optional["{text}"]') == ("x.Box", tuple(arguments))
    assert parsed_type(text + "[]") == (ARRAY, (text,))


@given(st.text("[]<>|,. '\"aOptional?", max_size=30))
def test_any_text_is_taken_for_some_type(text):
    assert all(len(argument) < len(text) for argument in parsed_type(text).arguments)
