"""The store, against a small hub on the loopback interface and a stand-in for the 2.4 GB of weights."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sayso_recognizer.parakeet import download, graph, store
from sayso_recognizer.parakeet.layout import GRAPH_FILE, PIECES_FILE, WEIGHTS_FILE

FILES = {
    "tokenizer.json": json.dumps({"model": {"vocab": {"b": 1, "a": 0}}}).encode(),
    "model.safetensors": bytes(range(256)) * 40,
}


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
        hub.requests.append((name, start))
        if start >= hub.blocked_from:
            return self.send_error(403)
        body = hub.files[name][start:]
        self.send_response(206)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:4000])

    def log_message(self, *arguments):
        pass


def copy_weights(source, folder, progress):
    (folder / WEIGHTS_FILE).write_bytes(source.read_bytes())
    (folder / GRAPH_FILE).touch()


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """It drops every connection after 4,000 bytes."""
    for constant, (name, data) in zip(("TOKENIZER", "WEIGHTS"), FILES.items(), strict=True):
        monkeypatch.setattr(download, constant, download.Source(name, len(data), hashlib.sha256(data).hexdigest()))
    monkeypatch.setattr(graph, "build_graph", copy_weights)
    monkeypatch.setattr(store, "user_cache_path", lambda *arguments, **options: tmp_path / "cache")
    monkeypatch.delenv("SAYSO_MODEL", raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.requests, server.blocked_from = dict(FILES), [], float("inf")
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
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


def test_a_blocked_download_is_explained_and_later_resumed(hub):
    hub.blocked_from = 8000
    with pytest.raises(OSError, match=r"Cannot download the speech model .*status 403"):
        store.ensure_model()
    assert not store.is_ready()
    hub.blocked_from, hub.requests = float("inf"), []
    store.ensure_model()
    assert hub.requests == [("model.safetensors", 8000)]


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
