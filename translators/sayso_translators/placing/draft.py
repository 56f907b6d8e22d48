"""Text on its way to becoming a document. It is read by lines and brackets, so broken syntax does no harm."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from sayso_translators.core.document import Document, Edit, Span, shifted
from sayso_translators.core.language import Language
from sayso_translators.core.layout import Layout, layout_of
from sayso_translators.core.masking import mask_of, masked
from sayso_translators.core.style import Style, style_of

_MARGIN = re.compile(r"[ \t]*")
_CODE = re.compile(r"\S")


class Draft(NamedTuple):
    text: str
    mask: str
    """The text with its strings and comments blanked out."""
    cursor: int
    language: Language
    style: Style

    @classmethod
    def of(cls, document: Document) -> Draft:
        return cls(document.text, mask_of(document), document.cursor, document.language, style_of(document))

    @property
    def layout(self) -> Layout:
        return layout_of(self.language)

    def at(self, cursor: int) -> Draft:
        return self._replace(cursor=cursor)

    def replaced(self, start: int, end: int, text: str) -> Draft:
        """The cursor stays with the text around it. The stretch must not begin inside a string or comment."""
        cursor = shifted(self.cursor, [Edit(start, end, text)])
        mask = self.mask[:start] + masked(text, self.layout, self.style) + self.mask[end:]
        return Draft(self.text[:start] + text + self.text[end:], mask, cursor, self.language, self.style)

    def written(self, start: int, end: int, text: str) -> Draft:
        """The cursor ends after the new text."""
        return self.replaced(start, end, text).at(start + len(text))

    def line(self, offset: int) -> Span:
        """Without its line break. A string or comment of several lines is part of one."""
        start, end = self.mask.rfind("\n", 0, offset) + 1, self.mask.find("\n", offset)
        if end < 0:
            return Span(start, len(self.mask))
        return Span(start, end - (end > start and self.mask[end - 1] == "\r"))

    def code(self, offset: int) -> str:
        """The masked code of a line."""
        return self.mask[slice(*self.line(offset))].strip()

    def margin(self, offset: int) -> str:
        match = _MARGIN.match(self.text, self.line(offset).start)
        return match[0] if match else ""

    def is_blank(self, offset: int) -> bool:
        return not self.text[slice(*self.line(offset))].strip()

    def code_before(self, offset: int) -> int:
        """Where the last code before an offset ends; 0 if there is none."""
        while offset and not (code := self.mask[(start := max(offset - 200, 0)) : offset].rstrip()):
            offset = start
        return offset and start + len(code)

    def code_after(self, offset: int) -> int:
        """Where the next code begins; the end of the text if there is none."""
        match = _CODE.search(self.mask, offset)
        return match.start() if match else len(self.mask)

    def char_before(self, offset: int) -> str:
        end = self.code_before(offset)
        return self.mask[end - 1] if end else ""

    def char_after(self, offset: int) -> str:
        start = self.code_after(offset)
        return self.mask[start : start + 1]

    def lines_above(self, offset: int) -> Iterator[int]:
        """The end of the code on each earlier line that has some, nearest first."""
        while offset := self.code_before(self.line(offset).start):
            yield offset

    def line_below(self, offset: int, margin: str) -> Draft:
        """With the cursor on a new line."""
        end = self.line(offset).end
        return self.written(end, end, self.style.newline + margin)

    def line_above(self, offset: int, margin: str) -> Draft:
        start = self.line(offset).start
        return self.replaced(start, start, margin + self.style.newline).at(start + len(margin))

    def without_line(self, offset: int) -> Draft:
        """A cursor on the line goes to the end of the one above."""
        start, end = self.line(offset)
        if not start:
            return self.replaced(0, end + len(self.style.newline), "")
        return self.replaced(self.line(start - 1).end, end, "")

    def document(self, original: Document) -> Document:
        return original.with_text(self.text, Span(self.cursor, self.cursor))
