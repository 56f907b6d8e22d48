import re
from pathlib import Path

import pytest

from sayso_translators.names.knowledge import Knowledge
from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from sayso_translators.translator import Translator
from sayso_translators.workbench.actions import TypeInTerminal
from tests.marked import document_from

MANUAL = (Path(__file__).parents[3] / "docs/around-the-editor.md").read_text("utf-8")
QUOTED = [say for cell in re.findall(r'^\| (".*?") \|', MANUAL, re.MULTILINE) for say in re.findall('"(.*?)"', cell)]
TRANSLATOR = Translator(Knowledge())
TRANSLATOR.knowledge.set_files(("/p",), ["/p/tests/test_cart.py", "/p/README.md"])


def reading_of(say):
    return TRANSLATOR.translate(words_of(say), Situation(document_from("‸total = 1\n\n\n\n")))[0]


@pytest.mark.parametrize("say", QUOTED)
def test_listed_phrase_is_a_command(say):
    reading = reading_of(say)
    assert (reading.is_command, reading.failure) == (True, "")


@pytest.mark.parametrize(("say", "typed"), re.findall(r"^\| (terminal .*?) \| `(.*)` \|$", MANUAL, re.MULTILINE))
def test_terminal_example(say, typed):
    assert reading_of(say).actions == (TypeInTerminal(typed.replace("\\|", "|")),)
