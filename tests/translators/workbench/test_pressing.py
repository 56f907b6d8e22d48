import pytest

from sayso_translators.core.actions import EditorCommand
from sayso_translators.speech.keys import Key
from sayso_translators.workbench.actions import PressInControl, RealKeys
from tests.translators.commands.saying import check, readings_of


@pytest.mark.parametrize("say", ["press e enter", "press e then enter", "press up then up then press control m"])
def test_a_chain_with_a_refused_key_sends_none(say):
    assert all(reading.failure for reading in readings_of(say, "‸", focus="terminal"))


def test_a_chain_asks_for_real_keys_before_it_sends_any():
    reading = readings_of("press down then x", "‸", focus="list")[0]
    assert reading.actions == (RealKeys(()), PressInControl("down"))


@pytest.mark.parametrize(
    ("focus", "say", "action"),
    [
        ("editor", "press command s", EditorCommand("save")),
        ("terminal", "press command s", EditorCommand("save")),
        ("editor", "press windows s", RealKeys((Key("s", frozenset({"win"})),))),
        ("editor", "press command tab", RealKeys((Key("tab", frozenset({"win"})),))),
    ],
)
def test_command_is_the_key_of_macos(focus, say, action):
    assert readings_of(say, "‸", focus=focus)[0].actions == (action,)


def test_command_and_an_arrow_go_to_the_end():
    check("press command shift right", "‸a b\n", "‸a b‸\n")


def test_command_c_never_interrupts_a_terminal():
    assert all(reading.failure for reading in readings_of("press command c", "‸", focus="terminal"))
