"""Sayso in real VS Code while processes die, microphones fail, and the user types or leaves in mid-sentence."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.extension.recordings import recording_of
from tests.extension.system import SAYSO, wait_for

BEFORE, PHRASE, AFTER = "myHeight = 0\n", "my height equals seventy", "myHeight = 0\nmyHeight = 70\n"


@pytest.fixture(autouse=True)
def listening(window, request):
    window.open(f"{request.node.originalname[5:25]}.py", BEFORE + "‸")
    window.listen()


def dictation_works(window, microphone="Headset"):
    window.expect_state("listening")
    window.speak(PHRASE, microphone=microphone)
    return window.text() == AFTER


@pytest.mark.parametrize("subcommand", ["serve", "capture"])
def test_a_killed_process_comes_back(window, subcommand):
    killed = window.process(subcommand)
    killed.kill()
    wait_for(lambda: window.process(subcommand) not in (None, killed))
    assert dictation_works(window)


def test_a_server_that_was_killed_asleep_comes_back_asleep(window):
    window.say("go to sleep")
    window.expect_state("asleep")
    window.process("serve").kill()
    window.expect_state("loading")
    window.expect_state("asleep")


def test_an_unplugged_microphone_is_named_and_listening_resumes_when_it_is_back(window):
    window.sound.plug("Desk")
    window.configure("sayso.microphone", "Desk")
    expect(window.panel.get_by_role("button", name="Desk")).to_be_visible()
    window.sound.unplug("Desk")
    window.expect_state("check microphone")
    expect(window.news).to_contain_text('"Desk" is not connected')
    window.sound.plug("Desk")
    assert dictation_works(window, "Desk")
    window.configure("sayso.microphone", None)
    window.sound.unplug("Desk")


def test_what_is_typed_during_speech_is_kept(window):
    window.open("typing.py", "myHeight = 0\n# ‸\n")
    typed = "0123456789" * 3
    with ThreadPoolExecutor() as pool:
        spoken = pool.submit(window.speak, "go to line one")
        window.page.keyboard.type(typed, delay=100)
        spoken.result()
    wait_for(lambda: sorted(window.text()), sorted(f"myHeight = 0\n# \n{typed}"))


@pytest.mark.parametrize("leave", ["workbench.action.previousEditor", "workbench.action.revertAndCloseActiveEditor"])
def test_speech_never_lands_in_a_file_that_the_user_reached_in_mid_sentence(window, leave):
    window.open("begun.py", BEFORE + "‸")
    window.configure("sayso.pauseMs", 3000)
    earlier = window.run("return utterances.length")
    window.run(
        """const listener = vscode.extensions.getExtension("sayso.sayso").exports.onDidChange(({ heard }) => {
            if (heard?.outcome === "partial") { listener.dispose(); vscode.commands.executeCommand(args[0]); }
        })""",
        leave,
    )
    window.sound.play(recording_of("if my height is greater than sixty"))
    wait_for(lambda: window.run("return utterances.length") > earlier)
    window.configure("sayso.pauseMs", None)
    assert window.file() != "begun.py"
    assert window.text() == BEFORE


def test_only_the_focused_window_listens_and_holds_the_model(vscode, window):
    loaded = window.process("serve").memory_info().rss
    window.set_focused(False)
    window.expect_state("paused")
    wait_for(window.sound.is_recorded, False)
    other = vscode.window("other")
    try:
        other.open("other.py", BEFORE + "‸")
        other.expect_state("asleep")
        other.speak("wake up")
        assert dictation_works(other)
        assert window.text() == BEFORE
        wait_for(lambda: window.process("serve").memory_info().rss < loaded - 400e6)
    finally:
        other.close()
        window.set_focused(True)
    assert dictation_works(window)


def test_listening_comes_back_asleep_with_the_editor_unless_it_was_turned_off(window):
    window.reload()
    window.expect_state("asleep")
    window.say("wake up")
    window.say("stop listening")
    window.expect_state("off")
    wait_for(window.sound.is_recorded, False)
    window.reload()
    window.expect_state("off")
    assert window.process("capture") is None
    assert window.process("serve") is None


def test_a_change_of_voice_profile_starts_a_new_server_which_listens_again(window):
    earlier = window.process("serve")
    window.run("vscode.commands.executeCommand('sayso.deleteProfile')")
    window.page.get_by_role("option", name="Delete them").click()
    wait_for(lambda: window.process("serve") not in (None, earlier))
    window.command("workbench.action.focusActiveEditorGroup")
    assert dictation_works(window)


def test_a_missing_program_or_model_is_named_and_can_be_put_right(window, tmp_path):
    model = window.run("return vscode.workspace.getConfiguration('sayso').modelFolder")
    window.command("sayso.stop")
    window.configure("sayso.modelFolder", str(tmp_path))
    window.configure("sayso.path", "/missing/sayso")
    window.command("sayso.listen")
    window.expect_state("failed")
    expect(window.panel.locator("#explanation")).to_contain_text("Correct or clear the setting sayso.path")
    window.configure("sayso.path", SAYSO)
    window.page.get_by_role("button", name="Try Again").click()
    expect(window.panel.locator("#explanation")).to_contain_text("holds neither a built speech model")
    wait_for(window.sound.is_recorded, False)
    window.configure("sayso.modelFolder", model)
    window.page.get_by_role("button", name="Try Again").click()
    assert dictation_works(window)
