"""Chooses the acoustic model, and loads it once for each process."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sayso_recognizer.acoustic import AcousticModel
from sayso_recognizer.parakeet.model import Parakeet
from sayso_recognizer.parakeet.store import ensure_model
from sayso_server.hearing.transcriber import Transcriber
from sayso_server.settings import Settings

Report = Callable[[str], None]

_loaded: dict[str, Transcriber] = {}
_loading = threading.Lock()


def transcriber_for(settings: Settings, report: Report | None) -> Transcriber:
    """Without `report`, a download shows a progress bar."""
    with _loading:
        if settings.model_folder not in _loaded:
            _loaded.clear()
            _loaded[settings.model_folder] = Transcriber(_acoustic_model(settings, report))
        return _loaded[settings.model_folder]


def forget() -> None:
    _loaded.clear()


def _acoustic_model(settings: Settings, report: Report | None) -> AcousticModel:
    folder = Path(settings.model_folder) if settings.model_folder else None
    return Parakeet(ensure_model(folder, partial(_in_percent, report, set()) if report else None))


def _in_percent(report: Report, told: set[str], label: str, done: int, total: int) -> None:
    if (text := f"{label}: {100 * done // total}%") not in told:
        told.add(text)
        report(text)
