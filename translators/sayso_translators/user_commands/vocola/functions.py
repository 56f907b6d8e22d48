"""The functions built into Vocola and Dragon, with the fewest and the most arguments that each takes."""

import sys

VOCOLA = {
    "Eval": (1, 1),
    "EvalTemplate": (1, sys.maxsize),
    "If": (2, 3),
    "Repeat": (2, 2),
    "Unimacro": (1, 1),
    "When": (2, 3),
}
_DRAGON_IN_AN_EDITOR = {
    "Beep": (0, 0),
    "GoToSleep": (0, 0),
    "HeardWord": (1, 8),
    "SendDragonKeys": (1, 1),
    "SendKeys": (1, 1),
    "SendSystemKeys": (1, 2),
    "Wait": (1, 1),
    "WakeUp": (0, 0),
}
DESKTOP = {
    "ActiveControlPick": (1, 1),
    "ActiveMenuPick": (1, 1),
    "AppBringUp": (1, 4),
    "AppSwapWith": (1, 1),
    "ButtonClick": (0, 2),
    "ClearDesktop": (0, 0),
    "ControlPick": (1, 1),
    "DdeExecute": (3, 4),
    "DdePoke": (4, 4),
    "DllCall": (3, 3),
    "DragToPoint": (0, 1),
    "HTMLHelp": (2, 3),
    "MenuCancel": (0, 0),
    "MenuPick": (1, 1),
    "MouseGrid": (0, 2),
    "MsgBoxConfirm": (3, 3),
    "PlaySound": (1, 1),
    "RememberPoint": (0, 0),
    "RunScriptFile": (1, 1),
    "SetMicrophone": (0, 1),
    "SetMousePosition": (2, 3),
    "SetNaturalText": (1, 1),
    "ShellExecute": (1, 4),
    "ShiftKey": (0, 2),
    "TTSPlayString": (0, 2),
    "Unimacro": (1, 1),
    "Usc": (1, 1),
    "WaitForWindow": (1, 3),
    "WinHelp": (2, 3),
}
BUILT_IN = VOCOLA | _DRAGON_IN_AN_EDITOR | DESKTOP
