"""Editor commands in real VS Code. The phrases are typed, as test_dictation.py covers the way from the microphone."""

import pytest
from playwright.sync_api import expect

from tests.extension.system import wait_for
from tests.extension.vscode import done, refused

LIBRARY = "def area(width):\n    return width\n"
USER = "from library import area\n\nprint(‸area(1))\n"


@pytest.fixture
def language_service(window):
    """Stands in for a Python extension, which the gallery would supply. It knows where "area" is written."""
    window.open("library.py", LIBRARY)
    window.open("user.py", USER)
    window.run("""
        const places = [["library.py", 0, 4], ["user.py", 0, 20], ["user.py", 2, 6]].map(([file, line, column]) =>
            new vscode.Location(vscode.Uri.joinPath(editor.document.uri, "..", file),
                new vscode.Range(line, column, line, column + 4)));
        const problems = vscode.languages.createDiagnosticCollection();
        problems.set(places[1].uri, places.slice(1).map(({ range }, n) => new vscode.Diagnostic(range, `Fault ${n}`)));
        globalThis.service = vscode.Disposable.from(problems,
            vscode.languages.registerDefinitionProvider("python", { provideDefinition: () => places[0] }),
            vscode.languages.registerReferenceProvider("python", { provideReferences: () => places }),
            vscode.languages.registerRenameProvider("python", { provideRenameEdits(_, __, name) {
                const edit = new vscode.WorkspaceEdit();
                places.forEach(({ uri, range }) => edit.replace(uri, range, name));
                return edit;
            } }));
    """)
    yield
    window.run("globalThis.service.dispose()")


def test_files_are_opened_saved_and_closed(window):
    (window.folder / "order_book.py").write_text("")
    window.open("first.py", "")
    wait_for(lambda: window.say("open file order book")["outcome"], "done")
    assert window.file() == "order_book.py"
    done(window, "count equals one")
    assert "unsaved changes" in done(window, "close tab")
    done(window, "choose three")
    done(window, "save")
    assert (window.folder / "order_book.py").read_text().strip() == "count = 1"
    for phrase, file in [("previous tab", "first.py"), ("tab two", "order_book.py"), ("close tab", "first.py")]:
        done(window, phrase)
        assert window.file() == file
    assert refused(window, "tab five") == "There is no tab 5."


def test_scrolling_takes_the_cursor_along(window):
    window.open("long.py", "‸" + "count = 1\n" * 300)
    done(window, "page down two")
    wait_for(lambda: window.line() > 40)
    done(window, "go to line two hundred")
    expect(window.page.locator(".line-numbers", has_text="200")).to_be_visible()


def test_a_palette_command_runs_only_by_its_exact_title(window):
    window.open("palette.py", "‸count = 1\n")
    done(window, "editor command transform to uppercase")
    wait_for(window.text, "COUNT = 1\n")
    assert "No single command" in done(window, "editor command transform")
    expect(window.page.locator(".quick-input-box input")).to_have_value(">transform")
    window.command("workbench.action.closeQuickOpen")
    assert window.text() == "COUNT = 1\n"
    done(window, "save")
    done(window, "editor command close all editors")
    assert window.file() is None


def test_definitions_references_and_errors_are_visited(window, language_service):
    assert done(window, "next error") == "Fault 0"
    assert done(window, "previous error") == "Fault 1"
    done(window, "go to definition")
    assert window.file() == "library.py"
    assert done(window, "find references").startswith("2 of 3")
    assert (window.file(), window.line()) == ("user.py", 1)


def test_a_rename_reaches_every_file_and_is_scratched_in_every_file(window, language_service):
    def texts():
        code = "return Promise.all(args.map(async (path) => (await vscode.workspace.openTextDocument(path)).getText()))"
        return window.run(code, *(str(window.folder / name) for name in ("library.py", "user.py")))

    before = texts()
    done(window, "rename area to surface")
    assert texts() == [text.replace("area", "surface") for text in before]
    done(window, "scratch that")
    assert texts() == before


def test_without_a_language_extension_a_rename_stays_in_the_file_and_the_rest_says_why(window):
    window.open("alone.py", "‸" + LIBRARY)
    done(window, "rename width to breadth")
    assert window.text() == LIBRARY.replace("width", "breadth")
    assert "needs an extension for python" in refused(window, "find references")
    assert "not paused" in refused(window, "step over")


def test_breakpoints_are_set_once_and_removed(window):
    def lines():
        return window.run("return vscode.debug.breakpoints.map(({ location }) => location.range.start.line + 1)")

    window.open("stops.py", LIBRARY)
    for phrase in ("break at line two", "break at line two", "toggle breakpoint at line one"):
        done(window, phrase)
    assert lines() == [2, 1]
    done(window, "remove breakpoint at line two")
    assert lines() == [1]
    done(window, "clear breakpoints")
    assert lines() == []


def test_the_pointer_and_the_clipboard_work_with_speech(window):
    window.open("pointer.py", "first = 1\nsecond = 2\n‸")
    window.page.locator(".view-line", has_text="second").click(position={"x": 12, "y": 8})
    wait_for(window.line, 2)
    done(window, "copy this")
    assert window.run("return vscode.env.clipboard.readText()") == "second"


def test_positions_hold_past_emoji_and_in_a_file_with_crlf(window):
    window.open("wide.py", 'größe = "😀😀"; count = 1‸\r\nprint(count)\r\n')
    done(window, "plus two")
    done(window, "total equals count")
    assert window.text() == 'größe = "😀😀"; count = 1 + 2\r\ntotal = count\r\nprint(count)\r\n'


def test_an_untitled_file_takes_dictation(window):
    window.run("await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: 'java' }))")
    done(window, "class order book")
    assert window.text().startswith("class OrderBook {")


def test_a_read_only_file_is_refused(window):
    window.open("locked.py", "count = 1\n‸")
    window.command("workbench.action.files.setActiveEditorReadonlyInSession")
    assert "read-only" in refused(window, "count equals two")
    window.command("workbench.action.files.resetActiveEditorReadonlyInSession")
    assert window.text() == "count = 1\n"


def test_symbols_are_numbered_in_the_panel_which_comes_and_goes_by_voice(window):
    window.open("symbols.py", "order_total = 1\nprint(‸)\n")
    done(window, "show symbols")
    expect(window.panel.locator("#list").get_by_role("button").first).to_contain_text("1order_total")
    done(window, "symbol one")
    assert window.text() == "order_total = 1\nprint(order_total)\n"
    done(window, "hide panel")
    expect(window.page.locator(".part.auxiliarybar")).to_be_hidden()
    done(window, "show panel")
    expect(window.panel.get_by_role("button", name="Listen")).to_be_visible()


def test_markup_in_a_phrase_stays_text(window):
    phrase = "go to function <img src=x> $(bug)"
    window.open("markup.py", "")
    done(window, "show panel")
    window.say(phrase)
    expect(window.panel.locator("#heard")).to_have_text(phrase)
    expect(window.news).to_contain_text(phrase)
