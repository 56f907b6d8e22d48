"""What must hold for a change to leave a program's meaning as it was."""

import re
from collections.abc import Callable
from functools import partial

from tree_sitter import Node

from sayso_translators.core.document import Document, Span
from sayso_translators.refactoring.templates import dialect_of
from sayso_translators.structure import Thing, around
from sayso_translators.structure.bindings import is_written_to, places_of, same_variable, variables_in, within
from sayso_translators.structure.statements import ancestors, node_at, statements_at

JUMPS = ("return", "throw", "break", "continue")
_SHORT_CIRCUITS = ("and", "or", "&&", "||", "??")


def function_around(document: Document, span: Span) -> Span:
    """Or else the whole file."""
    functions = around(document, "function", span.start)
    return functions[0].span if functions else Span(0, len(document.text))


def effects_in(document: Document, span: Span) -> list[Thing]:
    """The expressions that may change something. Calls of well-known functions such as `len` do not."""
    harmless = re.compile(
        rf"(?:[^(]*\.|.*\)\.)?(?:{dialect_of(document.language).harmless_calls})\([^(]*(\(.*\))?\)", re.DOTALL
    )
    return [thing for thing in within(document, "effect", span) if not harmless.fullmatch(document.text, *thing.span)]


def reads_state(document: Document, span: Span) -> bool:
    """Whether a call elsewhere could change an expression's value."""
    return bool(re.search(r"[\w)\]][.\[(]", re.sub(r"\d\.\d|\"[^\"{]*\"|'[^'{]*'", "", document.text[slice(*span)])))


def runs_once_with(document: Document, part: Span, whole: Span) -> bool:
    """Whether an expression is worked out exactly once each time that the code around it is."""
    inner = (
        node for node in ancestors(node_at(document, part)) if node.parent and node.parent.start_byte >= whole.start
    )
    if any(map(_may_be_skipped, inner)):
        return False
    holders = [
        thing for kind in ("namespace", "else_if", "while", "do") for thing in around(document, kind, part.start)
    ]
    holders += [body for body in around(document, "body", part.start) if body.start > whole.start]
    holders += [loop for loop in around(document, "for", part.start) if ";" in document.text[loop.start : part.start]]
    outside = {thing.owner_node for thing in around(document, "outside", part.start)}
    return not any(thing.start >= whole.start and thing.span != part and thing.node not in outside for thing in holders)


def _may_be_skipped(node: Node) -> bool:
    """Whether it is the second operand of `and` or the like, or a branch of a conditional expression."""
    assert node.parent
    operator, parts = node.parent.child_by_field_name("operator"), node.parent.named_children
    if node.parent.type in ("conditional_expression", "ternary_expression"):
        return node != (node.parent.child_by_field_name("condition") or parts[1])
    return bool(operator and operator.type in _SHORT_CIRCUITS and node != parts[0])


def ends_in_jump(document: Document, body: Span) -> bool:
    starts = {body.start, *(statement.start for statement in statements_at(document, body)[-1:])}
    jumps = (jump for kind in JUMPS for jump in within(document, kind, body))
    return any(jump.start in starts and document.line_at(jump.extent.end).end >= body.end for jump in jumps)


def _is_unused(document: Document, whole: Span, names: Span, *parts: Span) -> bool:
    """In the parts. With none, after the match and before it gets a new value."""
    if parts:
        words = re.findall(r"\w+\b(?!\.)", document.text[slice(*names)])
        return not any(places_of(document, word, part) for word in words for part in parts)
    later = (
        [each for each in same_variable(document, place) if each.start >= whole.end]
        for place in variables_in(document, names)
    )
    return all(is_written_to(document, places[0]) for places in later if places)


def _is_last_in(kind: str, document: Document, whole: Span) -> bool:
    holders, statements = around(document, kind, whole.start), statements_at(document, whole)
    if not holders or not statements or statements[0].start != whole.start:
        return False
    bodies = [body for body in around(document, "body", whole.start) if body.start > holders[0].start]
    return len(bodies) == 1 and not any(
        thing.start >= whole.end for thing in within(document, "statement", bodies[0].span)
    )


def _is_statement(document: Document, whole: Span) -> bool:
    return any(thing.start == whole.start for thing in statements_at(document, whole))


def _runs_on(document: Document, whole: Span, body: Span) -> bool:
    return not (within(document, "continue", body) or ends_in_jump(document, body))


def _is_own(document: Document, whole: Span, name: Span) -> bool:
    start, end = function_around(document, whole)
    others = re.findall(r"\w+", f"{document.text[start : whole.start]} {document.text[whole.end : end]}")
    return document.text[slice(*name)] not in others


def _is_selfless(document: Document, whole: Span) -> bool:
    return set(re.findall(r"\w+", document.text[slice(*whole)])).isdisjoint(dialect_of(document.language).selves)


_SKIPS_CODE = "Other code runs after it, which an early exit would skip."

NEEDS: dict[str, tuple[Callable[..., bool], str]] = {
    "statement": (_is_statement, "That is only a part of a statement."),
    "unused": (_is_unused, "{} is used elsewhere, so that would change what the code does."),
    "pure": (lambda document, _, part: not effects_in(document, part), "{} may do more than give a value."),
    "jumps": (lambda document, _, part: ends_in_jump(document, part), "The branch does not end in a jump."),
    "stays": (lambda document, _, part: not within(document, "return", part), "Its return would leave the function."),
    "runs_on": (_runs_on, "The loop's body can skip its own end, where the step would be."),
    "own": (_is_own, "{} also means something else in this function."),
    "unbraced": (lambda document, _, part: document.text[part.start] != "{", "Its braces would be misread."),
    "selfless": (_is_selfless, "It uses its own object, which would then be another."),
    "ends_function": (partial(_is_last_in, "function"), _SKIPS_CODE),
    "ends_loop": (partial(_is_last_in, "loop"), _SKIPS_CODE),
}
"""For each need of a rewrite, its test and what to say if that fails."""
