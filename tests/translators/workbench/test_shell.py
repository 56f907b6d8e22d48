import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.names.knowledge import Knowledge
from sayso_translators.speech import prose
from sayso_translators.speech.words import words_of
from sayso_translators.workbench import shell

FILES = ["main.py", "shop/cart.py", "tests/test_cart.py", ".gitignore", "README.md", "run.sh", "a b;c.txt", "-rf.txt"]
KNOWLEDGE = Knowledge()
KNOWLEDGE.set_files(("/p",), [f"/p/{name}" for name in [*FILES, "two\nlines.txt"]])
EXAMPLES = """
    get status | git status
    git log dash dash one line dash n five | git log --oneline -n 5
    l s dash l a | ls -la
    c d dot dot slash other | cd ../other
    cd tilde slash work | cd ~/work
    cd slash tmp | cd /tmp
    git add dot | git add .
    git add cart | git add shop/cart.py
    git checkout main | git checkout main
    python main | python main.py
    git checkout dash b feature slash tax dash rate | git checkout -b feature/tax-rate
    git commit dash m quote don't round quote dash dash no verify | git commit -m 'don'\\''t round' --no-verify
    pie test tests slash test cart dot pie dash x | pytest tests/test_cart.py -x
    python three dash m v e n v dot venv | python3 -m venv .venv
    cat dot gitignore | cat .gitignore
    cat read me pipe grep dash i tax | cat README.md | grep -i tax
    dot slash run dot s h | ./run.sh
    javac shop dot java and and java dash c p out cap shop | javac shop.java && java -cp out Shop
    git diff all caps head tilde one | git diff HEAD~1
    npm install dash dash save dev left dash pad | npm install --save-dev left-pad
    cat a b c dot txt | cat 'a b;c.txt'
    rm r f dot txt | rm ./-rf.txt
    ls star dot py | ls *.py
"""


@pytest.mark.parametrize(("say", "line"), [row.strip().split(" | ", 1) for row in EXAMPLES.strip().splitlines()])
def test_words_become_a_shell_line(say, line):
    assert shell.line_of(words_of(say), KNOWLEDGE).text == line


WORDS = sorted({*prose.CONTROL_WORDS, "git", "cat", "two", "lines", "txt", "main", "l", "s", "five", "don't", "minus"})


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12))
def test_no_words_give_a_line_break_or_another_control_character(words):
    assert shell.line_of(tuple(words), KNOWLEDGE).text.isprintable()


@given(st.lists(st.sampled_from(["don't", "dollar", "backtick", "semicolon", "rm", "apostrophe"]), min_size=1))
def test_quoted_words_stay_one_argument(words):
    line = shell.line_of(("echo", "quote", *words), KNOWLEDGE)
    assert shlex.split(line.text) == ["echo", prose.write(words, "string")]
