"""Verbs that change layout: spaces, blank lines, line breaks, quotes and imports."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import chain, pairwise

from sayso_translators.commands.guarding import structural
from sayso_translators.commands.step import VERBS, NotNow, Step, verb
from sayso_translators.commands.targets import resolve
from sayso_translators.commands.values import Command, Target
from sayso_translators.commands.verbs.refactoring import changed, focus_of
from sayso_translators.core.actions import EditorCommand
from sayso_translators.core.differences import edits_between
from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.refactoring import blocks, imports, joining, spacing, strings
from sayso_translators.refactoring.meaning import function_around
from sayso_translators.refactoring.rewriting import rewritten
from sayso_translators.refactoring.templates import dialect_of
from sayso_translators.structure import things
from sayso_translators.structure.bindings import within
from sayso_translators.structure.lines import (
    blank_lines_beside,
    full_lines,
    has_selection,
    is_on_blank_line,
    start_of_line_after,
)
from sayso_translators.structure.statements import extent_of, statements_at, whole_statements, with_comments
from sayso_translators.structure.validity import breaks_syntax

Mend = Callable[[Document, Span], list[Edit]]

MENDS: dict[str, tuple[Mend, ...]] = {
    "spaces": (spacing.respaced,),
    "indentation": (spacing.reindented,),
    "layout": (spacing.respaced, spacing.reindented, spacing.without_trailing_space),
    "tabs": (spacing.without_tabs,),
    "trailing_space": (spacing.without_trailing_space,),
    "semicolons": (spacing.with_semicolons,),
    "no_semicolons": (spacing.without_semicolons,),
    "doubled_semicolons": (spacing.without_doubled_semicolons,),
    "braces": (blocks.braced,),
    "raised_braces": (blocks.braces_raised,),
    "trailing_comma": (joining.with_trailing_comma,),
    "raised_clauses": (blocks.clauses_raised,),
    "unused_imports": (lambda document, _: imports.without_unused(document),),
    "dead_code": (spacing.without_dead_code,),
    "repeated_imports": (lambda document, _: imports.without_repeats(document),),
    "merged_imports": (lambda document, _: imports.merged(document),),
}
_FOR_THE_WHOLE_FILE = ("trailing_space", "tabs")
LONGEST_FORMATTED = 500
"""In lines."""
QUOTES = {"double": '"', "single": "'"}


@verb
@structural
def tidy(command: Command, step: Step) -> Step:
    if command.option == "layout" and command.target == Target("file"):
        return format_file(command, step)
    target = command.target or (Target("file") if command.option in _FOR_THE_WHOLE_FILE else None)
    return _mended(MENDS[command.option], _regions(replace(command, target=target), step), step)


@verb
def format_file(command: Command, step: Step) -> Step:
    """The editor's formatter does it. Sayso's own spacing is for an editor that has none."""
    document, edits = step.situation.document, []
    if document and document.tree and not document.language.is_text and len(document.line_starts) <= LONGEST_FORMATTED:
        after = _mended_in(MENDS["layout"], Span(0, len(document.text)), document)
        edits = (
            []
            if document.tree.root_node.has_error or breaks_syntax(document, after)
            else edits_between(document.text, after.text)
        )
    return step.doing(EditorCommand("format", edits=tuple(edits)))


@verb
@structural
def requote(command: Command, step: Step) -> Step:
    def mend(document: Document, region: Span) -> list[Edit]:
        return strings.requoted(document, region, QUOTES[command.option])

    regions = _regions(command, step)
    if command.target and not within(step.document, "string", regions[0]):
        raise NotNow  # "Double" may be a type.
    return _mended((mend,), regions, step)


@verb
@structural
def drop_braces(command: Command, step: Step) -> Step:
    return changed(step, blocks.unbraced(step.document, blocks.block_at(step.document, focus_of(command, step))))


@verb
def drop_blank_lines(command: Command, step: Step) -> Step:
    """Leaves `count` of them in each gap."""
    document = step.document

    def mend(document: Document, region: Span) -> list[Edit]:
        return spacing.with_fewer_blank_lines(document, region, command.count)

    if command.option or command.other or command.extra("between"):
        regions = [_gap(command, step)]
    elif command.target or has_selection(document):
        regions = _regions(command, step)
    else:
        here = [_gap_beside(document, document.selection, "")] * (is_on_blank_line(document))
        regions = [*here, function_around(document, document.selection), Span(0, len(document.text))]
    return _mended((mend,), regions, step)


@verb
def blank_lines(command: Command, step: Step) -> Step:
    """Makes a gap `count` lines high, or adds one line to a gap that is so already."""
    document, gap = step.document, _gap(command, step)
    present = document.line_number(gap.end) - document.line_number(gap.start)
    newline = style_of(document).newline
    ending = newline * (document.line_at(gap.start).start != gap.start)
    return step.edited([Edit(*gap, ending + newline * (command.count + (present == command.count)))])


@verb
@structural
def collapse(command: Command, step: Step) -> Step:
    """Puts a list, a statement or some lines on one line."""
    document, focus = step.document, focus_of(command, step)
    lines = full_lines(document, focus)
    if document.line_at(lines.start) == lines:
        lines = full_lines(document, joining.spread_at(document, focus))
    return changed(step, [joining.joined(document, lines)])


@verb
@structural
def split(command: Command, step: Step) -> Step:
    """Gives a line of its own to each statement, declared name, imported name or item."""
    document, focus = step.document, focus_of(command, step)
    if command.option == "chain":
        return changed(step, joining.calls_apart(document, focus))
    edits = joining.statements_apart(document, focus) or joining.declarations_apart(document, focus)
    edits = edits or joining.decorators_apart(document, focus) or imports.apart(document, full_lines(document, focus))
    if not edits and document.language.indented_blocks:
        edits = [edit] if (edit := rewritten("split_declaration", document, step.scope, focus)) else []
    comma = command.extra("comma") != "no" and dialect_of(document.language).trailing_comma
    return changed(step, edits or [joining.one_per_line(document, focus, comma)])


@verb
def move_comment(command: Command, step: Step) -> Step:
    move = joining.comment_raised if command.option == "above" else joining.comment_lowered
    return changed(step, move(step.document, step.document.selection))


@verb
def dedent(command: Command, step: Step) -> Step | list[Step]:
    return VERBS["indent"](replace(command, count=-command.count), step)


def _regions(command: Command, step: Step) -> list[Span]:
    """Where to look, in turn: what was named, or else the cursor's line, its statement and its function."""
    document, focus = step.document, focus_of(command, step)
    if focus.start < focus.end:
        return [full_lines(document, focus)]
    statements = [full_lines(document, each.span) for each in statements_at(document, focus)]
    return [full_lines(document, focus), *statements, full_lines(document, function_around(document, focus))]


