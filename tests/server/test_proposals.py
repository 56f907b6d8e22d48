"""What Sayso does when it is unsure, and the guard that no path goes round."""

import asyncio
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_server.dialogue.describing import preview_of
from sayso_server.dialogue.dialogue import QUESTION_SECONDS
from sayso_server.editor import Listing
from sayso_translators.commands.pending import PATIENCE
from sayso_translators.core.document import Edit, Span, applied
from sayso_translators.reading import Memory, Reading
from tests.marked import document_from
from tests.server.talking import User, readings

LINES = "‸a = 1\nb = 2\nc = 3\n"
LIST = "items = []\nindex = 0\n"


async def test_a_proposal_changes_nothing_until_it_is_taken():
    user = User(LINES)
    heard = await user.mumble("delete line two")
    assert (heard.outcome, user.marked, user.dialogue.effects) == ("proposed", LINES, 0)
    assert applied(user.text, user.buffer.marks.preview) == "a = 1\nc = 3\n"
    await user.say("yes")
    assert (user.text, user.buffer.marks.preview) == ("a = 1\nc = 3\n", ())
    assert (await user.say("undo")).message == 'Took back "delete line two".'
    assert user.marked == LINES


@pytest.mark.parametrize("answer", ["two", "choose two", "number two", "the second one", "2.", "too"])
async def test_a_number_takes_another_proposal(answer):
    user = User(LIST + "‸")
    await user.mumble("x equals items at index plus one")
    second = user.dialogue.alternatives[1].document.text
    await user.say(answer)
    assert (user.text, user.last(Listing).chosen) == (second, 2)


@pytest.mark.parametrize(
    "other", ["no", "cancel", "scratch that", "end of line", "hang on a moment", "delete line ninety"]
)
async def test_anything_else_drops_the_proposals(other):
    user = User(LINES)
    await user.say("change three to four")
    await user.mumble("delete line two")
    await user.say(other, "yes")
    assert "c = 4" in user.text
    assert "b = 2" in user.text
    assert user.buffer.marks.preview == ()


async def test_a_cough_a_wrong_number_or_a_doubtful_answer_leaves_the_proposals():
    user = User(LINES)
    await user.mumble("delete line two")
    await user.dialogue.utterance().finish([])
    assert (await user.say("choose nine")).outcome == "failed"
    assert (await user.mumble("yes", 0.6)).outcome == "failed"
    await user.say("scroll panel down", "yes")
    assert user.text == "a = 1\nc = 3\n"


async def test_correcting_a_proposal_leaves_the_utterance_before_it():
    user = User(LINES)
    await user.say("change three to four")
    await user.mumble("delete line two")
    await user.say("correct that delete line one")
    assert user.text == "b = 2\nc = 4\n"


@pytest.mark.parametrize(
    ("doubtful", "after"),
    [("scratch that", "a = 1\nb = 2\nc = 3\n"), ("correct that delete line one", "b = 2\nc = 3\n")],
)
async def test_a_proposal_can_itself_go_back_on_the_last_utterance(doubtful, after):
    user = User(LINES)
    await user.say("change three to four")
    await user.mumble(doubtful)
    await user.say("yes")
    assert user.text == after


async def test_what_a_correction_replaces_is_named():
    user = User(LINES)
    heard = await user.say("change three to four", "delete line ninety", "correct that delete line one")
    assert heard.message == 'Replaced "change three to four".'


def wait(user):
    user.seconds += QUESTION_SECONDS


DISTURBANCES = [wait, lambda user: user.type("# new\n"), lambda user: user.switch_to("/project/second.py", LINES)]


@pytest.mark.parametrize("disturb", DISTURBANCES)
async def test_proposals_lapse(disturb):
    user = User(LINES)
    await user.mumble("delete line two")
    disturb(user)
    assert (await user.say("choose one")).outcome == "failed"
    assert all("b = 2" in tab.text for tab in user.buffer.tabs.values())


@pytest.mark.parametrize("disturb", DISTURBANCES)
async def test_the_question_about_unsaved_changes_lapses(disturb):
    user = User(LINES)
    user.buffer.answers = {"close-tab": {"unsaved": True}, "discard-tab": {}}
    await user.say("close tab")
    disturb(user)
    await user.say("choose two")
    assert user.buffer.commands == ["close-tab"]


@pytest.mark.parametrize(("seconds", "is_finished"), [(PATIENCE - 1, True), (PATIENCE + 1, False)])
async def test_a_command_that_was_cut_short_lapses(seconds, is_finished):
    user = User("total = 1\namount = 2‸\n")
    await user.say("change total to")
    user.seconds += seconds
    await user.say("amount")
    assert user.text.startswith("amount = 1") == is_finished


async def test_a_doubtful_deletion_stays_doubtful_when_the_text_changes_meanwhile():
    user = User(LINES)
    utterance = user.dialogue.utterance()
    found = await readings(utterance, "delete line two", 0.6)
    user.type("# ")
    assert (await utterance.finish(found)).outcome == "proposed"
    assert user.text == "# a = 1\nb = 2\nc = 3\n"


