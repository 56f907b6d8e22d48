"""Shells differ in how they quote. Sayso writes for a POSIX shell, and this module rewrites that for the others."""

import re
import shlex
from collections.abc import Callable, Sequence

_QUOTED = re.compile(r"""(?:'[^']*'|\\'|"'")+""")
_WORD = re.compile(rf"(?:{_QUOTED.pattern}|\S)+")
_PLAIN = re.compile(r"[\w./:-][\w./:=-]*")
_SPLIT_BY_POWERSHELL = re.compile(r"-[^-].*[.:].*")
"""PowerShell passes `-Dsurefire.x=y` on as two words."""


def _for_posix(text: str) -> str:
    return "'" + text.replace("'", "'\\''") + "'"


def _for_fish(text: str) -> str:
    return "'" + re.sub(r"['\\]", r"\\\g<0>", text) + "'"


def _for_powershell(text: str) -> str:
    """It takes typographic quotes for plain ones."""
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"


def _for_cmd(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


QUOTERS: dict[str, Callable[[str], str]] = {
    "posix": _for_posix,
    "fish": _for_fish,
    "pwsh": _for_powershell,
    "cmd": _for_cmd,
}


def typed_in_each_shell(text: str) -> dict[str, str]:
    """Dictated text. Its signs keep their meaning, and only what is quoted is written again."""
    return {shell: _requoted(text, shell) for shell in QUOTERS}


def command_in_each_shell(command: Sequence[str]) -> dict[str, str]:
    """A line that runs a program with exactly these arguments."""
    return {shell: _line(command, shell) for shell in QUOTERS}


def _requoted(text: str, shell: str) -> str:
    def word(found: re.Match[str]) -> str:
        if shell == "pwsh" and _PLAIN.fullmatch(found[0]) and _SPLIT_BY_POWERSHELL.fullmatch(found[0]):
            return _for_powershell(found[0])
        return _QUOTED.sub(lambda quoted: QUOTERS[shell](shlex.split(quoted[0])[0]), found[0])

    return _WORD.sub(word, text)


def _line(command: Sequence[str], shell: str) -> str:
    program, *arguments = command
    if shell == "cmd":
        program = program.replace("/", "\\")
    words = [
        word if _PLAIN.fullmatch(word) and not _SPLIT_BY_POWERSHELL.fullmatch(word) else QUOTERS[shell](word)
        for word in (program, *arguments)
    ]
    # PowerShell takes a quoted program for a string.
    return "& " * (shell == "pwsh" and words[0] != program) + " ".join(words)
