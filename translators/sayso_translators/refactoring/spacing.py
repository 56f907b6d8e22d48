"""Mends white space and stray signs, for when no formatter is at hand or only a part should change."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.refactoring.templates import dialect_of
from sayso_translators.structure import things
from sayso_translators.structure.bindings import is_captured, within
from sayso_translators.structure.captures import inside
from sayso_translators.structure.lines import stands_alone, start_of_line_after
from sayso_translators.structure.margins import lines_in_strings
from sayso_translators.structure.removal import removal
from sayso_translators.structure.statements import ancestors, descendants

TAB_WIDTH = 4
_CALLED_KEYWORDS = ("super", "this", "import", "sizeof", "function", "print")


def respaced(document: Document, region: Span) -> list[Edit]:
    """The usual spaces between the tokens of each line."""
    edits = []
    for left, right in pairwise(_tokens(document, region)):
        gap = document.text[left.end_byte : right.start_byte]
        if not gap.strip(" \t") and not (left.is_extra or right.is_extra):
            wanted = _gap(document, left, right)
            edits.append(Edit(left.end_byte, right.start_byte, gap[:1] if wanted is None else wanted))
    return edits


def _gap(document: Document, left: Node, right: Node) -> str | None:
    """None where habits differ."""
    spacing, keywords = dialect_of(document.language).spacing, document.language.keywords
    if right.type in (",", ";") or left.type in ("(", "[") or right.type in (")", "]"):
        return None if left.type == ";" else ""
    if left.type in (",", ";"):
        return None if right.type == "}" else " "
    for token in (left, right):
        owner = token.parent.type if token.parent else ""
        if token.type == ":" and (
            owner in spacing["after"] or (token is right and document.language.indented_blocks and owner != "slice")
        ):
            return " " * (token is left)
        if _is_operator(token) and owner in spacing["around"] + spacing["tight"]:
            return None if token.type == "**" else " " * (owner in spacing["around"])
        if (
            owner in spacing["padded"]
            and (left.type, right.type).count(token.type) == 1
            and token.type == "{}"[token is right]
        ):
            return None if (left.type, right.type) == ("{", "}") else " "
    opens_body = (
        right.type == "{"
        and right.parent
        and any(body.node == right.parent for body in things(document, "body", Span(*right.byte_range)))
    )
    follows_keyword = right.type == "(" and left.type in keywords and left.type not in _CALLED_KEYWORDS
    return " " if opens_body or follows_keyword or (left.type == "}" and right.type in keywords) else None


def _is_operator(token: Node) -> bool:
    is_between = token.prev_sibling is not None and token.next_sibling is not None
    return (
        is_between
        and not token.is_named
        and not token.type[0].isalpha()
        and token.type not in "()[]{}"
        and not (token.type == ":" and token.parent and token.parent.type.endswith("definition"))
    )


def _tokens(document: Document, region: Span) -> Iterator[Node]:
    """Strings and markup count as one token each."""
    if document.tree is None or document.language.is_text:
        raise CommandError("Sayso cannot lay out this kind of file.")
    wholes = {thing.node for kind in ("string", "tag", "comment") for thing in things(document, kind, region)}
    done = region.start
    for node in descendants(document.tree.root_node, region):
        is_token = node in wholes or not node.child_count or node.type == "regex"
        if is_token and done <= node.start_byte < node.end_byte and node.start_byte < region.end:
            yield node
        done = max(done, node.end_byte) if is_token else done


def reindented(document: Document, region: Span) -> list[Edit]:
    """A line that only continues a statement moves as far as the line before it."""
    margins: dict[int, str] = {}
    growth, previous = 0, None
    reach = Span(document.line_starts[max(document.line_number(region.start) - 30, 0)], region.end)
    for token in _tokens(document, reach):
        start, old = document.line_at(token.start_byte).start, document.indentation_at(token.start_byte)
        if start + len(old) == token.start_byte >= region.start:
            place = _offside_margin if document.language.indented_blocks else _braced_margin
            new = place(document, token, previous, margins)
            margins[start] = (old + " " * growth if growth >= 0 else old[:growth]) if new is None else new
            growth = len(margins[start]) - len(old)
        previous = previous if token.is_extra else token
    return [Edit(start, start + len(document.indentation_at(start)), margin) for start, margin in margins.items()]


def _margin(document: Document, node: Node, margins: dict[int, str]) -> str:
    return margins.get(document.line_at(node.start_byte).start, document.indentation_at(node.start_byte))


def _braced_margin(document: Document, token: Node, previous: Node | None, margins: dict[int, str]) -> str | None:
    node = [each for each in ancestors(token) if each.start_byte == token.start_byte and each.parent][-1]
    parent, unit = node.parent, style_of(document).indent
    if parent is None or parent.parent is None:
        return ""
    is_block = bool(inside(parent)) and document.text[parent.start_byte] == "{"
    has_owner = is_block and any(
        body.node == parent for body in things(document, "body", Span(parent.start_byte, parent.start_byte))
    )
    outer = _margin(document, parent.parent if has_owner else parent, margins)
    if token.type in ("}", "{", "else", "catch", "finally") or (
        previous
        and previous.parent
        and previous.parent.type in ("modifiers", "marker_annotation", "annotation", "decorator")
    ):
        return outer
    span = Span(*node.byte_range)
    is_body = any(body.node == node for body in things(document, "body", span))
    return outer + unit if is_block or is_body or is_captured(document, "statement", span) else None


def _offside_margin(document: Document, token: Node, previous: Node | None, margins: dict[int, str]) -> str | None:
    """The parser cannot be trusted on what a line belongs to, so it goes to the nearest level that it could have."""
    if previous is None:
        return "" if not document.text[: token.start_byte].strip() or token.is_extra else None
    if (
        any(inside(node) and node.start_byte < token.start_byte for node in ancestors(token))
        or previous.type == "line_continuation"
    ):
        return None
    unit, width = style_of(document).indent, len(document.indentation_at(token.start_byte))
    first = next(
        (
            node
            for node in ancestors(previous)
            if node.type.endswith(("statement", "clause", "definition", "decorator"))
        ),
        previous,
    )
    deepest = _margin(document, first, margins)
    if previous.type == ":":
        return deepest + unit
    if width == len(document.indentation_at(first.start_byte)):
        return deepest
    return (unit * int(width / len(unit) + 1 / 2))[: len(deepest)]


def without_trailing_space(document: Document, region: Span) -> list[Edit]:
    fixed = lines_in_strings(document, region)
    matches = re.compile(r"(?<![ \t])[ \t]+(?=\r|\n|\Z)").finditer(document.text, *region)
    return [Edit(*match.span(), "") for match in matches if start_of_line_after(document, match.end()) not in fixed]


def without_dead_code(document: Document, region: Span) -> list[Edit]:
    """The comments on lines of their own that read as a call, an assignment, a header or a statement."""
    marker, keywords = re.escape(document.language.line_comment), "|".join(document.language.keywords)
    forms = r"[\w.\[\]]+\(.*", r"[\w.\[\], ]+ [-+*]?= .*", rf"({keywords})\b.*:", r".*[;{}]", r"(return|import)\b.*"
    code = re.compile(rf"{marker}\s*({'|'.join(forms)})")
    comments = [each for each in within(document, "comment", region) if stands_alone(document, each.span)]
    return removal(document, [each for each in comments if code.fullmatch(document.text, *each.span)])


def without_tabs(document: Document, region: Span) -> list[Edit]:
    fixed, margins = lines_in_strings(document, region), re.compile(r"^ *\t[ \t]*", re.MULTILINE)
    found = (match for match in margins.finditer(document.text, *region) if match.start() not in fixed)
    return [Edit(*match.span(), match[0].expandtabs(TAB_WIDTH)) for match in found]


def with_fewer_blank_lines(document: Document, region: Span, most: int) -> list[Edit]:
    fixed, newline = lines_in_strings(document, region), style_of(document).newline
    runs = re.compile(rf"^(?:[ \t]*\r?\n){{{most + 1},}}", re.MULTILINE).finditer(document.text, *region)
    return [Edit(*run.span(), newline * most) for run in runs if run.start() not in fixed]


def with_semicolons(document: Document, region: Span) -> list[Edit]:
    terminator = document.language.terminator
    nodes = descendants(document.tree.root_node, region) if document.tree else ()
    missing = [node.end_byte for node in nodes if node.is_missing and node.type == terminator]
    for statement in within(document, "statement", region) if terminator else ():
        kind = statement.node.type if statement.node else ""
        is_simple = not any(
            body.node and body.node.end_byte == statement.end for body in things(document, "body", statement.span)
        )
        is_simple |= kind.startswith(("lexical", "variable", "expression", "return"))
        if (
            is_simple
            and not document.text.startswith(terminator, statement.end - 1)
            and not document.text.startswith(terminator, statement.end)
            and "preproc" not in kind
        ):
            missing.append(statement.end)
    return [Edit(offset, offset, terminator) for offset in sorted(set(missing))]


def without_semicolons(document: Document, region: Span) -> list[Edit]:
    """Those that are doubled, or else those that end a line in a language that does not need them."""
    signs = _final_semicolons(document, region)
    loose = (sign for sign in signs if not re.compile(r"\s*[(\[`+\-/]").match(document.text, sign.end_byte))
    return without_doubled_semicolons(document, region) or [Edit(*sign.byte_range, "") for sign in loose]


def without_doubled_semicolons(document: Document, region: Span) -> list[Edit]:
    return [
        Edit(*sign.byte_range, "")
        for sign in _final_semicolons(document, region)
        if document.text[sign.start_byte - 1] in ";}" and sign.parent and sign.parent.type != "lexical_declaration"
    ]


def _final_semicolons(document: Document, region: Span) -> list[Node]:
    signs = (token for token in _tokens(document, region) if token.type == ";")
    return [sign for sign in signs if re.compile(r"[ \t]*(#|//|\r|\n|\Z)").match(document.text, sign.end_byte)]
