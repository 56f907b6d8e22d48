"""Keeps a valid JSON, YAML or TOML file valid, and an element's tags alike, whichever command edits them."""

import re
from dataclasses import replace
from itertools import islice, pairwise

from sayso_translators.commands.step import Step
from sayso_translators.core.document import Document, Edit, Span, changed_stretch
from sayso_translators.formats import arranging
from sayso_translators.formats.habits import format_of
from sayso_translators.formats.parts import Part, holds, outline, text_of
from sayso_translators.formats.values import bare_text
from sayso_translators.scoring.weights import weight
from sayso_translators.structure import things
from sayso_translators.structure.lines import full_lines

REACH = 300
MOST_NAMESAKES = 20
LONGEST_EXCERPT = 20_000

_CODE = re.compile(r"""(?m)^[ \t]*((?:"(?:[^"\\\n]|\\.)*"|[^"/#\s]|[ \t]+(?=[^/#\s]))+)""")
_KEY = re.compile(r"[^:=,\n]*[:=]")
_NO_KEY = re.compile(r"(?m)^[ \t-]*:(?:\s|$)")
_ALIAS = re.compile(r"(?<![^\s\[,])([*&])([\w-]+)")
_UNCHECKED = (
    "Sayso cannot check YAML of more than 32,767 lines or 240 columns of indentation, so nothing was changed. "
    'Only "type", "backspace" and "press" edit such a file.'
)


def kept_valid(before: Document, step: Step) -> Step:
    """The step, with its commas mended if that is all that it needs; or else a refusal."""
    if not (after := _strictly_edited(before, step)):
        return step
    if not (before.language.compiles or (before.tree and after.tree)):
        return replace(step, failure=_UNCHECKED)
    if line := _fault_at_change(before, after):
        failure = f"The file has a syntax error from line {line} on. Mend that first."
        return replace(step, failure=failure).costing(weight("files.syntax_error"))
    if not _breaks(before, after):
        return step
    if not _breaks(before, mended := _with_commas_mended(before, after)):
        return step.showing(mended)
    return replace(
        step, failure=f"That would make the file invalid {before.language.id.upper()}, so nothing was changed."
    )


def _strictly_edited(before: Document, step: Step) -> Document | None:
    """The step's document, if it edits a kind of file that must stay valid."""
    after = step.situation.document
    is_edit = after and not step.failure and after.text != before.text
    return after if is_edit and format_of(before.language).is_strict else None


def _fault_at_change(before: Document, after: Document) -> int:
    """The line on which a fault begins that hides the parts to be changed. The cursor's line may always be mended."""
    if not (before.tree and before.tree.root_node.has_error):
        return 0
    start, end, _ = changed_stretch(before.text, after.text)
    here = before.line_at(before.cursor)
    faults = [] if start <= here.end and here.start <= end else things(before, "error", Span(start, end))
    return before.line_number(faults[0].start) + 1 if faults else 0


def with_comments_kept(before: Document, step: Step) -> Step:
    """A refusal, if the step would take a comment along with a part."""
    if not (after := _strictly_edited(before, step)):
        return step
    start, end, _ = changed_stretch(before.text, after.text)
    comments = [text_of(before, comment.span) for comment in things(before, "comment", Span(start, end))]
    if all(after.text.count(comment) >= before.text.count(comment) for comment in comments):
        return step
    return replace(step, failure='That would remove a comment. Say "delete line" if it should go too.')


def _breaks(before: Document, after: Document) -> bool:
    """A kind of fault that the file had already cannot be judged."""
    before, after = _excerpts(before, after)
    start, end, text = changed_stretch(before.text, after.text)
    if before.language.compiles and before.derived(_compiles):
        is_broken = not _compiles(after)
    else:
        is_broken = any(is_now and not was for is_now, was in zip(_faults(after), before.derived(_faults), strict=True))
    old, new = Span(start, end), Span(start, start + len(text))
    if is_broken or not text or _keys(after, new) == _keys(before, old):
        return is_broken
    return (repeats := _repeats(after, new)) > 0 and repeats > _repeats(before, old)


