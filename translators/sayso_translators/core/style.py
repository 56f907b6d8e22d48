"""A file's habits of layout, which new code follows."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from sayso_translators.core.document import LINE_BREAK, Document
from sayso_translators.core.layout import layout_of

SAMPLE = 6000
"""How many characters show a habit. Looking at more would slow every utterance down."""

_INDENTED = re.compile(r"^([ \t]*)(?:[^\s*]|(?<=[ \t])$)", re.MULTILINE)
_CONDITION = r"^[ \t]*if ?\(.*\)"


class Style(NamedTuple):
    indent: str = "    "
    newline: str = "\n"
    quote: str = '"'
    brace_on_own_line: bool = False
    clause_on_own_line: bool = False
    """Whether `else` starts a line instead of following the closing brace."""
    braceless_ifs: bool = False
    """Whether an `if` with one statement goes without braces."""
    terminated: bool = True
    """Whether statements end in the language's terminator, where that is optional."""


def style_of(document: Document) -> Style:
    return document.derived(_measure)


def _measure(document: Document) -> Style:
    line_break = LINE_BREAK.search(document.text)
    newline = line_break[0] if line_break else document.first_line_break
    # The middle of a long file is code, where its top is often a licence.
    start = document.line_at(max(0, (len(document.text) - SAMPLE) // 2)).start
    text = document.text[start : start + SAMPLE].replace(newline, "\n")
    quotes = Counter(
        string[0] for string in layout_of(document.language).strings_in(text) if string[:3] != string[0] * 3
    )
    style = Style(
        _indent(text) or _indent(document.text) or "    ",
        newline,
        max(document.language.string_quotes or '"', key=quotes.__getitem__),
    )
    if document.language.indented_blocks:
        return style

    def prefers(habit: str, other: str) -> bool:
        return len(re.findall(habit, text, re.MULTILINE)) > len(re.findall(other, text, re.MULTILINE))

    return style._replace(
        brace_on_own_line=prefers(r"\n[ \t]*\{ *$", r" \{ *$"),
        clause_on_own_line=prefers(r"\}\n[ \t]*(?:else|catch|finally)\b", r"\} ?(?:else|catch|finally)\b"),
        braceless_ifs=prefers(_CONDITION + r"[^{\n]*\n?[^{\n]*; *$", _CONDITION + r"\s*\{\n.*\n[ \t]*\} *$"),
        terminated=not prefers(r"^[ \t]*(?:const|let|var|return|import) .*[\w)\]\"']$", r"; *$"),
    )


def _indent(text: str) -> str:
    """The commonest step from one line to a deeper one."""
    margins = _INDENTED.findall(text)
    steps = Counter(deep[len(flat) :] for flat, deep in pairwise(margins) if deep != flat and deep.startswith(flat))
    step = max(steps, key=lambda step: (steps[step] * (step in ("\t", "  ", "   ", "    ")), -len(step)), default="")
    return "\t" if "\t" in step else step
