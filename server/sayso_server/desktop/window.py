"""The program and title of the window that has the focus. Only X11 tells them; elsewhere both are empty."""

import sys
from functools import cache
from typing import Any

from sayso_translators.api.user_commands import Place


def focused_window() -> Place:
    if sys.platform != "linux":
        return Place()
    from Xlib.error import XError

    display = _display()
    try:
        window = display.get_input_focus().focus
        # The focus may be in a nameless part of the window.
        while not isinstance(window, int):
            if names := window.get_wm_class():
                title = window.get_full_text_property(display.get_atom("_NET_WM_NAME")) or window.get_wm_name()
                return Place(names[0], title if isinstance(title, str) else "")
            window = window.query_tree().parent
    except XError:  # The window has just closed.
        pass
    return Place()


@cache
def _display() -> Any:
    import Xlib.threaded  # noqa: F401  It makes the connection safe for the recogniser's thread.
    from Xlib.display import Display

    return Display()
