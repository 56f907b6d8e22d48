import re
from pathlib import Path

import pytest

from sayso_translators.commands.cues.spotting import REQUEST, rules
from sayso_translators.commands.step import VERBS
from sayso_translators.core.registry import language_named
from sayso_translators.refactoring.templates import dialect_of
from sayso_translators.speech.wording import phrase_table
from tests.translators.commands.saying import check, readings_of

MANUAL = (Path(__file__).parents[3] / "docs" / "refactoring.md").read_text("utf-8")
EXAMPLES = re.findall(r"^\| ([^|]+) \| `(.*)` \| `(.*)` \|$", MANUAL, re.MULTILINE)
CONFLICT = "‸<<<<<<< HEAD\na\n||||||| base\nb\n=======\nc\n>>>>>>> topic\n"


def method(*lines):
    return (
        "class A {\n    void f(List<String> rows, int n) {\n"
        + "".join(f"        {line}\n" for line in lines)
        + "    }\n}\n"
    )


@pytest.mark.parametrize(("say", "before", "after"), EXAMPLES)
def test_example_in_the_manual(say, before, after):
    check(say, before.replace("⏎", "\n") + "\n", after.replace("⏎", "\n") + "\n")


@pytest.mark.parametrize(("say", "before", "after"), EXAMPLES[:10])
def test_windows_line_ends_are_kept(say, before, after):
    check(say, before.replace("⏎", "\r\n") + "\r\n", after.replace("⏎", "\r\n") + "\r\n")


@pytest.mark.parametrize(
    ("say", "before", "after"),
    [
        ("extract this into a variable called big", ["if (‸n > 9‸) go();"], ["boolean big = n > 9;", "if (big) go();"]),
        ("put braces on this if", ["‸if (n > 0) go();"], ["if (n > 0) {", "    go();", "}"]),
        ("fix the indentation", ["go();", "     ‸stop();"], ["go();", "stop();"]),
        ("declare these on separate lines", ["‸int a, b;"], ["int a;", "int b;"]),
        (
            "make this a for each loop",
            ["‸for (int i = 0; i < rows.size(); i++) {", "    go(rows.get(i));", "}"],
            ["for (String row : rows) {", "    go(row);", "}"],
        ),
        (
            "unwrap the try",
            ["‸try {", "    // why", "    go();", "} catch (E e) {", "} finally {", "    stop();", "}"],
            ["// why", "go();", "stop();"],
        ),
    ],
)
def test_java(say, before, after):
    check(say, method(*before), method(*after), "java")


def test_a_java_method_is_extracted_with_its_types():
    added = "    }\n\n    private int twice(int n) {\n        int m = n * 2;\n        return m;\n    }\n}\n"
    after = method("int m = twice(n);", "go(m);").replace("    }\n}\n", added)
    check("extract method twice", method("‸int m = n * 2;", "go(m);"), after, "java")


@pytest.mark.parametrize(
    ("language", "say", "before", "after"),
    [
        ("python", "accept incoming change", CONFLICT, "c\n"),
        ("python", "keep both sides of the conflict", CONFLICT, "a\nc\n"),
        ("python", "surround statement with if x", 'x = 1\n‸s = """a\nb"""\n', 'x = 1\nif x:\n    s = """a\nb"""\n'),
        ("python", "join lines", "‸f(a,  # why\n  b)\n", "f(a, b)  # why\n"),
        ("python", "comment statement", "if a:\n    ‸b()\n", "if a:\n    # b()\n    pass\n"),
        ("python", "delete all comments", "#!/bin/python\n‸a  # b\n", "#!/bin/python\na\n"),
        ("python", "duplicate line three times", "‸a\n", "a\na\na\na\n"),
        ("python", "swap this with the one above sorry below", "a\n‸b\nc\n", "a\nc\nb\n"),
        ("java", "delete second else if", "‸if (a) {} else if (b) {} else if (c) {}", "if (a) {} else if (b) {}"),
        ("java", "delete method", "class A {\n  /** B. */\n  @C\n  void ‸f() {}\n}\n", "class A {\n}\n"),
        ("typescript", "delete function", "export const f = () => {\n  ‸g();\n};\nh();\n", "h();\n"),
        ("typescript", "use a template string", '‸f("a " + b);\n', "f(`a ${b}`);\n"),
        ("javascript", "comment this line", "<>\n  ‸<A />\n</>;\n", "<>\n  {/* <A /> */}\n</>;\n"),
    ],
)
def test_edit(language, say, before, after):
    check(say, before, after, language)


def test_a_pasted_selection_takes_the_indentation_of_its_new_place():
    check("paste", "def g():\n    ‸pass\n", "def g():\n    b = 1\n    c = 2\n", clipboard="b = 1\n        c = 2")


@pytest.mark.parametrize(
    ("say", "before", "reason"),
    [
        ("inline total", "total = next(rows)\ngo(total, total)\n", "just once"),
        ("inline total", "total = size\nsize = 2\ngo(total)\n", "size changes"),
        ("extract variable part", "go(a and ‸a.b‸)\n", "exactly once"),
        ("extract variable go", "go(‸a + b‸)\n", "already means"),
        ("extract function part", "for a in b:\n    ‸break\n", "break"),
        ("make this a guard clause", "def f(a):\n    ‸if a:\n        go()\n    stop()\n", "early exit"),
        ("remove size and update the calls", "def f(size): return size\nf(1)\n", "still uses"),
        ("swap the parameters", "‸def f(a, b): pass\nf(*rows)\n", "line 2"),
        ("delete except", "try:\n    a()\n‸except E:\n    b()\n", "invalid"),
    ],
)
def test_refusal(say, before, reason):
    assert reason in readings_of(say, before)[0].failure


def test_every_request_has_a_verb_and_its_rewrites():
    requests = [rule for rule in rules() if rule.name == REQUEST]
    assert {rule.tag for rule in requests} <= VERBS.keys()
    asked = {name for rule in requests if rule.tag == "rewrite" for name in re.split("[=,]", rule.template)[1:]}
    known = {name for id in ("python", "java", "javascript") for name in dialect_of(language_named(id)).rewrites}
    assert asked == known - {"negate"} == {name for (name,) in phrase_table("cues.needed_forms")}
