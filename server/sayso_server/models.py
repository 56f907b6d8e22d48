"""Chooses the acoustic model, and loads it once for each process."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sayso_recognizer.acoustic import AcousticModel
from sayso_recognizer.parakeet.model import Parakeet
from sayso_recognizer.parakeet.store import ensure_model
from sayso_server.profile import Profile
from sayso_server.profile.choice import acoustic_model
from sayso_server.settings import Settings

Report = Callable[[str], None]

_loaded: dict[object, AcousticModel] = {}
_loading = threading.Lock()


def model_for(settings: Settings, report: Report | None) -> AcousticModel:
    """Without `report`, a download shows a progress bar."""
    profile = Profile()
    key = settings.model, profile.stamp()
    with _loading:
        if key not in _loaded:
            _loaded.clear()
            _loaded[key] = acoustic_model(settings, profile, partial(_standard, settings, report))
        return _loaded[key]


def forget() -> None:
    _loaded.clear()


def _standard(settings: Settings, report: Report | None) -> Parakeet:
    folder = Path(settings.model_folder) if settings.model_folder else None
    return Parakeet(ensure_model(folder, partial(_in_percent, report, set()) if report else None))


def _in_percent(report: Report, told: set[str], label: str, done: int, total: int) -> None:
    if (text := f"{label}: {100 * done // total}%") not in told:
        told.add(text)
        report(text)
