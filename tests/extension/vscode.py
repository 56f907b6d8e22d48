"""Real VS Code: code-server, shown in a headless Chromium, with Sayso and a probe installed."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlencode
from zipfile import ZipFile

import psutil
from playwright.sync_api import expect, sync_playwright

from tests.extension.microphone import SoundServer
from tests.extension.recordings import recording_of
from tests.extension.system import PATIENCE_SECONDS, descendants, kill_tree, require, wait_for

EXTENSION = Path(__file__).parents[2] / "vscode-extension"
QUIET_EDITOR = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.cursorBlinking": "solid",
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "files.hotExit": "off",
    "remote.autoForwardPorts": False,
    "telemetry.telemetryLevel": "off",
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def build_vsix(path, script="vsix"):
    """The script "package" adds the wheel."""
    npm = require("npm")
    if not (EXTENSION / "node_modules").exists():
        subprocess.run([npm, "ci"], cwd=EXTENSION, check=True)
    subprocess.run([npm, "run", "--silent", script, "--", "--out", path], cwd=EXTENSION, check=True)
    return path


class VSCode:
    """One code-server with its own settings, browser and microphone, all kept in `folder`."""

    def __init__(self, folder, vsix, settings, environment=None, welcomes=False):
        self.folder, self._vsix, self._settings = folder, vsix, QUIET_EDITOR | settings
        self.environment = {"SAYSO_TOGGLE_FILE": str(folder / "toggle")} | (environment or {})
        self._machine_settings = {"workbench.welcomePage.walkthroughs.openOnInstall": welcomes}

    def __enter__(self):
        code_server, chromium = require("code-server"), require("chromium", "chromium-browser", "google-chrome")

        with ExitStack() as cleanup:
            self.sound = cleanup.enter_context(SoundServer())
            self.sockets = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
            self.address = self._serve(code_server, cleanup)
            playwright = cleanup.enter_context(sync_playwright())
            browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
            cleanup.callback(browser.close)
            self.browser = browser.new_context(viewport={"width": 1200, "height": 720})
            self.browser.grant_permissions(["clipboard-read", "clipboard-write"])
            self.browser.set_default_timeout(PATIENCE_SECONDS * 1000)
            expect.set_options(timeout=PATIENCE_SECONDS * 1000)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *exception):
        self._cleanup.close()

    def _serve(self, code_server, cleanup):
        data, probe, log = self.folder / "data", self.folder / "probe.vsix", self.folder / "code-server.log"
        # Some settings count only for the machine, and the others stay where a user's changes would go.
        for scope, settings in {"User": self._settings, "Machine": self._machine_settings}.items():
            (data / scope).mkdir(parents=True)
            (data / scope / "settings.json").write_text(json.dumps(settings))
        with ZipFile(probe, "w") as archive:
            for file in Path(__file__).with_name("probe").iterdir():
                archive.write(file, f"extension/{file.name}")
        environment = os.environ | self.sound.environment | self.environment
        environment |= {"EXTENSIONS_GALLERY": "{}", "PROBE_SOCKETS": str(self.sockets), "PROBE_PYTHON": sys.executable}
        # The user's own commands and voice profile are neither used nor changed.
        environment |= {"XDG_CONFIG_HOME": str(self.folder / "config"), "SAYSO_PROFILE": str(self.folder / "profile")}
        environment["VSCODE_CLI"] = "1"  # Extensions get this environment, not that of a login shell.
        # The launcher from conda-forge takes the first node on the PATH, and needs its own.
        environment["PATH"] = f"{Path(code_server).parent}{os.pathsep}{environment['PATH']}"
        command = [code_server, "--config", self.folder / "config.yaml", "--user-data-dir", data]
        command += ["--extensions-dir", self.folder / "extensions", "--disable-telemetry", "--disable-update-check"]
        install = ["--install-extension", self._vsix, "--install-extension", probe]
        subprocess.run(command + install, env=environment, check=True, stdout=subprocess.DEVNULL)
        command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-workspace-trust", "--disable-proxy"]
        with log.open("w") as output:
            process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        cleanup.callback(process.wait)
        cleanup.callback(kill_tree, process.pid)
        return wait_for(lambda: re.search(r"listening on (http://\S+)", log.read_text()))[1]

    def window(self, name="project"):
        """Open the folder of this name, which is made if need be, in a new window."""
        return Window(self, self.folder / name)

    def log(self):
        """What Sayso and its server have logged."""
        return "".join(path.read_text() for path in sorted(self.folder.glob("data/logs/**/Sayso.log")))


class Window:
    def __init__(self, vscode, folder):
        folder.mkdir(exist_ok=True)
        self.folder, self.sound, self.log = folder, vscode.sound, vscode.log
        self._socket, self._url = vscode.sockets / folder.name, f"{vscode.address}?{urlencode({'folder': folder})}"
        self.confirmed = []
        self.page = vscode.browser.new_page()
        self.state = self.page.locator('[id="sayso.sayso.state"]')
        self.news = self.page.locator('[id="sayso.sayso.heard"]')
        self.panel = self.page.frame_locator(".webview[src*='sayso.sayso']").frame_locator("#active-frame")
        self.load()

    def load(self):
        """Load the page, or reload it with its tabs."""
        self._socket.unlink(missing_ok=True)
        self.page.goto(self._url)
        expect(self.state).to_be_visible()
        wait_for(self._socket.exists)
        self.host_pid = self.run("return process.pid")

    def reload(self):
        self.reset()
        self.page.goto("about:blank")
        kill_tree(self.host_pid)
        self.load()

    def close(self):
        self.page.close()
        kill_tree(self.host_pid)

    def run(self, code, *args):
        """Run the body of an async function in the extension host. It sees `vscode`, the active `editor` and `args`."""
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(PATIENCE_SECONDS)
            connection.connect(str(self._socket))
            connection.sendall(json.dumps({"code": code, "args": args}).encode())
            connection.shutdown(socket.SHUT_WR)
            reply = json.load(connection.makefile(encoding="utf-8"))
        assert "error" not in reply, reply["error"]
        return reply.get("value")

    def command(self, name, *args):
        return self.run("return vscode.commands.executeCommand(...args)", name, *args)

    def configure(self, setting, value):
        self.run(
            "await vscode.workspace.getConfiguration().update(args[0], args[1] ?? undefined, true)", setting, value
        )

    def open(self, name, marked_text=None):
        """Show a file, after writing it if a text is given. The cursor goes to the ‸."""
        path = self.folder / name
        if marked_text is not None:
            path.write_text(marked_text.replace("‸", ""), "utf-8", newline="")
        before_cursor = (marked_text or "").partition("‸")[0]
        code = """const document = await vscode.workspace.openTextDocument(args[0]);
            const cursor = document.positionAt(args[1].length);
            const selection = new vscode.Range(cursor, cursor);
            await vscode.window.showTextDocument(document, { preview: false, selection });"""
        self.run(code, str(path), before_cursor)

    def reset(self):
        """Close every tab, saving nothing."""
        code = """for (const { tabs } of vscode.window.tabGroups.all) for (const _ of tabs)
            await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");"""
        self.run(code)

    def text(self):
        return self.run("return editor?.document.getText()")

    def selected(self):
        return self.run("return editor?.document.getText(editor.selection)")

    def file(self):
        return self.run("return editor?.document.uri.path.split('/').pop()")

    def line(self):
        """The cursor's, counted from 1."""
        return self.run("return editor.selection.active.line + 1")

    def listen(self):
        self.command("sayso.listen")
        self.expect_state("listening")

    def expect_state(self, state):
        expect(self.state).to_contain_text(f"Sayso: {state}")

    def speak(self, *phrases, microphone="Headset"):
        """Play the recordings of one utterance, and wait until it is dealt with. Returns {text, outcome, message}."""
        earlier = self.run("return utterances.length")
        for phrase in phrases:
            self.sound.play(recording_of(phrase), microphone)
        return wait_for(lambda: self.run("return utterances.slice(args[0]).pop()", earlier))

    def speak_and_confirm(self, phrase, microphone="Headset"):
        """Like a user, answer a proposal with "yes". Each one is counted in `confirmed`. Nothing is said twice."""
        heard = self.speak(phrase, microphone=microphone)
        if heard["outcome"] != "proposed":
            return heard
        self.confirmed.append(phrase)
        return self.speak("yes", microphone=microphone)

    def say(self, phrase):
        """The same without audio, as "Sayso: Type a Phrase" does it. Returns {outcome, message}."""
        return self.command("sayso.say", phrase)

    def process(self, subcommand):
        """This window's `sayso serve` or `sayso capture`, if it is running."""
        for process in descendants(self.host_pid):
            with suppress(psutil.Error):
                if process.ppid() == self.host_pid and subcommand in process.cmdline():
                    return process
        return None

    def set_focused(self, focused):
        """Playwright makes every page believe that it has the focus."""
        code = """focused => {
            document.hasFocus = () => focused;
            window.dispatchEvent(new FocusEvent(focused ? "focus" : "blur"));
        }"""
        self.page.evaluate(code, focused)
        wait_for(lambda: self.run("return vscode.window.state.focused") == focused)


def done(window, phrase):
    answer = window.say(phrase)
    assert answer["outcome"] == "done", answer
    return answer["message"]


def refused(window, phrase):
    answer = window.say(phrase)
    assert answer["outcome"] == "failed", answer
    return answer["message"]
