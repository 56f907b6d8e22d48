"""Changes a function's parameters together with the arguments of its calls in the file."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from sayso_translators.core.document import Document, Edit, Span
from sayso_translators.core.errors import CommandError
from sayso_translators.names.scope import Scope
from sayso_translators.placing.draft import Draft
from sayso_translators.placing.lists import with_item
from sayso_translators.refactoring.renaming import calls_of
from sayso_translators.refactoring.templates import dialect_of
from sayso_translators.structure import Thing, around, things
from sayso_translators.structure.bindings import same_variable, within
from sayso_translators.structure.lists import items, items_of
from sayso_translators.structure.removal import removal
from sayso_translators.structure.statements import node_at


class Signature:
    def __init__(self, document: Document, scope: Scope, offset: int) -> None:
        functions = around(document, "function", offset)
        if not functions or not (lists := within(document, "parameter_list", functions[0].span)):
            raise CommandError("There is no function here.")
        self._document, self._list, self.parameters = document, lists[0], items(lists[0])
        self.calls = calls_of(document, scope, functions[0])
        first = document.text[slice(*self.parameters[0])] if self.parameters else ""
        self._unsaid = int(first in dialect_of(document.language).selves)
        """How many parameters have no argument of their own."""

    def index_at(self, offset: int) -> int | None:
        return next((index for index, span in enumerate(self.parameters) if span.start <= offset <= span.end), None)

    def reordered(self, order: list[int]) -> Document:
        """`order` has the old index of each parameter."""
        document = self._document
        for start in self._openings():
            spans, wanted = self._positional(document, start), order
            if start != self._opening(self._list):
                wanted = [index - self._unsaid for index in order[self._unsaid :]][: len(spans)]
            if sorted(wanted) != list(range(len(spans))):
                raise self._misfit(start)
            document = document.edited(
                Edit(*span, document.text[slice(*spans[index])]) for span, index in zip(spans, wanted, strict=True)
            )
        return document

    def without(self, index: int) -> Document:
        document = self._document
        place = next(
            (thing.span for thing in within(document, "local", self.parameters[index])), self.parameters[index]
        )
        name = document.text[slice(*place)]
        if len(same_variable(document, place)) > 1:
            raise CommandError(f"The function still uses {name}.")
        for start in self._openings():
            position = index - self._unsaid * (start != self._opening(self._list))
            named = [
                span
                for span in items_of(_list_at(document, start))
                if re.match(rf"{name}\s*=[^=]", document.text[slice(*span)])
            ]
            for span in (self._positional(document, start)[position:] or named)[:1]:
                node = next(child for child in _list_at(document, start).children if child.byte_range == span)
                document = document.edited(removal(document, [Thing("argument", *span, node)]))
        return document

    def passing(self, index: int, value: str) -> Document:
        """With an argument in each call for a parameter that the calls do not know yet."""
        document, position = self._document, index - self._unsaid
        for start in self._openings():
            if start == self._opening(self._list):
                continue
            node, text = _list_at(document, start), value
            if len(self._positional(document, start)) < position:
                if not document.language.indented_blocks:
                    raise self._misfit(start)
                text = re.split(r"\W", self._document.text[slice(*self.parameters[index])])[0] + f"={value}"
            draft, spans = Draft.of(document), items_of(node)
            if spans:
                document = document.with_text(
                    with_item(draft, spans, position if text == value else len(spans), text).text, document.selection
                )
            else:
                document = document.edited([Edit(start + 1, start + 1, text)])
        return document

    def _openings(self) -> Iterator[int]:
        """Where each list begins, the last first, so that editing one leaves the others in place."""
        lists = (thing for call in self.calls for thing in things(self._document, "argument_list", call.span))
        ends = {call.end for call in self.calls}
        starts = {self._opening(thing) for thing in lists if thing.node and thing.node.end_byte in ends}
        yield from sorted({*starts, self._opening(self._list)}, reverse=True)

    @staticmethod
    def _opening(listing: Thing) -> int:
        return listing.node.start_byte if listing.node else listing.start

    def _positional(self, document: Document, start: int) -> list[Span]:
        node = _list_at(document, start)
        spans = items_of(node)
        if start == self._opening(self._list):
            return spans
        if node.type.startswith("generator") or any(
            document.text.startswith(("*", "..."), span.start) for span in spans
        ):
            raise self._misfit(start)
        named = {thing.span for thing in things(document, "keyword_argument", Span(*node.byte_range))}
        return [span for span in spans if span not in named]

    def _misfit(self, start: int) -> CommandError:
        return CommandError(f"The call on line {self._document.line_number(start) + 1} cannot be changed to match.")


def _list_at(document: Document, start: int) -> Node:
    bracket = node_at(document, Span(start, start + 1))
    assert bracket and bracket.parent
    return bracket.parent
