"""The controls that can have the focus, by the names that editors report."""

PICKERS = frozenset(("palette", "files", "symbols", "workspace symbols", "picker"))
FILTERED = (PICKERS | {"search", "find"}) - {"picker"}
"""Those whose text the editor lets Sayso set."""
LISTED = PICKERS | {"search", "find", "list"}
TAKING_TEXT = PICKERS | {"terminal", "commit", "search", "find", "assistant"}

_NAMES = {
    **dict.fromkeys(PICKERS, "A picker"),
    **dict.fromkeys(("search", "find"), "A search box"),
    "terminal": "The terminal",
    "commit": "The commit message",
    "assistant": "The assistant's box",
    "list": "A list",
}


def not_in_editor(focus: str) -> str:
    advice = ', or "terminal …" to type there' if focus == "terminal" else ""
    return f'{_NAMES.get(focus, "Something other than the editor")} has the focus. Say "focus editor"{advice}.'
