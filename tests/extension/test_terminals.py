"""Tests, terminals and git in real VS Code, with real Maven, pytest and PowerShell. The phrases are typed."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.extension.system import require, wait_for
from tests.extension.test_working_hour import git
from tests.extension.vscode import done, refused

DEBIANS_ARTIFACTS = Path("/usr/share/maven-repo")
POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
  <properties>
    <maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target>
  </properties>
  <dependencies>
    <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency>
  </dependencies>
  <build><plugins>{}</plugins></build>
</project>
"""
PLUGIN = "<plugin><artifactId>{}</artifactId><version>{}</version></plugin>"
CART_TEST = """import org.junit.*;

public class CartTest {
    @Test public void fails() { Assert.fail(); }

    @Test public void adds() {
        ‸Assert.assertEquals(3, 1 + 1);
    }
}
"""


@pytest.fixture(scope="module")
def shared_window(vscode):
    folder = vscode.folder / "project"
    (folder / "src/test/java").mkdir(parents=True)
    (folder / ".venv").symlink_to(sys.prefix)
    (folder / ".gitignore").write_text(".venv\ntarget\n__pycache__\n")
    git(folder, "init")
    git(folder, "config", "user.name", "Sayso test")
    git(folder, "config", "user.email", "test@example.invalid")
    for name in ("cart.py", "tax.py", "test_slow.py", "pom.xml", "notes.md"):
        (folder / name).touch()
    return vscode.window()


def newest(plugin):
    folder = DEBIANS_ARTIFACTS / "org/apache/maven/plugins" / plugin
    if not folder.is_dir():
        pytest.skip(f"needs Debian's {plugin}")
    return max((path.name for path in folder.iterdir()), key=lambda name: [*map(int, name.split("."))])


def test_maven_runs_one_test_and_its_failure_is_found(window):
    require("mvn")
    plugins = [f"maven-{name}-plugin" for name in ("resources", "compiler", "surefire")]
    (window.folder / "pom.xml").write_text(POM.format("".join(PLUGIN.format(name, newest(name)) for name in plugins)))
    (window.folder / ".mvn").mkdir()
    (window.folder / ".mvn/maven.config").write_text(f"--offline\n-Dmaven.repo.local={DEBIANS_ARTIFACTS}\n")
    window.open("src/test/java/CartTest.java", CART_TEST)
    done(window, "run this test")
    expect(window.news).to_contain_text("1 failure")
    done(window, "go to line one")
    assert "expected:<3> but was:<2>" in done(window, "next failure")
    assert window.line() == 7
    done(window, "change three to two")
    done(window, "rerun failed")
    expect(window.news).to_contain_text("The tests passed")


def test_all_tests_run_from_a_note_and_are_interrupted_from_another_terminal(window):
    started = window.folder / "started"
    (window.folder / "test_slow.py").write_text(
        "import time\ndef test():\n    open('started', 'w')\n    time.sleep(600)\n"
    )
    window.open("notes.md")
    done(window, "run all tests")
    wait_for(started.exists)
    done(window, "new terminal")
    done(window, "interrupt")
    expect(window.news).to_contain_text("did not run to their end")
    done(window, "next terminal")
    assert window.run("return vscode.window.activeTerminal.name") == "Sayso tests"


@pytest.mark.parametrize("shell", ["fish", "pwsh"])
def test_text_is_quoted_for_the_terminals_own_shell(window, shell):
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    window.run("vscode.window.createTerminal({ shellPath: args[0], env: args[1] }).show()", require(shell), quiet)
    wait_for(lambda: window.run("return vscode.window.activeTerminal?.state.shell"), shell)
    wait_for(lambda: window.run("return !!vscode.window.activeTerminal.shellIntegration"))
    made = window.folder / "don't\\"
    made.unlink(missing_ok=True)
    for phrase in ("terminal git status", "clear line", "touch quote don't backslash", "run it"):
        done(window, phrase)
    wait_for(made.exists)
    made.unlink()  # VS Code cannot stage a file whose name has a backslash.


def test_a_commit_warns_of_later_edits_and_shows_all_that_its_hook_says(window):
    hook = window.folder / ".git/hooks/pre-commit"
    hook.write_text("#!/bin/sh\necho 'notes.md: line too long'\necho '1 error' >&2\nexit 1\n")
    hook.chmod(0o755)
    window.open("notes.md", "Notes\n‸")
    wait_for(lambda: window.say("stage all")["outcome"], "done")
    done(window, "commit message add notes")
    window.run("await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'More '))")
    assert "notes.md changed after being staged" in refused(window, "confirm commit")
    assert refused(window, "confirm commit") == "Git refused: notes.md: line too long\n1 error"
