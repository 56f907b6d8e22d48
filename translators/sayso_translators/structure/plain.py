"""Things that any text has, with or without a parser: words, lines, paragraphs, brackets."""

import re

from tree_sitter import Node

from sayso_translators.core.document import Document, Span
from sayso_translators.core.masking import IN_COMMENT, IN_STRING, mask_of
from sayso_translators.structure.captures import Thing, in_order, kinds_of, things
from sayso_translators.structure.lines import trimmed
from sayso_translators.structure.nearby import likeliest

_PATTERNS = {
    "character": r"\r\n|(?s:.)[\u0300-\u036f\ufe0f\U0001f3fb-\U0001f3ff]*(?:\u200d.\ufe0f?)*",
    "letter": r"[^\W\d_]",
    "word": r"\w[\w\u0300-\u036f]*",
    "term": r"\S+",
    "symbol": r"[^\w\s]",
    "space": r"[ \t]",
    "number": r"\b(?:0[xXbB][\da-fA-F_]+|\d[\d_]*(?:\.\d+)?(?:[eE][-+]?\d+)?)[fFlLdD]?\b",
    "sentence": r"\w(?:[^.?!\r\n]|[.?!](?=\S)|\r?\n(?=[ \t]*\w))*[.?!]?",
    "block": r"\S.*(?:\n[ \t]*\S.*)*",
}
_EXPRESSIONS = {
    "cast": ("cast_expression", "as_expression"),
    "ternary": ("conditional_expression", "ternary_expression"),
}
"""Kinds that tree-sitter's grammars agree on, so that no language needs a capture for them."""
_UNPARSED_STRING = r""""(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])*'|`[^`]*`"""
_QUOTED = re.compile(r"""(\w*)("{3}|'{3}|["'`])(.*)\2""", re.DOTALL)
_COMMENTED = re.compile(r"\W*?(?:\s+|(?=\w)|$)(.*?)\s*(?:\*+/)?", re.DOTALL)
_BLANK_LINE = re.compile(r"\n[ \t]*\r?\n")
_LONGEST_LINE = _PAIR_REACH = 2000

LOGICAL_SIGNS = ("and", "or", "&&", "||")
PLAIN_KINDS = frozenset((*_PATTERNS, "line", "phrase", "string_text", "comment_text"))
WITHIN_A_LINE = frozenset(("character", "letter", "word", "term", "symbol", "space", "number"))
"""Kinds whose ordinals count from the start of the line."""


def any_things(document: Document, kind: str, within: Span) -> list[Thing]:
    """Like `things`, but also for the kinds of plain text."""
    if kind == "line":
        numbers = range(document.line_number(within.start), document.line_number(within.end) + 1)
        return [line(document, number) for number in numbers]
    if kind in ("string_text", "comment_text"):
        return _contents(document, kind, within)
    if kind == "conjunct":
        return [part for whole in things(document, "condition", within) for part in _conjuncts(whole.node)]
    if kind == "index":
        return _indexes(document, within)
    if types := _EXPRESSIONS.get(kind):
        found = things(document, "expression", within)
        return [Thing(kind, one.start, one.end, one.node) for one in found if one.node and one.node.type in types]
    pattern = _PATTERNS.get(kind)
    if kind in ("string", "comment") and kind not in kinds_of(document.language):
        marker = re.escape(document.language.line_comment)
        pattern = _UNPARSED_STRING if kind == "string" else marker and rf"{marker}.*"
    if not pattern:
        return things(document, kind, within)
    matches = re.compile(pattern).finditer(document.text, *_widened(document, kind, within))
    return [Thing(kind, *(match.span() if kind in ("character", "space") else _bare(match))) for match in matches]


def line(document: Document, number: int) -> Thing:
    """A line without its indentation."""
    start, end = document.line_span(number)
    return Thing("line", start + len(document.indentation_at(start)), end)


def line_count(document: Document) -> int:
    """The empty place after a final line break is not a line."""
    starts = document.line_starts
    return len(starts) - (len(starts) > 1 and starts[-1] == len(document.text))


def enclosure(document: Document, pair: tuple[str, str], offset: int) -> tuple[Span, Span] | None:
    """The opening and closing signs of the nearest pair. Any quotes will do for double ones."""
    found = pairs(document, pair, Span(max(offset - _PAIR_REACH, 0), min(offset + _PAIR_REACH, len(document.text))))
    by_span = {Thing("pair", opening.start, closing.end): (opening, closing) for opening, closing in found}
    return by_span[likeliest(document, by_span, offset)] if found else None


def pairs(document: Document, pair: tuple[str, str], window: Span) -> list[tuple[Span, Span]]:
    text, (opener, closer) = document.text, pair
    found = []
    if opener[0] in "\"'`":
        for string in any_things(document, "string", window):
            if (match := _QUOTED.fullmatch(text, string.start, string.end)) and opener in ('"', match[2]):
                found.append((Span(*match.span(2)), Span(match.end(3), string.end)))
        return found
    mask = mask_of(document)
    in_literal = mask[document.cursor - 1 : document.cursor + 1] in (IN_STRING * 2, IN_COMMENT * 2)
    opened: list[Span] = []
    for match in re.compile(f"{re.escape(opener)}|{re.escape(closer)}").finditer(text if in_literal else mask, *window):
        if match[0] == closer and opened:
            found.append((opened.pop(), Span(*match.span())))
        elif match[0] == opener:
            opened.append(Span(*match.span()))
    return found


def _contents(document: Document, kind: str, within: Span) -> list[Thing]:
    pattern, group = (_QUOTED, 3) if kind == "string_text" else (_COMMENTED, 1)
    return [
        Thing(kind, *match.span(group), owner_node=outer.node)
        for outer in any_things(document, kind.removesuffix("_text"), within)
        if (match := pattern.fullmatch(document.text, outer.start, outer.end))
    ]


def _conjuncts(node: Node | None, is_joined: bool = False) -> list[Thing]:
    """The tests that "and" and "or" join in a condition."""
    if node is None:
        return []
    if node.type == "parenthesized_expression" and not is_joined:
        return _conjuncts(node.named_child(0))
    left, sign, right = map(node.child_by_field_name, ("left", "operator", "right"))
    if sign and sign.type in LOGICAL_SIGNS:
        return _conjuncts(left, True) + _conjuncts(right, True)
    return [Thing("conjunct", node.start_byte, node.end_byte, node)] * is_joined


def _indexes(document: Document, within: Span) -> list[Thing]:
    nodes = (thing.node for thing in things(document, "expression", within) if thing.node)
    indexes = (node.child_by_field_name("subscript") or node.child_by_field_name("index") for node in nodes)
    return sorted((Thing("index", index.start_byte, index.end_byte, index) for index in indexes if index), key=in_order)


def _bare(match: re.Match[str]) -> Span:
    return trimmed(match.string, Span(*match.span()))


def _widened(document: Document, kind: str, within: Span) -> Span:
    """A span that cuts no such thing in two."""
    text = document.text
    if kind in ("block", "sentence"):
        start = max(text.rfind("\n\n", 0, within.start), text.rfind("\n\r\n", 0, within.start), 0)
        blank = _BLANK_LINE.search(text, within.end)
        return Span(start, blank.start() if blank else len(text))
    start, end = document.line_at(within.start).start, document.line_at(within.end).end
    end += 2 * (kind == "character") if text.startswith("\r\n", end) else kind == "character"
    return Span(max(start, within.start - _LONGEST_LINE), min(end, within.end + _LONGEST_LINE))
