"""The terminal, boxes, pickers and offers in real VS Code. Most phrases are typed."""

import pytest
from playwright.sync_api import expect

from tests.extension.system import require, wait_for
from tests.extension.test_working_hour import git
from tests.extension.vscode import done, refused

SOURCE = "my_height = 1\nprint(my_height)\n"
CODE_PHRASES = ["my height equals seventy", "delete line", "scratch that", "format file", "press backspace", "redo"]


@pytest.fixture(scope="module")
def shared_window(vscode):
    folder = vscode.folder / "project"
    folder.mkdir()
    git(folder, "init")
    return vscode.window()


@pytest.fixture
def source(window):
    window.open("source.py", SOURCE + "‸")
    done(window, "cancel")


def focus(window, command, name):
    window.command(command)
    expect(window.state).to_contain_text(f"listening ({name})")


def test_code_phrases_change_no_file_from_another_control(window, source):
    window.listen()
    done(window, "count equals one")
    controls = {
        "workbench.action.terminal.focus": "terminal",
        "workbench.action.findInFiles": "search box",
        "workbench.scm.focus": "commit message",
        "workbench.files.action.focusFilesExplorer": "list",
    }
    for command, name in controls.items():
        focus(window, command, name)
        window.speak("my height equals seventy")
        for phrase in CODE_PHRASES:
            window.say(phrase)
        assert window.text() == SOURCE + "count = 1\n", name
    done(window, "focus editor")
    done(window, "scratch that")
    assert window.text() == SOURCE


def test_the_editors_own_find_box_takes_the_words(window, source):
    window.listen()
    window.page.keyboard.press("Control+f")
    expect(window.state).to_contain_text("find box")
    done(window, "my height")
    expect(window.page.locator(".find-widget .matchesCount")).to_contain_text("of 2")
    window.say("count equals one")
    assert window.text() == SOURCE
    window.page.keyboard.press("Escape")
    expect(window.state).not_to_contain_text("find box")


def test_only_run_it_runs_a_line(window, source):
    made = window.folder / "made.txt"
    window.listen()
    done(window, "new terminal")
    done(window, "terminal touch made dot text")
    done(window, "type wrong")
    done(window, "scratch that")
    for talk in ("I think we should run it again after lunch", "did you run it"):
        window.speak(talk)
    for phrase in ("press enter", "press control m", "save then run it", "please run it", "type new line"):
        window.say(phrase)
    done(window, "scratch that")
    assert not made.exists()
    assert window.speak("run it")["outcome"] == "done"
    wait_for(made.exists)
    assert sorted(path.name for path in window.folder.iterdir() if path.suffix != ".py") == [".git", "made.txt"]


def test_a_java_traceback_is_followed(window):
    require("java")
    window.command("sayso.stop")
    code = "class Crash {\n  static int part(int n) {\n    return 1 / n;\n  }\n"
    window.open("Crash.java", code + "  public static void main(String[] a) {\n    part(0);\n  }\n}\n")
    wait_for(lambda: window.say("open file crash")["outcome"], "done")
    done(window, "new terminal")
    wait_for(lambda: window.run("return !!vscode.window.activeTerminal.shellIntegration"))
    done(window, "java crash dot java")
    done(window, "run it")
    expect(window.news).to_contain_text("1 failure")
    assert "/ by zero" in done(window, "next failure")
    assert window.line() == 3
    done(window, "go to frame two")
    assert window.line() == 6
    assert refused(window, "next frame") == "The frames go from 1 to 2."


def test_pickers_are_filtered_and_chosen(window, source):
    for name in ("picked_a.py", "picked_b.py"):
        (window.folder / name).write_text("")
    rows = window.page.locator(".quick-input-list .monaco-list-row")
    done(window, "press control p")
    done(window, "picked")
    expect(rows).to_contain_text(["picked_a.py", "picked_b.py"])
    done(window, "choose two")
    wait_for(window.file, "picked_b.py")
    done(window, "press control shift p")
    done(window, "copy line down")
    expect(rows.first).to_contain_text("Copy Line Down")
    done(window, "press enter")
    wait_for(window.text, "\n")


