"""Loads one command module and answers Sayso in lines of JSON."""

import importlib.util
import inspect
import json
import os
import sys
import threading
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any


def main(path: Path) -> None:
    # Whatever the module prints or reads must stay out of the exchange.
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    inbox: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_read, args=[questions, inbox], daemon=True).start()

    # Dragonfly's FuncContext calls a function that Python 3.11 took away.
    vars(inspect).setdefault("getargspec", lambda function: inspect.getfullargspec(function)[:4])

    # Without a display, Dragonfly takes stand-ins for the desktop's keyboard, mouse and windows.
    display = os.environ.pop("DISPLAY", None)
    from .describing import describe
    from .engine import Engine

    if display:
        os.environ["DISPLAY"] = display
    engine = Engine(path)
    answer = engine.attempt(lambda: _import(path))
    description: dict[str, Any] = {}
    while True:
        # Describing a large module takes too long to repeat after every utterance.
        if engine.has_changed and "error" in (outcome := engine.attempt(lambda: description.update(describe(engine)))):
            answer = outcome
        elif engine.has_changed:
            answer["description"] = description
        engine.has_changed = False
        print(json.dumps(answer), file=answers, flush=True)
        answer = engine.hear(**json.loads(inbox.get()))


def _read(questions: IO[str], inbox: SimpleQueue[str]) -> None:
    for line in questions:
        inbox.put(line)
    os._exit(0)  # Sayso has gone, perhaps while the module loops.


def _import(path: Path) -> None:
    sys.path.insert(0, str(path.parent))
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