def _mended(mends: tuple[Mend, ...], regions: list[Span], step: Step) -> Step:
    """In the first region where there is something to do."""
    for region in regions:
        document = _mended_in(mends, region, step.document)
        if document.text != step.document.text:
            return step.showing(document)
    raise CommandError("There is nothing of that kind to change there.")


def _mended_in(mends: tuple[Mend, ...], region: Span, document: Document) -> Document:
    tail = len(document.text) - region.end
    for mend in mends:
        document = document.edited(mend(document, Span(region.start, len(document.text) - tail)))
    return document


def _gap(command: Command, step: Step) -> Span:
    """The blank lines that are meant, or the start of the line before which they would be."""
    document, between = step.document, command.extra("between")
    if between == "definition":
        found = [with_comments(document, each.span) for each in things(document, "function")]
        seams = [
            later
            for earlier, later in pairwise(found)
            if not re.search(r"\S", document.text[earlier.end : later.start]) and earlier.end < later.start
        ]
        if not seams:
            raise CommandError("There are no two functions in a row.")
        nearest = min(
            seams,
            key=lambda span: (
                bool(blank_lines_beside(document, full_lines(document, span), -1)),
                abs(span.start - document.cursor),
            ),
        )
        return _gap_beside(document, nearest, "before")
    targets = [command.target, command.other] if command.target and command.other else [command.target or command.other]
    found_things = [whole_statements(document, resolve(target, step)) for target in targets]
    lines = full_lines(document, extent_of(sorted(chain(*found_things), key=lambda thing: thing.span)))
    if (between or len(targets) == 2) and document.line_at(lines.start) == lines:
        raise CommandError("There is no place for a line between things that share one.")
    if between:
        return _gap_beside(document, found_things[0][-1].span, "before")
    if not command.option and len(found_things) == 2:
        return _gap_beside(document, with_comments(document, max(map(extent_of, found_things))), "before")
    span = extent_of(found_things[-1])
    return _gap_beside(
        document, with_comments(document, span) if found_things[-1][0].node else span, command.option or "after"
    )


def _gap_beside(document: Document, span: Span, side: str) -> Span:
    lines = full_lines(document, span)
    first, last = map(document.line_number, lines)
    start = document.line_starts[first - blank_lines_beside(document, lines, -1)]
    end = start_of_line_after(document, document.line_span(last + blank_lines_beside(document, lines, 1)).end)
    return {"before": Span(start, lines.start), "after": Span(start_of_line_after(document, lines.end), end)}.get(
        side, Span(start, end)
    )
