"""Recordings, played into a virtual microphone, become code in real VS Code. Nothing on the way is a mock."""

import pytest
from playwright.sync_api import expect

from tests.extension.recordings import recording_of
from tests.extension.system import wait_for

PYTHON = "def scale(size, factor):\n    ‸\n\n\nmyHeight = 0\n"
JAVA = """class Shape {
    int myHeight;

    int scale(int size, int factor) {
        ‸
    }
}
"""


@pytest.fixture(autouse=True)
def listening(window):
    window.listen()


def test_python_appears_and_is_found_again(window):
    window.open("shape.py", PYTHON)
    window.speak("return size times factor")
    window.open("shape.py")
    window.command("cursorBottom")
    window.speak("my height equals seventy")
    window.speak("if my height is greater than sixty")
    window.speak("print my height")
    dictated = "myHeight = 70\nif myHeight > 60:\n    print(myHeight)\n"
    assert window.text() == PYTHON.replace("‸", "return size * factor") + dictated
    expect(window.page.locator(".view-line", has_text="print(myHeight)")).to_be_visible()
    window.speak("find code size times factor")
    assert window.selected() == "size * factor"
    expect(window.news).to_have_text("“find code size times factor”")


def test_java_appears_and_is_found_again(window):
    window.open("Shape.java", JAVA)
    window.speak("my height equals seventy")
    window.speak("return size times factor")
    assert window.text() == JAVA.replace("‸", "myHeight = 70;\n        return size * factor;")
    window.speak("find code size times factor")
    assert window.selected() == "size * factor"


def test_each_utterance_is_one_undo_step_and_typing_is_another(window):
    window.open("steps.py", "myHeight = 0\n‸")
    texts = [window.text()]
    for phrase in ("my height equals seventy", "if my height is greater than sixty"):
        window.speak(phrase)
        texts.append(window.text())
    window.page.keyboard.type("7")
    wait_for(lambda: "7" in window.text().splitlines()[-1])
    for text in reversed(texts):
        window.command("undo")
        wait_for(window.text, text)


def test_an_edit_that_is_revised_as_speech_goes_on_is_still_one_undo_step(window):
    window.open("revised.py", "myHeight = 0\n‸")
    window.configure("sayso.pauseMs", 3000)
    try:
        window.speak("my height equals seventy", "plus twelve")
    finally:
        window.configure("sayso.pauseMs", None)
    assert window.text() == "myHeight = 0\nmyHeight = 70 + 12\n"
    window.command("undo")
    wait_for(window.text, "myHeight = 0\n")


def test_asleep_it_hears_nothing_but_wake_up(window):
    window.open("asleep.py", "myHeight = 0\n‸")
    window.speak("go to sleep")
    window.expect_state("asleep")
    window.sound.play(recording_of("my height equals seventy"), pause=1)
    window.sound.play(recording_of("wake up"))
    window.expect_state("listening")
    assert window.text() == "myHeight = 0\n"


def test_the_panel_shows_the_level_the_words_and_the_history(window):
    window.open("panel.py", "myHeight = 0\n‸")
    meter = window.panel.get_by_role("meter", name="Microphone level")
    meter.evaluate("""meter => new MutationObserver(() => {
        window.loudest = Math.max(window.loudest ?? 0, meter.ariaValueNow)
    }).observe(meter, { attributes: true })""")
    window.speak("my height equals seventy")
    assert meter.evaluate("() => window.loudest") > 50
    expect(window.panel.get_by_role("region", name="Heard")).to_contain_text("my height equals seventy")
    history = window.panel.get_by_role("region", name="History").get_by_role("listitem")
    expect(history.first).to_have_text("my height equals seventy")
    window.speak("scratch that")
    expect(history.first).to_have_text("my height equals seventy undone")
    expect(window.panel.get_by_role("region", name="You can say").get_by_role("listitem").first).to_be_visible()


def test_a_bug_is_found_fixed_and_stepped_through_by_voice(window):
    faulty = """def average(numbers):
    total = 0
    for number in numbers:
        total -= number
    return total / len(numbers)


print(average([2, 4]))
"""
    fixed = faulty.replace("-=", "+=")
    window.open("average.py", faulty + "‸")
    window.speak("find code total minus equals number")
    assert window.selected() == "total -= number"
    window.speak("total plus equals number")
    assert window.text() == fixed

    window.speak("find code length of numbers")
    window.speak("length of numbers plus one")
    first = window.text()
    second = window.panel.locator("#list .code").nth(1).inner_text()
    assert second not in first
    window.speak("choose two")
    assert second in window.text()
    window.speak("scratch that")
    assert window.text() == fixed

    window.speak("set a breakpoint on function average")
    window.speak("start debugging")
    expect(window.page.locator(".debug-top-stack-frame-line")).to_be_visible()
    wait_for(window.line, 2)
    for line in (3, 4, 3):
        window.speak("step over")
        wait_for(window.line, line)
    assert window.speak("inspect total")["message"] == "total = 2"
    window.speak("stop debugging")
    wait_for(lambda: window.run("return !vscode.debug.activeDebugSession"))
