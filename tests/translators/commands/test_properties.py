import ast

from hypothesis import given, note, settings
from hypothesis import strategies as st

from sayso_translators.commands.free_words import NUMBERS
from sayso_translators.commands.parsing import START, commands_at, grammar
from sayso_translators.commands.restating import restated
from sayso_translators.commands.step import VERBS
from sayso_translators.grammar import Choice, Optional, Reference
from sayso_translators.reading import Situation
from tests.marked import document_from, marked
from tests.translators.commands.saying import TRANSLATOR

NAMES = st.sampled_from(["size", "total", "rows", "café"])
LAYOUTS = st.sampled_from([", ", ",", ",\n            "])
VALUES = st.recursive(
    NAMES | st.sampled_from(["1", '"a, b)"']),
    lambda inner: st.builds(lambda f, xs, gap: f"{f}({gap.join(xs)})", NAMES, st.lists(inner, max_size=3), LAYOUTS),
    max_leaves=5,
)
PARAMETERS = st.lists(NAMES, unique=True, max_size=3)


def _indented(statements):
    return "\n".join("    " + line for statement in statements for line in statement.split("\n"))


def _programs(simple, compound):
    statements = st.recursive(simple, compound, max_leaves=6)
    return st.lists(statements, min_size=1, max_size=3)


def _python_blocks(inner):
    body = st.lists(inner, min_size=1, max_size=3).map(_indented)
    return (
        st.builds("if {}:\n{}\nelse:\n{}".format, VALUES, body, body)
        | st.builds("for size in {}:  # each\n{}".format, VALUES, body)
        | st.builds("@cache\ndef scale({}):\n{}\n".format, PARAMETERS.map(", ".join), body)
    )


def _java_blocks(inner):
    body = st.lists(inner, max_size=3).map(_indented)
    return st.builds("if ({}) {{\n{}\n}} else {{\n{}\n}}".format, VALUES, body, body) | st.builds(
        "while ({})\n    total = {};".format, VALUES, VALUES
    )


def _java_class(parameters, statements):
    method = f"void scale({', '.join(f'int {name}' for name in parameters)}) {{\n{_indented(statements)}\n}}"
    return f"class Demo {{\n    int size;\n\n{_indented([method])}\n}}\n"


_ENDINGS = st.sampled_from(["", "  # why", "; rows = 2"])
PYTHON = _programs(st.builds("{} = {}{}".format, NAMES, VALUES, _ENDINGS), _python_blocks).map("\n".join)
JAVA = st.builds(_java_class, PARAMETERS, _programs(st.builds("{} = {};".format, NAMES, VALUES), _java_blocks))


@st.composite
def documents(draw):
    language = draw(st.sampled_from(["python", "java"]))
    text = draw(PYTHON if language == "python" else JAVA).replace("\n", draw(st.sampled_from(["\n", "\r\n"])))
    offsets = [offset for offset in range(len(text) + 1) if not text.startswith("\r\n", offset - 1)]
    return document_from(text, language).selecting(draw(st.sampled_from(offsets)))


def parses(document):
    if document.language.id == "python":
        return bool(ast.parse(document.text))
    return not document.tree.root_node.has_error


def result_of(say, document):
    reading = TRANSLATOR.translate(tuple(say.split()), Situation(document))[0]
    note(f"{marked(document)}\n→\n{reading.document.text}")
    return reading


KINDS = st.sampled_from(["statement", "argument", "parameter"])
WHICH = st.sampled_from(["{}", "first {}", "last {}", "next {}", "previous {}", "{}s", "two {}s"])


@settings(max_examples=200)
@given(documents(), st.sampled_from(["delete", "cut"]), WHICH, KINDS)
def test_deleting_leaves_code_that_parses(document, verb, which, kind):
    assert parses(result_of(f"{verb} {which.format(kind)}", document).document)


@settings(max_examples=200)
@given(documents(), WHICH, KINDS, st.sampled_from(["up", "down", "up two", "down two"]))
def test_shifting_only_reorders(document, which, kind, direction):
    after = result_of(f"shift {which.format(kind)} {direction}", document).document
    assert parses(after)
    assert sorted(after.text) == sorted(document.text)


@settings(max_examples=100)
@given(documents(), KINDS, st.sampled_from(["before first", "after last", "after next", "before previous"]))
def test_moving_leaves_code_that_parses(document, kind, place):
    assert parses(result_of(f"move {kind} {place} {kind}", document).document)


@given(documents(), st.sampled_from(["add argument one", "add parameter offset", "add {}total equals one"]))
def test_adding_leaves_code_that_parses(document, say):
    say = say.format("int " if document.language.id == "java" else "")
    assert parses(result_of(say, document).document)


@st.composite
def sentences(draw, pattern):
    """Words that the command grammar allows."""
    words = []
    for item in pattern:
        if isinstance(item, Choice):
            words += draw(sentences(draw(st.sampled_from(item.options))))
        elif isinstance(item, Optional):
            words += draw(sentences(item.pattern)) if draw(st.booleans()) else []
        elif not isinstance(item, Reference):
            words.append(item)
        elif item.name in grammar().rules:
            words += draw(sentences(draw(st.sampled_from(grammar().rules[item.name])).pattern))
        elif item.name in (*NUMBERS, "nth"):
            words.append(draw(st.sampled_from(["first", "third"] if item.name == "nth" else ["one", "two", "ninety"])))
        else:
            words += draw(st.lists(NAMES, min_size=1, max_size=2))
    return words


@settings(max_examples=120)
@given(documents(), st.lists(sentences((Reference(START),)), min_size=1, max_size=2), st.integers(0, 80), st.booleans())
def test_any_command_either_works_or_changes_nothing(document, parts, cut, select):
    """Also in a file with syntax errors, made by cutting its start off."""
    text = document.text[cut:]
    end = max(document.cursor - cut, 0)
    document = document_from(text, document.language.id).selecting(end // 2 if select else end, end)
    words = tuple(word for part in parts for word in part)
    for reading in TRANSLATOR.translate(words, Situation(document, clipboard="rows\n")):
        start, end = reading.document.selection
        assert 0 <= start <= end <= len(reading.document.text)
        assert not reading.failure or (reading.document is document and not reading.actions)


@given(st.lists(st.sampled_from(sorted(grammar().words)), max_size=30))
def test_parses_lie_within_the_words(words):
    assert all(0 < parse.end <= len(words) and parse.value.verb in VERBS for parse in commands_at(tuple(words)))


def test_every_command_has_a_verb():
    assert {rule.tag for name in ("command", "statement") for rule in grammar().rules[name]} <= VERBS.keys()


@given(st.lists(st.sampled_from("go to the first second no sorry up down two ten line i mean".split()), max_size=9))
def test_a_restated_request_is_shorter_and_has_only_words_that_were_said(words):
    meant = restated(tuple(words))
    assert not meant or (len(meant) < len(words) and set(meant) <= set(words))
