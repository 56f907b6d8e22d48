"""The server's settings. An editor sends them under `sayso`, with names in camel case."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

from sayso_translators.api.speech import styled

T = TypeVar("T")

JSON_TYPES = {bool: "boolean", int: "integer", str: "string"}


def setting(default: T, description: str, **schema: Any) -> T:
    """Declare a setting. `schema` may hold JSON Schema's `minimum`, `maximum` and `enum`."""
    metadata = {"type": JSON_TYPES[type(default)], "default": default, "description": description, **schema}
    return field(default=default, metadata=metadata)


@dataclass(frozen=True)
class Settings:
    pause_ms: int = setting(
        400, "Milliseconds of silence that end an utterance. Raise it if Sayso cuts you off.", minimum=200, maximum=3000
    )
    alternatives: int = setting(
        5, "How many readings of an utterance are numbered, counting the one carried out.", minimum=1, maximum=9
    )
    labels: bool = setting(False, 'Whether every token on screen always has a number, as after "show labels".')
    model_folder: str = setting(
        "", "A folder that holds the speech model. If empty, the model is downloaded once into your cache folder."
    )
    recognizer: str = setting(
        "personal",
        "What hears you: the best that calibration found (personal), the pretrained model (standard), "
        "or your HMM (hmm).",
        enum=["personal", "standard", "hmm"],
    )
    hmm_model: str = setting("", "A model from sayso hmm train. It is used unless the recogniser is standard.")
    most_gain_db: int = setting(
        40, "The most that quiet sound is amplified to detect speech, in decibels.", minimum=0, maximum=60
    )
    send_keys: bool = setting(
        False, "Whether Sayso may press real keys for controls that the editor gives it no other way to reach."
    )

    @property
    def model(self) -> tuple[str, ...]:
        """The settings that decide which speech model is loaded."""
        return self.model_folder, self.recognizer, self.hmm_model


def schemas() -> dict[str, dict[str, Any]]:
    """The JSON Schema of each setting, by the name that editors use."""
    return {editor_name(declared.name): dict(declared.metadata) for declared in fields(Settings)}


def settings_from(values: Mapping[str, Any]) -> tuple[Settings, list[str]]:
    """The settings, and a sentence for each wrong value, whose default then holds. Unknown names are the editor's."""
    settings, complaints = Settings(), []
    for declared in fields(Settings):
        name = editor_name(declared.name)
        value = values.get(name)
        if value is None:
            continue
        if wanted := _requirement_missed(value, declared.metadata):
            complaints.append(f"The setting sayso.{name} must be {wanted}, not {json.dumps(value)}.")
        else:
            settings = replace(settings, **{declared.name: value})
    return settings, complaints


def editor_name(name: str) -> str:
    return styled(tuple(name.split("_")), "camel")


def _requirement_missed(value: Any, schema: Mapping[str, Any]) -> str:
    if JSON_TYPES.get(type(value)) != schema["type"]:
        return f"of type {schema['type']}"
    if value not in schema.get("enum", [value]):
        return f"one of {', '.join(schema['enum'])}"
    if "minimum" in schema and not schema["minimum"] <= value <= schema["maximum"]:
        return f"between {schema['minimum']} and {schema['maximum']}"
    return ""
