"""The editor action behind each chord that does more than edit or move, as in VS Code on Windows and Linux."""

from dataclasses import replace

from sayso_translators.core.actions import Action, EditorCommand, Redo, Undo
from sayso_translators.speech.keys import Key, read_chords
from sayso_translators.user_commands.steps import NativeCommand

COPY, CUT, PASTE = ("ctrl+c", "ctrl+insert"), ("ctrl+x", "shift+delete"), ("ctrl+v", "shift+insert")

_IN_ANY_EDITOR = {
    "ctrl+s": "save",
    "ctrl+n": "new-file",
    "ctrl+w": "close-tab",
    "ctrl+f4": "close-tab",
    "ctrl+shift+t": "reopen-tab",
    "ctrl+tab": "next-tab",
    "ctrl+pagedown": "next-tab",
    "ctrl+shift+tab": "previous-tab",
    "ctrl+pageup": "previous-tab",
    "ctrl+\\": "split",
    "ctrl+1": "focus-editor",
    "ctrl+up": "scroll-up",
    "ctrl+down": "scroll-down",
    "ctrl+shift+[": "fold",
    "ctrl+shift+]": "unfold",
    "f12": "definition",
    "shift+f12": "references",
    "ctrl+f12": "implementation",
    "alt+left": "back",
    "alt+right": "forward",
    "f8": "next-error",
    "shift+f8": "previous-error",
    "alt+shift+f": "format",
    "ctrl+shift+i": "format",
    "alt+shift+o": "organize-imports",
    "shift+f5": "debug-stop",
    "ctrl+shift+f5": "debug-restart",
    "f6": "debug-pause",
    "f10": "step-over",
    "f11": "step-into",
    "shift+f11": "step-out",
}
_IN_VS_CODE = {
    "ctrl+/": "editor.action.commentLine",
    "ctrl+d": "editor.action.addSelectionToNextFindMatch",
    "alt+up": "editor.action.moveLinesUpAction",
    "alt+down": "editor.action.moveLinesDownAction",
    "alt+shift+up": "editor.action.copyLinesUpAction",
    "alt+shift+down": "editor.action.copyLinesDownAction",
    "alt+shift+right": "editor.action.smartSelect.expand",
    "alt+shift+left": "editor.action.smartSelect.shrink",
    "ctrl+shift+\\": "editor.action.jumpToBracket",
    "f3": "editor.action.nextMatchFindAction",
    "shift+f3": "editor.action.previousMatchFindAction",
    "f9": "editor.debug.action.toggleBreakpoint",
    "ctrl+b": "workbench.action.toggleSidebarVisibility",
    "ctrl+j": "workbench.action.togglePanel",
    "ctrl+=": "workbench.action.zoomIn",
    "ctrl+-": "workbench.action.zoomOut",
}
_TAKING_THE_FOCUS = {
    "ctrl+f": "actions.find",
    "ctrl+h": "editor.action.startFindReplaceAction",
    "ctrl+g": "workbench.action.gotoLine",
    "ctrl+p": "workbench.action.quickOpen",
    "ctrl+shift+p": "workbench.action.showCommands",
    "f1": "workbench.action.showCommands",
    "ctrl+shift+o": "workbench.action.gotoSymbol",
    "ctrl+shift+f": "workbench.action.findInFiles",
    "ctrl+shift+e": "workbench.view.explorer",
    "ctrl+shift+g": "workbench.view.scm",
    "ctrl+shift+m": "workbench.actions.view.problems",
    "ctrl+`": "workbench.action.terminal.toggleTerminal",
    "ctrl+ ": "editor.action.triggerSuggest",
    "ctrl+.": "editor.action.quickFix",
    "f2": "editor.action.rename",
}

SHORTCUTS: dict[str, Action] = {
    "ctrl+z": Undo(),
    "ctrl+y": Redo(),
    "ctrl+shift+z": Redo(),
    "f5": EditorCommand("debug-start"),
    **{chord: EditorCommand(name) for chord, name in _IN_ANY_EDITOR.items()},
    **{chord: NativeCommand(name) for chord, name in (_IN_VS_CODE | _TAKING_THE_FOCUS).items()},
}
TAKES_THE_FOCUS = frozenset(_TAKING_THE_FOCUS)
"""Keys after one of these are meant for a box or a panel, and must not land in the file."""
WORK_ANYWHERE = frozenset(
    chord
    for chord, name in (_IN_ANY_EDITOR | _IN_VS_CODE | _TAKING_THE_FOCUS | {"f5": "debug-start"}).items()
    if name.startswith(("workbench.", "debug-", "step-", "save", "focus-")) or name.endswith("-tab")
)
"""These leave the file's text alone, and so may be pressed while another control has the focus."""

_ON_MACOS = {
    "win+left": "home",
    "win+right": "end",
    "win+up": "ctrl+home",
    "win+down": "ctrl+end",
    "shift+win+left": "shift+home",
    "shift+win+right": "shift+end",
    "shift+win+up": "ctrl+shift+home",
    "shift+win+down": "ctrl+shift+end",
    "win+g": "f3",
    "shift+win+g": "shift+f3",
    "alt+win+f": "ctrl+h",
    "alt+win+left": "ctrl+pageup",
    "alt+win+right": "ctrl+pagedown",
    "alt+win+[": "ctrl+shift+[",
    "alt+win+]": "ctrl+shift+]",
    "shift+win+[": "ctrl+pageup",
    "shift+win+]": "ctrl+pagedown",
}
_NOT_LIKE_CTRL = frozenset(("tab", " ", "`", "h", "backspace", "delete", "pageup", "pagedown"))
"""With Command, these belong to the system or mean something else."""


def from_macos(key: Key) -> Key:
    """The chord that does on Windows and Linux what this one, if it holds Command, does on macOS."""
    if key.chord in _ON_MACOS:
        return replace(read_chords(_ON_MACOS[key.chord])[0], count=key.count)
    if "win" not in key.modifiers or "ctrl" in key.modifiers or key.name in _NOT_LIKE_CTRL:
        return key
    return replace(key, modifiers=key.modifiers - {"win"} | {"ctrl"})
