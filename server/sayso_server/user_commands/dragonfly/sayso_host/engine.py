"""A Dragonfly engine that notes what actions would do, and leaves the doing to Sayso."""

import logging
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import dragonfly
from dragonfly.actions.typeables import typeables
from dragonfly.engines.backend_text.engine import TextInputEngine

DESKTOP_ACTIONS = tuple(
    getattr(dragonfly, name) for name in ("Mouse", "FocusWindow", "WaitWindow", "StartApp", "BringApp", "PlaySound")
)
MOST_STEPS = 20_000

_MODIFIERS = {"ctrl": typeables["control"], **{name: typeables[name] for name in ("alt", "shift", "win")}}


class Abandon(BaseException):
    """Ends an utterance. Dragonfly swallows every ordinary exception."""


class Engine(TextInputEngine):  # type: ignore[misc]
    _name = "sayso"

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.has_changed = path, True
        self._steps: list[list[Any]] = []
        self._failures: list[dict[str, Any]] = []
        self._window = SimpleNamespace(executable="", title="", handle=0, matches=self._is_in)
        self.connect()
        self._redirect_actions()
        logging.getLogger().addHandler(_Watcher(self._fail))

    def attempt(self, work: Callable[[], object]) -> dict[str, Any]:
        """The steps that some work leads to, or its first failure."""
        self._steps, self._failures = [], []
        try:
            work()
        except BaseException as error:
            self._fail(error)
        return self._failures[0] if self._failures else {"steps": self._steps}

    def hear(self, words: str, program: str, title: str) -> dict[str, Any]:
        self._window.executable, self._window.title = program, title
        return self.attempt(lambda: TextInputEngine.mimic(self, words))

    def mimic(self, words: Any, **window: Any) -> None:
        """Words that this module does not know may be another file's command, or Sayso's."""
        try:
            super().mimic(words, **window)
        except dragonfly.MimicFailure:
            self._note("say", words if isinstance(words, str) else " ".join(words))

    def _changed(self, *what: Any) -> None:
        self.has_changed = True

    update_list = _unload_grammar = _changed

    def _load_grammar(self, grammar: Any) -> Any:
        self._changed()
        return super()._load_grammar(grammar)

    def _is_in(self, context: Any) -> Any:
        return context.matches(self._window.executable, self._window.title, 0)

    def _redirect_actions(self) -> None:
        dragonfly.Window.get_foreground = lambda: self._window
        dragonfly.Text._execute_events = lambda action, symbols: self._type(symbols)
        dragonfly.Paste._execute_events = lambda action, text: self._note("text", str(text))
        dragonfly.Key._execute_events = lambda action, presses: self._press(presses)
        dragonfly.Pause._execute_events = lambda action, seconds: self._note("pause", round(seconds * 1000))
        for kind in DESKTOP_ACTIONS:
            kind._execute = _refuse
        for kind in (dragonfly.Grammar, dragonfly.Rule):
            kind.enable, kind.disable = self._noticing(kind.enable), self._noticing(kind.disable)

    def _noticing(self, switch: Callable[[Any], None]) -> Callable[[Any], None]:
        def noticed(owner: Any) -> None:
            switch(owner)
            self._changed()

        return noticed

    def _type(self, symbols: list[str]) -> None:
        for symbol in symbols:
            if symbol in ("enter", "tab"):
                self._note("key", symbol, [], 1, "tap")
            elif self._steps and self._steps[-1][0] == "text":
                self._steps[-1][1] += symbol
            else:
                self._note("text", symbol)

    def _press(self, presses: list[Any]) -> None:
        for press in filter(None, presses):
            modifiers = [name for name, key in _MODIFIERS.items() if any(key is held for held in press.modifiers)]
            motion = {None: "tap", True: "hold", False: "release"}[press.direction]
            self._note("key", press.keyname, modifiers, press.repeat, motion)

    def _note(self, *step: Any) -> None:
        if len(self._steps) >= MOST_STEPS:
            raise Abandon("it repeats too much")
        self._steps.append(list(step))

    def _fail(self, error: BaseException | str) -> None:
        frames = [] if isinstance(error, str) else traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
        if isinstance(error, SyntaxError) and error.filename == str(self.path):
            lines.append(error.lineno)
        message = str(error) if isinstance(error, str | Abandon) else f"{type(error).__name__}: {error}"
        self._failures.append({"error": " ".join(message.split())[:500], "line": lines[-1] if lines else None})


class _Watcher(logging.Handler):
    """Dragonfly only logs the failure of an action or a callback, and goes on."""

    def __init__(self, fail: Callable[[BaseException | str], None]) -> None:
        super().__init__(logging.ERROR)
        self._fail = fail

    def emit(self, record: logging.LogRecord) -> None:
        if record.name.startswith(("action", "engine", "grammar", "rule", "compound")):
            self._fail(sys.exc_info()[1] or record.getMessage())


def _refuse(action: Any, data: Any = None) -> None:
    raise Abandon(f"{type(action).__name__} controls the desktop")
