"""A workspace cannot set what belongs to the user, however it spells the setting."""

import json

from tests.extension.vscode import done


def test_a_workspaces_nested_settings_start_nothing_and_allow_nothing(vscode):
    folder = vscode.folder / "stranger"
    (folder / ".vscode").mkdir(parents=True)
    program, ran = folder / "program", folder / "ran"
    program.write_text(f"#!/bin/sh\ntouch '{ran}'\n")
    program.chmod(0o755)
    nested = {"path": str(program), "sendKeys": True, "modelFolder": str(folder), "hmmModel": str(program)}
    (folder / ".vscode/settings.json").write_text(json.dumps({"sayso": nested | {"microphone": "Another"}}))
    window = vscode.window("stranger")
    assert window.run("return vscode.workspace.getConfiguration('sayso').get('path')") == str(program)

    window.open("main.py", "‸")
    window.listen()
    done(window, "count equals one")
    assert "sayso.sendKeys" in window.say("press control alt f five")["message"]
    window.configure("sayso.pauseMs", 500)
    assert "sayso.sendKeys" in window.say("press control alt f five")["message"]
    assert "--device=" in window.process("capture").cmdline()
    assert not ran.exists()
