"""Each module gets a VS Code of its own: Playwright keeps an event loop running, which must not outlive these tests."""

import pytest

from sayso_recognizer.parakeet.store import ensure_model
from tests.extension.microphone import SoundServer
from tests.extension.system import SAYSO
from tests.extension.vscode import VSCode, build_vsix


@pytest.fixture
def sound():
    with SoundServer() as sound:
        yield sound


@pytest.fixture(scope="session")
def vsix(tmp_path_factory):
    return build_vsix(tmp_path_factory.mktemp("vsix") / "sayso.vsix")


@pytest.fixture(scope="module")
def vscode(tmp_path_factory, vsix):
    settings = {"sayso.path": SAYSO, "sayso.modelFolder": str(ensure_model())}
    with VSCode(tmp_path_factory.mktemp("vscode"), vsix, settings) as vscode:
        yield vscode


@pytest.fixture(scope="module")
def shared_window(vscode):
    return vscode.window()


@pytest.fixture
def window(shared_window, tmp_path):
    """The module's window, with no tab open. A screenshot of how the test left it stays in `tmp_path`."""
    shared_window.reset()
    yield shared_window
    shared_window.page.screenshot(path=tmp_path / "window.png")
    print(shared_window.run("return utterances.splice(0)"), shared_window.log()[-3000:], sep="\n")