async def test_words_after_an_action_are_judged_too():
    user = User(LINES)
    heard = await user.mumble("save then delete line two", 0.7)
    assert (heard.outcome, user.marked, user.buffer.commands) == ("proposed", LINES, ["save"])
    await user.say("yes")
    assert (user.text, user.buffer.commands) == ("a = 1\nc = 3\n", ["save"])


async def test_a_doubtful_edit_is_not_shown_early():
    user = User(LINES)
    utterance = user.dialogue.utterance()
    await utterance.act_early(await readings(utterance, "change two to five", 0.3))
    assert (user.marked, user.dialogue.effects) == (LINES, 0)


@pytest.mark.parametrize("repeat", ["again", "scroll down then close without saving", "close without saving twice"])
async def test_changes_are_discarded_only_on_a_request_of_their_own(repeat):
    user = User(LINES)
    user.buffer.answers = {"discard-tab": {}}
    await user.say("close without saving")
    heard = await user.say(repeat)
    assert (heard.outcome, user.buffer.commands.count("discard-tab")) == ("proposed", 1)
    assert heard.message.startswith("That discards unsaved changes.")
    await user.say("yes")
    assert user.buffer.commands.count("discard-tab") == 2


async def test_a_file_is_emptied_only_on_a_clear_request():
    user = User(LINES)
    assert (await user.mumble("delete everything", 0.8)).message.startswith("That empties first.py.")
    assert (await user.say("save then delete everything")).outcome == "proposed"
    assert user.marked == LINES
    await user.say("yes")
    assert not user.text


@pytest.mark.parametrize(("code", "rest"), [("define function", "delete file"), ("repo dot", "delete everything")])
async def test_the_rest_of_some_code_deletes_nothing(code, rest):
    user = User("import os\nrepo = load()‸\n")
    await user.say(code)
    await user.say(rest)
    assert user.text.startswith("import os\nrepo = load()\n")


async def test_dictation_replaces_selected_lines_only_when_confirmed():
    user = User("‸a = 1\nb = 2‸\nc = 3\n")
    assert (await user.say("c equals four")).message.startswith("That replaces the selected lines.")
    assert user.text == "a = 1\nb = 2\nc = 3\n"
    await user.say("yes")
    assert user.text == "c = 4\nc = 3\n"


async def test_a_spoken_chain_that_reads_the_clipboard_keeps_its_last_part():
    user = User(LINES)
    await user.say("copy line")
    await user.mumble("paste then save then next tab", 1)
    assert (user.text.count("a = 1"), user.buffer.commands) == (2, ["save", "next-tab"])


async def test_what_is_taken_back_in_another_file_is_named():
    user = User(LINES)
    await user.say("delete line two")
    user.switch_to("/project/second.py", LINES)
    assert (await user.say("delete line ninety", "scratch that")).message == 'Took back "delete line two" in first.py.'


async def test_what_is_changed_out_of_sight_is_named():
    user = User("‸" + "".join(f"a{number} = 0\n" for number in range(100)))
    assert (await user.say("delete line two")).message == ""
    assert "line 90" in (await user.say("delete line ninety")).message


async def test_words_that_continue_an_utterance_join_its_undo_step():
    user = User("a = 1‸\n")
    await user.say("change one to two")
    now = user.buffer.view.document
    rest = Reading(("change", "one", "to", "twenty"), 0, now.edited([Edit(5, 5, "0")]), Memory(), continues=True)
    await user.dialogue.utterance().finish([rest])
    assert [entry.text for entry in user.dialogue.history.recent().entries] == ["change one to twenty"]
    await user.say("undo")
    assert user.text == "a = 1\n"
    await user.say("redo")
    assert user.text == "a = 20\n"


async def test_translation_leaves_the_event_loop_free():
    user, threads = User(LINES), []
    translator = user.dialogue.translator

    class Watched:
        def __getattr__(self, name):
            threads.append(threading.current_thread())
            return getattr(translator, name)

    user.dialogue.translator = Watched()
    await user.say("save then delete line two")
    assert user.text == "a = 1\nc = 3\n"
    assert threads[0] is not threading.current_thread()


TEXTS = st.lists(st.sampled_from(["a", "total", "_", " ", "(", "\n", "12", "é"]), max_size=12).map("".join)


@given(TEXTS, TEXTS)
def test_a_preview_shows_exactly_the_proposed_text(before, after):
    origin = document_from(before)
    reading = Reading((), 0, origin.with_text(after, Span(0, 0)), Memory())
    assert applied(before, preview_of(reading, origin)) == after


@given(st.lists(st.sampled_from(["delete line", "x equals one", "cut word", "again", "paste", "undo"]), max_size=5))
def test_no_run_of_doubtful_utterances_changes_the_text(phrases):
    async def talk():
        user = User(LINES)
        for phrase in phrases:
            await user.mumble(phrase)
        assert user.marked == LINES

    asyncio.run(talk())