def test_another_extensions_picker_takes_keys_but_no_text(window, source):
    window.run("globalThis.picked = vscode.window.showQuickPick(['a', 'b', 'c'])")
    expect(window.page.locator(".quick-input-list .monaco-list-row")).to_have_count(3)
    assert "sayso.sendKeys" in refused(window, "count equals one")
    done(window, "press down two times then enter")
    assert window.run("return globalThis.picked") == "c"
    assert window.text() == SOURCE


def test_a_changed_file_is_closed_or_named_without_a_dialog(window, source):
    done(window, "count equals one")
    done(window, "close tab")
    done(window, "choose two")
    assert (window.file(), (window.folder / "source.py").read_text()) == (None, SOURCE)
    window.run("await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: 'python' }))")
    done(window, "count equals one")
    assert "save as" in refused(window, "save")
    assert "exists already" in refused(window, "save as source")
    done(window, "save as price list")
    assert (window.file(), (window.folder / "price_list.py").read_text()) == ("price_list.py", "count = 1\n")
    done(window, "create file order dot text")
    assert window.file() == "order.txt"


def test_offers_are_numbered_and_can_be_taken_back(window):
    window.open("other.py", "one\n")
    window.open("offers.py", "print(cart.‸)\n")
    window.run("""
        const other = vscode.Uri.joinPath(editor.document.uri, "..", "other.py");
        const item = Object.assign(new vscode.CompletionItem("add_item"), {
            insertText: new vscode.SnippetString("add_item(${1:item})"),
            additionalTextEdits: [vscode.TextEdit.insert(new vscode.Position(0, 0), "import cart\\n")] });
        const fix = new vscode.CodeAction("Mend both", vscode.CodeActionKind.QuickFix);
        fix.edit = new vscode.WorkspaceEdit();
        [other, editor.document.uri].forEach((uri) => fix.edit.insert(uri, new vscode.Position(0, 0), "# mended\\n"));
        globalThis.service = vscode.Disposable.from(
            vscode.languages.registerCompletionItemProvider("python", { provideCompletionItems: () =>
                [new vscode.CompletionItem("$size"), item] }),
            vscode.languages.registerCodeActionsProvider("python", { provideCodeActions: () => [fix] }));
    """)
    other = "return (await vscode.workspace.openTextDocument(args[0])).getText()", str(window.folder / "other.py")
    done(window, "suggest")
    expect(window.panel.locator("#list li")).to_have_text(["1$size", "2add_item"])
    done(window, "choose two")
    assert window.text() == "import cart\nprint(cart.add_item(item))\n"
    done(window, "scratch that")
    done(window, "suggest size")
    done(window, "accept")
    assert window.text() == "print(cart.$size)\n"
    done(window, "quick fix")
    done(window, "choose one")
    assert window.run(*other) == "# mended\none\n"
    done(window, "scratch that")
    assert (window.text(), window.run(*other)) == ("print(cart.$size)\n", "one\n")
    window.run("globalThis.service.dispose()")


def test_an_inline_suggestion_is_accepted(window):
    window.open("inline.py", "total = ‸")
    window.run("""globalThis.service = vscode.languages.registerInlineCompletionItemProvider("python", {
        provideInlineCompletionItems: () => [new vscode.InlineCompletionItem("sum(prices)")] })""")
    window.say("suggest")
    expect(window.page.locator(".ghost-text-decoration").first).to_be_visible()
    done(window, "accept")
    assert window.text() == "total = sum(prices)"
    window.run("globalThis.service.dispose()")


def test_a_folder_is_opened_by_name(vscode, window, source):
    (vscode.folder / "garden_shop").mkdir()
    done(window, "count equals one")
    assert "unsaved changes" in refused(window, "open folder garden shop")
    done(window, "save all")
    done(window, "open folder garden")
    window.run("void vscode.commands.executeCommand('sayso.say', 'choose one')")
    window.page.wait_for_url("**garden_shop**")
    window.load()
