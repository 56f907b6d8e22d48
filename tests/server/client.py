"""An editor that talks to a real `sayso serve`. It answers the server only while it waits for something."""

import itertools
import json
import queue
import re
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlparse

from sayso_translators.core.document import changed_stretch
from tests.marked import document_from, marked

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
SAYSO = [sys.executable, "-m", "sayso_server"]
NO_ANSWER = object()


class RequestError(Exception):
    pass


@dataclass
class File:
    text: str
    selection: tuple = (0, 0)
    version: int = 0
    read_only: bool = False


class Client:
    def __init__(self, features=(), encoding="utf-16", root=None, options=None, env=None):
        self.process = subprocess.Popen([*SAYSO, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
        self.codec, self.unit = CODECS[encoding]
        self._inbox, self._ids = queue.Queue(), itertools.count()
        self.files, self.active = {}, None
        threading.Thread(target=self._read, daemon=True).start()
        self.reset()
        capabilities = {"general": {"positionEncodings": [encoding]}, "experimental": {"sayso": list(features)}}
        params = {"processId": None, "rootUri": root, "capabilities": capabilities, "initializationOptions": options}
        self.request("initialize", params)
        self.notify("initialized", {})

    def reset(self):
        for uri in list(self.files):
            self.close(uri)
        self.received = []
        self.answers = {}
        """Handlers of requests, in place of the usual ones."""
        self.interruptions = []
        """One of these is called as each edit arrives, before it is applied."""
        self.hides_stale_edits = False

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.stdin.close()
        try:
            self.process.wait(20)
        finally:
            self.process.kill()

    # What a user does

    def open(self, uri, text, language="python"):
        start = document_from(text)
        self.files[uri] = File(start.text, tuple(start.selection))
        item = {"uri": uri, "languageId": language, "version": 0, "text": start.text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        self.focus(uri)

    def close(self, uri):
        del self.files[uri]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
        if uri == self.active:
            self.active = None
            self.notify("sayso/focus", {"uri": None})

    def focus(self, uri, selection=None, **more):
        self.active, file = uri, self.files[uri]
        file.selection = selection or file.selection
        self.notify("sayso/focus", {"uri": uri, "selection": self.range(file.text, *file.selection), **more})

    def type(self, text, at=None):
        file = self.files[self.active]
        at = file.selection[1] if at is None else at
        self._replace(self.active, [(at, at, text)])
        self.focus(self.active, tuple(offset + len(text) * (offset >= at) for offset in file.selection))

    def restore(self, uri, text):
        self._replace(uri, [changed_stretch(self.files[uri].text, text)])

    def say(self, *utterances):
        return [self.request("sayso/say", {"text": text}) for text in utterances][-1]

    @property
    def text(self):
        return self.files[self.active].text

    @property
    def marked(self):
        return marked(document_from(self.text).selecting(*self.files[self.active].selection))

    def sent(self, method):
        return [message["params"] for message in self.received if message["method"] == method]

    # The wire

    def notify(self, method, params):
        self._send(method=method, params=params)

    def request(self, method, params):
        self._send(id=next(self._ids), method=method, params=params)
        while "method" in (message := self.receive()):
            pass
        if "error" in message:
            raise RequestError(message["error"]["message"])
        return message["result"]

    def wait_until(self, condition):
        while not condition():
            self.receive()

    def receive(self):
        message = self._inbox.get(timeout=120)
        assert message, "The server has gone."
        if "method" in message:
            self.received.append(message)
            if "id" in message:
                handler = self.answers.get(message["method"]) or getattr(self, HANDLERS[message["method"]])
                if (result := handler(message["params"])) is not NO_ANSWER:
                    self._send(id=message["id"], result=result)
        return message

    def _read(self):
        while line := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            self._inbox.put(json.loads(self.process.stdout.read(int(line.split(b":")[1]))))
        self._inbox.put(None)

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    # What the server asks for

    def _apply_edit(self, params):
        [change] = params["edit"]["documentChanges"]
        applied = self._edit(change["textDocument"]["uri"], change["textDocument"]["version"], change["edits"])
        return {"applied": applied or self.hides_stale_edits}

    def _edit_and_select(self, params):
        applied = self._edit(params["uri"], params["version"], params["edits"], must_be_active=True)
        if applied:
            self.focus(self.active, self.span(self.text, params["selection"]))
        return {"applied": applied}

    def _edit(self, uri, version, edits, must_be_active=False):
        if self.interruptions:
            self.interruptions.pop(0)()
        file = self.files.get(uri)
        if not file or file.version != version or file.read_only or (must_be_active and uri != self.active):
            return False
        if edits:
            self._replace(uri, [(*self.span(file.text, edit["range"]), edit["newText"]) for edit in edits])
        return True

    def _replace(self, uri, edits):
        file, changes = self.files[uri], []
        for start, end, text in reversed(edits):
            changes.append({"range": self.range(file.text, start, end), "text": text})
            file.text = file.text[:start] + text + file.text[end:]
        file.version += 1
        file.selection = tuple(min(offset, len(file.text)) for offset in file.selection)
        document = {"uri": uri, "version": file.version}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def _show_document(self, params):
        uri = params["uri"]
        if uri not in self.files:
            path = Path(unquote(urlparse(uri).path))
            if not path.is_file():
                return {"success": False}
            self.open(uri, path.read_text())
        self.focus(uri, params.get("selection") and self.span(self.files[uri].text, params["selection"]))
        return {"success": True}

    def range(self, text, start, end):
        return {"start": self._position(text, start), "end": self._position(text, end)}

    def span(self, text, lsp_range):
        return self._offset(text, **lsp_range["start"]), self._offset(text, **lsp_range["end"])

    def _position(self, text, offset):
        column = text[text.rfind("\n", 0, offset) + 1 : offset]
        return {"line": text.count("\n", 0, offset), "character": len(column.encode(self.codec)) // self.unit}

    def _offset(self, text, line, character):
        rest = text.split("\n", line)[-1] if line else text
        column = re.match(r"[^\r\n]*", rest)[0].encode(self.codec)[: character * self.unit].decode(self.codec)
        return len(text) - len(rest) + len(column)


HANDLERS = {
    "workspace/applyEdit": "_apply_edit",
    "sayso/edit": "_edit_and_select",
    "window/showDocument": "_show_document",
}
