"""Keeps a valid JSON, YAML or TOML file valid, whichever command edits it."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from sayso_translators.commands.step import Step
from sayso_translators.core.document import Document, Edit, Span, changed_stretch
from sayso_translators.formats.habits import format_of
from sayso_translators.formats.parts import outline, text_of
from sayso_translators.formats.values import unquoted

REACH = 300

_CODE = re.compile(r"""(?m)^[ \t]*((?:"(?:[^"\\\n]|\\.)*"|[^"/#\s]|[ \t]+(?=[^/#\s]))+)""")
_ALIAS = re.compile(r"(?<![^\s\[,])([*&])([\w-]+)")


def kept_valid(before: Document, step: Step) -> Step:
    """The step, with its commas mended if that is all that it needs; or else a refusal."""
    after = step.situation.document
    if step.failure or not after or after.text == before.text or not format_of(before.language).is_strict:
        return step
    if not _breaks(before, after):
        return step
    if not _breaks(before, mended := _with_commas_mended(before, after)):
        return step.showing(mended)
    return replace(
        step, failure=f"That would make the file invalid {before.language.id.upper()}, so nothing was changed."
    )


def _breaks(before: Document, after: Document) -> bool:
    """A file that was broken already cannot be judged."""
    start, end, text = changed_stretch(before.text, after.text)
    if before.language.compiles and before.derived(_compiles):
        is_broken = not _compiles(after)
    else:
        is_broken = _has_fault(after) and not _has_fault(before)
    return is_broken or _repeats(after, Span(start, start + len(text))) > _repeats(before, Span(start, end))


def _compiles(document: Document) -> bool:
    return bool(document.language.compiles and document.language.compiles(document.text))


def _has_fault(document: Document) -> bool:
    """In YAML, an alias needs its anchor before it."""
    marks = _ALIAS.findall(document.text) if document.language.indented_blocks and "*" in document.text else []
    is_dangling = any(mark == "*" and ("&", name) not in marks[:index] for index, (mark, name) in enumerate(marks))
    return is_dangling or bool(document.tree and document.tree.root_node.has_error)


def _repeats(document: Document, span: Span) -> int:
    """How many keys near a span are their mapping's second of that name."""
    root = outline(document, [Span(max(span.start - 10 * REACH, 0), span.end + 10 * REACH)])
    entries = (part for part in root.inwards() if part.kind == "entry")
    keys = Counter((id(part.parent), unquoted(text_of(document, part.name))[0]) for part in entries)
    return keys.total() - len(keys)


def _with_commas_mended(before: Document, after: Document) -> Document:
    """Of the lines around the change, each that ends a value has a comma if another value follows."""
    start, _, text = changed_stretch(before.text, after.text)
    near = Span(
        after.line_at(max(start - REACH, 0)).start, after.line_at(min(start + len(text) + REACH, len(after.text))).end
    )
    rows = list(_CODE.finditer(after.text, *near)) if format_of(after.language).quotes_keys else []
    edits = []
    for row, following in pairwise(rows):
        is_last = following[1][0] in "]}"
        if is_last and row[1].endswith(","):
            edits.append(Edit(row.end() - 1, row.end(), ""))
        elif not is_last and row[1][-1] not in "[{,:":
            edits.append(Edit(row.end(), row.end(), ","))
    return after.edited(edits)
