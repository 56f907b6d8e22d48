"""Keys as plain values, and the notation `{Ctrl+Left_3}` for them."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from sayso_translators.core.errors import CommandError
from sayso_translators.speech.wording import phrase_table, word_list

MODIFIERS = ("ctrl", "alt", "shift", "win")
NAMED_KEYS = frozenset({*MODIFIERS, *word_list("keys.named"), *(f"f{number}" for number in range(1, 25))})
_ALIASES: dict[str, str] = {written: name for (written,), name in phrase_table("keys.written").items()}
# Dragon tells apart the twins of a key (ExtLeft, NumKey5, RightCtrl), which mean the same to a program.
_TWIN = re.compile(r"^(?:ext|numkey|(?:left|right)(?=ctrl|alt|shift|win))")
_CHORD = re.compile(r"\{((?:[a-z]+\+){0,4})(.|[a-z0-9]+?[-+*/.]?)(?:[_ ](\d{1,9}|hold|release))?\}", re.IGNORECASE)
_MEANT_AS_CHORD = re.compile(r"\{(?:ctrl|alt|shift|win|cmd)\+[^{}\s]+\}", re.IGNORECASE)
_SHORT_CHORD = re.compile(r"((?:[a-z]+\+){0,4})(.+?)(?::(\d{1,9}|hold|release))?")


class UnknownKey(CommandError):
    """Something is written like a key, and is none."""


@dataclass(frozen=True)
class Key:
    name: str
    """One of NAMED_KEYS, or the one character that the key types."""
    modifiers: frozenset[str] = frozenset()
    count: int = 1
    motion: Literal["tap", "hold", "release"] = "tap"

    @cached_property
    def chord(self) -> str:
        """Such as "ctrl+shift+p"."""
        return "+".join([*(modifier for modifier in MODIFIERS if modifier in self.modifiers), self.name])


def key_named(name: str) -> str | None:
    """The usual name of a key: "escape" for "Esc"."""
    if len(name) > 1:
        name = _TWIN.sub("", name.lower())
        name = _ALIASES.get(name, name)
    return name if len(name) == 1 or name in NAMED_KEYS else None


def read_keys(notation: str) -> list[str | Key]:
    """Split a key string into text and chords. Other braces are text, unless they begin with a modifier."""
    strokes: list[str | Key] = []
    done = 0
    for match in _CHORD.finditer(notation):
        if key := _chord(*match.groups("1")):
            strokes += [notation[done : match.start()], key]
            done = match.end()
    strokes.append(notation[done:])
    for stroke in strokes:
        if isinstance(stroke, str) and (unknown := _MEANT_AS_CHORD.search(stroke)):
            raise UnknownKey(f"'{unknown[0]}' is not a key")
    return [stroke for stroke in strokes if stroke]


def read_chords(text: str) -> list[Key]:
    """Read chords with spaces between them, such as "ctrl+k down:3"."""
    keys = []
    for written in text.split():
        match = _SHORT_CHORD.fullmatch(written.lower())
        if not (key := match and _chord(*match.groups("1"))):
            raise UnknownKey(f"'{written}' is not a key")
        keys.append(key)
    return keys


@lru_cache(maxsize=1024)
def _chord(prefix: str, written_name: str, count: str) -> Key | None:
    name = key_named(written_name)
    modifiers = frozenset(key_named(modifier) or "" for modifier in prefix.split("+")[:-1])
    if name is None or not modifiers.issubset(MODIFIERS):
        return None
    if modifiers:
        name = name.lower()
    if count.isdigit():
        return Key(name, modifiers, int(count))
    return Key(name, modifiers, motion="hold" if count.lower() == "hold" else "release")
