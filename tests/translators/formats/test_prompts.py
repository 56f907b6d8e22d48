"""Prose that knows the workspace, and what is said to an assistant."""

import pytest

from sayso_translators.commands.verbs.asking import WritePrompt
from sayso_translators.core.document import Document
from sayso_translators.core.registry import language_named
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.names.outline import Outliner
from sayso_translators.speech.words import words_of
from sayso_translators.workbench import assistant
from tests.translators.commands.saying import readings_of

SOURCE = "class Basket: ...\ndef parse_order_line(): ...\ndef is_empty(): ...\n"


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("why is parse order line slow", "Why is parse_order_line slow"),
        ("say when the basket is empty", "Say when the basket is empty"),
        ("give the basket class an is empty method", "Give the Basket class an is_empty method"),
        ("does parse order line call parse order line", "Does parse_order_line call parse_order_line"),
        ("split order book dot pie", "Split order_book.py"),
    ],
)
def test_names_keep_their_spelling_where_they_are_meant(said, written):
    knowledge, python = Knowledge(), language_named("python")
    knowledge.set_files(("/shop",), ["/shop/order_book.py"])
    knowledge.put(python, "/shop/order_book.py", Outliner(python).outline(Document(SOURCE, python)))
    assert assistant.prompt_text([words_of(said)], "", None, knowledge) == written


def test_no_part_of_a_prompt_is_a_command():
    (reading,) = readings_of("ask the assistant to save the file then delete line two", "a = 1\nb = 2\n")
    assert reading.actions == (WritePrompt(words_of("save the file then delete line two")),)
    assert reading.document.text == "a = 1\nb = 2\n"


def test_a_prompt_keeps_words_that_repeat():
    said = "compare read error and read timeout"
    assert readings_of(f"ask the assistant {said}")[0].actions == (WritePrompt(words_of(said)),)


@pytest.mark.parametrize("said", ["run the tests", "run it", "and send it", "send it to me"])
def test_only_a_lone_send_it_submits(said):
    assert readings_of(said, focus="assistant")[0].actions == (WritePrompt(words_of(said)),)
    assert readings_of("send it", focus="assistant")[0].actions == (assistant.SendPrompt(),)


def test_a_correction_may_hold_the_word_to():
    passages = [words_of("move it to the top"), words_of("and test it")]
    corrected = assistant.corrected(passages, words_of("to the top to down"))
    assert corrected == [words_of("move it down"), words_of("and test it")]
    assert assistant.corrected(passages, words_of("bottom to top")) is None
