"""The panel, the lesson and the pedal in real VS Code. Whatever the state, there is a way on."""

import json
import os
import subprocess

import pytest
from playwright.sync_api import expect

from tests.extension.system import SAYSO, wait_for
from tests.extension.vscode import EXTENSION, done, refused

IS_READABLE = """line => {
    const { top, bottom } = line.getBoundingClientRect();
    return document.elementFromPoint(20, (top + bottom) / 2)?.closest("li") === line;
}"""


@pytest.fixture(autouse=True)
def listening(window, request):
    window.open(f"{request.node.originalname[5:25]}.py", "items = []\nindex = 0\n‸")
    window.listen()


def hints(window):
    return window.panel.locator("#hints li")


def test_help_is_read_to_its_end_with_the_state_in_view(window, tmp_path):
    window.speak("what can I say")
    lines = window.panel.locator("#list li")
    expect(hints(window).nth(1)).to_have_text("scroll panel down")
    window.page.screenshot(path=tmp_path / "help.png")
    unread = set(range(lines.count()))
    assert len(unread) > 30
    for page in range(10):
        readable = lines.evaluate_all(f"lines => lines.map({IS_READABLE})")
        unread -= {index for index, is_readable in enumerate(readable) if is_readable}
        if not unread:
            break
        offset = lines.first.evaluate("() => scrollY")
        (window.say if page else window.speak)("scroll panel down")
        wait_for(lambda offset=offset: lines.first.evaluate("() => scrollY") > offset)
    assert not unread
    expect(window.panel.locator("#state")).to_be_in_viewport()
    expect(hints(window).first).to_be_in_viewport()


def test_prose_mode_is_left_by_what_the_panel_shows(window):
    window.speak("start prose")
    window.expect_state("listening (prose)")
    expect(hints(window).first).to_have_text("end prose")
    window.speak(hints(window).first.inner_text())
    expect(window.state).not_to_contain_text("prose")


def test_correct_that_opens_a_hidden_panel_and_the_reading_in_effect_is_marked(window):
    done(window, "hide panel")
    window.say("x equals items at index plus one")
    done(window, "choose two")
    done(window, "correct that")
    expect(window.panel.locator(".choice[aria-current=true] .number")).to_have_text("2")


def test_asleep_a_typed_phrase_is_answered_and_start_listening_wakes(window):
    done(window, "go to sleep")
    expect(hints(window)).to_have_text(["wake up"])
    window.say("save")
    expect(window.news).to_contain_text("Sayso is asleep")
    window.listen()
    expect(hints(window).last).to_have_text("go to sleep")


def test_the_lesson_notices_a_miss_can_be_skipped_and_outlives_a_reload(window):
    progress = window.panel.locator("#lesson-progress")
    done(window, "go to sleep")
    window.command("sayso.practise")
    window.expect_state("listening")
    done(window, "total equals twelve")
    expect(window.panel.locator("#lesson-help")).to_contain_text('Say "scratch that"')
    done(window, "skip this phrase")
    expect(progress).to_contain_text("Phrase 2 of 10")
    text = "price = 0\ntotal = 0\nprice = 12\n"
    assert window.text() == text

    window.page.wait_for_timeout(6000)  # In a browser, VS Code stores an extension's state only every few seconds.
    window.page.once("dialog", lambda leaving: leaving.accept())
    window.load()
    window.command("sayso.showPanel")
    expect(progress).to_contain_text("Phrase 2 of 10")
    wait_for(window.text, text)
    window.listen()
    expect(hints(window).last).to_have_text("go to sleep")
    done(window, "end lesson")
    expect(progress).to_be_hidden()


def test_get_started_leaves_a_finished_lesson_ticked(window):
    window.command("sayso.practise")
    for number in range(1, 10):
        expect(window.panel.locator("#lesson-progress")).to_contain_text(f"Phrase {number} of 10")
        done(window, "skip this phrase")
    window.expect_state("asleep")
    done(window, "wake up")
    expect(window.news).to_contain_text("That was the last phrase")
    for _ in range(2):
        window.command("sayso.getStarted")
        expect(window.page.locator("[data-step-id$='#practise'] .complete").first).to_be_visible()


def test_a_wrong_model_closes_the_microphone_and_a_corrected_setting_recovers(window, tmp_path):
    model = window.run("return vscode.workspace.getConfiguration('sayso').modelFolder")
    window.configure("sayso.modelFolder", str(tmp_path))
    window.expect_state("failed")
    wait_for(window.sound.is_recorded, False)
    expect(hints(window)).to_have_count(0)
    window.configure("sayso.modelFolder", model)
    window.expect_state("listening")
    window.command("notifications.clearAll")


def test_behind_a_dialog_nothing_is_saved_and_the_way_out_is_named(window):
    done(window, "index equals one")
    window.command("workbench.action.quickOpen", ">View: Close All Editors in Group")
    expect(window.page.get_by_role("option").first).to_contain_text("Close All Editors in Group")
    done(window, "press enter")
    expect(window.page.locator(".monaco-dialog-box")).to_be_visible()
    window.expect_state("listening (dialog)")
    assert "Escape" in refused(window, "save")
    assert window.run("return editor.document.isDirty")
    window.page.keyboard.press("Escape")
    expect(window.state).not_to_contain_text("dialog")


def test_a_command_toggles_listening(vscode, window):
    for arguments, state in (((), "off"), (("off",), "off"), (("on",), "listening")):
        subprocess.run([SAYSO, "toggle", *arguments], env=os.environ | vscode.environment, check=True)
        window.expect_state(state)


def test_the_walkthroughs_steps_give_the_download_and_privacy_without_the_side_text():
    [walkthrough] = json.loads((EXTENSION / "package.json").read_text())["contributes"]["walkthroughs"]
    descriptions = " ".join(step["description"] for step in walkthrough["steps"])
    assert "2.4 GB" in descriptions
    assert "leaves this machine" in descriptions
