"""Writes strings another way: with other quotes, or with their values inside them."""

import re
from collections.abc import Iterator
from string import Formatter

from tree_sitter import Node

from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.refactoring.templates import template_for
from sayso_translators.structure import things
from sayso_translators.structure.bindings import is_captured
from sayso_translators.structure.lists import items_of
from sayso_translators.structure.statements import descendants

_PLAIN = re.compile(r"""(["'])(?!\1\1)(.*)\1""")
_PERCENT = re.compile(r"%(?:%|(\.\d+f)|[sd])")

Piece = tuple[str, str]
"""Literal text, and the expression that follows it."""


def requoted(document: Document, region: Span, quote: str) -> list[Edit]:
    """A string that holds the new quote, or that lies in another, keeps the quotes that it has."""
    if quote not in document.language.string_quotes or len(document.language.string_quotes) < 2:
        raise CommandError("This language has only one kind of quotes for strings.")
    edits, done = [], 0
    for string in things(document, "string", region):
        match = re.compile(r"""(\w*)(["'])(?!\2\2)(.*)\2""").fullmatch(document.text, *string.span)
        is_meant = string.start >= done and region.start < string.end and string.start < region.end
        if match and is_meant and match[2] != quote and quote not in match[3]:
            edits.append(Edit(*string.span, match[1] + quote + match[3] + quote))
        done = max(done, string.end)
    return edits


def interpolated(document: Document, lines: Span) -> Edit:
    """Of the first sum, `format` call or `%` on some lines that builds a string, or else of a string with braces."""
    form, hole = (template_for(name, document) for name in ("interpolated_string", "interpolation"))
    nodes = [node for node in descendants(document.tree.root_node, lines) if node.is_named] if document.tree else []
    for node in nodes:
        if pieces := _pieces(document, node):
            text = "".join(
                _escaped(literal, form) + hole.replace("$$value", value) * bool(value) for literal, value in pieces
            )
            quote = next((match[1] for match in _strings(document, node)), '"')
            quote = {'"': "'", "'": '"'}[quote] if any(quote in literal + value for literal, value in pieces) else quote
            return Edit(*node.byte_range, form.replace('"', quote).replace("$$text", text))
    for node in nodes:
        if is_captured(document, "string", Span(*node.byte_range)) and (
            match := _PLAIN.fullmatch(document.source(node))
        ):
            return Edit(*node.byte_range, form.replace('"', match[1]).replace("$$text", match[2]))
    raise CommandError("There is no string to convert on this line.")


def _strings(document: Document, node: Node) -> Iterator[re.Match[str]]:
    found = things(document, "string", Span(*node.byte_range))
    return filter(
        None, (_PLAIN.fullmatch(document.text, *each.span) for each in found if each.start >= node.start_byte)
    )


def _pieces(document: Document, node: Node) -> list[Piece]:
    operator, left, right = (node.child_by_field_name(field) for field in ("operator", "left", "right"))
    if operator and operator.type == "+":
        terms = list(_terms(node))
        # Values before the first string may be numbers that are added up.
        if not any(_literal(document, term) is not None for term in terms[:2]):
            return []
        return [
            (text, "") if (text := _literal(document, term)) is not None else ("", _value(document, term))
            for term in terms
        ]
    if operator and left and right and operator.type == "%" and (text := _literal(document, left)):
        values = (
            [document.text[slice(*span)] for span in items_of(right)]
            if right.type == "tuple"
            else [document.source(right)]
        )
        if "%" in _PERCENT.sub("", text):
            raise CommandError("That format has no simple equivalent.")
        fields = _PERCENT.sub(
            lambda m: "%" if m[0] == "%%" else f"{{:{m[1] or ''}}}", re.sub("[{}]", r"\g<0>\g<0>", text)
        )
        return _formatted(fields, values)
    function, arguments = node.child_by_field_name("function"), node.child_by_field_name("arguments")
    if (
        function
        and arguments
        and document.source(function).endswith(".format")
        and (text := _literal(document, function.children[0]))
    ):
        return _formatted(text, [document.text[slice(*span)] for span in items_of(arguments)])
    return []


def _formatted(text: str, arguments: list[str]) -> list[Piece]:
    values = {str(index): argument for index, argument in enumerate(arguments)}
    values |= {match[1]: match[2] for each in arguments if (match := re.fullmatch(r"(\w+)\s*=(?!=)\s*(.*)", each))}
    pieces, automatic = [], iter(range(len(arguments) + 1))
    try:
        for literal, field, spec, conversion in Formatter().parse(text):
            value = "" if field is None else values[field or str(next(automatic))]
            pieces.append((literal, value + f"!{conversion}" * bool(conversion) + f":{spec}" * bool(spec)))
    except (KeyError, ValueError):
        raise CommandError("The values do not match the places in that string.") from None
    return pieces


def _terms(node: Node) -> Iterator[Node]:
    operator, left, right = (node.child_by_field_name(field) for field in ("operator", "left", "right"))
    if operator and left and right and operator.type == "+":
        yield from _terms(left)
        yield right
    else:
        yield node


def _literal(document: Document, node: Node) -> str | None:
    match = _PLAIN.fullmatch(document.source(node)) if node.type == "string" else None
    return match[2] if match else None


def _value(document: Document, node: Node) -> str:
    """Without a conversion or brackets, which are no longer needed."""
    function, arguments = node.child_by_field_name("function"), node.child_by_field_name("arguments")
    if function and arguments and document.source(function) in ("str", "String") and arguments.named_child_count == 1:
        return document.source(arguments.named_children[0])
    return document.source(node.named_children[0] if node.type == "parenthesized_expression" else node)


def _escaped(text: str, form: str) -> str:
    return re.sub(r"`|\$\{", r"\\\g<0>", text) if "`" in form else re.sub("[{}]", r"\g<0>\g<0>", text)
