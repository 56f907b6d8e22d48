"""Pairs brackets. The code must be masked first, so that those in strings and comments do not count."""

import re

CLOSERS = {"(": ")", "[": "]", "{": "}"}

_ANY = re.compile(r"[()\[\]{}]")
_OF_ONE_KIND = {opener: re.compile(f"[{re.escape(opener + closer)}]") for opener, closer in CLOSERS.items()}
_NESTED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[\w\s,.?_]*>")


def closer_after(mask: str, opener: int) -> int | None:
    return _first_unpaired(_OF_ONE_KIND[mask[opener]], mask, opener + 1, "([{")


def opener_before(mask: str, offset: int, kind: str = "", start: int = 0) -> int | None:
    """The innermost bracket that is open at an offset, of any kind or of the one that is given."""
    distance = _first_unpaired(_OF_ONE_KIND[kind] if kind else _ANY, mask[start:offset][::-1], 0, ")]}")
    return None if distance is None else offset - distance - 1


def missing_closers(mask: str) -> str:
    """What would close the brackets that some code leaves open."""
    opener = opener_before(mask, len(mask))
    closers = ""
    while opener is not None:
        closers, opener = closers + CLOSERS[mask[opener]], opener_before(mask, opener)
    return closers


def flattened(mask: str) -> str:
    """With filler in the place of whatever is bracketed, so that only the outermost commas and operators are left."""
    count = 1
    while count:
        mask, count = _NESTED.subn(lambda nested: "_" * len(nested[0]), mask)
    return mask


def _first_unpaired(brackets: re.Pattern[str], text: str, start: int, deepening: str) -> int | None:
    depth = 0
    for match in brackets.finditer(text, start):
        depth += 1 if match[0] in deepening else -1
        if depth < 0:
            return match.start()
    return None
