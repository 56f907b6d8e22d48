"""The hints, the help and the lists: true for the present state, and never lost by reading them."""

from dataclasses import replace

import pytest

from sayso_recognizer.search import Hypothesis
from sayso_server.editor import Hints, Listing
from sayso_server.hearing.transcriber import Transcript
from sayso_server.hearing.verdict import once_clear, verdict_on
from sayso_server.hearing.weighing import Circumstances
from sayso_translators.commands.parsing import commands_at
from sayso_translators.speech.wording import phrase_table
from sayso_translators.speech.words import words_of
from tests.server.talking import User, readings

LIST = "items = []\nindex = 0\n‸"
AMBIGUOUS = "x equals items at index plus one"
SCALE = "def scale(total, price, items, rows, count):\n    ‸\n"


@pytest.mark.parametrize(
    ("way_in", "way_out"),
    [
        ("go to sleep", "wake up"),
        ("start prose", "end prose"),
        ("what can i say", "cancel"),
        ("show labels", "hide labels"),
        ("change index to", "cancel"),
        ("save then delete everything", "no"),
    ],
)
async def test_the_first_hint_is_the_way_out_of_the_state(way_in, way_out):
    user = User(LIST)
    await user.say("save")
    ordinary = user.last(Hints)
    await user.say(way_in)
    assert user.last(Hints).phrases[0] == way_out
    await user.say(way_out)
    assert user.last(Hints) == ordinary


async def test_nothing_reaches_the_file_behind_a_dialog():
    user = User(LIST)
    user.buffer.control = "dialog"
    assert "dialog" in (await user.say("save")).message
    assert (user.buffer.commands, user.last(Hints).phrases) == ([], ())


@pytest.mark.parametrize("asking", [AMBIGUOUS, "what can i say", "show symbols"])
@pytest.mark.parametrize("reading", ["scroll panel down", "show panel", "scroll down"])
async def test_reading_a_list_never_erases_it(asking, reading):
    user = User(LIST)
    await user.say(asking)
    shown = user.last(Listing)
    await user.say(reading)
    assert user.last(Listing) == shown
    assert shown.items


async def test_the_list_marks_the_reading_in_effect_and_is_revealed_on_request():
    user = User(LIST)
    await user.say(AMBIGUOUS)
    assert (user.last(Listing).chosen, user.last(Listing).reveal) == (1, False)
    await user.say("choose two", "correct that")
    assert (user.last(Listing).chosen, user.last(Listing).reveal) == (2, True)


@pytest.mark.parametrize(
    ("question", "example"),
    [
        ("help", "scratch that"),
        ("what can i say about git", "confirm commit"),
        ("what can i say about loops", "for each item in items"),
        ("help with breakpoints", "step into"),
        ("help with the paste command", "paste below"),
        ("help with zebras", "show labels"),
    ],
)
async def test_help_is_a_few_groups_of_examples(question, example):
    user = User(LIST)
    await user.say(question)
    labels = [item.label for item in user.last(Listing).items]
    assert example in labels
    assert len(labels) <= 50


EXAMPLES = [example for topic in phrase_table("help.topics").values() for example in topic["examples"]]
HINTS = [hint for hints in phrase_table("hints.by_state").values() for hint in hints if "…" not in hint]
SAID_ELSEWHERE = {"wake up", "end prose", "new paragraph", "yes", "no", "clear message", "else", "end block"}


@pytest.mark.parametrize("phrase", sorted({*EXAMPLES, *HINTS} - SAID_ELSEWHERE))
async def test_each_example_and_hint_is_a_command_or_is_written_as_code(phrase):
    words, user = words_of(phrase), User(SCALE)
    if not any(parse.end == len(words) for parse in commands_at(words)):
        assert (await user.say(phrase)).outcome == "done"
        assert user.marked != SCALE


def at_a_terminal():
    """A user whose terminal has the focus, and the characters on its line."""
    user, line = User(LIST), []
    user.buffer.control = "terminal"

    async def command(name, /, text="", count=0, **arguments):
        line[:] = line[: len(line) - count] if name == "press" else [*line, *text]
        return {"typed": text}

    user.buffer.command = command
    return user, line


async def test_the_terminals_last_words_can_be_corrected():
    user, line = at_a_terminal()
    await user.say("terminal git", "terminal log", "correct log to status")
    assert "".join(line) == "git status"


async def test_the_terminal_has_alternatives():
    user, line = at_a_terminal()
    utterance, guesses = (
        user.dialogue.utterance(),
        [Hypothesis(("git", "status"), 0, 3), Hypothesis(("git", "stash"), 2, 3)],
    )
    heard = Transcript(guesses, [], guesses[0].words), (), Circumstances(1, 0)
    await utterance.finish((await verdict_on(*heard, utterance, once_clear)).readings)
    assert "".join(line) == "git status"
    await user.say("choose two")
    assert "".join(line) == "git stash"


async def test_the_commit_messages_last_words_can_be_corrected():
    user, box = User(LIST), {"draft": "", "items": []}
    user.buffer.control = "commit"

    async def command(name, /, text=None, **arguments):
        box["draft"] = box["draft"] if text is None else text
        return dict(box)

    user.buffer.command = command
    await user.say("commit message fix the total", "and the tacks rate", "correct tacks rate to tax rate")
    assert box["draft"] == "Fix the total and the tax rate"


async def test_a_harmless_command_acts_in_a_lull_and_only_once():
    user = User("‸")
    user.switch_to("/project/second.py")
    utterance = user.dialogue.utterance()
    await utterance.act_early(await readings(utterance, "next tab"))
    assert user.buffer.active == "/project/first.py"
    assert (await utterance.finish(await readings(utterance, "next tab"))).outcome == "done"
    assert user.buffer.commands == ["next-tab"]


async def test_a_harmless_command_is_taken_back_if_the_speech_goes_on():
    user = User("‸")
    user.switch_to("/project/second.py", "next_tab = 0\n‸")
    utterance = user.dialogue.utterance()
    await utterance.act_early(await readings(utterance, "command next tab"))
    await utterance.finish(await readings(utterance, "next tab equals one"))
    assert [tab.text for tab in user.buffer.tabs.values()] == ["", "next_tab = 0\nnext_tab = 1\n"]


@pytest.mark.parametrize("goes_on", [False, True])
async def test_a_choice_acts_in_a_lull(goes_on):
    user = User(LIST)
    await user.say(AMBIGUOUS)
    first, second = user.text, user.dialogue.alternatives[0].document.text
    utterance = user.dialogue.utterance()
    await utterance.act_early(await readings(utterance, "choose two"))
    assert user.text == second
    await utterance.finish([] if goes_on else await readings(utterance, "choose two"), "choose two of them")
    assert (user.text, user.last(Listing).chosen) == ((first, 1) if goes_on else (second, 2))
    await user.say("undo")
    assert user.marked == LIST


async def test_letters_are_not_spelled_into_a_move():
    user = User('a = "x‸"\nb = 2\n')
    heard = await user.say("go to line two", "spell that c")
    assert (heard.outcome, user.marked) == ("failed", 'a = "x"\n‸b = 2\n')


async def test_with_real_keys_allowed_the_refusal_in_a_dialog_names_the_phrase():
    user = User(LIST)
    user.buffer.control, user.dialogue.settings = "dialog", replace(user.dialogue.settings, send_keys=True)
    assert '"cancel"' in (await user.say("save")).message
    assert user.last(Hints).phrases == ("cancel",)