def _excerpts(before: Document, after: Document) -> tuple[Document, Document]:
    """In JSON, the brackets around a change can be judged by themselves, which is quicker in a long file."""
    start, end, _ = changed_stretch(before.text, after.text)
    tree = before.tree if format_of(before.language).quotes_keys else None
    node = tree.root_node.descendant_for_byte_range(max(start - 1, 0), end + 1) if tree else None
    while node and not (node.start_byte < start and before.text[node.start_byte] in "[{" and end < node.end_byte - 1):
        node = node.parent
    if not node or node.end_byte - node.start_byte > LONGEST_EXCERPT:
        return before, after
    growth = len(after.text) - len(before.text)
    old, new = before.source(node), after.text[node.start_byte : node.end_byte + growth]
    return Document(old, before.language), Document(new, before.language)


def _keys(document: Document, span: Span) -> list[str]:
    """Roughly, those on a span's lines, with their indentation."""
    return _KEY.findall(text_of(document, full_lines(document, span)))


def _compiles(document: Document) -> bool:
    return bool(document.language.compiles and document.language.compiles(document.text))


def _faults(document: Document) -> tuple[bool, ...]:
    """In YAML, an alias needs its anchor before it, and most readers want a key before each colon."""
    marks = _ALIAS.findall(document.text) if document.language.indented_blocks and "*" in document.text else []
    is_dangling = any(mark == "*" and ("&", name) not in marks[:index] for index, (mark, name) in enumerate(marks))
    lacks_key = document.language.indented_blocks and bool(_NO_KEY.search(document.text))
    return is_dangling, lacks_key, bool(document.tree and document.tree.root_node.has_error)


def _repeats(document: Document, span: Span) -> int:
    """How many keys in a span have a namesake in their mapping."""
    span = Span(max(span.start - 1, 0), min(span.end, span.start + REACH) + 1)
    touched = (part for part in outline(document, [span]).inwards() if part.kind == "entry" and part.name)
    return sum(_has_namesake(document, part) for part in touched if part.name and span.start <= part.name.end)


def _has_namesake(document: Document, entry: Part) -> bool:
    """The text is searched first, since a mapping may have thousands of entries."""
    assert entry.name and entry.parent
    key, column = bare_text(document, entry.name), arranging.column(document, entry)
    if document.text.count(key, *entry.parent.span) < 2:
        return False
    lead = rf"(?m)^[ \t-]{{{column}}}" if arranging.stands_alone(document, entry) else ""
    found = re.compile(rf"""{lead}["']?{re.escape(key)}["']?\s*[:=]""").finditer(
        document.text, *_lines_of(document, entry.parent)
    )
    places = [Span(*match.span()) for match in islice(found, MOST_NAMESAKES)]
    root = outline(document, [entry.name, *places]) if places[1:] else None
    again = root.innermost(entry.name) if root else entry
    return sum(bare_text(document, part.name) == key for part in again.siblings) > 1


def _lines_of(document: Document, part: Part) -> Span:
    return Span(document.line_at(part.span.start).start, part.span.end)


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


def with_both_tags(before: Document, after: Document) -> Document:
    """If the name in one of an element's tags has changed, the other follows."""
    start, end, text = changed_stretch(before.text, after.text)
    tag = outline(before, [Span(max(start - 1, 0), end + 1)]).innermost(Span(start, end))
    if not (tag.name and tag.closing_name):
        return after
    growth = len(text) - (end - start)
    for changed, other, shift in ((tag.name, tag.closing_name, growth), (tag.closing_name, tag.name, 0)):
        name = after.text[changed.start : changed.end + growth]
        if holds(changed, Span(start, end)) and re.fullmatch(r"[\w.:-]+", name):
            return after.edited([Edit(other.start + shift, other.end + shift, name)])
    return after
