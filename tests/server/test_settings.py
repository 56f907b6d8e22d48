import json
from pathlib import Path

import pytest

from sayso_server.settings import Settings, schemas, settings_from

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", schemas())
def test_the_extension_and_the_manual_declare_each_setting_as_the_server_does(name):
    manifest = json.loads((ROOT / "vscode-extension/package.json").read_text())
    declared = manifest["contributes"]["configuration"]["properties"][f"sayso.{name}"]
    assert declared.items() >= schemas()[name].items()
    row = f"| `{name}` | `{json.dumps(declared['default'])}` | {declared['description']}"
    assert row in (ROOT / "docs/settings.md").read_text()


def test_a_wrong_value_is_named_and_the_others_hold():
    settings, complaints = settings_from({"pauseMs": True, "alternatives": 3, "microphone": "the editor's own"})
    assert settings == Settings(alternatives=3)
    assert complaints == ["The setting sayso.pauseMs must be of type integer, not true."]
