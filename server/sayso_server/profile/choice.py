"""Picks the acoustic model that the settings and the profile call for."""

from collections.abc import Callable
from pathlib import Path

from sayso_recognizer.acoustic import AcousticModel
from sayso_recognizer.parakeet.adapter import load_adapter
from sayso_recognizer.parakeet.model import Parakeet
from sayso_server.profile.store import Profile
from sayso_server.settings import Settings
from sayso_translators.expecting import pronunciations


def acoustic_model(settings: Settings, profile: Profile, standard: Callable[[], Parakeet]) -> AcousticModel:
    """`standard` loads the pretrained model, which an HMM does without."""
    if settings.recognizer == "standard":
        return standard()
    if settings.hmm_model:
        return _hmm(Path(settings.hmm_model).expanduser())
    best = profile.voice().recognizer
    if "hmm" in (settings.recognizer, best):
        if not profile.hmm_file.exists():
            raise FileNotFoundError("There is no HMM of your voice. Name a model, or run sayso calibrate --method hmm.")
        return _hmm(profile.hmm_file)
    model = standard()
    if best == "adapted":
        model.adapter = load_adapter(profile.adapter_file)
    return model


def _hmm(path: Path) -> AcousticModel:
    # Imported here because SciPy would slow every other start.
    from sayso_recognizer.hmm.listener import FOR_DICTATION, Listener
    from sayso_recognizer.hmm.storage import load_model

    return Listener(load_model(path), FOR_DICTATION, pronunciations)
