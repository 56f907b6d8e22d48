"""The words of one utterance beside the file: where they are written in it, and what is at the cursor."""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from sayso_translators.core.actions import Words
from sayso_translators.core.document import Document, Span
from sayso_translators.formats.parts import Part, holds, outline, text_of
from sayso_translators.formats.sightings import Sighting, regions_for, sightings
from sayso_translators.formats.values import inside
from sayso_translators.scoring.weights import weight
from sayso_translators.speech.signs import CODE_SIGNS
from sayso_translators.speech.wording import phrase_table, word_list

_VALUE_AFTER = re.compile(r"""["']? ?(?:(?P<sign>[:<>~!]?=|[:@<>])|[ (]) ?["']?(?P<value>[-\w./#%^~]+)""")


class Aim(NamedTuple):
    part: Part
    aspect: str = ""
    """Its name, value, number or heading, if not all of it."""
    passage: Span | None = None
    """Just this text within it."""
    by: str = "passage"
    """What picked it out: its "name", its "value", its "kind", a "child", a "passage", or whole "lines"."""


class Scene:
    def __init__(self, words: Words, document: Document) -> None:
        self.words, self.document = words, document
        self.regions = regions_for(words, document)
        self.root = outline(document, self.regions)

    def passages(self, start: int) -> Iterator[tuple[int, float, Aim]]:
        """The places that have the very words from `start` on, with any signs that they begin with."""
        signs = [CODE_SIGNS[word,] for word in takewhile(lambda word: (word,) in CODE_SIGNS, self.words[start:])]
        for first, end, letters, is_exact in self.sightings:
            if not start <= first <= start + len(signs):
                continue
            lead = "".join(signs[: first - start])
            span, said = Span(letters.start - len(lead), letters.end), self.words[start:end]
            text = text_of(self.document, span)
            is_told = is_exact or len(text) > 2  # "The link" is no passage "a".
            if is_told and text.startswith(lead) and "\n\n" not in text and not self._is_code(span):
                cost = weight("files.passage") + weight("files.inexact_passage") * (not is_exact)
                cost += weight("files.passage_of_glue") * all(map(is_glue, said))
                cost += weight("files.passage_of_noun") * (said in phrase_table("files.nouns"))
                yield end, cost + self.distance(span), Aim(self.root.innermost(span), passage=span)

    def value_after(self, span: Span) -> Span | None:
        """What some text gives a name to: `DEBUG=true`, `checkout@v3`, `LIMIT 5`."""
        match = _VALUE_AFTER.match(self.document.text, span.end)
        is_value = match and (match["sign"] or match["value"][0].isdigit()) and not self.document.language.is_prose
        return Span(*match.span("value")) if match and is_value else None

    def is_name(self, words: object) -> bool:
        """Whether some of the words said are all of a part's name."""
        return any(self.words[first:end] == words for first, end in self.names_said)

    def words_in_file(self) -> set[str]:
        """Those that are written there, apart from everyday ones."""
        seen = {word for one in self.sightings if one.is_exact for word in self.words[one.first : one.end]}
        return seen - word_list("prose.function_words")

    @cached_property
    def here(self) -> Part:
        """The part at the cursor, or else the nearest on its line."""
        selection, line = self.document.selection, self.document.line_at(self.document.cursor)
        part = self.root.innermost(selection)
        on_line = [inner for inner in part.children if holds(line, inner.span) or holds(line, inner.name or inner.span)]
        if part.parent and holds(line, Span(part.span.start, part.span.start)):
            return part
        return min(on_line, key=lambda inner: abs(inner.span.start - selection.start), default=part)

    @cached_property
    def sightings(self) -> list[Sighting]:
        return [one for one in sightings(self.words, self.document, self.regions) if not self._is_markup(one.span)]

    def _is_code(self, span: Span) -> bool:
        """Of a file with JSX, only the text of its elements is for these requests. Code has commands of its own."""
        tree = None if self.document.language.is_text else self.document.tree
        node = tree.root_node.descendant_for_byte_range(*span) if tree else None
        return bool(node and (node.type not in ("jsx_text", "string_fragment") or not self.root.innermost(span).parent))

    def _is_markup(self, span: Span) -> bool:
        """A closing tag only repeats its name, and words do not run on from a tag's name into what follows it."""
        part = self.root.innermost(span)
        return part.kind == "tag" and not (holds(part.name, span) or holds(part.value, span))

    @cached_property
    def names_said(self) -> set[tuple[int, int]]:
        """The runs of words that are the whole name of a part."""
        names = ((one, self.root.innermost(one.span).name) for one in self.sightings if one.is_exact)
        return {(one.first, one.end) for one, name in names if name and inside(self.document, name) == one.span}

    def distance(self, span: Span) -> float:
        """From its start, or a large part would always be near."""
        return weight("files.distance") * math.log1p(abs(span.start - self.document.cursor) / 100) / 4


def is_glue(word: str) -> bool:
    return word in word_list("files.glue")
