"""Carries out the rewrites of `refactoring.toml`, which explains their keys."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.core.style import style_of
from sayso_translators.names.scope import Scope
from sayso_translators.refactoring.meaning import NEEDS, function_around
from sayso_translators.refactoring.patterns import Found, match_at, shapes_of
from sayso_translators.refactoring.templates import HOLE, Values, bracketed, dialect_of, filled
from sayso_translators.structure.bindings import is_captured, is_variable, places_of, within
from sayso_translators.structure.lines import full_lines, nearest_in_code, trimmed
from sayso_translators.structure.margins import at_margin
from sayso_translators.structure.statements import descendants, node_at, with_comments

REACH = 12
"""How many lines from the cursor the only match may be."""

Rewrite = dict[str, Any]


def rewritten(name: str, document: Document, scope: Scope, focus: Span, new_name: str = "") -> Edit | None:
    """The edit of a rewrite at the match that is meant. None if nothing there has the right form."""
    cursor = nearest_in_code(document, focus.start)
    focus = trimmed(document.text, focus) if focus.start < focus.end else Span(cursor, cursor)
    in_order = list(_matches_near(name, document, focus))
    matches = sorted(in_order, key=lambda pair: _distance(document, pair[1].span, focus))
    if not matches:
        return None
    nearest = matches[0][1].span
    is_elsewhere = _distance(document, nearest, focus)[0] > 0
    if is_elsewhere and any(found.span.end < nearest.start or found.span.start > nearest.end for _, found in matches):
        return None
    obstacles = []
    # An earlier rule that takes in more around the same code goes first.
    for rule, found in in_order:
        is_wider = found.span.start <= nearest.start and nearest.end <= found.span.end
        if found.span != nearest and not (is_wider and (found.statements > 1 or rule.get("widest"))):
            continue
        try:
            return _edit(rule, found, document, scope, new_name)
        except CommandError as obstacle:
            obstacles.append(obstacle)
    raise obstacles[0]


def negated(document: Document, condition: Span) -> str:
    node = node_at(document, condition)
    for rule in _rules("negate", document):
        if node and (found := match_at(document, shapes_of(rule["from"], document), node)):
            return filled(rule["to"], found.values, document, document.indentation_at(condition.start))
    raise CommandError("Sayso cannot negate a condition in this language.")


def _rules(name: str, document: Document) -> Iterator[Rewrite]:
    """With each `each` written out, and without those whose pattern is no code in this language."""
    rewrites = dialect_of(document.language).rewrites if document.tree and not document.language.is_text else {}
    for rule in rewrites.get(name, ()):
        for prefix, variant in product(rule.get("prefixes", [""]), rule.get("each", [""])):
            texts = [prefix, *([variant] if isinstance(variant, str) else variant)]
            forms = {key: _with_texts(rule[key], texts) for key in ("from", "to")}
            if shapes_of(forms["from"], document):
                yield rule | forms


def _with_texts(form: str, texts: list[str]) -> str:
    return re.sub(r"%(\d)", lambda mark: texts[int(mark[1])], form)


def _matches_near(name: str, document: Document, focus: Span) -> Iterator[tuple[Rewrite, Found]]:
    first, last = map(document.line_number, focus)
    starts = document.line_starts
    window = Span(starts[max(first - REACH, 0)], document.line_span(min(last + REACH, len(starts) - 1)).end)
    nodes = [node for node in descendants(document.tree.root_node, window) if node.is_named] if document.tree else []
    for rule in _rules(name, document):
        shapes = shapes_of(rule["from"], document)
        for node in nodes:
            if not node.has_error and (found := match_at(document, shapes, node)):
                yield rule, found


def _distance(document: Document, span: Span, focus: Span) -> tuple[int, bool, int, int]:
    """In lines; then whether it is only a part of what was named; then in characters; then its size."""
    lines = document.line_number(max(span.start, focus.start)) - document.line_number(min(span.end, focus.end))
    characters = max(span.start - focus.end, focus.start - span.end, 0)
    return max(lines, 0), span.start > focus.start or span.end < focus.end, characters, span.end - span.start


def _edit(rule: Rewrite, found: Found, document: Document, scope: Scope, new_name: str) -> Edit:
    holes = HOLE.findall(rule["from"])
    spans = {name: span for name, span in found.values.items() if isinstance(span, Span)}
    spans |= {name: _with_remarks(document, spans[name], found.span) for is_run, name in holes if is_run}
    for need in rule.get("needs", ()):
        check, *names = need.split()
        test, obstacle = NEEDS[check]
        if not test(document, found.span, *(spans[name] for name in names)):
            raise CommandError(obstacle.format(*(document.text[slice(*spans[name])] for name in names)))
    values: Values = {**spans}
    values |= {f"not_{name}": negated(document, spans[name]) for name in spans if f"$not_{name}" in rule["to"]}
    margin = document.indentation_at(found.span.start)
    if "$name" in rule["to"]:
        values["name"] = name = new_name or _default_name(rule, document, spans)
        if any(
            is_variable(document, place) for place in places_of(document, name, function_around(document, found.span))
        ):
            raise CommandError(f"{name} already means something here. Say another name for it.")
    if "$element_type" in rule["to"]:
        values["element_type"] = _element_type(document, scope, spans["items"])
    if "element" in rule:
        values["body"] = _by_element(rule, document, spans, str(values["name"]))
    text = filled(rule["to"], values, document, margin)
    if is_captured(document, "operand", found.span) and not is_captured(document, "statement", found.span):
        text = bracketed(document, found.span, text)
    return Edit(*found.span, _orphaned_comments(document, found.span, list(spans.values())) + text)


def _with_remarks(document: Document, body: Span, whole: Span) -> Span:
    start, end = with_comments(document, body)
    return Span(max(start, whole.start), min(end, whole.end))


def _orphaned_comments(document: Document, span: Span, kept: list[Span]) -> str:
    """The comments that no hole has taken along, as lines to go above the new code."""
    comments = within(document, "comment", span)
    lost = [thing for thing in comments if not any(each.start <= thing.start < each.end for each in kept)]
    if lost and full_lines(document, span).start + len(document.indentation_at(span.start)) != span.start:
        raise CommandError("That would lose a comment.")
    ending = style_of(document).newline + document.indentation_at(span.start)
    return "".join(document.text[slice(*thing.span)] + ending for thing in lost)


def _default_name(rule: Rewrite, document: Document, spans: dict[str, Span]) -> str:
    """One of `rows` is a `row`."""
    plural = re.search(r"(\w+?)(?:(ie)|(?<!s))s$", document.text[slice(*spans["items"])]) if "element" in rule else None
    return plural[1] + "y" * bool(plural[2]) if plural else str(rule["name"])


def _element_type(document: Document, scope: Scope, items: Span) -> str:
    here = scope.at(items.start)
    symbol = here.lookup(document.text[slice(*items)].rpartition(".")[2])
    element = here.element(symbol, iterating=True) if symbol else None
    return element.type if element and element.type else "var"


def _by_element(rule: Rewrite, document: Document, spans: dict[str, Span], name: str) -> str:
    """A loop's body with a name for each use of its index."""
    element, index = filled(rule["element"], spans, document, ""), document.text[slice(*spans["index"])]
    margin = document.indentation_at(spans["index"].start) + style_of(document).indent
    body = at_margin(document, spans["body"], margin)
    if re.search(rf"{re.escape(element)}\s*(\S{{,2}}(?<![=!<>])=(?!=)|\+\+|--)", body):
        raise CommandError("The loop assigns to the elements, so it needs its index.")
    body = re.sub(rf"(?<![\w.]){re.escape(element)}", name, body)
    if "$index" not in rule["to"] and re.search(rf"(?<![\w.]){re.escape(index)}\b", body):
        raise CommandError(f"The loop uses {index} for more than getting the element.")
    return body
