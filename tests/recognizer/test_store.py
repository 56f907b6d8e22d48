"""The store, against a small hub on the loopback interface and a stand-in for the 2.4 GB of weights."""

import hashlib
import json
import shutil
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import constants

from sayso_recognizer.parakeet import download, graph, integrity, store
from sayso_recognizer.parakeet.layout import GRAPH_FILE, PIECES_FILE, WEIGHTS_FILE

FILES = {
    "tokenizer.json": json.dumps({"model": {"vocab": {"b": 1, "a": 0}}}).encode(),
    "model.safetensors": bytes(range(256)) * 400,
}


class Hub(BaseHTTPRequestHandler):
    """`mishaps` holds what goes wrong with the next requests for the weights, by method."""

    def do_HEAD(self):
        self.answer()

    def do_GET(self):
        self.wfile.write(self.answer())

    def answer(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        hub.requests.append((self.command, name, start))
        mishaps = hub.mishaps[self.command]
        mishap = mishaps.pop(0) if mishaps and name == "model.safetensors" else None
        body = b"<html>Please log in</html>" if mishap == "log-in page" else hub.files[name][start:]
        self.send_response(mishap if isinstance(mishap, int) else 206 if start else 200)
        if mishap != "log-in page":
            self.send_header("X-Repo-Commit", download.REVISION)
            self.send_header("ETag", hashlib.sha256(hub.files[name]).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body[:4000] if mishap == "cut" else body

    def log_message(self, *arguments):
        pass


def copy_weights(source, folder, progress):
    (folder / WEIGHTS_FILE).write_bytes(source.read_bytes())
    (folder / GRAPH_FILE).touch()


@pytest.fixture
def hub(monkeypatch, tmp_path):
    for constant, (name, data) in zip(("TOKENIZER", "WEIGHTS"), FILES.items(), strict=True):
        monkeypatch.setattr(download, constant, download.Source(name, len(data), hashlib.sha256(data).hexdigest()))
    monkeypatch.setattr(graph, "build_graph", copy_weights)
    monkeypatch.setattr(store, "user_cache_path", lambda *arguments, **options: tmp_path / "cache")
    monkeypatch.setattr(integrity, "PIECES_SHA256", hashlib.sha256(b"a\nb").hexdigest())
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 1000)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    monkeypatch.setenv("HF_XET_CACHE", str(tmp_path / "xet"))
    monkeypatch.delenv("SAYSO_MODEL", raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.requests, server.mishaps = dict(FILES), [], {"HEAD": [], "GET": []}
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/{revision}/{filename}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_only_the_built_model_is_kept(hub):
    folder = store.ensure_model()
    assert (folder / WEIGHTS_FILE).read_bytes() == FILES["model.safetensors"]
    assert (folder / PIECES_FILE).read_text() == "a\nb"
    assert not list(folder.parent.rglob("*.safetensors"))
    hub.requests.clear()
    assert (store.is_ready(), store.ensure_model(), hub.requests) == (True, folder, [])


@pytest.mark.parametrize("method", ["HEAD", "GET"])
@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_hub_is_asked_again(hub, method, status):
    hub.mishaps[method] = [status, status]
    assert (store.ensure_model() / WEIGHTS_FILE).read_bytes() == FILES["model.safetensors"]
    assert not hub.mishaps[method]


def test_a_cut_connection_is_resumed_and_progress_is_told(hub):
    hub.mishaps["GET"], told = ["cut", "cut"], []
    store.ensure_model(progress=lambda label, done, total: told.append((done, total)))
    assert [start for method, name, start in hub.requests if (method, name) == ("GET", "model.safetensors")] == [
        0, 4000, 8000,
    ]  # fmt: skip
    assert told[-1] == (len(FILES["model.safetensors"]),) * 2


@pytest.mark.parametrize(
    ("method", "mishap", "cause"),
    [
        ("HEAD", "log-in page", "X-Repo-Commit"),
        ("GET", "log-in page", "size"),
        ("GET", 403, "403"),
        ("GET", 503, "503"),
    ],
)
def test_a_lasting_mishap_is_explained_and_later_overcome(hub, method, mishap, cause):
    hub.mishaps[method] = [mishap] * 20
    with pytest.raises(OSError, match=f"Cannot download the speech model .*{cause}"):
        store.ensure_model()
    assert not store.is_ready()
    hub.mishaps[method] = []
    assert (store.ensure_model() / WEIGHTS_FILE).read_bytes() == FILES["model.safetensors"]


def test_offline_mode_is_respected(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(OSError, match="offline mode"):
        store.ensure_model()
    assert hub.requests == []


def test_a_full_disk_is_named_before_any_download(hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=200_000_000))
    with pytest.raises(OSError, match=r"needs 0\.7 GB .* 0\.2 GB are free"):
        store.ensure_model()
    assert hub.requests == []


@pytest.mark.parametrize(
    ("name", "content"), [(PIECES_FILE, b"a"), (WEIGHTS_FILE, bytes(100_000))], ids=["cut", "zero"]
)
def test_a_damaged_model_is_never_loaded(hub, name, content):
    (store.ensure_model() / name).write_bytes(content)
    with pytest.raises(OSError, match=f"{name} is damaged"):
        store.ensure_model()


def test_a_thorough_check_finds_one_changed_byte_and_accepts_a_model_without_digests(hub):
    folder = store.checked(store.ensure_model(), thoroughly=True)
    (folder / WEIGHTS_FILE).write_bytes(b"!" + FILES["model.safetensors"][1:])
    with pytest.raises(OSError, match=f"{WEIGHTS_FILE} is damaged"):
        store.checked(folder, thoroughly=True)
    (folder / integrity.DIGESTS_FILE).unlink()
    assert store.checked(folder, thoroughly=True) == folder


def test_a_damaged_download_is_thrown_away(hub):
    hub.files["model.safetensors"] = FILES["model.safetensors"][::-1]
    with pytest.raises(OSError, match="damaged"):
        store.ensure_model()
    hub.files = FILES
    assert (store.ensure_model() / WEIGHTS_FILE).read_bytes() == FILES["model.safetensors"]


def test_an_interrupted_conversion_is_never_used(hub, monkeypatch):
    def interrupted(*arguments):
        copy_weights(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(graph, "build_graph", interrupted)
    with pytest.raises(KeyboardInterrupt):
        store.ensure_model()
    assert not store.is_ready()


def test_two_at_once_download_once(hub):
    threads = [threading.Thread(target=store.ensure_model) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert store.is_ready()
    assert len(hub.requests) == len(set(hub.requests))


def test_a_local_folder_needs_no_network(hub, tmp_path, monkeypatch):
    with pytest.raises(OSError, match="holds neither"):
        store.ensure_model(tmp_path)
    for name, data in FILES.items():
        (tmp_path / name).write_bytes(data)
    copied = store.ensure_model(tmp_path).rename(tmp_path / "copied")
    monkeypatch.setenv("SAYSO_MODEL", str(copied))
    assert (store.ensure_model(), hub.requests) == (copied, [])
