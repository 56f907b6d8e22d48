"""The profile's folder. Each file in it is replaced whole, so a crash leaves the old one or the new one."""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_config_path

from sayso_server.settings import Settings, settings_from

T = TypeVar("T")

VERSION = 1


@dataclass(frozen=True)
class Voice:
    """What calibration found."""

    pause_ms: int = Settings.pause_ms
    most_gain_db: int = Settings.most_gain_db
    recognizer: str = "standard"
    """"standard", "adapted" or "hmm"."""


class Profile:
    def __init__(self) -> None:
        self.folder = Path(os.environ.get("SAYSO_PROFILE") or user_config_path("sayso", appauthor=False) / "profile")
        self.adapter_file, self.hmm_file = self.folder / "adapter.npz", self.folder / "hmm.npz"
        self.voice_file, self.vocabulary_file = self.folder / "voice.json", self.folder / "vocabulary.json"
        self.lock_file = self.folder / "vocabulary.lock"

    def voice(self) -> Voice:
        return read_json(self.voice_file, _voice) if self.voice_file.exists() else Voice()

    def save_voice(self, voice: Voice) -> None:
        write_json(self.voice_file, asdict(voice))

    def applied(self, settings: Settings) -> Settings:
        """Calibration stands in for the defaults. A setting that the user changed stays as it is."""
        with suppress(OSError, ValueError):  # Loading the recogniser reads the same file, and reports its faults.
            voice = self.voice()
            if settings.pause_ms == Settings.pause_ms:
                settings = replace(settings, pause_ms=voice.pause_ms)
            if settings.most_gain_db == Settings.most_gain_db:
                settings = replace(settings, most_gain_db=voice.most_gain_db)
        return settings

    def stamp(self) -> tuple[Path, int]:
        """Changes with each calibration."""
        return self.folder, self.voice_file.stat().st_mtime_ns if self.voice_file.exists() else 0

    def delete(self) -> bool:
        """Whether there was anything to delete."""
        # The voice goes first, because it points to the others. Files that are not Sayso's own are left alone.
        own = self.voice_file, self.adapter_file, self.hmm_file, self.vocabulary_file, self.lock_file
        found = [path for file in own for path in (file, *self.folder.glob(f".{file.name}.*")) if path.exists()]
        for path in found:
            path.unlink()
        with suppress(OSError):
            self.folder.rmdir()
        return bool(found)


def _voice(content: dict[str, Any]) -> Voice:
    voice = Voice(content["pause_ms"], content["most_gain_db"], content["recognizer"])
    _, complaints = settings_from({"pauseMs": voice.pause_ms, "mostGainDb": voice.most_gain_db})
    if None in (voice.pause_ms, voice.most_gain_db):
        raise ValueError("pause_ms and most_gain_db must be numbers")
    if voice.recognizer not in ("standard", "adapted", "hmm"):
        raise ValueError("recognizer must be standard, adapted or hmm")
    if complaints:
        raise ValueError(" ".join(complaints))
    return voice


def read_json(path: Path, build: Callable[[dict[str, Any]], T]) -> T:
    try:
        content = json.loads(path.read_bytes())
        if not isinstance(content["version"], int | float):
            raise ValueError("version must be a number, without quotes")
        if content["version"] <= VERSION:
            return build(content)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise ValueError(f"{path} is damaged ({cause}). Mend it, or delete it to start afresh.") from error
    raise ValueError(f"{path} has format version {content['version']}, which needs a newer Sayso.")


def write_json(path: Path, content: Mapping[str, Any]) -> None:
    from sayso_recognizer.atomic import write_atomically  # Typed use otherwise never loads the recogniser.

    write_atomically(path, json.dumps({"version": VERSION, **content}, ensure_ascii=False, indent=2).encode() + b"\n")
