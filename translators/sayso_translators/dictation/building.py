"""What a tag can see: the rule that has just finished, and the place where the code will land."""

import re
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from sayso_translators.core.document import Document
from sayso_translators.dictation.choices import code_tokens
from sayso_translators.dictation.code import Code
from sayso_translators.dictation.habits import Habits
from sayso_translators.dictation.spoken_grammar import spoken_grammar
from sayso_translators.grammar import Frame
from sayso_translators.names.scope import Scope
from sayso_translators.speech.spelling import parts_of

WORKED_OUT = "\ue002"
"""Stands for `$0` until a tag has worked it out."""


@dataclass
class Surroundings:
    document: Document
    scope: Scope
    habits: Habits
    among_members: bool
    """Whether a function would land in a class."""

    @cached_property
    def lines_above(self) -> str:
        """The unbroken run of decorators and the like that ends at the cursor."""
        before = self.document.text[max(self.document.cursor - 300, 0) : self.document.cursor]
        return re.search(r"(?:^[ \t]*@.*\s*)*\Z", before, re.MULTILINE)[0]  # type: ignore[index]

    @cached_property
    def line_so_far(self) -> str:
        document = self.document
        return document.text[max(document.line_at(document.cursor).start, document.cursor - 200) : document.cursor]

    @cached_property
    def innermost_body(self) -> str:
        tree, cursor = self.document.tree, self.document.cursor
        node: Node | None = tree.root_node.descendant_for_byte_range(cursor, cursor) if tree else None
        while node and not node.type.endswith(("body", "block")):
            node = node.parent
        return node.type if node else ""

    def names_in(self, code: str) -> list[str]:
        """Without keywords, and without the words in strings."""
        return [
            name for name in code_tokens(code) if name.isidentifier() and name not in self.document.language.keywords
        ]

    def mentions_own_name(self, code: str) -> bool:
        return any(map(self.scope.is_own, self.names_in(code)))

    def is_never_called(self, code: Code) -> bool:
        """Whether the file reads a member of this name, and calls none."""
        _, dot, name = code.text.rpartition(".")
        return bool(dot) and self.habits.has(dot + name) and not self.habits.has(name + "(")

    def sounds_like_function(self, code: Code) -> bool:
        parts = parts_of(re.split(r"\W", code.text)[-1])
        return bool(parts) and parts[0] in spoken_grammar(self.document.language).verbs


class Building:
    """A rule that has just finished: its captured values, and the fields of the value that it is getting."""

    __slots__ = ("code", "here", "names", "outer", "values")

    def __init__(
        self, code: Code, names: tuple[str, ...], values: tuple[Code, ...], outer: Frame | None, here: Surroundings
    ) -> None:
        self.code, self.names, self.values, self.outer, self.here = code, names, values, outer, here

    @property
    def subject(self) -> Code:
        """What an empty rule judges: the first value of the rule around it."""
        return self.outer.values[0] if self.outer and self.outer.values else Code("")

    def set(self, cost: float = 0, **fields: object) -> float:
        self.code = self.code._replace(**fields)  # type: ignore[arg-type]
        return cost

    def work_out(self, text: str) -> float:
        return self.set(text=self.code.text.replace(WORKED_OUT, text))
