"""A new user, who has an empty home folder and the .vsix, and no keyboard."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import expect

from sayso_recognizer.parakeet.store import ensure_model
from tests.extension.system import require, wait_for
from tests.extension.vscode import VSCode, build_vsix

INSTALLING_MS = 8 * 60 * 1000
PROGRAM = [
    "define function invoice taking prices",
    "total equals zero",
    "for each item in prices",
    "total plus equals item",
    "end block",
    "return total",
    "end function",
    "define function discount taking amount",
    "if amount is greater than fifty",
    "return amount minus ten",
    "end if",
    "return amount",
    "end function",
    "basket equals empty list",
    "basket dot append twenty",
    "basket dot append forty",
    "amount equals invoice of basket",
    "amount equals discount of amount",
    "call print with amount",
    "print length of basket",
]


def empty_home(home):
    home.mkdir()
    environment = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("CACHE", "DATA")}
    environment["SAYSO_MODEL"] = str(ensure_model())  # A second download would take CI past its time.
    return environment | {"HOME": str(home)}


def hide_python(folder):
    """Programs that only fail, in front of the real ones until the folder is deleted."""
    folder.mkdir()
    for name in ("uv", "py", "python", "python3", "python3.11", "python3.12", "python3.13", "python3.14"):
        (folder / name).symlink_to(require("false"))
    return {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def follow_the_walkthrough(window):
    page = window.page
    page.get_by_role("button", name="Choose Microphone").click()
    expect(page.get_by_text("Installing Sayso").first).to_be_visible()
    page.get_by_role("option", name="Desk").click(timeout=INSTALLING_MS)
    assert not window.sound.is_recorded()

    page.locator(".step-title", has_text="Start listening").click()
    page.get_by_role("button", name="Start Listening", exact=True).click()
    expect(window.state).to_contain_text("Sayso: listening", timeout=INSTALLING_MS)
    expect(window.panel.get_by_role("button", name="Desk")).to_be_visible()

    page.locator(".step-title", has_text="Say your first ten phrases").click()
    page.get_by_role("button", name="Practise", exact=True).click()
    for number in range(1, 11):
        expect(window.panel.locator("#lesson-progress")).to_contain_text(f"Phrase {number} of 10")
        window.speak(window.panel.locator("#lesson-phrase").inner_text(), microphone="Desk")
    expect(window.news).to_contain_text("That was the last phrase")


def test_from_the_vsix_to_a_running_program_by_voice(tmp_path):
    require("uv")
    vsix = build_vsix(tmp_path / "sayso.vsix", "package")
    environment = empty_home(tmp_path / "home") | hide_python(tmp_path / "hiding")
    with VSCode(tmp_path, vsix, {}, environment, welcomes=True) as vscode:
        vscode.sound.plug("Desk")
        program = tmp_path / "project/main.py"
        program.parent.mkdir()
        program.touch()
        window = vscode.window()
        try:
            window.page.get_by_role("button", name="Choose Microphone").click()
            expect(window.page.get_by_text("Neither uv nor Python 3.11 to 3.14 was found").first).to_be_visible()
            shutil.rmtree(tmp_path / "hiding")
            follow_the_walkthrough(window)
            proposed = []
            for phrase in ["open file main", *PROGRAM, "change ten to fifteen", "save file"]:
                heard = window.speak(phrase, microphone="Desk")
                if heard["outcome"] == "proposed":  # A new name may sound like another word.
                    proposed.append(phrase)
                    heard = window.speak("yes", microphone="Desk")
                assert heard["outcome"] == "done", (phrase, heard)
            assert len(proposed) <= len(PROGRAM) // 4, proposed
            wait_for(program.read_text, window.text())
        finally:
            window.page.screenshot(path=tmp_path / "window.png")
            print(window.run("return utterances"), window.text(), vscode.log()[-500:], sep="\n")
    assert len([line for line in program.read_text().splitlines() if line]) >= 15
    assert subprocess.check_output([sys.executable, program], text=True) == "45\n2\n"
