"""Labels, numbered places, proposals and several cursors in real VS Code."""

from itertools import groupby

import pytest
from playwright.sync_api import expect

from tests.extension.system import wait_for
from tests.extension.vscode import done

THEMES = ["Default Light Modern", "Default High Contrast", "Default High Contrast Light", "Default Dark Modern"]
SHAPES = """def area(width, height):
    return width * height


def frame(width, height, border=2):
    inner = area(width - border, height - border)
    outer = area(width, height)
    return outer - inner
"""
# Each decoration's text, with its place on screen and the margin that puts a digit after the one before it.
DRAWN = """pseudo => [...document.querySelectorAll(".view-line span[class*='ced-']")].flatMap((span) => {
    const { content, marginLeft } = getComputedStyle(span, pseudo);
    const { x, y } = span.getBoundingClientRect();
    return /^".+"$/.test(content) ? [[Math.round(y), Math.round(x), parseFloat(marginLeft), content.slice(1, -1)]] : [];
})"""
LAYOUT = (
    """() => [...document.querySelectorAll(".view-line > span")].map((line) => line.getBoundingClientRect().right)"""
)


@pytest.fixture(autouse=True)
def listening(window):
    window.listen()
    window.say("hide labels")


def numbers(window):
    by_place = groupby(sorted(window.page.evaluate(DRAWN, "::before")), key=lambda digit: digit[:2])
    return sorted(int("".join(digit[-1] for digit in digits)) for _, digits in by_place)


def ghost_text(window):
    return "".join(ghost[-1] for ghost in window.page.evaluate(DRAWN, "::after")).replace("\xa0", " ")


def test_an_ambiguous_change_is_finished_by_a_number(window):
    window.open("sizes.py", "left = width\n‸\nright = width\n")
    # Whether Sayso waits or takes the likelier place, both get numbers, and only the chosen one ends up changed.
    window.speak("change the width to height")
    wait_for(lambda: numbers(window), [1, 2])
    first_is_left = "left" in window.panel.locator("#list .code").first.inner_text()
    window.speak("number two")
    assert window.text() == (
        "left = width\n\nright = height\n" if first_is_left else "left = height\n\nright = width\n"
    )
    wait_for(lambda: numbers(window), [])


def test_an_edit_by_label_and_labels_that_move_no_text(window):
    window.open("labels.py", "print(‸first, second, third, fourth)\n")
    expect(window.page.locator(".view-line", has_text="fourth")).to_be_visible()
    layout = window.page.evaluate(LAYOUT)
    window.speak("show labels")
    wait_for(lambda: numbers(window), [1, 2, 3, 4, 5])
    assert window.page.evaluate(LAYOUT) == pytest.approx(layout, abs=0.5)
    window.speak("delete label three")
    # The voice pauses after the verb, so the request may arrive as two utterances.
    heard = wait_for(lambda: window.run("return utterances.findLast(({ text }) => text.includes('label three'))"))
    if heard["outcome"] == "proposed":
        window.speak("yes")
    assert "second" not in window.text()
    assert "first" in window.text()
    assert "third" in window.text()
    done(window, "hide labels")
    wait_for(lambda: numbers(window), [])


def test_a_proposal_shows_in_place_and_is_taken_with_yes(window):
    window.open("proposal.py", "myHeight = 0\nold = 1\nolder = 2\n")
    done(window, "select lines two to three")
    assert window.speak("my height equals seventy")["outcome"] == "proposed"
    wait_for(lambda: "70" in ghost_text(window))
    assert window.text() == "myHeight = 0\nold = 1\nolder = 2\n"
    window.speak("yes")
    assert window.text().split() == "myHeight = 0 myHeight = 70".split()
    wait_for(lambda: ghost_text(window), "")


def test_labels_follow_the_screen_and_a_setting_keeps_them_on(window):
    window.open("long.py", "‸" + "x\n" * 500)
    window.configure("sayso.labels", True)
    try:
        wait_for(lambda: 10 < len(numbers(window)) < 60)
        done(window, "go to line four hundred")
        done(window, "select label one")
        assert window.line() == 400
    finally:
        window.configure("sayso.labels", None)
    wait_for(lambda: numbers(window), [])


def test_every_theme_shows_labels_and_a_proposal(window, tmp_path):
    """The screenshots stay in `tmp_path`. The first is the one in the manual."""
    window.open("shapes.py", SHAPES.replace("    inner", "‸    inner"))
    window.command("workbench.action.closeSidebar")
    done(window, "show labels")
    done(window, "select lines six to eight")
    assert window.say("return two times border times width plus height")["outcome"] == "proposed"
    wait_for(lambda: "border" in ghost_text(window))
    for theme in THEMES:
        earlier = window.run("return vscode.window.activeColorTheme.kind")
        window.configure("workbench.colorTheme", theme)
        if theme != THEMES[0]:
            wait_for(lambda earlier=earlier: window.run("return vscode.window.activeColorTheme.kind") != earlier)
        assert len(numbers(window)) > 25
        window.page.screenshot(path=tmp_path / f"{theme}.png")
    done(window, "no")
    done(window, "hide labels")


def test_several_cursors_are_made_used_and_undone(window):
    window.open("cursors.py", "total = 1\nprint(total)‸\n")
    done(window, "select every total")
    assert window.run("return editor.selections.length") == 2
    done(window, "change to amount")
    assert window.text() == "amount = 1\nprint(amount)\n"
    done(window, "one cursor")
    assert window.run("return editor.selections.length") == 1
    window.command("undo")
    wait_for(window.text, "total = 1\nprint(total)\n")


def test_the_first_utterance_in_an_empty_crlf_file_is_revised_and_undone(window):
    window.configure("files.eol", "\r\n")
    window.configure("sayso.pauseMs", 3000)
    try:
        window.open("empty.py", "")
        if window.speak("my height equals seventy", "plus twelve")["outcome"] == "proposed":
            window.speak("yes")  # The recording's "my" is faint.
    finally:
        window.configure("sayso.pauseMs", None)
        window.configure("files.eol", None)
    assert window.text() == "my_height = 70 + 12\r\n"
    done(window, "scratch that")
    assert window.text() == ""


def test_a_real_language_server_renames_and_fixes(window):
    """VS Code comes with TypeScript's."""
    window.open("tax.ts", "export function share(amount: number) {\n  return amount / 5;\n}\n")
    window.open("shop.ts", 'import { share } from "./tax";\nconst basket = 10;\nshare(bas‸kit);\n')
    wait_for(lambda: window.run("return vscode.languages.getDiagnostics(editor.document.uri).length > 0"))
    wait_for(lambda: window.say("quick fix")["outcome"], "done")
    fixes = window.panel.locator("#list .code")
    expect(fixes.filter(has_text="spelling")).to_be_visible()
    done(window, f"choose {1 + ['spelling' in fix for fix in fixes.all_inner_texts()].index(True)}")
    assert "share(basket)" in window.text()

    window.open("tax.ts")
    assert "shop.ts" in done(window, "rename share to portion")
    window.open("shop.ts")
    assert "portion(basket)" in window.text()
    done(window, "scratch that")
    assert "share(basket)" in window.text()
