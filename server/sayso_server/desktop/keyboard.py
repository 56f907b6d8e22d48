"""Sends text and keys to the focused window, through pynput."""

import asyncio
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from sayso_server.dialogue import Transaction, perform
from sayso_server.editor import Refusal
from sayso_translators.api.documents import Action
from sayso_translators.api.speech import MODIFIERS, Key

_PYNPUT_NAMES = {
    "win": "cmd",
    "escape": "esc",
    "pageup": "page_up",
    "pagedown": "page_down",
    "printscreen": "print_screen",
    "capslock": "caps_lock",
    "numlock": "num_lock",
    "scrolllock": "scroll_lock",
    " ": "space",
}


@dataclass(frozen=True)
class SendKeys(Action):
    """Real keystrokes, which cannot be taken back. Make this action only where the user has allowed them."""

    strokes: tuple[str | Key, ...]


@perform.register
async def _send_keys(action: SendKeys, transaction: Transaction) -> None:
    await asyncio.to_thread(send, action.strokes)


def send(strokes: Sequence[str | Key]) -> None:
    """No key stays held afterwards."""
    keyboard = controller()
    keys = {stroke.name: _key(stroke.name) for stroke in strokes if isinstance(stroke, Key)}
    held = []
    try:
        for stroke in strokes:
            if isinstance(stroke, str):
                keyboard.type(stroke.replace("\r\n", "\n"))
            elif stroke.motion == "tap":
                with keyboard.pressed(*(_key(name) for name in MODIFIERS if name in stroke.modifiers)):
                    for _ in range(stroke.count):
                        keyboard.tap(keys[stroke.name])
            else:
                keyboard.touch(keys[stroke.name], stroke.motion == "hold")
                held.append(keys[stroke.name])
    except (keyboard.InvalidCharacterException, keyboard.InvalidKeyException) as error:
        raise Refusal(f"The keyboard cannot type {error.args[-1]}.") from error
    finally:
        for key in held:
            keyboard.release(key)


@cache
def controller() -> Any:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise Refusal("Keys cannot be sent without an X display, and DISPLAY is not set.")
    try:
        from pynput.keyboard import Controller  # The import itself connects to the display.
    except ModuleNotFoundError as error:
        raise Refusal('Keys cannot be sent without pynput. Install Sayso with its extra "desktop".') from error
    except ImportError as error:
        raise Refusal(f"Keys cannot be sent: {str(error).splitlines()[0]}") from error
    if sys.platform == "linux":
        from sayso_server.desktop.x11_keyboard import X11Controller

        return X11Controller()
    return Controller()


def _key(name: str) -> Any:
    from pynput.keyboard import Key as Special

    name = _PYNPUT_NAMES.get(name, name)
    if len(name) > 1 and name not in Special.__members__:
        raise Refusal(f"This keyboard has no key {name}.")
    return Special[name] if len(name) > 1 else name
