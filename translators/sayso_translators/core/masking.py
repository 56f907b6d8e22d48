"""Finds strings and comments by their signs alone, so that broken syntax does no harm."""

import re

from sayso_translators.core.document import Document, changed_stretch
from sayso_translators.core.layout import Layout, layout_of
from sayso_translators.core.style import Style, style_of

IN_STRING, STRING_END, IN_COMMENT = "\0", '"', "\v"


def mask_of(document: Document) -> str:
    """The text with its comments turned into white space and its strings into filler, line breaks included."""
    return document.derived(_mask)


def masked(text: str, layout: Layout, style: Style) -> str:
    def filler(match: re.Match[str]) -> str:
        found = match[0]
        if found[0] not in "\"'`" and not match.lastgroup:
            return IN_COMMENT * len(found)
        closed = len(found) > 1 and found[-1] == found[0]
        return IN_STRING * (len(found) - closed) + STRING_END * closed

    mask = layout.text_pattern.sub(filler, text)
    return mask.replace("\r", "\n") if style.newline == "\r" else mask


def _mask(document: Document) -> str:
    layout, style = layout_of(document.language), style_of(document)
    earlier = document.earlier(_mask)
    patched = _patched(*earlier, document.text, layout, style) if earlier else None
    return masked(document.text, layout, style) if patched is None else patched


def _patched(old: str, mask: str, new: str, layout: Layout, style: Style) -> str | None:
    """An older text's mask with the changed lines done again. None if the change may reach beyond them."""
    edit = changed_stretch(old, new)
    start, end = mask.rfind("\n", 0, edit.start) + 1, mask.find("\n", edit.end)
    # A mask does not tell a lone carriage return from a line feed.
    if end < 0 or style.newline == "\r" or ("\r" in old and "\r" not in mask):
        return None
    lines = new[start : end + len(new) - len(old)]
    if any(sign in lines or sign in old[start:end] for sign in layout.spanning_signs):
        return None
    return mask[:start] + masked(lines, layout, style) + mask[end:]
