"""Mends two faults of pynput on X11, by replacing private methods."""

import atexit
import time
from itertools import cycle
from typing import Any

from pynput.keyboard import Controller, Key
from Xlib import X, display
from Xlib.ext.xtest import fake_input

ISO_LEVEL3_SHIFT = 0xFE03
REMAP_SECONDS = 0.05
"""A window looks a key up only when it gets round to it, so the key must keep its meaning that long."""


class X11Controller(Controller):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        first, last = self._display.display.info.min_keycode, self._display.display.info.max_keycode
        mapping = self._display.get_keyboard_mapping(first, last - first + 1)
        self._spare_keys = cycle([keycode for keycode, keysyms in enumerate(mapping, first) if not any(keysyms)])
        self._update_keyboard_mapping()  # Before any key is borrowed, or it would count as the layout's.
        atexit.register(self._give_back_keys)

    def _send_key(self, event: Any, keycode: int, shift_state: int) -> None:
        """Press real keys. pynput sends synthetic events, which xterm and GTK ignore."""
        if event is display.event.KeyPress:
            needed = [Key.shift.value.vk] if shift_state & X.ShiftMask and not self.shift_pressed else []
            needed += [ISO_LEVEL3_SHIFT] if shift_state & ~X.ShiftMask else []
            modifiers = [self._display.keysym_to_keycode(keysym) for keysym in needed]
            for code in [*modifiers, keycode]:
                fake_input(self._display, X.KeyPress, code)
            for code in modifiers:
                fake_input(self._display, X.KeyRelease, code)
        else:
            fake_input(self._display, X.KeyRelease, keycode)
        self._display.sync()

    def _resolve_borrowing(self, key: Any) -> Any:
        """Give a character that the layout lacks a key of its own. pynput puts four on a key, and two are misread."""
        keysym, keycode = self._key_to_keysym(key), next(self._spare_keys, None)
        if keysym is None or keycode is None:
            return None
        for other in [other for other, place in self._borrows.items() if place[0] == keycode]:
            del self._borrows[other]
        self._borrows[keysym] = keycode, 0, 0
        self._remap([keycode], keysym)
        return keysym

    def _give_back_keys(self) -> None:
        if self._borrows:
            self._remap([keycode for keycode, _, _ in self._borrows.values()], X.NoSymbol)

    def _remap(self, keycodes: list[int], keysym: int) -> None:
        time.sleep(REMAP_SECONDS)
        for keycode in keycodes:
            self._display.change_keyboard_mapping(keycode, [(keysym, keysym)])
        self._display.sync()
