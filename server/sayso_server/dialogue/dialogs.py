"""What speech may do while a modal dialog has the focus. No editor has a command that answers one."""

from sayso_server.editor import Refusal
from sayso_translators.api.documents import Action, EditorCommand, Show, Sleep, Wake
from sayso_translators.api.speech import Key
from sayso_translators.api.workbench import RealKeys

ESCAPE = RealKeys((Key("escape"),))
BESIDE_THE_DIALOG = ("stop-listening", "panel-up", "panel-down")


def in_dialog(action: Action, may_send_keys: bool) -> Action:
    """The action as it applies to the dialog. One that would reach the file behind it is refused."""
    command = action.name if isinstance(action, EditorCommand) else ""
    if isinstance(action, RealKeys | Show | Sleep | Wake) or command in BESIDE_THE_DIALOG:
        return action
    if not may_send_keys:
        raise Refusal("A dialog has the focus. Press Escape. With the setting sayso.sendKeys, Sayso can press it.")
    if command != "cancel":
        raise Refusal('A dialog has the focus. Say "cancel", or "press enter" for its first button.')
    return ESCAPE
