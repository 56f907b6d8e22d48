"""What keys do to a document. They follow VS Code's defaults, but brackets and quotes do not close themselves."""

import re
from collections.abc import Callable

from sayso_translators.core.document import LINE_BREAK, Document, Edit, Span
from sayso_translators.core.style import style_of

PAGE_LINES = 30

_WORD_BEFORE = re.compile(r"(?:\w+|[^\w\s]+)?[ \t]*\Z")
_WORD_AFTER = re.compile(r"[ \t]*(?:\w+|[^\w\s]+)?")


class Typist:
    """A document under a run of keystrokes, with what a selection alone does not hold."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._style = style_of(document)
        self._anchor, self._cursor = document.selection
        self._column: int | None = None
        """The column that Up and Down aim for."""

    def write(self, text: str) -> None:
        """Type over the selection. Later lines are indented like the first."""
        start, end = self.document.selection
        indentation = self._indentation_before(start)
        first, *others = LINE_BREAK.split(text)
        if first.startswith("}") and indentation and self._line_before(start) == indentation:
            start, indentation = start - self._last_level(indentation), indentation[: -self._last_level(indentation)]
        later = [indentation + line if line or at == len(others) else "" for at, line in enumerate(others, 1)]
        self._replace(start, end, self._style.newline.join([first, *later]))

    def press(self, chord: str) -> None:
        unshifted = chord.replace("shift+", "")
        if chord in ("left", "right") and self._anchor != self._cursor:
            self._move(self.document.selection[chord == "right"])
        elif unshifted in _MOTIONS:
            self._move(_MOTIONS[unshifted](self), extend=chord != unshifted)
        else:
            _EDITS[chord](self)
        if unshifted not in ("up", "down", "pageup", "pagedown"):
            self._column = None

    def go_to_line(self, number: int) -> None:
        starts = self.document.line_starts
        self._move(starts[min(max(number, 1), len(starts)) - 1])
        self._column = None

    def selection_or_line(self) -> Span:
        """What Copy and Cut take."""
        start, end = self.document.selection
        return self.document.selection if start < end else self._whole_lines()

    def remove(self, span: Span) -> None:
        self._replace(*span, "")

    def paste(self, text: str) -> None:
        self._replace(*self.document.selection, self._style.newline.join(LINE_BREAK.split(text)))

    def _move(self, offset: int, extend: bool = False) -> None:
        self._anchor, self._cursor = self._anchor if extend else offset, offset
        self.document = self.document.selecting(*sorted((self._anchor, self._cursor)))

    def _select(self, span: Span) -> None:
        self._move(span.start)
        self._move(span.end, extend=True)

    def _replace(self, start: int, end: int, text: str) -> None:
        self.document = self.document.edited([Edit(start, end, text)], Span(start, start))
        self._move(start + len(text))
        self._column = None

    def _line_before(self, offset: int) -> str:
        return self.document.text[self.document.line_at(offset).start : offset]

    def _indentation_before(self, offset: int) -> str:
        return self.document.indentation_at(offset)[: len(self._line_before(offset))]

    def _last_level(self, indentation: str) -> int:
        """How many characters the last level of some indentation has."""
        return 1 if indentation.endswith("\t") else (len(indentation) - 1) % len(self._style.indent) + 1

    def _after(self, offset: int) -> int:
        text = self.document.text
        return min(offset + 1 + text.startswith("\r\n", offset), len(text))

    def _whole_lines(self) -> Span:
        start, end = self.document.selection
        last = self.document.line_at(end)
        ends_before_line = start < end == last.start
        return Span(self.document.line_at(start).start, end if ends_before_line else self._after(last.end))

    def _left(self) -> int:
        return max(self._cursor - 1 - self.document.text.endswith("\r\n", 0, self._cursor), 0)

    def _word_left(self) -> int:
        before = self._line_before(self._cursor)[-1000:]
        word = _WORD_BEFORE.search(before)
        return self._cursor - len(word[0]) if word and before else self._left()

    def _word_right(self) -> int:
        word = _WORD_AFTER.match(self.document.text, self._cursor)
        return word.end() if word and word[0] else self._after(self._cursor)

    def _home(self) -> int:
        start = self.document.line_at(self._cursor).start
        first_word = start + len(self.document.indentation_at(start))
        return start if self._cursor == first_word else first_word

    def _down(self, lines: int) -> int:
        if self._column is None:
            self._column = len(self._line_before(self._cursor))
        number = self.document.line_number(self._cursor) + lines
        if not 0 <= number < len(self.document.line_starts):
            return 0 if number < 0 else len(self.document.text)
        start, end = self.document.line_span(number)
        return min(start + self._column, end)

    def _delete_to(self, offset: int) -> None:
        start, end = sorted((self._cursor, offset if self._anchor == self._cursor else self._anchor))
        self._replace(start, end, "")

    def _backspace(self) -> None:
        before = self._line_before(self._cursor)
        self._delete_to(self._cursor - self._last_level(before) if before.isspace() else self._left())

    def _enter(self) -> None:
        start, end = self.document.selection
        before, line = self._line_before(start).rstrip(), self._style.newline + self._indentation_before(start)
        opens = before.endswith(("(", "[", "{")) or (self.document.language.indented_blocks and before.endswith(":"))
        inner = line + self._style.indent * opens
        closes = before[-1:] + self.document.text[end : end + 1] in ("()", "[]", "{}")
        self._replace(start, end, inner + line * closes)
        self._move(start + len(inner))

    def _line_below(self) -> None:
        self._move(self.document.line_at(self._cursor).end)
        self._enter()

    def _line_above(self) -> None:
        start, indentation = self.document.line_at(self._cursor).start, self.document.indentation_at(self._cursor)
        self._replace(start, start, indentation + self._style.newline)
        self._move(start + len(indentation))

    def _tab(self) -> None:
        start, end = self.document.selection
        if end > self.document.line_at(start).end:
            self._shift_lines(inwards=True)
        else:
            indent = self._style.indent
            self._replace(start, end, indent[len(self._line_before(start)) % len(indent) :])

    def _shift_lines(self, inwards: bool) -> None:
        first, last = self._whole_lines()
        edits = []
        for start in (start for start in self.document.line_starts if first <= start < max(last, first + 1)):
            if inwards:
                edits.append(Edit(start, start, self._style.indent))
            elif indentation := self.document.indentation_at(start):
                edits.append(Edit(start, start + self._last_level(indentation), ""))
        self.document = self.document.edited(edits)
        self._select(self.document.selection)


_MOTIONS: dict[str, Callable[[Typist], int]] = {
    "left": Typist._left,
    "right": lambda typist: typist._after(typist._cursor),
    "up": lambda typist: typist._down(-1),
    "down": lambda typist: typist._down(1),
    "pageup": lambda typist: typist._down(-PAGE_LINES),
    "pagedown": lambda typist: typist._down(PAGE_LINES),
    "home": Typist._home,
    "end": lambda typist: typist.document.line_at(typist._cursor).end,
    "ctrl+left": Typist._word_left,
    "ctrl+right": Typist._word_right,
    "ctrl+home": lambda typist: 0,
    "ctrl+end": lambda typist: len(typist.document.text),
}
_EDITS: dict[str, Callable[[Typist], None]] = {
    "backspace": Typist._backspace,
    "delete": lambda typist: typist._delete_to(typist._after(typist._cursor)),
    "ctrl+backspace": lambda typist: typist._delete_to(typist._word_left()),
    "ctrl+delete": lambda typist: typist._delete_to(typist._word_right()),
    "ctrl+shift+k": lambda typist: typist.remove(typist._whole_lines()),
    "enter": Typist._enter,
    "shift+enter": Typist._enter,
    "ctrl+enter": Typist._line_below,
    "ctrl+shift+enter": Typist._line_above,
    "tab": Typist._tab,
    "shift+tab": lambda typist: typist._shift_lines(inwards=False),
    "ctrl+[": lambda typist: typist._shift_lines(inwards=False),
    "ctrl+]": lambda typist: typist._shift_lines(inwards=True),
    "ctrl+a": lambda typist: typist._select(Span(0, len(typist.document.text))),
    "ctrl+l": lambda typist: typist._select(typist._whole_lines()),
    "escape": lambda typist: typist._move(typist._cursor),
}


def edits_text_or_moves(chord: str) -> bool:
    return chord in _EDITS or chord.replace("shift+", "") in _MOTIONS
