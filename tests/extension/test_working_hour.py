"""From a failing test to a commit, in real VS Code and from audio alone: the test presses no key and clicks nothing."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.extension.system import wait_for

FILES = {
    ".gitignore": ".venv\n__pycache__\n.pytest_cache\n",
    "tax.py": "divisor = 5\n\n\ndef taxed(amount):\n    return amount + amount / share\n",
    "basket.py": "from tax import taxed\n\n\ndef total(prices):\n    return taxed(sum(prices)) - 4\n",
    "test_basket.py": "from basket import total\n\n\ndef test_total():\n    assert total([10, 20]) == 40\n",
}
BASKET = '''from tax import taxed


def total(prices):
    """Returns the whole cost.

    The tax is included.
    """
    return taxed(sum(prices)) + 4
'''


def git(folder, *arguments):
    return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


def test_a_bug_in_two_files_is_fixed_and_committed(vscode, tmp_path):
    folder = vscode.folder / "shop"
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    (folder / ".venv").symlink_to(sys.prefix)
    git(folder, "init")
    git(folder, "config", "user.name", "Sayso test")
    git(folder, "config", "user.email", "test@example.invalid")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Start")
    window = vscode.window("shop")
    window.listen()

    def speak(*phrases):
        for phrase in phrases:
            heard = window.speak_and_confirm(phrase)
            window.page.screenshot(path=tmp_path / f"{phrase}.png")
            assert heard["outcome"] == "done", (phrase, heard)

    speak("open file test basket", "go to function test total", "run this test")
    expect(window.news).to_contain_text("1 failure")
    speak("next failure")
    assert (window.file(), window.line()) == ("tax.py", 5)
    expect(window.news).to_contain_text("NameError")
    speak("end of line", "delete word", "suggest divisor", "choose one", "next frame")
    assert (window.file(), window.line()) == ("basket.py", 5)
    speak("change minus to plus", "go to function total", "start prose")
    speak("returns the whole cost period", "new paragraph", "the tax is included period", "stop prose", "rerun failed")
    expect(window.news).to_contain_text("The tests passed")
    speak("stage all", "commit message fix the total", "and the tax rate")
    expect(window.state).to_contain_text("commit message")
    assert git(folder, "log", "--format=%s") == "Start\n"
    speak("confirm commit")

    wait_for(lambda: git(folder, "log", "--format=%s"), "Fix the total and the tax rate\nStart\n")
    assert git(folder, "show", "--name-only", "--format=").split() == ["basket.py", "tax.py"]
    assert git(folder, "show", "HEAD:tax.py") == FILES["tax.py"].replace("share", "divisor")
    assert git(folder, "show", "HEAD:basket.py") == BASKET
    assert git(folder, "status", "--porcelain") == ""
    assert len(window.confirmed) <= 3, window.confirmed
