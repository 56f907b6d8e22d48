"""A refactoring is refused, or leaves a Java method such that it compiles and gives the same results."""

import shutil
import subprocess
import textwrap
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso_translators.commands.values import Command
from tests.translators.refactoring.test_meaning import COMMANDS, places_in, refactored

JAVA_COMMANDS = [
    *COMMANDS,
    *(Command("rewrite", option=name) for name in ("to_while", "increment")),
    Command("drop_braces"),
]

NAMES = st.sampled_from("abc")
VALUES = st.recursive(
    NAMES | st.sampled_from(["1", "7", "log.size()"]),
    lambda inner: (
        st.builds("{} {} {}".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("({} < {} ? {} : 2)".format, NAMES, inner, inner)
        | st.builds("note(log, {})".format, inner)
    ),
    max_leaves=3,
)
COMPARISONS = st.builds("{} {} {}".format, NAMES, st.sampled_from(["<", "==", ">="]), VALUES)
CONDITIONS = (
    COMPARISONS
    | st.builds("{} {} {}".format, COMPARISONS, st.sampled_from(["&&", "||"]), COMPARISONS)
    | st.builds("!({} && {})".format, COMPARISONS, COMPARISONS)
)
SIMPLE = (
    st.builds("{} = {};".format, NAMES, VALUES)
    | st.builds("{0} = {0} - {1};".format, NAMES, VALUES)
    | st.builds("{} = {} ? {} : 3;".format, NAMES, CONDITIONS, VALUES)
    | st.builds("note(log, {});".format, VALUES)
    | st.builds("if ({}) {{\n    return {};\n}}".format, CONDITIONS, VALUES)
)


def _body(statements):
    return st.lists(statements, min_size=1, max_size=2).map(lambda lines: textwrap.indent("\n".join(lines), "    "))


def _branches(inner):
    plain = st.builds("if ({}) {{\n{}\n}}".format, CONDITIONS, _body(inner))
    return plain | st.builds("{} else {{\n{}\n}}".format, plain, _body(inner))


BRANCHES = st.recursive(SIMPLE, _branches, max_leaves=3)
STATEMENTS = BRANCHES | st.builds("for (int step = 0; step < 2; step++) {{\n{}\n}}".format, _body(BRANCHES))

CLASS = """class Subject extends Check {{
    int run(java.util.List<Integer> log, int a, int b, int c) {{
{}
    }}
}}
"""
PROGRAM = """
public class Main {{
    public static void main(String[] arguments) {{
        for (Check check : new Check[] {{{}}}) System.out.println(check.results());
    }}
}}

abstract class Check {{
    static int note(java.util.List<Integer> log, int value) {{
        log.add(value + log.size());
        return value + log.size();
    }}

    String results() {{
        var log = new java.util.ArrayList<Integer>();
        return run(log, 0, 1, 2) + " " + run(log, 3, 0, 0) + " " + run(log, 2, 2, 1) + " " + log;
    }}

    abstract int run(java.util.List<Integer> log, int a, int b, int c);
}}
"""


@st.composite
def classes(draw):
    before, after = (draw(st.lists(STATEMENTS, min_size=1, max_size=2)) for _ in range(2))
    lines = [
        *before,
        f"int once = {draw(VALUES)};",
        *after,
        f"c = {draw(VALUES)} * once;",
        "return a + 5 * b + 31 * c;",
    ]
    return CLASS.format(textwrap.indent("\n".join(lines), " " * 8))


def results(texts, folder):
    """Of each class. They share one program, since starting Java takes a second."""
    numbered = [text.replace("Subject", f"Subject{number}") for number, text in enumerate(texts)]
    program = PROGRAM.format(", ".join(f"new Subject{number}()" for number in range(len(texts))))
    (folder / "Main.java").write_text(program + "".join(numbered))
    run = subprocess.run(["java", "-XX:TieredStopAtLevel=1", folder / "Main.java"], capture_output=True, text=True)
    assert not run.returncode, run.stderr
    return dict(zip(texts, run.stdout.splitlines(), strict=True))


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
def test_generated_methods_keep_their_results(tmp_path):
    originals, verbs = {}, Counter()

    @settings(max_examples=20)
    @given(classes(), st.data())
    def collect(text, data):
        originals[text] = text
        places = [place for place in places_in(text) if place > text.index("int c) {")]
        for offset in data.draw(st.lists(st.sampled_from(places), min_size=4, max_size=4, unique=True)):
            for command in JAVA_COMMANDS:
                if after := refactored(command, text, offset, "java"):
                    originals[after] = text
                    verbs[command.verb] += 1

    collect()
    found = results(list(originals), tmp_path)
    for after, before in originals.items():
        assert found[after] == found[before], f"{before}\nbecame\n{after}"
    assert all(verbs[verb] for verb in ("rewrite", "extract", "inline", "rename"))
